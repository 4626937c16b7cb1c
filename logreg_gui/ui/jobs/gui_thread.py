"""For the steps of a job that touch widgets, which only the GUI thread may."""

from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QThread, QTimer

Result = TypeVar("Result")
PAUSE_S = 0.02  # between two chances to drop a job that waits


def post(step: Callable[[], object]) -> None:
    """Have the GUI thread do it, and do not wait."""
    if QThread.isMainThread():
        step()
    elif application := QCoreApplication.instance():
        QTimer.singleShot(0, application, step)


def on_gui_thread(step: Callable[[], Result]) -> Generator[None, None, Result]:
    """A job that is dropped while it waits takes its step back."""
    future: Future[Result] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(step())
            except Exception as error:
                future.set_exception(error)

    post(run)
    try:
        while not wait([future], PAUSE_S).done:
            yield None
        return future.result()
    finally:
        future.cancel()
