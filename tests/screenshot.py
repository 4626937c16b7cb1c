"""Remakes the README's pictures from the real window: `python3 packaging/run.py screenshot`."""

import os
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LOGREG_HOME"] = (home := tempfile.TemporaryDirectory()).name  # as a new user

from PySide6.QtWidgets import QApplication

from tests.gui.driver import Driver

DOCS = Path(__file__).parents[1] / "docs"

application = QApplication([])
app = Driver()
app.push("lightTheme")
app.settle()
app.click(-0.4, 0.9)
app.settle()
application.processEvents()
assert app.window.grab().save(str(DOCS / "window.png"))
app.push("example-exams")
app.settle()
app.push("threeD")
assert app.tilted().grab().save(str(DOCS / "ramp.png"))
app.window.close()
home.cleanup()
print(f"Wrote window.png and ramp.png in {DOCS}")
