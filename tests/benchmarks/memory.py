"""What a window still holds after heavy use, once it is back at 300 points."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

VIEWS = ("loss", "costMap", "step", "metrics", "data", "coefficients", "lambdaSweep", "weights")
REST_MS = 7000


def run():
    """In a process of its own, which has no peer's libraries in it."""
    from tests.benchmarks.timing import row, table

    table("After heavy use (MB)", "At the start", "At the peak", "Back at 300 points")
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", __name__]
        row(
            *subprocess.check_output(
                command, env=os.environ | {"LOGREG_HOME": home}, text=True
            ).split()
        )


def _use_heavily():
    from logreg_gui import program  # noqa: F401, I001 (first, as in the app)
    from PySide6.QtCore import QEventLoop, QTimer

    from logreg_gui.ui.process.application import Application
    from tests.gui.driver import Driver

    _application = Application()
    app = Driver()
    app.settle()
    start = _megabytes("VmRSS")
    app.push("generatedData")
    app.type("sampleSize", 100_000)
    app.type("degree", 9)
    for view in VIEWS:
        for _ in range(20):
            app.push("anotherSample")
        app.show(view)
    app.type("sampleSize", 300)
    app.settle()
    QTimer.singleShot(REST_MS, (loop := QEventLoop()).quit)
    loop.exec()
    print(start, _megabytes("VmHWM"), _megabytes("VmRSS"))
    app.window.close()


def _megabytes(key):
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return round(int(status[key].split()[0]) * 1024 / 1e6)


if __name__ == "__main__":
    _use_heavily()
