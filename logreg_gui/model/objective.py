"""J(θ), its gradient and its Hessian: the one objective that every optimizer works on."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from logreg_gui.model.arrays import Floats, row_blocks
from logreg_gui.model.losses import Loss

# An optimizer at work yields θ and J, from the start on. If it ends by itself, it returns how
# far it judges J to be above the minimum, or None where it cannot tell.
Steps = Generator[tuple[Floats, float], None, float | None]


@dataclass(frozen=True)
class Design:
    """The terms X (m, n) and the penalty ½‖Pθ‖², shared by the classifiers of one-vs-all.

    In the textbook's coordinates P is √(λ/m) times the identity without the intercept's row,
    which makes the penalty λ/(2m) · Σ θⱼ², j ≥ 1. At λ = 0 it has no rows.
    """

    X: Floats
    P: Floats

    @cached_property
    def penalty_hessian(self) -> Floats:
        return self.P.T @ self.P

    @cached_property
    def gram(self) -> Floats:
        """XᵀX / m."""
        return self.X.T @ self.X / len(self.X)


class Point(NamedTuple):
    """The objective at one θ."""

    theta: Floats
    cost: float
    gradient: Floats
    z: Floats
    slopes: Floats


@dataclass
class Objective:
    """J = mean loss(Xθ, y) + ½‖Pθ‖²."""

    design: Design
    loss: Loss
    evaluations: int = 0  # of J with its gradient, so far

    def at(self, theta: Floats) -> Point:
        """J and its gradient Xᵀ·slopes/m + PᵀPθ. For log loss the slopes are h − y."""
        X, P = self.design.X, self.design.P
        m = len(X)
        self.evaluations += 1
        z = X @ theta
        losses, slopes = self.loss.values_and_slopes(z)
        penalised = P @ theta
        cost = float(losses.sum()) / m + float(penalised @ penalised) / 2
        return Point(theta, cost, slopes @ X / m + penalised @ P, z, slopes)

    def hessian(self, point: Point) -> Floats:
        """Xᵀ·diag(curvatures)·X/m + PᵀP."""
        design = self.design
        if not (self.loss.logistic and point.theta.any()):  # every example curves alike
            curvature: float = self.loss.curvatures(point.z[:1], point.slopes[:1])[0]
            return curvature * design.gram + design.penalty_hessian
        X = design.X
        weights = self.loss.curvatures(point.z, point.slopes) / len(X)
        hessian = design.penalty_hessian.copy()
        for block in row_blocks(*X.shape):
            if self.loss.convex:  # AᵀA takes half the work of AᵀB
                weighted = X[block].T * np.sqrt(weights[block])
                hessian += weighted @ weighted.T
            else:
                hessian += (X[block].T * weights[block]) @ X[block]
        return hessian

    def hessian_root(self, point: Point) -> Floats:
        """R with RᵀR the Hessian of a convex J. It keeps twice the digits of the Hessian itself."""
        X = self.design.X
        weights = np.sqrt(self.loss.curvatures(point.z, point.slopes) / len(X))
        return triangular_factor(X, weights, self.design.P)


def triangular_factor(X: Floats, row_weights: Floats, more_rows: Floats | None = None) -> Floats:
    """R (n, n) of the QR decomposition of weighted rows, a block at a time to spare memory."""
    m, n = X.shape
    R: Floats = np.zeros((n, n))
    height = max(4096, 4 * n)
    for start in range(0, m, height):
        rows = slice(start, start + height)
        R = _stacked_factor(X[rows] * row_weights[rows, None], R)
    return R if more_rows is None else _stacked_factor(R, more_rows)


def _stacked_factor(top: Floats, bottom: Floats) -> Floats:
    return np.asarray(np.linalg.qr(np.vstack([top, bottom]), mode="r"))
