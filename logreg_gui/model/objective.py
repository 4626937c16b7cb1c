"""J(θ), its gradient and its Hessian: the one objective that every optimizer works on."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from logreg_gui.model.arrays import Floats, row_blocks
from logreg_gui.model.design import Design, triangular_factor, weighted_gram
from logreg_gui.model.losses import Loss

# An optimizer at work yields θ and J, from the start on. If it ends by itself, it returns how
# far it judges J to be above the minimum, or None where it cannot tell.
Steps = Generator[tuple[Floats, float], None, float | None]


class Point(NamedTuple):
    """The objective at one θ."""

    theta: Floats
    cost: float
    gradient: Floats
    blocks: list[tuple[Floats, Floats]]  # z and the slopes, for each block of rows

    @property
    def z(self) -> Floats:
        return np.concatenate([z for z, _ in self.blocks])

    @property
    def slopes(self) -> Floats:
        return np.concatenate([slopes for _, slopes in self.blocks])


@dataclass
class Objective:
    """J = mean loss(Xθ, y) + ½‖Pθ‖²."""

    design: Design
    loss: Loss
    evaluations: int = 0  # of J with its gradient, so far

    def at(self, theta: Floats) -> Point:
        """J and its gradient Xᵀ·slopes/m + PᵀPθ. For log loss the slopes are h − y."""
        self.evaluations += 1
        m, blocks = len(self.loss.y), []
        cost, gradient = self.design.penalty(theta)
        for rows, X in self.design.matrix.blocks:
            z = X @ theta
            losses, slopes = self.loss.values_and_slopes(z, rows)
            cost += float(np.add.reduce(losses)) / m
            gradient += slopes @ X / m
            blocks.append((z, slopes))
        return Point(theta, cost, gradient, blocks)

    def curvatures(self, point: Point) -> Floats:
        """Of each row's loss. For log loss they are h(1 − h)."""
        blocks = zip(point.blocks, self.design.matrix.blocks, strict=True)
        return np.concatenate([self.loss.curvatures(*found, rows) for found, (rows, _) in blocks])

    def hessian(self, point: Point) -> Floats:
        """Xᵀ·diag(curvatures)·X/m + PᵀP."""
        design, X = self.design, self.design.X
        curvatures = self.curvatures(point)
        first: float = curvatures[0]
        if first == curvatures[-1] and (curvatures == first).all():  # linear, or θ = 0
            return first * design.matrix.gram + design.penalty_hessian
        if self.loss.convex:
            return weighted_gram(X, curvatures / len(X)) + design.penalty_hessian
        pieces = ((X[block].T * curvatures[block]) @ X[block] for block in row_blocks(*X.shape))
        return sum(pieces) / len(X) + design.penalty_hessian

    def hessian_root(self, point: Point) -> Floats:
        """R with RᵀR the Hessian of a convex J. It keeps twice the digits of the Hessian itself."""
        X = self.design.X
        weights = np.sqrt(self.curvatures(point) / len(X))
        counts = weights > 1e-20
        if 2 * np.count_nonzero(counts) < len(X):  # the rest are so sure that they have no say
            X, weights = X[counts], weights[counts]
        return triangular_factor(X, weights, self.design.P)
