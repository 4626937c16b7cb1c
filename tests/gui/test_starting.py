"""Start-up does without what the first screen does not show."""

import os
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QWidget

from logreg_gui.app import open_window
from logreg_gui.ui.look.theme import DARK
from logreg_gui.ui.plotting.plot import Plot
from logreg_gui.ui.views.data.table import DataTable
from logreg_gui.ui.widgets.common import em

FIRST_PICTURE = """
import sys
from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication
from logreg_gui.app import open_window
application = QApplication([])
window = open_window([], make_views=False)
while not window.canvas.moment.fit:
    application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
window.grab()
print(*sys.modules)
window.close()
"""
LIBRARIES = "pandas", "scipy", "qtpy", "ziamath", "numpy.ma", "openpyxl", "clevercsv", "chardet"
PARTS = (
    *("course", "homework", "selftest", "files.tables.formats", "files.tables.columns"),
    *("ui.three_d", "ui.homework", "ui.canvas.explanations", "ui.importing.preview"),
    *("ui.views.pictures", "ui.views.forest", "ui.documents.figures", "ui.help.manual"),
    *("ui.classroom.editor", "ui.classroom.overview", "ui.classroom.exercises"),
)


def test_the_first_picture_imports_only_what_it_needs(tmp_path):
    environment = os.environ | {"LOGREG_HOME": str(tmp_path)}
    command = [sys.executable, "-c", FIRST_PICTURE]
    modules = set(subprocess.check_output(command, env=environment, text=True, timeout=120).split())
    assert "logreg_gui.ui.canvas.field" in modules
    assert not modules & {*LIBRARIES, *(f"logreg_gui.{part}" for part in PARTS)}


def test_a_view_is_made_when_its_tab_is_opened_and_in_the_theme_of_that_time(start):
    app = start()
    assert {plot.objectName() for plot in app.window.findChildren(Plot)} == {"canvas", "costPlot"}
    app.push("darkTheme")
    plots = app.show("loss").findChildren(Plot)
    assert {plot.backgroundBrush().color().name() for plot in plots} == {DARK.panel}


def test_a_program_finds_the_controls_of_views_that_were_never_opened(qtbot):
    window = open_window()
    qtbot.addWidget(window)
    for name in ("metricsView", "lambdaSweepPlot", "forestView"):
        assert not window.findChild(QWidget, name).isVisible()


def test_a_table_that_is_made_while_presenting_has_the_usual_rows_afterwards(start):
    app = start(size=(1920, 1080))
    for action in ("present", "largerType", "largerType", "allControls"):
        app.push(action)
        app.settle()
    (table,) = app.show("data").findChildren(DataTable)
    app.push("present")
    app.settle()
    assert table.rowHeight(0) == pytest.approx(em(1.15), abs=1)
