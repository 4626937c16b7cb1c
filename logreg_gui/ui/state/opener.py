"""Reads files off the GUI thread."""

from collections.abc import Callable, Generator

from PySide6.QtCore import QObject, Signal

from logreg_gui.experiment.experiment import Experiment
from logreg_gui.ui.state.faults import describe
from logreg_gui.worker import Worker


class Opener(QObject):
    opened = Signal(object)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.title = ""
        self.worker = Worker("files")
        self.worker.done.connect(self.opened)
        self.worker.failed.connect(self._fail)

    def open(self, title: str, load: Callable[[], Experiment]) -> None:
        self.title = title
        self.worker.submit(_loading(load))

    def _fail(self, error: Exception) -> None:
        self.failed.emit(describe(error))


def _loading(load: Callable[[], Experiment]) -> Generator[None, None, Experiment]:
    yield None
    return load()
