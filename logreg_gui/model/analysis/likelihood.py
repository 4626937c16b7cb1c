"""The likelihood, factor by factor: the probability that a fit gives to each row's own class."""

from typing import Any

from numpy.typing import NDArray

from logreg_gui.model.arrays import Floats
from logreg_gui.model.fitting.preparation import targets_of
from logreg_gui.model.fitting.result import Fit
from logreg_gui.model.lecture import sigmoid
from logreg_gui.model.losses import LogLoss, Loss


def has_likelihood(family: type[Loss]) -> bool:
    """Of labels. A sigmoid gives one whichever loss it was trained by."""
    return family.gives_probability and (family.is_likelihood or family.hypothesis is sigmoid)


def log_probabilities(fit: Fit, y: NDArray[Any], z: Floats, classifier: int) -> Floats:
    """Their logarithms (m,), from the scores (m, k). They sum to log L."""
    family = fit.family if fit.family.is_likelihood else LogLoss
    losses: Floats = family.example_losses(targets_of(y, fit.classes), z)[classifier]
    return -losses
