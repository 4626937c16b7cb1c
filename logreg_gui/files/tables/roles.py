"""Which column is the target and which are inputs: as asked or, failing that, as guessed."""

import re
from dataclasses import dataclass

import numpy as np

from logreg_gui.files.tables.column import Column
from logreg_gui.files.tables.columns import Table
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.files.tables.spelling import listed, quoted
from logreg_gui.model.limits import InputError

_IDENTIFIER = re.compile(
    r"(?i:#|№|no\.?|nr\.?|s\.? ?no\.?|idx|index|obs|row|row[._ ]?(names?|number|no)|unnamed: 0"
    r"|serial no\.?|patient|subject|participant|编号|序号|id([_. ].*)?|.*[_. ]id)|.*[a-z](Id|ID)"
)
_MEASURE = re.compile(
    r"(x\d*|t|time|hours?|days?|weeks?|months?|years?|age|dose)(\b|_)", re.IGNORECASE
)
_MOST_LEVELS = 100


@dataclass(frozen=True)
class Roles:
    target: Column
    inputs: tuple[Column, ...]
    categorical: tuple[Column, ...]  # as asked; a column of words is a category anyway
    notes: tuple[str, ...]


def assign_roles(table: Table, request: TableRequest) -> Roles:
    if len(table.columns) < 2:
        raise InputError(
            "The table has only one column, and a fit needs an input and a target. "
            "If it should have more, choose the separator."
        )
    target = _last_column(table) if request.target is None else table.find(request.target)
    categorical = tuple(map(table.find, request.categorical))
    if request.features:
        inputs = tuple(dict.fromkeys(map(table.find, request.features)))
        if target in inputs:
            raise InputError(
                f"{quoted(target.name)} is both the target and an input. "
                "Choose another target, or take it out of the inputs."
            )
        return Roles(target, inputs, categorical, ())
    others = [column for column in table.columns if column is not target]
    reasons = {c: "" if c in categorical else _reason_to_leave_out(c, table) for c in others}
    inputs = tuple(column for column in others if not reasons[column])
    notes = tuple(
        f"Left out {listed(c.name for c in others if reasons[c] == reason)}: {reason}."
        for reason in dict.fromkeys(filter(None, reasons.values()))
    )
    if not inputs:
        raise InputError(f"No column is left as an input. {' '.join(notes)} Choose the inputs.")
    return Roles(target, inputs, categorical, notes)


def _last_column(table: Table) -> Column:
    """The last column, but for empty ones and for remarks in the margin."""
    for column in reversed(table.columns):
        is_margin = table.header and not table.header_of(column) and _is_mostly_empty(column)
        if column.is_filled.any() and not is_margin:
            return column
    return table.columns[-1]


def _reason_to_leave_out(column: Column, table: Table) -> str:
    if _is_mostly_empty(column):
        return "mostly empty" if column.is_filled.any() else "empty"
    if column.is_dates:
        return "dates or times"
    if column.is_numeric:
        return "row numbers or identifiers" if _is_identifier(column, table) else ""
    filled = int(column.is_filled.sum())
    if column.distinct > max(2, 0.9 * filled) or column.distinct > max(10, filled / 2):
        return "names or free text"
    return f"more than {_MOST_LEVELS} categories" if column.distinct > _MOST_LEVELS else ""


def _is_mostly_empty(column: Column) -> bool:
    return bool(2 * np.count_nonzero(column.is_filled) < len(column.numbers))


def _is_identifier(column: Column, table: Table) -> bool:
    """Values alone seldom tell: 1, 2, 3, 4 is a real input in many a small table."""
    header, is_first = table.header_of(column), column is table.columns[0]
    is_named_so = _IDENTIFIER.fullmatch(header) or (is_first and table.header and not header)
    is_suspect = is_first and len(table.columns) > 3 and len(column.numbers) >= 10
    if not is_named_so and (not is_suspect or _MEASURE.match(header)):
        return False
    values = column.numbers[column.is_number]
    if (values != np.floor(values)).any() or (values < 0).any():
        return False
    share_distinct = len(column.distinct_numbers) / len(values)
    if is_named_so:
        return share_distinct > 0.9 or (header.casefold().endswith("id") and column.distinct > 10)
    steps = np.diff(values)
    if values[0] <= 1 and (steps > 0).all() and np.mean(steps == 1) > 0.9:
        return True
    are_serials = len(values) >= 100 and values.min() >= 10_000 and np.mean(steps > 0) > 0.7
    return bool(not header and are_serials and share_distinct > 0.9)
