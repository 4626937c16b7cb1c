"""A student's training on an experiment's points, beside the lecture's. This runs their code.

Both start at θ = 0 and take the same steps. Right code that still goes another way, as ascent on
the summed likelihood does, gets a sentence and no picture, which would seem to accuse it.
"""

from collections.abc import Generator
from dataclasses import dataclass, replace
from time import monotonic

import numpy as np

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.runs.rows import problem_of
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.homework.results import Report, Result
from logreg_gui.homework.training import Training, train
from logreg_gui.limits import InputError
from logreg_gui.model import Fit, lecture
from logreg_gui.model.arrays import Floats, Ints
from logreg_gui.model.fitting.trace import Trace
from logreg_gui.model.optimizers import safe_alpha
from logreg_gui.pausing import relayed
from logreg_gui.translation import paragraph, plural, tr

MOST_STEPS = 2000
MOST_VALUES = 200_000  # rows times terms, so that it can follow edits
CONVERGED = 1e-10  # J falls by less in a step
UNSEEN = 0.01  # a relative difference that no picture shows
SECONDS_BETWEEN_REPORTS = 0.1


@dataclass(frozen=True)
class Trial:
    """The fits have the same iterations. The student's J is NaN where there is none to show."""

    sentence: str
    ours: Fit | None = None
    theirs: Fit | None = None
    dataset: Dataset | None = None


def trial(
    report: Report, experiment: Experiment, focus: Result | None = None
) -> Generator[Trial | None, None, Trial]:
    """Now and then a pause carries the trial so far. `focus` is as in `train`."""
    return relayed(_trial(report, experiment, focus), lambda pause: pause)


def are_close(values: Floats, due: Floats) -> bool:
    """Row by row, as far as a picture could tell."""
    return bool((np.abs(values - due).max(axis=-1) <= UNSEEN * np.abs(due).max(axis=-1)).all())


def _trial(
    report: Report, experiment: Experiment, focus: Result | None
) -> Generator[Trial | None, None, Trial]:
    try:
        ours = _Ours(experiment)
        yield from ours.descend()
    except InputError as error:
        return Trial(str(error))
    due = monotonic() + SECONDS_BETWEEN_REPORTS

    def now_and_then(so_far: Training | None) -> Trial | None:
        nonlocal due
        if so_far is None or len(so_far.steps) < 2 or monotonic() < due:
            return None
        due = monotonic() + SECONDS_BETWEEN_REPORTS
        return replace(_compared(report, so_far, ours), sentence="")

    work = train(report, ours.X, ours.y, ours.lam, ours.alpha, ours.steps, focus)
    return _compared(report, (yield from relayed(work, now_and_then)), ours)


class _Ours:
    """The lecture's descent on the present terms, with the penalty and without."""

    def __init__(self, experiment: Experiment) -> None:
        _require_suitable(experiment)
        settings = experiment.settings
        self._problem = problem = problem_of(experiment)
        if len(problem.losses) > 1:
            raise InputError(tr("Your code can train on two classes, and there are more here."))
        assert problem.classes is not None
        self.dataset = experiment.dataset
        self.X = problem.textbook.design.X
        self.y = (self.dataset.y[~experiment.held_out] == problem.classes[1]).astype(float)
        self.lam = settings.lam
        chosen = settings.alpha if problem.optimizer.takes_alpha else None  # or it is not shown
        self.alpha = chosen or safe_alpha(problem.objectives(problem.textbook)[0])
        self.steps = min(settings.max_iterations or MOST_STEPS, MOST_STEPS)
        self.converges = False
        self.paths: dict[float, Floats] = {}  # θ after each step, by λ

    def descend(self) -> Generator[None]:
        """It goes no further than it takes to converge, since the student's code may be slow."""
        for lam in dict.fromkeys((self.lam, 0.0)):
            thetas = [np.zeros(self.X.shape[1])]
            cost = self.cost(thetas[0], lam)
            while len(thetas) <= self.steps:
                yield None
                thetas.append(
                    lecture.gradient_descent(thetas[-1], self.X, self.y, lam, self.alpha, 1)
                )
                if lam == self.lam:
                    before, cost = cost, self.cost(thetas[-1], lam)
                    self._note_fall(before - cost, len(thetas) - 1)
            self.paths[lam] = np.array(thetas)

    def cost(self, theta: Floats, lam: float) -> float:
        return lecture.cost(theta, self.X, self.y, lam)

    def costs(self, thetas: Floats, lam: float) -> Floats:
        return np.array([self.cost(theta, lam) for theta in thetas])

    def as_fit(self, steps: Ints, thetas: Floats, costs: Floats) -> Fit:
        problem, traces = self._problem, (Trace(steps, thetas, costs, None),)
        to_weights = problem.textbook.to_weights
        return Fit(problem.options, problem.basis, problem.classes, traces, to_weights, self.alpha)

    def _note_fall(self, fall: float, step: int) -> None:
        if not fall > -CONVERGED:  # from here on, rounding alone could part two right paths
            message = tr(
                "At α = {alpha}, J rises even with right code. Lower α to compare yours.",
                alpha=format_number(self.alpha),
            )
            raise InputError(message)
        if fall < CONVERGED:
            self.steps = step
            self.converges = True


