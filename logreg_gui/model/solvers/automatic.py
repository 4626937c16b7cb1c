"""Automatic: the minimum that Newton's method finds, by the cheapest way there."""

from functools import singledispatch

from logreg_gui.model.arrays import Floats
from logreg_gui.model.losses import LogLoss
from logreg_gui.model.objective import Objective, Steps
from logreg_gui.model.solvers.accelerator.steps import quick_steps, warm_start
from logreg_gui.model.solvers.interior_point import approach, will_crawl
from logreg_gui.model.solvers.newton import newton, normal_equation

PATIENCE = 12  # steps, after which Newton's method is taken to be crawling


@singledispatch  # another kind of objective may register its own way
def automatic(objective: Objective, theta: Floats) -> Steps:
    """Quick steps from a good start. At any sign of trouble, Newton's method takes over."""
    if not objective.design.penalty.smooth:
        from logreg_gui.model.solvers.proximal_newton import proximal_newton  # not at start-up

        return (yield from proximal_newton(objective, theta))
    if objective.loss.quadratic:
        return (yield from normal_equation(objective, theta))
    if type(objective.loss) is not LogLoss:  # which the quick steps are made for
        return (yield from newton(objective, theta))
    if not theta.any() and will_crawl(objective):
        yield theta, objective.at(theta).cost
        return (yield from newton_from(objective, (yield from approach(objective, theta))))
    unfinished = yield from quick_steps(objective, (yield from warm_start(objective, theta)))
    if unfinished is None:
        return 0.0
    if objective.design.penalty.acts:
        careful = newton_from(objective, unfinished)
        for _ in range(PATIENCE):
            try:
                unfinished, cost = next(careful)
            except StopIteration as end:
                gap: float | None = end.value
                return gap
            yield unfinished, cost
        unfinished = yield from approach(objective, unfinished)
    return (yield from newton_from(objective, unfinished))


def newton_from(objective: Objective, theta: Floats) -> Steps:
    steps = newton(objective, theta, stretch=not objective.design.penalty.acts)
    next(steps)  # where we stand already
    return steps
