"""The points on the canvas: markers while they can be told apart, and dots beyond that."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from logreg_gui.experiment.runs.outcome import Outcome
from logreg_gui.model.arrays import Floats, Ints, Mask
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.markers import Marker, draw_highlight, point_marker, stamp
from logreg_gui.ui.plotting.plot import ViewRect, draw_line, pen
from logreg_gui.ui.plotting.shades import SHADES, quantity_shades, shade_of_quantity
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.common import px

MOST_MARKS = 5000
PASSES = 61
DOT = 2  # pixels
QUANTITY_STEP = 8  # shades that share one marker
FEW_RINGS, MANY_RINGS = 10, 40


class Points:
    """The points in view, in pixels."""

    def __init__(
        self, projection: Projection, held_out: Mask, view: ViewRect, theme: Theme
    ) -> None:
        self._projection = projection
        self._view = view
        self._theme = theme
        self.rows, self.across, self.down = _in_view(*projection.points, view)
        self._held_out = held_out[self.rows]
        self._size = marker_size(len(self.rows), theme, (view.width * view.height) ** 0.5)
        self._dot = round(px(DOT))
        self._dots: dict[int | None, QImage] = {}

    @property
    def are_dots(self) -> bool:
        return len(self.rows) > MOST_MARKS

    @property
    def any_held_out(self) -> bool:
        return bool(self._held_out.any())

    def any_ringed(self, outcome: Outcome) -> bool:
        return bool(len(self.rows) and not self.are_dots and len(self._wrong_in_view(outcome)[0]))

    def prepared(self, moment: Moment) -> "Points":
        """With the slow part of drawing done, which any thread may do."""
        if self.are_dots and moment.isolated not in self._dots:
            self._dots = {moment.isolated: self._dot_image(moment)}
        return self

    def stand_in(self, painter: QPainter, moment: Moment, view: ViewRect) -> None:
        """Draw in another view than their own, until those of that one are ready."""
        left, top = view.to_pixels(self._view.left, self._view.top)
        right, bottom = view.to_pixels(self._view.right, self._view.bottom)
        painter.save()
        painter.translate(left, top)
        painter.scale((right - left) / self._view.width, (bottom - top) / self._view.height)
        if 0.01 < painter.transform().m11() < 8:
            self.draw(painter, moment)
        painter.restore()

    def draw(self, painter: QPainter, moment: Moment) -> None:
        outcome = moment.shown_outcome
        if self.are_dots:
            self._draw_dots(painter, moment)
        elif len(self.rows):
            if outcome and not (self._projection.is_plane or moment.dataset.classes):
                self._draw_residuals(painter, outcome)
            self._draw_marks(painter, moment)
            if outcome:
                self._draw_rings(painter, moment, outcome)
        if moment.viewing.row is not None:
            for place in np.flatnonzero(self.rows == moment.viewing.row):
                draw_highlight(painter, self._theme, self.across[place], self.down[place])

    def sizes(self, moment: Moment) -> Ints:
        """In pixels. Sized by loss, a marker's area grows with what the point adds to J."""
        outcome = moment.outcome
        rows = len(self._projection.dataset)
        if not (moment.viewing.size_by_loss and outcome and len(outcome.z) == rows):
            return self._plain_sizes()
        losses = np.nan_to_num(outcome.losses_of(self.rows, moment.classifier))
        large = outcome.fit.family.large_loss or losses.max()
        shares = np.clip(losses / (large or 1), 0, 1)
        return np.asarray(self._size * (0.45 + 2.2 * np.sqrt(shares))).round().astype(np.intp)

    def _plain_sizes(self) -> Ints:
        """A quantity that has no axis shows in the size too, and not in the colour alone."""
        dataset = self._projection.dataset
        if dataset.classes or not self._projection.is_plane:
            return np.full(len(self.rows), self._size)
        shares = shade_of_quantity(dataset.y[self.rows], dataset.y) / SHADES
        return np.asarray(self._size * (0.6 + 0.9 * shares)).round().astype(np.intp)

    def _scored_points(self, outcome: Outcome) -> tuple[Floats, Floats]:
        projection, scored = self._projection, outcome.experiment.dataset
        same = scored is projection.dataset
        return (projection if same else Projection(scored, projection.slice)).points

    def _wrong_in_view(self, outcome: Outcome) -> tuple[Ints, Floats, Floats]:
        """The misclassified rows, and where they were when they were scored."""
        x, y = self._scored_points(outcome)
        wrong = np.flatnonzero(outcome.wrong)
        seen, across, down = _in_view(x[wrong], y[wrong], self._view)
        return wrong[seen], across, down

    def _draw_rings(self, painter: QPainter, moment: Moment, outcome: Outcome) -> None:
        wrong, across, down = self._wrong_in_view(outcome)
        ring = mistake_ring(self._size, len(wrong), self._theme)
        usual = round(ring.size)
        sizes = np.full(len(outcome.wrong), usual)
        if moment.viewing.size_by_loss and len(sizes) == len(self._projection.dataset):
            sizes[self.rows] = np.maximum(usual, 1.5 * self.sizes(moment))  # not hidden
        sizes = sizes[wrong]
        for size in sorted(set(sizes.tolist())):
            stamp(painter, replace(ring, size=size), across[sizes == size], down[sizes == size])

    def _draw_residuals(self, painter: QPainter, outcome: Outcome) -> None:
        x, y = self._scored_points(outcome)
        rows, across, down = _in_view(x, y, self._view)
        _, fitted = self._view.to_pixels(0, np.nan_to_num(outcome.z[rows, 0]))
        ends = np.column_stack([down, fitted, np.full(len(rows), np.nan)])
        draw_line(painter, pen(self._theme.wrong, 1), across.repeat(3), ends.ravel())

    def _draw_marks(self, painter: QPainter, moment: Moment) -> None:
        kinds, looks = kinds_of(self.rows, self._projection, moment, self._theme)
        # The largest first, so that they hide no others.
        groups = (-self.sizes(moment) * len(looks) + kinds) * 2 + self._held_out
        for group in sorted(set(groups.tolist())):
            size, kind = divmod(group // 2, len(looks))
            members = groups == group
            shape, colour = looks[kind]
            marker = point_marker(self._theme, shape, colour.name(), -size, bool(group % 2))
            stamp(painter, marker, self.across[members], self.down[members])

    def _draw_dots(self, painter: QPainter, moment: Moment) -> None:
        (image,) = self._dots.values()
        painter.drawImage(
            QRectF(0, 0, image.width() * self._dot, image.height() * self._dot), image
        )

    def _dot_image(self, moment: Moment) -> QImage:
        kinds, looks = kinds_of(self.rows, self._projection, moment, self._theme)
        width = int(self._view.width / self._dot) + 1
        height = int(self._view.height / self._dot) + 1
        columns = np.clip(self.across / self._dot, 0, width - 1).astype(np.intp)
        cells = np.clip(self.down / self._dot, 0, height - 1).astype(np.intp) * width + columns
        colours = np.array([colour.rgb() for _, colour in looks], np.uint32).take(kinds)
        colours[self._held_out] &= 0x80FFFFFF  # half transparent
        pixels = np.zeros(width * height, np.uint32)
        # The last write to a cell wins. In the order of a sorted file, one class would hide all.
        for first in range(PASSES):
            pixels[cells[first::PASSES]] = colours[first::PASSES]
        image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32)
        return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def mistake_ring(size: int, count: int, theme: Theme) -> Marker:
    """For each of `count` mistakes, among markers of this size."""
    strength, colour = ring_strength(count), QColor(theme.wrong)
    colour.setAlphaF(0.4 + 0.6 * strength)
    edge, width = colour.name(QColor.NameFormat.HexArgb), (0.08 + 0.05 * strength) * size
    return Marker(0, round((1.6 + 0.4 * strength) * size), "", edge, width)


