"""An approximate Hessian: from a sample, in single precision, and kept for as long as it serves."""

import math

import numpy as np

from logreg_gui.model.arrays import Floats, Ints
from logreg_gui.model.objective import Design, Objective, Point, weighted_gram

MANY_TERMS = 12  # with fewer, the loss of a row costs more than its terms, and shortcuts don't pay
UNDERFLOW = 1e-20  # added where single precision would come near it, which is slow
# The most that inverting may magnify the rounding of a Hessian, by the precision that it has.
MAX_CONDITION: dict[type, float] = {np.float32: 1e6, np.float64: 1e10}
SURE = 1e-4  # a row with less than this share of the mean curvature has no say
NEAR = 1e-5  # a decrease, as a share of J, from which on the Hessian hardly changes
DAMPING = 0.02  # so a step without any curvature is at most 50 times as long as θ
SOON = 12  # steps, from which the rate of progress can be told
# Prices of a Hessian.
CHEAP = 0.3  # take one at every step
EXPENSIVE = 4.0  # try without any at first


class QuasiNewton:
    """Turns gradients into steps, by the inverse of an earlier Hessian with BFGS's corrections.

    It decides only how quickly the minimum is reached. Where that lies is up to the gradient.
    """

    def __init__(self, objective: Objective) -> None:
        self._objective = objective
        m, n = objective.design.X.shape
        worth_sparing = n >= MANY_TERMS and m * n > 15_000
        self._rows = m / 5 + 20 * n if worth_sparing and m > 60 * n else m
        self._price = _price(self._rows, m, n)
        self._precisions = list(MAX_CONDITION) if worth_sparing else []  # that have not failed yet
        self._inverse: Floats | None = None
        if self._price > EXPENSIVE:  # on raw terms the penalty can be far the steeper
            self._inverse = np.diag(1 / (0.5 + objective.design.penalty.hessian.diagonal()))
        self._has_hessian = False
        self._decreases: list[float] = []  # predicted by each step since the Hessian was taken
        self._last: tuple[Floats, Floats] | None = None  # θ and the gradient
        self.is_fresh = False  # the last step came from a Hessian taken on the spot,
        self.is_exact = False  # and that was the true one

    def step(self, point: Point) -> Floats | None:
        """About H⁻¹∇J, or None where it takes Newton's method itself."""
        last, self._last = self._last, (point.theta, point.gradient)
        self.is_fresh = self.is_exact = False
        if self._inverse is not None and self._price > CHEAP:
            if last is not None:
                _bfgs_update(self._inverse, point.theta - last[0], point.gradient - last[1])
            step: Floats = self._inverse.dot(point.gradient)
            self._decreases.append(float(step.dot(point.gradient)) / point.cost)
            if still_serves(self._decreases, self._price):
                return step
        return self._fresh_step(point)

    def _fresh_step(self, point: Point) -> Floats | None:
        if self._has_hessian and self._decreases[-1] < NEAR:
            if self._precisions and not self._objective.design.penalty.acts:
                return None  # rows are being split off, and rough Hessians lose sight of them
            # Otherwise the sample is what failed.
            self._rows = len(self._objective.design.X)
            self._price = _price(self._rows, *self._objective.design.X.shape)
        self._inverse = self._rough_inverse(point)
        self.is_fresh = self._has_hessian = True
        if self._inverse is None:
            self._inverse = sound_inverse(self._objective.hessian(point))
            self.is_exact = True
        if self._inverse is None:
            return None
        step: Floats = self._inverse.dot(point.gradient)
        self._decreases = [float(step.dot(point.gradient)) / point.cost]
        return step if self._decreases[0] > 0 or not step.any() else None

    def _rough_inverse(self, point: Point) -> Floats | None:
        """From the rows that have most of the curvature, in the least precision that will do."""
        if not self._precisions:
            return None
        design = self._objective.design
        rows = None
        weights = self._objective.curvatures(point)
        if self._rows < len(weights):
            rows, counts = importance_sample(design, weights * design.matrix.row_sizes, self._rows)
            weights = weights[rows] * counts
        elif 2 * len(unsure := np.flatnonzero(weights > SURE * weights.mean())) < len(weights):
            rows, weights = unsure, weights[unsure]
        weights = weights + UNDERFLOW
        held = design.penalty.hessian + damping(self._objective, point, len(point.theta))
        while self._precisions:
            precision = self._precisions[0]
            gram = weighted_gram(design.matrix.single, weights.astype(precision), rows)
            inverse = sound_inverse(gram / len(design.X) + held, precision)
            if inverse is not None:
                return inverse
            del self._precisions[0]
        return None


def damping(objective: Objective, point: Point, size: int) -> Floats | float:
    """Levenberg's, fading with the gradient. Without a penalty, a term that bears only on rows
    far from the boundary has next to no curvature, and its step would be wild.
    """
    if objective.design.penalty.acts:
        return 0.0
    reach = (1 + np.linalg.norm(point.theta)) / DAMPING
    return np.asarray(np.linalg.norm(point.gradient) / reach * np.eye(size))


def still_serves(decreases: list[float], price: float) -> bool:
    """Whether going on at the present rate is cheaper than a new Hessian and its steps."""
    age = len(decreases) - 1
    if not decreases[-1] > 0:
        return False
    if age <= min(price / 2, SOON):  # too soon to tell
        return True
    span = (age + 2) // 3
    rate = math.log10(decreases[-1 - span] / decreases[-1]) / span  # orders of magnitude a step
    orders_left = math.log10(decreases[-1]) + 20
    return bool(orders_left < rate * (price + 5 + orders_left / 3))


def _price(rows: float, m: int, n: int) -> float:
    """What a Hessian from so many rows costs, counted in steps."""
    return (rows * n * (n + 40) + 3 * n**3) / (12 * m * (n + 20) + 2e6)


def _bfgs_update(inverse: Floats, move: Floats, change: Floats) -> None:
    """BFGS: the least change after which the inverse turns the gradient's change into θ's."""
    if (curvature := move.dot(change)) > 0:
        guess = inverse.dot(change)
        pair = np.array([(1 + change.dot(guess) / curvature) / 2 * move - guess, move / curvature])
        inverse += pair.T.dot(pair[::-1])


def sound_inverse(hessian: Floats, precision: type = np.float64) -> Floats | None:
    """Unless the Hessian is too nearly singular for its precision."""
    scale = hessian.diagonal() ** -0.5
    scales = scale * scale[:, None]  # or elimination would drown the small rows in the large
    try:
        inverse = np.linalg.inv(hessian * scales)
    except np.linalg.LinAlgError:
        return None
    sizes = inverse.diagonal()
    sound = np.minimum.reduce(sizes) > 0.5 and np.maximum.reduce(sizes) < MAX_CONDITION[precision]
    return np.asarray(inverse * scales) if sound else None


def importance_sample(design: Design, importance: Floats, count: float) -> tuple[Ints, Floats]:
    """Up to about `count` rows, and how many each of them stands for."""
    chances = importance * (count / importance.sum())
    rows = np.flatnonzero(design.matrix.random_keys < chances)
    return rows, 1 / np.minimum(chances[rows], 1)
