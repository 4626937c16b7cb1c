"""Automatic for softmax: L-BFGS on a rough Hessian, from the fit to a sample of the rows.

It decides how soon the minimum is reached, never where it is. At any sign of trouble, Newton's
method takes over.
"""

from collections.abc import Callable, Generator
from itertools import islice

import numpy as np

from logreg_gui.model.arrays import Floats
from logreg_gui.model.objective import Design, Matrix, Point, Steps, weighted_gram
from logreg_gui.model.penalties.l2 import L2
from logreg_gui.model.softmax.family import Softmax
from logreg_gui.model.softmax.objective import SoftmaxObjective
from logreg_gui.model.solvers.accelerator.hessian import (
    CHEAP,
    NEAR,
    damping,
    importance_sample,
    sound_inverse,
    still_serves,
)
from logreg_gui.model.solvers.accelerator.steps import ROUGH, line_search
from logreg_gui.model.solvers.automatic import automatic, newton_from
from logreg_gui.model.solvers.newton import is_saturated, separated_cost

MAX_QUICK_STEPS = 200
MEMORY = 12  # steps that L-BFGS corrects by
DEAR = 8.0  # a price of the whole Hessian, in steps, above which each class gets its own block
LEAST_H = 1e-9  # so that products in single precision stay clear of underflow, which is slow

Inverse = Callable[[Floats], Floats]


@automatic.register(SoftmaxObjective)
def _automatic(objective: SoftmaxObjective, theta: Floats) -> Steps:
    point = yield from _warm_start(objective, theta)
    unfinished = yield from _quick_steps(objective, point, _precision(objective))
    if unfinished is None:
        return 0.0
    return (yield from newton_from(objective, unfinished))


def _precision(objective: SoftmaxObjective) -> float:
    """The predicted decrease, as a share of J, at which that step is the last."""
    m = len(objective.loss.y)
    if not objective.design.penalty.acts:  # a single row that is split off must have run off
        return min(1e-17, 1e-13 / m)
    return 1e-14 if m * objective.size > 200_000 else 1e-17  # θ has seven digits, or nine


def _warm_start(
    objective: SoftmaxObjective, theta: Floats
) -> Generator[tuple[Floats, float], None, Point]:
    """From zero, the first step is to a rough fit of a sample, if that is any better."""
    design, loss, penalty = objective.design, objective.loss, objective.class_penalty
    m, least = len(loss.y), 20 * objective.size + 500
    if theta.any() or m < 3 * least or not isinstance(penalty, L2):
        point = objective.at(theta)
        yield theta, point.cost
        return point
    yield theta, loss.at_zero
    rows = np.flatnonzero(design.matrix.random_keys < 1 / 20 + least / m)
    matrix = Matrix(design.X.T.take(rows, axis=1).T)
    part = Design(matrix, penalty.for_sample(len(rows) / m, 1e-3 / m))
    sample = SoftmaxObjective(part, Softmax(loss.y.T.take(rows, axis=1).T))
    path = list(islice(_quick_steps(sample, sample.at(theta), ROUGH / 30), 20))
    if path and (point := objective.at(path[-1][0])).cost < loss.at_zero:
        yield point.theta, point.cost
        return point
    return objective.at(theta)


def _quick_steps(
    objective: SoftmaxObjective, point: Point, precision: float
) -> Generator[tuple[Floats, float], None, Floats | None]:
    """Returns None at the minimum, and otherwise the θ from which to go on with more care."""
    quasi_newton = _QuasiNewton(objective)
    floor = separated_cost(objective)
    last = np.inf
    for _ in range(MAX_QUICK_STEPS):
        if point.cost < floor:
            return None
        if is_saturated(objective, point) or (step := quasi_newton.step(point)) is None:
            break
        decrease = float(step.dot(point.gradient)) / 2
        if decrease <= precision * point.cost:
            if precision < NEAR and not _is_slight(objective, step):
                break  # J has settled, but the scores run off
            yield point.theta - step, point.cost - decrease
            return None
        stalled = quasi_newton.is_fresh and last / 4 < decrease < 1e-14 * point.cost
        if stalled or (after := line_search(objective.at, point, step, decrease)) is None:
            break
        point, last = after, decrease
        yield point.theta, point.cost
    return point.theta


def _is_slight(objective: SoftmaxObjective, step: Floats) -> bool:
    """Scaled terms are at most √m, which mostly settles it without a pass over them."""
    bound = np.sqrt(len(objective.loss.y)) * np.abs(step).sum()
    return bool(bound < 1e-3 or np.abs(objective.scores(step)).max() < 1e-3)


