"""The one path from an experiment to its run, for the window and the command line alike."""

from collections.abc import Generator
from dataclasses import replace
from functools import partial

from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.outcome import outcome_of
from logreg_gui.experiment.problem import TooLittleData, problem_of
from logreg_gui.experiment.remedies import find_remedy
from logreg_gui.experiment.run import Run
from logreg_gui.model import Fit, InputError, Status
from logreg_gui.model import training as model_training
from logreg_gui.model.pausing import finish, relayed
from logreg_gui.model.training import Progress

# Yields None where it may be dropped, and a Run where there is something new to show.
Training = Generator[Run | None, None, Run]


def train(experiment: Experiment) -> Run:
    return finish(training(experiment))


def training(experiment: Experiment) -> Training:
    try:
        work = model_training.training(problem_of(experiment))
        fit = yield from relayed(work, partial(_run_so_far, experiment))
    except InputError as error:
        return Run(experiment, obstacle=str(error), refused=not isinstance(error, TooLittleData))
    return (yield from _judging(experiment, fit))


def stopping(experiment: Experiment, progress: Progress) -> Training:
    """End a run where it stands. `experiment` has the step reached as its iteration limit."""
    fit = yield from progress.conclude()
    return (yield from _judging(experiment, fit))


def _run_so_far(experiment: Experiment, progress: Progress | None) -> Run | None:
    if progress is None:
        return None
    return Run(experiment, progress.fit, outcome_of(experiment, progress.fit), progress)


def _judging(experiment: Experiment, fit: Fit) -> Training:
    run = Run(experiment, fit, outcome_of(experiment, fit))
    if fit.status == Status.CONVERGED:
        return run
    yield run  # the boundary does not wait while remedies are tried
    return replace(run, remedy=(yield from find_remedy(experiment, fit)))
