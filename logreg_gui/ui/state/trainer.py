"""Keeps a run coming for whichever experiment is the present one."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.data.edits import sampled
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.runs.outcome import outcome_of
from logreg_gui.experiment.runs.rows import problem_of
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.runs.training import stopping, training
from logreg_gui.model import InputError
from logreg_gui.model.fitting.loop import solving
from logreg_gui.ui.jobs.runner import Runner
from logreg_gui.worker import Job

EXACT_ROWS = 20_000  # are fitted at every frame of a drag
PREVIEW_ROWS = 5000  # stand in for more while a setting is dragged
UNMOVED_ROWS = 50_000  # among more, a dragged point cannot be seen to move the fit
HAND_RESTS_MS = 200  # then the fit to all of them begins


class Trainer(Runner):
    def __init__(self, experiment: Experiment, parent: QObject) -> None:
        super().__init__(parent)
        self.wanted = experiment
        self.run = Run(experiment)
        self._samples: dict[Dataset, Dataset] = {}  # for as long as a drag lasts
        self._hand_rests = QTimer(self, singleShot=True, interval=HAND_RESTS_MS)
        self._hand_rests.timeout.connect(self._fit_all)
        self.progressed.connect(self._show)
        self.failed.connect(lambda why: self._take(Run(self.wanted, obstacle=why, refused=True)))
        self._fit_all()

    @property
    def busy(self) -> bool:
        return self.is_fitting or self._hand_rests.isActive()

    @property
    def is_fitting(self) -> bool:
        """Now, and not only once the hand rests."""
        return super().busy

    @property
    def is_current(self) -> bool:
        """Whether `run` speaks of the present experiment, finished or not."""
        return self.run.experiment is self.wanted and bool(self.run.fit or self.run.obstacle)

    def follow(self, experiment: Experiment, dragging: bool) -> bool:
        """Start training `experiment` if it takes a new fit, and say whether it does."""
        before = self.wanted
        self.wanted = experiment
        # Where there is no fit, the reason may name a class, and costs nothing to find again.
        if experiment.has_same_fit(before) and not self.run.obstacle:
            self._take(self.run)
            return False
        if experiment.dataset.source is not before.dataset.source and not dragging:
            self.run = Run(experiment)  # the old boundary has nothing to say about other data
        is_same_data = experiment.dataset is before.dataset
        # Sampling would move the fit more than a few dragged points do.
        most = EXACT_ROWS if is_same_data else UNMOVED_ROWS
        if not dragging or len(experiment.dataset) <= most or experiment.settings.by_hand:
            self._fit_all(patient=dragging)
            return True
        if is_same_data:
            self.start(partial(_previewing, experiment, self._samples), self._take, patient=True)
        else:
            self.drop()
        self._hand_rests.start()
        return True

    def hurry(self) -> None:
        """The hand has let go."""
        self._samples = {}
        if self._hand_rests.isActive():
            self._fit_all()

    def close(self) -> None:
        self._hand_rests.stop()
        super().close()

    def stop(self) -> Experiment | None:
        """End the run at the iteration shown. Gives the experiment that has this as its limit."""
        progress = self.run.progress
        if progress is None or not self.is_current:
            return None
        self.wanted = self.wanted.with_settings(max_iterations=int(progress.fit.iterations[-1]))
        self.run = replace(self.run, experiment=self.wanted, progress=None)
        self.start(partial(stopping, self.wanted, progress), self._take)
        return self.wanted

    def _fit_all(self, patient: bool = False) -> None:
        self._hand_rests.stop()
        self.start(partial(training, self.wanted), self._take, patient=patient)

    def _take(self, run: Run) -> None:
        is_same = run.experiment.has_same_fit(self.wanted)
        self.run = replace(run, experiment=self.wanted) if is_same else run

    def _show(self, run: Run) -> None:
        self._take(run)
        self.updated.emit()


def _previewing(experiment: Experiment, samples: dict[Dataset, Dataset]) -> Job:
    """The same J on a sample: λ/m stays as it is. Only the fit counts, and not its verdict."""
    if experiment.dataset not in samples:
        samples.clear()
        samples[experiment.dataset] = sampled(experiment.dataset, PREVIEW_ROWS)
    dataset = samples[experiment.dataset]
    lam = experiment.settings.lam * len(dataset) / len(experiment.dataset)
    try:
        sample = replace(experiment, dataset=dataset).with_settings(lam=lam)
        fit = yield from solving(problem_of(sample))
    except InputError:  # the sample may lack a rare class
        return (yield from training(experiment))
    return Run(sample, fit, outcome_of(sample, fit))
