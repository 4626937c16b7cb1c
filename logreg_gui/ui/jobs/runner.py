"""Does jobs on a worker of its own, and hands their results on in the GUI thread."""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from logreg_gui.pausing import finish
from logreg_gui.ui.jobs.faults import describe
from logreg_gui.worker import Job, Worker

JobFactory = Callable[[], Job]  # so that a job can be made when its turn comes, or made again
Then = Callable[[Any], object]


class Request(NamedTuple):
    work: JobFactory
    then: Then
    title: str


class Runner(QObject):
    """A request that `is_small` is done on the spot, which is quicker than a trip to the worker."""

    began = Signal()
    progressed = Signal(object)  # what the job has yielded
    updated = Signal()  # a job has ended, in whatever way
    failed = Signal(str)  # with the reason, in plain words
    dropped = Signal()  # a job has been given up, and there is nothing new to show

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._requests: deque[Request] = deque()
        self._worker = Worker(type(self).__name__)
        self._worker.progressed.connect(self.progressed)
        self._worker.done.connect(self._finish)
        self._worker.failed.connect(self._fail)

    @property
    def busy(self) -> bool:
        return bool(self._requests)

    @property
    def title(self) -> str:
        return self._requests[0].title if self._requests else ""

    def start(
        self,
        work: JobFactory,
        then: Then,
        title: str = "",
        patient: bool = False,
        is_small: bool = False,
    ) -> None:
        """In place of the job under way. If `patient`, that may first hand `then` its result."""
        if is_small or not patient:
            self.drop()
        self._requests.clear()
        self.queue(work, then, title, is_small)

    def queue(self, work: JobFactory, then: Then, title: str = "", is_small: bool = False) -> None:
        """After all others. None is dropped unless it is cancelled."""
        request = Request(work, then, title)
        if is_small and not self._requests:
            self._do_here(request)
            return
        self._requests.append(request)
        if len(self._requests) == 1:
            self._begin()
        self.began.emit()

    def cancel(self) -> None:
        """The job under way."""
        if self._requests:
            self._worker.cancel()
            self._end(lambda _: None)

    def drop(self) -> None:
        """Every job, without `updated`."""
        self._worker.cancel()
        if self._requests:
            self._requests.clear()
            self.dropped.emit()

    def flush(self) -> bool:
        """Do all that is left, here and now. Say whether it all worked."""
        self._worker.cancel()
        worked = True
        while self._requests:
            worked &= self._do_here(self._requests.popleft())
        return worked

    def close(self) -> None:
        self._requests.clear()
        self._worker.shut_down()

    def _do_here(self, request: Request) -> bool:
        try:
            request.then(finish(request.work()))
        except Exception as error:
            self.failed.emit(describe(error))
            return False
        return True

    def _begin(self) -> None:
        self._worker.submit(self._requests[0].work(), patient=True)

    def _finish(self, result: object) -> None:
        self._end(lambda request: request.then(result))

    def _fail(self, error: Exception) -> None:
        self._end(lambda _: self.failed.emit(describe(error)))

    def _end(self, report: Callable[[Request], object]) -> None:
        is_latest = not self._worker.busy  # otherwise a patient request let this job end first
        request = self._requests.popleft() if is_latest else self._requests[0]
        try:
            report(request)
        finally:
            if self._requests and not self._worker.busy:
                self._begin()
            self.updated.emit()
