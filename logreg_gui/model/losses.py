"""The families of model: each one's hypothesis, its loss, and all that is said of it elsewhere."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from logreg_gui.limits import InputError
from logreg_gui.model.arrays import ALL, Floats
from logreg_gui.model.lecture import sigmoid
from logreg_gui.translation import mark

CROSS_ENTROPY = r"{-}\frac{1}{m}$sum[$y\log $h+(1-$y)\log(1-$h)]"
SQUARED_ERROR = r"\frac{1}{2m}$sum($h-$y)^2"


class TooFewClasses(InputError):
    """For the chosen family. The default one would fit them."""


class Code(NamedTuple):
    """A family in a script's language, as expressions in z, h and y."""

    hypothesis: str
    loss: str  # in NumPy, "" keeps that of `lecture.cost`
    slope: str
    curvature: str


class Loss(ABC):
    """A family, and as an instance its loss for the targets y (m,) at the scores z = θᵀx.

    Scores have m entries on their last axis. The defaults claim nothing that could be untrue.
    """

    title: ClassVar[str]
    convex: ClassVar[bool]
    max_curvature: ClassVar[float]  # bounds the second derivative, and so the safe step
    quadratic = False  # in z, so that the normal equation solves it
    gives_probability = True  # h is P(y = 1), so the target must be a class
    large_loss: float | None = 3.0  # for the scale of pictures; None where it has the units of y

    joint = False  # one J for all of three or more classes; otherwise they are fitted one-vs-all
    least_classes = 0
    reference: int | None = None  # of a joint family, the classifier that the table compares with

    is_likelihood = False  # its minimum is the most likely θ, which has standard errors
    statistic = "z"  # θ over its standard error is normal, or with "t" it is Student's t
    has_odds_ratios = False

    # Why training can stall far from any minimum.
    plateau = mark("h is flat at the points that matter, so the loss has no slope left.")

    function = "g"  # h = g(z)
    relation = "="  # in that equation
    score_title = "z = θᵀx"  # what its own score is
    # LaTeX, in which $z is the score, $h and $y are those of example i, and $sum runs over i.
    hypothesis_formula = "g($z)"
    cost_formula = r"\frac{1}{m}$sum\mathrm{loss}($h,$y)"
    slope_formula = r"\frac{\partial\,\mathrm{loss}}{\partial z^{(i)}}"

    code: ClassVar[Mapping[str, Code]] = {}  # for "python" and "octave"
    estimator = ""  # scikit-learn's

    def __init__(self, y: Floats) -> None:
        self.y = y

    @staticmethod
    @abstractmethod
    def hypothesis(z: Floats) -> Floats: ...

    @staticmethod
    @abstractmethod
    def score_at(h: float) -> float:
        """The z at which the hypothesis is h."""

    @abstractmethod
    def values_and_slopes(self, z: Floats, rows: slice = ALL) -> tuple[Floats, Floats]:
        """Each example's loss, and its derivative by z, where z is of these `rows`."""

    @abstractmethod
    def curvatures(self, z: Floats, slopes: Floats, rows: slice = ALL) -> Floats:
        """Each example's second derivative by z."""

    @cached_property
    def negligible(self) -> float:
        """A difference in J that counts as none, even where J itself is all but zero."""
        return 1e-15

    @property
    def score_range(self) -> float:
        """About how far z must move for h to cross the range of y."""
        return 3.0

    # A joint family overrides these. As written here, each classifier stands alone.

    vectors = 1  # of n weights each, which the θ of its objective holds end to end
    at_zero = 0.0  # the loss at θ = 0, where that is more than ln 2
    objective: Callable[..., Any] | None = None  # of a design, where `Objective` will not do

    @classmethod
    def require(cls, classes: int, terms: int) -> None:
        """Raise `InputError` where the family is not for so many."""
        return

    @classmethod
    def of_targets(cls, targets: list[Floats]) -> "list[Loss]":
        """A loss for each objective, from the targets of each classifier."""
        return [cls(y) for y in targets]

    @staticmethod
    def own_scores(z: Floats, axis: int = -1) -> Floats:
        """From θᵀx of every classifier, along `axis`, what each one's `hypothesis` is taken of."""
        return z

    @classmethod
    def example_losses(cls, targets: list[Floats], z: Floats) -> Floats:
        """The loss of each example under each classifier (k, m), from their own scores (m, k)."""
        return np.array([cls(y).values_and_slopes(z[:, k])[0] for k, y in enumerate(targets)])

    def mean_losses(self, thetas: Floats, X: Floats) -> Floats:
        """Over its examples, whose terms are X, for each row of `thetas`."""
        return np.asarray(self.values_and_slopes(thetas @ X.T)[0].mean(axis=1))

    def split(self, theta: Floats) -> Floats:
        """The θ of its objective, or several, as that of each of its classifiers (k, …, n)."""
        return theta[None]

    def joined(self, thetas: Floats) -> Floats:
        """The way back from `split`."""
        return np.asarray(thetas[0])

    # The rest is asked of a likelihood alone. As written here, it is that of two classes.

    def dispersion(self, cost: float, n: int) -> float:
        """The factor of the inverse Hessian in the covariance of n weights, where J is `cost`."""
        return 1.0

    def null_deviance(self) -> float:
        """2mJ of the intercept alone."""
        share = float(self.y.mean())
        return -2 * len(self.y) * (share * math.log(share) + (1 - share) * math.log1p(-share))

    @staticmethod
    def goodness_of_fit(deviance: float, null: float, m: int, n: int) -> dict[str, float | None]:
        return {"aic": deviance + 2 * n}


