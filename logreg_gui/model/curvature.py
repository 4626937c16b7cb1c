"""A cheap stand-in for the Hessian: taken roughly, and kept for as long as it serves."""

import math
from collections import deque

import numpy as np
from scipy.linalg.lapack import dpotrs

from logreg_gui.model.arrays import Floats
from logreg_gui.model.newton import cholesky
from logreg_gui.model.objective import Objective, Point, weighted_gram
from logreg_gui.model.sampling import draw

MEMORY = 20  # steps
MANY_TERMS = 12  # with fewer, the loss of a row costs more than its terms, and shortcuts don't pay
UNDERFLOW = 1e-20  # added where single precision would come near it, which is slow
# A price is what a Hessian costs, counted in steps.
CHEAP = 0.3  # take one at every step
DEAR = 4.0  # try without any at first


class Curvature:
    """Turns gradients into steps, by an earlier Hessian and the BFGS corrections to it since.

    It decides only how quickly the minimum is reached. Where that lies is up to the gradient.
    """

    def __init__(self, objective: Objective) -> None:
        self._objective = objective
        m, n = objective.design.X.shape
        worth_sparing = n >= MANY_TERMS and m * n > 15_000
        self._rows = m / 5 + 20 * n if worth_sparing and m > 60 * n else m
        self._price = (self._rows * n * (n + 40) + n**3 / 2) / (12 * m * (n + 20) + 2e6)
        # Those that have not failed yet, with the least pivot that each can vouch for.
        self._precisions = [(np.float32, 1e-5), (np.float64, 1e-9)] if worth_sparing else []
        self._factor: Floats | None = None  # of the Hessian; None stands for the identity
        self._moves: deque[tuple[Floats, Floats, float]] = deque(maxlen=MEMORY)
        self._falls: list[float] = []  # promised by each step since the Hessian was taken
        self._last: Point | None = None
        self.is_fresh = False  # the last step came from a Hessian taken on the spot,
        self.is_exact = False  # and that was the true one

    def step(self, point: Point) -> Floats | None:
        """About H⁻¹∇J, or None where the Hessian is too nearly singular."""
        last, self._last = self._last, point
        self.is_fresh = self.is_exact = False
        if self._price > (DEAR if last is None else CHEAP):
            if last is not None:
                self._learn(point.theta - last.theta, point.gradient - last.gradient)
            step = self._solve(point)
            if self._still_serves():
                return step
        self._moves.clear()
        self._falls.clear()
        self._factor, self.is_fresh = self._rough_factor(point), True
        if self._factor is None:
            self._factor, self.is_exact = cholesky(self._objective.hessian(point)), True
        return None if self._factor is None else self._solve(point)

    def _still_serves(self) -> bool:
        """Whether going on at the present rate is cheaper than a new Hessian and its steps."""
        falls, age = self._falls, len(self._falls) - 1
        if not falls[-1] > 0:
            return False
        if age <= self._price / 2:  # too soon to tell
            return True
        span = (age + 2) // 3
        digits_a_step = math.log10(falls[-1 - span] / falls[-1]) / span
        digits_wanted = math.log10(falls[-1]) + 20
        return bool(digits_wanted < digits_a_step * (self._price + 5 + digits_wanted / 3))

    def _rough_factor(self, point: Point) -> Floats | None:
        """From the rows that have most of the curvature, in the least precision that will do."""
        if not self._precisions:
            return None
        design, rows = self._objective.design, None
        weights = self._objective.loss.curvatures(point.z, point.slopes)
        if self._rows < len(weights):
            rows, counts = draw(design, weights * design.row_sizes, self._rows)
            weights = weights[rows] * counts
        weights = weights + UNDERFLOW
        while self._precisions:
            precision, least_pivot = self._precisions[0]
            gram = weighted_gram(design.single, weights.astype(precision), rows) / len(design.X)
            if (factor := cholesky(gram + design.penalty_hessian, least_pivot)) is not None:
                return factor
            del self._precisions[0]
        return None

    def _learn(self, move: Floats, change: Floats) -> None:
        if (bend := float(move.dot(change))) > 0:
            self._moves.append((move, change, bend))

    def _solve(self, point: Point) -> Floats:
        """The two loops of L-BFGS, around the Hessian's own answer."""
        step, shares = point.gradient, []
        for move, change, bend in reversed(self._moves):
            shares.append(move.dot(step) / bend)
            step = step - shares[-1] * change
        if self._factor is not None:
            step = dpotrs(self._factor, step)[0]
        elif self._moves:
            _, change, bend = self._moves[-1]
            step = step * (bend / change.dot(change))
        else:
            step = 2 * step
        for move, change, bend in self._moves:
            step = step + (shares.pop() - change.dot(step) / bend) * move
        self._falls.append(float(step.dot(point.gradient)) / point.cost)
        return step
