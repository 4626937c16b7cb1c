"""The one path from an experiment to its run, for the window and the command line alike."""

from collections.abc import Generator
from dataclasses import replace
from functools import partial

from logreg_gui.experiment.data.held_out import copies_note
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.runs.outcome import outcome_of
from logreg_gui.experiment.runs.remedies import find_remedy
from logreg_gui.experiment.runs.rows import TooLittleData, problem_of, rows_of, training_rows
from logreg_gui.experiment.runs.run import Remedy, Run
from logreg_gui.model import Fit, InputError, Status
from logreg_gui.model.analysis.bias_variance import find_fault
from logreg_gui.model.analysis.causes import find_causes, has_causes
from logreg_gui.model.fitting import loop
from logreg_gui.model.fitting.by_hand import by_hand
from logreg_gui.model.fitting.loop import PartialFit
from logreg_gui.model.losses import TooFewClasses, default_model
from logreg_gui.pausing import finish, relayed
from logreg_gui.translation import tr

# Yields None where it may be dropped, and a Run where there is something new to show.
Training = Generator[Run | None, None, Run]


def train(experiment: Experiment) -> Run:
    """Nobody watches, so the fits on the way are not scored."""
    return finish(_running(experiment, relayed(_fitting(experiment), lambda _: None)))


def training(experiment: Experiment) -> Training:
    return _running(experiment, _fitting(experiment))


def fitting(experiment: Experiment) -> Training:
    """The fit and its scores alone, without the further fits that explain its verdict."""
    return _scoring(experiment, _fitting(experiment))


def stopping(experiment: Experiment, progress: PartialFit) -> Training:
    """End a run where it stands. `experiment` has the step reached as its iteration limit."""
    return _running(experiment, progress.conclude())


def _fitting(experiment: Experiment) -> Generator[PartialFit | None, None, Fit]:
    if experiment.settings.by_hand:
        return (yield from by_hand(rows_of(experiment), experiment.settings, experiment.held_out))
    return (yield from loop.fitting(problem_of(experiment)))


def _running(experiment: Experiment, work: Generator[PartialFit | None, None, Fit]) -> Training:
    return (yield from _judging((yield from _scoring(experiment, work))))


def _scoring(experiment: Experiment, work: Generator[PartialFit | None, None, Fit]) -> Training:
    try:
        fit = yield from relayed(work, partial(_run_so_far, experiment))
    except TooFewClasses as error:  # in a drawing it is a stage, like any other lack of points
        remedy = Remedy(tr("Use logistic regression"), {"model": default_model(True)})
        return Run(
            experiment, remedy=remedy, obstacle=str(error), refused=experiment.dataset.is_table
        )
    except InputError as error:
        return Run(experiment, obstacle=str(error), refused=not isinstance(error, TooLittleData))
    return Run(experiment, fit, outcome_of(experiment, fit))


def _run_so_far(experiment: Experiment, progress: PartialFit | None) -> Run | None:
    if progress is None:
        return None
    # An exact optimizer ends by itself. Stopping it would leave a limit that cripples later fits.
    to_stop = None if progress.problem.optimizer.exact else progress
    return Run(experiment, progress.fit, outcome_of(experiment, progress.fit), to_stop)


def _judging(run: Run) -> Training:
    experiment, fit, outcome = run.experiment, run.fit, run.outcome
    if fit is None or outcome is None:
        return run
    held_out = experiment.held_out
    if fit.by_hand:
        remedy = Remedy(tr("Train from here"), {"by_hand": False})
        return run if held_out.all() else replace(run, remedy=remedy)
    converged = fit.status == Status.CONVERGED
    if converged and not held_out.any():
        return run
    yield run  # the boundary does not wait for the further fits that follow
    if experiment.settings.held_out:
        run = replace(run, repeats=copies_note(experiment.dataset, held_out))
    if has_causes(fit):
        searching = find_causes(fit, training_rows(experiment))
        run = replace(run, causes=(yield from relayed(searching, lambda _: None)))
        yield run
    if fit.status != Status.DIVERGED:
        checking = find_fault(fit, rows_of(experiment), held_out, outcome.z, converged)
        run = replace(run, fault=(yield from relayed(checking, lambda _: None)))
    if converged:
        return run
    if run.fault:
        yield run
    return replace(run, remedy=(yield from find_remedy(run, fit)))