class _SigmoidLoss(Loss):
    hypothesis = staticmethod(sigmoid)
    hypothesis_formula = r"g($z),\qquad g(z)=\frac{1}{1+e^{-z}}"

    @staticmethod
    def score_at(h: float) -> float:
        return float(np.log(h / (1 - h)))


class LogLoss(_SigmoidLoss):
    title = mark("Logistic regression")
    convex = is_likelihood = has_odds_ratios = True
    max_curvature = 1 / 4
    cost_formula = CROSS_ENTROPY
    slope_formula = "($h-$y)"
    estimator = "LogisticRegression"
    code: ClassVar = {
        "python": Code("sigmoid(z)", "", "h - y", "h * (1 - h)"),
        "octave": Code(
            "1 ./ (1 + exp(-z))",
            "max(z, 0) - y .* z + log1p(exp(-abs(z)))",
            "h - y",
            "h .* (1 - h)",
        ),
    }

    def __init__(self, y: Floats) -> None:
        super().__init__(y)
        self._signs = 1 - 2 * y

    def values_and_slopes(self, z: Floats, rows: slice = ALL) -> tuple[Floats, Floats]:
        # With u = ∓z the loss is log(1 + eᵘ). The clip keeps eᵘ finite, and clear of underflow,
        # which is slow: past it the loss is u itself, or as good as nothing.
        sign = self._signs[rows]
        u = sign * z
        odds = np.exp(u.clip(-100.0, 700.0))
        return np.maximum(np.log1p(odds), u), sign * odds / (1.0 + odds)

    def curvatures(self, z: Floats, slopes: Floats, rows: slice = ALL) -> Floats:
        miss = np.abs(slopes)
        return np.asarray(miss * (1 - miss))


