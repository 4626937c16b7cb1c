"""The fit on the canvas: the field of h, and its boundary or curve."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from logreg_gui.model import Fit
from logreg_gui.model.arrays import Floats, Ints
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.canvas.shades import SHADES, blend, quantity_shades, shade_of_quantity
from logreg_gui.ui.plot import View, contour_lines, draw_line, pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.theme import Theme

CELL = 4  # pixels between the samples of the field


@dataclass(frozen=True)
class Line:
    role: str  # "boundary", "curve" or "guide"
    pen: QPen
    across: Floats
    down: Floats


class Field:
    """Works out once what to draw for a moment and a view."""

    @np.errstate(all="ignore")
    def __init__(
        self, fit: Fit, moment: Moment, projection: Projection, view: View, theme: Theme
    ) -> None:
        self._fit, self._view, self._theme = fit, view, theme
        self._threshold, self._dataset = moment.settings.threshold, moment.run.experiment.dataset
        labels = [] if fit.classes is None else [self._dataset.classes[c] for c in fit.classes]
        self._colours = [theme.class_colour(label.style) for label in labels]
        self.lines: list[Line] = []
        z = self._scores(projection, moment.step)
        self._pixels = self._shade(z) if labels or projection.is_plane else None
        if labels:
            self._add_boundaries(z, guides=projection.is_plane)
        if not projection.is_plane:
            self._add_curves(z[:, 0])
        elif not labels:
            levels = np.linspace(self._dataset.y.min(), self._dataset.y.max(), 7)
            self._add_contours(z[0], *(("guide", level) for level in levels))

    def draw_shades(self, painter: QPainter) -> None:
        if self._pixels is None:
            return
        rows, columns = self._pixels.shape
        image = QImage(self._pixels.data, columns, rows, QImage.Format.Format_RGB32)
        # Samples lie at the centres of their cells, the outer ones on the edge of the view.
        across, down = self._across[1], self._down[1]
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(-across / 2, -down / 2, across * columns, down * rows), image)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)

    def draw_lines(self, painter: QPainter) -> None:
        for line in self.lines:
            draw_line(painter, line.pen, line.across, line.down)

    def _scores(self, projection: Projection, step: int) -> Floats:
        """z (classifiers, rows, columns)."""
        fit, view = self._fit, self._view
        cell = CELL * max(1, (len(fit.traces) / 4) ** 0.5) if projection.is_plane else 1.5
        rows = int(view.height / cell) + 2 if projection.is_plane else 2
        self._across = np.linspace(0, view.width, int(view.width / cell) + 2)
        self._down = np.linspace(0, view.height, rows)
        x, y = view.to_data(self._across, self._down)
        if projection.is_plane:
            axes = projection.axes[0], projection.axes[1]
            z = fit.basis.scores_on_grid(fit.weights_at(step), projection.held, axes, x, y)
        else:
            z = fit.scores(projection.rows_along(x), step).T[:, None].repeat(2, axis=1)
        return z if np.isfinite(z.sum()) else np.nan_to_num(z, posinf=1e300, neginf=-1e300)

    def _shade(self, z: Floats) -> NDArray[np.uint32]:
        theme, strength = self._theme, self._theme.field_strength
        if not self._colours:
            shades = quantity_shades(theme, 1.6 * strength)
            return shades.take(shade_of_quantity(z[0], self._dataset.y))
        h = self._fit.family.hypothesis(z)
        if len(h) == 1:
            winner, lead = (h[0] > 0.5).astype(np.intp), np.abs(2 * h[0] - 1)
        else:
            first, second = _top_two(h)
            winner, lead = z.argmax(axis=0), np.sqrt(first - second)
        shades = np.concatenate([blend(QColor(theme.paper), c, strength) for c in self._colours])
        indices: Ints = winner * SHADES + (np.minimum(lead, 1) * (SHADES - 1)).astype(np.intp)
        return shades.take(indices)

    def _add_boundaries(self, z: Floats, guides: bool) -> None:
        if len(z) > 1:
            first, second = _top_two(z)
            for scores in z[:-1]:  # the last class has no border that is not another's too
                lead = scores - np.where(scores < first, first, second)
                self._add_contours(lead, ("boundary", 0))
            return
        score_at = self._fit.family.score_at
        levels = [("guide", score_at(h)) for h in (0.1, 0.9) if guides]
        self._add_contours(z[0], *levels, ("boundary", score_at(self._threshold)))

    def _add_contours(self, z: Floats, *levels: tuple[str, float]) -> None:
        theme = self._theme
        pens = {
            "boundary": pen(theme.ink, theme.boundary_width),
            "guide": pen(theme.muted, 1, True),
        }
        lines = contour_lines(self._across, self._down, z, [level for _, level in levels])
        for (role, _), (across, down) in zip(levels, lines, strict=True):
            self.lines.append(Line(role, pens[role], across, down))

    def _add_curves(self, z: Floats) -> None:
        theme, view = self._theme, self._view
        if len(self._colours) == 2:
            level = np.full(2, view.to_pixels(0, self._threshold)[1])
            guide = pen(theme.muted, 1, dashed=True)
            self.lines.append(Line("guide", guide, self._across[[0, -1]], level))
        colours = self._colours if len(z) > 1 else [QColor(theme.ink)]
        for colour, h in zip(colours, self._fit.family.hypothesis(z), strict=True):
            curve = pen(colour, theme.boundary_width)
            self.lines.append(Line("curve", curve, self._across, view.to_pixels(0, h)[1]))


def _top_two(values: Floats) -> tuple[Floats, Floats]:
    """Along the first axis. For a few classes this is several times faster than partitioning."""
    first, second = values[0], np.full_like(values[0], -np.inf)
    for each in values[1:]:
        first, second = np.maximum(first, each), np.maximum(second, np.minimum(first, each))
    return first, second
