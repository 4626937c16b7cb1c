"""Delimited text to cells."""

import csv
import io
import re
from itertools import zip_longest
from statistics import mode
from typing import Any

import charset_normalizer
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from logreg_gui.files.cells import Cells, check_size
from logreg_gui.files.dialect import SPACES, Dialect, find_dialect
from logreg_gui.files.layout import COMMENT, Row, find_layout, is_comment
from logreg_gui.files.spelling import (
    counted,
    evident_decimal,
    is_gap,
    is_number,
    quoted,
    reads_either_way,
)
from logreg_gui.model.limits import InputError

# Among all that it knows, the library takes seconds and picks a rare one for a short file.
_ENCODINGS = [
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "cp1252",
    "cp1251",
    "gb18030",
    "cp932",
]
_NOT_A_TABLE = re.compile(
    r"\s*(\{\s*\"|\[\s*[\[{]|<(\?xml|!doctype|html|table)|%PDF)", re.IGNORECASE
)
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19]")
_COMMENT_LINE = re.compile(rf"\n{COMMENT}.*".encode(), re.MULTILINE)
_SAMPLE_BYTES = 2**16
_CELLS_PER_CHUNK = 500_000


def read_delimited(data: bytes, encoding: str | None, separator: str | None) -> Cells:
    data, notes = _to_utf8(data, encoding)
    try:
        return _read(data, separator, notes)
    except (csv.Error, pd.errors.ParserError) as error:
        raise InputError(
            "A quotation mark in the file is never closed. Close it or remove it."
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


def _to_utf8(data: bytes, encoding: str | None) -> tuple[bytes, tuple[str, ...]]:
    """The text as UTF-8 with plain line ends, and a note if its encoding was a guess."""
    text, used = _decode(data, encoding)
    start = text[:4096]
    if 20 * len(_CONTROL.findall(start)) > len(start) or _NOT_A_TABLE.match(start):
        raise _not_a_table()
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\0", "")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    note = f"The text was read as {used}. If letters look wrong, choose another encoding."
    return text.encode(errors="replace"), () if encoding or used.startswith("utf") else (note,)


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    if not encoding:
        matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1)
        # The ranking is made for prose: it puts UTF-8 last for a true minus sign among digits.
        match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
        if match is None:
            raise _not_a_table()
        return str(match), match.encoding
    try:
        return data.decode(encoding), encoding
    except LookupError:
        raise InputError(
            f"There is no encoding {quoted(encoding)}. Try utf-8, cp1252, utf-16 or gbk."
        ) from None
    except ValueError:
        raise InputError(
            f"The file is not {quoted(encoding)} text. Choose another encoding."
        ) from None


def _not_a_table() -> InputError:
    return InputError(
        "The file is not a table in plain text. Save it as CSV or xlsx, or choose its encoding."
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
    sampled = list(zip_longest(*sample, fillvalue=""))
    room = max(width, len(sampled)) + 1  # the spare column catches rows that are too long
    chunks: list[pd.DataFrame] = []
    rows = 0
    try:
        # Chunks bound the memory, and a stray word slows only its own chunk.
        with pd.read_csv(
            io.BytesIO(body),
            sep=r"\s+" if dialect.separator == SPACES else dialect.separator,
            quotechar=dialect.quote,
            escapechar=dialect.escape,
            decimal="." if dialect.separator == "," else decimal,
            names=range(room),
            dtype={j: object for j, cells in enumerate(sampled) if not _is_plain(cells, dialect)},
            keep_default_na=False,
            na_values=[""],
            skipinitialspace=True,
            skip_blank_lines=False,
            low_memory=False,
            chunksize=max(1000, _CELLS_PER_CHUNK // room),
        ) as reader:
            for chunk in reader:
                chunks.append(chunk)
                rows += int(chunk.count().max())
                check_size(rows, width)
    except pd.errors.ParserError as error:
        if line := re.search(r"fields in line (\d+)", str(error)):
            raise _uneven(first_row + int(line[1]) - 1, "more", width) from error
        raise
    columns = [np.concatenate([chunk[j].to_numpy() for chunk in chunks]) for j in range(room)]
    _check_even(columns, width, first_row, dialect)
    return tuple(columns[:width])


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
