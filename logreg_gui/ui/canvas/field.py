"""A fit on the canvas: the field of h, and its boundary or curve."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.text.numbers import signed
from logreg_gui.model import Fit
from logreg_gui.model.arrays import Floats, Ints
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.drawing import draw_label
from logreg_gui.ui.plotting.plot import DASHES, ViewRect, contour_lines, draw_line, draw_pixels, pen
from logreg_gui.ui.plotting.shades import SHADES, class_shades, quantity_shades, shade_of_quantity
from logreg_gui.ui.widgets.common import em, px, scaled_font

CELL = 5  # pixels between the samples of the field
GUIDES = 0.1, 0.9  # the values of h that have dashed contours


@dataclass(frozen=True)
class ShownFit:
    """A fit at one step, with the data that it was fitted to."""

    fit: Fit
    dataset: Dataset
    step: int = -1
    threshold: float = 0.5
    isolated: int | None = None  # the one classifier to show against the rest
    overlay: bool = False  # only its outline is wanted, and may be coarser


@dataclass(frozen=True)
class Line:
    role: str  # "boundary", "curve" or "guide"
    pen: QPen
    across: Floats
    down: Floats


class Field:
    """Works out once what to draw for a subject and a view."""

    @np.errstate(all="ignore")
    def __init__(
        self, subject: ShownFit, projection: Projection, view: ViewRect, theme: Theme
    ) -> None:
        self._subject = subject
        self._view = view
        self._theme = theme
        self._is_plane = projection.is_plane
        self._family = subject.fit.family
        self._symbol = "" if projection.levels[0] else "z" if projection.slice.along_z else "x"
        self._colours = self._class_colours()
        self.z = self._scores(projection)
        self.lines: list[Line] = []
        if self._colours:
            self._add_boundaries()
        if not self._is_plane:
            self._add_curves()
        elif not self._colours and len(y := subject.dataset.y):
            levels = np.linspace(y.min(), y.max(), 7)
            self._add_contours(self.z[0], *(("guide", level) for level in levels))

    def draw_shades(self, painter: QPainter) -> None:
        if self._colours or self._is_plane:
            draw_pixels(painter, self._pixels, self._view)

    def draw_lines(self, painter: QPainter) -> None:
        for line in self.lines:
            draw_line(painter, line.pen, line.across, line.down)

    def draw_outline(self, painter: QPainter, outline: QPen) -> None:
        """The lines that say most about the fit, in another pen."""
        roles = ("guide",) if self._is_plane and not self._colours else ("curve", "boundary")
        for line in self.lines:
            if line.role in roles:
                draw_line(painter, outline, line.across, line.down)

    def label_crossings(self, painter: QPainter) -> None:
        if self._is_plane or len(self._colours) != 2 or not self._symbol:
            return
        crossings = np.concatenate([line.across for line in self.lines if line.role == "boundary"])
        painter.setFont(scaled_font(0.95))
        view, theme = self._view, self._theme
        area, level = QRectF(0, 0, view.width, view.height), view.to_pixels(0, self.threshold)[1]
        free = -np.inf  # where the label before ends
        for across in np.unique(crossings[np.isfinite(crossings)].round(3))[:4]:
            if across < free:
                continue
            x = view.to_data(across, 0)[0]
            is_zero = abs(x) < 1e-5 * (view.right - view.left)
            text = f"{self._symbol} = {signed(0 if is_zero else x, 4)}"
            before, after = np.interp([across - 1, across + 1], self._across, self.z[0, 0])
            side = 1, 1.3 if after > before else -1.3  # in the corner that the curve leaves free
            at = QPointF(across + em(0.25), level)
            draw_label(painter, at, text, theme.ink, side, area, theme.paper)
            free = across + em(0.6) + painter.fontMetrics().horizontalAdvance(text)

    def _class_colours(self) -> list[QColor]:
        subject, theme = self._subject, self._theme
        classes = () if subject.fit.classes is None else subject.fit.classes
        colours = [theme.class_colour(subject.dataset.classes[index].style) for index in classes]
        if subject.isolated is None:
            return colours
        return [QColor(theme.faint), colours[subject.isolated]]

    def _scores(self, projection: Projection) -> Floats:
        """z (classifiers, rows, columns)."""
        subject, view = self._subject, self._view
        basis, weights = subject.fit.basis, subject.fit.weights_at(subject.step)
        shown = slice(None) if subject.isolated is None else [subject.isolated]
        if not self._family.joint:  # the others have no say
            weights, shown = weights[shown], slice(None)
        cell = CELL * max(px(1) / 1.5, 1) * max(1, (len(weights) / 4) ** 0.5)
        cell = cell if self._is_plane else 1.5
        cell *= 1.6 if subject.overlay else 1
        self._across = np.linspace(0, view.width, int(view.width / cell) + 2)
        self._down = np.linspace(0, view.height, int(view.height / cell) * self._is_plane + 2)
        x, y = view.to_data(self._across, self._down)
        if self._is_plane:
            axes = projection.axes[0], projection.axes[1]
            z = basis.scores_on_grid(weights, projection.held, axes, *projection.values_at(x, y))
        else:
            z = basis.scores(projection.rows_along(x), weights).T[:, None].repeat(2, axis=1)
        z = self._family.own_scores(z, axis=0)[shown]
        return z if np.isfinite(z.sum()) else np.nan_to_num(z, posinf=1e300, neginf=-1e300)

    @cached_property
    def _pixels(self) -> NDArray[np.uint32]:
        return self.shades_of(self.z, self._theme)

    def shades_of(self, z: Floats, theme: Theme) -> NDArray[np.uint32]:
        if not self._colours:
            shades = quantity_shades(theme, min(1.6 * theme.field_strength, 0.8))
            return shades.take(shade_of_quantity(z[0], self._subject.dataset.y))
        h = self._family.hypothesis(z)
        if len(h) == 1:
            above, threshold = h[0] - self.threshold, self.threshold
            winner = (above > 0).astype(np.intp)
            lead = np.maximum(above / (1 - threshold), -above / threshold)
        else:
            first, second = _top_two(h)
            winner, lead = z.argmax(axis=0), np.sqrt(first - second)
        shades = class_shades(theme, tuple(colour.name() for colour in self._colours))
        indices: Ints = winner * SHADES + (np.minimum(lead, 1) * (SHADES - 1)).astype(np.intp)
        return shades.take(indices)

    @property
    def threshold(self) -> float:
        return self._subject.threshold if self._subject.isolated is None else 0.5

    def _add_boundaries(self) -> None:
        z, score_at = self.z, self._family.score_at
        if len(z) > 1:
            first, second = _top_two(z)
            for scores in z[:-1]:  # the last class has no border that is not another's too
                lead = scores - np.where(scores < first, first, second)
                self._add_contours(lead, ("boundary", 0))
            return
        guides = GUIDES if self._is_plane and not self._subject.overlay else ()
        levels = [("guide", score_at(h)) for h in guides]
        self._add_contours(z[0], *levels, ("boundary", score_at(self.threshold)))

    def _add_contours(self, z: Floats, *levels: tuple[str, float]) -> None:
        theme = self._theme
        width = theme.boundary_width if self._is_plane else theme.boundary_width / 2
        pens = {"boundary": pen(theme.ink, width), "guide": pen(theme.muted, 1, dashed=True)}
        lines = contour_lines(self._across, self._down, z, [level for _, level in levels])
        for (role, _), (across, down) in zip(levels, lines, strict=True):
            self.lines.append(Line(role, pens[role], across, down))

    def _add_curves(self) -> None:
        theme, view, z = self._theme, self._view, self.z[:, 0]
        if len(self._colours) == 2:
            level = np.full(2, view.to_pixels(0, self.threshold)[1])
            guide = pen(theme.muted, 1, dashed=True)
            self.lines.append(Line("guide", guide, self._across[[0, -1]], level))
        colours = self._colours if len(z) > 1 else [QColor(theme.ink)]
        for index, h in enumerate(self._family.hypothesis(z)):
            curve = pen(colours[index], theme.boundary_width, index % len(DASHES))
            self.lines.append(Line("curve", curve, self._across, view.to_pixels(0, h)[1]))


def _top_two(values: Floats) -> tuple[Floats, Floats]:
    """Along the first axis. For a few classes this is several times faster than partitioning."""
    first, second = values[0], np.full_like(values[0], -np.inf)
    for each in values[1:]:
        first, second = np.maximum(first, each), np.maximum(second, np.minimum(first, each))
    return first, second
