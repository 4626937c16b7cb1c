"""Thin lines on a surface, by which the eye reads its shape."""

from collections.abc import Iterable, Sequence

import numpy as np
from PySide6.QtGui import QColor, QPen

from logreg_gui.model.arrays import Floats
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import contour_lines, pen
from logreg_gui.ui.three_d.scene import Line, Scale, Surface, segments

GAP = np.full((2, 1), np.nan)


def hairline(theme: Theme, opacity: float) -> QPen:
    """One pixel wide at any size of type: Qt draws those ten times as fast as wider ones."""
    (colour := QColor(theme.ink)).setAlphaF(opacity)
    line = pen(colour, 1)
    line.setWidthF(1)
    return line


def mesh(surface: Surface, scales: Sequence[Scale], theme: Theme) -> Line:
    """Over the floor's edges, and over its ticks."""
    lines = []
    for side, scale in enumerate(scales):
        places = np.array([0, *(scale.share(value) for value, _ in scale.ticks), 1])
        starts, ends = (np.array([places, np.full(len(places), end)]) for end in (0, 1))
        lines.append(segments(starts, ends, len(surface.heights))[:: -1 if side else 1])
    points = surface.draped(*np.hstack(lines))
    return Line("mesh", hairline(theme, 0.17), points, is_in_flat=False)


def level_lines(values: Floats, levels: Iterable[float]) -> Floats:
    """The contours of samples over the floor, as one broken line (2, points)."""
    y, x = (np.linspace(0, 1, count) for count in values.shape)
    return np.hstack([part for line in contour_lines(x, y, values, levels) for part in (line, GAP)])


def contours(surface: Surface, levels: Iterable[float], theme: Theme) -> Line:
    points = surface.draped(*level_lines(surface.heights, levels))
    return Line("contours", pen(theme.muted, 1, dashed=True), points)
