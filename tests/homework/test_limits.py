"""An accident costs one function's result, and leaves no process or folder behind."""

import ctypes
import subprocess
import sys
from concurrent.futures import Future
from multiprocessing.connection import Listener
from pathlib import Path
from threading import Thread

import pytest

from logreg_gui.homework.checking import check
from logreg_gui.homework.running import process
from tests.homework.solutions import OCTAVE, PORT, faults

not_under_wine = pytest.mark.skipif(
    sys.platform == "win32" and hasattr(ctypes.CDLL("ntdll"), "wine_get_version"),
    reason="Wine does not enforce a job's limit on memory",
)
PATIENT_CHECK = """
from logreg_gui.homework.running import process
from logreg_gui.check_cli import main
process.CALL_SECONDS = 60
main()
"""
COST, GRADIENT = "    m = len(y)\n", "    m = X.shape[0]\n"


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("while True: __import__('time').sleep(1)", "too_slow", "never ends"),
        ("while True: print('J' * 1000)", "too_slow", "printed"),
        ("input('m?')", "crashed", "line 13: input('m?')"),
        ("exit()", "crashed", "line 13: exit()"),
        pytest.param("bytearray(3 * 2**30)", "crashed", "memory", marks=not_under_wine),
        ("__import__('faulthandler')._sigsegv()", "crashed", "whole process"),
    ],
)
def test_an_accident_in_python(checked, monkeypatch, line, status, words):
    monkeypatch.setattr(process, "CALL_SECONDS", 2)
    report = checked(PORT.replace("\n\ndef cost", "\ndef cost"), (GRADIENT, f"    {line}\n"))
    assert (faults(report), len(report.results)) == ({"gradient": status}, 5)
    assert words in report.results[2].message


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("while true system('sleep 1'); end", "too_slow"),
        ("while true disp(repmat('J', 1, 1e5)); end", "too_slow"),
        ("input('m?'); exit", "crashed"),
    ],
)
def test_an_accident_in_octave(checked, monkeypatch, line, status):
    monkeypatch.setattr(process, "CALL_SECONDS", 2)
    report = checked(OCTAVE, ("m = length(y);", line))
    assert (faults(report), len(report.results)) == ({"costFunctionReg": status}, 4)


def test_plots_and_prints_cost_nothing_and_the_folder_is_empty(checked, tmp_path):
    lines = (
        "import os, matplotlib.pyplot as plt",
        "plt.plot(y); plt.show(block=True); print('θ', end='')",
        f"assert not os.listdir(); open({str(tmp_path / 'where')!r}, 'w').write(os.getcwd())",
    )
    report = checked(PORT, (COST, COST + "".join(f"    {line}\n" for line in lines)))
    assert (faults(report), len(report.results)) == ({}, 5)
    assert not Path((tmp_path / "where").read_text()).parent.exists()


@pytest.fixture
def stuck(tmp_path):
    """Homework that starts a process and never ends. Each holds a pipe open while it lives."""
    with Listener() as listener:
        connect = f"import multiprocessing.connection as c; pipe = c.Client({listener.address!r})"
        (path := tmp_path / "stuck.py").write_text(f"""
import os, subprocess, sys
def sigmoid(z):
    {connect}
    pipe.send(os.getcwd())
    subprocess.Popen([sys.executable, "-c", {connect + "; pipe.recv()"!r}])
    return 10**10**10  # no other thread can run meanwhile
""")
        connected = Future()
        accept = listener.accept
        Thread(target=lambda: connected.set_result((accept(), accept())), daemon=True).start()
        yield path, connected


def folder_once_ended(pipes):
    with pipes[0], pipes[1]:
        folder = Path(pipes[0].recv())
        for pipe in pipes:
            with pytest.raises((EOFError, BrokenPipeError)):
                pipe.poll(20) and pipe.recv()
    return folder


def test_cancelling_leaves_nothing(stuck, monkeypatch):
    monkeypatch.setattr(process, "CALL_SECONDS", 60)
    path, connected = stuck
    work = check([path])
    while not connected.done():
        next(work)
    work.close()
    assert not folder_once_ended(connected.result()).exists()


def test_being_killed_leaves_no_process(stuck):
    path, connected = stuck
    with subprocess.Popen([sys.executable, "-c", PATIENT_CHECK, path]) as parent:
        pipes = connected.result(60)
        parent.kill()
    folder = folder_once_ended(pipes)
    assert sys.platform == "win32" or not folder.exists()  # there nothing outlives us to delete it
