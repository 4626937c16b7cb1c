"""Squared paper under the canvas, to sketch on and to read values from."""

import numpy as np
from PySide6.QtGui import QPainter

from logreg_gui.model.arrays import Floats
from logreg_gui.ui.plotting.drawing import faded
from logreg_gui.ui.plotting.plot import Plot, ViewRect, draw_line, pen


def grid_lines(plot: Plot, side: str) -> Floats:
    """Where the axis has its ticks."""
    axis, view = plot.axes[side], plot.view
    if (named := _named_ticks(plot, side)) is not None:
        return named
    span = (view.left, view.right, view.width)
    levels = axis.tickValues(*(span if side == "bottom" else (view.bottom, view.top, view.height)))
    return np.array([at for _, level in levels[:2] for at in level], float)


def _named_ticks(plot: Plot, side: str) -> Floats | None:
    """Those that we have set, of labels or levels. pyqtgraph has no getter for them."""
    levels = plot.axes[side]._tickLevels
    return None if levels is None else np.array([at for each in levels for at, _ in each], float)


def _squared(x: Floats, y: Floats, view: ViewRect) -> tuple[Floats, Floats]:
    """Where the axes have one unit, the finer spacing serves both, if it meets every tick."""
    spans = (view.left, view.right), (view.bottom, view.top)
    units = np.ptp(spans, axis=1) / [view.width, view.height]
    if min(len(x), len(y)) < 2 or abs(units[0] / units[1] - 1) > 0.01:
        return x, y
    fine, coarse = sorted(np.diff(np.sort(ticks)).min() for ticks in (x, y))
    if not np.isclose(coarse, [2 * fine, 5 * fine], atol=0).any():
        return x, y
    x, y = (np.arange(np.ceil(low / fine), high / fine) * fine for low, high in spans)
    return x, y


def draw_grid(painter: QPainter, plot: Plot) -> None:
    """The line through a number's 0 is bolder."""
    view, ink = plot.view, plot.theme.ink
    x, y = _squared(grid_lines(plot, "bottom"), grid_lines(plot, "left"), view)
    zero_x, zero_y = (
        at[(at == 0) & (_named_ticks(plot, side) is None)]
        for at, side in ((x, "bottom"), (y, "left"))
    )
    for line, xs, ys in (
        (pen(faded(ink, 0.16), 1), x, y),
        (pen(faded(ink, 0.45), 1.3), zero_x, zero_y),
    ):
        across, down = (np.floor(pixels) + 0.5 for pixels in view.to_pixels(xs, ys))
        draw_line(painter, line, across.repeat(3), np.tile([0, view.height, np.nan], len(xs)))
        draw_line(painter, line, np.tile([0, view.width, np.nan], len(ys)), down.repeat(3))
