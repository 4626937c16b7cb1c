"""Lists of numbers as NumPy, Octave, MATLAB and spreadsheets print them."""

import math
import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from logreg_gui.experiment.text.numbers import plainly_typed
from logreg_gui.limits import InputError
from logreg_gui.model.arrays import Floats
from logreg_gui.translation import tr

MAX_CHARACTERS = 1_000_000

_NUMBER = re.compile(r"[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d{1,3})?|(?a:nan|inf))", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(\.\d{3})+(?=,))(,\d+)?([eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_PROMPT = re.compile(r"^ *(>>>?|octave:\d+>) *[\w']* *$", re.MULTILINE)
_LABEL = re.compile(r"\A\s*[^\W\d][^=:\[\n]{0,80}[=:](\s*\d+×\d+)?")  # "theta =", "Out[3]:"
_WRAPPERS = re.compile(
    r"\b(dtype|shape|grad_fn|requires_grad) ?= ?(\([\d, ]*\)|<\w+>|[\w.]+)"
    r"|\b((np|numpy)\.)?(array|matrix|tensor|float\d*)(?=\()|\A\s*Out ?\[\d+\]:"
)
_COLUMNS = re.compile(r"\bColumns? \d+(?: (?:through|and|to) \d+)?:?")
_FACTOR = re.compile(r"\A\s*1(?:\.0*)?e([-+]?\d{1,3})\s*\*")
_SEPARATOR = re.compile(r"[\s;\[\](){}]+")


@dataclass(frozen=True)
class Printed:
    """Numbers in reading order, each with the digits that it was given."""

    numbers: tuple[Decimal, ...]
    rows: int = 1  # if they stood in a table of several columns
    has_factor: bool = False  # a common one, which leaves the small numbers few digits

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def values(self) -> Floats:
        return np.array([float(number) for number in self.numbers])

    @property
    def digits(self) -> list[int]:
        """How many significant ones each has."""
        return [len(n.as_tuple().digits) if n.is_finite() and n else 0 for n in self.numbers]

    @property
    def units(self) -> Floats:
        """Of each last digit. A bare 0 is as precise as the most precise of the others."""
        powers = [n.as_tuple().exponent for n in self.numbers]
        units = np.array([float(f"1e{p}") if isinstance(p, int) else math.inf for p in powers])
        return np.where((self.values == 0) & (units == 1), units.min(), units)


def parse_printed(text: str, counts: Container[int]) -> Printed:
    """`counts` are how many numbers would do. They serve only to tell what a comma means."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(tr("That is too long to be a list of weights. Paste the numbers alone."))
    text = _WRAPPERS.sub("", _PROMPT.sub("", plainly_typed(text).replace("\r", "")))
    text = re.sub(r"\.\.\.[ \t]*\n(?=[^\[]*\]\s*;\s*\Z)", " ", text)  # MATLAB's line goes on
    if re.search(r"\.\.\.|[…⋮]", text):
        raise InputError(
            tr(
                "The “...” stands for numbers that were not printed. Print them all, in NumPy "
                "with print(theta.tolist())."
            )
        )
    if not _COLUMNS.match(text.lstrip()):
        text = _LABEL.sub("", text)
    factor = _FACTOR.match(text)
    text = _side_by_side(text[factor.end() :] if factor else _without_index(text))
    words = _words(text, counts)
    if not words:
        raise InputError(tr("There is no number here. Type some like 0.5 -1 2e-3."))
    if wrong := next((word for word in words if not _NUMBER.fullmatch(word)), None):
        raise InputError(
            tr("“{text}” is not a number. Give the numbers alone, like 0.5 -1.", text=wrong[:30])
        )
    power = int(factor[1]) if factor else 0
    numbers = tuple(Decimal(word).scaleb(power) for word in words)
    return Printed(numbers, _rows(text, len(words)), bool(factor))


def as_list(values: Sequence[float] | Floats) -> str:
    """With every digit, in a form that Python, Octave and `parse_printed` all read."""
    return f"[{', '.join(repr(float(value) + 0.0).removesuffix('.0') for value in values)}]"


def _without_index(text: str) -> str:
    """pandas prints 0, 1, 2, … before a column of fractions, and its type under it."""
    lines = [line.split() for line in text.splitlines() if line.strip() and "dtype:" not in line]
    is_indexed = len(lines) > 1 and all(
        len(words) == 2 and words[0] == str(row) and "." in words[1]
        for row, words in enumerate(lines)
    )
    return "\n".join(words[1] for words in lines) if is_indexed else text


def _side_by_side(text: str) -> str:
    """Octave prints a wide table in blocks of columns, one under the other."""
    before, *blocks = _COLUMNS.split(text)
    lines = [[line for line in block.splitlines() if line.strip()] for block in blocks]
    if len({len(block) for block in lines}) != 1:
        return " ".join([before, *blocks])
    return before + "\n".join(" ".join(parts) for parts in zip(*lines, strict=True))


def _rows(text: str, count: int) -> int:
    rows = re.findall(r"\[[^\[\]]+\]", text) or list(filter(str.strip, text.splitlines()))
    return len(rows) if 0 < len(rows) < count and count % len(rows) == 0 else 1


def _words(text: str, counts: Container[int]) -> list[str]:
    """Each number with a decimal point. A comma between digits may be one, or may part two."""
    parts = _SEPARATOR.split(text)
    words = [word for part in parts if (word := part.strip(","))]
    doubtful = [word for word in words if "," in word]
    if not doubtful:
        return words
    readings = []
    if all(map(_DECIMAL_COMMA.fullmatch, words)):
        readings.append([word.replace(".", "").replace(",", ".") for word in words])
    if all(map(_THOUSANDS.fullmatch, doubtful)):
        readings.append([word.replace(",", "") for word in words])
    is_code = "[" in text or any(part.endswith(",") for part in parts)
    is_csv = len({word.count(",") for word in words}) == 1 and (len(words) == 1 or not readings)
    split = [piece for word in words for piece in word.split(",")]
    if (is_code or is_csv) and all(split) and not any(re.match(r"-?0\d", s) for s in split):
        readings.append(split)
    fitting = [reading for reading in readings if len(reading) in counts]
    if len(fitting) > 1 or not readings:
        raise InputError(
            tr(
                "The comma in “{text}” can be read in more than one way. Use decimal points, and "
                "a space between numbers.",
                text=doubtful[0][:30],
            )
        )
    return (fitting or readings)[0]
