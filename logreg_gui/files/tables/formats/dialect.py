"""How a text file separates and quotes its cells."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile
from statistics import median_high

from logreg_gui.files.quoting import quoted
from logreg_gui.files.tables.formats.layout import Row, is_comment
from logreg_gui.files.tables.spelling import is_number
from logreg_gui.limits import InputError
from logreg_gui.translation import tr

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

    def split(self, lines: Iterable[str]) -> Iterator[tuple[Row, int]]:
        """Each row, and the number of lines read by its end: a quoted cell can span several."""
        if self.separator == SPACES:
            lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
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
    sample = [line.rstrip("\n") for line in lines[-min(30, len(lines) // 2 + 1) :]]
    given = _character(separator) if separator else None
    marked = _detect(sample, [given] if given else _USUAL)
    if given:
        return replace(marked, separator=given)
    spaced = replace(marked, separator=SPACES)
    if not marked.separator or _spaces_split_better(lines[:100], marked, spaced):
        return spaced
    return marked


def _detect(sample: list[str], separators: list[str]) -> Dialect:
    """Its separator is empty where none is found."""
    text = "".join(sample)
    marks = [mark for mark in (*separators, '"', "'", "\\") if mark in text]
    if len(marks) == 1 and marks[0] in separators and _is_even(sample, marks[0]):
        return Dialect(marks[0])
    import clevercsv  # slower to import than a million plain rows are to read

    beginnings = "".join(line[:2000] + "\n" for line in sample)
    found = clevercsv.Detector().detect(beginnings, delimiters=separators)
    if not found:
        return Dialect("")
    quote = "'" if found.quotechar == "'" else '"'
    return Dialect(found.delimiter or "", quote, "\\" if found.escapechar == "\\" else None)


def _is_even(sample: list[str], separator: str) -> bool:
    return len({line.count(separator) for line in sample}) == 1


def _character(separator: str) -> str:
    character = _NAMED.get(separator.casefold(), separator)
    if len(character) != 1 or not character.isascii() or character in "\"'\\\r\n\0":
        raise InputError(
            tr(
                "{text} cannot be the separator. Give one character, “tab” or “space”.",
                text=quoted(separator),
            )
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
