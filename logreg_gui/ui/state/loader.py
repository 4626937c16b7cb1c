"""Reads files off the GUI thread. The latest request wins."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from logreg_gui.ui.process.memory import give_back_memory
from logreg_gui.ui.state.faults import describe
from logreg_gui.worker import Job, Worker


class Loader(QObject):
    updated = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.title = ""
        self.share: float | None = None  # of the work that is done, where the job says
        self._then: Callable[[Any], object] = lambda _: None
        self.worker = Worker("files")
        self.worker.progressed.connect(self._progress)
        self.worker.done.connect(self._finish)
        self.worker.failed.connect(self._fail)

    def load(self, title: str, job: Job, then: Callable[[Any], object]) -> None:
        self.title, self.share, self._then = title, None, then
        self.worker.submit(_tidily(job))

    def _progress(self, share: float) -> None:
        self.share = share
        self.updated.emit()

    def _finish(self, result: object) -> None:
        self._then(result)
        self.updated.emit()

    def _fail(self, error: Exception) -> None:
        self.failed.emit(describe(error))


def _tidily(job: Job) -> Job:
    result = yield from job
    give_back_memory()
    return result
