"""Where the box stands on the screen. There is no perspective, so equal heights look equal."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from logreg_gui.experiment.documents.display import Angle
from logreg_gui.ui.widgets.common import em

HEIGHTS = 0.36, 0.55  # of the box, least and most, as shares of the floor's diagonal


@dataclass(frozen=True)
class Tilt:
    """How far a picture has risen from the flat one, whose floor filled `flat`."""

    share: float
    flat: QRectF

    def starts_near(self, area: QRectF) -> bool:
        """Not so if the plot had no size yet, or was framing other data, as the tilt began."""
        flat, far = self.flat, 100 * (area.width() + area.height())
        is_near = abs(flat.left()) < far and abs(flat.top()) < far
        return is_near and 1 <= flat.width() < far and 1 <= flat.height() < far


@dataclass(frozen=True)
class Camera:
    centre: tuple[float, float]  # of the floor, in pixels
    sides: tuple[float, float, float]  # likewise
    turn: float  # in radians, clockwise as seen from above
    elevation: float

    @classmethod
    def framing(cls, area: QRectF, aspect: float, angle: Angle, tilt: Tilt | None) -> "Camera":
        """With room for the box at any turn, so that it keeps its size while it turns."""
        turn, elevation = map(math.radians, angle)
        side = min(em(3.4), area.width() / 7)
        room = area.adjusted(side, em(1), -side, -em(2.2))
        width, height = max(room.width(), 1), max(room.height(), 1)
        sine, cosine = math.sin(elevation), math.cos(elevation)
        diagonal = min(width, height / (sine + HEIGHTS[0] * cosine))
        tall = min((height - diagonal * sine) / cosine, HEIGHTS[1] * diagonal)
        depth = diagonal / math.hypot(aspect, 1)
        end = room.center().x(), room.center().y() + tall * cosine / 2, aspect * depth, depth
        if tilt and tilt.starts_near(area):
            flat, share = tilt.flat, tilt.share
            start = flat.center().x(), flat.center().y(), flat.width(), flat.height()
            x, y, wide, deep = (a + share * (b - a) for a, b in zip(start, end, strict=True))
            elevation += (1 - share) * (math.pi / 2 - elevation)
            return cls((x, y), (wide, deep, tall * share), turn * share, elevation)._within(area)
        return cls(end[:2], (*end[2:], tall), turn, elevation)

    def _within(self, area: QRectF) -> "Camera":
        """Smaller, if the floor's corners would swing out of the picture."""
        right, away = self.turned(np.array([0, 1]), 0)
        (x, y), reach = self.centre, np.abs([right, self.rise(away, 0)]).max(axis=1)
        room = min(x - area.left(), area.right() - x), min(y - area.top(), area.bottom() - y)
        scale = float(np.clip(np.min(room / np.maximum(reach, 1)), 0.1, 1))
        wide, deep, tall = self.sides
        return replace(self, sides=(scale * wide, scale * deep, scale * tall))

    def turned(self, x: Any, y: Any) -> tuple[Any, Any]:
        """A spot on the floor as pixels to the right of its centre, and away from the viewer."""
        x, y = (x - 0.5) * self.sides[0], (y - 0.5) * self.sides[1]
        sine, cosine = math.sin(self.turn), math.cos(self.turn)
        return x * cosine + y * sine, y * cosine - x * sine

    def unturned(self, right: Any, away: Any) -> tuple[Any, Any]:
        sine, cosine = math.sin(self.turn), math.cos(self.turn)
        x, y = right * cosine - away * sine, right * sine + away * cosine
        return x / self.sides[0] + 0.5, y / self.sides[1] + 0.5

    def rise(self, away: Any, z: Any) -> Any:
        """In pixels above the floor's centre."""
        return away * math.sin(self.elevation) + z * (self.sides[2] * math.cos(self.elevation))

    def to_pixels(self, x: Any, y: Any, z: Any) -> tuple[Any, Any]:
        right, away = self.turned(x, y)
        return self.centre[0] + right, self.centre[1] - self.rise(away, z)

    def spot_at(self, across: float, down: float, z: float) -> tuple[float, float]:
        """Over which a pixel's line of sight has this height."""
        away = (self.centre[1] - down - self.rise(0, z)) / math.sin(self.elevation)
        return self.unturned(across - self.centre[0], away)
