"""Quick and seeded. With LOGREG_RANDOM_MINUTES set it goes on at random, and prints its vitals.

LOGREG_RANDOM_SEED repeats such a run, as far as the workers' timing lets it.
"""

import gc
import os
import re
import sys
import threading
import time
import traceback
from pathlib import Path
from random import Random

import pytest
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from logreg_gui.ui.process.language import speak
from logreg_gui.ui.process.memory import give_back_memory
from logreg_gui.ui.state.session import Session
from logreg_gui.worker import Worker
from tests.gui.random_user import RandomUser

MINUTES = float(os.environ.get("LOGREG_RANDOM_MINUTES", 0))
SEED = int(os.environ.get("LOGREG_RANDOM_SEED", time.time() if MINUTES else 0))
# Which show that the errands get where they mean to.
DEEP = {"makeDeck", "recordSolution", "studentName", "marksTable", "ink", "yourNumbers", "pad"}


@pytest.fixture
def faults(qtbot, caplog, pytestconfig):
    """Gives all that has gone wrong so far. With -s, pytest-qt would not see Qt's warnings."""
    warnings, harmless = [], "|".join(pytestconfig.getini("qt_log_ignore"))

    def so_far():
        errors = ["".join(traceback.format_exception(*each)) for each in exceptions]
        return "\n".join([*warnings, *errors, caplog.text]).strip()

    before = qInstallMessageHandler(lambda *m: re.match(harmless, m[2]) or warnings.append(m[2]))
    with qtbot.captureExceptions() as exceptions:
        yield so_far
    qInstallMessageHandler(before)
    speak("en")


def test_nothing_that_a_person_does_breaks_the_window(faults, tmp_path):
    before, end = _alive(), time.monotonic() + 60 * MINUTES
    print("Seed:", SEED)
    user = RandomUser(Random(SEED), tmp_path, faults)
    try:
        while user.comparisons < 3 or DEEP - {*+user.used} or time.monotonic() < end:
            assert user.comparisons < 12 or {*+user.used} >= DEEP
            user.meddle(36)
            if MINUTES and user.comparisons % 3 == 0:
                _print_vitals(user)
        names = {each.objectName() for each in user.app.window.findChildren(QAction)}
        print("Actions never taken:", *sorted(names - {*+user.used}))
    finally:
        user.close()
    assert not faults()
    assert _alive() == before


def _alive():
    """Widgets, sessions with all their data, Qt's threads and Python's.

    Not while a worker runs: it would fail on a tuple that it is building, and that we then hold.
    """
    gc.collect()
    objects = gc.get_objects()
    sessions = sum(type(each) is Session for each in objects)
    workers = sum(type(each) is Worker and each.isRunning() for each in objects)
    threads = [each for each in threading.enumerate() if not each.name.startswith("Dummy")]
    return len(QApplication.allWidgets()), sessions, workers, len(threads)


def _print_vitals(user):
    """The window gives memory back when it is at rest, which it never is here."""
    gc.collect()
    give_back_memory()
    status = Path("/proc/self/status").read_text().splitlines()
    system = [" ".join(line.split()) for line in status if line.startswith(("VmRSS", "Threads"))]
    counts = (
        f"Widgets: {len(QApplication.allWidgets())} Python's blocks: {sys.getallocatedblocks()}"
    )
    print(f"Actions: {user.actions} Fits: {user.comparisons}", counts, *system, flush=True)
