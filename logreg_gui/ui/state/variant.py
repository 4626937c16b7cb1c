"""The present experiment with one setting changed, kept fitted to stand beside it."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.runs.run import Run
from logreg_gui.model import InputError
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.playhead import step_at
from logreg_gui.ui.state.scorer import Scorer
from logreg_gui.ui.state.trainer import Trainer


class Variant(QObject):
    began = Signal()
    updated = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._trainer: Trainer | None = None
        self._asked: object = None
        self._scorer = Scorer(self)
        self._scorer.updated.connect(self.updated)

    @property
    def busy(self) -> bool:
        return bool(self._trainer and self._trainer.busy) or self._scorer.busy

    def moment_for(self, moment: Moment, changes: dict[str, Any], iteration: int | None) -> Moment:
        """At this iteration, or with None at its last."""
        try:
            experiment = moment.experiment.with_settings(**changes)
        except InputError as error:
            run = Run(moment.experiment, obstacle=str(error), refused=True)
            return replace(moment, run=run, step=-1, outcome=None)
        run = self._run_of(experiment, moment.is_dragging)
        step = step_at(run.fit.iterations, iteration) if run.fit and iteration is not None else -1
        last, shown = self._scorer.outcomes(run, step)
        run = replace(run, outcome=last)
        return replace(moment, experiment=experiment, run=run, step=step, outcome=shown).concealed()

    def rest(self) -> None:
        if self._trainer and self._asked:
            self._trainer.close()
            self._trainer.deleteLater()
            self._trainer = self._asked = None

    def close(self) -> None:
        self.rest()
        self._scorer.close()

    def _run_of(self, experiment: Experiment, dragging: bool) -> Run:
        if self._trainer is None:
            self._trainer = Trainer(experiment, self)
            self._trainer.updated.connect(self.updated)
        elif experiment != self._asked:
            self._trainer.follow(experiment, dragging)
        if experiment != self._asked:
            self._asked = experiment
            self.began.emit()
        return self._trainer.run
