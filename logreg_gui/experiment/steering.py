"""Edits that reach into the model: weights set by hand, and terms switched on and off."""

from logreg_gui.experiment.experiment import Experiment
from logreg_gui.model import Fit
from logreg_gui.model.terms import Factors


def taken_in_hand(experiment: Experiment, fit: Fit | None, step: int) -> Experiment:
    """Stop training, and keep the weights that are shown."""
    if experiment.settings.by_hand:
        return experiment
    thetas = fit.thetas_at(step).tolist() if fit else []
    terms = fit.basis.terms.factors if fit else []
    start = tuple(tuple(zip(terms, theta, strict=True)) for theta in thetas)
    return experiment.with_settings(by_hand=True, start=start)


def switch_term(experiment: Experiment, term: Factors, on: bool) -> Experiment:
    off = experiment.settings.terms_off
    return experiment.with_settings(terms_off=off - {term} if on else off | {term})


def switch_input(experiment: Experiment, position: int, on: bool) -> Experiment:
    off = experiment.settings.inputs_off
    return experiment.with_settings(inputs_off=off - {position} if on else off | {position})
