"""Axes with few, short labels. The ranges are ours to set: huge values upset pyqtgraph's own."""

import math
from dataclasses import dataclass, replace

import numpy as np

from logreg_gui.experiment.text.numbers import format_number


@dataclass(frozen=True)
class Axis:
    """On a log axis, positions are logarithms."""

    low: float = 0.0
    high: float = 1.0
    ticks: tuple[tuple[float, str], ...] = ()

    def thinned(self, lines: float) -> "Axis":
        """With every other tick, where the labels would touch on an axis so many lines high."""
        gaps = np.diff([at for at, _ in self.ticks])
        is_crowded = len(gaps) > 1 and gaps.min() * lines < self.high - self.low
        return replace(self, ticks=self.ticks[::2]) if is_crowded else self


def linear_axis(
    low: float, high: float, most: float = 4.5, headroom: float = 0, margin: float = 0.04
) -> Axis:
    low, high = float(low), float(high if high > low else low + max(abs(low), 1))
    span = high - low
    unit = 10.0 ** math.floor(math.log10(span / most))
    step = next(
        multiple * unit for multiple in (1, 2, 5, 10, 20) if span / (multiple * unit) <= most
    )
    low, high = low - margin * span, high + max(margin, headroom) * span
    marks = np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step
    return Axis(low, high, tuple((float(mark), brief(mark, step)) for mark in marks))


def log_axis(low: float, high: float, most: int = 4, headroom: float = 0.04) -> Axis:
    """For values from `low` to `high`, both positive."""
    low, high = math.log10(low), math.log10(max(high, 2 * low))
    low, high = low - 0.04 * (high - low), high + headroom * (high - low)
    every = math.ceil((high - low) / most)
    multiples = (1, 2, 5) if high - low < 0.4 * most else (1,)
    powers = range(every * math.floor(low / every), min(math.ceil(high), 308) + 1, every)
    marks = (
        (power + math.log10(multiple), multiple * 10.0**power)
        for power in powers
        for multiple in multiples
    )
    return Axis(low, high, tuple((at, brief(value)) for at, value in marks if low <= at <= high))


def count_axis(last: float) -> Axis:
    """A log axis that has room for 0: a count n stands at log₁₀(1 + n)."""
    marks = [0] + [10**power for power in range(1, len(str(int(last))))]
    marks = marks[:: 1 + len(marks) // 7] if last >= 100 else [0, 1, 2, 5, 10, 20, 50]
    ticks = tuple((math.log10(1 + n), brief(n)) for n in marks if n <= max(last, 1))
    end = math.log10(1 + max(last, 1))
    return Axis(-0.02 * end, 1.03 * end, ticks)


def brief(value: float, step: float = math.inf) -> str:
    if value == 0 or 1e-2 <= abs(value) < 1e4 or step < abs(value) / 10:
        return format_number(value)
    mantissa, power = f"{value:.1e}".split("e")
    return f"{mantissa.removesuffix('.0')}e{int(power)}"
