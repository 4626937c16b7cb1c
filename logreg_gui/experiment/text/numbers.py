"""Numbers as people type them and as they like to read them."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from logreg_gui.limits import MAX_MAGNITUDE, InputError
from logreg_gui.translation import tr

_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = _FULL_WIDTH | str.maketrans("−。、【】\u3000", "-.,[] ")


def plainly_typed(text: str) -> str:
    """A Chinese input method types ０．５ or 0。5 for 0.5."""
    return text.translate(_PLAIN)


def parse_number(text: str) -> float:
    """Takes 0.003, 0,003, 3e-3, 1 000 and 25 %."""
    bare = re.sub(r"(?<=\d)[\s'](?=\d{3}\b)", "", plainly_typed(text).strip())
    percent = bare.endswith("%")
    bare = bare.removesuffix("%").strip()
    if _GROUPED.fullmatch(bare) and bare.count(",") == 1:
        raise InputError(
            tr(
                "“{text}” could be {whole} or {decimal:g}. Type one of those.",
                text=text,
                whole=bare.replace(",", ""),
                decimal=float(bare.replace(",", ".")),
            )
        )
    if _GROUPED.fullmatch(bare) and len(bare) > 7:
        bare = re.sub("[.,]", "", bare)
    try:
        value = float(bare.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(tr("“{text}” is not a number. Type one like 0.5, 0,5 or 1e-3.", text=text))
    return value / 100 if percent else value


def moderate(value: float) -> float:
    """A typed value of an input or a target, if it is small enough to compute with."""
    if abs(value) > MAX_MAGNITUDE:
        raise InputError(
            tr("The limit is ±{most}. Type a smaller number.", most=format_number(MAX_MAGNITUDE))
        )
    return value


def parse_whole(text: str) -> int:
    """Takes 2000, 2,000, 2.000 and 2e3."""
    text = plainly_typed(text)
    grouped = _GROUPED.fullmatch(text.strip())
    value = parse_number(re.sub("[.,]", "", text) if grouped else text)
    if not value.is_integer():
        raise InputError(tr("“{text}” is not a whole number. Type one like 3.", text=text))
    return int(value)


def parse_numbers(text: str) -> list[float]:
    """Takes "45, 85", "(45; 85)", "45 85" and, with decimal commas, "4,5 8,5"."""
    bare = plainly_typed(text).strip().strip("()[]").strip()
    spaced = re.search(r"[;\s]", bare)
    return [parse_number(part) for part in re.split(r"\s*[;,]?\s+|;" if spaced else ",", bare)]


def format_number(value: float, digits: int = 6, pad: bool = False) -> str:
    """Short, and readable by `parse_number`: 0.003, 25000, 1e-6, 1e10.

    With `pad`, trailing zeros stay, so that a number that changes keeps its length.
    """
    if 10 ** (digits - 1) <= abs(float(f"{value:.{digits}g}")) < 1e6:
        return f"{value:.0f}"  # 89597, where 89600 would claim two digits that are wrong
    text = f"{value + 0.0:{'#' if pad and value else ''}.{digits}g}"
    return re.sub(r"e\+?(-?)0*", r"e\1", text) if "e" in text else text


def signed(value: float, digits: int, pad: bool = False) -> str:
    """For display, with a true minus sign."""
    return format_number(value, digits, pad).replace("-", "−")


def power_of_ten(power: float) -> str:
    """10 to this power, also where that is too small for a float."""
    if power >= -3:
        return f"{10**power:.3g}"
    if not power > -1e9:
        return "0"
    digits, _, carry = f"{10 ** (power % 1):.2e}".partition("e")
    return f"{digits}e{math.floor(power) + int(carry)}"


@dataclass(frozen=True)
class Scale:
    """How a number is dragged, typed and shown in the window."""

    stops: Sequence[float]  # of the slider; any other value can be typed
    parse: Callable[[str], float | None] = parse_number
    format: Callable[[Any], str] = format_number


def percent(share: float, digits: int | None = None) -> str:
    """With its sign, and with one decimal unless the `digits` are given."""
    if digits:
        number = format_number(100 * share, digits)
    else:  # rounding must not turn a few mistakes among many into none
        number = f"{min(100 * share, 99.9):.1f}" if share < 1 else "100"
    return tr("{percent} %", percent=number)


def ladder(lowest: int, highest: int) -> list[float]:
    """Round numbers, evenly spread on a log scale between two powers of ten."""
    rungs = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
    steps = [float(f"{rung}e{power}") for power in range(lowest, highest) for rung in rungs]
    return [*steps, float(f"1e{highest}")]
