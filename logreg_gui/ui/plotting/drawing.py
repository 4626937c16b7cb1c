"""Arrows and words, for the pictures that explain."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPolygonF

from logreg_gui.ui.plotting.plot import pen
from logreg_gui.ui.widgets.common import em, px, scaled_font


def draw_arrow(
    painter: QPainter, start: QPointF, end: QPointF, colour: QColor | str, width: float
) -> None:
    """Its tip is at `end`. A short one has a smaller head."""
    length = math.hypot((way := end - start).x(), way.y())
    if not length > 0.5:
        return
    head = way * (min(px(4 + 2.6 * width), 0.6 * length) / length)
    wing = QPointF(-head.y(), head.x()) * 0.42
    painter.setPen(pen(colour, width))
    painter.drawLine(start, end - head * 0.9)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([end, end - head + wing, end - head - wing]))


def draw_label(
    painter: QPainter,
    at: QPointF,
    text: str,
    colour: QColor | str,
    side: tuple[float, float] = (0, 0),
    within: QRectF | None = None,
    backing: str = "",
) -> None:
    """In the painter's font, centred on `at` or beside it: (1, 0) is right, and (0, −1) above."""
    metrics = QFontMetricsF(painter.font())
    box = QRectF(0, 0, metrics.horizontalAdvance(text) + em(0.3), metrics.height())
    box.moveCenter(at + QPointF(side[0] * box.width(), side[1] * box.height()) / 2)
    if within is not None:
        box.moveLeft(max(min(box.left(), within.right() - box.width()), within.left()))
        box.moveTop(max(min(box.top(), within.bottom() - box.height()), within.top()))
    if backing:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(backing, 0.85))
        painter.drawRoundedRect(box, px(3), px(3))
    painter.setPen(QColor(colour))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def set_font_to_fit(painter: QPainter, text: str, width: float, size: float) -> None:
    """Bold, and smaller than `size` if the text would not fit."""
    needed = QFontMetricsF(scaled_font(size, bold=True)).horizontalAdvance(text) + em(0.5)
    painter.setFont(scaled_font(size * min(max(width / needed, 0.3), 1), bold=True))


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
