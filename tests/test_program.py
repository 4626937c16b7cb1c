"""logreg-gui as a process: its self-test, its log, and what it does about a fault."""

import subprocess
import sys
from pathlib import Path

import pytest

from logreg_gui.ui.process.log import LARGEST

ROOT = Path(__file__).parents[1]
MAIN = "import sys; from logreg_gui.app import main; sys.exit(main(sys.argv[1:]))"
READ_THE_BOX = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox
def read(box, show=QMessageBox.exec):
    QTimer.singleShot(0, lambda: (print(box.isVisible() and box.text()), box.accept()))
    show(box)
QMessageBox.exec = read
"""


def run(*arguments, before=""):
    command = [sys.executable, "-X", "utf8", "-c", f"{before}\n{MAIN}", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=300)


def once_open(line):
    """Code that has the event loop run this line, and then quit."""
    return (
        "from PySide6.QtCore import QTimer\n"
        "from logreg_gui.ui.process.application import Application\n"
        "def start(app, loop=Application.exec):\n"
        f"    QTimer.singleShot(0, lambda: {line})\n"
        "    QTimer.singleShot(0, app.quit)\n"
        "    return loop()\n"
        "Application.exec = start"
    )


def test_the_self_test_passes_and_leaves_the_persons_folder_alone(home):
    result = run("--self-test")
    assert result.returncode == 0, result.stdout + result.stderr
    for step in ("window", "train", "workbook", "formula", "lesson", "figure"):
        assert any(line.startswith("ok") and step in line for line in result.stdout.splitlines())
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("module", ["pyqtgraph", "ziamath"])  # needed at once, and later
def test_a_missing_module_fails_the_self_test(module):
    result = run("--self-test", before=f"import sys; sys.modules['{module}'] = None")
    assert result.returncode == 1
    assert "FAILED" in result.stdout
    assert module in result.stdout


def test_an_uncaught_error_is_logged_and_a_long_log_is_set_aside(home):
    (home / "log.txt").write_text("x" * (LARGEST + 1))
    assert run(before=once_open("1 / 0")).returncode == 0
    log = (home / "log.txt").read_text("utf-8")
    assert "Started Logistic Lab" in log.splitlines()[0]
    assert "ZeroDivisionError" in log
    assert (home / "log.old.txt").stat().st_size > LARGEST


def test_a_hard_crash_leaves_its_stack_in_the_log(home):
    crash = once_open("__import__('faulthandler')._sigsegv()")  # which writes no core file
    assert run(before=crash).returncode != 0
    assert "in <lambda>" in (home / "log.txt").read_text("utf-8")


def test_a_start_that_fails_names_the_log_in_a_box(home):
    result = run(before=f"import sys; sys.modules['pyqtgraph'] = None\n{READ_THE_BOX}")
    assert result.returncode == 1
    assert f"The details are in {home / 'log.txt'}." in result.stdout
    assert "pyqtgraph" in (home / "log.txt").read_text("utf-8")


def test_it_runs_where_no_log_can_be_written(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("LOGREG_HOME", str(home / "file" / "below"))
    result = run(before=once_open("print('open')"))
    assert (result.returncode, result.stdout) == (0, "open\n")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have fonts")
def test_a_system_without_fonts_gets_ours(home, monkeypatch):
    (home / "fonts.conf").write_text("<fontconfig/>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(home / "fonts.conf"))
    result = run(before=once_open("print(app.topLevelWidgets()[0].fontInfo().family())"))
    assert result.stdout == "DejaVu Sans\n"
