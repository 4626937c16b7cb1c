"""Newton's method, with the care that lets it reach the minimum from anywhere."""

import numpy as np

from logreg_gui.model.arrays import Floats
from logreg_gui.model.objective import Objective, Point, Steps
from logreg_gui.model.solvers.conditioning import is_definite

MAX_STEPS = 1000  # a sound problem takes about ten, and one that is all but separable hundreds
MAX_IDLE = 8  # steps after which J is no lower, for rounding
SATURATED = 3.0  # a log loss so high that most h are 0 or 1, and the Hessian tells nothing


def newton(objective: Objective, theta: Floats, stretch: bool = False) -> Steps:
    """θ := θ − H⁻¹∇J, the step halved until J falls, on to full precision.

    With `stretch` it is also doubled for as long as J falls.
    """
    point = objective.at(theta)
    negligible = objective.loss.negligible
    separated = separated_cost(objective)
    yield theta, point.cost
    if (
        objective.loss.gives_probability
        and objective.loss.convex
        and is_saturated(objective, point)
    ):
        point = _shrunk(objective, point)
        yield point.theta, point.cost
    idle = 0
    for _ in range(MAX_STEPS):
        step = _newton_step(objective, point)
        decrease = float(step @ point.gradient) / 2  # half the squared Newton decrement
        if not objective.loss.convex:
            step = _in_trust_region(objective, point, step)
        before = point
        after = _line_search(objective, point, step, decrease)
        if after is None and decrease > point.cost:
            after = _line_search(objective, point, _within_reach(objective, point, step), decrease)
        if after is None:
            break
        point = _stretched(objective, point, after) if stretch else after
        yield point.theta, point.cost
        if point.cost < separated or decrease <= 1e-16 * point.cost + negligible / 100:
            return 0.0
        # Near a minimum convergence is quadratic, so a small step leaves nothing to gain.
        # On separable data J settles too, but there the scores keep moving.
        if decrease <= 1e-11 * point.cost and np.abs(point.z - before.z).max() < 0.01:
            return 0.0
        if (idle := idle + (point.cost >= before.cost)) == MAX_IDLE:
            break
    return decrease


def normal_equation(objective: Objective, theta: Floats) -> Steps:
    """θ = (XᵀX + λL)⁻¹Xᵀy. That is Newton's first step; its next ones only mend its rounding."""
    steps = newton(objective, theta)
    yield next(steps)
    last = None
    while True:
        try:
            last = next(steps)
        except StopIteration as end:
            yield from [last] if last else []
            gap: float | None = end.value
            return gap


def is_saturated(objective: Objective, point: Point) -> bool:
    return point.cost > SATURATED + objective.loss.at_zero


def _shrunk(objective: Objective, point: Point) -> Point:
    """Halve θ until J is moderate. At θ = 0 the log loss is ln 2."""
    while not point.cost <= 1 + objective.loss.at_zero and point.theta.any():
        point = objective.at(point.theta / 2)
    return point


def separated_cost(objective: Objective) -> float:
    """Where to stop if J has no minimum: so low that every example must be on its right side."""
    if not objective.loss.gives_probability:
        return 0.0
    if objective.design.penalty.acts:  # it has one, but no J is below zero
        return 10 * objective.loss.negligible
    return min(1e-5, 0.1 / len(objective.design.X))


def _in_trust_region(objective: Objective, point: Point, step: Floats) -> Floats:
    """Where J is not convex, a long step could leap into the basin of another local minimum."""
    reach = (2 * np.sqrt(len(objective.loss.y)) + np.linalg.norm(point.z)) / 4
    return np.asarray(step / max(np.linalg.norm(objective.design.X @ step) / reach, 1))


def _within_reach(objective: Objective, point: Point, step: Floats) -> Floats:
    """Rows far on the wrong side have a slope but no curvature: no halving tames their step."""
    return np.asarray(step * (np.abs(point.z).max() / np.abs(objective.scores(step)).max()))


def _line_search(objective: Objective, point: Point, step: Floats, decrease: float) -> Point | None:
    # The last steps gain less than the rounding of J, and are still worth taking.
    rounding = 1e-16 * float(np.abs(point.theta).sum() * np.abs(point.slopes).mean())  # through z
    slack = 1e-13 * point.cost + objective.loss.negligible / 100 + rounding
    slack = slack if decrease < 100 * slack else 0.0
    best = None
    too_short = 0.0
    too_long = 1.0
    size = 1.0
    for _ in range(50):
        candidate = objective.at(point.theta - size * step)
        if not candidate.cost < point.cost + slack:
            too_long = size
        elif size == 1 or candidate.gradient @ step < point.gradient @ step / 2:
            return candidate
        else:
            # Still steep: a wall lies just ahead, which the next Hessian sees only from close by.
            best, too_short = candidate, size
        size = (too_short + too_long) / 2
    return best


def _stretched(objective: Objective, start: Point, point: Point) -> Point:
    """Where rows are split off, a plain step adds only 1 to their margins, and they need 30."""
    move = point.theta - start.theta
    if not point.gradient @ move < start.gradient @ move / 5:  # there it leaves 1/e of the slope
        return point
    for size in (2, 4, 8, 16):
        if point.cost < separated_cost(objective) or -point.gradient @ move < 1e-17 * point.cost:
            break
        further = objective.at(start.theta + size * move)
        if not further.gradient @ move < 0:  # J is too coarse to show it, but the slope is not
            break
        point = further
    return point


def _newton_step(objective: Objective, point: Point) -> Floats:
    hessian = objective.hessian(point)
    if not is_definite(hessian, 1e-13):
        return _careful_step(objective, point, hessian)
    scale = hessian.diagonal() ** -0.5  # or elimination would drown the small rows in the large
    return np.asarray(
        scale * np.linalg.solve(hessian * scale * scale[:, None], scale * point.gradient)
    )


def _careful_step(objective: Objective, point: Point, hessian: Floats) -> Floats:
    """A downhill step where the Hessian is nearly singular or, for a J not convex, indefinite."""
    scale = 1 / np.sqrt(1 + objective.design.penalty.hessian.diagonal())
    if objective.loss.convex and not objective.design.penalty.acts:
        roots, axes = objective.hessian_axes(point, hessian)
        curvatures = np.maximum(roots, 1e-14 * roots[0]) ** 2
    elif objective.loss.convex:
        root = objective.hessian_root(point) * scale
        if np.linalg.cond(root, 1) < 1e10:
            inverse = np.linalg.inv(root)
            return np.asarray(scale * (inverse @ (scale * point.gradient @ inverse)))
        _, roots, axes = np.linalg.svd(root)
        curvatures = np.maximum(roots, 1e-14 * roots[0]) ** 2
    else:
        values, vectors = np.linalg.eigh(hessian * scale * scale[:, None])
        curvatures, axes = np.maximum(np.abs(values), 1e-14 * np.abs(values).max()), vectors.T
    slopes = axes @ (scale * point.gradient)
    # A slope that is only rounding error, over next to no curvature, would be a wild step.
    slopes[np.abs(slopes) < 2e-16 * np.abs(point.slopes).mean()] = 0
    return np.asarray(scale * ((slopes / np.maximum(curvatures, 1e-300)) @ axes))
