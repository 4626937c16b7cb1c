"""A thread that drives generators. It knows nothing of what they do."""

import atexit
from collections.abc import Generator
from contextlib import closing
from threading import Condition
from typing import Any

from PySide6.QtCore import QThread, Signal

# A job yields wherever it may be dropped: None, or something to show. It returns its result.
Job = Generator[Any, None, Any]


class Worker(QThread):
    """Runs the latest job that it was handed. Its signals arrive on the thread that made it."""

    progressed = Signal(object)
    done = Signal(object)
    failed = Signal(object)
    _posted = Signal(int, str, object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self._wake = Condition()
        self._waiting: Job | None = None
        self._latest = 0  # jobs are numbered as they are submitted
        self._oldest_wanted = 0
        self._last_ended = 0
        self._closing = False
        self._posted.connect(self._deliver)

    @property
    def busy(self) -> bool:
        return self._last_ended < self._latest

    def submit(self, job: Job, patient: bool = False) -> None:
        """Replace the present job. If `patient`, that one may first deliver something.

        A steady stream of impatient requests, as from a drag, would never show a result.
        """
        if self._closing:
            return
        with self._wake:
            self._latest += 1
            self._waiting = job
            if not patient:
                self._oldest_wanted = self._latest
            self._wake.notify()
        if not self.isRunning():
            # Qt aborts if a running thread is dropped. This holds it until it is shut down.
            atexit.register(self.shut_down)
            self.start()

    def cancel(self) -> None:
        with self._wake:
            self._latest += 1
            self._waiting = None
            self._oldest_wanted = self._last_ended = self._latest

    def shut_down(self) -> None:
        """Drop the job at its next pause, and end the thread."""
        self.cancel()
        with self._wake:
            self._closing = True
            self._wake.notify()
        self.wait()
        atexit.unregister(self.shut_down)

    def run(self) -> None:
        while True:
            with self._wake:
                self._wake.wait_for(lambda: self._waiting or self._closing)
                job, number, self._waiting = self._waiting, self._latest, None
            if job is None:
                return
            with closing(job):
                self._drive(job, number)

    def _drive(self, job: Job, number: int) -> None:
        delivered = False
        try:
            while number == self._latest or (number >= self._oldest_wanted and not delivered):
                value = next(job)
                if value is not None:
                    self._posted.emit(number, "progressed", value)
                    delivered = True
        except StopIteration as end:
            self._posted.emit(number, "done", end.value)
        except BaseException as error:  # a panic in a Rust library is no Exception
            self._posted.emit(number, "failed", error)

    def _deliver(self, number: int, signal: str, value: object) -> None:
        if number < self._oldest_wanted:
            return  # queued signals still arrive after a job is cancelled
        if signal != "progressed":
            self._last_ended = number
        getattr(self, signal).emit(value)
