"""How far a task has come, without making the window wait for a goal that takes further fits."""

from functools import partial

from logreg_gui.experiment.documents.tasks import Task, TaskProgress
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.runs.run import Run
from logreg_gui.translation import tr
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.state.session import Session


class TaskChecker(Query):
    _task: Task | None = None
    _judged: object = None

    @classmethod
    def of(cls, session: Session) -> "TaskChecker":
        """The session's only one, so that a fit is judged once for all who ask."""
        return session.findChild(cls) or session.enlist(cls(session))

    def progress(self, task: Task, start: Experiment, run: Run) -> TaskProgress:
        """Ask again when `updated` is emitted."""
        fit = start, run.experiment, run.outcome
        if not task.is_slow:
            if (task, fit) != self._judged:
                self._judged, self._progress = (task, fit), task.progress(start, run)
            return self._progress
        if task is not self._task:  # another task's answer may not stand, even for an instant
            self._task = task
            self.result = None
            self._question = None
        self.ask(fit, partial(task.judging, start, run))
        return self.result or TaskProgress(False, self.error or tr("Cross-validating…"))
