"""Runs the steps in a scratch folder, away from the person's settings and work."""

import logging
import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from logreg_gui.ui.process.log import logger, versions

if TYPE_CHECKING:
    from logreg_gui.selftest.driver import Driver
    from logreg_gui.ui.window import Window


def self_test(start: Callable[[], "Window"]) -> int:
    """Print a line for each step, up to the first that fails. Give the exit status."""
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    # Windows will not delete the log while it is open.
    with TemporaryDirectory(prefix="logistic-lab-", ignore_cleanup_errors=True) as folder:
        os.environ["LOGREG_HOME"] = folder
        print(f"{versions()}, on {QApplication.platformName()}")
        passed = _all_pass(start, Path(folder))
    print(f"The self-test {'passed' if passed else 'failed'}.")
    return 0 if passed else 1


def _all_pass(start: Callable[[], "Window"], folder: Path) -> bool:
    try:  # the imports too: on Windows an uncaught error would wait in a box, and hang the build
        from logreg_gui.selftest.driver import Driver
        from logreg_gui.selftest.steps import STEPS

        driver = Driver(start(), folder)
    except Exception as error:
        return _failed("start", error)
    logger.addHandler(_Witness(driver))
    passed = all(_passes(step, driver) for step in STEPS)
    while not driver.window.close():  # it refuses once if something could not be written
        pass
    return passed


def _passes(step: Callable[["Driver"], None], driver: "Driver") -> bool:
    title = step.__name__.replace("_", " ")
    try:
        step(driver)
        driver.settle()
    except Exception as error:
        return _failed(title, error)
    print(f"ok      {title}", flush=True)
    return True


def _failed(title: str, error: Exception) -> bool:
    print(f"FAILED  {title}: {error!r}", flush=True)
    return False


class _Witness(logging.Handler):
    """The window carries on after an error, but the self-test must not."""

    def __init__(self, driver: "Driver") -> None:
        super().__init__(logging.ERROR)
        self._errors = driver.errors

    def emit(self, record: logging.LogRecord) -> None:
        self._errors.append(repr(record.exc_info[1]) if record.exc_info else record.getMessage())
