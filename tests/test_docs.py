import doctest
import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_example_of_the_model_package_runs_as_written():
    failed, tried = doctest.testfile(str(ROOT / "docs/programs.md"), False, encoding="utf-8")
    assert (failed, tried) == (0, 4)


def test_the_readmes_fit_runs_as_written(logreg_fit, monkeypatch):
    monkeypatch.chdir(ROOT)
    (arguments,) = re.findall(r"run\.py fit ([^#]+)#", (ROOT / "README.md").read_text("utf-8"))
    assert logreg_fit(*shlex.split(arguments))["status"] == "converged"
