"""The iteration that the views show. Training runs flat out; this replays it at a human pace."""

import numpy as np
from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from logreg_gui.model.arrays import Ints

SLOWEST_PACE = 3.0  # iterations a second; past the first few, their number grows e-fold a second


def step_at(kept: Ints, iteration: float) -> int:
    step = int(np.searchsorted(kept, iteration, side="right")) - 1
    return step if step < len(kept) - 1 else -1


class Playhead(QObject):
    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.speed = 1.0
        self._position: float | None = None  # an iteration, or None to stay with the last
        self.own: Ints = np.zeros(0, np.intp)  # the iterations that the experiment's fit has kept
        self._beside: Ints = self.own  # those of the longest fit that stands beside it
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def iterations(self) -> Ints:
        """Where it can stop. It goes on past the experiment's own fit while another does."""
        if not (len(self.own) and len(self._beside)):
            return self.own
        return np.concatenate([self.own, self._beside[self._beside > self.own[-1]]])

    @property
    def own_step(self) -> int:
        """The same as `step`, in the experiment's own fit."""
        return -1 if self._position is None else step_at(self.own, self._position)

    def span(self, beside: Ints) -> None:
        if not np.array_equal(beside, self._beside):
            self._beside = beside
            self.moved.emit()

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def step(self) -> int:
        """The kept iterate under the playhead; −1 for the last."""
        return -1 if self._position is None else step_at(self.iterations, self._position)

    def toggle(self) -> None:
        if self.playing:
            self.cue(self._position)
        else:
            self.play(0 if self.step == -1 else self._position)

    def play(self, iteration: float | None) -> None:
        self._position = iteration or 0.0
        self._clock.start()
        self._timer.start()
        self.moved.emit()

    def cue(self, iteration: float | None) -> None:
        """Pause at an iteration, which may be still to come. None is the last."""
        self._timer.stop()
        self._position = iteration
        self.moved.emit()

    def go_to(self, step: int) -> None:
        """Pause at a kept iterate."""
        at_end = step >= len(self.iterations) - 1 or not len(self.iterations)
        self.cue(None if at_end else float(self.iterations[max(step, 0)]))

    def go_by(self, steps: int) -> None:
        self.go_to((len(self.iterations) - 1 if self.step == -1 else self.step) + steps)

    def go_to_end(self) -> None:
        self.go_to(len(self.iterations))

    def _tick(self) -> None:
        seconds = min(self._clock.restart() / 1000, 0.1)
        if self._position is None or not len(self.iterations):
            return  # the run is still to come
        before = self.step
        self._position += seconds * self.speed * max(SLOWEST_PACE, self._position)
        if self.step == -1:
            self.go_to_end()
        elif self.step != before:
            self.moved.emit()
