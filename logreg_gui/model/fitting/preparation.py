"""Data and options, checked and made ready for the optimizers."""

from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logreg_gui import limits
from logreg_gui.limits import InputError
from logreg_gui.model.arrays import Floats, Ints, Mask, fixed_sample
from logreg_gui.model.features.scaling import Basis
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.fitting.precision import (
    require_precision,
    require_raw_precision,
    require_rows_apart,
)
from logreg_gui.model.fitting.trace import MAX_KEPT
from logreg_gui.model.losses import MODELS, Loss, against_reference
from logreg_gui.model.objective import Design, Matrix, Objective, objective_of
from logreg_gui.model.optimizers import OPTIMIZERS
from logreg_gui.model.penalties import PENALTIES
from logreg_gui.model.penalties.l2 import L2
from logreg_gui.model.solvers.conditioning import (
    Coordinates,
    change_coordinates,
    stable_coordinates,
)
from logreg_gui.translation import mark, tr


@dataclass(frozen=True, eq=False)
class Rows:
    """Inputs X (m, inputs) and their targets y (m,).

    `classes` lists the values of y to tell apart, the positive one last of two; None makes y a
    quantity. `levels` is as in `Terms`; all inputs are numbers by default.
    """

    X: Floats
    y: NDArray[Any]
    classes: NDArray[Any] | None
    levels: tuple[int, ...] = ()

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: Ints | Mask) -> "Rows":
        return replace(self, X=self.X[rows], y=self.y[rows])

    def sample(self, most: int) -> "Rows":
        return self.take(fixed_sample(len(self), most))

    def of_classifier(self, classifier: int, options: Options) -> "Rows":
        """Under one-vs-all, one class against the rest as a problem of its own."""
        if self.classes is None or len(self.classes) == 2 or MODELS[options.model].joint:
            return self
        label = self.classes[classifier]
        return replace(self, y=np.where(self.y == label, label, -1), classes=np.array([-1, label]))


