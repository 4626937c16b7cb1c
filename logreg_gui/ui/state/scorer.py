"""Which rows are right at the playhead and the threshold. Neither needs a new fit."""

from collections.abc import Generator

from PySide6.QtCore import QObject, Signal

from logreg_gui.experiment.outcome import Outcome, outcome_of
from logreg_gui.experiment.run import Run
from logreg_gui.ui.state.faults import describe
from logreg_gui.worker import Worker

INSTANT_WORK = 600_000  # rows × terms that take about a millisecond


class Scorer(QObject):
    """Scores small data on the spot, and large data on a worker while the last scores stand in."""

    updated = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._known: list[Outcome] = []
        self._asked: tuple[object, ...] = ()
        self.worker = Worker("analyses")
        self.worker.done.connect(self._receive)
        self.worker.failed.connect(self._fail)

    def outcomes(self, run: Run, step: int) -> tuple[Outcome | None, Outcome | None]:
        """At the last iterate, and at `step`."""
        if run.fit is None or run.outcome is None:
            self._known = []
            return None, None
        known = [outcome for outcome in (*self._known, run.outcome) if outcome.fit is run.fit]
        last, shown = _find(known, run, -1), _find(known, run, step)
        if last and shown:
            return last, shown
        if len(run.experiment.dataset) * len(run.fit.basis.terms) <= INSTANT_WORK:
            self._known = _score(run, step, last)
            return self._known[-1], self._known[0]
        if (request := (run.fit, step, run.experiment.settings.threshold)) != self._asked:
            self._asked = request
            self.worker.submit(_scoring(run, step, last), patient=True)
        return last or run.outcome, shown or known[0]

    def _receive(self, outcomes: list[Outcome]) -> None:
        self._known = outcomes
        if not self.worker.busy:
            self._asked = ()
        self.updated.emit()

    def _fail(self, error: Exception) -> None:
        self.failed.emit(describe(error))


def is_scored(run: Run) -> bool:
    """Whether the run's outcome is at its own threshold."""
    return run.outcome is None or _find([run.outcome], run, -1) is not None


def _find(known: list[Outcome], run: Run, step: int) -> Outcome | None:
    wanted = (step, run.experiment.settings.threshold)
    return next((o for o in known if (o.step, o.experiment.settings.threshold) == wanted), None)


def _score(run: Run, step: int, last: Outcome | None) -> list[Outcome]:
    assert run.fit is not None
    last = last or outcome_of(run.experiment, run.fit)
    return [last] if step == -1 else [outcome_of(run.experiment, run.fit, step), last]


def _scoring(run: Run, step: int, last: Outcome | None) -> Generator[None, None, list[Outcome]]:
    yield None
    return _score(run, step, last)
