"""The work behind the preview: from a request to a proposal of what it would open."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.files.tables.columns.classes import find_positive
from logreg_gui.files.tables.columns.gaps import without_strays
from logreg_gui.files.tables.columns.roles import check_width
from logreg_gui.files.tables.columns.rules import Doubt
from logreg_gui.files.tables.columns.table import Table
from logreg_gui.files.tables.columns.target import kind_of
from logreg_gui.files.tables.parts.held_out import assembling_parts
from logreg_gui.files.tables.parts.reading import with_target
from logreg_gui.files.tables.preview import in_use
from logreg_gui.files.tables.preview.proposal import Proposal, Role, TableSummary
from logreg_gui.files.tables.preview.summarising import labels_of, summarising
from logreg_gui.files.tables.progress import Reading, part
from logreg_gui.files.tables.read import reading_table
from logreg_gui.files.tables.request import Misread, TableRequest, without_roles
from logreg_gui.limits import InputError
from logreg_gui.translation import paragraph, plural, tr

_PLAIN_WIDTH = 3


def opening(request: TableRequest) -> Reading[Dataset | Proposal]:
    """The data set, where a target is named or the table is narrow, and no guess is in doubt."""
    try:
        table = yield from part(reading_table(request), 0, 0.8)
    except Misread as error:
        return Proposal(request, error.file_format, problem=str(error))
    request = with_target(request, table)
    outcome = yield from part(_trying(table, request), 0.8, 0.9)
    is_plain = request.target is not None or len(table.columns) <= _PLAIN_WIDTH
    if is_plain and isinstance(outcome, Dataset) and not _doubts(outcome):
        return outcome
    return (yield from part(_first_proposal(table, request, outcome), 0.9, 1))


def _trying(table: Table, request: TableRequest) -> Reading[Dataset | str]:
    """What `logreg-fit` makes of the request: a data set, or the cause of a refusal."""
    try:
        return (yield from assembling_parts(table, request))
    except InputError as error:
        return str(error)


def _first_proposal(
    table: Table, request: TableRequest, outcome: Dataset | str
) -> Reading[Proposal]:
    """The guesses, with the notes on them that a request with every role named would not get."""
    summary, request = yield from part(summarising(table, request), 0, 0.5)
    if isinstance(outcome, Dataset):
        doubts = paragraph(*_doubts(outcome)[:2])
        proposal = Proposal(request, table.file_format, summary, outcome, caution=doubts)
        return _about_target(replace(proposal, is_in_doubt=bool(doubts)), table)
    proposal = yield from part(_proposing(summary, request, None), 0.5, 1)
    return proposal if proposal.problem else replace(proposal, caution=outcome)


def _doubts(dataset: Dataset) -> list[str]:
    return [note for note in dataset.source.notes if isinstance(note, Doubt)]


def revising(present: Dataset, target: str | None) -> Reading[Proposal]:
    """The present roles, or those with another `target`, among all the columns to be had."""
    if not len(present):
        raise InputError(
            tr("There are no columns to choose from yet. Open a table, or draw points.")
        )
    recipe, name = present.source.recipe, present.source.title
    if not isinstance(recipe, TableRequest):
        return (yield from _with_target(None, TableRequest(Path(name)), present, target, present))
    table = yield from part(_reading_again(recipe, present), 0, 0.8)
    if table and in_use.is_source_of(present, table):
        return (yield from _with_target(table, recipe, present, target, present))
    proposal = yield from _with_target(None, recipe, present, target, present)
    if table is None:
        text = tr(
            "“{name}” is gone or has other columns now. These are the ones in use.",
            name=_gone(recipe),
        )
        return replace(proposal, caution=text)
    way_on = tr("Apply keeps the rows in use.")
    return replace(proposal, caution=f"{_difference(present, table)} {way_on}", file_differs=True)


def rereading(present: Dataset, target: str | None) -> Reading[Proposal]:
    """Like `revising`, but with the rows that the table's file has now, whatever they are."""
    recipe = present.source.recipe
    assert isinstance(recipe, TableRequest)
    table = yield from part(_reading_again(recipe, present), 0, 0.8)
    if table is None:
        raise InputError(
            tr(
                "“{name}” is gone or has other columns now. Use Undo, or open the table again.",
                name=_gone(recipe),
            )
        )
    proposal = yield from _with_target(table, recipe, present, target, None)
    if in_use.is_source_of(present, table):
        return proposal
    way_on = tr("These are the file's. Undo brings the others back.")
    return replace(proposal, caution=f"{_difference(present, table)} {way_on}", file_differs=True)


def _gone(recipe: TableRequest) -> str:
    return next((path for path in recipe.files if not path.exists()), recipe.path).name


def _difference(present: Dataset, table: Table) -> str:
    if table.held_out and in_use.has_training_rows(present, table):
        return tr("The rows of “{name}” differ from those in use.", name=table.held_out.title)
    return plural(
        "The file “{name}” has {n:,} row, which differs from the {used:,} in use.",
        "The file “{name}” has {n:,} rows, which differ from the {used:,} in use.",
        len(table.row_numbers),
        name=present.source.title,
        used=len(present) - present.own_held_out_rows,
    )


