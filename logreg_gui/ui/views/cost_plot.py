"""J(θ) by iteration, with the held-out loss beside it."""

import numpy as np
from PySide6.QtCore import Signal

from logreg_gui.model import Fit
from logreg_gui.model.arrays import Floats
from logreg_gui.translation import tr
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.asking import steps_to_show
from logreg_gui.ui.plotting.plot import class_pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.views.chart import Chart, Curve
from logreg_gui.ui.views.ticks import Axis, count_axis, linear_axis, log_axis
from logreg_gui.ui.widgets.common import named

LINEAR_UP_TO = 30  # iterations; a longer run gets a log axis, where its early steps still show
RUNAWAY = 20  # times the first J; a higher J gets a log axis too
HEADROOM = 0.22  # for the legend


class CostPlot(Chart):
    scrubbed = Signal(int)  # the step that was pointed at

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.log_costs = False
        self._shown: object = None
        tip = tr(
            "J is what training lowers. If the held-out loss climbs while J falls, the fit is "
            "overfitting. Drag here to move through the iterations."
        )
        named(self, "costPlot", tr("Cost by iteration"), tip)
        self.pressed.connect(self._scrub)

    def show_moment(self, moment: Moment) -> None:
        steps = moment.step, steps_to_show(moment)
        shown = moment.fit, steps, moment.isolated, moment.viewing.w_and_b, self.theme
        if shown == self._shown:
            return
        self._shown = shown
        self.set_axis_title("bottom", "" if moment.fit and moment.fit.by_hand else tr("iteration"))
        if moment.fit is None or not np.isfinite(moment.fit.cost):
            self.clear_curves()
        elif moment.fit.by_hand:
            self._show_by_hand(moment, moment.fit)
        else:
            self._show_training(moment, moment.fit)

    def _show_training(self, moment: Moment, fit: Fit) -> None:
        steps = steps_to_show(moment)
        iterations = fit.iterations[steps]
        last = int(iterations[-1])
        logarithmic = last > LINEAR_UP_TO
        x = np.log10(1 + iterations) if logarithmic else iterations.astype(float)
        up = self._cost_axis(fit)
        curves = [
            Curve(class_pen(self.theme, label.style, 1), x, self._scaled(costs[steps]))
            for label, costs in zip(moment.run.positives, fit.costs, strict=False)
            if moment.is_one_vs_all and moment.isolated is None
        ]
        title = tr("mean J, training") if curves else tr("J(θ), training")
        titles = moment.say(title), tr("loss, held out")
        for held_out, costs in ((False, fit.costs), (True, fit.held_out_costs)):
            if costs is not None:
                y = self._scaled(moment.shown(costs)[steps])
                curves.append(Curve(self.subset_pen(held_out), x, y, titles[held_out], moment.step))
        across = (
            count_axis(last) if logarithmic else linear_axis(0, max(last, 1), min(5, max(last, 1)))
        )
        self.show_curves(curves, across, up)

    def _show_by_hand(self, moment: Moment, fit: Fit) -> None:
        """Two levels: the person's J, and the one to beat."""
        gaps = np.array([diagnosis.gap for diagnosis in fit.diagnoses])
        cost = float(moment.shown(fit.costs[:, 0]))
        best = cost - float(moment.shown(gaps))
        x = np.array([0.0, 1.0])
        curves = [
            Curve(self.subset_pen(False), x, np.full(2, cost), tr("your J")),
            Curve(self.subset_pen(True), x, np.full(2, best), tr("the optimizer's")),
        ]
        self.show_curves(curves, Axis(), linear_axis(0, max(cost, 2 * best), headroom=2 * HEADROOM))

    def _cost_axis(self, fit: Fit) -> Axis:
        first, highest = float(fit.costs[:, 0].max()) or 1.0, float(fit.costs.max())
        self.log_costs = highest > RUNAWAY * first
        if self.log_costs:
            return log_axis(max(float(fit.costs.min()), first / 1e3), highest, headroom=HEADROOM)
        # A held-out loss that explodes may leave the plot, rather than flatten J.
        held_out = 0 if fit.held_out_costs is None else np.nan_to_num(fit.held_out_costs).max()
        return linear_axis(0, max(highest, min(held_out, 4 * first)), headroom=HEADROOM)

    def _scaled(self, costs: Floats) -> Floats:
        return np.log10(np.maximum(costs, 1e-300)) if self.log_costs else costs

    def _scrub(self, x: float, _: float) -> None:
        if self.curves:
            self.scrubbed.emit(int(np.abs(self.curves[0].x - x).argmin()))
