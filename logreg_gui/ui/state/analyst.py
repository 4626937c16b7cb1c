"""Side work for one view, on a worker of its own, so that the fit never waits for it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from logreg_gui.ui.state.faults import describe
from logreg_gui.worker import Job, Worker

AFTER_THE_BOUNDARY_MS = 40
OUTDATED_MS = 250


class Analyst(QObject):
    """Answers the latest question. The last answer stands for an instant, to spare a flicker."""

    began = Signal()
    updated = Signal()

    def __init__(self, parent: QObject, wait: int = AFTER_THE_BOUNDARY_MS) -> None:
        super().__init__(parent)
        self.result: Any = None
        self.error = ""
        self.cancelled = False
        self._question: object = None
        self._work: Callable[[], Job] | None = None
        self._pause = QTimer(self, singleShot=True, interval=wait)
        self._pause.timeout.connect(self._begin)
        self._expiry = QTimer(self, singleShot=True, interval=OUTDATED_MS)
        self._expiry.timeout.connect(self._forget)
        self.worker = Worker("analysis")
        self.worker.progressed.connect(self._receive)
        self.worker.done.connect(self._receive)
        self.worker.failed.connect(self._fail)

    @property
    def busy(self) -> bool:
        return self._pause.isActive() or self.worker.busy

    def ask(self, question: object, work: Callable[[], Job]) -> None:
        """`question` is any value that differs whenever the answer would."""
        if question != self._question:
            self._question, self._work = question, work
            self.restart()

    def restart(self) -> None:
        self.cancelled = False
        if self._pause.interval():  # otherwise it is quick, and wanted at every frame
            self.worker.cancel()
        self._pause.start()
        if not self._expiry.isActive():
            self._expiry.start()
        self.began.emit()

    def cancel(self) -> None:
        """Keep what has come so far."""
        if self.busy:
            self.cancelled = True
            self._pause.stop()
            self.worker.cancel()
            self.updated.emit()

    def rest(self) -> None:
        """Nobody is looking any more."""
        self._question, self._work, self.result, self.error = None, None, None, ""
        self._pause.stop()
        self.worker.cancel()
        self.updated.emit()

    def close(self) -> None:
        self._pause.stop()
        self._expiry.stop()
        self.worker.shut_down()

    def _begin(self) -> None:
        if self._work:
            self.worker.submit(_deferred(self._work), patient=not self._pause.interval())

    def _forget(self) -> None:
        self._receive(None)

    def _receive(self, result: object) -> None:
        self._expiry.stop()
        self.result, self.error = result, ""
        self.updated.emit()

    def _fail(self, error: Exception) -> None:
        self._expiry.stop()
        self.result, self.error = None, describe(error)
        self.updated.emit()


def _deferred(work: Callable[[], Job]) -> Job:
    """So that even making the job happens on the worker."""
    return (yield from work())
