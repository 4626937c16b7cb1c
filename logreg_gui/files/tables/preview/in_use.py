"""A data set's own columns as a table, so that their roles can change and its edits stay."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from logreg_gui.experiment.data.dataset import ALWAYS_HELD_OUT, Dataset
from logreg_gui.experiment.data.edits import delete_points
from logreg_gui.files.quoting import listed
from logreg_gui.files.tables.columns.assemble import assembling
from logreg_gui.files.tables.columns.classes import find_positive, rest_of
from logreg_gui.files.tables.columns.column import Column
from logreg_gui.files.tables.columns.table import Table
from logreg_gui.files.tables.matching import cases_of, column_of
from logreg_gui.files.tables.parts.held_out import held_out_note, typing_held_out
from logreg_gui.files.tables.preview.summarising import labels_of
from logreg_gui.files.tables.progress import Reading
from logreg_gui.files.tables.request import TableRequest, without_roles
from logreg_gui.files.tables.spelling import label_key
from logreg_gui.limits import InputError
from logreg_gui.model.arrays import Floats, Mask
from logreg_gui.model.losses import default_model
from logreg_gui.pausing import finish
from logreg_gui.translation import plural, tr


def names_in_use(dataset: Dataset) -> set[str]:
    return {dataset.target, *(each.name for each in dataset.inputs)}


def table_of(dataset: Dataset) -> Table:
    described = (*dataset.inputs, dataset.target_as_input)
    columns = list(map(column_of, described, (*dataset.X.T, dataset.y)))
    names = names_in_use(dataset)
    notes = []
    if skipped := dataset.source.rows_skipped:
        notes.append(
            plural(
                "Skipped {n:,} row with gaps when it was opened.",
                "Skipped {n:,} rows with gaps when it was opened.",
                skipped,
            )
        )
    if others := [name for name in dataset.source.columns if name not in names]:
        notes.append(tr("Left out {others}.", others=listed(others)))
    if (own := dataset.source.held_out) and dataset.own_held_out_rows:
        notes.append(held_out_note(own.title, dataset.own_held_out_rows))
    header = tuple(column.name for column in columns)
    return Table(tuple(columns), header, dataset.row_numbers, tuple(notes), is_dataset=True)


def with_present_roles(request: TableRequest, dataset: Dataset, table: Table) -> TableRequest:
    """The request that gives the columns of `table` the roles that they have in `dataset`."""
    target = table.find(dataset.target)
    classes = dataset.target_as_input.levels
    categorical = [each.name for each in dataset.inputs if each.levels]
    numeric = [each.name for each in dataset.inputs if not each.levels]
    if not classes:
        numeric.append(target.name)
    elif not set(classes).isdisjoint(target.words):
        categorical.append(target.name)
    return replace(
        without_roles(request),
        target=target.name,
        features=tuple(each.name for each in dataset.inputs),
        categorical=tuple(name for name in categorical if table.find(name).is_numeric),
        numeric=tuple(name for name in numeric if not table.find(name).is_numeric),
        positive=classes[not dataset.swapped] if len(classes) == 2 else None,
        model=default_model(bool(classes)),
        counts="" if table.is_dataset else request.counts or "",
        trials="" if table.is_dataset else request.trials or "",
    )


def has_edits(dataset: Dataset, table: Table) -> bool:
    """Whether reading `table` again would lose something. A renamed class counts."""
    if dataset.edited:
        return True
    if not dataset.classes or dataset.target not in table.names:
        return False
    recipe, names = dataset.source.recipe, dataset.target_as_input.levels
    if isinstance(recipe, TableRequest) and recipe.trials and not table.is_dataset:
        return not set(names) <= {"0", "1"}
    labels = labels_of(table.find(dataset.target), as_number=False)
    known = {*labels, *(name for name in names if _lists_exactly(name, labels))}
    return bool(labels) and not known.issuperset(names)


def _lists_exactly(name: str, labels: tuple[str, ...]) -> bool:
    chosen, is_rest = find_positive(labels, name)
    return (rest_of(name) if is_rest else name) == ", ".join(labels[index] for index in chosen)


def is_source_of(dataset: Dataset, table: Table) -> bool:
    """Whether `table` has the rows that `dataset` came from. Its name and headers prove nothing."""
    return has_training_rows(dataset, table) and _has_held_out_rows(dataset, table)


def has_training_rows(dataset: Dataset, table: Table) -> bool:
    source = dataset.source
    try:
        table = cases_of(table, dataset)
    except InputError:
        return False
    rows = source.rows - (source.held_out.rows if source.held_out else 0)
    if len(table.row_numbers) != rows + source.rows_skipped:
        return False
    return _has_rows(dataset, ~dataset.own_held_out, table, table.find)


def _has_held_out_rows(dataset: Dataset, table: Table) -> bool:
    own = dataset.source.held_out
    if own is None or table.held_out is None:
        return own is None
    try:
        held_out, columns = finish(typing_held_out(table.held_out, dataset))
    except InputError:
        return False
    is_as_long = len(held_out.row_numbers) == own.rows + own.rows_skipped
    return is_as_long and _has_rows(dataset, dataset.own_held_out, held_out, columns.__getitem__)


def _has_rows(dataset: Dataset, side: Mask, table: Table, find: Callable[[str], Column]) -> bool:
    numbers = dataset.row_numbers
    unedited = side & (numbers <= dataset.source.last_row) & ~np.isin(numbers, dataset.changed_rows)
    rows = np.isin(table.row_numbers, dataset.numbers_in_file[unedited])
    described = (*dataset.inputs, dataset.target_as_input)
    return rows.sum() == unedited.sum() and all(
        _has_values(find(each.name).take(rows), each.levels, values[unedited])
        for each, values in zip(described, (*dataset.X.T, dataset.y), strict=True)
    )


def _has_values(column: Column, levels: tuple[str, ...], values: Floats) -> bool:
    if not levels or not len(values):
        return np.array_equal(column.as_numbers().numbers, values)
    if not column.is_filled.all():
        return False
    if column.is_numeric and set(levels).isdisjoint(column.words):
        column = column.as_numbers()
    names, codes = column.as_levels()
    theirs, ours = (list(map(label_key, each)) for each in (names, levels))
    if len(set(ours)) < len(ours):  # AA, Aa and aa
        theirs, ours = list(names), list(levels)
    pairs = np.unique(codes.astype(np.intp) * len(ours) + values.astype(np.intp))
    named = [(theirs[pair // len(ours)], ours[pair % len(ours)]) for pair in pairs]
    # A class may have been renamed, or stand for several labels, but no label is in two classes.
    return len(dict(named)) == len(named) and all(a == b or a not in ours for a, b in named)


def reassembling(present: Dataset, table: Table, request: TableRequest) -> Reading[Dataset]:
    """A target that stays keeps its classes, their colours, and the rows that are held out."""
    if (unseen := _with_unseen_levels(present, request)).any():
        present = delete_points(present, np.flatnonzero(unseen))
        table = table_of(present)
    is_same_kind = request.takes_quantity != bool(present.classes)
    is_split_anew = request.positive is not None and len(present.classes) > 2
    stays = request.target == present.target and is_same_kind and not is_split_anew
    new = yield from assembling(table, replace(request, positive=None) if stays else request)
    recipe = present.source.recipe  # an example's could not add points to other columns
    recipe = recipe if isinstance(recipe, TableRequest) else None
    source = replace(present.source, notes=new.source.notes, recipe=recipe)
    if not stays:
        is_own = np.isin(new.row_numbers, present.row_numbers[present.own_held_out])
        new = replace(new, split_keys=np.where(is_own, ALWAYS_HELD_OUT, new.split_keys))
        return replace(new, source=source, edited=present.edited, changed_rows=present.changed_rows)
    if new.inputs != present.inputs:
        present = replace(present, inputs=new.inputs, X=new.X, source=source)
    swapped = len(present.classes) == 2 and request.positive == present.classes[0].name
    return present if swapped == present.swapped else replace(present, swapped=swapped)


def _with_unseen_levels(present: Dataset, request: TableRequest) -> Mask:
    """Rows of a held-out set that would add a level or class, where numbers become categories."""
    own = present.own_held_out
    unseen = np.zeros(len(present), bool)
    is_classes = request.model is not None and not request.takes_quantity
    names = {*request.categorical, request.target if is_classes else None}
    described = (*present.inputs, present.target_as_input)
    for each, values in zip(described, (*present.X.T, present.y), strict=True):
        if each.name in names and not each.levels and own.any() and not own.all():
            unseen |= ~np.isin(values, values[~own])
    return unseen
