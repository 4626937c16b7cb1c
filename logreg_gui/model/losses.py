"""The loss of one example as a function of its score z = θᵀx, for each family of model."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from logreg_gui.model.arrays import ALL, Floats


def sigmoid(z: Floats) -> Floats:
    """g(z) = 1 / (1 + e⁻ᶻ). The clip only keeps the exponential finite."""
    h: Floats = 1 / (1 + np.exp(-np.maximum(z, -700)))
    return h


class Loss(ABC):
    """A loss for the targets y (m,). Scores z have m entries on their last axis."""

    title: ClassVar[str]
    logistic: ClassVar[bool]  # h = g(z); otherwise h = z
    convex: ClassVar[bool]
    max_curvature: ClassVar[float]  # bounds the second derivative, and so the safe step

    def __init__(self, y: Floats) -> None:
        self.y = y

    @classmethod
    def hypothesis(cls, z: Floats) -> Floats:
        return sigmoid(z) if cls.logistic else z

    @classmethod
    def score_at(cls, h: float) -> float:
        """The z at which the hypothesis is h."""
        return float(np.log(h / (1 - h))) if cls.logistic else h

    @property
    def negligible(self) -> float:
        """A difference in J that counts as none, even where J itself is all but zero."""
        return 1e-15

    @abstractmethod
    def values_and_slopes(self, z: Floats, rows: slice = ALL) -> tuple[Floats, Floats]:
        """Each example's loss, and its derivative by z, where z is of these `rows`."""

    @abstractmethod
    def curvatures(self, z: Floats, slopes: Floats, rows: slice = ALL) -> Floats:
        """Each example's second derivative by z."""


class LogLoss(Loss):
    """−y log h − (1 − y) log(1 − h), with slope h − y and curvature h(1 − h)."""

    title = "Logistic regression"
    logistic = True
    convex = True
    max_curvature = 1 / 4

    def __init__(self, y: Floats) -> None:
        super().__init__(y)
        self.wrong_way = 1 - 2 * y

    def values_and_slopes(self, z: Floats, rows: slice = ALL) -> tuple[Floats, Floats]:
        # With u = ∓z the loss is log(1 + eᵘ). The clip keeps eᵘ finite, and clear of underflow,
        # which is slow: past it the loss is u itself, or as good as nothing.
        sign = self.wrong_way[rows]
        u = sign * z
        odds = np.exp(u.clip(-100.0, 700.0))
        return np.maximum(np.log1p(odds), u), sign * odds / (1.0 + odds)

    def curvatures(self, z: Floats, slopes: Floats, rows: slice = ALL) -> Floats:
        miss = np.abs(slopes)
        return np.asarray(miss * (1 - miss))


class SquaredLogisticLoss(Loss):
    """½(h − y)² with h = g(z)."""

    title = "Logistic, squared error"
    logistic = True
    convex = False
    max_curvature = 0.0771

    def values_and_slopes(self, z: Floats, rows: slice = ALL) -> tuple[Floats, Floats]:
        h, y = sigmoid(z), self.y[rows]
        return (h - y) ** 2 / 2, (h - y) * h * (1 - h)

    def curvatures(self, z: Floats, slopes: Floats, rows: slice = ALL) -> Floats:
        h = sigmoid(z)
        return (h * (1 - h)) ** 2 + slopes * (1 - 2 * h)


class SquaredLoss(Loss):
    """½(h − y)² with h = z."""

    title = "Linear regression"
    logistic = False
    convex = True
    max_curvature = 1.0

    @property
    def negligible(self) -> float:
        # J has the units of y²; the second part is the rounding of y itself.
        return float(1e-18 * np.var(self.y) + 1e-29 * np.mean(self.y**2))

    def values_and_slopes(self, z: Floats, rows: slice = ALL) -> tuple[Floats, Floats]:
        residuals = z - self.y[rows]
        return residuals * residuals / 2, residuals

    def curvatures(self, z: Floats, slopes: Floats, rows: slice = ALL) -> Floats:
        return np.ones_like(z)


MODELS: dict[str, type[Loss]] = {
    "logistic": LogLoss,
    "logistic-squared": SquaredLogisticLoss,
    "linear": SquaredLoss,
}
