"""The canvas, tilted: h as a surface over the two inputs, and each point at its y."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QColor

from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.model import Fit
from logreg_gui.model.arrays import Floats
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.field import GUIDES, Field
from logreg_gui.ui.canvas.legend import threshold_text
from logreg_gui.ui.plotting.markers import Marker
from logreg_gui.ui.plotting.plot import pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.three_d.ground import Ground, Outline
from logreg_gui.ui.three_d.ruling import contours, hairline, mesh
from logreg_gui.ui.three_d.scene import (
    Line,
    Marks,
    Plane,
    Scale,
    Scene,
    Surface,
    interpolated,
    on_floor,
)
from logreg_gui.ui.widgets.common import shortened

INTO_VALLEYS = -30.0, 36.0  # the angle for several classes
MOST_STEMS = 400
STEEPEST = 1.5  # z's change from one sample to the next; a steeper cliff would come out ragged
STRENGTH = 0.62  # of the colours, which light and shade would wash out at the canvas's
QUARTERS = tuple((n / 4, f"{n / 4:g}") for n in range(5))


@np.errstate(all="ignore")
def hypothesis_scene(ground: Ground) -> Scene:
    moment, field, fit = ground.moment, ground.field, ground.moment.fit
    upright, plane = _upright(ground), None
    heights = upright.share(_targets(ground))
    surface, sheets, lines = None, list[Floats](), []
    if field and fit:
        surface, sheets = _surface(ground, field, fit, upright)
        lines = _ruling(ground, surface, upright, heights)
    if moment.dataset.classes and not _shows_many(moment):
        level = field.threshold if field else moment.settings.threshold
        plane = Plane(upright.share(level), label=threshold_text(moment))
        if not surface and len(heights) <= MOST_STEMS:  # or nothing would say where they stand
            stems = ground.stems(heights, np.full(len(heights), plane.height))
            lines.append(Line("stems", hairline(ground.theme, 0.2), stems))
    lines += [_raised(each, sheets, plane) for each in ground.outlines() + ground.sketch()]
    marks = *ground.marks(heights), *_probe(ground, upright)
    angle = INTO_VALLEYS if _shows_many(moment) else ground.angle_facing(heights)
    scales = *ground.scales, upright
    return Scene(scales, surface, plane, tuple(lines), marks, ground.aspect, angle, ground.key)


def _shows_many(moment: Moment) -> bool:
    if moment.fit:
        return moment.is_multiclass and moment.isolated is None
    return len(moment.dataset.classes) > 2 and not moment.viewing.against_rest


def _targets(ground: Ground) -> Floats:
    """What h would be at each point if the fit were perfect."""
    moment = ground.moment
    y = moment.dataset.y[ground.rows]
    if not moment.dataset.classes:
        return y
    return np.ones(len(y)) if _shows_many(moment) else np.asarray(y == moment.owner, float)


def _upright(ground: Ground) -> Scale:
    """It hangs on the data and not on the fit, so that the surface is seen to move."""
    moment = ground.moment
    title, y = moment.say("h"), moment.dataset.y
    if not moment.dataset.classes:
        low, high = (y.min(), y.max()) if len(y) else (0.0, 1.0)
        margin = 0.3 * (high - low) or max(abs(low), 1.0)
        return Scale.ticked(shortened(moment.dataset.target, 30), low - margin, high + margin)
    if moment.fit and not moment.fit.family.gives_probability:  # a line runs past 0 and 1
        return Scale.ticked(title, -0.5, 1.5)
    return Scale(moment.say(tr("largest h")) if _shows_many(moment) else title, 0, 1, QUARTERS)


def _surface(
    ground: Ground, field: Field, fit: Fit, upright: Scale
) -> tuple[Surface, list[Floats]]:
    """With the heights of each class's own h, of which it is the largest."""
    theme, z = ground.theme, field.z[:, ::-1]
    flat_colours = field.shades_of(z, theme)
    if fit.family.gives_probability:
        z = _eased(z, fit.family.score_at(field.threshold) if len(z) == 1 else 0)
    sheets = upright.share(fit.family.hypothesis(z))
    heights = sheets.max(axis=0)
    colours = field.shades_of(z, replace(theme, paper=theme.button, field_strength=STRENGTH))
    colours[np.abs(heights - 0.5) > 0.5] = QColor(theme.rule).rgb()  # cut off by the box
    return Surface(heights.clip(0, 1), colours, flat_colours), list(sheets.clip(0, 1))


def _eased(z: Floats, level: float) -> Floats:
    """With no cliff narrower than a few samples. The boundary stays where it is."""
    slopes = np.hypot(*np.gradient(z, axis=(1, 2))).max(axis=0)
    return np.asarray(level + np.nan_to_num((z - level) / np.maximum(slopes / STEEPEST, 1)))


def _ruling(ground: Ground, surface: Surface, upright: Scale, heights: Floats) -> list[Line]:
    """The mesh and contours, and each point's residual where the surface is the whole model."""
    theme, has_classes = ground.theme, bool(ground.moment.dataset.classes)
    is_binary = has_classes and not _shows_many(ground.moment)
    levels = GUIDES if is_binary else [value for value, _ in upright.ticks if value < upright.high]
    lines = [
        mesh(surface, ground.scales, theme),
        contours(surface, map(upright.share, levels), theme),
    ]
    is_whole = ground.projection.shows_all_inputs and not _shows_many(ground.moment)
    if is_whole and len(heights) <= MOST_STEMS:
        stems = ground.stems(heights, surface.heights_at(*ground.spots))
        line = hairline(theme, 0.35) if has_classes else pen(theme.wrong, 1.3)
        lines.append(Line("residuals", line, stems, shows_through=True))
    return lines


def _raised(outline: Outline, sheets: list[Floats], plane: Plane | None) -> Line:
    """Into the threshold's plane or, where there is none, onto the surface."""
    role, line_pen, (x, y) = outline
    z = np.full(len(x), plane.height if plane else 0.0)
    if sheets and not plane:  # sheet by sheet, since a valley's crease falls between the samples
        z = np.max([interpolated(sheet, *np.nan_to_num([x, y])) for sheet in sheets], axis=0)
    return Line(role, line_pen, np.array([x, y, z]), shows_through=True)


def _probe(ground: Ground, upright: Scale) -> list[Marks]:
    moment, theme = ground.moment, ground.theme
    fit, spot = moment.fit, moment.viewing.probe
    if fit is None or spot is None or len(spot) != 2:
        return []
    z = fit.scores(ground.projection.rows_along(*np.array(spot)[:, None]), moment.step)[0]
    h = float(fit.family.hypothesis(z.max() if moment.isolated is None else z[moment.isolated]))
    x, y = (scale.share(value) for scale, value in zip(ground.scales, spot, strict=True))
    point = np.array([[x], [y], [np.clip(upright.share(h), 0, 1)]])
    marker = Marker(0, theme.point_size, theme.ink, theme.paper, theme.point_size / 6)
    label = moment.say("h = ") + (
        f"{h:.3f}" if fit.family.gives_probability else format_number(h, 4)
    )
    return [Marks(marker, point, label)] if on_floor(x, y) and np.isfinite(h) else []