class Problem:
    """The objectives of a fit: one for each class under one-vs-all, and otherwise one in all.

    Rows that are `held_out` are scored, never fitted.
    """

    @np.errstate(all="ignore")
    def __init__(self, rows: Rows, options: Options, held_out: Mask | None = None) -> None:
        X, y, classes = rows.X, rows.y, rows.classes
        levels = rows.levels or (0,) * X.shape[1]
        options.require_inputs(levels)
        check_size(len(X), options.count_terms(levels), classes, options)
        terms = options.terms(levels)
        _check_magnitude(X, options.scale, terms.highest_degree)
        self.options = options
        self.classes = classes
        self.optimizer = OPTIMIZERS[options.optimizer]
        holds_out = held_out is not None and held_out.any()
        training = ~held_out if held_out is not None and holds_out else slice(None)
        self._X = X[training]
        self.basis, centred = Basis.learn(terms, self._X)
        self._centred = Matrix(centred)
        if not np.abs(self.basis.to_theta).max() < limits.MAX_MAGNITUDE:
            raise InputError(
                tr(
                    "The inputs vary too little for θ to be written out at degree {degree}. "
                    "Lower the degree, or give the inputs in other units.",
                    degree=options.degree,
                )
            )
        self.losses = self._losses(y[training])
        self._held_out_terms = self.basis.transform(X[held_out]) if holds_out else None
        self._held_out_losses = self._losses(y[held_out]) if holds_out else []

    @cached_property
    def stable(self) -> Coordinates:
        """The coordinates in which the minimum is found."""
        if self.options.is_sparse:  # in any others its zeros would not be exact
            if not self.options.scale:
                require_raw_precision(self.basis, self._centred, self._raw)
            return self.textbook
        to_parameters = None if self.options.scale else self.basis.to_theta
        design = self._design(self._centred, to_parameters)
        if self._is_held_by_penalty:
            return Coordinates(design)
        coordinates = stable_coordinates(design, to_parameters, self.basis.rounding)
        require_precision(self.basis, self._X, coordinates)
        return coordinates

    @cached_property
    def coordinates(self) -> Coordinates:
        """The coordinates in which the chosen optimizer moves."""
        return self.stable if self.optimizer.exact else self.textbook

    @cached_property
    def textbook(self) -> Coordinates:
        """The coordinates on which λ and α act: scaled terms, or raw ones with scaling off."""
        if self.options.scale:
            return Coordinates(self._design(self._centred))
        return Coordinates(self._design(self._raw), self.basis.from_theta, self.basis.to_theta)

    @cached_property
    def _raw(self) -> Matrix:
        return Matrix(self.basis.terms.expand(self.basis.terms.encode(self._X)).T)

    @property
    def _is_held_by_penalty(self) -> bool:
        """On scaled terms the penalty alone bounds the condition, by about m·n/λ."""
        return self.options.scale and self._centred.X.size < 1e9 * self.options.lam

    def require_accurate(self, minimum: Floats) -> None:
        """That a minimum in the stable coordinates is the data's, and not their rounding's."""
        if self.losses[0].gives_probability and not self._is_held_by_penalty:
            for theta in against_reference(self.losses[0], self.losses[0].split(minimum)):
                require_rows_apart(self.basis, self._X, self.stable, theta, self.options)

    def with_lambda(self, lam: float) -> "Problem":
        """The same terms under another penalty."""
        other = copy(self)
        other.options = replace(self.options, lam=lam)
        for name in ("stable", "coordinates", "textbook"):
            vars(other).pop(name, None)
        return other

    def objectives(self, coordinates: Coordinates) -> list[Objective]:
        return [objective_of(coordinates.design, loss) for loss in self.losses]

    def by_classifier(self, parameters: Floats) -> list[Objective]:
        """J by each classifier's own parameters, with the others' as given (k, n)."""
        objectives = zip(range(len(parameters)), cycle(self.objectives(self.textbook)))
        return [objective.of_classifier(k, parameters) for k, objective in objectives]

    def split(self, thetas: Floats) -> Floats:
        """From a θ for each objective to one for each classifier (k, n)."""
        pairs = zip(self.losses, thetas, strict=True)
        return np.concatenate([loss.split(theta) for loss, theta in pairs])

    def starts(self, coordinates: Coordinates) -> Floats:
        """Of each classifier (k, n)."""
        if not self.options.start:
            return np.zeros((len(owners(self.classes)), coordinates.design.X.shape[1]))
        return np.array([self._start(owner, coordinates) for owner in owners(self.classes)])

    def _start(self, owner: int, coordinates: Coordinates) -> Floats:
        theta = self.options.start_of(owner, self.basis.terms)
        if coordinates.from_weights is self.basis.to_theta:  # raw terms: there and back would round
            return theta
        return change_coordinates(self.basis.from_theta @ theta, coordinates.from_weights)

    def held_out_costs(self, objective: int, weights: Floats) -> Floats | None:
        """The mean loss of the held-out rows, if there are any, for each row of `weights`."""
        if (terms := self._held_out_terms) is None:
            return None
        loss = self._held_out_losses[objective]
        height = 1 + 50_000 // (len(terms) * loss.vectors)
        batches = (weights[start : start + height] for start in range(0, len(weights), height))
        return np.concatenate([loss.mean_losses(batch, terms) for batch in batches])

    def _design(self, matrix: Matrix, to_parameters: Floats | None = None) -> Design:
        """The penalty acts on the terms' weights, or on what `to_parameters` makes of them."""
        m, n = matrix.X.shape
        strengths = np.full(n, self.options.lam / m)
        strengths[0] *= self.options.penalise_intercept
        if not self.options.lam:  # where all penalties are the same
            return Design.with_ridge(matrix, strengths)
        if to_parameters is None:
            return Design(matrix, PENALTIES[self.options.penalty].on(strengths))
        if np.count_nonzero(to_parameters[strengths > 0]) == np.count_nonzero(strengths):
            return Design.with_ridge(matrix, strengths * to_parameters.diagonal() ** 2)
        return Design(matrix, L2((np.sqrt(strengths)[:, None] * to_parameters)[strengths > 0]))

    def _losses(self, y: NDArray[Any]) -> list[Loss]:
        if self.classes is None:
            _largest(
                y,
                mark("The target has missing or infinite values. Leave those rows out."),
                mark(
                    "The target has a value as large as {value:.3g}, past the limit of 1e100. "
                    "Use larger units."
                ),
            )
        return MODELS[self.options.model].of_targets(targets_of(y, self.classes))


