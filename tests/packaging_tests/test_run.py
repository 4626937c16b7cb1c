"""run.py as a person starts it, in a copy whose programs only say how they were called."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from launcher.environment import Environment

ROOT = Path(__file__).resolve().parents[2]
ECHO = (
    '#!/bin/sh\npwd -P\nprintf "%s|" "${0##*/}" "$@"\necho\n[ "${0##*/}" != "$FAILS" ] || exit 2\n'
)

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    root = tmp_path.resolve() / "a checkout"
    shutil.copytree(ROOT / "packaging", root / "packaging")
    (root / "logreg_gui").mkdir()
    modules = (
        f"logreg_gui/{name}.py" for name in ("__init__", "catalogues", "desktop", "translation")
    )
    for name in ("pyproject.toml", *modules):
        shutil.copy(ROOT / name, root / name)
    (root / "packaging/launcher/system.py").write_text("def prepare(*args, **kwargs): pass")
    environment = Environment(root)
    environment.scripts.mkdir(parents=True)
    for name in ("python", "logreg-fit", "logreg-check", "ruff", "mypy", "lint-imports"):
        environment.program(name).write_text(ECHO)
        environment.program(name).chmod(0o755)
    monkeypatch.setattr(environment, "_install", lambda extras: None)
    environment.prepare({"test", "lint", "build"})
    return root


def run(checkout, *arguments, fails=""):
    # -S hides every installed library, as on a fresh machine.
    command = [sys.executable, "-S", checkout / "packaging/run.py", *arguments]
    env = os.environ | {"FAILS": fails}
    return subprocess.run(command, cwd=checkout.parent, env=env, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("arguments", "call", "in_checkout"),
    [
        ([], "python|-P|-m|logreg_gui|", False),
        (
            ["my data.csv", "--degree", "2"],
            "python|-P|-m|logreg_gui|my data.csv|--degree|2|",
            False,
        ),
        (["check", "ex2.py"], "logreg-check|ex2.py|", False),
        (["fit", "test", "--json"], "logreg-fit|test|--json|", False),
        (["test", "-k", "a or b"], "python|-m|pytest|-k|a or b|", True),
        (["bench", "--help"], "python|-m|tests.benchmarks|--help|", True),
        (["build", "--app-only"], "python|packaging/build.py|--app-only|", True),
        (["messages"], "python|packaging/messages.py|", True),
        (["screenshot"], "python|-m|tests.screenshot|", True),
    ],
)
def test_commands_run_in_their_folder_with_the_arguments(checkout, arguments, call, in_checkout):
    result = run(checkout, *arguments)
    assert result.stdout.splitlines() == [str(checkout if in_checkout else checkout.parent), call]
    assert (result.returncode, result.stderr) == (0, "")


def test_the_exit_code_is_passed_on(checkout):
    assert run(checkout, "fit", fails="logreg-fit").returncode == 2


def test_lint_runs_every_check_and_fails_if_one_does(checkout):
    result = run(checkout, "lint", fails="mypy")
    calls = result.stdout.splitlines()[1::2]
    assert calls == ["ruff|check|", "ruff|format|--check|", "mypy|", "lint-imports|"]
    assert result.returncode == 2


def test_help_lists_the_commands_then_the_windows_options(checkout):
    output = run(checkout, "--help").stdout
    assert output.index("logreg-fit") < output.index("logreg_gui|--help|")


def test_an_old_python_gets_a_plain_message():
    code = "import runpy, sys; sys.version_info = (3, 10); runpy.run_path(sys.argv[1])"
    command = [sys.executable, "-c", code, ROOT / "packaging/run.py"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("Logistic Lab needs Python 3.11 or later")
