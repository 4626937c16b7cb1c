"""The lift: each point rises by its curved terms, and the boundary becomes a flat plane.

Split z into c(x), the terms of degree 2 and up, and the rest, a(x), which is flat. The boundary is
where a(x) + c(x) = t, the z of the threshold. With the points at the height c(x), that is the plane
of height t − a(x), and a point is on one side of it or the other just as the fit classifies it.
"""

from itertools import compress

import numpy as np

from logreg_gui.experiment.documents.display import Angle
from logreg_gui.experiment.text.names import term_symbols
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.model import Fit
from logreg_gui.model.arrays import Floats
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.field import GUIDES
from logreg_gui.ui.plotting.plot import pen
from logreg_gui.ui.three_d.ground import Ground
from logreg_gui.ui.three_d.ruling import hairline, level_lines
from logreg_gui.ui.three_d.scene import TURNS, Line, Plane, Scale, Scene, Surface, segments
from logreg_gui.ui.three_d.sight import CORNERS

ANGLE = -30.0, 16.0  # low, so that the plane is seen to pass between the classes
GRID = np.linspace(0, 1, 81)
MOST_NAMED_TERMS = 3
MOST_STEMS = 300
FEW_POINTS = 10  # show too little of the bowl, so these spots of it are kept in the box too
LANDMARKS = np.array([[0.5, 0, 1, 0.5, 0.5], [0.5, 0.5, 0.5, 0, 1]])
CLEARANCE = 0.3  # under the lowest point, as a share of their span, to keep the floor in sight


class Split:
    """The shown classifier's z at one step, as its curved terms and the rest."""

    def __init__(self, ground: Ground, fit: Fit, step: int) -> None:
        self._ground, self._basis = ground, fit.basis
        index = ground.moment.classifier
        weights, self.theta = fit.weights_at(step)[index], fit.thetas_at(step)[index]
        self.is_curved = np.array([len(factors) > 1 for factors in fit.basis.terms.factors])
        # Far from 0, x² is all but a straight line. The centred terms keep the curve in sight.
        self.is_raw = all(scale.low <= 0 <= scale.high for scale in ground.scales)
        flat = np.where(self.is_curved, 0, self.theta if self.is_raw else weights)
        self._flat = fit.basis.from_theta @ flat if self.is_raw else flat
        self._curved = weights - self._flat

    def curved(self, x: Floats, y: Floats) -> Floats:
        return self._scores(self._curved, x, y)

    def flat(self, x: Floats, y: Floats) -> Floats:
        return self._scores(self._flat, x, y)

    def _scores(self, weights: Floats, x: Floats, y: Floats) -> Floats:
        across, up = self._ground.scales
        rows = self._ground.projection.rows_along(across.value(x), up.value(y))
        return np.nan_to_num(self._basis.scores(rows, weights[None])[:, 0]).clip(-1e200, 1e200)


@np.errstate(all="ignore")
def lift_scene(ground: Ground) -> Scene:
    moment, field, fit, theme = ground.moment, ground.field, ground.moment.fit, ground.theme
    if fit is None or field is None:  # how far each point rises would give the fit away
        scales = *ground.scales, Scale(tr("curved terms of z"), 0, 1, ())
        marks = tuple(ground.marks(np.zeros(len(ground.rows))))
        return Scene(scales, None, None, _on_floor(ground), marks, ground.aspect, ANGLE)
    split, last = Split(ground, fit, moment.step), Split(ground, fit, -1)
    # Upside down, if that makes a bowl of a dome.
    sign = 1 if last.curved(*CORNERS).mean() >= last.curved(*np.full((2, 1), 0.5))[0] else -1
    level = fit.family.score_at(field.threshold)
    upright = _upright(ground, _title(ground, fit, split, sign), (split, last), sign, level)
    start, right, _, back = upright.share(sign * (level - split.flat(*CORNERS)))
    plane = Plane(start, (right - start, back - start), opacity=0.3)
    heights = upright.share(sign * split.curved(*ground.spots))
    colours = field.shades_of(field.z[:, ::-1], theme)
    lines = [*_on_floor(ground), _bowl(ground, split, sign, upright)]
    if len(heights) <= MOST_STEMS:
        stems = ground.stems(heights, np.zeros(len(heights)))
        lines.append(Line("stems", hairline(theme, 0.07), stems))
    for role, line_pen, (x, y) in ground.outlines():
        if role == "boundary":
            lines.append(Line(role, line_pen, np.array([x, y, plane.heights_at(x, y)])))
    floor = Surface(np.zeros(colours.shape), colours, colours)
    guides = level_lines(field.z[0, ::-1], map(fit.family.score_at, GUIDES))
    lines.append(Line("contours", pen(theme.muted, 1, dashed=True), floor.draped(*guides)))
    marks = tuple(ground.marks(heights))
    scales, angle = (*ground.scales, upright), _angle_along(plane)
    return Scene(scales, floor, plane, tuple(lines), marks, ground.aspect, angle, ground.key)


