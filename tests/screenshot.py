"""Remakes the README's picture from the real window: `python3 packaging/run.py screenshot`."""

import os
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LOGREG_HOME"] = (home := tempfile.TemporaryDirectory()).name  # as a new user

from PySide6.QtWidgets import QApplication

from tests.gui.driver import Driver

PICTURE = Path(__file__).parents[1] / "docs" / "window.png"

application = QApplication([])
app = Driver()
app.push("lightTheme")
app.settle()
app.click(-0.4, 0.9)
app.settle()
application.processEvents()
assert app.window.grab().save(str(PICTURE))
app.window.close()
home.cleanup()
print(f"Wrote {PICTURE}")
