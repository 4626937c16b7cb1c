"""J along the line of one step of gradient descent: where each learning rate would land."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from logreg_gui.model.analysis.descent_step import textbook_objective
from logreg_gui.model.arrays import Floats
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.fitting.preparation import Rows

SAMPLES = 40
MOST_DOUBLINGS = 6
SCORES_AT_ONCE = 200_000


@dataclass(frozen=True, eq=False)
class LineProfile:
    alphas: Floats  # rising from 0
    costs: Floats  # J after a step with each
    taken: int  # the place of the α in use
    landing: Floats  # (n,) the classifier's parameters after that step

    @property
    def lowest(self) -> int:
        return int(self.costs.argmin())

    @property
    def is_flat(self) -> bool:
        """As far as rounding lets one tell."""
        return bool(np.ptp(self.costs) <= 1e-11 * self.costs[0] + 1e-25)


def line_profile(
    rows: Rows, options: Options, classifier: int, parameters: Floats, alpha: float
) -> Generator[None, None, LineProfile]:
    """From `parameters` (k, n) to beyond both the step and, unless that is far off, the bottom."""
    objective = textbook_objective(rows, options, classifier)
    loss, X, penalty = objective.loss, objective.design.X, objective.design.penalty
    theta = loss.joined(parameters) if loss.joint else parameters[classifier]
    gradient = objective.at(theta).gradient
    found: dict[float, float] = {}

    def visit(*alphas: float) -> Generator[None, None, None]:
        for some in np.array_split(
            alphas, min(len(alphas), 1 + len(alphas) * len(X) // SCORES_AT_ONCE)
        ):
            thetas = np.array([penalty.descend(theta, gradient, each) for each in some])
            costs = loss.mean_losses(thetas, X) + penalty.values(thetas)
            found.update(
                zip(some.tolist(), np.nan_to_num(costs, nan=np.inf, posinf=np.inf), strict=True)
            )
            yield None

    reach = 1.25 * alpha
    yield from visit(0, alpha, reach)
    for _ in range(MOST_DOUBLINGS):
        yield from visit(0.6 * reach, reach)
        if not found[reach] < found[0.6 * reach]:
            break
        reach *= 2
    yield from visit(*np.linspace(0, reach, SAMPLES)[1:])
    for _ in range(3):  # the bottom may be narrow
        alphas = sorted(found)
        best = alphas.index(min(found, key=found.__getitem__))
        around = alphas[max(best - 2, 0) : best + 3]
        yield from visit(*np.linspace(around[0], around[-1], SAMPLES // 3)[1:-1])
    alphas = sorted(found)
    costs = np.array([found[each] for each in alphas])
    landing = loss.split(penalty.descend(theta, gradient, alpha))[classifier if loss.joint else 0]
    return LineProfile(np.array(alphas), costs, alphas.index(alpha), landing)
