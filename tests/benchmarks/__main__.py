"""Times Logistic Lab and its peers turn about: `python3 packaging/run.py bench [NAME …]`."""

import os
import sys
from importlib import import_module

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

BENCHMARKS = {
    "click": "click",
    "gestures": "gestures",
    "turn": "turning",
    "features": "features",
    "fit": "fitting",
    "softmax": "softmax",
    "descent": "descent",
    "sweep": "sweeping",
    "l1": "l1",
    "mark": "marking",
    "lessons": "lessons",
    "cli": "command_line",
    "start": "starting",
    "memory": "memory",
}

names = sys.argv[1:] or list(BENCHMARKS)
if unknown := set(names) - set(BENCHMARKS):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
for name in names:
    import_module(f"tests.benchmarks.{BENCHMARKS[name]}").run()
