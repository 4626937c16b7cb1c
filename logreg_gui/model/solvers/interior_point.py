"""An interior-point method, for classes that only a faint penalty keeps from being split.

There the log loss is a wall for each row, and Newton's method meets them one by one, in hundreds
of steps. This one feels them all from afar. It treats each row's chance of being wrong, g(−margin),
as an unknown of its own, which a fading barrier keeps away from 0 and 1 (Mehrotra's scheme).
"""

from collections.abc import Generator

import numpy as np

from logreg_gui.model.arrays import Floats
from logreg_gui.model.objective import Objective, triangular_factor, weighted_gram
from logreg_gui.model.solvers.conditioning import is_definite
from logreg_gui.model.solvers.newton import separated_cost

MAX_STEPS = 100
FIRST_DUAL = 1e3
MANY_TERMS = 50  # on fewer, even a crawl is soon over
FEW_ROWS = 5  # for each term
FAINT = 1e-8  # λ/m
SIDES = np.array([[1], [-1]])  # as the chance of being wrong rises, that of being right falls


def will_crawl(objective: Objective) -> bool:
    """Whether Newton's method is likely to: so few rows can be split, and little holds θ back."""
    m, n = objective.design.X.shape
    penalty = objective.design.penalty
    if n < MANY_TERMS or m > FEW_ROWS * n or not penalty.acts:
        return False
    return bool(np.count_nonzero(penalty.hessian.diagonal() < FAINT) > 1 + n / 10)


def approach(objective: Objective, known: Floats) -> Generator[tuple[Floats, float], None, Floats]:
    """Close to the minimum of a penalised log loss. What it gives is never worse than `known`."""
    best = objective.at(known)
    separated = separated_cost(objective)
    path = _CentralPath(objective)
    for _ in range(MAX_STEPS):
        try:
            path.advance()
        except np.linalg.LinAlgError:
            break
        if (point := objective.at(path.theta)).cost < best.cost:
            best = point
        yield best.theta, best.cost
        if best.cost < separated or not path.barrier > 1e-8 * best.cost:
            break
    return best.theta


class _CentralPath:
    def __init__(self, objective: Objective) -> None:
        self._X = objective.design.X
        self._signs = 2 * objective.loss.y - 1
        m, n = self._X.shape
        self._P = objective.design.penalty.root * np.sqrt(m)
        self.theta = np.zeros(n)
        self._chances = np.full((2, m), 0.5)  # of being wrong, and of being right
        self._duals = np.full((2, m), FIRST_DUAL)  # the multipliers that keep those above 0

    @property
    def barrier(self) -> float:
        return float((self._chances * self._duals).mean())

    def advance(self) -> None:
        """Try a step with no barrier, to see how far that can be lowered. Then take one with it."""
        chances, duals = self._chances, self._duals
        weights = 1 / ((1 + duals) / chances).sum(axis=0)
        inverse = np.asarray(np.linalg.inv(self._factor(weights)))
        _, chance_moves, dual_moves, share = self._step(weights, inverse, 0 * chances)
        left = ((chances + share * chance_moves) * (duals + share * dual_moves)).mean()
        barrier = self.barrier * max((left / self.barrier) ** 3, 0.01)
        aims = barrier - share * chance_moves * dual_moves
        move, chance_moves, dual_moves, share = self._step(weights, inverse, aims)
        self.theta = self.theta + share * move
        self._chances, self._duals = chances + share * chance_moves, duals + share * dual_moves

    def _factor(self, weights: Floats) -> Floats:
        """R, where RᵀR is the matrix of the step. QR keeps more digits, but costs far more."""
        matrix = weighted_gram(self._X, weights) + self._P.T @ self._P
        if is_definite(matrix, 1e-13):
            return np.linalg.cholesky(matrix).T
        return triangular_factor(self._X, np.sqrt(weights), self._P)

    def _step(
        self, weights: Floats, inverse: Floats, aims: Floats
    ) -> tuple[Floats, Floats, Floats, float]:
        """Newton's step to where chance × dual = aim, and the share of it that keeps both > 0."""
        X, P, signs, chances, duals = self._X, self._P, self._signs, self._chances, self._duals
        residual = (SIDES * (aims / chances - np.log(chances))).sum(axis=0) - signs * (
            X @ self.theta
        )
        pull = (signs * (chances[0] + weights * residual)) @ X - P @ self.theta @ P
        move = inverse @ (pull @ inverse)
        chance_moves = SIDES * weights * (residual - signs * (X @ move))
        dual_moves = (aims - duals * chance_moves) / chances - duals
        worst = -min((chance_moves / chances).min(), (dual_moves / duals).min())
        return move, chance_moves, dual_moves, 0.99 / max(float(worst), 0.99)