def targets_of(y: NDArray[Any], classes: NDArray[Any] | None) -> list[Floats]:
    """What each classifier is fitted to: the quantity, or 1 for its class and 0 for the rest."""
    return [y] if classes is None else [(y == label).astype(float) for label in positives(classes)]


def owners(classes: NDArray[Any] | None) -> list[Any]:
    """Whose each classifier is, as `Options.start` names them."""
    return [0] if classes is None else list(positives(classes).tolist())


def positives(classes: NDArray[Any]) -> NDArray[Any]:
    """The class that each classifier is for."""
    return classes[1:] if len(classes) == 2 else classes


def check_size(m: int, n: int, classes: NDArray[Any] | None, options: Options) -> None:
    k = len(owners(classes))
    MODELS[options.model].require(0 if classes is None else len(classes), n)
    if m > limits.MAX_ROWS:
        raise InputError(
            tr(
                "{rows:,} rows are past the limit of {limit:,}. Use a sample.",
                rows=m,
                limit=limits.MAX_ROWS,
            )
        )
    if k > limits.MAX_CLASSES:
        raise InputError(
            tr(
                "{classes:,} classes are past the limit of {limit}. "
                "Merge some, or fit the target as a number with the linear model.",
                classes=k,
                limit=limits.MAX_CLASSES,
            )
        )
    if n > limits.MAX_TERMS and options.interactions:
        raise InputError(
            tr(
                "With these interactions, degree {degree} makes {terms:,} terms, past the limit of "
                "{limit:,}. Use fewer interactions, inputs with fewer levels, or a lower degree.",
                degree=options.degree,
                terms=n,
                limit=limits.MAX_TERMS,
            )
        )
    if n > limits.MAX_TERMS:
        raise InputError(
            tr(
                "Degree {degree} makes {terms:,} terms of these inputs, past the limit of "
                "{limit:,}. Lower the degree, or use fewer inputs.",
                degree=options.degree,
                terms=n,
                limit=limits.MAX_TERMS,
            )
        )
    # Two copies of the terms, and for each classifier its vectors, its history and a Hessian.
    kept = min(options.max_iterations, MAX_KEPT)
    needed = 8 * (2 * m * n + k * (8 * m + 2 * kept * n + n * n))
    if needed > limits.MAX_FIT_BYTES:
        raise InputError(
            tr(
                "{rows:,} rows of {terms:,} terms need about {needed:.1f} GB, past the limit of "
                "{limit:g} GB. Lower the degree, or use fewer rows or inputs.",
                rows=m,
                terms=n,
                needed=needed / 1e9,
                limit=limits.MAX_FIT_BYTES / 1e9,
            )
        )


def _check_magnitude(X: Floats, scale: bool, degree: int) -> None:
    largest = _largest(
        X,
        mark("The inputs have missing or infinite values. Leave those rows out."),
        mark(
            "The inputs have a value as large as {value:.3g}, past the limit of 1e100. "
            "Use larger units."
        ),
    )
    if not scale and largest > limits.MAX_MAGNITUDE ** (1 / degree):
        raise InputError(
            tr(
                "Raw terms of degree {degree} overflow for inputs as large as {largest:.3g}. "
                "Scale the features, or lower the degree.",
                degree=degree,
                largest=largest,
            )
        )


def _largest(values: Floats, if_missing: str, if_huge: str) -> float:
    largest = max(float(values.max()), -float(values.min()))
    if not largest <= limits.MAX_MAGNITUDE:
        raise InputError(tr(if_huge if np.isfinite(largest) else if_missing, value=largest))
    return largest