class SquaredLogisticLoss(_SigmoidLoss):
    title = mark("Logistic, squared error")
    convex = False
    max_curvature = 0.0771
    large_loss = 1.0
    plateau = mark("The sigmoid is flat at the points that matter, so squared error has no slope.")
    cost_formula = SQUARED_ERROR
    slope_formula = r"($h-$y)\,$h\,(1-$h)"
    code: ClassVar = {
        "python": Code(
            "sigmoid(z)",
            "(sigmoid(z) - y) ** 2 / 2",
            "(h - y) * h * (1 - h)",
            "h * (1 - h) * (h * (1 - h) + (h - y) * (1 - 2 * h))",
        ),
        "octave": Code(
            "1 ./ (1 + exp(-z))",
            "(h - y) .^ 2 / 2",
            "(h - y) .* h .* (1 - h)",
            "h .* (1 - h) .* (h .* (1 - h) + (h - y) .* (1 - 2 * h))",
        ),
    }

    def values_and_slopes(self, z: Floats, rows: slice = ALL) -> tuple[Floats, Floats]:
        h, y = sigmoid(z), self.y[rows]
        return (h - y) ** 2 / 2, (h - y) * h * (1 - h)

    def curvatures(self, z: Floats, slopes: Floats, rows: slice = ALL) -> Floats:
        h = sigmoid(z)
        return (h * (1 - h)) ** 2 + slopes * (1 - 2 * h)


class SquaredLoss(Loss):
    title = mark("Linear regression")
    convex = quadratic = is_likelihood = True
    max_curvature = 1.0
    gives_probability = False
    large_loss = None
    statistic = "t"
    function = ""
    score_title = "h = θᵀx"
    hypothesis_formula = "$z"
    cost_formula = SQUARED_ERROR
    slope_formula = "($h-$y)"
    estimator = "LinearRegression"
    code: ClassVar = {
        "python": Code("z", "(z - y) ** 2 / 2", "h - y", "1"),
        "octave": Code("z", "(h - y) .^ 2 / 2", "h - y", "1"),
    }

    @staticmethod
    def hypothesis(z: Floats) -> Floats:
        return z

    @staticmethod
    def score_at(h: float) -> float:
        return h

    def values_and_slopes(self, z: Floats, rows: slice = ALL) -> tuple[Floats, Floats]:
        residuals = z - self.y[rows]
        return residuals * residuals / 2, residuals

    def curvatures(self, z: Floats, slopes: Floats, rows: slice = ALL) -> Floats:
        return np.ones_like(z)

    @cached_property
    def negligible(self) -> float:
        # J has the units of y²; the second part is the rounding of y itself.
        return float(1e-18 * np.var(self.y) + 1e-29 * np.mean(self.y**2))

    @property
    def score_range(self) -> float:
        return float(np.std(self.y)) or 1.0

    def dispersion(self, cost: float, n: int) -> float:
        """The variance of the residuals. That of an exact fit is 0, and not its rounding error."""
        return 0.0 if cost <= self.negligible else 2 * cost / (1 - n / len(self.y))

    def null_deviance(self) -> float:
        return len(self.y) * float(np.var(self.y)) if np.ptp(self.y) else 0.0

    @staticmethod
    def goodness_of_fit(deviance: float, null: float, m: int, n: int) -> dict[str, float | None]:
        """R counts the variance as a parameter, so its AIC is larger by 2."""
        return {
            "r_squared": 1 - deviance / null if null else None,
            "residual_sd": math.sqrt(deviance / (m - n)),
            "aic": m * (math.log(2 * math.pi * deviance / m) + 1) + 2 * n if deviance else None,
        }


MODELS: dict[str, type[Loss]] = {
    "logistic": LogLoss,
    "logistic-squared": SquaredLogisticLoss,
    "linear": SquaredLoss,
}


def against_reference(family: Loss | type[Loss], thetas: Floats) -> Floats:
    """The classifiers' θ (k, …) as the table of coefficients has them."""
    return thetas if family.reference is None else thetas - thetas[family.reference]


def offered_models(classes: int, chosen: str) -> list[str]:
    return [key for key, each in MODELS.items() if classes >= each.least_classes or key == chosen]


def default_model(has_classes: bool) -> str:
    return "logistic" if has_classes else "linear"
