"""A fitted model, at its last iterate or at any that was kept."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logreg_gui.limits import InputError
from logreg_gui.model.arrays import Floats, Ints, Mask
from logreg_gui.model.features.scaling import Basis
from logreg_gui.model.fitting.diagnosis import Diagnosis, Status
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.fitting.trace import Trace
from logreg_gui.model.losses import MODELS, Loss
from logreg_gui.model.solvers.conditioning import change_coordinates
from logreg_gui.translation import mark, tr


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """k classifiers: one for two classes or a quantity, and one for each class from three on.

    `step` counts the kept iterates, and is the last by default. A classifier that ended early
    stays at its last iterate while the others go on.
    """

    options: Options
    basis: Basis
    classes: NDArray[Any] | None
    traces: tuple[Trace, ...]
    to_weights: Floats | None  # from the coordinates of the traces to the centred basis
    alpha: float | None  # the step that gradient descent took
    diagnoses: tuple[Diagnosis, ...] = ()  # none while training goes on

    def __repr__(self) -> str:
        status = self.status if self.diagnoses else "training"
        return f"Fit(status='{status}', cost={self.cost:.6g}, theta={self.theta})"

    @property
    def theta(self) -> Floats:
        """θ in the data's units: (n,), or (k, n) from three classes on."""
        thetas = self.thetas_at()
        return thetas[0] if len(thetas) == 1 else thetas

    @property
    def cost(self) -> float:
        """J, which under one-vs-all is the mean over the classifiers."""
        return float(self.costs[:, -1].mean())

    @property
    def status(self) -> Status:
        """While training goes on, that of a run that was stopped here."""
        statuses = (diagnosis.status for diagnosis in self.diagnoses)
        return min(statuses, key=list(Status).index, default=Status.ITERATION_LIMIT)

    @property
    def by_hand(self) -> bool:
        return self.status == Status.MANUAL

    @property
    def family(self) -> type[Loss]:
        return MODELS[self.options.model]

    @property
    def is_one_vs_all(self) -> bool:
        """Whether it has several classifiers, each with a J of its own."""
        return len(self.traces) > 1 and not self.family.joint

    @cached_property
    def iterations(self) -> Ints:
        """The number of the iteration at each step."""
        return max((trace.iterations for trace in self.traces), key=lambda kept: kept[-1])

    @cached_property
    def costs(self) -> Floats:
        """J (k, steps)."""
        return self._by_step([trace.costs for trace in self.traces])

    @cached_property
    def held_out_costs(self) -> Floats | None:
        """The mean loss of the held-out rows (k, steps), if any have a loss."""
        curves = [t.held_out_costs for t in self.traces if t.held_out_costs is not None]
        return self._by_step(curves) if curves and not np.isnan(curves[0]).all() else None

    def predict_proba(self, X: ArrayLike, step: int = -1) -> Floats:
        """h: (m,) for the positive class, or (m, k). Under one-vs-all, sums need not be 1."""
        h = self.family.hypothesis(self.scores(X, step))
        return h[:, 0] if len(self.traces) == 1 else h

    def predict(self, X: ArrayLike, threshold: float = 0.5) -> NDArray[Any]:
        """The class of each row, or its fitted value where the target is a quantity."""
        return self.decide(self.scores(X), threshold)

    def decide(self, z: Floats, threshold: float) -> NDArray[Any]:
        """The same from the scores (m, k)."""
        if self.classes is None:
            return z[:, 0]
        if len(self.classes) == 2:
            return self.classes[(z[:, 0] >= self.family.score_at(threshold)).astype(np.intp)]
        return np.asarray(self.classes[z.argmax(axis=1)])

    @np.errstate(all="ignore")
    def scores(self, X: ArrayLike, step: int = -1) -> Floats:
        """z (m, k), of which each h is a function: θᵀx, unless the family joins the classes."""
        rows = as_rows(X, len(self.basis.terms.levels))
        return self.family.own_scores(self.basis.scores(rows, self.weights_at(step)))

    def weights_at(self, step: int = -1) -> Floats:
        """The coefficients on scaled terms (k, n)."""
        return change_coordinates(self._iterates(step), self.to_weights)

    def thetas_at(self, step: int = -1) -> Floats:
        """θ in the data's units (k, n)."""
        if self._is_on_raw_terms:
            return self._iterates(step)
        return self.weights_at(step) @ self.basis.to_theta.T

    def parameters_at(self, step: int = -1) -> Floats:
        """What λ and α act on (k, n): the weights, or θ with scaling off."""
        if not self.options.scale:
            return self.thetas_at(step)
        weights = self.weights_at(step)
        if self.options.is_sparse and self.by_hand:  # a 0 is rounded on its way through θ
            sizes = np.abs(self.thetas_at(step)) @ np.abs(self.basis.from_theta.T)
            return np.where(np.abs(weights) <= 1e-13 * sizes, 0.0, weights)
        return weights

    def dropped_at(self, step: int = -1) -> Mask:
        """The terms that the penalty holds at exactly 0 (k, n)."""
        dropped = (self.parameters_at(step) == 0) & (self.options.is_sparse and not self.by_hand)
        dropped[:, 0] &= self.options.penalise_intercept
        return np.asarray(dropped)

    def path(self, classifier: int, terms: list[int]) -> Floats:
        """Some of one classifier's parameters at every step (steps, terms)."""
        iterates = self.traces[classifier].thetas
        if self._is_on_raw_terms and not self.options.scale:
            return iterates[:, terms]
        to_parameters = np.eye(len(self.basis.terms)) if self.options.scale else self.basis.to_theta
        rows = to_parameters[terms]
        return iterates @ (rows if self.to_weights is None else rows @ self.to_weights).T

    @property
    def _is_on_raw_terms(self) -> bool:
        return self.to_weights is not None and self.to_weights is self.basis.from_theta

    def _iterates(self, step: int) -> Floats:
        return np.array([trace.thetas[min(step, len(trace.thetas) - 1)] for trace in self.traces])

    def _by_step(self, curves: list[Floats]) -> Floats:
        steps = np.arange(len(self.iterations))
        return np.array([curve.take(steps, mode="clip") for curve in curves])


def as_rows(X: ArrayLike, inputs: int | None = None, name: str = "X") -> Floats:
    """X as (m, inputs). A flat list is a column, or one row where several inputs are expected."""
    try:
        rows = np.asarray(X, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(
            tr(
                "{name} must hold numbers only, in rows of one length: {error}",
                name=name,
                error=error,
            )
        ) from None
    if rows.ndim < 2:
        rows = rows.reshape(-1, 1) if inputs in (None, 1) else rows.reshape(1, -1)
    if rows.ndim > 2 or rows.shape[1] == 0 or inputs not in (None, rows.shape[1]):
        message = mark("X has the shape {shape}; it must be (rows, {inputs}).")
        raise InputError(tr(message, shape=rows.shape, inputs=inputs or tr("inputs")))
    return rows
