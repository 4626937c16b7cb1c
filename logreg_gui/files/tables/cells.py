"""A table as a reader hands it over: a header and columns of cells, not yet typed."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from logreg_gui.model.limits import MAX_ROWS, MAX_TERMS, InputError

MAX_COLUMNS = 10 * MAX_TERMS  # a table may hold more columns than one fit uses


@dataclass(frozen=True, eq=False)
class Cells:
    """Each column is an array of numbers or, where it holds any text, of objects."""

    header: tuple[str, ...]  # one name for each column, or none at all
    columns: tuple[NDArray[Any], ...]
    first_row: int  # counted from 1, as a spreadsheet would
    decimal: str = "."  # settles numbers such as 1,234 where their own column does not
    notes: tuple[str, ...] = ()


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The table has more than {MAX_ROWS:,} rows. Open a sample of them.")
    if columns > MAX_COLUMNS:
        raise InputError(f"The table has more than {MAX_COLUMNS:,} columns. Save fewer of them.")
