"""Data and options, checked and made ready for the optimizers."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logreg_gui.model import limits
from logreg_gui.model.arrays import Floats, Mask
from logreg_gui.model.basis import Basis
from logreg_gui.model.limits import InputError
from logreg_gui.model.losses import MODELS, Loss
from logreg_gui.model.objective import Design, Objective
from logreg_gui.model.optimizers import OPTIMIZERS
from logreg_gui.model.options import Options
from logreg_gui.model.spaces import Space, stable_space
from logreg_gui.model.terms import count_terms, shared_terms
from logreg_gui.model.trace import MAX_KEPT


class Problem:
    """One objective for each classifier: one in all for two classes or a quantity, else one each.

    `classes` lists the values of y to tell apart, the positive one last of two; None makes y a
    quantity. `levels` is as in `Terms`. Rows that are `held_out` are scored, never fitted.
    """

    @np.errstate(all="ignore")
    def __init__(
        self,
        X: Floats,
        y: NDArray[Any],
        classes: NDArray[Any] | None,
        options: Options,
        levels: tuple[int, ...] | None = None,
        held_out: Mask | None = None,
    ) -> None:
        levels = levels or (0,) * X.shape[1]
        _check_size(len(X), count_terms(levels, options.degree), classes, options)
        _check_magnitude(X, options)
        self.options, self.classes = options, classes
        self.optimizer = OPTIMIZERS[options.optimizer]
        terms = shared_terms(levels, options.degree)
        holds_out = held_out is not None and held_out.any()
        training = ~held_out if held_out is not None and holds_out else slice(None)
        self._X = X[training]
        self.basis, self._centred = Basis.learn(terms, self._X)
        if not np.abs(self.basis.to_theta).max() < limits.MAX_MAGNITUDE:
            raise InputError(
                f"The inputs vary too little for θ to be written out at degree {options.degree}. "
                "Lower the degree, or give the inputs in other units."
            )
        self.losses = self._losses(y[training])
        self.held_out_terms = self.basis.transform(X[held_out]) if holds_out else None
        self.held_out_losses = self._losses(y[held_out]) if holds_out else []

    @cached_property
    def stable(self) -> Space:
        """The coordinates in which the minimum is found."""
        to_parameters = None if self.options.scale else self.basis.to_theta
        return stable_space(Design(self._centred, self._penalty(to_parameters)), to_parameters)

    @cached_property
    def space(self) -> Space:
        """The coordinates in which the chosen optimizer moves."""
        if self.optimizer.exact:
            return self.stable
        if self.options.scale:
            return Space(Design(self._centred, self._penalty(None)))
        raw = self.basis.terms.expand(self.basis.terms.encode(self._X)).T
        return Space(Design(raw, self._penalty(None)), self.basis.from_theta, self.basis.to_theta)

    def objectives(self, space: Space) -> list[Objective]:
        return [Objective(space.design, loss) for loss in self.losses]

    def _penalty(self, to_parameters: Floats | None) -> Floats:
        m, n = self._centred.shape
        if self.options.lam == 0:
            return np.zeros((0, n))
        parameters = np.eye(n) if to_parameters is None else to_parameters
        return np.asarray(np.sqrt(self.options.lam / m) * parameters[1:])

    def _losses(self, y: NDArray[Any]) -> list[Loss]:
        family = MODELS[self.options.model]
        if self.classes is None:
            _require_moderate(y, "The target has")
            return [family(y)]
        return [family((y == label).astype(float)) for label in positives(self.classes)]


def positives(classes: NDArray[Any]) -> NDArray[Any]:
    """The class that each classifier is for."""
    return classes[1:] if len(classes) == 2 else classes


def _check_size(m: int, n: int, classes: NDArray[Any] | None, options: Options) -> None:
    k = 1 if classes is None else len(positives(classes))
    if m > limits.MAX_ROWS:
        raise InputError(f"{m:,} rows are past the limit of {limits.MAX_ROWS:,}. Use a sample.")
    if k > limits.MAX_CLASSES:
        raise InputError(
            f"{k:,} classes are past the limit of {limits.MAX_CLASSES}. "
            "Merge some, or fit the target as a number with the linear model."
        )
    if n > limits.MAX_TERMS:
        raise InputError(
            f"Degree {options.degree} makes {n:,} terms of these inputs, past the limit of "
            f"{limits.MAX_TERMS:,}. Lower the degree, or use fewer inputs."
        )
    # Two copies of the terms, and for each classifier its vectors, its history and a Hessian.
    kept = min(options.max_iterations, MAX_KEPT)
    needed = 8 * (2 * m * n + k * (8 * m + 2 * kept * n + n * n))
    if needed > limits.MAX_FIT_BYTES:
        raise InputError(
            f"{m:,} rows of {n:,} terms need about {needed / 1e9:.1f} GB, past the limit of "
            f"{limits.MAX_FIT_BYTES / 1e9:g} GB. Lower the degree, or use fewer rows or inputs."
        )


def _check_magnitude(X: Floats, options: Options) -> None:
    largest = _require_moderate(X, "The inputs have")
    if not options.scale and largest > limits.MAX_MAGNITUDE ** (1 / options.degree):
        raise InputError(
            f"Raw terms of degree {options.degree} overflow for inputs as large as {largest:.3g}. "
            "Scale the features, or lower the degree."
        )


def _require_moderate(values: Floats, subject: str) -> float:
    largest = max(float(values.max()), -float(values.min()))
    if not np.isfinite(largest):
        raise InputError(f"{subject} missing or infinite values. Leave those rows out.")
    if largest > limits.MAX_MAGNITUDE:
        raise InputError(
            f"{subject} a value as large as {largest:.3g}, past the limit of 1e100. "
            "Use larger units."
        )
    return largest
