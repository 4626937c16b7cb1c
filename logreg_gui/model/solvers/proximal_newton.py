"""The proximal Newton method, for a convex loss with the L1 penalty.

Each step minimises the loss's quadratic model plus the penalty itself, so its zeros are exact.
What that step would gain is 0 just where the optimality conditions hold, and so it is the test.
"""

import numpy as np

from logreg_gui.model.arrays import Floats, Ints, row_blocks
from logreg_gui.model.objective import Design, Objective, Point, Steps, triangular_factor
from logreg_gui.model.penalties.l1 import L1
from logreg_gui.model.solvers.active_set import FactoredModel, QuadraticModel
from logreg_gui.model.solvers.newton import MAX_IDLE, MAX_STEPS, SATURATED, separated_cost

SMALL = 20_000  # entries of X, of which it does not pay to pick the terms that matter
PATIENCE = 15  # steps, after which the Hessian's rounding may be what holds the search up


def proximal_newton(objective: Objective, theta: Floats) -> Steps:
    search = _Search(objective)
    negligible = objective.loss.negligible
    floor = separated_cost(objective)
    point = search.at(theta)
    yield theta, point.cost
    if objective.loss.gives_probability and point.cost > SATURATED:
        point = search.at(np.zeros_like(theta))
        yield point.theta, point.cost
    idle = 0
    for step in range(1, MAX_STEPS):
        model, target = search.step_from(point)
        gain = model.gain
        stuck = True
        if (
            gain > 1e-22 * point.cost + negligible / 1e6
            or ((target == 0) != (point.theta == 0)).any()
        ):
            before = point
            point = search.towards(point, target, gain)
            if point is not before:
                yield point.theta, point.cost
            idle += point.cost >= before.cost
            stuck = point is before or idle >= MAX_IDLE
            if point.cost < floor:
                return 0.0
        # Convergence is quadratic, so after so small a step nothing is left to gain.
        close = model.is_solved and gain <= 1e-12 * point.cost + negligible / 100
        if not (stuck or (close and search.holds_zeros(point))):
            if not search.careful and step % PATIENCE == 0:
                search.careful = not model.is_trusted()
            continue
        if search.careful or (close and model.is_trusted()):
            return 0.0 if close else max(gain, 0.0) if model.is_solved else point.cost
        search.careful, idle = True, 0
    return point.cost


class _Search:
    """Its points have J for their cost, but the gradient of the loss alone."""

    def __init__(self, objective: Objective) -> None:
        design = objective.design
        assert isinstance(design.penalty, L1)
        self._objective = objective
        self._strengths = design.penalty.strengths
        self._smooth = Objective(
            Design.with_ridge(design.matrix, 0 * self._strengths), objective.loss
        )
        self.careful = False  # the Hessian has too few digits, and its root takes its place

    def at(self, theta: Floats) -> Point:
        self._objective.evaluations += 1
        _, cost, gradient, blocks = self._smooth.at(theta)
        return Point(theta, cost + float(np.abs(theta).dot(self._strengths)), gradient, blocks)

    def holds_zeros(self, point: Point) -> bool:
        """The optimality condition of the weights at 0: no slope of the loss outweighs λ/m."""
        pulled = np.abs(point.gradient) > self._strengths * (1 + 1e-9)
        return not (pulled & (point.theta == 0)).any()

    def step_from(self, point: Point) -> tuple[QuadraticModel, Floats]:
        """The model there, and its minimum."""
        X, loss = self._smooth.design.X, self._smooth.loss
        theta, gradient, strengths = point.theta, point.gradient, self._strengths
        terms: Ints | slice = slice(None)
        kind = QuadraticModel
        if self.careful:
            kind = FactoredModel
            matrix = triangular_factor(X, np.sqrt(self._smooth.curvatures(point) / len(X)))
        elif loss.quadratic:
            matrix = self._smooth.design.matrix.gram * loss.max_curvature
        else:
            if X.size > SMALL:
                terms = self._working_set(point)
            matrix = _hessian(X, self._smooth.curvatures(point), terms)
        model = kind(matrix, gradient[terms], strengths[terms], theta[terms])
        target = np.zeros_like(theta)
        target[terms] = model.minimise(rough=not (loss.quadratic or self.careful))
        return model, target

    def towards(self, point: Point, target: Floats, gain: float) -> Point:
        """Shorten the step until J falls. The last steps gain less than the rounding of J."""
        slack = 1e-13 * point.cost + self._smooth.loss.negligible / 100
        if self.careful:  # large weights cancel in z
            sizes = np.sqrt(self._smooth.design.matrix.gram.diagonal())
            slack += 1e-16 * float(np.abs(point.theta) @ sizes * np.abs(point.slopes).mean())
        slack = slack if gain < 100 * slack else 0.0
        for tries in range(30):
            if (found := self.at(target)).cost < point.cost + slack:
                return found
            target = point.theta + (target - point.theta) / (2 if tries < 8 else 16)
        return point

    def _working_set(self, point: Point) -> Ints | slice:
        """The terms that are in, or all but ready to come in. The rest stay at 0 for this step."""
        wanted = (point.theta != 0) | (np.abs(point.gradient) >= 0.8 * self._strengths)
        return np.flatnonzero(wanted) if 0 < wanted.mean() < 0.8 else slice(None)


def _hessian(X: Floats, curvatures: Floats, terms: Ints | slice) -> Floats:
    roots = np.sqrt(curvatures / len(X))
    parts = (X.T[terms, rows] * roots[rows] for rows in row_blocks(*X.shape))
    return np.asarray(sum(part @ part.T for part in parts))
