"""A held-out set of its own, added to a data set that the training rows alone have shaped."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from logreg_gui.experiment.data.dataset import Dataset, Input
from logreg_gui.experiment.data.held_out import repeats_note, with_held_out_set
from logreg_gui.files.quoting import quoted
from logreg_gui.files.tables.columns.assemble import assembling
from logreg_gui.files.tables.columns.column import Column
from logreg_gui.files.tables.columns.table import HeldOutCells, Table
from logreg_gui.files.tables.matching import (
    cases_of,
    is_counted,
    typing_new_columns,
    values_of,
    with_gaps,
)
from logreg_gui.files.tables.parts.labels import in_part, joined
from logreg_gui.files.tables.parts.reading import naming, not_held_out, with_target
from logreg_gui.files.tables.progress import Reading, part
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.limits import MAX_MAGNITUDE, InputError
from logreg_gui.model.arrays import Floats, Mask
from logreg_gui.translation import paragraph, plural, tr


def assembling_parts(table: Table, request: TableRequest) -> Reading[Dataset]:
    request = with_target(request, table)
    held_out = table.held_out
    dataset = yield from part(assembling(table, request), 0, 0.6 if held_out else 1)
    if held_out is None:
        return dataset
    try:
        return (yield from part(naming(held_out.title, _adding(dataset, table, held_out)), 0.6, 1))
    except InputError as error:
        if not held_out.is_default:
            raise
        return _noting(dataset, [not_held_out(error)])


def typing_held_out(
    held_out: HeldOutCells, dataset: Dataset
) -> Reading[tuple[Table, dict[str, Column]]]:
    """Its columns by their names in `dataset`, matched as those of new rows are."""
    table, columns = yield from typing_new_columns(held_out.cells, True, dataset, dataset.inputs)
    if held_out.labels:
        title, labels = held_out.labels
        table = joined(table, labels, (held_out.title, title), dataset.target)
        table, target = with_gaps(table, {dataset.target: table.columns[-1]}, dataset)
        columns |= target
    if dataset.target not in columns or not columns[dataset.target].is_filled.any():
        raise InputError(
            tr(
                "There are no values of the target {name} to score the rows by. Give them with "
                "--test-labels, or predict the file as new rows.",
                name=quoted(dataset.target),
            )
        )
    if is_counted(dataset, table):
        table = cases_of(table, dataset, columns)
        names = (each.name for each in (*dataset.inputs, dataset.target_as_input))
        columns = dict(zip(names, table.columns, strict=True))
    return table, columns


def _adding(dataset: Dataset, first: Table, held_out: HeldOutCells) -> Reading[Dataset]:
    table, columns = yield from typing_held_out(held_out, dataset)
    values = {each.name: values_of(columns[each.name], each) for each in dataset.inputs}
    values[dataset.target] = _targets(columns[dataset.target], dataset, first)
    usable = {name: np.abs(each) <= MAX_MAGNITUDE for name, each in values.items()}
    rows = np.logical_and.reduce(list(usable.values()))
    skipped = [
        note for name in values for note in _skipped(columns[name], name, usable[name], table)
    ]
    if not rows.any():
        raise InputError(
            tr(
                "No row can be used. {causes} Write them as in training.",
                causes=paragraph(*skipped[:3]),
            )
        )
    *inputs, y = (each[rows] for each in values.values())
    dataset = with_held_out_set(
        dataset,
        held_out.title,
        np.column_stack(inputs),
        y,
        table.row_numbers[rows],
        len(rows) - len(y),
    )
    others = (*table.notes, *(note for name in values for note in columns[name].notes), *skipped)
    notes = [
        in_part(held_out.title, note)
        for note in others
        if note not in dataset.source.notes or note in skipped
    ]
    repeats = repeats_note(dataset, dataset.own_held_out)
    return _noting(dataset, [_introduction(held_out, len(y)), *notes, *filter(None, [repeats])])


def _targets(column: Column, dataset: Dataset, first: Table) -> Floats:
    """Each label gets the class that it has in training, where a class may stand for several."""
    if not dataset.classes:
        return values_of(column, dataset.target_as_input)
    by_name = values_of(column, dataset.target_as_input)
    if dataset.target not in first.names:
        return by_name
    first = cases_of(first, dataset)
    rows = np.searchsorted(first.row_numbers, dataset.row_numbers)
    known = first.find(dataset.target)
    labels, places = replace(
        known, numbers=known.numbers[rows], codes=known.codes[rows]
    ).as_levels()
    classes = np.full(len(labels) + 1, np.nan)
    classes[places.astype(np.intp)] = dataset.y
    found = np.nan_to_num(values_of(column, Input(dataset.target, labels)), nan=-1)
    by_label = classes[found.astype(np.intp)]
    return np.where(np.isnan(by_label), by_name, by_label)


def _skipped(column: Column, name: str, usable: Mask, table: Table) -> Iterator[str]:
    if column.gaps:
        yield plural(
            "Skipped {n:,} row with no value for {name}.",
            "Skipped {n:,} rows with no value for {name}.",
            column.gaps,
            name=quoted(name),
        )
    if (odd := np.flatnonzero(column.is_filled & ~usable)).size:
        yield plural(
            "Skipped {n:,} row where {name} is unlike any training row's: {cell} in row {row:,}.",
            "Skipped {n:,} rows where {name} is unlike any training row's, such as {cell} in row "
            "{row:,}.",
            len(odd),
            name=quoted(name),
            cell=quoted(column.text(odd[0])),
            row=table.row_in_file(odd[0]),
        )


def held_out_note(title: str, rows: int) -> str:
    return plural(
        "Held out {n:,} row of {name}.", "Held out {n:,} rows of {name}.", rows, name=quoted(title)
    )


def _introduction(held_out: HeldOutCells, rows: int) -> str:
    note = held_out_note(held_out.title, rows)
    if not held_out.is_default:
        return note
    return tr(
        "{note} To overrule that, choose the held-out set under Columns, or pass --test-sheet NAME "
        "or --held-out 0.",
        note=note,
    )


def _noting(dataset: Dataset, notes: list[str]) -> Dataset:
    return replace(dataset, source=replace(dataset.source, notes=(*dataset.source.notes, *notes)))
