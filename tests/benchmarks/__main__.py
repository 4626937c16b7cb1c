"""Times Logistic Lab and its peers turn about: `python3 packaging/run.py bench [NAME …]`."""

import os
import sys

os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if os.environ.get("DISPLAY") else "offscreen")

from tests.benchmarks import click, command_line, fitting

BENCHMARKS = {"click": click.run, "fit": fitting.run, "cli": command_line.run}

names = sys.argv[1:] or list(BENCHMARKS)
if unknown := set(names) - set(BENCHMARKS):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
for name in names:
    BENCHMARKS[name]()
