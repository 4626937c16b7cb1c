"""The mark of a class: a colour and a shape, hollow where the point is held out."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from logreg_gui.model.arrays import Floats
from logreg_gui.ui.theme import Theme

# Corners, turn in degrees and radii of: circle, triangle, square, diamond, triangle down, star
# and pentagon. The radii give them about the same area.
_SHAPES = (
    (40, 0, (0.5,)),
    (3, 0, (0.68,)),
    (4, 45, (0.62,)),
    (4, 0, (0.64,)),
    (3, 180, (0.68,)),
    (10, 0, (0.74, 0.36)),
    (5, 0, (0.57,)),
)


@lru_cache(maxsize=512)
def sprite(shape: int, size: float, fill: str, edge: str, width: float, ratio: float) -> QPixmap:
    """A mark in the middle of a pixmap. An empty `fill` leaves it open."""
    side = math.ceil((1.5 * size + 2 * width) * ratio)
    pixmap = QPixmap(side, side)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / ratio / 2, side / ratio / 2)
        painter.setPen(QPen(QColor(edge), width, j=Qt.PenJoinStyle.RoundJoin))
        if fill:
            painter.setBrush(QColor(fill))
        painter.drawPath(_outline(shape, size))
    return pixmap


def point_sprite(
    theme: Theme, shape: int, colour: str, size: float, held_out: bool, ratio: float
) -> QPixmap:
    if held_out:
        return sprite(shape, size * 0.84, theme.paper, colour, size / 6, ratio)
    return sprite(shape, size, colour, theme.paper, size / 12, ratio)


def stamp(painter: QPainter, mark: QPixmap, across: Floats, down: Floats) -> None:
    half = mark.deviceIndependentSize().width() / 2
    lefts, tops = (np.round(values - half).astype(int).tolist() for values in (across, down))
    for left, top in zip(lefts, tops, strict=True):
        painter.drawPixmap(left, top, mark)


def draw_halo(painter: QPainter, theme: Theme, across: float, down: float) -> None:
    """Around the point that is pointed at, in whichever view."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for colour, width in ((theme.paper, 5.0), (theme.ink, 2.5)):
        painter.setPen(QPen(QColor(colour), width))
        painter.drawEllipse(QPointF(across, down), 1.2 * theme.point_size, 1.2 * theme.point_size)


def class_icon(theme: Theme, style: int) -> QIcon:
    colour = theme.class_colour(style).name()
    return QIcon(sprite(style, 13, colour, colour, 0.1, 3))


def _outline(shape: int, size: float) -> QPainterPath:
    corners, turn, radii = _SHAPES[shape % len(_SHAPES)]
    points = []
    for corner in range(corners):
        angle = math.radians(turn + 360 * corner / corners)
        points.append(
            QPointF(math.sin(angle), -math.cos(angle)) * size * radii[corner % len(radii)]
        )
    path = QPainterPath()
    path.addPolygon(QPolygonF(points))
    path.closeSubpath()
    return path
