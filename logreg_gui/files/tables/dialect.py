"""How a text file separates and quotes its cells."""

import csv
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile
from statistics import median_high

import clevercsv

from logreg_gui.files.tables.layout import Row, is_comment
from logreg_gui.files.tables.spelling import is_number, quoted
from logreg_gui.model.limits import InputError

SPACES = " "  # any run of spaces and tabs
_USUAL = ["\t", ";", "|", ","]
_NAMED = {
    "\\t": "\t",
    "tab": "\t",
    "space": SPACES,
    "spaces": SPACES,
    "comma": ",",
    "semicolon": ";",
}


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'
    escape: str | None = None

    def split(self, lines: list[str]) -> Iterator[tuple[Row, int]]:
        """Each row, and the number of lines read by its end: a quoted cell can span several."""
        if self.separator == SPACES:
            lines = [line.replace("\t", " ").strip() + "\n" for line in lines]
        reader = csv.reader(
            lines,
            delimiter=self.separator,
            quotechar=self.quote,
            escapechar=self.escape,
            skipinitialspace=True,
        )
        for row in reader:
            yield [cell.strip() for cell in row], reader.line_num


def find_dialect(lines: list[str], separator: str | None) -> Dialect:
    """The dialect of a file that starts with `lines`, with the `separator` if one is given."""
    lines = [line for line in lines if line.strip(" \t\n,;") and not is_comment([line])]
    # The last lines are the furthest from any title.
    sample = "".join(
        line[:2000].rstrip("\n") + "\n" for line in lines[-min(30, len(lines) // 2 + 1) :]
    )
    given = _character(separator) if separator else None
    found = clevercsv.Detector().detect(sample, delimiters=[given] if given else _USUAL)
    quote = "'" if found and found.quotechar == "'" else '"'
    escape = "\\" if found and found.escapechar == "\\" else None
    if given:
        return Dialect(given, quote, escape)
    spaced = Dialect(SPACES, quote, escape)
    if not found or not found.delimiter:
        return spaced
    marked = Dialect(found.delimiter, quote, escape)
    return spaced if _spaces_split_better(lines[:100], marked, spaced) else marked


def _character(separator: str) -> str:
    character = _NAMED.get(separator.casefold(), separator)
    if len(character) != 1 or not character.isascii() or character in "\"'\\\r\n\0":
        raise InputError(
            f"{quoted(separator)} cannot be the separator. Give one character, “tab” or “space”."
        )
    return character


def _spaces_split_better(lines: list[str], marked: Dialect, spaced: Dialect) -> bool:
    """clevercsv knows no runs of spaces, and takes a stray tab or a decimal comma instead."""
    # A title may happen to have as many words as the table has columns.
    lines = list(dropwhile(lambda line: marked.separator not in line and line[0].isalpha(), lines))
    by_mark = [row for row, _ in marked.split(lines)]
    by_space = [row for row, _ in spaced.split(lines)]
    share = _share_of_numbers(by_space)
    if not share or share < _share_of_numbers(by_mark):
        return False
    glued = sum(any(map(_holds_two_numbers, row)) for row in by_mark)
    return _even_rows(by_space) + (2 * glued > len(by_mark)) > _even_rows(by_mark)


def _share_of_numbers(rows: list[Row]) -> float:
    """In a typical row, so that titles and the header do not count."""
    shares = [sum(map(is_number, row[:50])) / len(row[:50]) for row in rows if row]
    return median_high(shares or [0])


def _holds_two_numbers(cell: str) -> bool:
    return sum(map(is_number, cell.split())) > 1 and not is_number(cell)


def _even_rows(rows: list[Row]) -> int:
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