def _angle_along(plane: Plane) -> Angle:
    """From which the plane neither climbs nor falls, and so is seen almost edge on."""
    turns = np.radians(TURNS)
    climbs = plane.slopes[1] * np.cos(turns) - plane.slopes[0] * np.sin(turns)
    return float(TURNS[(np.abs(climbs) + np.abs(TURNS - ANGLE[0]) / 500).argmin()]), ANGLE[1]


def _upright(
    ground: Ground, title: str, splits: tuple[Split, ...], sign: int, level: float
) -> Scale:
    """With room for the last iterate too, so that the points are seen to rise as it trains."""
    spots = ground.spots if len(ground.rows) >= FEW_POINTS else np.hstack([ground.spots, LANDMARKS])
    parts = [each.curved(*spots) for each in splits]
    values = sign * np.concatenate([*parts, *(level - each.flat(*CORNERS) for each in splits)])
    low, high = values.min(), values.max()
    span = max(high - low, 1e-6 * abs(low), 1e-6)
    return Scale.ticked(title, low - CLEARANCE * span, low + span)


def _title(ground: Ground, fit: Fit, split: Split, sign: int) -> str:
    if not split.is_raw:
        return tr("curved terms of z, centred") if sign > 0 else tr("−(curved terms of z, centred)")
    is_named = split.is_curved & (split.theta != 0)
    if not 0 < is_named.sum() <= MOST_NAMED_TERMS:
        return tr("curved terms of z") if sign > 0 else tr("−(curved terms of z)")
    symbols = term_symbols(ground.moment.dataset.inputs, fit.basis.terms)
    terms = (
        f"{'−' if sign * theta < 0 else '+'} {format_number(abs(theta), 3)} {symbol}"
        for theta, symbol in compress(zip(split.theta, symbols, strict=True), is_named)
    )
    return " ".join(terms).replace(" 1 ", " ").removeprefix("+ ")


def _on_floor(ground: Ground) -> tuple[Line, ...]:
    """The boundary there is the shadow of the plane's cut."""
    shadow = pen(ground.theme.ink, 1.3)
    return tuple(
        Line("shadow", shadow if role == "boundary" else line_pen, np.array([x, y, 0 * x]))
        for role, line_pen, (x, y) in ground.outlines() + ground.sketch()
    )


def _bowl(ground: Ground, split: Split, sign: int, upright: Scale) -> Line:
    """The surface on which the points lie, as a net that hides none of them."""

    def heights(x: Floats, y: Floats) -> Floats:
        return np.where(np.isnan(x), np.nan, upright.share(sign * split.curved(x, y)))

    x, y = np.meshgrid(GRID, GRID)
    rings = level_lines(heights(x.ravel(), y.ravel()).reshape(x.shape), np.linspace(0.1, 1, 10))
    turns = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    rim = np.array([np.cos(turns), np.sin(turns)])
    ribs = segments(np.full(rim.shape, 0.5), 0.5 + rim / np.abs(rim).max(axis=0) / 2, 60)
    x, y = np.hstack([rings, ribs])
    z = heights(x, y)
    points = np.array([x, y, np.where(np.abs(z - 0.5) < 0.51, z, np.nan)])
    return Line("bowl", hairline(ground.theme, 0.16), points, is_in_flat=False)
