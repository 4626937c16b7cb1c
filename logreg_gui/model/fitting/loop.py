"""Training as a generator: it pauses every few milliseconds, and can be dropped at any pause."""

import time
from collections.abc import Callable, Generator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from logreg_gui.model.arrays import Floats
from logreg_gui.model.fitting.diagnosis import diagnose
from logreg_gui.model.fitting.minimum import Minimum, follow
from logreg_gui.model.fitting.preparation import Problem
from logreg_gui.model.fitting.result import Fit
from logreg_gui.model.fitting.trace import Recorder, Trace
from logreg_gui.model.objective import Objective, Steps
from logreg_gui.model.optimizers import safe_alpha
from logreg_gui.model.solvers.automatic import automatic
from logreg_gui.model.solvers.conditioning import change_coordinates
from logreg_gui.pausing import relayed

SECONDS_BETWEEN_PAUSES = 0.002
SECONDS_BETWEEN_REPORTS = 0.05
WIDE = 50  # terms
# Tighter than the verdict, because the error of θ is about the square root of that of J.
STOP_TOLERANCE = 1e-12

Watch = Callable[[Objective, Steps], Steps]  # passes the steps on, and may take notes


@dataclass(frozen=True)
class PartialFit:
    """Training as far as it has come."""

    fit: Fit
    problem: Problem
    minima: list[Minimum | None]  # by objective,
    traces: list[Trace]  # and so are these

    def conclude(self) -> Generator[None, None, Fit]:
        """The fit with its verdict, just as if the iteration limit had been reached here."""
        diagnoses = []
        for loss, trace, minimum in zip(self.problem.losses, self.traces, self.minima, strict=True):
            work = diagnose(self.problem, loss, trace, minimum, self.fit.alpha)
            diagnoses += yield from relayed(work, lambda pause: pause)
        return replace(self.fit, diagnoses=tuple(diagnoses))


def fitting(
    problem: Problem, watch: Watch | None = None
) -> Generator[PartialFit | None, None, Fit]:
    """Fit and judge. Now and then a pause carries the progress so far."""
    progress = yield from relayed(_optimise(problem, watch), lambda pause: pause)
    return (yield from progress.conclude())


def solving(problem: Problem) -> Generator[None, None, Fit]:
    """The fit alone, without the work of a verdict."""
    progress = yield from relayed(_optimise(problem, None), lambda _: None)
    return progress.fit


def _optimise(
    problem: Problem, watch: Watch | None
) -> Generator[PartialFit | None, None, PartialFit]:
    # An exact optimizer is soon done, and showing its way there would hold up the result.
    # Not so on many terms without a penalty, where the last digits and the verdict take longest.
    slow_to_end = not problem.options.lam and len(problem.basis.terms) >= WIDE
    wait = SECONDS_BETWEEN_REPORTS * (
        1 if not problem.optimizer.exact else 4 if slow_to_end else 20
    )
    began = time.perf_counter()
    next_report = began + wait
    yield None  # the terms have been built, and their coordinates come next
    minima = yield from _minima_to_aim_for(problem)
    objectives = problem.objectives(problem.coordinates)
    alpha = None
    if problem.optimizer.takes_alpha:
        alpha = problem.options.alpha or safe_alpha(objectives[0])

    def progress() -> PartialFit:
        recorded = [recorder.trace() for recorder in recorders]
        traces = tuple(
            replace(trace, thetas=thetas)
            for loss, trace in zip(problem.losses, recorded, strict=True)
            for thetas in loss.split(trace.thetas)
        )
        to_weights = problem.coordinates.to_weights
        fit = Fit(problem.options, problem.basis, problem.classes, traces, to_weights, alpha)
        return PartialFit(fit, problem, minima, recorded)

    with ExitStack() as running:
        recorders = []
        starts = problem.starts(problem.coordinates)
        for index, objective in enumerate(objectives):
            start = objective.loss.joined(starts[index:])
            steps = problem.optimizer.steps(objective, start, *([alpha] if alpha else []))
            running.callback(steps.close)
            steps = watch(objective, steps) if watch else steps
            target = _target(problem, objective, minima[index])
            recorders.append(Recorder(steps, target, partial(_held_out_costs, problem, index)))
        for level in _advance_together(recorders, problem.options.max_iterations):
            if level and (now := time.perf_counter()) > next_report:
                yield progress()
                spent = time.perf_counter() - now  # on many rows, a report costs several steps
                next_report = now + spent + max(wait, 4 * spent)
            else:
                yield None
        result = progress()
    if slow_to_end and time.perf_counter() > began + SECONDS_BETWEEN_REPORTS:
        yield result
    return result


def _advance_together(recorders: list[Recorder], limit: int) -> Generator[bool]:
    """Move all classifiers on in strides, and say at each pause whether they stand level."""
    reached = 0
    stride = 1
    while reached < limit and (running := [r for r in recorders if not r.finished]):
        yield reached > 0
        reached = min(reached + stride, limit)
        began = time.perf_counter()
        for recorder in running:
            recorder.advance(reached)
            if recorder is not running[-1]:
                yield False
        quick = time.perf_counter() - began < SECONDS_BETWEEN_PAUSES
        stride = stride * 2 if quick else max(stride // 2, 1)


def _minima_to_aim_for(problem: Problem) -> Generator[None, None, list[Minimum | None]]:
    """An inexact optimizer cannot tell when it has arrived, so a convex J is solved first."""
    minima: list[Minimum | None] = []
    for objective in problem.objectives(problem.stable):
        if problem.optimizer.exact or not objective.loss.convex:
            minima.append(None)
        else:
            minima.append((yield from follow(automatic(objective, np.zeros(objective.size)))))
    return minima


def _target(problem: Problem, objective: Objective, minimum: Minimum | None) -> float | None:
    if problem.optimizer.exact:
        return -np.inf
    if minimum is None:
        return None
    return minimum.cost * (1 + STOP_TOLERANCE) + objective.loss.negligible


def _held_out_costs(problem: Problem, index: int, thetas: Floats) -> Floats | None:
    return problem.held_out_costs(index, change_coordinates(thetas, problem.coordinates.to_weights))
