"""The Loss view: every example on the curve of its loss, and the likelihood that J stands for."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QVBoxLayout

from logreg_gui.experiment.runs.outcome import Outcome
from logreg_gui.experiment.text.numbers import format_number, power_of_ten
from logreg_gui.model.analysis.metrics import log10_likelihood
from logreg_gui.model.arrays import Floats, Ints, fixed_sample
from logreg_gui.model.losses import CROSS_ENTROPY, LogLoss, Loss, SquaredLogisticLoss, SquaredLoss
from logreg_gui.translation import mark, paragraph, plural, tr
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.markers import draw_highlight, point_marker, stamp
from logreg_gui.ui.plotting.plot import pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.chart import Chart, Curve
from logreg_gui.ui.views.ticks import linear_axis
from logreg_gui.ui.views.view import PanelView, objective_note
from logreg_gui.ui.widgets.common import (
    check_box,
    fix_lines,
    named,
    px,
    shortened,
    show_checked,
    stacked,
)

MOST_POINTS = 2000
HIGHEST_LOSS = 8.0  # on the axis; a worse point stands at its top
SCORES = np.linspace(-12, 12, 241)


def _curve(family: type[Loss], y: int, line: QPen, title: str) -> Curve:
    values, _ = family(np.full_like(SCORES, y)).values_and_slopes(SCORES)
    return Curve(line, family.hypothesis(SCORES), values, title)


def sample_note(outcome: Outcome) -> str:
    drawn = plural("{n:,} point is drawn.", "{n:,} points are drawn.", MOST_POINTS)
    return drawn if len(outcome.z) > MOST_POINTS else ""


class LossChart(Chart):
    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__(theme)
        self.hovered.connect(lambda pixel: session.look(row=self._row_near(pixel)))
        self.outcome: Outcome | None = None
        self.rows: Ints = np.zeros(0, np.intp)
        self.points: Floats = np.zeros((2, 0))
        self.highlighted: int | None = None

    def choose_rows(self, outcome: Outcome, highlighted: int | None) -> Ints:
        """A sample, with the row that is pointed at."""
        rows = fixed_sample(m := len(outcome.z), MOST_POINTS)
        self.outcome = outcome
        self.highlighted = highlighted
        self.rows = (
            rows if highlighted is None or highlighted >= m else np.union1d(rows, [highlighted])
        )
        return self.rows

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        if self.outcome is None:
            return
        dataset = self.outcome.experiment.dataset
        across, down = self.view.to_pixels(*self.points)
        styles = np.array([label.style for label in dataset.classes] or [0])
        kinds = dataset.y[self.rows].astype(np.intp) if dataset.classes else 0 * self.rows
        groups = 2 * styles[kinds] + self.outcome.experiment.held_out[self.rows]
        for group in np.unique(groups).tolist():
            colour = self.theme.class_colour(group // 2).name()
            marker = point_marker(self.theme, group // 2, colour, round(px(8)), bool(group % 2))
            stamp(painter, marker, across[groups == group], down[groups == group])
        for place in np.flatnonzero(self.rows == self.highlighted):
            draw_highlight(painter, self.theme, across[place], down[place])

    def _row_near(self, pixel: QPointF | None) -> int | None:
        if pixel is None or self.outcome is None or not len(self.rows):
            return None
        across, down = self.view.to_pixels(*self.points)
        distances = np.hypot(across - pixel.x(), down - pixel.y())
        return int(self.rows[distances.argmin()]) if distances.min() < 10 else None


class LossView(PanelView):
    name = "loss"
    title = mark("Loss")

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__(session, theme)
        tip = tr("Each point at its own loss. Point at one to find it on the canvas.")
        self.chart = named(
            LossChart(session, theme), "lossPlot", tr("The loss of each example"), tip
        )
        tip = tr("The larger a point on the canvas, the more it adds to J.")
        self._sized = check_box(
            "sizeByLoss",
            tr("Size points by their loss"),
            tip,
            lambda on: session.look(size_by_loss=on),
        )
        fix_lines(self.caption, 3)
        self.setLayout(
            stacked(QVBoxLayout, self.chart, self.caption, self._sized, grows=self.chart)
        )

    def show_moment(self, moment: Moment) -> None:
        show_checked(self._sized, moment.viewing.size_by_loss)
        outcome = moment.outcome
        if outcome is None or outcome.fit is not moment.fit:
            self.chart.outcome = None
            self.chart.clear_curves()
            self.caption.setText(moment.run.obstacle)
            return
        rows = self.chart.choose_rows(outcome, moment.viewing.row)
        losses = np.nan_to_num(outcome.losses_of(rows, moment.classifier), nan=1e300, posinf=1e300)
        if outcome.fit.family.joint:
            self._show_by_own_class(moment, losses)
        elif outcome.fit.family.gives_probability:
            self._show_by_probability(moment, outcome, losses)
        else:
            self._show_by_residual(moment, outcome, losses)
        notes = objective_note(moment), self._explain(moment, outcome), sample_note(outcome)
        self.caption.setText(paragraph(*notes))

    def _show_by_own_class(self, moment: Moment, losses: Floats) -> None:
        top = min(max(LogLoss.large_loss or 0, losses.max(initial=0)), HIGHEST_LOSS)
        self.chart.points = np.array([np.exp(-losses), np.minimum(losses, top)])
        curve = _curve(LogLoss, 1, pen(self.theme.muted, 1.6), moment.say("−log h"))
        title = tr("h, the probability of the point's own class")
        self.chart.set_axis_title("bottom", moment.say(title))
        self.chart.show_curves([curve], linear_axis(0, 1, 5), linear_axis(0, top))

    def _show_by_probability(self, moment: Moment, outcome: Outcome, losses: Floats) -> None:
        top = min(max(outcome.fit.family.large_loss or 0, losses.max(initial=0)), HIGHEST_LOSS)
        h = outcome.fit.family.hypothesis(outcome.z[self.chart.rows, moment.classifier])
        self.chart.points = np.array([h, np.minimum(losses, top)])
        colours = self.theme.side_colours(moment.sides)
        curves = []
        name = shortened(moment.run.positives[moment.classifier].name, 10)
        for y, title in ((1, tr("−log h, if y = {name}")), (0, tr("−log(1 − h), if not"))):
            line = pen(colours[y], 1.6, 4 * (y == 0))
            curves.append(_curve(LogLoss, y, line, moment.say(title).format(name=name)))
            squared = moment.say("½(h − y)²") * (y == 0)
            curves.append(_curve(SquaredLogisticLoss, y, pen(self.theme.muted, 1.6, 1), squared))
        self.chart.set_axis_title(
            "bottom", moment.say(tr("h, the probability of y = {name}")).format(name=name)
        )
        self.chart.show_curves(curves, linear_axis(0, 1, 5), linear_axis(0, top))

    def _show_by_residual(self, moment: Moment, outcome: Outcome, losses: Floats) -> None:
        residuals = outcome.residuals_of(self.chart.rows, moment.classifier)
        reach = min(float(np.abs(residuals).max(initial=0)), 1e140) or 1.0
        self.chart.points = np.clip([residuals, losses], -reach, [[reach], [reach**2]])
        across = np.linspace(-reach, reach, 81)
        values, _ = SquaredLoss(np.zeros_like(across)).values_and_slopes(across)
        curve = Curve(pen(self.theme.muted, 1.6), across, values, moment.say("½(h − y)²"))
        self.chart.set_axis_title("bottom", moment.say(tr("h − y, the residual")))
        self.chart.show_curves([curve], linear_axis(-reach, reach), linear_axis(0, values[0]))

    def _explain(self, moment: Moment, outcome: Outcome) -> str:
        m = outcome.training.rows
        loss, _ = outcome.split_cost(moment.classifier)
        if not m:
            return tr("Add points to see their losses.")
        mean = format_number(loss, 4)
        if outcome.fit.family.cost_formula != CROSS_ENTROPY and not outcome.fit.family.joint:
            return tr("The mean loss on the training set is {mean}.", mean=mean)
        return plural(
            "The likelihood L, the probability of the {n} training label, is {L}. "
            "The mean loss is −ln(L)/{n} = {mean}: the lower it is, the likelier the data.",
            "The likelihood L, the probability of all {n:,} training labels, is {L}. "
            "The mean loss is −ln(L)/{n} = {mean}: the lower it is, the likelier the data.",
            m,
            L=power_of_ten(log10_likelihood(loss, m)),
            mean=mean,
        )
