"""A real window for the benchmarks, and a pulse that shows when its thread is held up."""

import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from tests.benchmarks.timing import write_moons
from tests.gui.driver import Driver, wait_for

SIZE = (1280, 800)


class Timed(Driver):
    def settle(self):
        """Without the report, which would sort every row on the window's thread."""
        wait_for(self.window.settled, self.window.is_settled)

    def pause(self, ms):
        loop = QEventLoop()
        QTimer.singleShot(ms, loop.quit)
        loop.exec()


@contextmanager
def scratch():
    """A folder that also takes the autosave, so that the user's own is left alone."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LOGREG_HOME"] = folder
        yield Path(folder)


@contextmanager
def window_on(points, *flags):
    """Two moons at degree 6 and λ = 1."""
    QApplication.instance() or QApplication([])
    with scratch() as folder:
        app = Timed(
            write_moons(folder, points), "--degree", "6", "--lambda", "1", *flags, size=SIZE
        )
        app.settle()
        yield app, folder
        app.window.close()
        app.window.deleteLater()


class Pulse:
    def __enter__(self):
        self._beats = [time.perf_counter()]
        self._timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(lambda: self._beats.append(time.perf_counter()))
        self._timer.start()
        return self

    def __exit__(self, *_):
        drain()
        self._timer.stop()
        beats = 1000 * np.array([*self._beats, time.perf_counter()])
        self.total, self.stall = beats[-1] - beats[0], np.diff(beats).max()


def drain():
    for _ in range(5):
        QApplication.processEvents()
