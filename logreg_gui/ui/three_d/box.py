"""The box around a scene: its floor and far walls, and the ticks and titles of its three sides."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from logreg_gui.model.arrays import Floats
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import draw_line, pen
from logreg_gui.ui.three_d.camera import Camera
from logreg_gui.ui.three_d.ruling import hairline
from logreg_gui.ui.three_d.scene import Scale, Scene, segments
from logreg_gui.ui.three_d.sight import CORNERS
from logreg_gui.ui.widgets.common import em, px, scaled_font


def draw_walls(painter: QPainter, scene: Scene, camera: Camera, theme: Theme) -> None:
    """The three sides that are behind everything, ruled at the ticks."""
    corner = np.append(CORNERS[:, camera.turned(*CORNERS)[1].argmax()], 0)
    tint, rule = QColor(theme.ink), hairline(theme, 0.14)
    tint.setAlphaF(0.035)
    fill(painter, camera.to_pixels(CORNERS[0], CORNERS[1], 0), tint)
    for side, scale in enumerate(scene.scales):
        starts = np.tile(corner[:, None], len(scale.ticks) + 2)
        starts[side] = [0, 1, *(scale.share(value) for value, _ in scale.ticks)]
        for other in {0, 1, 2} - {side}:
            ends = starts.copy()
            ends[other] = 1 - corner[other]
            draw_line(painter, rule, *camera.to_pixels(*segments(starts, ends)))


def draw_scales(
    painter: QPainter, area: QRectF, scene: Scene, camera: Camera, theme: Theme
) -> None:
    """Along the floor's two near edges, and upright at its leftmost corner."""
    right, away = camera.turned(*CORNERS)
    nearest, leftmost = (np.append(CORNERS[:, each.argmin()], 0) for each in (away, right))
    taken: list[QRectF] = []
    for side in (2, 0, 1):
        start, end = np.tile(leftmost if side == 2 else nearest, (2, 1))
        start[side], end[side] = 0, 1
        ends = np.column_stack(camera.to_pixels(*np.column_stack([start, end])))
        if np.hypot(*(ends[1] - ends[0])) > 1:
            outward = np.array([-1.0, 0]) if side == 2 else _outward(ends, camera)
            _draw_scale(painter, area, scene.scales[side], ends, outward, side == 2, theme, taken)


def fill(painter: QPainter, corners: tuple[Floats, Floats], colour: QColor) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # its edges get lines
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawConvexPolygon(QPolygonF([QPointF(*each) for each in zip(*corners, strict=True)]))
    painter.restore()


def text_box(painter: QPainter, text: str, spot: Floats, way: Floats) -> QRectF:
    """For a text that just clears a spot, in the direction of the unit vector `way`."""
    metrics = painter.fontMetrics()
    size = np.array([metrics.horizontalAdvance(text) + 2, metrics.height()])
    centre = spot + np.clip(1.6 * way, -1, 1) * size / 2
    return QRectF(*(centre - size / 2), *size)


def write(painter: QPainter, area: QRectF, box: QRectF, text: str) -> None:
    """Moved into the picture, if it would be cut off."""
    left = max(min(box.left(), area.right() - box.width()), area.left())
    top = max(min(box.top(), area.bottom() - box.height()), area.top())
    painter.drawText(QPointF(left + 1, top + painter.fontMetrics().ascent()), text)


def _outward(ends: Floats, camera: Camera) -> Floats:
    along = (ends[1] - ends[0]) / np.hypot(*(ends[1] - ends[0]))
    across = np.array([along[1], -along[0]])
    return across if across @ (ends[0] - camera.centre) > 0 else -across


def _draw_scale(
    painter: QPainter,
    area: QRectF,
    scale: Scale,
    ends: Floats,
    outward: Floats,
    is_upright: bool,
    theme: Theme,
    taken: list[QRectF],
) -> None:
    """A label that would touch one of those `taken` is left out."""
    line = pen(theme.faint, 1.2)
    draw_line(painter, line, *ends.T)
    painter.setFont(scaled_font(0.95))
    reach = 0.0
    for value, text in scale.ticks:
        spot = ends[0] + scale.share(value) * (ends[1] - ends[0])
        painter.setPen(line)
        painter.drawLine(QPointF(*spot), QPointF(*(spot + px(5) * outward)))
        box = text_box(painter, text, spot + px(8) * outward, outward)
        if not any(map(box.intersects, taken)):
            taken.append(box)
            reach = max(reach, float(np.abs(outward) @ (box.width(), box.height())))
            painter.setPen(QColor(theme.muted))
            write(painter, area, box, text)
    painter.setFont(scaled_font(1.1))
    painter.setPen(QColor(theme.ink))
    if is_upright:
        box = text_box(painter, scale.title, ends[1] - (0, em(0.6)), np.array([0, -1]))
        write(painter, area.adjusted(em(0.5), 0, 0, 0), box, scale.title)
    else:
        _write_along(painter, scale.title, ends, (reach + px(8) + em(0.95)) * outward)


def _write_along(painter: QPainter, title: str, ends: Floats, shift: Floats) -> None:
    """A word follows its edge, where it needs least room. A symbol reads better upright."""
    across, down = ends[1] - ends[0]
    room = max(int(np.hypot(across, down)), em(9))  # an edge that is seen end on is short
    title = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, room)
    painter.save()
    painter.translate(*(ends.mean(axis=0) + shift))
    if len(title) > 3:
        painter.rotate((np.degrees(np.arctan2(down, across)) + 90) % 180 - 90)
    box = text_box(painter, title, np.zeros(2), np.zeros(2))
    write(painter, box, box, title)
    painter.restore()
