"""Squared paper under the canvas, to sketch on and to read values from."""

import numpy as np
from PySide6.QtGui import QPainter

from logreg_gui.model.arrays import Floats
from logreg_gui.ui.plotting.drawing import faded
from logreg_gui.ui.plotting.plot import Plot, draw_line, pen


def grid_lines(plot: Plot, side: str) -> Floats:
    """Where the axis has its ticks."""
    axis, view = plot.axes[side], plot.view
    if axis._tickLevels is not None:  # pyqtgraph has no getter for those that we set
        return np.array([at for level in axis._tickLevels for at, _ in level], float)
    span = (view.left, view.right, view.width)
    levels = axis.tickValues(*(span if side == "bottom" else (view.bottom, view.top, view.height)))
    return np.array([at for _, level in levels[:2] for at in level], float)


def draw_grid(painter: QPainter, plot: Plot) -> None:
    """The lines through 0 are bolder."""
    view, ink = plot.view, plot.theme.ink
    x, y = grid_lines(plot, "bottom"), grid_lines(plot, "left")
    for line, xs, ys in (
        (pen(faded(ink, 0.16), 1), x, y),
        (pen(faded(ink, 0.45), 1.3), x[x == 0], y[y == 0]),
    ):
        across, down = (np.floor(pixels) + 0.5 for pixels in view.to_pixels(xs, ys))
        draw_line(painter, line, across.repeat(3), np.tile([0, view.height, np.nan], len(xs)))
        draw_line(painter, line, np.tile([0, view.width, np.nan], len(ys)), down.repeat(3))
