"""The numbers for which a task can set a goal."""

import math
from collections.abc import Callable, Generator
from dataclasses import dataclass

import numpy as np

from logreg_gui.experiment.runs.outcome import Outcome
from logreg_gui.experiment.runs.rows import training_rows
from logreg_gui.experiment.text.numbers import format_number, percent
from logreg_gui.model import InputError
from logreg_gui.model.analysis.cross_validation import sweep
from logreg_gui.model.analysis.metrics import precision_recall_f1
from logreg_gui.pausing import relayed
from logreg_gui.translation import mark, tr

Measuring = Generator[None, None, float | None]


@dataclass(frozen=True)
class Measure:
    title: str
    of: Callable[[Outcome], float | Measuring | None]
    is_share: bool = False
    is_slow: bool = False  # it takes further fits, and so `of` gives a generator

    def measuring(self, outcome: Outcome) -> Measuring:
        value = self.of(outcome)
        return (yield from value) if isinstance(value, Generator) else value

    def against(self, value: float | None, sign: str, bound: float) -> tuple[bool, str]:
        """Whether the value is ≥ or ≤ the bound, and the words for that."""
        if value is None or math.isnan(value):
            return False, tr("no {measure}", measure=tr(self.title))
        is_met = value >= bound if sign == "≥" else value <= bound
        digits = 3 if self.is_share else 4
        # A near miss must not be rounded to the goal.
        while not is_met and digits < 17 and self._text(value, digits) == self._text(bound, digits):
            digits += 1
        return is_met, tr(
            "{measure} {value} (goal {sign} {bound})",
            measure=tr(self.title),
            value=self._text(value, digits),
            sign=sign,
            bound=self._text(bound, digits),
        )

    def as_goal(self, sign: str, bound: float) -> str:
        return " ".join((tr(self.title), sign, self._text(bound, 6)))

    def _text(self, value: float, digits: int) -> str:
        return (percent if self.is_share else format_number)(value, digits)


def _of_positives(which: int) -> Callable[[Outcome], float | None]:
    def measure(outcome: Outcome) -> float | None:
        counts = outcome.training.confusion
        classes = outcome.fit.classes
        if counts is None or classes is None:
            return None
        return float(precision_recall_f1(counts)[which][classes[-1]])

    return measure


def _largest_weight(outcome: Outcome) -> float:
    return float(np.abs(outcome.fit.weights_at()[:, 1:]).max(initial=0))


def _cross_validated_loss(outcome: Outcome) -> Measuring:
    """The height of the cross-validated curve in Choose λ, at the present λ."""
    settings = outcome.experiment.settings
    try:
        work = sweep(training_rows(outcome.experiment), settings, "lam", [settings.lam])
        (trial,) = yield from relayed(work, lambda _: None)
    except InputError:  # too few points
        return None
    return trial.validation


MEASURES = {
    "accuracy": Measure(mark("training accuracy"), lambda o: o.training.accuracy, True),
    "held_out_accuracy": Measure(mark("held-out accuracy"), lambda o: o.held_out.accuracy, True),
    "precision": Measure(mark("precision"), _of_positives(0), True),
    "recall": Measure(mark("recall"), _of_positives(1), True),
    "rmse": Measure(mark("training RMSE"), lambda o: o.training.rmse),
    "held_out_rmse": Measure(mark("held-out RMSE"), lambda o: o.held_out.rmse),
    "cost": Measure("J", lambda o: o.fit.cost),
    "cross_validated_loss": Measure(
        mark("cross-validated loss"), _cross_validated_loss, is_slow=True
    ),
    "iterations": Measure(mark("iterations"), lambda o: float(o.fit.iterations[-1])),
    "largest_weight": Measure(mark("largest weight on scaled terms"), _largest_weight),
    "terms": Measure(mark("terms"), lambda o: len(o.fit.basis.terms)),
    "kept_terms": Measure(mark("terms kept"), lambda o: int((~o.fit.dropped_at()).any(0).sum())),
    "points": Measure(mark("data points"), lambda o: len(o.experiment.dataset)),
}
