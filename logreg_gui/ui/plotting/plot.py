"""A pyqtgraph plot with axes that we set and a picture that we paint, in pixels."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

import numpy as np
import pyqtgraph as pg
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem

from logreg_gui.model.arrays import Floats
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.axes import TitledAxis, UprightAxis
from logreg_gui.ui.plotting.key_pointer import KeyPointer
from logreg_gui.ui.plotting.recording import Drawing, recorded
from logreg_gui.ui.widgets.common import em, px, scaled_font

FAR = 1e4  # pixels; Qt draws coordinates far beyond this slowly, or wrongly


@dataclass(frozen=True)
class ViewRect:
    """A rectangle of data, and its size in pixels, which count from the top left."""

    left: float = 0.0
    right: float = 1.0
    bottom: float = 0.0
    top: float = 1.0
    width: float = 1.0
    height: float = 1.0

    def to_pixels(self, x: Any, y: Any) -> tuple[Any, Any]:
        return (
            (x - self.left) * (self.width / (self.right - self.left)),
            (self.top - y) * (self.height / (self.top - self.bottom)),
        )

    def to_data(self, across: Any, down: Any) -> tuple[Any, Any]:
        return (
            self.left + across * ((self.right - self.left) / self.width),
            self.top - down * ((self.top - self.bottom) / self.height),
        )

    def contains(self, pixel: QPointF) -> bool:
        return QRectF(0, 0, self.width, self.height).contains(pixel)

    def showing(self, left: float, top: float, right: float, bottom: float) -> "ViewRect":
        """The view of a rectangle that is given in this one's pixels."""
        (left, top), (right, bottom) = self.to_data(left, top), self.to_data(right, bottom)
        return replace(self, left=left, right=right, bottom=bottom, top=top)


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """Subclasses `draw` in the pixels of `view`. That takes half the time of pyqtgraph's curves,
    and is indifferent to units so large or small that Qt's transforms would fail.
    """

    def __init__(self, theme: Theme) -> None:
        axes = {"bottom": TitledAxis("bottom"), "left": UprightAxis()}
        super().__init__(enableMenu=False, axisItems=axes)
        self.theme = theme
        self.view = ViewRect()
        self.box = self.getPlotItem().getViewBox()
        self.box.setMouseEnabled(False, False)
        self.box.disableAutoRange()
        self.getPlotItem().hideButtons()
        self.axes = axes
        for axis in self.axes.values():
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=1, maxTextLevel=1)
            axis.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self._size_parts()
        self._picture = _Picture(self)
        self.keys = KeyPointer(self)
        self.keys.moved.connect(self.redraw)
        self.box.sigResized.connect(self._resized)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        self._picture.update()

    def set_view(self, view: ViewRect) -> None:
        view = replace(view, width=max(self.box.width(), 1), height=max(self.box.height(), 1))
        if view != self.view:
            self.view = view
            across, up = (view.left, view.right), (view.bottom, view.top)
            self.box.setRange(xRange=across, yRange=up, padding=0)
            self.redraw()

    def set_axis_title(self, side: str, title: str) -> None:
        if self.axes[side].title != title:
            self.axes[side].title = title
            self._size_parts()

    def set_theme(self, theme: Theme, background: str = "") -> None:
        self.theme = theme
        self.setBackground(background or theme.paper)
        for axis in self.axes.values():
            axis.setPen(theme.faint, width=max(round(px(0.8)), 1))
            axis.setTextPen(theme.muted)
        self.redraw()

    def rescale(self, ratio: float) -> None:
        """The type has grown by this much."""
        self._size_parts()
        if width := self.axes["left"].fixedWidth:
            self.axes["left"].setWidth(width * ratio)

    def drawing(self) -> Drawing:
        """All of it, for a figure."""
        origin, view = self.box.scenePos(), self.view
        contents, axes = self.contents(), recorded(self._draw_axes)

        def draw(painter: QPainter) -> None:
            painter.save()
            painter.translate(origin)
            _paint_within(painter, view, contents)
            painter.restore()
            axes(painter)

        return draw

    def contents(self) -> Drawing:
        """What `draw` would paint now."""
        return self.recorded_in_view(self.draw)

    def recorded_in_view(self, draw: Drawing) -> Drawing:
        return recorded(partial(_paint_within, view=self.view, draw=draw))

    def pixel_at(self, position: QPointF) -> QPointF:
        """A position in the widget as one in the view."""
        return position - QPointF(self.box.scenePos())

    def view_resized(self) -> None:
        self.set_view(self.view)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def _draw_axes(self, painter: QPainter) -> None:
        """And any inset. Cached axes would be pixels at the screen's resolution."""
        modes = QGraphicsItem.CacheMode
        self._picture.hide()
        for axis in self.axes.values():
            axis.setCacheMode(modes.NoCache)
        self.scene().render(painter, QRectF(self.rect()), QRectF(self.rect()))
        for axis in self.axes.values():
            axis.setCacheMode(modes.DeviceCoordinateCache)
        self._picture.show()

    def _size_parts(self) -> None:
        self.getPlotItem().layout.setContentsMargins(em(0.3), em(0.6), em(0.9), em(0.2))
        for axis in self.axes.values():
            axis.setStyle(tickFont=scaled_font(0.95), tickLength=round(px(4)))
            axis.fit_title()
        self.axes["bottom"].setHeight(em(2.7 if self.axes["bottom"].title else 1.45))

    def _resized(self) -> None:
        self.keys.area = QRectF(self.box.scenePos(), self.box.size())
        self._picture.setRect(0, 0, self.box.width(), self.box.height())
        self.view_resized()


