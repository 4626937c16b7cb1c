"""A second table, both typed and as written: typing turns the identifier 007 into 7."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from logreg_gui.files.spreadsheets import chunk_rows, number_cells, text_cells
from logreg_gui.files.tables.cells import Blocks, Cells
from logreg_gui.files.tables.columns import Table, reading_columns
from logreg_gui.files.tables.layout import Row
from logreg_gui.files.tables.progress import Work, part
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.files.tables.spelling import quoted, spell_number
from logreg_gui.files.tables.table import reading_cells
from logreg_gui.model import InputError
from logreg_gui.model.arrays import Mask


@dataclass(frozen=True, eq=False)
class NewTable:
    table: Table
    written: list[str]  # each row as a line of CSV
    is_data: Mask  # those of them that `table` holds: it has no totals, remarks or empty rows


def reading_new_table(request: TableRequest) -> Work[NewTable]:
    cells = yield from part(reading_cells(request), 0, 0.2)
    table = yield from part(reading_columns(cells, bool(request.decimal)), 0.2, 0.3)
    rows = cells.written() if cells.written else _spelled_out(cells)
    with suppress(csv.Error):
        new = yield from part(_keeping(rows, cells, table), 0.3, 1)
        if new.is_data.sum() == len(table.row_numbers):
            return new
    raise InputError(
        f"{quoted(request.path.name)} has a stray quotation mark, or a cell that is far too "
        "long. Save it again as CSV or xlsx."
    )


def _keeping(rows: Iterator[Row], cells: Cells, table: Table) -> Work[NewTable]:
    """Every row but for blank lines, and the empty rows below the table."""
    margin, width = _margin(cells), len(table.columns)
    height = sum(map(len, cells.columns[0]))
    is_data = np.zeros(height, bool)
    is_data[table.row_numbers - cells.first_row] = True
    last, blank = table.row_numbers[-1] - cells.first_row, [""] * (margin + width)
    written, kept = list[str](), list[int]()
    for block in chunk_rows(height, 2 * width):
        texts: list[str] = []
        for index, row in zip(range(height)[block], rows, strict=False):
            if any(row) or (index <= last and (len(row) > 1 or width == 1 or is_data[index])):
                kept.append(index)
                texts += (row + blank)[margin : margin + width]
        texts = text_cells(texts)
        written += map(",".join, zip(*(texts[j::width] for j in range(width)), strict=True))
        yield block.start / height
    return NewTable(table, written, is_data[kept])


def _margin(cells: Cells) -> int:
    """The number of empty columns to the left of the table."""
    return next(
        j
        for j, blocks in enumerate(cells.columns)
        if any(cells.header[j : j + 1]) or any(map(str.strip, _texts(blocks)))
    )


def _spelled_out(cells: Cells) -> Iterator[Row]:
    """The rows of a format that itself says which cells are numbers."""
    return map(list, zip(*map(_texts, cells.columns), strict=True))


def _texts(blocks: Blocks) -> Iterator[str]:
    return chain.from_iterable(map(_spelled, blocks))


def _spelled(block: NDArray[Any]) -> list[str]:
    if block.dtype.kind in "fiu":
        return number_cells(block)
    return [
        "" if is_gap else spell_number(cell) if isinstance(cell, float) else str(cell)
        for cell, is_gap in zip(block, pd.isna(block), strict=True)
    ]