def marker_size(count: int, theme: Theme, side: float = np.inf) -> int:
    """The more points, the smaller. So too on a plot whose `side` is that of a thumbnail."""
    share = min(float((300 / max(count, 1)) ** 0.28), side / (20 * theme.point_size))
    return round(theme.point_size * min(1.0, max(share, 0.5)))


def kinds_of(
    rows: Ints, projection: Projection, moment: Moment, theme: Theme
) -> tuple[Ints, list[tuple[int, QColor]]]:
    """Each point's index into a list of shapes and colours."""
    dataset = projection.dataset
    y = dataset.y[rows]
    if dataset.classes:
        styles = [label.style for label in dataset.classes]
        lit = styles if moment.isolated is None else [moment.sides[1]]
        colours = theme.side_colours(tuple(s if s in lit else None for s in styles))
        return y.astype(np.intp), list(zip(styles, colours, strict=True))
    if not projection.is_plane:
        return np.zeros(len(y), np.intp), [(0, theme.class_colour(0))]
    shades = quantity_shades(theme)[QUANTITY_STEP // 2 :: QUANTITY_STEP]
    kinds = shade_of_quantity(y, dataset.y) // QUANTITY_STEP
    return kinds, [(0, QColor.fromRgb(int(shade))) for shade in shades]


def ring_strength(rings: int) -> float:
    """From 1 for a few to 0 for many, which would bury the pattern. In tenths, to reuse sprites."""
    return round(float(np.interp(rings, (FEW_RINGS, MANY_RINGS), (1, 0))), 1)


def rows_near(projection: Projection, view: ViewRect, pixel: QPointF, radius: float) -> Ints:
    """Within `radius` pixels, the nearest first and, of equals, the latest."""
    x, y = projection.points
    left, right = (view.to_data(pixel.x() + reach, 0)[0] for reach in (-radius, radius))
    rows = np.flatnonzero((x >= left) & (x <= right))[::-1]
    across, down = view.to_pixels(x[rows], y[rows])
    distances = np.hypot(across - pixel.x(), down - pixel.y())
    close = np.flatnonzero(distances <= radius)
    return np.asarray(rows[close[np.argsort(distances[close], kind="stable")]])


def _in_view(x: Floats, y: Floats, view: ViewRect) -> tuple[Ints, Floats, Floats]:
    across, down = view.to_pixels(x, y)
    rows = np.flatnonzero(
        (across > -3) & (across < view.width + 3) & (down > -3) & (down < view.height + 3)
    )
    return (rows, across, down) if len(rows) == len(x) else (rows, across[rows], down[rows])