class _Picture(QGraphicsRectItem):
    def __init__(self, plot: Plot) -> None:
        super().__init__(plot.box)
        self._plot = plot
        self.setPen(Qt.PenStyle.NoPen)

    def paint(self, painter: QPainter, *_: object) -> None:
        _paint_within(painter, self._plot.view, self._plot.draw)
        if self._plot.keys.is_shown:
            self._draw_cross(painter, self._plot.pixel_at(self._plot.keys.spot))

    def _draw_cross(self, painter: QPainter, spot: QPointF) -> None:
        for colour, width in ((self._plot.theme.paper, 4), (self._plot.theme.ink, 1.5)):
            painter.setPen(pen(colour, width))
            for way in (QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)):
                painter.drawLine(spot + way * em(0.25), spot + way * em(1))


def _paint_within(painter: QPainter, view: ViewRect, draw: Drawing) -> None:
    painter.setClipRect(QRectF(0, 0, view.width, view.height), Qt.ClipOperation.IntersectClip)
    paint_guarded(painter, lambda: draw(painter))


def paint_guarded(painter: QPainter, draw: Callable[[], None]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    try:
        with np.errstate(all="ignore"):
            draw()
    except Exception as error:  # left pending, it would reach the next item, and can crash Qt
        sys.excepthook(type(error), error, error.__traceback__)


DASHES = ((), (4, 3), (1, 2), (8, 3), (6, 2, 1, 2), (2, 2))


def pen(colour: str | QColor, width: float, dashed: int = 0) -> QPen:
    """`dashed` picks a pattern, so that lines differ in more than colour."""
    result = QPen(QColor(colour), px(width), j=Qt.PenJoinStyle.BevelJoin, c=Qt.PenCapStyle.FlatCap)
    if dashed:
        result.setDashPattern([length / width**0.5 for length in DASHES[dashed]])
    return result


def rival_pens(theme: Theme) -> tuple[QPen, QPen]:
    """Ours, and a student's to lie over it. Each shows where they coincide."""
    width = theme.boundary_width
    return pen(theme.ink, width), pen(theme.highlight, 1.5 * width, dashed=1)


def class_pen(theme: Theme, style: int, width: float) -> QPen:
    return pen(theme.class_colour(style), width, style % len(DASHES))


def draw_legend(
    painter: QPainter, corner: QPointF, entries: list[tuple[QPen, str]], theme: Theme
) -> None:
    """From its top left corner. pyqtgraph's has 20-pixel samples, whatever the size of the type."""
    painter.setFont(scaled_font(0.9))
    for row, (line_pen, title) in enumerate(entries):
        start = corner + QPointF(0, em(0.5 + 0.95 * row))
        painter.setPen(line_pen)
        painter.drawLine(start, start + QPointF(em(1.3), 0))
        painter.setPen(QColor(theme.muted))
        painter.drawText(start + QPointF(em(1.6), em(0.25)), title)


def legend_width(entries: list[tuple[QPen, str]]) -> int:
    measure = QFontMetrics(scaled_font(0.9)).horizontalAdvance
    return em(1.8) + max((measure(title) for _, title in entries), default=0)


def draw_pixels(painter: QPainter, pixels: NDArray[np.uint32], view: ViewRect) -> None:
    """Stretch samples over the view, smoothly. The outer ones lie on its edges."""
    rows, columns = pixels.shape
    image = QImage(pixels.data, columns, rows, QImage.Format.Format_RGB32)
    across, down = view.width / (columns - 1), view.height / (rows - 1)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(QRectF(-across / 2, -down / 2, across * columns, down * rows), image)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)


def contour_lines(across: Floats, down: Floats, z: Floats, levels: Iterable[float]) -> list[Floats]:
    """For each level of z (down, across), a line (2, points) that is broken by not-a-number."""
    gaps = ~np.isfinite(z)
    # Not by `contour_generator`, whose masked arrays take longer than the contours.
    contours = cast(Any, SerialContourGenerator)(  # its stub lacks the first four arguments
        *np.broadcast_arrays(across, down[:, None]),
        z,
        gaps if gaps.any() else None,
        corner_mask=True,
        line_type=LineType.ChunkCombinedNan,
        fill_type=FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )
    lines = (contours.lines(level)[0][0] for level in levels)
    return [np.zeros((2, 0)) if line is None else np.asarray(line).T for line in lines]


def draw_line(painter: QPainter, line_pen: QPen, across: Floats, down: Floats) -> None:
    """A line through pixel positions, broken wherever one is not a number."""
    across, down = np.clip(across, -FAR, FAR), np.clip(down, -FAR, FAR)
    painter.strokePath(pg.arrayToQPath(across, down, connect="finite"), line_pen)
