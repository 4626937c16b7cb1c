"""A surface as lit pixels. NumPy fills these several times faster than QPainter fills faces."""

import math
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPaintEngine, QPainter, QPainterPath, QTransform

from logreg_gui.model.arrays import Floats
from logreg_gui.ui.three_d.camera import Camera
from logreg_gui.ui.three_d.scene import Pixels, Plane, Surface, cells
from logreg_gui.ui.three_d.sight import Horizons, is_behind_plane

LIGHT = -0.5, -0.35, 0.79  # from the left, the front and above, wherever the viewer stands
SHADOW = 0.27  # how much darker a side is that faces away from it
UNDERSIDE = 0.16
BLACK, ALTERNATE = np.uint32(0xFF000000), np.uint32(0x00FF00FF)


def draw_surface(
    painter: QPainter,
    surface: Surface,
    horizons: Horizons,
    veil: tuple[Plane, QColor] | None,
    risen: float,
) -> None:
    """`veil` tints the part that is seen through a plane."""
    camera, right = horizons.camera, horizons.right
    lowest, highest = horizons.lower[:, -1], horizons.upper[:, -1]
    step = right[1] - right[0]
    rises = np.arange(lowest.min() - step, highest.max() + 2 * step, step)
    along = horizons.first_met(rises)
    colours = mixed(surface.flat_colours, _lit(surface, camera), _weight(risen))
    pixels = _sampled(colours, *horizons.spots(along))
    below = rises < horizons.lower[:, :1] - step
    below &= (lowest < horizons.lower[:, 0] - step)[:, None]
    pixels[below] = mixed(pixels[below], BLACK, _weight(UNDERSIDE))
    if veil:
        plane, colour = veil
        away = horizons.near[:, None] + along * (horizons.far - horizons.near)[:, None]
        behind = is_behind_plane(camera, plane, right[:, None], away, rises)
        pixels[behind] = mixed(pixels[behind], np.uint32(colour.rgb()), _weight(colour.alphaF()))
    x, y = camera.centre
    place = QTransform(step, 0, 0, step, x + right[0] - step / 2, y - rises[-1] - step / 2)
    outline = x + np.concatenate([right, right[::-1]]), y - np.concatenate([highest, lowest[::-1]])
    rows = np.ascontiguousarray(pixels.T[::-1])
    image = QImage(rows.data, len(right), len(rises), QImage.Format.Format_RGB32).copy()
    _fill(painter, pg.arrayToQPath(*outline), image, place)


def mixed(start: Any, end: Any, weight: Any) -> Pixels:
    """Packed colours, `weight` 256ths of the way. Two channels are mixed in each product."""
    rest = 256 - weight
    red_blue = ((start & ALTERNATE) * rest + (end & ALTERNATE) * weight) >> 8
    green = ((start >> 8) & ALTERNATE) * rest + ((end >> 8) & ALTERNATE) * weight
    return np.asarray((red_blue & ALTERNATE) | (green & ~ALTERNATE))


def _weight(share: Any) -> Pixels:
    return np.asarray(np.clip(share * 256, 0, 256)).astype(np.uint32)


def _lit(surface: Surface, camera: Camera) -> Pixels:
    (wide, deep, tall), (rows, columns) = camera.sides, surface.heights.shape
    back, right = np.gradient(surface.heights * tall, deep / (rows - 1), wide / (columns - 1))
    sine, cosine = math.sin(camera.turn), math.cos(camera.turn)
    x, y = LIGHT[0] * cosine - LIGHT[1] * sine, LIGHT[0] * sine + LIGHT[1] * cosine
    facing = (LIGHT[2] - x * right - y * back) / np.sqrt(1 + right * right + back * back)
    return mixed(surface.colours, BLACK, _weight(SHADOW * (0.9 - facing) / 1.2))


def _sampled(colours: Pixels, x: Floats, y: Floats) -> Pixels:
    index, right, back = cells(colours.shape, x, y)
    flat, columns, weight = colours.ravel(), colours.shape[1], _weight(right)
    front = mixed(flat.take(index), flat[1:].take(index), weight)
    rear = mixed(flat[columns:].take(index), flat[columns + 1 :].take(index), weight)
    return mixed(front, rear, _weight(back))


def _fill(painter: QPainter, path: QPainterPath, image: QImage, place: QTransform) -> None:
    """The outline is a path, and so stays sharp however coarse the pixels are."""
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing
    )
    if painter.paintEngine().type() == QPaintEngine.Type.Raster:
        brush = QBrush(image)
        brush.setTransform(place)
        painter.fillPath(path, brush)
    else:  # not every reader of SVG knows such a brush, or a clip
        cut_out = QImage(image.size(), QImage.Format.Format_ARGB32_Premultiplied)
        cut_out.fill(0)
        with QPainter(cut_out) as cutter:
            _fill(cutter, place.inverted()[0].map(path), image, QTransform())
        painter.drawImage(place.mapRect(QRectF(image.rect())), cut_out)
    painter.restore()
