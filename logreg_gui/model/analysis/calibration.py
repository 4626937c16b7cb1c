"""Calibration: in groups of like rows, the share of positives against the mean of h."""

from dataclasses import dataclass

import numpy as np

from logreg_gui.model.arrays import Floats, Ints

MOST_GROUPS = 10
NORMAL_95 = 1.959963984540054


@dataclass(frozen=True, eq=False)
class Calibration:
    """An entry for each group, from the lowest key to the highest."""

    sizes: Ints
    positives: Ints
    predicted: Floats  # the mean of h
    spans: Floats  # (2, groups) the least and the greatest key

    @property
    def observed(self) -> Floats:
        return self.positives / self.sizes

    @property
    def intervals(self) -> Floats:
        """Wilson's 95 % limits of each observed share (2, groups)."""
        n, extra = self.sizes, NORMAL_95**2
        middle = (self.positives + extra / 2) / (n + extra)
        half = NORMAL_95 * np.sqrt(n * self.observed * (1 - self.observed) + extra / 4)
        return np.array([middle - half / (n + extra), middle + half / (n + extra)])

    @property
    def mean_gap(self) -> float:
        """Between observed and predicted, over the rows: the expected calibration error."""
        return float(np.average(np.abs(self.observed - self.predicted), weights=self.sizes))


def group_count(rows: int) -> int:
    """More rows give both more groups and larger ones."""
    return min(max(int(rows**0.5), 1), MOST_GROUPS)


def calibration(h: Floats, y: Floats, keys: Floats, groups: int) -> Calibration:
    """Cut at quantiles of `keys`, or at every value if there are few. Equal keys stay together."""
    ordered = np.sort(keys)
    values = ordered[np.r_[True, ordered[1:] > ordered[:-1]]]
    # A cut on a row keeps that row below it, so the row under a quantile cuts as the quantile does.
    cuts = ordered[np.arange(1, groups) * (len(keys) - 1) // groups]
    group = np.searchsorted(values if len(values) <= groups else cuts, keys)
    sizes, positives, sums = (np.bincount(group, weights) for weights in (None, y, h))
    used = sizes > 0
    sizes, ends = sizes[used], sizes[used].cumsum()
    spans = ordered[[ends - sizes, ends - 1]]
    return Calibration(sizes, positives[used].astype(np.intp), sums[used] / sizes, spans)
