"""From a new process to its first picture, and its memory and CPU once it is at rest."""

import json
import os
import subprocess
import sys
import time

import numpy as np

from tests.benchmarks.stage import scratch
from tests.benchmarks.timing import row, table, write_moons

# Linux's own account: the peak from `resource` would include that of the parent process.
AT_REST = """
def rest():
    used = time.process_time()
    QTimer.singleShot(REST_MS, lambda: report(used))
def report(used):
    status = dict(line.split(":") for line in open("/proc/self/status"))
    megabytes = [int(status[key].split()[0]) * 1024 / 1e6 for key in ("VmRSS", "VmHWM")]
    print([painted[0], *megabytes, 100 * (time.process_time() - used) / (REST_MS / 1000 or 1)])
    sys.stdout.flush()
    os._exit(0)
"""
OURS = """
from logreg_gui import app
show = app._open
def watched(arguments):
    global QTimer
    from PySide6.QtCore import QTimer
    switcher = show(arguments)
    window, canvas = switcher.window, switcher.window.canvas
    draw = canvas.draw
    def draw_and_note(painter):
        draw(painter)
        if canvas.moment.fit:
            canvas.draw = draw
            QTimer.singleShot(0, note)  # when the rest of the window has been painted too
    def note():
        painted.append(time.time())
        if not REST_MS:
            report(0)
        window.session.playhead.go_to_end()
    canvas.draw = draw_and_note
    window.settled.connect(lambda: QTimer.singleShot(8000, rest))  # after the autosave
    return switcher
app._open = watched
app.main(sys.argv[1:])
"""
EMPTY = """
from PySide6.QtCore import QTimer
import pyqtgraph
application = pyqtgraph.mkQApp()
class Plot(pyqtgraph.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        painted.append(time.time())
        QTimer.singleShot(REST_MS and 1000, rest)
plot = Plot()
plot.resize(1280, 800)
plot.show()
application.exec()
"""


def run():
    times = np.array([[_run(program, 0)[0] for program in (OURS, EMPTY)] for _ in range(9)])
    ours, empty = np.median(times, axis=0)
    table("Start to the first picture (ms)", "Ours", "An empty pyqtgraph window", "Ratio")
    row(f"{ours:.0f}", f"{empty:.0f}", f"{ours / empty:.2f}×")
    table("At rest", "", "Memory (MB)", "Its peak (MB)", "CPU (%)")
    with scratch() as folder:
        million = write_moons(folder, 10**6), "--degree", "6", "--lambda", "1"
        for name, *command in (
            ("An empty pyqtgraph window", EMPTY),
            ("An example", OURS),
            ("A million points at degree 6", OURS, *million),
        ):
            _, memory, peak, cpu = _run(command[0], 3000, *command[1:])
            row(name, f"{memory:.0f}", f"{peak:.0f}", f"{cpu:.2f}")


def _run(program, rest_ms, *arguments):
    source = f"import os, sys, time\npainted, REST_MS = [], {rest_ms}\n{AT_REST}{program}"
    with scratch():
        usual = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
        began = time.time()
        command = [sys.executable, "-c", source, *arguments]
        output = subprocess.check_output(command, env=usual, timeout=120)
    painted, *rest = json.loads(output)
    return 1000 * (painted - began), *rest
