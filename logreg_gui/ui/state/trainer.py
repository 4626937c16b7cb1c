"""Keeps a run coming for whichever experiment is the present one."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.run import Run
from logreg_gui.experiment.training import stopping, training
from logreg_gui.ui.state.faults import describe
from logreg_gui.worker import Worker


class Trainer(QObject):
    updated = Signal()

    def __init__(self, experiment: Experiment, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted = experiment
        self.run = Run(experiment)
        self.worker = Worker("fit")
        self.worker.progressed.connect(self._receive)
        self.worker.done.connect(self._receive)
        self.worker.failed.connect(self._fail)
        self.worker.submit(training(experiment))

    @property
    def is_current(self) -> bool:
        """Whether `run` speaks of the present experiment, finished or not."""
        return self.run.experiment is self._wanted and bool(self.run.fit or self.run.obstacle)

    def follow(self, experiment: Experiment, dragging: bool) -> bool:
        """Say whether it takes a new fit."""
        before, self._wanted = self._wanted, experiment
        # Where there is no fit, the reason may name a class, and costs nothing to find again.
        if experiment.has_same_fit(before) and not self.run.obstacle:
            self.run = self._restated(self.run)
            return False
        if experiment.dataset.source is not before.dataset.source and not dragging:
            self.run = Run(experiment)  # the old boundary has nothing to say about other data
        self.worker.submit(training(experiment), patient=dragging)
        return True

    def stop(self) -> Experiment | None:
        """End the run at the iteration shown. Gives the experiment that has this as its limit."""
        progress = self.run.progress
        if progress is None or not self.is_current:
            return None
        self._wanted = self._wanted.with_settings(max_iterations=int(progress.fit.iterations[-1]))
        self.run = replace(self.run, experiment=self._wanted, progress=None)
        self.worker.submit(stopping(self._wanted, progress))
        return self._wanted

    def _receive(self, run: Run) -> None:
        self.run = self._restated(run)
        self.updated.emit()

    def _fail(self, error: Exception) -> None:
        self._receive(Run(self._wanted, obstacle=describe(error), refused=True))

    def _restated(self, run: Run) -> Run:
        same = run.experiment.has_same_fit(self._wanted)
        return replace(run, experiment=self._wanted) if same else run
