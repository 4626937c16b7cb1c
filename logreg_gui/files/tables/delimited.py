"""Delimited text to cells."""

import csv
import io
import re
from itertools import zip_longest
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.io.parsers import TextFileReader

from logreg_gui.files.tables.cells import Cells, check_size
from logreg_gui.files.tables.decoding import to_utf8
from logreg_gui.files.tables.dialect import SPACES, Dialect, find_dialect
from logreg_gui.files.tables.layout import COMMENT, Row, find_layout, is_comment
from logreg_gui.files.tables.spelling import (
    counted,
    evident_decimal,
    is_gap,
    is_number,
    quoted,
    reads_either_way,
)
from logreg_gui.model.limits import InputError

_COMMENT_LINE = re.compile(rf"\n{COMMENT}.*".encode(), re.MULTILINE)
_USUAL_GAPS = ["", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"]
_SAMPLE_BYTES = 2**16
_CELLS_PER_CHUNK = 500_000


def read_delimited(data: bytes, encoding: str | None, separator: str | None) -> Cells:
    data, notes = to_utf8(data, encoding)
    try:
        return _read(data, separator, notes)
    except (csv.Error, pd.errors.ParserError) as error:
        raise InputError(
            "A quotation mark is never closed, or a cell is far too long. Mend it in the file."
        ) from error


def _read(data: bytes, separator: str | None, notes: tuple[str, ...]) -> Cells:
    lines = _first_lines(data)
    declared = re.fullmatch(r'"?sep=(.)"?\s*', lines[0])  # a hint for Excel
    dialect = find_dialect(lines, separator or (declared[1] if declared else None))
    rows, ends = zip(*dialect.split(lines), strict=True)
    check_size(0, max(map(len, rows)))
    layout = find_layout([[], *rows[1:]] if declared else list(rows))
    sample = [row for row in rows[layout.start :] if any(row) and not is_comment(row)]
    if not sample:
        raise InputError("The table has a header but no rows. Add rows of data below it.")
    header = _with_row_names(layout.header, sample, dialect)
    if dialect.separator == SPACES and len(header) > max(map(len, sample)):
        notes += (f"Left out {quoted(' '.join(header))}: more words than columns.",)
        header = []
    offset = len("".join(lines[: ends[layout.start - 1]]).encode()) if layout.start else 0
    body, comment_notes = _without_comments(data, offset)
    decimal = _decimal_mark(sample, dialect)
    columns = _read_body(body, layout.start + 1, dialect, decimal, sample, _width(header, sample))
    return Cells(
        header=tuple(header + [""] * len(columns))[: len(columns)] if header else (),
        columns=columns,
        first_row=layout.start + 1,
        decimal=decimal,
        notes=notes + layout.notes + comment_notes,
    )


def _first_lines(data: bytes) -> list[str]:
    stream = io.BytesIO(data)
    lines = stream.readlines(_SAMPLE_BYTES)
    lines += [stream.readline() for _ in range(10)]  # however long they are
    return [line.decode() for line in lines if line] or ["\n"]


def _without_comments(data: bytes, offset: int) -> tuple[bytes, tuple[str, ...]]:
    """The data from `offset` on, with comments emptied so that rows keep their numbers."""
    body = data[offset:]
    if not any(mark in body for mark in (b"#", b"%", b"/")):
        return body, ()
    body, count = _COMMENT_LINE.subn(b"\n", b"\n" + body)
    return body[1:], (f"Left out {counted(count, 'comment')} among the rows.",) if count else ()


def _with_row_names(header: Row, sample: list[Row], dialect: Dialect) -> Row:
    """R writes no name above its row names, so its header is one cell short."""
    if not header or any(len(row) != len(header) + 1 for row in sample[: len(sample) // 2 + 1]):
        return header
    names = [row[0] for row in sample]
    if len(set(names)) < len(names) or not any(row[-1] for row in sample):
        return header
    if dialect.separator == "," and names[0] != "1" and all(map(is_number, names)):
        return header  # more likely 3,5 cut in two
    return ["", *header]


def _width(header: Row, sample: list[Row]) -> int:
    if not header:
        return mode(map(len, sample))
    if max(map(len, sample)) <= len(header):
        return len(header)
    return max(j for j, name in enumerate(header) if name) + 1


def _decimal_mark(sample: list[Row], dialect: Dialect) -> str:
    marked = [cell for row in sample for cell in row if "," in cell or "." in cell]
    has_commas = any("," in cell and is_number(cell) for cell in marked)
    if not has_commas:
        return "."
    return evident_decimal(marked) or ("." if dialect.separator == "," else ",")


def _is_plain(cells: tuple[str, ...], dialect: Dialect) -> bool:
    """Whether pandas may type the column: it would make True a number, and 1.234 without a word."""
    cells = cells[:200]
    if dialect.separator == ";" and any(map(reads_either_way, cells)):
        return evident_decimal(cells) is not None
    return any(map(is_number, cells)) or all(map(is_gap, cells))


def _read_body(
    body: bytes, first_row: int, dialect: Dialect, decimal: str, sample: list[Row], width: int
) -> tuple[NDArray[Any], ...]:
    chunks: list[pd.DataFrame] = []
    rows = 0
    try:
        with _chunk_reader(body, dialect, decimal, sample, width) as reader:
            for chunk in reader:
                chunks.append(chunk)
                rows += int(chunk.count().max())
                check_size(rows, width)
    except pd.errors.ParserError as error:
        if line := re.search(r"fields in line (\d+)", str(error)):
            raise _uneven(first_row + int(line[1]) - 1, "more", width) from error
        raise
    columns = [np.concatenate([chunk[j].to_numpy() for chunk in chunks]) for j in chunks[0]]
    _check_even(columns, width, first_row, dialect)
    return tuple(columns[:width])


def _chunk_reader(
    body: bytes, dialect: Dialect, decimal: str, sample: list[Row], width: int
) -> TextFileReader:
    """Chunks bound the parser's memory, and a stray word slows only its own chunk."""
    sampled = list(zip_longest(*sample, fillvalue=""))
    names = range(max(width, len(sampled)) + 1)  # the spare column catches rows that are too long
    # The last column keeps NA as text, which tells a row of gaps from an empty or a short row.
    last = max((j for j, cells in enumerate(sampled[:width]) if any(cells)), default=0)
    gaps: dict[Any, list[str]] = {j: _USUAL_GAPS if j < last else [""] for j in names}
    return pd.read_csv(
        io.BytesIO(body),
        sep=r"\s+" if dialect.separator == SPACES else dialect.separator,
        quotechar=dialect.quote,
        escapechar=dialect.escape,
        decimal="." if dialect.separator == "," else decimal,
        names=names,
        dtype={j: object for j, cells in enumerate(sampled) if not _is_plain(cells, dialect)},
        keep_default_na=False,
        na_values=gaps,
        skipinitialspace=True,
        skip_blank_lines=False,
        low_memory=False,
        chunksize=max(1000, _CELLS_PER_CHUNK // len(names)),
    )


def _check_even(columns: list[NDArray[Any]], width: int, first_row: int, dialect: Dialect) -> None:
    """In a row with a cell too many or too few, values may stand in the wrong columns."""
    for column in columns[width:]:
        if (long := np.flatnonzero(pd.notna(column))).size:
            raise _uneven(first_row + long[0], "more", width)
    if dialect.separator == SPACES and width > 2:
        full = pd.notna(columns[width - 1])
        short = np.flatnonzero(pd.notna(columns[1]) & ~full)
        if short.size and full[short[0] :].any():  # or else it is a footer
            raise _uneven(first_row + short[0], "fewer", width)


def _uneven(row: int, more: str, width: int) -> InputError:
    return InputError(
        f"Row {row:,} has {more} cells than the table's {counted(width, 'column')}. "
        "Choose another separator, or mend that row: quote a cell that holds the separator, "
        "and write NA for a gap."
    )
