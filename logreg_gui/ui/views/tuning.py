"""The Tuning views: sweeps over λ and the degree, and the learning curve."""

from collections.abc import Callable, Sequence
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QVBoxLayout

from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.runs.rows import tuning_rows
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.limits import MAX_DEGREE, MAX_LAMBDA
from logreg_gui.model.analysis.cross_validation import FOLDS, Trial, learning_curve, sweep
from logreg_gui.model.arrays import Floats
from logreg_gui.model.features.terms import Factors
from logreg_gui.model.penalties import PENALTIES
from logreg_gui.translation import mark, tr
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import class_pen, pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.chart import Chart, Curve
from logreg_gui.ui.views.ticks import Axis, linear_axis, log_axis
from logreg_gui.ui.views.view import AnalysisView
from logreg_gui.ui.widgets.common import named, stacked
from logreg_gui.worker import Job

MOST_PATHS = 100
USUAL_POWER = 5  # of ten, of the largest λ that is tried


class TrialsView(AnalysisView):
    """The training and the cross-validated loss, against whatever is varied."""

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__(session, theme)
        tip = tr(
            "{k}-fold cross-validation: each fold of the training set is left out in turn, and "
            "scored by a fit to the others. A held-out share plays no part. Where the data has a "
            "held-out set of its own, that is the validation set instead.",
            k=FOLDS,
        )
        self.chart = named(Chart(theme), f"{self.name}Plot", tr(self.title), tip)
        self.charts = stacked(QVBoxLayout, self.chart)
        self.charts.setStretchFactor(self.chart, 5)
        self.lay_out(self.charts, grows=self.charts)

    @property
    def trials(self) -> list[Trial]:
        return self.query.result or []

    def show_trials(self, x: Floats, across: Axis, best: int | None = None) -> None:
        if not self.trials:
            return self.chart.clear_curves()
        training, validation = np.array([(t.training, t.validation) for t in self.trials]).T
        has_own = self.session.moment.dataset.own_held_out_rows
        title = tr("held-out set") if has_own else tr("cross-validated")
        curves = [
            Curve(self.chart.subset_pen(False), x, training, tr("loss, training")),
            Curve(self.chart.subset_pen(True), x, validation, title, best),
        ]
        # An overfit's loss can be thousands of times the rest, and may leave the plot.
        top = max(training.max(), min(validation.max(), 4 * validation.min()))
        return self.chart.show_curves(curves, across, linear_axis(0, top, headroom=0.25))


class SweepView(TrialsView):
    setting: ClassVar[str]
    values: Sequence[float]
    axis: Axis

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__(session, theme)
        self.chart.edit_by_dragging(session, self._adopt)

    def position(self, value: float) -> float:
        return value

    def question(self, moment: Moment) -> tuple[object, Callable[[], Job]]:
        # The value in use is no part of the question, so adopting another starts nothing anew.
        experiment = moment.experiment.with_settings(**{self.setting: self.values[0]})

        values = self.values

        def work() -> Job:
            rows, validation = tuning_rows(experiment)
            return sweep(rows, experiment.settings, self.setting, values, validation)

        return experiment.objective, work

    def show_sweep(self, moment: Moment) -> str:
        """Gives the best value, as text."""
        x = np.array([self.position(trial.value) for trial in self.trials])
        best = int(np.argmin([trial.validation for trial in self.trials])) if self.trials else None
        self.chart.cursor_at = self.position(getattr(moment.settings, self.setting))
        self.show_trials(x, self.axis, best)
        return "…" if best is None or self.query.busy else format_number(self.trials[best].value)

    def _adopt(self, x: float, _: float) -> None:
        if not self.trials:
            return
        value = min(self.values, key=lambda value: abs(self.position(value) - x))
        self.session.change_settings(tr(self.title), **{self.setting: value})


