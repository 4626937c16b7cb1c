"""How people spell one cell: numbers, gaps, dates and labels."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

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
_MINUS = "-−–－"
_EITHER_WAY = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*")
_NOT_DIGIT = re.compile(r"\D")
_DATE = re.compile(
    r"(\d{1,4}([-/.])\d{1,2}\2\d{1,4}|\d{4}-\d\d$|\d{1,2}:\d\d"
    r"|(\d{1,2}[-. ]+)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[-. ]+\d)",
    re.IGNORECASE,
)
_WITH_UNIT = re.compile(r"(.{0,30}\d)(\s*)((?:[^\W\d]|°)[\w°/^·.]{0,11})")
# Joined to a number, other letters are more likely a label, as in 2nd, 3A or 4WD.
_JOINED_UNIT = re.compile(
    r"([kcdmµμun]?([gmlLs]|mol)|[kMG]?(Hz|Pa|Wh?)|[km][VJ]|mA|[kMGT]B|°[CF]?|h|min|yrs?|lbs?"
    r"|oz|ft|in|cc|hp|mph|bpm|rpm|ppm|mmHg|kcal)[²³23]?(/\w{1,4})?"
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
    return any(pattern.fullmatch(text) for pattern in _NUMBER.values())


def reads_either_way(text: str) -> bool:
    """Whether the mark in a number could be a decimal mark or a thousands mark."""
    return bool(_EITHER_WAY.fullmatch(text)) and is_number(text)


def evident_decimal(texts: Iterable[str]) -> str | None:
    """The decimal mark of most of the numbers that can be read in one way only."""
    lead = sum(
        bool(_NUMBER["."].fullmatch(text)) - bool(_NUMBER[","].fullmatch(text)) for text in texts
    )
    return None if lead == 0 else "." if lead > 0 else ","


def split_unit(text: str) -> tuple[str, str]:
    """37.8 mm as "37.8" and "mm". Other text stays whole, with no unit."""
    match = _WITH_UNIT.fullmatch(text)
    if not match or not is_number(match[1]) or not (match[2] or _JOINED_UNIT.fullmatch(match[3])):
        return text, ""
    unit = match[3].removesuffix(".")
    return match[1], unit.removesuffix("s") if len(unit) > 2 and unit.isalpha() else unit


def common_unit(texts: Iterable[str]) -> str:
    """The unit that nearly all of these distinct cells carry, if there is one."""
    units = Counter(split_unit(text)[1] for text in texts if not is_gap(text))
    unit, count = max(units.items(), key=lambda item: item[1], default=("", 0))
    return unit if count > 1 and count >= min(0.8 * units.total(), units.total() - 1) else ""


def is_gap(text: str) -> bool:
    return text.casefold() in GAPS or text.casefold() in GAPS_AMONG_NUMBERS


def is_date(text: str) -> bool:
    return bool(_DATE.match(text))


def tidy(text: str) -> str:
    """`text` on one line, without stray spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def label_key(text: str) -> str:
    """What two spellings of one label or name have in common."""
    return " ".join(unicodedata.normalize("NFKC", text).split()).casefold()


def spell_number(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")  # adding 0 turns -0 into 0


def quoted(text: str) -> str:
    """`text` as it stands in a one-line message."""
    text = tidy(text)
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def listed(texts: Iterable[str], most: int = 12) -> str:
    names = list(texts)
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _other(mark: str) -> str:
    return "," if mark == "." else "."
