"""The points on the canvas: marks while they can be told apart, and dots beyond that."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap

from logreg_gui.experiment.outcome import Outcome
from logreg_gui.model.arrays import Floats, Ints, Mask
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.canvas.shades import quantity_shades, shade_of_quantity
from logreg_gui.ui.markers import point_sprite, sprite
from logreg_gui.ui.plot import View
from logreg_gui.ui.theme import Theme

MOST_MARKS = 5000
DOT = 2  # pixels
QUANTITY_STEP = 8  # shades that share one mark


class Points:
    """The points in view, in pixels."""

    def __init__(self, projection: Projection, held_out: Mask, view: View, theme: Theme) -> None:
        self._projection, self._view, self._theme = projection, view, theme
        self.rows, self.across, self.down = _in_view(*projection.points, view)
        self._held_out = held_out[self.rows]
        self._size = theme.point_size * min(1, max((300 / max(len(self.rows), 1)) ** 0.28, 0.5))
        self._size = round(self._size)
        self._dots: QImage | None = None

    def near(self, across: float, down: float, radius: float) -> Ints:
        """The rows within `radius` pixels, the nearest first and, of equals, the latest."""
        distances = (self.across - across) ** 2 + (self.down - down) ** 2
        close = np.flatnonzero(distances <= radius**2)[::-1]
        return np.asarray(self.rows[close[np.argsort(distances[close], kind="stable")]])

    def draw(self, painter: QPainter) -> None:
        if len(self.rows) > MOST_MARKS:
            self._dots = self._dots or self._dot_image()
            size = self._dots.size() * DOT
            painter.drawImage(QRectF(0, 0, size.width(), size.height()), self._dots)
        elif len(self.rows):
            self._draw_marks(painter)

    def draw_rings(self, painter: QPainter, outcome: Outcome) -> None:
        """Around the misclassified points, where they were when they were scored."""
        if len(self.rows) > MOST_MARKS:
            return
        x, y = Projection(outcome.experiment.dataset).points
        _, across, down = _in_view(x[outcome.wrong], y[outcome.wrong], self._view)
        ratio = painter.device().devicePixelRatio()
        ring = sprite(0, 2 * self._size, "", self._theme.wrong, 0.13 * self._size, ratio)
        _stamp(painter, ring, across, down)

    def _kinds(self) -> tuple[Ints, list[tuple[int, QColor]]]:
        """Each point's index into a list of shapes and colours."""
        dataset, theme = self._projection.dataset, self._theme
        y = dataset.y[self.rows]
        if dataset.classes:
            styles = [label.style for label in dataset.classes]
            return y.astype(np.intp), [(style, theme.class_colour(style)) for style in styles]
        if not self._projection.is_plane:
            return np.zeros(len(y), np.intp), [(0, theme.class_colour(0))]
        shades = quantity_shades(theme)[QUANTITY_STEP // 2 :: QUANTITY_STEP]
        kinds = shade_of_quantity(y, dataset.y) // QUANTITY_STEP
        return kinds, [(0, QColor.fromRgb(int(shade))) for shade in shades]

    def _draw_marks(self, painter: QPainter) -> None:
        kinds, looks = self._kinds()
        groups, ratio = 2 * kinds + self._held_out, painter.device().devicePixelRatio()
        for group in np.flatnonzero(np.bincount(groups)):
            (shape, colour), members = looks[group // 2], groups == group
            mark = point_sprite(
                self._theme, shape, colour.name(), self._size, bool(group % 2), ratio
            )
            _stamp(painter, mark, self.across[members], self.down[members])

    def _dot_image(self) -> QImage:
        kinds, looks = self._kinds()
        width, height = int(self._view.width / DOT) + 1, int(self._view.height / DOT) + 1
        columns = np.clip(self.across / DOT, 0, width - 1).astype(np.intp)
        cells = np.clip(self.down / DOT, 0, height - 1).astype(np.intp) * width + columns
        colours = np.array([colour.rgb() for _, colour in looks], np.uint32).take(kinds)
        colours[self._held_out] &= 0x80FFFFFF  # half transparent
        # The last write to a cell wins. In the order of a sorted file, one class would hide all.
        late = np.argsort(
            (self._projection.dataset.lots[self.rows] * 255).astype(np.uint8), kind="stable"
        )
        pixels = np.zeros(width * height, np.uint32)
        pixels[cells[late]] = colours[late]
        image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32)
        return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _in_view(x: Floats, y: Floats, view: View) -> tuple[Ints, Floats, Floats]:
    across, down = view.to_pixels(x, y)
    rows = np.flatnonzero(
        (across > -3) & (across < view.width + 3) & (down > -3) & (down < view.height + 3)
    )
    return rows, across[rows], down[rows]


def _stamp(painter: QPainter, mark: QPixmap, across: Floats, down: Floats) -> None:
    half = mark.deviceIndependentSize().width() / 2
    lefts, tops = (np.round(values - half).astype(int).tolist() for values in (across, down))
    for left, top in zip(lefts, tops, strict=True):
        painter.drawPixmap(left, top, mark)
