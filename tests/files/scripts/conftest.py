import os
import re
import runpy
import shutil
import subprocess
from typing import NamedTuple

import numpy as np
import pytest

from logreg_gui.files.scripts.languages import SCRIPTS

OCTAVE = shutil.which("octave-cli")


class Printed(NamedTuple):
    script: str
    text: str
    theta: np.ndarray  # of one classifier after another
    costs: np.ndarray


@pytest.fixture(params=SCRIPTS)
def language(request):
    if request.param == "octave" and not OCTAVE:
        pytest.skip("Octave is not installed")
    return request.param


@pytest.fixture
def octave(tmp_path):
    """Runs Octave in the test's folder, and returns what it prints. A warning fails the test."""

    def run_octave(*arguments):
        done = subprocess.run(
            [OCTAVE, "--no-init-file", "--no-history", *arguments],
            capture_output=True,
            cwd=tmp_path,
            encoding="utf-8",
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "LC_ALL": "C.UTF-8"},
            timeout=100,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run_octave


@pytest.fixture
def repeat(language, octave, tmp_path, capsys):
    """Writes a run's script and runs it. A warning of either language fails the test."""

    def run_script(run):
        script = "".join(SCRIPTS[language].write(run))
        path = tmp_path / f"my fit{SCRIPTS[language].suffix}"
        path.write_bytes(script.encode())
        if language == "octave":
            text = octave(path)
        else:
            runpy.run_path(str(path), run_name="__main__")
            text = capsys.readouterr().out
        theta = re.findall(r"^ *(-?\d\S*)  ", text, re.M)
        costs = re.findall(r"^J = (.*)", text, re.M)
        return Printed(script, text, np.array(theta, float), np.array(costs, float))

    return run_script