def _require_suitable(experiment: Experiment) -> None:
    dataset, settings = experiment.dataset, experiment.settings
    if len(np.unique(dataset.y[~experiment.held_out])) < 2 or not dataset.classes:
        raise InputError(tr("Your code needs points of two classes to train on."))
    if settings.model != "logistic":
        raise InputError(tr("Choose logistic regression as the model to see your code train."))
    if settings.is_sparse:
        raise InputError(tr("Choose the L2 penalty, under More, to see your code train."))
    if len(dataset) * settings.count_terms(dataset.levels) > MOST_VALUES:
        message = tr(
            "Your code is trained only where rows times terms is at most {most:,}. "
            "Use fewer rows, or a lower degree.",
            most=MOST_VALUES,
        )
        raise InputError(message)


def _compared(report: Report, training: Training, ours: _Ours) -> Trial:
    trainer, coster, steps = training.trainer, training.coster, training.steps
    for fault in _faults(trainer, report) if trainer else ():
        is_blank = fault.status == "unfinished" and fault.roles != ("cost",)
        if is_blank or (len(steps) < 2 and fault.status != "wrong"):
            return Trial(tr("Your code can train once {name} gives a result.", name=fault.name))
    if trainer is None or len(steps) < 2:
        return Trial(training.problem)
    lams = _strengths(trainer, report, training.lam)
    lam = next((k for k in lams if are_close(training.thetas, ours.paths[k][steps])), None)
    same_path = lam is not None
    if lam is None and _is_right(trainer, report):
        sentence = tr(
            "Your {name} is right, but its steps are not the lecture's, so the two are not drawn.",
            name=trainer.name,
        )
        return Trial(sentence)
    lam = lams[0] if lam is None else lam
    thetas = ours.paths[lam][steps]
    due, costs, remark = _costs(coster, report, training, thetas, ours)
    known = np.isfinite(costs)
    same_costs = not known.any() or are_close(costs[known], due[known])
    is_right = all(_is_right(each, report) for each in (trainer, coster) if each)
    outcome = training.problem or _outcome(training, thetas, ours, same_path, same_costs, is_right)
    sentences = [outcome, _conditions(trainer, int(steps[-1]), ours.alpha, lam, ours.lam), remark]
    if same_path and not (ours.converges and steps[-1] == ours.steps):
        sentences.append(tr("Neither has converged yet."))
    fits = ours.as_fit(steps, thetas, due), ours.as_fit(steps, training.thetas, costs)
    return Trial(paragraph(*sentences), *fits, ours.dataset)


def _costs(
    coster: Result | None, report: Report, training: Training, thetas: Floats, ours: _Ours
) -> tuple[Floats, Floats, str]:
    """Our J along our path, and theirs along theirs, with a remark if theirs is left out."""
    costs = np.where(np.abs(training.costs) < 1e100, training.costs, np.nan)
    known, none = np.isfinite(costs), np.full(len(costs), np.nan)
    remark = "" if known.all() else tr("Your J is not drawn where it has no value.")
    if coster is None or known.sum() < 2:
        return ours.costs(thetas, training.lam), none, remark if coster else ""
    lams = _strengths(coster, report, training.lam)
    if not _is_right(coster, report):
        return ours.costs(thetas, lams[0]), costs, remark
    for lam in lams:
        if are_close(costs[known], ours.costs(training.thetas[known], lam)):
            return ours.costs(thetas, lam), costs, remark
    remark = tr("Your {name} is right, but it is not our J, so it is not drawn.", name=coster.name)
    return ours.costs(thetas, training.lam), none, remark


def _strengths(result: Result, report: Report, lam: float) -> list[float]:
    """The values of λ that it may fairly be compared at. A plain function has no penalty."""
    if not (result.usage and result.usage.penalises):
        return [0.0]
    return [lam, 0.0] if _is_right(result, report) else [lam]


def _is_right(result: Result, report: Report) -> bool:
    return not _faults(result, report)


def _faults(result: Result, report: Report) -> list[Result]:
    """Its own, and those of all that it calls."""
    assert result.usage
    convention = result.usage.convention
    called = (convention.function, *dict(convention.handed).values())
    places = {each.place for function in called for each in (function, *function.calls)}
    return [each for each in report.results if each.place in places and each.status != "right"]


def _outcome(
    training: Training, due: Floats, ours: _Ours, same_path: bool, same_costs: bool, is_right: bool
) -> str:
    if same_path and same_costs:
        if is_right:
            return tr("Yours and ours coincide.")
        return tr("Here the mistake hardly shows. Try another λ or α.")
    if same_path:
        return tr("Your boundary is ours, but your J is not.")
    first, last = ours.costs(training.thetas[[0, -1]], 0)
    if not last <= first:
        return tr("Your descent diverges: it ends with a worse fit than it began with.")
    moved = (ours.X @ training.thetas[-1] >= 0) != (ours.X @ due[-1] >= 0)
    if not moved.any():
        return tr("Your θ takes another path, though it predicts these points as ours does.")
    return plural(
        "Your boundary puts {n} training point on the other side from ours.",
        "Your boundary puts {n} training points on the other side from ours.",
        int(moved.sum()),
    )


def _conditions(trainer: Result, steps: int, alpha: float, lam: float, chosen: float) -> str:
    sentence = plural(
        "Both took {n:,} step from zero at α = {alpha} and λ = {lam}, yours by {name}.",
        "Both took {n:,} steps from zero at α = {alpha} and λ = {lam}, yours by {name}.",
        steps,
        name=trainer.name,
        alpha=format_number(alpha),
        lam=format_number(lam),
    )
    if lam == chosen:
        return sentence
    return paragraph(sentence, tr("Yours has no penalty, so ours has none here."))
