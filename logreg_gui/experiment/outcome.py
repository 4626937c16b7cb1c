"""How a fit does on the rows, at one step and threshold."""

from dataclasses import dataclass

import numpy as np

from logreg_gui.experiment.experiment import Experiment
from logreg_gui.model.arrays import Floats, Mask
from logreg_gui.model.result import Fit


@dataclass(frozen=True)
class Score:
    """Of the training rows or the held-out ones. What does not apply is None."""

    rows: int
    wrong: int | None = None
    rmse: float | None = None

    @property
    def accuracy(self) -> float | None:
        return None if self.wrong is None else (self.rows - self.wrong) / self.rows


@dataclass(frozen=True, eq=False)
class Outcome:
    fit: Fit
    experiment: Experiment
    step: int
    wrong: Mask  # the misclassified rows
    training: Score
    held_out: Score


@np.errstate(all="ignore")
def outcome_of(experiment: Experiment, fit: Fit, step: int = -1) -> Outcome:
    dataset, held_out = experiment.dataset, experiment.held_out
    errors = fit.predict(dataset.X, experiment.settings.threshold, step) - dataset.y
    classes = fit.classes is not None
    wrong = errors != 0 if classes else np.zeros(len(dataset), bool)
    scores = (_score(errors[rows], classes) for rows in (~held_out, held_out))
    return Outcome(fit, experiment, step, wrong, *scores)


def _score(errors: Floats, classes: bool) -> Score:
    if not len(errors):
        return Score(0)
    if classes:
        return Score(len(errors), wrong=int(np.count_nonzero(errors)))
    rmse = float(np.sqrt(np.mean(errors**2)))
    return Score(len(errors), rmse=rmse if np.isfinite(rmse) else None)