class LambdaSweepView(SweepView):
    name = "lambdaSweep"
    title = mark("Choose λ")
    setting = "lam"
    caption_lines = 2

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__(session, theme)
        self._terms: list[Factors] = []
        self._span(_lambdas_up_to(USUAL_POWER))
        tip = tr("Each weight against λ. Point at one to find its term.")
        self.paths = named(Chart(theme), "weightPaths", tr("The weights' paths"), tip)
        self.paths.hovered.connect(self._point_at)
        self.paths.set_axis_title("bottom", tr("λ, and the weights that it shrinks"))
        self.paths.edit_by_dragging(session, self._adopt)
        self.charts.addWidget(self.paths, 5)

    def question(self, moment: Moment) -> tuple[object, Callable[[], Job]]:
        self._span(swept_lambdas(moment.experiment))
        return super().question(moment)

    def _span(self, values: Sequence[float]) -> None:
        self.values = values
        self.axis = log_axis(self.values[0], self.values[-1], 6)

    def position(self, value: float) -> float:
        return float(np.log10(np.clip(value, self.values[0], self.values[-1])))

    def show_answer(self, moment: Moment) -> str:
        best = self.show_sweep(moment)
        self._show_paths(moment)
        if moment.viewing.withholds_hints:
            return ""
        return tr(
            "Too small a λ overfits, too large underfits. Best here: {best}. Click to use a value.",
            best=best,
        )

    def _show_paths(self, moment: Moment) -> None:
        fit = moment.fit
        theme = self.theme
        found = [t.parameters for t in self.trials if t.parameters is not None]
        if not found or fit is None or found[0].shape != (len(fit.traces), len(fit.basis.terms)):
            return self.paths.clear_curves()
        weights = np.array(found)[:, moment.classifier, 1 : MOST_PATHS + 1]
        self._terms = fit.basis.terms.factors[1 : MOST_PATHS + 1]
        highlighted = moment.viewing.term
        x = self.chart.curves[0].x
        curves = [
            Curve(pen(theme.ink, 3) if term == highlighted else class_pen(theme, j, 1), x, path)
            for j, (term, path) in enumerate(zip(self._terms, weights.T, strict=True))
        ]
        # The weights of an overfit are huge, and would flatten those that are shrinking.
        middle = np.abs(x - (self.position(self.values[-1]) - USUAL_POWER)).argmin()
        reach = min(np.abs(weights).max(initial=0), 4 * np.abs(weights[middle]).max(initial=0)) or 1
        self.paths.cursor_at = self.chart.cursor_at
        return self.paths.show_curves(curves, self.axis, linear_axis(-reach, reach, 5))

    def _point_at(self, pixel: QPointF | None) -> None:
        term = None
        if pixel is not None and self.paths.curves:
            x, _ = self.paths.view.to_data(pixel.x(), 0)
            heights = np.array([np.interp(x, curve.x, curve.y) for curve in self.paths.curves])
            distances = np.abs(self.paths.view.to_pixels(x, heights)[1] - pixel.y())
            term = self._terms[distances.argmin()] if distances.min() < 8 else None
        self.session.look(term=term)


def swept_lambdas(experiment: Experiment) -> Sequence[float]:
    return _lambdas_up_to(_highest_power(experiment))


def _lambdas_up_to(top: int) -> Sequence[float]:
    """Ten powers of ten."""
    steps = (f"{digit}e{power}" for power in range(top - 10, top) for digit in (1, 2, 5))
    return (*map(float, steps), 10.0**top)


def _highest_power(experiment: Experiment) -> int:
    """L1's λ has the units of y, and drops every scaled term by m times y's standard deviation."""
    y = experiment.dataset.y
    if PENALTIES[experiment.settings.penalty].smooth or not len(y):
        return USUAL_POWER
    spread = 0.5 if experiment.dataset.classes else y[:: 1 + len(y) // 1000].std()
    return int(np.ceil(np.log10(np.clip(len(y) * spread, 10**USUAL_POWER, MAX_LAMBDA))))


class DegreeSweepView(SweepView):
    name = "degreeSweep"
    title = mark("Choose the degree")
    setting = "degree"
    caption_lines = 2
    values = range(1, MAX_DEGREE + 1)
    axis = Axis(0.6, MAX_DEGREE + 0.4, tuple((degree, str(degree)) for degree in values))

    def show_answer(self, moment: Moment) -> str:
        self.chart.set_axis_title("bottom", tr("degree"))
        return tr(
            "Best at λ = {lam}: degree {best}. Click to use a degree.",
            lam=format_number(moment.settings.lam),
            best=self.show_sweep(moment),
        )


class LearningCurveView(TrialsView):
    name = "learningCurve"
    title = mark("More data")

    def question(self, moment: Moment) -> tuple[object, Callable[[], Job]]:
        experiment = moment.experiment

        def work() -> Job:
            rows, validation = tuning_rows(experiment)
            return learning_curve(rows, experiment.settings, validation)

        return experiment.objective, work

    def show_answer(self, moment: Moment) -> str:
        self.chart.set_axis_title("bottom", tr("training set size"))
        sizes = np.array([trial.value for trial in self.trials], dtype=float)
        own = moment.dataset.own_held_out_rows
        share = 1 if own else (1 - moment.settings.held_out) * (1 - 1 / FOLDS)
        most = max((len(moment.dataset) - own) * share, *sizes, 5)
        self.show_trials(sizes, linear_axis(0, most))
        return tr(
            "The learning curve. While a gap is left, more points help (variance). "
            "Where the two have met, only a richer model does (bias)."
        )
