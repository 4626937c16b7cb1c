"""Measures of a fit on rows whose scores z = θᵀx are known."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from logreg_gui.model.arrays import Floats, Ints, row_blocks
from logreg_gui.model.problem import targets_of
from logreg_gui.model.result import Fit


@np.errstate(all="ignore")
def example_losses(fit: Fit, y: NDArray[Any], z: Floats) -> Floats:
    """The loss of each example under each classifier (k, m), from its scores (m, k)."""
    losses = np.empty(z.shape[::-1])
    for rows in row_blocks(*z.shape):
        for k, target in enumerate(targets_of(y[rows], fit.classes)):
            losses[k, rows] = fit.family(target).values_and_slopes(z[rows, k])[0]
    return losses


def confusion(actual: Ints, predicted: Ints, classes: int) -> Ints:
    """Counts by actual class (rows) and predicted class (columns)."""
    return np.bincount(actual * classes + predicted, minlength=classes**2).reshape(classes, classes)


@np.errstate(invalid="ignore")
def precision_recall_f1(counts: Ints) -> tuple[Floats, Floats, Floats]:
    """Of each class, from the confusion counts. What is 0/0 is not a number."""
    right, said, actual = counts.diagonal(), counts.sum(axis=0), counts.sum(axis=1)
    return right / said, right / actual, 2 * right / (said + actual)


def log10_likelihood(mean_log_loss: float, m: int) -> float:
    """Of the product of the probabilities given to the true labels, itself too small to hold."""
    return float(-m * mean_log_loss / np.log(10))
