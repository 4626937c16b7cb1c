"""The gradient: each point's pull on θ, and the pulls laid tip to tail."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from logreg_gui.experiment.runs.rows import training_rows
from logreg_gui.experiment.text.names import subscript
from logreg_gui.experiment.text.numbers import signed
from logreg_gui.model.analysis.pulls import pulls, tip_to_tail
from logreg_gui.model.arrays import Floats, fixed_sample
from logreg_gui.translation import mark, paragraph, tr
from logreg_gui.ui.canvas.explanations.explanation import MOST_MARKED, Explanation
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.drawing import draw_arrow, draw_label
from logreg_gui.ui.plotting.plot import ViewRect, pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.common import em, px, scaled_font

MOST_LINKS = 30  # of each side
NEGLIGIBLE = 1e-4  # of the pulls' whole length


class Gradient(Explanation):
    title = mark("The pulls, tip to tail")

    @classmethod
    def obstacle(cls, moment: Moment) -> str:
        if moment.fit is None or len(moment.fit.basis.terms) < 2:
            return tr("Arrows need two parameters. Switch a term on.")
        if moment.outcome and not moment.outcome.fit.costs[:, moment.outcome.step].max() < 1e200:
            return tr("The weights are too large to draw their pulls. Go back on the timeline.")
        return ""

    def work_out(self) -> None:
        fit, rows, moment = self.fit, self.rows, self.moment
        self.pair = self._choose_pair()
        training, parameters = (
            training_rows(self.outcome.experiment),
            fit.parameters_at(self.outcome.step),
        )
        self.pulls = found = pulls(training, fit.options, moment.classifier, parameters, self.pair)
        self.sides = self.targets[rows] > (self.h[rows] if fit.classes is None else 0)
        self.chain = tip_to_tail(found.of_rows / found.term_sizes, self.sides, MOST_LINKS)
        self.end = self.chain.joints[-1] + found.of_penalty / found.term_sizes
        self.total = self.end * found.term_sizes
        self.marked = fixed_sample(len(rows), MOST_MARKED)  # among the training rows
        is_nil = np.abs(self.total) <= NEGLIGIBLE * np.abs(found.of_rows).sum(axis=0)
        across, up = (signed(value, 3) for value in np.where(is_nil, 0, self.total))
        self.result = f"−∇J {'≈' if is_nil.any() else '='} ({across}, {up})"
        self.note = paragraph(self._about_class(), moment.say(self._about_arrows()))

    def draw_marks(self, painter: QPainter, view: ViewRect, theme: Theme, asks: bool) -> None:
        """A point pulls the curve towards itself. In a plane its arrow is that of the figure."""
        rows = self.rows[self.marked]
        spots = np.column_stack(self._spots(rows, view))
        if self.has_curve:
            heights = self.h[rows], self.h[rows] - self.pulls.slopes[self.marked]
            tails, tips = (np.clip(view.to_pixels(0, h)[1], -1e4, 1e4) for h in heights)
            room = np.maximum(np.abs(spots[:, 1] - tails) - 0.6 * theme.point_size, 0)
            tips = tails + np.clip(tips - tails, -room, room)  # short of the marker
            starts, ends = (np.column_stack([spots[:, 0], each]) for each in (tails, tips))
        elif self.projection.is_plane:
            vectors = self.pulls.of_rows[self.marked] / self.pulls.term_sizes * len(self.rows)
            longest = np.hypot(*vectors.T).max()
            unit = max(longest, 1) if self.fit.classes is not None else longest or 1
            starts, ends = spots, spots + vectors * [1, -1] * (em(4) / unit)
        else:
            return
        width = 2.2 if len(rows) <= 40 else 1.3
        colours = self._colours(theme, self.sides[self.marked])
        for row, start, end, colour in zip(rows, starts, ends, colours, strict=True):
            shown = theme.ink if row == self.pointed else colour
            draw_arrow(painter, QPointF(*start), QPointF(*end), shown, width)

    def draw_figure(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        *joints, end = _placed(np.vstack([self.chain.joints, self.end]), area)
        self._draw_axes(painter, area, theme, joints[0])
        colours = self._colours(theme, self.chain.sides)
        for link in self.chain.links[self.rows == self.pointed]:
            colours[link] = QColor(theme.ink)
        for (tail, tip), colour in zip(pairwise(joints), colours, strict=True):
            draw_arrow(painter, tail, tip, colour, 2.2)
        if self.pulls.of_penalty.any():
            draw_arrow(painter, joints[-1], end, theme.pins[0], 2.6)
            _name_arrow(painter, joints[-1], end, tr("penalty"), theme.pins[0], area, -1)
        draw_arrow(painter, joints[0], end, theme.ink, 3.4)
        painter.setPen(pen(theme.paper, 1))
        painter.setBrush(QColor(theme.ink))
        painter.drawEllipse(joints[0], px(3.5), px(3.5))
        if (end - joints[0]).manhattanLength() > px(6):
            _name_arrow(painter, joints[0], end, "−∇J", theme.ink, area, 1)

    def _choose_pair(self) -> tuple[int, int]:
        """The weights of the canvas's two inputs, or the intercept and that of its one."""
        terms = self.fit.basis.terms
        axes = Projection(self.outcome.experiment.dataset, self.moment.experiment.slice).axes
        own = [(column,) for axis in axes for column in terms.columns_of[axis][:1]]
        chosen = [terms.factors.index(factors) for factors in own if factors in terms.factors]
        return (chosen[0], chosen[1]) if len(chosen) == 2 else (0, chosen[0] if chosen else 1)

    def _about_arrows(self) -> str:
        count = len(self.fit.basis.terms)
        if self.fit.family.slope_formula == "($h-$y)":
            pull = tr("A training point pulls by (y − h)x/m.")
        else:
            pull = tr("A training point pulls down the slope of its own loss.")
        is_merged = len(self.chain.sides) < len(self.rows)
        return paragraph(
            pull,
            tr("Each arrow here sums several.") if is_merged else "",
            tr("Only some are on the canvas.") if len(self.rows) > MOST_MARKED else "",
            tr("Two of {n:,} parameters are shown.", n=count) if count > 2 else "",
            tr("On scaled terms.") if self.fit.options.scale else "",
        )

    def _draw_axes(self, painter: QPainter, area: QRectF, theme: Theme, origin: QPointF) -> None:
        right, top = QPointF(area.right(), origin.y()), QPointF(origin.x(), area.top())
        draw_arrow(painter, QPointF(area.left(), origin.y()), right, theme.faint, 1)
        draw_arrow(painter, QPointF(origin.x(), area.bottom()), top, theme.faint, 1)
        across, up = (self.moment.say(f"θ{subscript(j)}") for j in self.pair)
        draw_label(painter, right, across, theme.muted, (-1, 1.2), area)
        draw_label(painter, top, up, theme.muted, (1.3, 1), area)


def _placed(spots: Floats, area: QRectF) -> list[QPointF]:
    """As large as they fit, with one unit for both axes."""
    room = np.maximum([area.width() - em(2.6), area.height() - em(2)], 1)
    unit = (np.ptp(spots, axis=0) / room).max() or 1.0
    offsets = (spots - (spots.min(axis=0) + spots.max(axis=0)) / 2) / unit
    return [area.center() + QPointF(across, -up) for across, up in np.nan_to_num(offsets)]


def _name_arrow(
    painter: QPainter, tail: QPointF, tip: QPointF, name: str, colour: str, area: QRectF, side: int
) -> None:
    """At its middle: to its left for the side 1, and to its right for −1."""
    way = tip - tail
    normal = QPointF(way.y(), -way.x()) * (side / (max(abs(way.x()), abs(way.y())) or 1))
    painter.setFont(scaled_font(1, bold=True))
    middle, reach = (tail + tip) / 2, painter.fontMetrics().horizontalAdvance(name) + em(0.6)
    if not area.left() <= middle.x() + reach * normal.x() <= area.right():  # no room on that side
        normal = -normal
    at = middle + normal * px(4)
    draw_label(painter, at, name, colour, (normal.x(), normal.y()), area)
