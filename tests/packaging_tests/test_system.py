import io
import os
import sys

import pytest
from launcher import SetupError, system

from logreg_gui import desktop

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="system packages are for Linux")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def log(tmp_path, monkeypatch):
    """A system that lacks libEGL until its stand-in for apt-get has run, and that one's log."""
    log = tmp_path / "log"
    for name, script in {"apt-get": f'echo "$@" >> "{log}"; echo noise', "sudo": '"$@"'}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "font.ttf").touch()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(system, "FONT_FOLDERS", [str(tmp_path)])
    monkeypatch.setattr(desktop, "_loads", lambda name: name != "libEGL.so.1" or log.exists())
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    return log


def test_root_installs_unasked_and_off_standard_output(log, monkeypatch, capfd):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    system.prepare("offscreen", venv=False)
    assert log.read_text() == "update\ninstall -y --no-install-recommends libegl1\n"
    assert capfd.readouterr().out == ""


def test_a_person_who_agrees_gets_it_installed(log, monkeypatch, capfd):
    monkeypatch.setattr(sys, "stdin", Terminal("y\n"))
    system.prepare("offscreen", venv=False)
    assert "libegl1" in log.read_text()


@pytest.mark.parametrize("stdin", [Terminal("n\n"), Terminal("\n"), io.StringIO("y\n"), None])
def test_without_agreement_the_command_is_only_printed(log, monkeypatch, capfd, stdin):
    monkeypatch.setattr(sys, "stdin", stdin)
    with pytest.raises(SetupError):
        system.prepare("offscreen", venv=False)
    assert "sudo apt-get install -y --no-install-recommends libegl1" in capfd.readouterr().err
    assert not log.exists()


def test_without_qt_no_library_is_asked_for(log, capfd):
    system.prepare(None, venv=False)
    assert capfd.readouterr().err == ""


def test_an_unknown_home_folder_is_passed_over(log, monkeypatch, capfd):
    log.touch()
    monkeypatch.setattr(system, "FONT_FOLDERS", ["~no-such-person/.fonts", str(log.parent)])
    system.prepare("offscreen", venv=False)
    assert capfd.readouterr().err == ""


def test_a_font_and_venv_join_the_command_and_failure_is_noticed(log, monkeypatch, capfd):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(system, "FONT_FOLDERS", [])
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SetupError, match="did not succeed"):
        system.prepare("offscreen", venv=True)
    assert f"fonts-dejavu-core libegl1 python3.{sys.version_info.minor}-venv" in log.read_text()
