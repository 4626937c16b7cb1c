"""Predictions and coefficients as CSV that spreadsheets and pandas read alike."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from logreg_gui.experiment.reports.coefficients import Coefficients, coefficients_of
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.text.names import shown_terms
from logreg_gui.model import Fit, InputError
from logreg_gui.model.arrays import Floats
from logreg_gui.translation import mark, tr

CellsOf = Callable[[slice], list[str]]  # a column: the finished cells of some of its rows

FOR_EXCEL = "\ufeff"  # without the byte order mark, it takes UTF-8 for a Windows code page
_CELLS_PER_CHUNK = 5_000
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_HARMLESS = re.compile(r"\s*[+-]([\d.,]+([eE][+-]?\d+)?\s?%?)?\s*")  # −1, and a sign alone
_MAY_BE_FORMULA = re.compile(r"\0(?:[\s=+@]|-(?![\d.]+\0))")
_SEPARATORS = re.compile(r'[",;\t\r\n]')  # any that a spreadsheet may split at


def require_fit(run: Run) -> Fit:
    if run.fit is None:
        raise InputError(tr("There is no fit yet. {reason}", reason=run.obstacle).strip())
    return run.fit


def predictions_csv(run: Run) -> Iterator[str]:
    """Every row of the data, with what the fit makes of it."""
    fit = require_fit(run)
    dataset = run.experiment.dataset
    held_out = run.experiment.held_out
    theirs = [each.name for each in dataset.inputs] + [dataset.target]
    levels = [each.levels for each in dataset.inputs] + [tuple(c.name for c in dataset.classes)]
    columns = [
        number_column(dataset.numbers_in_file),
        *map(_column, [*dataset.X.T, dataset.y], levels),
    ]
    ours = [tr("row")]
    if held_out.any():
        ours.append(tr("held out"))
        columns.append(label_column(held_out, (tr("no"), tr("yes"))))
    z = run.outcome.z if run.outcome else fit.scores(dataset.X)
    predictions = prediction_columns(run, z)
    first, *later = unused_names([*ours, *predictions], theirs)
    return csv_chunks([first, *theirs, *later], [*columns, *predictions.values()], len(dataset))


def coefficients_csv(run: Run) -> Iterator[str]:
    """A row for each term of each classifier. Only columns that hold something are written."""
    fit = require_fit(run)
    tables = coefficients_of(run)
    n = len(fit.basis.terms)
    owner, term = np.divmod(np.arange(len(tables) * n), n)
    columns = {tr("term"): label_column(term, shown_terms(tables[0].terms))}
    if len(tables) > 1:
        names = [label.name for label in run.positives]
        columns = {tr("class"): label_column(owner, names)} | columns
    numbers = list(map(_figures, tables, fit.thetas_at()))
    for title in numbers[0]:
        parts = [each[title] for each in numbers]
        if any(part is not None for part in parts):
            filled = [np.full(n, np.nan) if part is None else part for part in parts]
            columns[title] = number_column(np.concatenate(filled))
    if any(table.reasons for table in tables):
        reasons = [table.reasons.get(index, "") for table in tables for index in range(n)]
        columns[tr("not estimable")] = label_column(np.arange(len(reasons)), reasons)
    return csv_chunks(list(columns), list(columns.values()), len(term))


def _figures(table: Coefficients, theta: Floats) -> dict[str, Floats | None]:
    difference = tr("theta less that of {reference}", reference=table.reference)
    return {
        "theta": theta,
        difference: None if table.reference is None else table.theta,
        tr("standard error"): table.standard_errors,
        table.statistic: table.statistics,
        tr("p-value"): table.p_values,
        tr("lower 95%"): table.lower,
        tr("upper 95%"): table.upper,
        tr("odds ratio"): table.odds_ratios,
        tr("odds ratio lower 95%"): table.odds_lower,
        tr("odds ratio upper 95%"): table.odds_upper,
    }


def prediction_columns(run: Run, z: Floats) -> dict[str, CellsOf]:
    """h for each classifier, then the class. They are empty in rows whose z is not a number."""
    fit = require_fit(run)
    dataset = run.experiment.dataset
    predicted = tr("predicted {target}", target=dataset.target)
    if fit.classes is None:
        return {predicted: number_column(z[:, 0])}
    labels = _label_cells([label.name for label in dataset.classes])

    def scores(classifier: int, rows: slice) -> list[str]:
        return number_cells(fit.family.hypothesis(z[rows, classifier]))

    def decisions(rows: slice) -> list[str]:
        decided = fit.decide(z[rows], run.experiment.settings.threshold)
        return list(labels[np.where(np.isnan(z[rows]).any(axis=1), -1, decided)])

    is_probability = fit.family.gives_probability and not fit.is_one_vs_all
    kind = mark("probability of {name}") if is_probability else mark("score of {name}")
    columns: dict[str, CellsOf] = {
        tr(kind, name=label.name): partial(scores, classifier)
        for classifier, label in enumerate(run.positives)
    }
    return columns | {predicted: decisions}


def csv_chunks(header: Sequence[str], columns: Sequence[CellsOf], rows: int) -> Iterator[str]:
    yield FOR_EXCEL + ",".join(map(text_cell, header)) + "\r\n"
    for block in chunk_rows(rows, len(header)):
        lines = zip(*(column(block) for column in columns), strict=True)
        yield "\r\n".join(map(",".join, lines)) + "\r\n"


def chunk_rows(rows: int, width: int) -> Iterator[slice]:
    """As many rows at a time as take a millisecond to write, so that no repaint waits long."""
    height = max(_CELLS_PER_CHUNK // width, 20)
    return (slice(start, start + height) for start in range(0, rows, height))


def number_cells(values: NDArray[Any]) -> list[str]:
    """The shortest text that gives each number back. Not-a-number gives an empty cell."""
    text = msgspec.json.encode(values.tolist()).decode()  # several times as fast as repr
    cells = (text[1:-1] + ",").replace(".0,", ",").replace("null", "").split(",")[: len(values)]
    for row in np.flatnonzero(np.isinf(values)):
        cells[row] = str(values[row])
    return cells


def text_cell(text: str) -> str:
    """What a spreadsheet would run as a formula gets an apostrophe, its own sign for text."""
    if _FORMULA.match(text) and not _HARMLESS.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _SEPARATORS.search(text) else text


def text_cells(texts: list[str]) -> list[str]:
    """Most blocks hold nothing to mark or quote, which one search shows."""
    joined = "\0" + "\0".join(texts) + "\0"
    if any(mark in joined for mark in '",;\t\r\n') or _MAY_BE_FORMULA.search(joined):
        return list(map(text_cell, texts))
    return texts


def number_column(values: NDArray[Any]) -> CellsOf:
    return lambda rows: number_cells(values[rows])


def label_column(indices: NDArray[Any], labels: Sequence[str]) -> CellsOf:
    cells = _label_cells(labels)
    return lambda rows: list(cells[indices[rows].astype(np.intp)])


def unused_names(ours: Iterable[str], theirs: Iterable[str]) -> list[str]:
    """Our names for columns, numbered where one is taken. Spreadsheets ignore letter case."""
    taken = {name.casefold() for name in theirs}
    names = []
    for stem in ours:
        numbered = (f"{stem} ({n})" if n > 1 else stem for n in count(1))
        names.append(next(name for name in numbered if name.casefold() not in taken))
        taken.add(names[-1].casefold())
    return names


def _column(values: Floats, levels: Sequence[str]) -> CellsOf:
    return label_column(values, levels) if levels else number_column(values)


def _label_cells(labels: Sequence[str]) -> NDArray[Any]:
    """Index −1 gives an empty cell."""
    return np.array([*map(text_cell, labels), ""], object)
