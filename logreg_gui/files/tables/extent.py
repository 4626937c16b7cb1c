"""How large the sheets of a zipped workbook are, found without loading them.

calamine sets memory aside for every cell between a sheet's corners, so a file of 5 kB with one
far cell, or with a row repeated a million times, would take gigabytes.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.parsers import expat

from logreg_gui.files.tables.cells import check_unpacked
from logreg_gui.files.tables.progress import Work, in_turn
from logreg_gui.model.limits import InputError

MAX_CELLS = 30_000_000  # about as many as fit in 1 GB, in a workbook's XML or in calamine
_FILLED_CELL = re.compile(rb""" r=["']([A-Z]{1,9})(\d{1,12})["'][^>]*(?<!/)>\s*<(?!/)""")
_BLOCK = 2**18


def checking_extent(data: bytes) -> Work[None]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_unpacked(sum(member.file_size for member in archive.infolist()))
        works = [
            (_checking_ods if name == "content.xml" else _checking_xlsx)(_blocks(archive, name))
            for name in archive.namelist()
            if name == "content.xml" or re.search(r"worksheets/[^/]*\.xml$", name)
        ]
        yield from in_turn(works)


def too_many_cells() -> InputError:
    return InputError(
        f"A sheet spans more than {MAX_CELLS:,} cells. Delete stray cells far from the table, "
        "or save the table as CSV."
    )


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise too_many_cells()


def _blocks(archive: zipfile.ZipFile, name: str) -> Iterator[tuple[bytes, float]]:
    with archive.open(name) as member:
        while block := member.read(_BLOCK):
            yield block, member.tell() / archive.getinfo(name).file_size


def _checking_xlsx(blocks: Iterator[tuple[bytes, float]]) -> Work[None]:
    height, width, before = 0, 0, b""
    for block, share in blocks:
        if cells := _FILLED_CELL.findall(before[-200:] + block):  # a tag may be cut in two
            letters, numbers = map(set, zip(*cells, strict=True))
            height = max(height, *map(int, numbers))
            width = max(width, *map(_column_number, letters))
            check_cells(height * width)
        before = block
        yield share


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _checking_ods(blocks: Iterator[tuple[bytes, float]]) -> Work[None]:
    parser = expat.ParserCreate()
    parser.StartElementHandler = _OdsExtent().meet
    for block, share in blocks:
        parser.Parse(block)
        yield share


class _OdsExtent:
    """All sheets count, since they are loaded together. Empty cells at the ends do not."""

    def __init__(self) -> None:
        self._earlier = self._height = self._width = self._row = self._column = 0

    def meet(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._earlier += self._height * self._width
            self._height = self._width = self._row = 0
        elif tag == "table:table-row":
            self._row += _repeats(attributes, "rows")
            self._column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self._column += _repeats(attributes, "columns")
            if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                self._height, self._width = self._row, max(self._width, self._column)
                check_cells(self._earlier + self._height * self._width)


def _repeats(attributes: dict[str, str], what: str) -> int:
    count = attributes.get(f"table:number-{what}-repeated", "1")
    return int(count[:18]) if count.isdecimal() else 1
