"""A small task that a scene sets, and how far a fit has come with it."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.documents.goals import MEASURES
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.settings import SETTINGS
from logreg_gui.experiment.text.names import all_of, joined
from logreg_gui.model import Fit, InputError, Status
from logreg_gui.pausing import finish
from logreg_gui.translation import mark, tr

# What a task may allow: the words for it, and the settings that it covers.
CHANGES: dict[str, tuple[str, tuple[str, ...]]] = {
    **{setting.key: (setting.noun, (setting.field,)) for setting in SETTINGS.values()},
    "terms": (mark("the terms"), ("terms_off", "inputs_off")),
    "weights": (mark("the weights"), ("start",)),
    "points": (mark("the points"), ()),
}
_NOUNS = {name: noun for noun, names in CHANGES.values() for name in names}
_NOUNS["by_hand"] = _NOUNS["start"]

# How training ended, in the verdict's words.
ENDINGS = {
    Status.CONVERGED: mark("converged"),
    Status.SEPARABLE: mark("J has no minimum"),
    Status.UNDERDETERMINED: mark("no single best fit"),
    Status.DIVERGED: mark("diverged"),
}


@dataclass(frozen=True)
class TaskProgress:
    is_done: bool
    text: str


@dataclass(frozen=True)
class Task:
    change: tuple[str, ...]  # all that may be changed, from `CHANGES`
    at_least: tuple[tuple[str, float], ...] = ()  # of `MEASURES`
    at_most: tuple[tuple[str, float], ...] = ()
    converged: bool = False  # whether the fit must be
    done: str = ""  # what to say once it is
    solution: Experiment | None = None

    def __post_init__(self) -> None:
        if not self.change or not set(self.change) <= set(CHANGES):
            raise InputError(
                tr("A task lets some of these be changed: {names}.", names=", ".join(CHANGES))
            )
        measures = dict(self.at_least + self.at_most)
        if not (measures or self.converged) or not set(measures) <= set(MEASURES):
            raise InputError(
                tr("A task has a goal for some of these: {names}.", names=", ".join(MEASURES))
            )

    @property
    def is_slow(self) -> bool:
        """Whether judging it takes further fits."""
        return any(MEASURES[name].is_slow for name, _ in self.at_least + self.at_most)

    @property
    def allowed(self) -> str:
        return all_of([tr(CHANGES[name][0]) for name in self.change])

    def progress(self, start: Experiment, run: Run) -> TaskProgress:
        """Of the last iterate."""
        return finish(self.judging(start, run))

    def judging(self, start: Experiment, run: Run) -> Generator[None, None, TaskProgress]:
        if others := self.forbidden_changes(start, run.experiment):
            message = mark("Change only {settings}, not {others}. Reset the scene to start again.")
            return TaskProgress(False, tr(message, settings=self.allowed, others=others))
        if run.outcome is None or not run.outcome.fit.diagnoses:
            return TaskProgress(False, tr("Waiting for a fit."))
        goals = []
        for bounds, sign in ((self.at_least, "≥"), (self.at_most, "≤")):
            for name, bound in bounds:
                value = yield from MEASURES[name].measuring(run.outcome)
                goals.append(TaskProgress(*MEASURES[name].against(value, sign, bound)))
        if self.converged or _has_failed(run.outcome.fit):
            goals.append(_convergence(run.outcome.fit))
        is_done = all(goal.is_done for goal in goals)
        message = mark("Done: {goals}.") if is_done else mark("Not yet: {goals}.")
        tick = "" if is_done else "\N{NO-BREAK SPACE}✓"
        texts = [goal.text for goal in goals if not goal.is_done]
        texts += [goal.text + tick for goal in goals if goal.is_done]
        return TaskProgress(is_done, tr(message, goals=joined(texts)))

    def forbidden_changes(self, start: Experiment, present: Experiment) -> str:
        """In words, if there are any. The threshold, say, is no way to do a task on λ."""
        free = [setting for name in self.change for setting in CHANGES[name][1]]
        if "weights" in self.change and not start.settings.by_hand:
            free.append("by_hand")  # as dragging a weight does
        implied = (each for name in free if name in SETTINGS for each in SETTINGS[name].implies)
        free += [name for name, value in list(implied) if getattr(present.settings, name) == value]
        fixed = (name for name in vars(start.settings) if name not in free)
        changed = (n for n in fixed if getattr(present.settings, n) != getattr(start.settings, n))
        nouns = [_NOUNS[name] for name in changed]
        if "points" not in self.change and not are_same_data(present.dataset, start.dataset):
            nouns.append(mark("the data"))
        elif not _could_be_edited_from(present.dataset, start.dataset):
            nouns.append(mark("the classes or the held-out rows"))
        return all_of([tr(noun) for noun in dict.fromkeys(nouns)])


def _could_be_edited_from(edited: Dataset, start: Dataset) -> bool:
    """No edit adds to a held-out set, whose rows count as points but are never fitted."""
    now, before = (np.count_nonzero(each.held_out(0)) for each in (edited, start))
    return _are_same_kind(edited, start) and bool(now <= before)


def _are_same_kind(one: Dataset, other: Dataset) -> bool:
    ours, theirs = ((each.levels, len(each.classes), each.swapped) for each in (one, other))
    return ours == theirs


def are_same_data(one: Dataset, other: Dataset) -> bool:
    """To a fit: the same rows, held out alike, with the same positive class."""
    pairs = (one.X, other.X), (one.y, other.y), (one.split_keys, other.split_keys)
    is_alike = _are_same_kind(one, other) and len(one) == len(other)
    # A generated sample may differ in its last bits from one computer to another.
    return is_alike and all(a is b or np.allclose(a, b, 1e-13, 1e-14) for a, b in pairs)


def _has_failed(fit: Fit) -> bool:
    """Such a run does no task, whatever number it happened to end on."""
    return fit.status == Status.DIVERGED or any(each.plateau for each in fit.diagnoses)


def _convergence(fit: Fit) -> TaskProgress:
    otherwise = mark("stuck on a plateau") if _has_failed(fit) else mark("not converged")
    return TaskProgress(fit.status == Status.CONVERGED, tr(ENDINGS.get(fit.status, otherwise)))
