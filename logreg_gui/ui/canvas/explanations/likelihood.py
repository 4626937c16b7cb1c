"""Likelihood: a stem from each point to the curve, and the product of what the stems leave."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from logreg_gui.experiment.text.numbers import format_number, power_of_ten
from logreg_gui.model.analysis.likelihood import has_likelihood, log_probabilities
from logreg_gui.model.arrays import Ints, fixed_sample
from logreg_gui.translation import mark, paragraph, plural, tr
from logreg_gui.ui.canvas.explanations.explanation import MOST_MARKED, Explanation
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.drawing import draw_label, faded
from logreg_gui.ui.plotting.plot import ViewRect, draw_line, pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.common import em, px, scaled_font

MOST_LABELLED = 8


class Likelihood(Explanation):
    title = mark("The likelihood")

    @classmethod
    def obstacle(cls, moment: Moment) -> str:
        if moment.fit and has_likelihood(moment.fit.family):
            return ""
        return tr("This model gives no probabilities to multiply. It needs logistic regression.")

    def work_out(self) -> None:
        outcome, rows, joint = self.outcome, self.rows, self.fit.family.joint
        y = outcome.experiment.dataset.y
        logs = log_probabilities(self.fit, y, outcome.z, self.moment.classifier)
        logs = np.nan_to_num(logs, nan=-np.inf, neginf=-np.inf)
        self.factors = np.exp(logs)  # of all rows
        self.log_product = float(logs[rows].sum())
        self.has_stems = self.has_curve and not joint
        self.marked = rows[fixed_sample(len(rows), MOST_MARKED)]
        self.listed = self._listed()
        self.tallest = 0.17 * (len(self.listed) + 1.7)
        self.result = f"L = {power_of_ten(self.log_product / math.log(10))}"
        self.note = paragraph(
            "" if joint else self._about_class(),
            plural(
                "A bar is the probability given to what happened at the {n:,} training point.",
                "A bar is the probability given to what happened. L is the product over all "
                "{n:,} training points.",
                len(rows),
            ),
            tr("Only some are drawn.") if len(rows) > MOST_MARKED else "",
            "" if self.has_stems or joint else tr("Press Z to see their stems."),
        )

    def draw_marks(self, painter: QPainter, view: ViewRect, theme: Theme, asks: bool) -> None:
        if not self.has_stems:
            return
        few = len(self.rows) <= MOST_LABELLED
        for side, colour in enumerate(theme.side_colours(self.moment.sides)):
            rows = self.marked[self.targets[self.marked] == side]
            across, down = self._spots(rows, view)
            ends = np.column_stack([down, view.to_pixels(0, self.h[rows])[1], down * np.nan])
            line = pen(colour, 2 if len(self.rows) <= 40 else 1)
            draw_line(painter, line, across.repeat(3), ends.ravel())
        for row in self.rows if few else self.rows[self.rows == self.pointed]:
            self._draw_factor(painter, view, theme, int(row), asks)

    def draw_figure(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        """The factors under one another, each as a part of 1, and their product under a rule."""
        count = len(self.listed)
        pitch = min((area.height() - em(1.2)) / (count + 1), em(3.2))
        has_numbers = pitch >= em(0.8)
        last = max(pitch, em(1))
        pitch = min(pitch, (area.height() - em(1.2) - last) / count)
        top = area.center().y() - (count * pitch + last + em(1.2)) / 2
        size = min(pitch / em(1.05), 1.2)
        left = area.left() + (em(4.1 * size) if has_numbers else em(1))
        track = QRectF(left, top, area.right() - left - em(0.4), pitch)
        painter.setFont(scaled_font(size if has_numbers else 1))
        for place, (row, colour) in enumerate(
            zip(self.listed, self._own(theme, self.listed), strict=True)
        ):
            shown = theme.ink if row == self.pointed else colour
            _draw_bar(painter, track, self.factors[row], shown, theme)
            if has_numbers:
                text = "× " * bool(place) + _factor_text(self.factors[row])
                at = QPointF(left - em(0.2), track.center().y())
                draw_label(painter, at, text, theme.ink, (-1, 0), area)
            track.translate(0, pitch)
        if not has_numbers:
            draw_label(
                painter, QPointF(area.left(), top + count * pitch / 2), "×", theme.ink, (1, 0)
            )
        rule = track.top() + em(0.15)
        painter.setPen(pen(theme.ink, 1.2))
        painter.drawLine(QPointF(area.left(), rule), QPointF(area.right(), rule))
        track = QRectF(left, rule + em(0.15), track.width(), last)
        _draw_bar(painter, track, math.exp(self.log_product), theme.ink, theme)
        draw_label(painter, QPointF(left - em(0.1), track.center().y()), "L", theme.ink, (-1, 0))
        painter.setFont(scaled_font(0.85))
        for at, text in ((track.bottomLeft(), "0"), (track.bottomRight(), "1")):
            draw_label(painter, at, text, theme.muted, (0, 0.9))

    def _listed(self) -> Ints:
        """From left to right as on the canvas. Of many, evenly from the likeliest to the least."""
        rows = self.rows
        if self.has_stems and len(rows) <= MOST_MARKED:
            return rows[np.argsort(self.projection.points[0][rows], kind="stable")]
        places = np.linspace(0, len(rows) - 1, min(len(rows), MOST_MARKED)).round().astype(np.intp)
        return rows[np.argsort(-self.factors[rows])[places]]

    def _own(self, theme: Theme, rows: Ints) -> list[QColor]:
        """The colour of each row's class."""
        if not self.fit.family.joint:
            return self._colours(theme, self.targets[rows] > 0)
        dataset = self.outcome.experiment.dataset
        return [theme.class_colour(dataset.classes[int(k)].style) for k in dataset.y[rows]]

    def _draw_factor(
        self, painter: QPainter, view: ViewRect, theme: Theme, row: int, asks: bool
    ) -> None:
        """The stem is the miss. The rest of the way from 0 to 1 is the factor."""
        rows = np.array([row])
        (across,), _ = self._spots(rows, view)
        (colour,) = self._own(theme, rows)
        ends = view.to_pixels(0, np.array([self.h[row], 1 - self.targets[row]]))[1]
        if asks or not np.isfinite(ends).all():
            return
        bar = QRectF(across - em(0.4), ends.min(), em(0.8), np.ptp(ends))
        painter.fillRect(bar, colour)
        painter.setFont(scaled_font(1.15, bold=True))
        at = QPointF(bar.right() + px(3), bar.center().y())
        draw_label(painter, at, _factor_text(self.factors[row]), colour, (1, 0), None, theme.paper)


def _factor_text(p: float) -> str:
    """Never a rounded 0, which would make the product 0."""
    return format_number(p, 1 if p < 0.01 else 2)


def _draw_bar(
    painter: QPainter, track: QRectF, share: float, colour: QColor | str, theme: Theme
) -> None:
    gap = max(0.15 * track.height(), (track.height() - em(1.3)) / 2) * (track.height() > px(4))
    bar = track.adjusted(0, gap, 0, -gap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or thin bars have seams
    painter.fillRect(bar, faded(theme.ink, 0.1))
    bar.setWidth(share * track.width())
    painter.fillRect(bar, QColor(colour))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
