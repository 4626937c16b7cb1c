"""Automatic: the minimum that Newton's method finds, by the cheapest way there."""

from collections.abc import Callable, Generator
from functools import partial
from itertools import islice

import numpy as np

from logreg_gui.model.arrays import Floats
from logreg_gui.model.curvature import MANY_TERMS, UNDERFLOW, Curvature
from logreg_gui.model.newton import HOPELESS, newton, normal_equation, separated_cost
from logreg_gui.model.objective import Objective, Point, Steps
from logreg_gui.model.sampling import sample_of

MAX_QUICK_STEPS = 200
# These are of the fall that a step promises, as a share of J.
PRECISION = 1e-20  # that step is the last, and leaves θ with about eleven digits
CHECKS = [1e-6, 1e-13]  # the errors of single precision are wiped out on passing each


def automatic(objective: Objective, theta: Floats) -> Steps:
    """Quick steps from a good start. At any sign of trouble, Newton's method takes over."""
    if not objective.loss.logistic:
        return (yield from normal_equation(objective, theta))
    if not objective.loss.convex:
        return (yield from newton(objective, theta))
    point = objective.at(theta)
    yield theta, point.cost
    if not theta.any() and (sample := sample_of(objective)):
        path = [theta for theta, _ in islice(_quick_steps(sample, sample.at(theta), 0.03), 20)]
        start = objective.at(path[-1]) if path else point
        if start.cost < point.cost:
            point = start
            yield point.theta, point.cost
    unfinished = yield from _quick_steps(objective, point, PRECISION)
    if unfinished is None:
        return 0.0
    careful = newton(objective, unfinished)
    next(careful)  # where we stand already
    return (yield from careful)


def _quick_steps(
    objective: Objective, point: Point, precision: float
) -> Generator[tuple[Floats, float], None, Floats | None]:
    """Returns None on arriving, and otherwise the θ from which to go on with more care."""
    X = objective.design.X
    large = X.size > 250_000 and X.shape[1] >= MANY_TERMS
    checks = CHECKS if large else []
    curvature, floor, last_fall = Curvature(objective), 3 * separated_cost(objective), np.inf
    for _ in range(MAX_QUICK_STEPS):
        if not floor < point.cost < HOPELESS or (step := curvature.step(point)) is None:
            break
        fall = float(step.dot(point.gradient)) / 2
        due = sum(fall < level * point.cost for level in checks)
        checks = checks[due:]
        # A true Newton step doubles the digits, if it moves no score far enough to change H.
        doubles = curvature.is_exact and fall < 1e-12 * point.cost and abs(X @ step).max() < 1e-4
        if not due and (doubles or fall <= precision * point.cost):
            yield point.theta - step, point.cost - fall
            return None
        stalled = curvature.is_fresh and last_fall / 4 < fall < 1e-14 * point.cost
        at = partial(_near, objective, point) if large and not due else objective.at
        if stalled or (after := _search(at, point, step, fall)) is None:
            break
        point, last_fall = after, fall
        yield point.theta, point.cost
    return point.theta


def _near(objective: Objective, point: Point, theta: Floats) -> Point:
    """`objective.at`, for less: as a change from another point, in single precision."""
    design, move = objective.design, theta - point.theta
    m = len(point.z)
    z = point.z + design.single @ move.astype(np.float32)
    losses, slopes = objective.loss.values_and_slopes(z)
    change = (slopes - point.slopes + UNDERFLOW).astype(np.float32) @ design.single / m
    gradient = point.gradient + change + design.penalty(move)[1]
    return Point(theta, float(losses.sum()) / m + design.penalty(theta)[0], gradient, z, slopes)


def _search(at: Callable[[Floats], Point], point: Point, step: Floats, fall: float) -> Point | None:
    """Shorten the step until J falls. The loss flattens as a fit improves, so try a longer too."""
    tiny = fall < 1e-9 * point.cost  # J may be too coarse to show it, but the slope is not
    share = first = 1.0 if point.theta.any() else 2.0
    while share > 1e-9:
        after = at(point.theta - share * step)
        slope_left = float(after.gradient.dot(step)) / (2 * fall)
        if slope_left > -1 if tiny else after.cost < point.cost:
            break
        share /= 2 if slope_left > -10 else 4
    else:
        return None
    if tiny or share < first or slope_left < 0.15:
        return after
    stretch = min((1 - min(slope_left, 0.9)) ** -1.7, 4)
    further = at(point.theta - share * stretch * step)
    return further if further.cost < after.cost else after
