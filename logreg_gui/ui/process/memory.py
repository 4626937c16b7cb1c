"""Garbage collection on the GUI thread alone, and handing freed memory back to the system."""

import ctypes
import gc
import sys
from time import process_time

from PySide6.QtCore import QObject, QTimer

AT_REST_S = 0.05  # of processor time between two ticks
HEAVY_USE_S = 2  # after which it is worth tidying up
_M_ARENA_MAX = -8


class Collector(QTimer):
    """Python's collector runs on whichever thread trips it, and would destroy Qt objects there."""

    _running = 0  # one for each open window

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=2000)
        self.timeout.connect(self._collect)
        Collector._running += 1
        self._ticked = self._tidied = process_time()
        gc.disable()
        _use_one_arena()
        self.start()

    def release(self) -> None:
        if self.isActive():
            self.stop()
            Collector._running -= 1
            if not Collector._running:
                gc.enable()

    def _collect(self) -> None:
        counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
        due = [generation for generation, (count, limit) in enumerate(counts) if count > limit > 0]
        if due:
            gc.collect(max(due))
        before, self._ticked = self._ticked, process_time()
        if self._ticked - before < AT_REST_S and self._ticked - self._tidied > HEAVY_USE_S:
            gc.collect()
            give_back_memory()
            self._tidied = process_time()


def _use_one_arena() -> None:
    """glibc would give each thread its own, and never hand back the top 64 MB of those."""
    if sys.platform == "linux":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def give_back_memory() -> None:
    """glibc keeps what has been freed: some 100 MB after reading a million rows."""
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)
