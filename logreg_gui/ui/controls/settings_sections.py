"""The controls for the model, its training and its evaluation."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from logreg_gui.experiment.numbers import format_number, parse_number, parse_whole
from logreg_gui.model.limits import MAX_DEGREE
from logreg_gui.model.losses import MODELS
from logreg_gui.model.optimizers import OPTIMIZERS
from logreg_gui.model.options import suits
from logreg_gui.model.terms import count_terms
from logreg_gui.ui.controls.choice import Choice
from logreg_gui.ui.controls.number_control import NumberControl, Scale, ladder
from logreg_gui.ui.controls.section import Section
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets import named, tooltip


def _parse_share(text: str) -> float:
    """25, 25 % and 0.25 are all a quarter."""
    value = parse_number(text)
    return value / 100 if value >= 1 and "%" not in text else value


def _parse_alpha(text: str) -> float | None:
    return None if text.strip().lower() in ("", "auto", "safe") else parse_number(text)


DEGREES = Scale(range(1, MAX_DEGREE + 1), parse_whole, str)
LAMBDAS = Scale([0.0, *ladder(-6, 10)])
ALPHAS = Scale(ladder(-5, 3), _parse_alpha)
ITERATIONS = Scale([rung * 10**power for power in range(7) for rung in (1, 2, 5)][:-2], parse_whole)
SHARES = Scale([n / 20 for n in range(19)], _parse_share, lambda p: f"{format_number(100 * p)} %")
THRESHOLDS = Scale([n / 100 for n in range(1, 100)])


class SettingsSection(Section):
    def number(self, setting: str, name: str, title: str, tip: str, scale: Scale) -> NumberControl:
        return NumberControl(self.session, name, title, tip, scale, self.setter(setting, title))

    def check_box(
        self, name: str, title: str, tip: str, apply: Callable[[bool], None]
    ) -> QCheckBox:
        box = named(QCheckBox(title), name, title, tip)
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        box.toggled.connect(apply)
        return box

    def setter(self, setting: str, title: str) -> Callable[[Any], None]:
        return lambda value: self.session.change_settings(title, **{setting: value})


def _show_checked(box: QCheckBox, checked: bool) -> None:
    box.blockSignals(True)
    box.setChecked(checked)
    box.blockSignals(False)


class ModelSection(SettingsSection):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        tr = self.tr
        self._model = Choice(
            "model",
            tr("Model"),
            tr("The hypothesis h and the loss. Logistic regression uses h = g(θᵀx) and log loss."),
            {key: tr(family.title) for key, family in MODELS.items()},
            self.setter("model", tr("Model")),
        )
        tip = tr(
            "The highest power of the inputs. 1 is a straight line; more can bend, and overfit."
        )
        self._degree = self.number("degree", "degree", tr("Degree"), tip, DEGREES)
        tip = tr("Adds λ/(2m) · Σθⱼ² to J. A small λ can overfit, and a large one underfits.")
        self._lam = self.number("lam", "lambda", tr("Regularization λ"), tip, LAMBDAS)
        title = tr("Scale features")
        tip = tr(
            "Gives every term mean 0 and spread 1, so that λ and α treat them alike. "
            "Switch it off for raw terms, which give the numbers of most course exercises."
        )
        self._scale = self.check_box("scale", title, tip, self.setter("scale", title))
        self.lay_out(tr("MODEL"), self._model, self._degree, self._lam, self._scale)

    def show_moment(self, moment: Moment) -> None:
        settings, dataset = moment.settings, moment.dataset
        self._model.show_key(settings.model)
        reason = "" if dataset.classes else self.tr("The target is a quantity, not a class.")
        for key, family in MODELS.items():
            self._model.set_obstacle(key, reason if family.logistic else "")
        terms = count_terms([len(each.levels) for each in dataset.inputs], settings.degree)
        self._degree.note.setText(self.tr("· {n} terms").format(n=format_number(terms, 4)))
        self._degree.show_value(settings.degree)
        self._lam.show_value(settings.lam)
        _show_checked(self._scale, settings.scale)


class TrainingSection(SettingsSection):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        tr = self.tr
        self._optimizer = Choice(
            "optimizer",
            tr("Optimizer"),
            tr("How the minimum of J is sought. Automatic is the fastest exact way."),
            {key: tr(optimizer.title) for key, optimizer in OPTIMIZERS.items()},
            self.setter("optimizer", tr("Optimizer")),
        )
        tip = tr("The step in θ := θ − α∇J. Too small an α crawls, and too large a one diverges.")
        self._alpha = self.number("alpha", "alpha", tr("Learning rate α"), tip, ALPHAS)
        self._safe_tip = tr("Keeps α at a step that is sure to descend, as the data and λ change.")
        self._safe = self.check_box("safeAlpha", tr("Keep α safe"), self._safe_tip, self._keep_safe)
        tip = tr("Training ends here if it has not converged before.")
        title = tr("Iteration limit")
        self._limit = self.number("max_iterations", "maxIterations", title, tip, ITERATIONS)
        self.lay_out(tr("TRAINING"), self._optimizer, self._alpha, self._safe, self._limit)

    def show_moment(self, moment: Moment) -> None:
        settings = moment.settings
        self._optimizer.show_key(settings.optimizer)
        for key in OPTIMIZERS:
            reason = "" if suits(key, settings.model) else self.tr("For linear regression only.")
            self._optimizer.set_obstacle(key, reason)
        descends = OPTIMIZERS[settings.optimizer].takes_alpha
        reason = "" if descends else self.tr("Only gradient descent has an α. Choose it above.")
        self._alpha.set_obstacle(reason)
        self._alpha.show_value(settings.alpha or (moment.fit.alpha if moment.fit else None))
        self._safe.setEnabled(descends)
        self._safe.setToolTip(tooltip(reason or self._safe_tip))
        _show_checked(self._safe, settings.alpha is None)
        self._limit.show_value(settings.max_iterations)

    def _keep_safe(self, safe: bool) -> None:
        fit = self.session.moment.fit
        present = min(fit.alpha, 1e6) if fit and fit.alpha else 0.1
        self.setter("alpha", self.tr("Keep α safe"))(None if safe else present)


class EvaluationSection(SettingsSection):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        tr = self.tr
        tip = tr(
            "The share of points kept out of training, to test the fit. They are drawn hollow."
        )
        self._held_out = self.number("held_out", "heldOut", tr("Held out"), tip, SHARES)
        tip = tr("Predict the positive class where h is at least this. θ does not change.")
        self._threshold = self.number("threshold", "threshold", tr("Threshold"), tip, THRESHOLDS)
        self.lay_out(tr("EVALUATION"), self._held_out, self._threshold)

    def show_moment(self, moment: Moment) -> None:
        self._held_out.show_value(moment.settings.held_out)
        self._threshold.show_value(moment.settings.threshold)
        reason = ""
        if not moment.dataset.classes:
            reason = self.tr("The target is a quantity, so there is nothing to decide.")
        elif len(moment.run.positives) > 1:
            reason = self.tr("With three or more classes the largest h wins.")
        self._threshold.set_obstacle(reason)
