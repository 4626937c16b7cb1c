"""During a drag or playback, limits how often the views other than the canvas are updated."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from logreg_gui.ui.state.moment import Moment

INTERVAL_MS = 60  # numbers that change faster cannot be read anyway


class Throttle(QObject):
    began = Signal()
    updated = Signal()

    def __init__(self, show: Callable[[Moment], None], parent: QObject) -> None:
        super().__init__(parent)
        self._show = show
        self._waiting: Moment | None = None
        self._interval = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._interval.timeout.connect(self._catch_up)

    @property
    def busy(self) -> bool:
        return self._waiting is not None

    def offer(self, moment: Moment, is_moving: bool) -> None:
        self._waiting = moment
        if not (is_moving and self._interval.isActive()):
            self._catch_up()
        else:
            self.began.emit()

    def hold_back(self) -> None:
        """As if the views had just been updated."""
        if not self._interval.isActive():
            self._interval.start(INTERVAL_MS)

    def close(self) -> None:
        self._interval.stop()

    def _catch_up(self) -> None:
        if moment := self._waiting:
            self._waiting = None
            self._show(moment)
            self._interval.start(INTERVAL_MS)  # only now, so that slow views cannot take it all
            self.updated.emit()
