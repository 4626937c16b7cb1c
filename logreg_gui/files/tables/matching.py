"""The columns of a second table that stand for a fit's inputs and target, and their values."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from logreg_gui.experiment.data.dataset import Dataset, Input
from logreg_gui.files.quoting import listed, quoted
from logreg_gui.files.tables.columns.classes import rest_of
from logreg_gui.files.tables.columns.column import Column
from logreg_gui.files.tables.columns.counting import asked_counting, repeated
from logreg_gui.files.tables.columns.gaps import with_gaps_of
from logreg_gui.files.tables.columns.labels import Levels
from logreg_gui.files.tables.columns.table import Table, typing_columns
from logreg_gui.files.tables.formats.any_file import reading_with_correction
from logreg_gui.files.tables.formats.cells import Cells
from logreg_gui.files.tables.progress import Reading, part
from logreg_gui.files.tables.request import FileFormat, TableRequest
from logreg_gui.files.tables.spelling import (
    is_amount,
    label_key,
    read_number,
    spell_number,
    split_unit,
)
from logreg_gui.model import InputError
from logreg_gui.model.arrays import Floats, fixed_sample
from logreg_gui.translation import plural, tr


def reading_new_cells(
    request: TableRequest, dataset: Dataset, needed: Sequence[Input]
) -> Reading[Cells]:
    """A fit of one input may get a lone column, in which the space of "6 cm" separates nothing."""

    def as_one_column(found: FileFormat, _: Cells | None) -> TableRequest | None:
        lines = [line.strip() for line in found.lines if line.strip()]
        if not (len(needed) == 1 and found.separator == " " and any(" " in line for line in lines)):
            return None
        has_header = label_key(lines[0]) == label_key(needed[0].name)
        units = {label_key(split_unit(line)[1]) for line in lines}
        classes = {label_key(split_unit(f"1 {label.name}")[1]) for label in dataset.classes}
        is_split = has_header or (all(map(is_amount, lines)) and not units & classes - {""})
        return replace(request, separator=";", header=has_header) if is_split else None

    return reading_with_correction(request, as_one_column)


def typing_new_columns(
    cells: Cells, is_decimal_given: bool, dataset: Dataset, needed: Sequence[Input]
) -> Reading[tuple[Table, dict[str, Column]]]:
    """A column is typed again if its own unit is not the one that the fit was trained on."""
    kept = _recipe(dataset).not_missing
    table = yield from part(typing_columns(cells, is_decimal_given, None, kept), 0, 0.5)
    found = _find_columns(table, dataset, needed)
    units = {each.name: each.unit for each in (*needed, dataset.target_as_input)}
    others = {name: c for name, c in found.items() if c.unit != units.get(name, c.unit)}
    if not others:
        return with_gaps(table, found, dataset)
    wanted = {column.name: units[name] for name, column in others.items()}
    table = yield from part(typing_columns(cells, is_decimal_given, wanted, kept), 0.5, 1)
    notes = [
        tr(
            "In {name}, numbers without a unit were taken to be in {unit}.",
            name=quoted(name),
            unit=quoted(units[name]),
        )
        for name, column in others.items()
        if not column.unit and column.is_number.any() and units[name] != "%"
    ]
    table = replace(table, notes=(*table.notes, *notes))
    found = {name: table.find(column.name) for name, column in found.items()}
    return with_gaps(table, found, dataset)


def _recipe(dataset: Dataset) -> TableRequest:
    recipe = dataset.source.recipe
    return recipe if isinstance(recipe, TableRequest) else TableRequest(Path())


def with_gaps(
    table: Table, found: dict[str, Column], dataset: Dataset
) -> tuple[Table, dict[str, Column]]:
    """What is a gap in the table that was fitted is one here too."""
    marked = {}
    pairs = zip([*dataset.inputs, dataset.target_as_input], [*dataset.X.T, dataset.y], strict=True)
    for wanted, known in pairs:
        holds_events = wanted.name == dataset.target and _recipe(dataset).trials
        if (column := found.get(wanted.name)) and not holds_events:
            marked[column] = with_gaps_of(column_of(wanted, known), column, _recipe(dataset))
    table = replace(table, columns=tuple(marked.get(column, column) for column in table.columns))
    return table, {name: marked.get(column, column) for name, column in found.items()}


def column_of(described: Input, values: Floats) -> Column:
    """An input or the target of a data set, as a column of a table."""
    labels = described.levels
    column = Column(described.name, values, np.full(len(values), -1), unit=described.unit)
    if not labels:
        return column
    numbers = np.array([read_number(label) for label in labels])
    codes = values.astype(np.intp)
    if np.isfinite(numbers).all() and tuple(map(spell_number, numbers)) == labels:
        return replace(column, numbers=numbers[codes])
    return replace(column, numbers=np.full(len(values), np.nan), codes=codes, words=labels)


def _find_columns(table: Table, dataset: Dataset, needed: Sequence[Input]) -> dict[str, Column]:
    """By the name that each has in `dataset`. The target is among them where the table has it."""
    if not any(table.header):
        return _by_position(table, dataset, needed)
    names = [each.name for each in needed]
    found = {name: column for name in names if (column := _by_name(table, name, dataset))}
    if missing := [name for name in names if name not in found]:
        raise InputError(
            plural(
                "The new rows have no column {names}, which the fit needs. Add or rename it: the "
                "file has {columns}.",
                "The new rows have no column {names}, which the fit needs. Add or rename them: "
                "the file has {columns}.",
                len(missing),
                names=listed(missing),
                columns=listed(table.names),
            )
        )
    target = _by_name(table, dataset.target, dataset)
    return found | ({dataset.target: target} if target else {})


def values_of(column: Column, wanted: Input) -> Floats:
    """Numbers, or indices into the levels. Not-a-number where a cell is neither."""
    if not wanted.levels:
        return column.as_numbers().numbers
    levels = Levels(wanted.levels)

    def place(label: str) -> float:
        found = levels.find(label)
        return np.nan if found is None else found

    of_words = list(map(place, column.words))
    of_numbers = [place(column.label(number)) for number in column.distinct_numbers]
    values = np.array([*of_words, np.nan])[column.codes]
    numbers = column.numbers[column.is_number]
    values[column.is_number] = np.take(of_numbers, column.distinct_numbers.searchsorted(numbers))
    return values


def classes_in(column: Column, dataset: Dataset) -> Floats:
    """Like `values_of` for the target, whose classes may each stand for several labels."""
    target = dataset.target_as_input
    values = values_of(column, target)
    if len(target.levels) == 2 and rest_of(target.levels[0]) == target.levels[1]:
        positives = Input(target.name, tuple(target.levels[1].split(", ")))
        is_other = np.isnan(values) & column.is_filled
        values[is_other] = ~np.isnan(values_of(column, positives))[is_other]
    return values


def cases_of(table: Table, dataset: Dataset, found: Mapping[str, Column] | None = None) -> Table:
    """`table` with its rows repeated, if those of `dataset` were. `found` names its columns."""
    find = found.__getitem__ if found else table.find
    used = tuple(find(each.name) for each in (*dataset.inputs, dataset.target_as_input))
    counting = asked_counting(table, _recipe(dataset), used[-1])
    return repeated(table, counting, used) if counting else table


def is_counted(dataset: Dataset, table: Table) -> bool:
    """Whether the rows of this second table stand for several cases each, as the first's did."""
    recipe = _recipe(dataset)
    return bool(recipe.trials or (recipe.counts and _by_name(table, recipe.counts, dataset)))


