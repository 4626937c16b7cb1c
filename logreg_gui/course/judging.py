"""Whether an experiment does a task, by the same fit and the same rule as in the window."""

from collections.abc import Generator

from logreg_gui.experiment.documents.tasks import Task, TaskProgress
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.runs.training import fitting
from logreg_gui.pausing import relayed


def judging(
    task: Task, start: Experiment, tried: Experiment
) -> Generator[None, None, TaskProgress]:
    run = Run(tried)
    if not task.forbidden_changes(start, tried):  # or it need not be fitted, however large it is
        run = yield from relayed(fitting(tried), lambda _: None)
    return (yield from task.judging(start, run))
