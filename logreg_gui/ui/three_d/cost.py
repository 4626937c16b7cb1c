"""The cost map, tilted: J as a surface, with the optimizer's path on it."""

from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np
from PySide6.QtGui import QColor

from logreg_gui.experiment.documents.display import Angle
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.model.arrays import Floats
from logreg_gui.translation import tr
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.markers import Marker
from logreg_gui.ui.plotting.plot import pen
from logreg_gui.ui.plotting.shades import SHADES, blend
from logreg_gui.ui.three_d.camera import Camera
from logreg_gui.ui.three_d.ruling import hairline, level_lines, mesh
from logreg_gui.ui.three_d.scene import (
    TURNS,
    Line,
    Marks,
    Scale,
    Scene,
    Surface,
    interpolated,
    on_floor,
    segments,
)
from logreg_gui.ui.three_d.sight import Horizons
from logreg_gui.ui.views.descent.cost_map import BANDS, MOST_DOTS, CostMap
from logreg_gui.ui.widgets.common import px

ELEVATIONS = 30.0, 42.0  # to start from
PIECE = 0.008  # of the floor's side; a longer step is cut up, so that it follows the surface
MOST_PIECES = 4000


@np.errstate(all="ignore")
def cost_scene(shown: CostMap, path: Floats, step: int, titles: list[str], theme: Theme) -> Scene:
    """`path` has a row for each iterate, and `titles` names the two parameters and J."""
    scales = [
        Scale.ticked(title, values[0], values[-1])
        for title, values in zip(titles, (shown.across, shown.up), strict=False)
    ]
    low, high = shown.costs.min(), shown.costs.max()
    title = tr("loss") if shown.touching else titles[2]
    upright = Scale.ticked(title, max(low - 0.1 * (high - low), 0), high)
    depths = ((1 - shown.heights) * (SHADES - 1)).astype(np.intp)
    flat, lit = (blend(QColor(s), QColor(theme.accent), 0.8) for s in (theme.paper, theme.selected))
    surface = Surface(upright.share(shown.costs), lit.take(depths), flat.take(depths))

    def over_floor(spots: Floats) -> Floats:
        return np.array([scale.share(each) for scale, each in zip(scales, spots, strict=True)])

    rings = surface.draped(*level_lines(shown.heights, np.arange(1, BANDS) / BANDS))
    lines = [mesh(surface, scales, theme), Line("contours", hairline(theme, 0.3), rings)]
    key = []
    if shown.touching:
        for each in (shown.touching.own, *shown.touching.others):
            line = pen(theme.ink, 2, dashed=each is not shown.touching.own)
            lines.append(Line("penalty", line, surface.draped(*over_floor(each.outline)), True))
            key.append((line, each.penalty.upper()))
        for contour in shown.contour:
            lines.append(Line("loss", pen(theme.paper, 2.5), surface.draped(*over_floor(contour))))
    minima = over_floor(shown.land.minima[:, shown.pair].T)
    marks = _minima(shown, minima, surface, theme)
    if len(path):
        spots = over_floor(path.T).clip(-2, 3)
        now = step % len(path) if step < len(path) else len(path) - 1
        lines += _path(spots, now, surface, theme)
        marks += _iterates(spots[:, : now + 1], surface, theme)
    aspect = float(np.clip(np.ptp(shown.across) / np.ptp(shown.up), 0.6, 1.6))
    box = scales[0], scales[1], upright
    angle = _angle_into(shown, box, aspect)
    return Scene(box, surface, None, tuple(lines), tuple(marks), aspect, angle, tuple(key))


@lru_cache(1)
def _angle_into(shown: CostMap, box: tuple[Scale, Scale, Scale], aspect: float) -> Angle:
    """From which most is seen of the low ground, and of the way from θ = 0 to the minima."""
    heights, coarse = box[2].share(shown.costs), shown.heights[::3, ::3]
    rows, columns = np.nonzero(coarse <= np.median(coarse))
    low = 3 * columns / (len(shown.across) - 1), 3 * rows / (len(shown.up) - 1)
    ways = np.multiply.outer(shown.land.minima[:, shown.pair].T, np.linspace(0, 1, 20))
    way = [box[side].share(ways[side].ravel()).clip(0, 1) for side in (0, 1)]

    def drawback(angle: Angle) -> float:
        camera = Camera((0, 0), (400 * aspect, 400, 340), *np.radians(angle))
        horizons, hidden = Horizons(heights, camera, 60, 50), 0.0
        for x, y in (low, way):
            right, away = camera.turned(x, y)
            rise = camera.rise(away, interpolated(heights, x, y))
            hidden += horizons.hides(right, away, rise, 0).mean()
        return hidden + abs(angle[0]) / 1000 + angle[1] / 100

    return min(product(map(float, TURNS[1::3]), ELEVATIONS), key=drawback)


def _minima(shown: CostMap, spots: Floats, surface: Surface, theme: Theme) -> list[Marks]:
    """On a map of the loss alone, J is not their height, and is left out."""
    marker = Marker(3, px(8), theme.ink, theme.paper, px(1))
    labels = ("" if shown.touching else f"J = {format_number(J, 3)}" for J in shown.land.costs)
    return [
        Marks(marker, surface.draped(*spot[:, None]), label)
        for spot, label in zip(spots.T, labels, strict=True)
        if on_floor(*spot)
    ]


def _path(spots: Floats, now: int, surface: Surface, theme: Theme) -> list[Line]:
    """Bold as far as the playhead, and faint from there on."""
    colour = theme.class_colour(1)
    (faint := QColor(colour)).setAlphaF(0.55)
    ahead, behind = (surface.draped(*_in_pieces(s)) for s in (spots[:, now:], spots[:, : now + 1]))
    return [Line("ahead", pen(faint, 1.2), ahead), Line("path", pen(colour, 2.6), behind, True)]


def _in_pieces(spots: Floats) -> Floats:
    """Evenly spaced along the path, with its corners. An endless oscillation is cut short."""
    lengths = np.concatenate([[0], np.hypot(*np.diff(spots)).cumsum()])
    if lengths[-1] > MOST_PIECES * PIECE:
        return segments(spots[:, :-1][:, :MOST_DOTS], spots[:, 1:][:, :MOST_DOTS], 60)
    corners = lengths[np.unique((lengths / PIECE).round(), return_index=True)[1]]
    places = np.unique([*corners, *np.arange(0, lengths[-1], PIECE), lengths[-1]])
    return np.array([np.interp(places, lengths, each) for each in spots])


def _iterates(spots: Floats, surface: Surface, theme: Theme) -> list[Marks]:
    """A dot before each long step, and a ball at the playhead."""
    dot = Marker(0, px(6), theme.class_colour(1).name(), theme.paper, px(0.8))
    long_steps = np.flatnonzero(np.hypot(*np.diff(spots)) > 1.5 * PIECE)[:MOST_DOTS]
    groups = (dot, spots[:, long_steps]), (replace(dot, size=px(14), width=px(1.5)), spots[:, -1:])
    return [Marks(marker, surface.draped(*at[:, on_floor(*at)])) for marker, at in groups]