class _QuasiNewton:
    """Turns gradients into steps, by the inverse of an earlier Hessian and the steps since."""

    def __init__(self, objective: SoftmaxObjective) -> None:
        self._objective = objective
        m = len(objective.loss.y)
        self._rows = min(m, m / 20 + 12 * objective.size + 300)
        self._by_class = False
        self._by_class = self._price > DEAR
        self._inverse: Inverse | None = None
        self._memory: list[tuple[Floats, Floats, float]] = []
        self._decreases: list[float] = []  # predicted by each step since the Hessian was taken
        self._last: Point | None = None
        self._steps = 0
        self.is_fresh = False

    @property
    def _price(self) -> float:
        """What a Hessian costs, counted in steps."""
        (m, k), n = self._objective.loss.y.shape, self._objective.design.X.shape[1]
        blocks, size = (k, n) if self._by_class else (1, k * n)
        work = blocks * (self._rows * size * (size + 60) + 6 * size**3 + 2e6)
        return float(work / (8 * m * k * (n + 40) + 4e6))

    def step(self, point: Point) -> Floats | None:
        """About H⁻¹∇J, or None where the Hessian is too nearly singular."""
        last, self._last = self._last, point
        self._steps += 1
        self.is_fresh = False
        if self._inverse and last and self._price > CHEAP:
            move, change = point.theta - last.theta, point.gradient - last.gradient
            if (curvature := float(move.dot(change))) > 0:
                self._memory = [*self._memory[1 - MEMORY :], (move, change, curvature)]
            step = self._corrected(self._inverse, point.gradient)
            self._decreases.append(float(step.dot(point.gradient)) / point.cost)
            if self._is_settled or still_serves(self._decreases, self._price):
                return step
        return self._fresh_step(point)

    @property
    def _is_settled(self) -> bool:
        """Blocks that were taken near the minimum are as good as blocks get."""
        near = self._by_class and self._decreases[-1] > 0 and self._decreases[0] < 100 * NEAR
        return near and not self._blocks_have_failed

    @property
    def _blocks_have_failed(self) -> bool:
        return self._steps > 60 + self._objective.size / 30

    def _fresh_step(self, point: Point) -> Floats | None:
        if self._decreases and self._decreases[0] < NEAR:  # then the sample is what failed
            self._rows = len(self._objective.loss.y)
        if self._by_class and self._blocks_have_failed:
            self._by_class = False
        self._inverse = self._rough_inverse(point)
        if self._inverse is None:
            return None
        self._memory = self._memory if self._by_class else []
        step = self._corrected(self._inverse, point.gradient)
        self._decreases = [float(step.dot(point.gradient)) / point.cost]
        self.is_fresh = not self._by_class
        return step if self._decreases[0] > 0 or not step.any() else None

    def _corrected(self, inverse: Inverse, gradient: Floats) -> Floats:
        """The two loops of L-BFGS."""
        shares = []
        for move, change, curvature in reversed(self._memory):
            shares.append(move.dot(gradient) / curvature)
            gradient = gradient - shares[-1] * change
        step = inverse(gradient)
        if self._by_class and self._memory:  # blocks have the shape of the Hessian, not its size
            _, change, curvature = self._memory[-1]
            step *= curvature / change.dot(inverse(change))
        for move, change, curvature in self._memory:
            step += (shares.pop() - change.dot(step) / curvature) * move
        return step

    def _rough_inverse(self, point: Point) -> Inverse | None:
        objective = self._objective
        design, m = objective.design, len(objective.loss.y)
        if not point.theta.any():  # every h is 1/k, and the classes do not interact
            block = design.matrix.gram / (objective.loss.vectors + 1)
            if (one := sound_inverse(block + objective.class_penalty.hessian)) is None:
                return None
            return lambda gradient: (gradient.reshape(-1, len(one)) @ one).ravel()
        if m * objective.size > 20_000 and (inverse := self._sampled_inverse(point)):
            return inverse
        self._by_class = False
        whole = sound_inverse(objective.hessian(point))
        return None if whole is None else whole.dot

    def _sampled_inverse(self, point: Point) -> Inverse | None:
        """From the rows that have most of the curvature, in single precision."""
        objective = self._objective
        design, loss, m = objective.design, objective.loss, len(objective.loss.y)
        X, h = design.matrix.single, np.maximum(objective.probabilities(point), LEAST_H)
        weights = np.full(m, 1 / m)
        if self._rows < m:
            curvatures = np.maximum(1 - np.einsum("km,km->m", h, h), LEAST_H)
            rows, counts = importance_sample(
                design, curvatures * design.matrix.row_sizes, self._rows
            )
            X, h, weights = X.T.take(rows, axis=1).T, h.take(rows, axis=1), counts / m
        if not self._by_class:
            hessian = objective.hessian_on(X, (h * np.sqrt(weights)).astype(np.float32))
            whole = sound_inverse(hessian + damping(objective, point, len(hessian)), np.float32)
            return None if whole is None else whole.dot
        blocks = []
        of_each = objective.class_penalty.hessian + damping(objective, point, X.shape[1])
        for curvatures in (h * (1 + LEAST_H - h) * weights).astype(np.float32):
            rows = np.flatnonzero(curvatures > 1e-3 * curvatures.mean())
            gram = weighted_gram(X, curvatures[rows], rows)
            block = sound_inverse(gram + of_each, np.float32)
            if block is None:
                return None
            blocks.append(block)
        inverses = np.array(blocks)
        return lambda gradient: loss.joined((inverses @ loss.split(gradient)[..., None])[..., 0])
