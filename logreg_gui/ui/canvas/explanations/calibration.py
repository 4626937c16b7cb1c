"""Calibration: groups of points as bars under the curve, and what was observed against h."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.model.analysis.calibration import MOST_GROUPS, Calibration, calibration, group_count
from logreg_gui.model.arrays import Floats, Ints
from logreg_gui.translation import mark, paragraph, tr
from logreg_gui.ui.canvas.explanations.explanation import Explanation
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.drawing import draw_label, faded
from logreg_gui.ui.plotting.markers import point_marker, stamp
from logreg_gui.ui.plotting.plot import ViewRect, draw_line, pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.common import em, px, scaled_font


class Groups(Explanation):
    title = mark("Calibration")
    tallest = 1.0

    @classmethod
    def obstacle(cls, moment: Moment) -> str:
        if moment.fit and moment.fit.family.gives_probability:
            return ""
        return tr("This model gives no probabilities to check. It needs logistic regression.")

    def work_out(self) -> None:
        self.training = self._grouped(self.rows)
        held = np.flatnonzero(self.outcome.experiment.held_out)
        self.held_out = self._grouped(held) if len(held) else None
        gaps = [f"{each.mean_gap:.2f}" for each in (self.training, self.held_out) if each]
        if self.held_out:
            self.result = tr("mean gap {gap}, held out {held}", gap=gaps[0], held=gaps[1])
        else:
            self.result = tr("mean gap {gap}", gap=gaps[0])
        self.note = paragraph(
            self._about_class(),
            tr("Each mark is a group of training points, with its 95 % interval."),
            tr("Hollow ones are held out.") if self.held_out else "",
            "" if self.has_curve else tr("Press Z to see the groups under the curve."),
        )

    def draw_marks(self, painter: QPainter, view: ViewRect, theme: Theme, asks: bool) -> None:
        """Each group is a column from 0 to 1, filled as high as its share of positives."""
        if not self.has_curve:
            return
        groups, colour = self.training, theme.side_colours(self.moment.sides)[1]
        bottom, top = view.to_pixels(0, np.array([0.0, 1.0]))[1]
        levels = view.to_pixels(0, groups.observed)[1]
        columns = zip(*self._edges(view), levels, groups.positives, groups.sizes, strict=True)
        for left, right, level, positives, size in columns:
            column = QRectF(left, top, right - left, bottom - top)
            painter.fillRect(column, faded(theme.ink, 0.07))
            if asks:
                continue
            painter.fillRect(column.adjusted(0, level - top, 0, 0), faded(colour, 0.4))
            draw_line(painter, pen(colour, 3), np.array([left, right]), np.full(2, level))
            count = tr("{count:,} of {size:,}", count=positives, size=size)
            for text, font_size in (
                (count, 1.15),
                (count, 0.85),
                (f"{positives / size:.2f}", 0.85),
            ):
                painter.setFont(scaled_font(font_size, bold=True))
                if painter.fontMetrics().horizontalAdvance(text) < column.width() - px(2):
                    far_end = bottom if 2 * positives >= size else top  # away from the curve
                    at = QPointF(column.center().x(), (level + far_end) / 2)
                    draw_label(painter, at, text, theme.ink)
                    break

    def draw_figure(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        side = min(area.width() - em(3.8), area.height() - em(2.3))
        painter.save()
        painter.translate(area.center() - QPointF(side - em(2.8), side + em(1.7)) / 2)
        view = ViewRect(width=side, height=side)
        self._draw_axes(painter, view, theme)
        colour = theme.side_colours(self.moment.sides)[1]
        across = view.to_pixels(self.training.predicted, 0)[0]
        limits = view.to_pixels(0, np.vstack([self.training.intervals, across * np.nan]))[1]
        draw_line(painter, pen(faded(colour, 0.5), 1.5), across.repeat(3), limits.T.ravel())
        for groups, is_held in ((self.training, False), (self.held_out, True)):
            if groups:
                shown = theme.held_out if is_held else colour.name()
                marker = point_marker(theme, 0, shown, 1.15 * theme.point_size, is_held)
                stamp(painter, marker, *view.to_pixels(groups.predicted, groups.observed))
        painter.restore()

    def _grouped(self, rows: Ints) -> Calibration:
        """Neighbours under the curve, or else rows with a like h."""
        z = self.outcome.z[:, self.moment.classifier]
        keys = self.projection.dataset.X[:, 0] if self.has_curve else z
        levels = len(self.projection.levels[0]) if self.has_curve else 0
        count = levels if 0 < levels <= 3 * MOST_GROUPS else group_count(len(rows))
        h, keys = np.nan_to_num(self.h[rows]), np.nan_to_num(keys[rows])
        return calibration(h, self.targets[rows], keys, count)

    def _edges(self, view: ViewRect) -> tuple[Floats, Floats]:
        """Of the columns, in pixels: a little wider than their points, and never touching."""
        spans = self.training.spans + bool(self.projection.levels[0]) * np.array([[-0.35], [0.35]])
        left, right = np.clip(view.to_pixels(spans, 0)[0], -1e4, 1e4)
        between = (right[:-1] + left[1:]) / 2
        left = np.maximum(left - em(0.9), np.r_[-np.inf, between + px(1)])
        return left, np.maximum(np.minimum(right + em(0.9), np.r_[between - px(1), np.inf]), left)

    def _draw_axes(self, painter: QPainter, view: ViewRect, theme: Theme) -> None:
        side = view.width
        draw_line(
            painter,
            pen(theme.faint, 1),
            *view.to_pixels(*np.array([[0, 1, 1, 0, 0], [0, 0, 1, 1, 0]])),
        )
        draw_line(
            painter, pen(theme.ink, 1.5, dashed=1), *view.to_pixels(*np.array([[0, 1], [0, 1]]))
        )
        for value in (0, 0.5, 1):
            text = format_number(value)
            draw_label(painter, QPointF(value * side, side), text, theme.muted, (0, 1.1))
            draw_label(painter, QPointF(0, (1 - value) * side), text, theme.muted, (-1.1, 0))
        title = self.moment.say(tr("mean h"))
        draw_label(painter, QPointF(side / 2, side + em(0.9)), title, theme.muted, (0, 1))
        painter.rotate(-90)
        draw_label(
            painter, QPointF(-side / 2, -em(2.1)), tr("observed share"), theme.muted, (0, -1)
        )
        painter.rotate(90)
