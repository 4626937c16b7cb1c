"""What every program does, whatever its job."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PROGRAMS = PROJECT["scripts"] | PROJECT["gui-scripts"]
# It says what Accelerate would find as NumPy loads.
START = """
import os, sys
def note(event, details):
    if event == "import" and details[0] == "numpy":
        print(os.getenv("VECLIB_MAXIMUM_THREADS"), "thread", file=sys.stderr)
sys.addaudithook(note)
from {module} import main
sys.exit(main())
"""


def run(name, *arguments, stdout=subprocess.PIPE):
    start = START.format(module=PROGRAMS[name].partition(":")[0])
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "VECLIB_MAXIMUM_THREADS": "8"}
    environment.pop("PYTHONUNBUFFERED", None)
    return subprocess.run(
        [sys.executable, "-c", start, *arguments],
        cwd=ROOT,
        env=environment,
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_has_one_thread_and_ends_quietly_when_its_reader_has_left(name):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        result = run(name, "--version", stdout=pipe)
    assert (result.returncode, result.stderr) == (141, "1 thread\n")


def test_help_and_errors_are_utf_8_in_a_pipe():
    assert "λ" in run("logreg-gui", "--help").stdout
    assert "成绩.csv" in run("logreg-fit", "成绩.csv").stderr
