"""How people spell one cell: numbers, gaps, dates and labels."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

import numpy as np

from logreg_gui.model.arrays import Floats

GAPS = frozenset(
    {"", "?", "na", "n/a", "n.a.", "nan", "null", "<na>", "\\n"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)
# Among words these can be labels: + and -, or none and some.
GAPS_AMONG_NUMBERS = frozenset(
    {"-", "--", "–", "—", ".", "..", "...", "none", "missing"}
    | {sign + word for sign in ("", "+", "-", "−") for word in ("inf", "infinity", "∞")}
)

_CURRENCY = r"(?:(?:R?\$|[€£¥₹])\s?)?"
_SYMBOL = re.compile(r"R?\$|[€£¥₹%]")
_MINUS = "-−–－"
_EITHER_WAY = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*")
_NOT_DIGIT = re.compile(r"\D")
_DATE = re.compile(
    r"(\d{1,4}([-/.])\d{1,2}\2\d{1,4}|\d{4}-\d\d$|\d{1,2}:\d\d"
    r"|(\d{1,2}[-. ]+)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[-. ]+\d)",
    re.IGNORECASE,
)
_WITH_UNIT = re.compile(r"(.{0,30}\d)(\s*)((?:[^\W\d]|° ?)(?:[\w°^·.]| ?/ ?){0,11})")
# Joined to a number, other letters are more likely a label, as in 2nd, 3A or 4WD.
_JOINED_UNIT = re.compile(
    r"([kcdmµμun]?([gmlLs]|mol)|[kMG]?(Hz|Pa|Wh?)|[km][VJ]|mA|[kMGT]B|°[CF]?|h|min|yrs?|lbs?"
    r"|oz|ft|in|cc|hp|mph|bpm|rpm|ppm|mmHg|kcal)[²³23]?(/\w{1,4})?"
)
_OPEN_END = re.compile(
    r"(?:[<>＜＞]=?|[≤≥≦≧⩽⩾]|(?:over|under|above|below|(?:more|less) than|über|unter|ab|plus de"
    r"|moins de|m[aá]i?s de|menos de|более|больше|менее|меньше) )\s*(.+)"
    r"|(.+?)\s*(?:[+＋]|(?:or|and|oder|und|ou|et|o|y|e|и|или) (?:more|less|over|under|above|older"
    r"|mehr|weniger|älter|plus|moins|m[aá]i?s|menos|более|больше|менее)|[及或]?以[上下]|未満|이상)",
    re.IGNORECASE,
)


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}'’ \xa0\u2009\u202f]\d{{3}})+"
    in_lakhs = r"[1-9]\d?(?:,\d\d)+,\d{3}"
    return re.compile(
        rf"(?P<bracket>\()?(?P<sign>[{_MINUS}+]?){_CURRENCY}(?P<late_sign>[{_MINUS}]?)"
        rf"(?=[{decimal}]?\d)(?P<whole>\d*|{grouped}|{in_lakhs})(?:[{decimal}](?P<part>\d*))?"
        rf"(?:[eE](?P<power>[-+]?\d{{1,4}}))?\s?(?P<percent>%?){_CURRENCY}"
        rf"(?(bracket)\)|(?P<last_sign>-?))"
    )


_NUMBER = {".": _number_pattern(".．", ","), ",": _number_pattern(",", ".")}


def read_number(text: str, decimal: str = ".") -> float:
    """The number that `text` spells, or NaN. `decimal` settles only the likes of 1,234."""
    match = _NUMBER[decimal].fullmatch(text) or _NUMBER[_other(decimal)].fullmatch(text)
    if not match:
        return math.nan
    bracket, sign, late_sign, whole, part, power, percent, last_sign = match.groups("")
    minus = "-" if bracket or sign.strip("+") or late_sign or last_sign else ""
    digits = whole if whole.isdigit() else _NOT_DIGIT.sub("", whole)
    # Moving the exponent keeps 7.1% exact, which dividing by 100 does not.
    return float(f"{minus}0{digits}.{part}e{int(power or 0) - 2 * len(percent)}")


def is_number(text: str) -> bool:
    return text.isdecimal() or bool(_NUMBER["."].fullmatch(text) or _NUMBER[","].fullmatch(text))


def reads_either_way(text: str) -> bool:
    """Whether the mark in a number could be a decimal mark or a thousands mark."""
    return bool(_EITHER_WAY.fullmatch(text)) and is_number(text)


def evident_decimal(texts: Iterable[str]) -> str | None:
    """The decimal mark of most of the numbers that can be read in one way only."""
    lead = sum(
        bool(_NUMBER["."].fullmatch(text)) - bool(_NUMBER[","].fullmatch(text)) for text in texts
    )
    return None if lead == 0 else "." if lead > 0 else ","


def split_unit(text: str, expected: str = "") -> tuple[str, str]:
    """37.8 mm as "37.8" and "mm". $5 and 5% stay whole, beside their sign. A word has no unit."""
    match = _WITH_UNIT.fullmatch(text)
    if not match or not is_number(match[1]):
        return text, _symbol(text)
    written = unicodedata.normalize("NFKC", match[3]).replace(" ", "")
    unit = written.removesuffix(".")
    unit = unit.removesuffix("s") if len(unit) > 2 and unit.isalpha() else unit
    if not (match[2] or unit == expected or _JOINED_UNIT.fullmatch(written)):
        return text, ""
    return match[1], f"{symbol} {unit}" if (symbol := _symbol(match[1])) else unit


def _symbol(text: str) -> str:
    match = _SYMBOL.search(text)
    return match[0] if match and is_number(text) else ""


def read_in_unit(text: str, unit: str, decimal: str = ".") -> float:
    """NaN for a number in another unit. Only % must be written: 60 could be 60% or 6000%."""
    if unit and not _SYMBOL.fullmatch(unit):
        text, found = split_unit(text, unit)
    else:  # the same, but twice as fast
        found = match[0] if (match := _SYMBOL.search(text)) else ""
    value = read_number(text, decimal)
    return value if found == unit or (not found and (unit != "%" or value == 0)) else math.nan


def common_unit(texts: Iterable[str], typed_numbers: int = 0) -> str:
    """The unit of a column with these distinct texts, and so many numbers that are no text."""
    cells = [split_unit(text) for text in texts if not is_gap(text)]
    units = Counter(unit for _, unit in cells)
    unit, count = max(units.items(), key=lambda item: item[1], default=("", 0))
    if unit not in ("", "%") and count > 1 and count >= min(0.8 * len(cells), len(cells) - 1):
        return unit
    # Accounts show the currency in their first row alone.
    symbol = max(filter(_SYMBOL.fullmatch, units), key=units.__getitem__, default="")
    if symbol != "%":
        return symbol
    plain = sum(not unit and abs(read_number(text)) > 0 for text, unit in cells)
    return "%" if units["%"] >= plain + typed_numbers else ""


def is_amount(text: str) -> bool:
    """A number, in any unit or none."""
    return is_number(split_unit(text)[0])


def has_usual_unit(text: str) -> bool:
    """6 cm has, and so is data. 30 rows has not."""
    return bool(split_unit(text.replace(" ", ""))[1])


def is_gap(text: str) -> bool:
    return text.casefold() in GAPS or text.casefold() in GAPS_AMONG_NUMBERS


def read_bound(text: str, unit: str) -> float:
    """The 5 of "5+", "<5" or "5 or more". NaN for any other text."""
    match = _OPEN_END.fullmatch(text)
    return read_in_unit(match[1] or match[2], unit) if match else math.nan


def decimals_of(values: Floats) -> int:
    """The digits after the point that they were written with, up to 12."""
    some = values[:2000][np.abs(values[:2000]) < 1e15]
    return next((n for n in range(12) if np.allclose(np.round(some, n), some, 1e-14, 0)), 12)


def declared_for(name: str, entries: Iterable[str]) -> tuple[list[str], list[str]]:
    """Of entries such as "age=0" and "999", the values for this column alone, and for any."""
    own, anywhere = [], []
    for entry in entries:
        column, _, value = entry.rpartition("=")
        if column and label_key(column) == label_key(name):
            own.append(value.strip())
        else:
            anywhere.append(entry)
    return own, anywhere


def is_date(text: str) -> bool:
    return bool(_DATE.match(text))


def tidy(text: str) -> str:
    """`text` on one line, without stray spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def label_key(text: str) -> str:
    """What two spellings of one label or name have in common."""
    return " ".join(unicodedata.normalize("NFKC", text).split()).casefold()


def spelling_key(label: str) -> str:
    """ "Yes." is "yes" too."""
    return label_key(label).removesuffix(".")


def spell_number(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")  # adding 0 turns -0 into 0


def _other(mark: str) -> str:
    return "," if mark == "." else "."
