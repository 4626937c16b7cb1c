"""A small plot of curves in the right panel, which says where it is pointed at and pressed."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QWheelEvent
from PySide6.QtWidgets import QSizePolicy

from logreg_gui.model.arrays import Floats
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import Plot, ViewRect, draw_legend, draw_line, legend_width, pen
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.ticks import Axis
from logreg_gui.ui.widgets.common import em, px

FEW_POINTS = 300  # are drawn as they are, since thinning puts kinks in a steep curve


@dataclass(frozen=True)
class Curve:
    pen: QPen
    x: Floats
    y: Floats
    title: str = ""  # in the legend
    marked: int | None = None  # the index of a point to put a dot on


class Chart(Plot):
    grabbed = Signal()
    pressed = Signal(float, float)  # on the axes, and again at every move of a drag
    released = Signal()
    hovered = Signal(object)  # a position in pixels, or None once the pointer has left

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.curves: list[Curve] = []
        self.cursor_at: float | None = None  # an upright line, at the present value
        self._ticks: dict[str, object] = {}
        self._up = Axis()
        self.axes["left"].setWidth(em(2.9))
        self.axes["bottom"].setStyle(hideOverlappingLabels=False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(em(4))
        self.setAcceptDrops(False)
        self.clear_curves()

    def set_theme(self, theme: Theme, background: str = "") -> None:
        super().set_theme(theme, theme.panel)

    def edit_by_dragging(self, session: Session, edit: Callable[[float, float], None]) -> None:
        """A whole drag is one step to undo."""
        self.grabbed.connect(session.begin_gesture)
        self.pressed.connect(edit)
        self.released.connect(session.end_gesture)

    def subset_pen(self, held_out: bool) -> QPen:
        """For the curve of the training set, or of the held-out one."""
        theme = self.theme
        return pen(theme.held_out if held_out else theme.ink, theme.curve_width, held_out)

    def show_curves(self, curves: list[Curve], across: Axis, up: Axis) -> None:
        self.curves = curves
        self._up = up
        self._set_ticks("bottom", across)
        self.set_view(ViewRect(across.low, across.high, up.low, up.high))
        self.redraw()

    def set_view(self, view: ViewRect) -> None:
        self._set_ticks("left", self._up.thinned(self.box.height() / em(1.1)))
        super().set_view(view)

    def clear_curves(self) -> None:
        self.cursor_at = None
        self.show_curves([], Axis(), Axis())

    def draw(self, painter: QPainter) -> None:
        view = self.view
        if self.cursor_at is not None:
            across = np.full(2, view.to_pixels(self.cursor_at, 0)[0])
            draw_line(painter, pen(self.theme.accent, 1.5), across, np.array([0, view.height]))
        for curve in self.curves:
            self._draw_curve(painter, curve)
        self._draw_legend(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.grabbed.emit()
            self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = self.pixel_at(event.position())
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.pressed.emit(*self.view.to_data(pixel.x(), pixel.y()))
        else:
            self.hovered.emit(pixel)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _set_ticks(self, side: str, axis: Axis) -> None:
        if axis.ticks != self._ticks.get(side):
            self._ticks[side] = axis.ticks
            self.axes[side].setTicks([list(axis.ticks)])

    def _draw_legend(self, painter: QPainter) -> None:
        """Along the top, in the headroom; in a column where that is too short."""
        legend = [(curve.pen, curve.title) for curve in self.curves if curve.title]
        columns = [[entry] for entry in legend]
        if sum(legend_width(column) + em(0.4) for column in columns) > self.view.width:
            columns = [legend]
        if columns and em(len(columns[0])) > 0.75 * self.view.height:
            return  # it would cover the curves that it names
        widths = [legend_width(column) + em(0.4) for column in columns]
        left = (self.view.width - sum(widths)) / 2 + em(0.4)
        for column, width in zip(columns, widths, strict=True):
            backing = QRectF(left - em(0.2), 0, width, em(0.95 * len(column) + 0.05))
            painter.fillRect(backing, QColor(self.theme.panel))
            draw_legend(painter, QPointF(left, 0), column, self.theme)
            left += width

    def _draw_curve(self, painter: QPainter, curve: Curve) -> None:
        across, down = self.view.to_pixels(curve.x, curve.y)
        down = np.clip(down, -10 * self.view.height, 10 * self.view.height)
        line = _thinned(across, down)
        line_pen = curve.pen
        if np.abs(np.diff(line[1])).sum() > 15 * self.view.height:
            line_pen = pen(line_pen.color(), 1)  # a wide pen takes far too long over a zigzag
        draw_line(painter, line_pen, *line)
        if curve.marked is not None:
            painter.setPen(pen(self.theme.panel, 1))
            painter.setBrush(curve.pen.color())
            painter.drawEllipse(QPointF(across[curve.marked], down[curve.marked]), px(4.5), px(4.5))


def _thinned(across: Floats, down: Floats) -> tuple[Floats, Floats]:
    """One point for every two pixels across or, where the curve swings, its two extremes."""
    starts = np.flatnonzero(np.diff(across // 2, prepend=-np.inf))
    if len(across) < max(2 * len(starts), FEW_POINTS):
        return across, down
    tops, bottoms = np.minimum.reduceat(down, starts), np.maximum.reduceat(down, starts)
    swings = bottoms - tops > 4
    keep = np.column_stack([np.ones_like(swings), swings]).ravel()
    heights = np.column_stack([np.where(swings, tops, down[starts]), bottoms]).ravel()
    return across[starts].repeat(2)[keep], heights[keep]