def _with_target(
    table: Table | None,
    request: TableRequest,
    present: Dataset,
    target: str | None,
    edited: Dataset | None,
) -> Reading[Proposal]:
    """With the roles of `present`, keeping the edits of `edited` where that can be done."""
    summary, request = yield from part(_summarising_present(table, request, present), 0.8, 0.9)
    if target in summary.by_name:
        request = summary.with_roles(request, {target: Role.TARGET})
    return (yield from part(_proposing(summary, request, edited), 0.9, 1))


def updating(
    proposal: Proposal, request: TableRequest, present: Dataset | None
) -> Reading[Proposal]:
    """`proposal` after a change. The file is read again only if it is to be read in another way."""
    summary = proposal.summary
    start = 0.0
    if summary and summary.is_from_dataset and present is not None:
        summary, _ = yield from _summarising_present(None, request, present)  # perhaps edited
        start = 1.0
    elif summary is None or without_roles(request) != without_roles(proposal.request):
        try:
            table = yield from part(reading_table(request), 0, 0.8)
        except InputError as error:
            file_format = error.file_format if isinstance(error, Misread) else proposal.file_format
            return Proposal(request, file_format, problem=str(error))
        if summary and summary.table.names != table.names:
            request = without_roles(request)
        request = with_target(request, table)
        if request.target is None and present is None:
            outcome = yield from part(_trying(table, request), 0.8, 0.9)
            return (yield from part(_first_proposal(table, request, outcome), 0.9, 1))
        summary, request = yield from part(summarising(table, request), 0.8, start := 0.9)
    elif _counting(request) != _counting(proposal.request):
        summary, request = yield from part(_recounting(summary, request), 0, start := 0.5)
    updated = yield from part(_proposing(summary, request, present), start, 1)
    if proposal.file_differs:
        return replace(updated, caution=proposal.caution, file_differs=True)
    return updated


def _counting(request: TableRequest) -> tuple[str, str, str | None]:
    return request.counts or "", request.trials or "", request.target if request.trials else None


def _recounting(
    before: TableSummary, request: TableRequest
) -> Reading[tuple[TableSummary, TableRequest]]:
    """Inputs go that have a reason to only now, since they follow from the counts."""
    summary, _ = yield from summarising(before.table, request)
    kept = (
        n for n in request.features if before.by_name[n].reason or not summary.by_name[n].reason
    )
    return summary, replace(request, features=tuple(kept))


def _reading_again(request: TableRequest, present: Dataset) -> Reading[Table | None]:
    try:
        table = yield from reading_table(request)
    except InputError:
        return None
    return table if in_use.names_in_use(present) <= set(table.names) else None


def _summarising_present(
    table: Table | None, request: TableRequest, present: Dataset
) -> Reading[tuple[TableSummary, TableRequest]]:
    offered = table or in_use.table_of(present)
    request = in_use.with_present_roles(request, present, offered)
    summary, request = yield from summarising(offered, request)
    return replace(summary, is_from_dataset=table is None), request


def _proposing(
    summary: TableSummary, request: TableRequest, present: Dataset | None
) -> Reading[Proposal]:
    table = summary.table
    is_edited = present is not None and in_use.has_edits(present, table)
    keeps_rows = summary.is_from_dataset or (is_edited and _needs_no_file(request, present))
    base = present if keeps_rows else None
    if base is not None and not summary.is_from_dataset:
        table = in_use.table_of(base)
    proposal = Proposal(request, summary.table.file_format, summary)
    try:
        check_width(table)
        if not request.features:
            raise InputError(tr("There is no input. Mark a column as a number or as a category."))
        if base is None:
            dataset = yield from assembling_parts(table, request)
        else:
            dataset = yield from in_use.reassembling(base, table, request)
    except InputError as error:
        return _about_target(replace(proposal, problem=str(error)), table)
    proposal = replace(proposal, dataset=dataset, drops_edits=is_edited and base is None)
    return _about_target(proposal, table)


def _needs_no_file(request: TableRequest, present: Dataset | None) -> bool:
    if present is None or not isinstance(recipe := present.source.recipe, TableRequest):
        return False
    is_read_alike = without_roles(request) == without_roles(recipe)
    is_counted_alike = _counting(request) == _counting(replace(recipe, target=present.target))
    return (
        is_read_alike
        and is_counted_alike
        and {request.target, *request.features} <= in_use.names_in_use(present)
    )


def _about_target(proposal: Proposal, table: Table) -> Proposal:
    request, dataset = proposal.request, proposal.dataset
    target = table.find(str(request.target))
    is_numeric = target.is_numeric and target.name not in request.categorical
    is_numeric = is_numeric or target.name in request.numeric
    target = target.as_numbers() if is_numeric else target
    may_be_quantity = not np.isin(target.distinct_numbers, (0, 1)).all()
    if not (table.is_dataset or target.name in request.categorical):
        target = without_strays(target, request)
    labels = ("0", "1") if request.trials else labels_of(target, is_numeric)
    positive = request.positive
    if dataset is None:
        is_quantity = is_numeric and not request.trials and kind_of(target, request)[0]
    else:
        is_quantity = not dataset.classes
        if len(dataset.classes) == 2:
            positive = dataset.classes[not dataset.swapped].name
    chosen, is_rest = find_positive(labels, positive) if positive else ([], False)
    return replace(
        proposal,
        labels=labels,
        positives=tuple(label for at, label in enumerate(labels) if (at in chosen) != is_rest),
        is_quantity=is_quantity,
        may_be_quantity=may_be_quantity,
    )
