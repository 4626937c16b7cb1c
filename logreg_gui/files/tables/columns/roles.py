"""Which column is the target and which are inputs: as asked or, failing that, as guessed."""

from collections.abc import Iterator
from dataclasses import dataclass

from logreg_gui.files.quoting import listed, quoted
from logreg_gui.files.tables.columns.column import Column
from logreg_gui.files.tables.columns.counted_guesses import Counted, guess_counting
from logreg_gui.files.tables.columns.counting import (
    Counting,
    asked_column,
    asked_counting,
    follows_from,
)
from logreg_gui.files.tables.columns.guesses import (
    Candidate,
    Reasons,
    doubts_on_inputs,
    reasons_beside,
)
from logreg_gui.files.tables.columns.table import Table
from logreg_gui.files.tables.columns.target import Guess, guess_target
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.files.tables.spelling import label_key
from logreg_gui.limits import InputError
from logreg_gui.translation import paragraph, tr


@dataclass(frozen=True)
class Roles:
    target: Column
    inputs: tuple[Column, ...]
    categorical: frozenset[Column]  # as asked; a column of words is a category anyway
    numeric: frozenset[Column]  # the target and inputs that are read as numbers
    notes: tuple[str, ...]
    counting: Counting | None


def assign_roles(table: Table, request: TableRequest, reasons: Reasons) -> Roles:
    check_width(table)
    counted = choose_target(table, request, reasons)
    target, counting = counted.target.column, counted.counting
    notes = counted.target.notes
    categorical = frozenset(find_all(table, request.categorical))
    numeric = frozenset(find_all(table, request.numeric))
    asked = (categorical | numeric) - {counting and counting.column}
    others = reasons_of_counting(counting, table, reasons_beside(target, table, reasons))
    if request.features:
        inputs = find_all(table, request.features, but=target)
        if target in inputs:
            raise InputError(
                tr(
                    "{name} is both the target and an input. Choose another target, or take it "
                    "out of the inputs.",
                    name=quoted(target.name),
                )
            )
        if counting and counting.column in inputs:
            raise InputError(
                tr(
                    "{name} both counts the rows and is an input. Take it out of the inputs.",
                    name=quoted(counting.column.name),
                )
            )
    else:
        inputs = tuple(c for c in others if not others[c] or c in asked)
    if counting:
        del others[counting.column]  # which has a note of its own
    left_out = _left_out(others, frozenset(inputs))
    if not inputs:
        raise InputError(
            tr(
                "No column is left as an input. {notes} Choose the inputs.",
                notes=paragraph(*left_out),
            )
        )
    notes += left_out
    if not request.features:
        notes += tuple(doubts_on_inputs(table, {c: others[c] for c in others if c not in asked}))
    numeric |= {c for c in (*inputs, target) if c.is_numeric}
    return Roles(
        target, inputs, categorical, numeric - categorical, counted.notes + notes, counting
    )


def choose_target(table: Table, request: TableRequest, reasons: Reasons) -> Counted:
    """With the way in which the rows are counted: each bears on the other."""
    inputs = set(find_all(table, request.features))
    counts, events = asked_column(table, request) or (None, None)
    if request.target is not None:
        target = Guess(table.find(request.target))
    elif events is not None:
        target = Guess(events)
    elif counts is not None:
        taken = {counts, *inputs}
        if request.trials:
            free = [column for column in table.columns if column not in taken]
            misfits = [c for c in free if not Counting(counts, c).fits(table)]
            taken |= set(misfits) if len(misfits) < len(free) else set()
        else:
            taken |= {c for c in table.columns if follows_from(c, counts.numbers, None)}
        target = guess_target(table, reasons, taken, request.takes_quantity or bool(request.trials))
    else:
        target = guess_target(table, reasons, inputs, request.takes_quantity)
    if request.counts is None and request.trials is None and not table.is_dataset:
        inputs |= set(find_all(table, request.categorical + request.numeric)) - {target.column}
        return guess_counting(table, request, reasons, target, inputs)
    return Counted(target, asked_counting(table, request, target.column))


def reasons_of_counting(counting: Counting | None, table: Table, others: Reasons) -> Reasons:
    """`others` amended: the column of counts is no input, nor is one that gives them away."""
    if counting is None:
        return others
    reasons = dict(others)
    if counting.fits(table):
        sizes = counting.sizes(table)
        restated = (column for column in others if follows_from(column, *sizes))
        reasons |= dict.fromkeys(restated, tr("follows from the counts"))
    reasons[counting.column] = tr("counts the cases")
    if counting.events and all(reasons.values()):
        groups = [column for column in others if Candidate(column, table).names_groups]
        reasons |= dict.fromkeys(groups[:1], "")
    return reasons


def check_width(table: Table) -> None:
    if len(table.columns) < 2:
        raise InputError(
            tr(
                "The table has only one column, and a fit needs an input and a target. If it "
                "should have more, choose the separator."
            )
        )


def find_all(table: Table, names: tuple[str, ...], but: Column | None = None) -> tuple[Column, ...]:
    groups = (find_group(table, name, but) for name in rejoined(table, names))
    return tuple(dict.fromkeys(column for group in groups for column in group))


def find_group(table: Table, name: str, but: Column | None = None) -> list[Column]:
    """The name of a matrix stands for all its columns, `but` one."""
    group = [table.find(member) for member in table.groups.get(name, ())]
    return [column for column in group if column is not but] or [table.find(name)]


def rejoined(table: Table, names: tuple[str, ...]) -> Iterator[str]:
    """A list such as `--features` is cut at every comma, even the one in "weight, kg"."""
    cut = {_pieces(name): name for name in table.names if "," in name}
    start = 0
    whole = set(table.names)
    while start < len(names):
        rest = () if not cut or names[start] in whole else tuple(map(label_key, names[start:]))
        pieces = max((each for each in cut if rest[: len(each)] == each), key=len, default=())
        yield cut[pieces] if pieces else names[start]
        start += len(pieces) or 1


def _pieces(name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(label_key, name.split(","))))


def _left_out(others: Reasons, inputs: frozenset[Column]) -> tuple[str, ...]:
    names: dict[str, list[str]] = {}
    for column, reason in others.items():
        if column not in inputs:
            names.setdefault(reason or tr("not chosen"), []).append(column.name)
    return tuple(
        tr("Left out {names}: {reason}.", names=listed(columns), reason=reason)
        for reason, columns in names.items()
    )
