"""Predictions for a second table, whose own rows and columns all come back with them."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from logreg_gui.experiment.data.dataset import Input
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.text.numbers import format_number, percent
from logreg_gui.files.new_rows.written import NewTable, reading_new_table
from logreg_gui.files.quoting import listed, quoted
from logreg_gui.files.spreadsheets import (
    csv_chunks,
    label_column,
    prediction_columns,
    require_fit,
    unused_names,
)
from logreg_gui.files.tables import spelling
from logreg_gui.files.tables.columns.column import Column
from logreg_gui.files.tables.matching import classes_in, is_counted, values_of
from logreg_gui.files.tables.progress import in_steps, part
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.model import Fit
from logreg_gui.model.arrays import Floats, Ints, Mask, row_blocks
from logreg_gui.translation import plural, tr


@dataclass(frozen=True)
class Predictions:
    chunks: Iterator[str]  # the CSV
    rows: int  # in it, predicted or not
    notes: tuple[str, ...]


class _Problems:
    """For each row of a table, the first reason for which it has no prediction."""

    def __init__(self, row_numbers: Ints) -> None:
        self._row_numbers = row_numbers
        self.reasons = ["", tr("empty, or not a row of data")]
        self.of_rows = np.zeros(len(row_numbers), np.intp)  # into `reasons`
        self.notes: list[str] = []

    def add(self, rows: Mask, reason: str, column: Column | None = None) -> None:
        new = np.flatnonzero(rows & (self.of_rows == 0))
        if not new.size:
            return
        self.of_rows[new] = len(self.reasons)
        self.reasons.append(reason)
        row = self._row_numbers[new[0]]
        if column:
            note = plural(
                "No prediction for {n:,} row: {reason}, such as {cell} in row {row:,}.",
                "No prediction for {n:,} rows: {reason}, such as {cell} in row {row:,}.",
                new.size,
                reason=reason,
                cell=quoted(column.text(new[0])),
                row=row,
            )
        else:
            note = plural(
                "No prediction for {n:,} row: {reason}, as in row {row:,}.",
                "No prediction for {n:,} rows: {reason}, as in row {row:,}.",
                new.size,
                reason=reason,
                row=row,
            )
        self.notes.append(note)

    def check(self, wanted: Input, column: Column, values: Floats) -> None:
        self.add(~column.is_filled, tr("no value for {name}", name=quoted(wanted.name)))
        for rows, fault in _faults(wanted, column, np.isnan(values) & column.is_filled):
            self.add(rows, fault, column)

    def summary(self, is_data: Mask) -> list[str]:
        total = plural(
            "Predicted {done:,} of {n:,} row.",
            "Predicted {done:,} of {n:,} rows.",
            len(is_data),
            done=np.count_nonzero(self.of_rows == 0),
        )
        others = plural(
            "No prediction for {n:,} row: {reason}.",
            "No prediction for {n:,} rows: {reason}.",
            int(np.count_nonzero(~is_data)),
            reason=self.reasons[1],
        )
        return [total, *self.notes] if is_data.all() else [total, *self.notes, others]


def _faults(wanted: Input, column: Column, unread: Mask) -> Iterator[tuple[Mask, str]]:
    """The `unread` cells by their cause."""
    column = replace(column, name=wanted.name)
    is_amount = np.array([*map(spelling.is_amount, column.words), False])[column.codes]
    in_other_unit = unread & is_amount & bool(wanted.unit or not wanted.levels)
    if in_other_unit.any():
        yield in_other_unit, column.fault(int(in_other_unit.argmax()))
    if (rest := unread & ~in_other_unit).any():
        unseen = tr("{name} has a category that the fit never saw", name=quoted(wanted.name))
        yield rest, unseen if wanted.levels else column.fault(int(rest.argmax()))


def predicting(run: Run, request: TableRequest) -> Generator[float | None, None, Predictions]:
    """Yields the share that is done, where that is known."""
    fit, dataset = require_fit(run), run.experiment.dataset
    terms = fit.basis.terms
    used = sorted({terms.columns[column][0] for factors in terms.factors for column in factors})
    needed = [dataset.inputs[position] for position in used]
    new = yield from in_steps(part(reading_new_table(request, dataset, needed), 0, 0.95))
    table, columns = new.table, new.columns
    X = np.zeros((len(table.row_numbers), len(dataset.inputs)))
    problems = _Problems(table.row_numbers)
    for position, wanted in zip(used, needed, strict=True):
        X[:, position] = values_of(columns[wanted.name], wanted)
        problems.check(wanted, columns[wanted.name], X[:, position])
        yield None
    z = yield from _scoring(fit, X)
    overflows = ~np.isfinite(np.abs(z).max(axis=1))
    problems.add(overflows, tr("the inputs are too large to compute with"))
    z[problems.of_rows > 0] = np.nan
    notes = problems.summary(new.is_data)
    if dataset.target in columns and is_counted(dataset, table):
        notes.append(tr("Not judged: each row stands for several cases."))
    elif dataset.target in columns:
        notes += _judged(run, z, columns[dataset.target])
    if not any(table.header):
        notes.append(
            tr("There is no header, so the columns were taken as {names}.", names=listed(columns))
        )
    notes += [*table.notes, *(note for column in columns.values() for note in column.notes)]
    names = {column: name for name, column in columns.items()}
    header = table.header if any(table.header) else [names[column] for column in table.columns]
    return Predictions(_csv(run, new, header, z, problems), len(new.is_data), tuple(notes))


def _scoring(fit: Fit, X: Floats) -> Generator[None, None, Floats]:
    z = np.empty((len(X), len(fit.traces)))
    weights = fit.weights_at()
    for block in row_blocks(len(X), len(fit.basis.terms)):
        with np.errstate(all="ignore"):
            z[block] = fit.family.own_scores(fit.basis.scores(X[block], weights))
        yield None
    return z


def _judged(run: Run, z: Floats, column: Column) -> list[str]:
    """How well the fit does where the new rows give the answer."""
    target = run.experiment.dataset.target_as_input
    actual = classes_in(column, run.experiment.dataset)
    predicted = ~np.isnan(z[:, 0])
    known = predicted & ~np.isnan(actual)
    notes = []
    if known.any():
        decided = require_fit(run).decide(z[known], run.experiment.settings.threshold)
        notes.append(_measure_note(target, decided, actual[known]))
    for rows, fault in _faults(target, column, predicted & column.is_filled & ~known):
        notes.append(
            plural(
                "Not judged: {n:,} row where {fault}, such as {cell}.",
                "Not judged: {n:,} rows where {fault}, such as {cell}.",
                int(rows.sum()),
                fault=fault,
                cell=quoted(column.text(int(rows.argmax()))),
            )
        )
    return notes


def _measure_note(target: Input, predicted: Floats, actual: Floats) -> str:
    if target.levels:
        right = int((predicted == actual).sum())
        return plural(
            "On {n:,} new row with {name} given, the accuracy is {share} ({right:,} right).",
            "On {n:,} new rows with {name} given, the accuracy is {share} ({right:,} right).",
            len(actual),
            name=quoted(target.name),
            share=percent(right / len(actual)),
            right=right,
        )
    rmse = np.hypot.reduce(np.abs(predicted - actual)) / np.sqrt(len(actual))
    return plural(
        "On {n:,} new row with {name} given, the root mean square error (RMSE) is {rmse}.",
        "On {n:,} new rows with {name} given, the root mean square error (RMSE) is {rmse}.",
        len(actual),
        name=quoted(target.name),
        rmse=format_number(float(rmse), 5),
    )


def _csv(
    run: Run, new: NewTable, header: Sequence[str], z: Floats, problems: _Problems
) -> Iterator[str]:
    scores = np.full((len(new.is_data), z.shape[1]), np.nan)
    reasons = np.ones_like(new.is_data, int)
    scores[new.is_data], reasons[new.is_data] = z, problems.of_rows
    ours = prediction_columns(run, scores)
    if reasons.any():
        ours[tr("why not predicted")] = label_column(reasons, problems.reasons)
    names = [*header, *unused_names(ours, header)]
    return csv_chunks(names, [new.written.__getitem__, *ours.values()], len(scores))
