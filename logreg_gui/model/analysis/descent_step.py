"""The gradient of J at one θ, taken apart, and the step θ := θ − α∇J that follows from it."""

from dataclasses import dataclass

import numpy as np

from logreg_gui.model.arrays import Floats
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.fitting.preparation import Problem, Rows
from logreg_gui.model.objective import Objective


@dataclass(frozen=True, eq=False)
class DescentStep:
    """All in the coordinates that λ and α act on: scaled terms, or raw ones with scaling off."""

    old: Floats
    of_loss: Floats  # the gradient of the mean loss
    of_penalty: Floats  # at a kink, as much of it as cancels the loss's
    gradient: Floats  # of J: the sum of those two
    # These need an α.
    moved: Floats | None = None  # by the loss alone
    new: Floats | None = None


def textbook_objective(rows: Rows, options: Options, classifier: int) -> Objective:
    """The J that this classifier descends: its own or, in a joint fit, that of all."""
    problem = Problem(rows.of_classifier(classifier, options), options)
    (objective,) = problem.objectives(problem.textbook)
    return objective


@np.errstate(all="ignore")
def descent_step(
    rows: Rows, options: Options, classifier: int, parameters: Floats, alpha: float | None
) -> DescentStep:
    """Of one classifier, where all have these `parameters` (k, n)."""
    whole = textbook_objective(rows, options, classifier)
    objective, old = whole.of_classifier(classifier, parameters), parameters[classifier]
    return step_of(objective, old, alpha)


@np.errstate(all="ignore")
def gradients_by_theta(rows: Rows, options: Options, parameters: Floats) -> Floats:
    """The same gradient for each classifier (k, n), but by θ in the data's units."""
    problem = Problem(rows, options)
    pairs = zip(problem.by_classifier(parameters), parameters, strict=True)
    gradients = np.array([step_of(objective, old, None).gradient for objective, old in pairs])
    return gradients @ problem.basis.from_theta if options.scale else gradients


def step_of(objective: Objective, old: Floats, alpha: float | None) -> DescentStep:
    point = objective.at(old)
    of_loss = point.slopes @ objective.design.X / len(objective.design.X)
    penalty = objective.design.penalty
    of_penalty = penalty.at(old)[1]
    both = of_loss + of_penalty
    of_penalty += penalty.least_subgradient(old, both) - both
    if alpha is None:
        return DescentStep(old, of_loss, of_penalty, point.gradient)
    new = penalty.descend(old, point.gradient, alpha)
    return DescentStep(old, of_loss, of_penalty, point.gradient, old - alpha * of_loss, new)