def _by_name(table: Table, name: str, dataset: Dataset) -> Column | None:
    """Letter case does not count, unless it is all that tells two of the columns apart."""
    if name in table.names:
        return table.find(name)
    others = {*dataset.source.columns, *(each.name for each in dataset.inputs), dataset.target}
    near = [
        column
        for column in table.columns
        if label_key(column.name) == label_key(name) and column.name not in others
    ]
    return near[0] if len(near) == 1 else None


def _by_position(table: Table, dataset: Dataset, needed: Sequence[Input]) -> dict[str, Column]:
    """The columns of the first table or its inputs alone, with the target or without."""
    inputs = [each.name for each in dataset.inputs]
    used = [*inputs, dataset.target]
    first = list(dataset.source.columns) if set(used) <= set(dataset.source.columns) else used
    orders = [first, [name for name in first if name in used], used]
    orders += [[name for name in order if name != dataset.target] for order in orders]
    orders.append([each.name for each in needed])
    fitting = [
        dict(zip(order, table.columns, strict=True))
        for order in orders
        if len(order) == len(table.columns)
    ]
    if not fitting:
        raise InputError(
            plural(
                "The new rows have no header, and their {n:,} column cannot be matched to the "
                "inputs {names}. Add a header with those names.",
                "The new rows have no header, and their {n:,} columns cannot be matched to the "
                "inputs {names}. Add a header with those names.",
                len(table.columns),
                names=listed(inputs),
            )
        )
    return max(fitting, key=lambda columns: _familiarity(columns, dataset))


def _familiarity(columns: dict[str, Column], dataset: Dataset) -> float:
    """The share of the values that lie within the range of the first table."""
    shares = []
    rows = fixed_sample(len(dataset), 1000)
    pairs = zip([*dataset.inputs, dataset.target_as_input], [*dataset.X.T, dataset.y], strict=True)
    for wanted, known in pairs:
        if wanted.name in columns and len(rows):
            column = columns[wanted.name]
            values = values_of(column.take(np.arange(len(column.numbers)) < 1000), wanted)
            shares.append(np.mean((known[rows].min() <= values) & (values <= known[rows].max())))
    return float(np.mean(shares or 0))
