"""One typed column: which cells are numbers, which are words, and which are gaps."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from logreg_gui.files.tables import spelling
from logreg_gui.files.tables.spelling import label_key, quoted, spell_number
from logreg_gui.model.arrays import Floats, Ints, Mask

_STRAY_SHARE = 0.05
_EVIDENCE = 2000  # distinct cells, which are enough to tell how a column is spelled


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numbers: Floats  # NaN where the cell is no finite number
    codes: Ints  # into `words`, and -1 where the cell is no word
    words: tuple[str, ...] = ()  # sorted
    notes: tuple[str, ...] = ()  # on how its numbers were read

    def take(self, rows: Mask) -> Self:
        return replace(self, numbers=self.numbers[rows], codes=self.codes[rows])

    @cached_property
    def is_number(self) -> Mask:
        return ~np.isnan(self.numbers)

    @cached_property
    def is_word(self) -> Mask:
        return self.codes >= 0

    @cached_property
    def is_filled(self) -> Mask:
        return self.is_number | self.is_word

    @cached_property
    def distinct_numbers(self) -> Floats:
        return np.sort(pd.unique(self.numbers[self.is_number]))

    @cached_property
    def distinct_codes(self) -> Ints:
        return np.unique(self.codes[self.is_word])

    @property
    def distinct(self) -> int:
        return len(self.distinct_numbers) + len(self.distinct_codes)

    @cached_property
    def is_numeric(self) -> bool:
        """Numbers, perhaps with stray words. Not so 0, 1, 2, "3+", whose word is a level."""
        words, numbers = int(self.is_word.sum()), int(self.is_number.sum())
        if not words:
            return True
        if words <= max(1, _STRAY_SHARE * numbers):
            return numbers > words
        return len(self.distinct_codes) <= 3 and len(self.distinct_numbers) > 10

    @cached_property
    def is_dates(self) -> bool:
        words = [self.words[code] for code in self.distinct_codes[:_EVIDENCE]]
        return not self.is_numeric and 2 * sum(map(spelling.is_date, words)) > len(words)

    def text(self, row: int) -> str:
        if self.is_word[row]:
            return self.words[int(self.codes[row])]
        return spell_number(self.numbers[row]) if self.is_number[row] else ""

    def as_levels(self) -> tuple[tuple[str, ...], Floats]:
        """The sorted labels, numbers first, and each row's index. The column must have no gaps."""
        numbers, codes = self.distinct_numbers, self.distinct_codes
        indices = np.searchsorted(numbers, self.numbers)
        indices[self.is_word] = len(numbers) + np.searchsorted(codes, self.codes[self.is_word])
        names = (*map(spell_number, numbers), *(self.words[code] for code in codes))
        return names, indices.astype(float)


def read_column(name: str, cells: NDArray[Any], decimal: str) -> Column:
    if cells.dtype.kind in "fiu":
        return Column(name, _finite(cells), np.full(len(cells), -1, np.int8))
    # Each distinct cell is read once. An empty one gets index -1, so a "" goes last.
    indices, distinct = pd.factorize(cells)
    values = [_plain(cell) for cell in (*distinct, "")]
    texts = [value for value in values if isinstance(value, str)]
    evident = spelling.evident_decimal(texts[:_EVIDENCE])
    mark = evident or decimal
    numbers = np.array([spelling.read_number(v, mark) if isinstance(v, str) else v for v in values])
    spellings = {
        i: text
        for i in np.flatnonzero(np.isnan(numbers)).tolist()
        if isinstance(text := values[i], str)
    }
    counts = np.bincount(indices % len(values), minlength=len(values))
    words, codes = _merge_spellings(spellings, counts, counts[~np.isnan(numbers)].sum())
    notes = _reading_notes(name, texts[:_EVIDENCE], mark, is_guess=evident is None)
    return Column(name, _finite(numbers)[indices], codes[indices], words, notes=notes)


def _plain(cell: Any) -> float | str:
    # pandas hands over True as a bool, and a very long integer as an int that may overflow a float.
    return cell if isinstance(cell, float) else str(cell).strip(" \t\n\xa0\u3000\u200b\ufeff")


def _finite(numbers: NDArray[Any]) -> Floats:
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _merge_spellings(
    spellings: dict[int, str], counts: Ints, numbers: int
) -> tuple[tuple[str, ...], Ints]:
    """One word for each label, in its commonest spelling, and the code of each distinct cell."""
    keys = {
        i: key for i, text in spellings.items() if (key := label_key(text)) not in spelling.GAPS
    }
    surely_words = {i: key for i, key in keys.items() if key not in spelling.GAPS_AMONG_NUMBERS}
    if numbers > counts[list(surely_words)].sum():
        keys = surely_words
    keys = {i: key.removesuffix(".") for i, key in keys.items()}  # "yes." is "yes"
    uses: Counter[tuple[str, str]] = Counter()
    for i, key in keys.items():
        uses[key, spelling.tidy(spellings[i])] += int(counts[i])
    words: dict[str, str] = {}
    for key, _, word in sorted((key, -count, word) for (key, word), count in uses.items()):
        words.setdefault(key, word)
    order = {key: code for code, key in enumerate(words)}
    codes = np.full(len(counts), -1)
    codes[list(keys)] = [order[key] for key in keys.values()]
    return tuple(words.values()), codes


def _reading_notes(name: str, texts: list[str], decimal: str, is_guess: bool) -> tuple[str, ...]:
    doubtful = (
        text
        for text in texts
        if (is_guess and spelling.reads_either_way(text))
        or ("%" in text and spelling.is_number(text))
    )
    if (text := next(doubtful, None)) is None:
        return ()
    number = spell_number(spelling.read_number(text, decimal))
    return (f"In {quoted(name)}, numbers such as {text} were read as {number}.",)
