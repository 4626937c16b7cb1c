"""Guesses at the role of a column, from its name and its values."""

import re

import numpy as np

from logreg_gui.files.tables.column import Column
from logreg_gui.files.tables.columns import Table
from logreg_gui.model.arrays import Mask

_IDENTIFIER = re.compile(
    r"(?i:#|№|no\.?|nr\.?|s\.? ?no\.?|idx|index|obs|row|row[._ ]?(names?|number|no)|unnamed: 0"
    r"|serial no\.?|patient|subject|participant|编号|序号|id([_. ].*)?|.*[_. ]id)|.*[a-z](Id|ID)"
)
_MEASURE = re.compile(
    r"(x\d*|t|time|hours?|days?|weeks?|months?|years?|age|dose)(\b|_)", re.IGNORECASE
)
_DATE = re.compile(r"(.*[_. ])?(date|data|datum|fecha|日期)([_. ].*)?", re.IGNORECASE)
_MOST_LEVELS = 100
_TARGET = re.compile(
    r"(.*[_. ])?(target|label|outcome|response|result|diagnosis|class|classe|klasse)|y",
    re.IGNORECASE,
)
_EVENT = re.compile(
    r"(.*[_. ])?(surviv|died|dead|death|churn|attrition|exited|default|fraud|spam|admi[ts]|accept"
    r"|approv|passed|success|fail|purchased|bought|clicked|converted|disease|malignant|species)",
    re.IGNORECASE,
)
_TRAIT = re.compile(r"(is.?)?(sex[eo]?|gender|geschlecht|male|female|性别)", re.IGNORECASE)
_SAMPLE_ROWS = 5000


def last_column(table: Table) -> Column:
    """The last column, but for empty ones and for remarks in the margin."""
    for column in reversed(table.columns):
        is_margin = table.header and not table.header_of(column) and _is_mostly_empty(column)
        if column.is_filled.any() and not is_margin:
            return column
    return table.columns[-1]


def likely_target(table: Table, reasons: dict[Column, str], wants_classes: bool = True) -> Column:
    """People put a target last or else first. It has few values, no gaps, and a telling name."""
    suitable = [column for column in table.columns if not reasons[column]]
    usable = [column for column in suitable if count_values(column) > 1]
    if not usable:
        return last_column(table)

    def merit(column: Column) -> float:
        values = count_values(column)
        place = 3 if column is usable[-1] else 2 if column is suitable[0] else 0
        kind = 3 if values == 2 else 1.25 if values <= 5 else 0
        kind = kind if wants_classes else -abs(kind)
        name = 4 if _TARGET.fullmatch(column.name) else 3.5 if _EVENT.match(column.name) else 0
        return place + kind + name - 4 * bool(_TRAIT.fullmatch(column.name)) - bool(column.gaps)

    return max(reversed(usable), key=merit)


def count_values(column: Column) -> int:
    """The distinct values among rows from all over the table."""
    step = 1 + len(column.numbers) // _SAMPLE_ROWS
    rows = slice(None, None, step | 1)  # an even step could miss one of two classes that alternate
    numbers, codes = column.numbers[rows], column.codes[rows]
    return len(np.unique(numbers[~np.isnan(numbers)])) + len(np.unique(codes[codes >= 0]))


def too_gappy(target: Column, inputs: list[Column]) -> list[Column]:
    """The inputs to do without, so that their gaps together leave half of the rows or more."""
    rows, dropped = target.is_filled, []
    half = np.count_nonzero(rows) / 2
    for column in sorted((c for c in inputs if c.gaps), key=lambda column: column.gaps):
        if np.count_nonzero(left := rows & column.is_filled) >= half:
            rows = left
        else:
            dropped.append(column)
    return dropped if len(dropped) < len(inputs) else []


def reason_to_leave_out(column: Column, table: Table, rows: Mask | None = None) -> str:
    """Only gaps in `rows` count, if they are given."""
    if _is_mostly_empty(column, rows):
        return "mostly empty" if column.is_filled.any() else "empty"
    if column.is_dates or _is_day_numbers(column):
        return "dates or times"
    if column.is_numeric:
        return "row numbers or identifiers" if _is_identifier(column, table) else ""
    filled = len(column.numbers) - column.gaps
    seldom_repeats = column.distinct > min(max(2, 0.9 * filled), max(10, filled / 2))
    if seldom_repeats and not column.is_declared_category:
        return "names or free text"
    return f"more than {_MOST_LEVELS} categories" if column.distinct > _MOST_LEVELS else ""


def _is_mostly_empty(column: Column, rows: Mask | None = None) -> bool:
    filled = column.is_filled if rows is None else column.is_filled[rows]
    return not filled.any() or bool(2 * np.count_nonzero(filled) < len(filled))


def _is_day_numbers(column: Column) -> bool:
    """Dates that lost their format: Excel's count of days, or 20240105."""
    if not (column.is_numeric and _DATE.fullmatch(column.name)):
        return False
    low, high = np.nanmin(column.numbers), np.nanmax(column.numbers)
    return bool(20_000 <= low <= high <= 60_000 or 19_000_000 <= low <= high <= 21_000_000)


def _is_identifier(column: Column, table: Table) -> bool:
    """Values alone seldom tell: 1, 2, 3, 4 is a real input in many a small table."""
    header, is_first = table.header_of(column), column is table.columns[0]
    is_named_so = _IDENTIFIER.fullmatch(header) or (is_first and table.header and not header)
    is_placed_so = is_first or (table.header and not header)
    is_suspect = is_placed_so and len(table.columns) > 3 and len(column.numbers) >= 10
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
