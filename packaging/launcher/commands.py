"""The launcher's commands: what each one needs, and what it runs."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

from launcher import SetupError, say, system
from launcher.environment import Environment
from logreg_gui import desktop

ROOT = Path(__file__).resolve().parents[2]


class Command(NamedTuple):
    summary: str
    steps: list[str]  # Programs of the environment. The arguments go to the last.
    extra: str | None = None  # A command with an extra is for developers, and runs in ROOT.
    offscreen: bool = False  # Whether it needs Qt, though no display.


# -P keeps a student's own numpy.py or random.py in the current folder from being imported.
WINDOW = Command("open the window", ["python -P -m logreg_gui"])
COMMANDS = {
    "fit": Command("fit a table without a window (logreg-fit)", ["logreg-fit"]),
    "check": Command("find the mistakes in homework (logreg-check)", ["logreg-check"]),
    "course": Command("hand out a lesson, or mark it (logreg-course)", ["logreg-course"]),
    "test": Command("run the tests (pytest)", ["python -m pytest"], "test", offscreen=True),
    "lint": Command(
        "check style, types and imports",
        ["ruff check", "ruff format --check", "mypy", "lint-imports"],
        "lint",
    ),
    "build": Command(
        "build the double-click app for this system",
        ["python packaging/build.py"],
        "build",
        offscreen=True,
    ),
    "messages": Command("list what is to translate", ["python packaging/messages.py"], "test"),
    "bench": Command("run the benchmarks", ["python -m tests.benchmarks"], "test", offscreen=True),
    "screenshot": Command(
        "take the picture of the window", ["python -m tests.screenshot"], "test", offscreen=True
    ),
}


def main(arguments: list[str]) -> int:
    command = WINDOW
    if arguments and arguments[0] in COMMANDS:
        command, arguments = COMMANDS[arguments[0]], arguments[1:]
    elif arguments in (["-h"], ["--help"]):
        print(_usage(), flush=True)  # The window's own options follow.
    environment = Environment(ROOT)
    try:
        _set_up(command, environment)
        return _run(command, arguments, environment)
    except SetupError as error:
        say(str(error))
    except OSError as error:
        say(f"{error}\nCheck that you may write to {ROOT}. Deleting .venv there starts afresh.")
    except KeyboardInterrupt:
        say("\nInterrupted. It is safe to start again.")
        return 130
    return 1


def _usage() -> str:
    rows = [f"  {name:12}{c.summary}\n" for name, c in ({"(none)": WINDOW} | COMMANDS).items()]
    return "usage: python3 packaging/run.py [COMMAND] [ARGUMENTS]\n\n" + "".join(rows)


def _set_up(command: Command, environment: Environment) -> None:
    extras = {command.extra} if command.extra else set()
    ready = environment.is_ready(extras)
    system.prepare(_qt_platform(command), venv=not ready)
    if not ready:
        environment.prepare(extras)


def _qt_platform(command: Command) -> str | None:
    if command is WINDOW:
        return desktop.qt_platform()  # With no display, the program says so itself.
    if command is COMMANDS["build"]:
        return desktop.EVERY_PLATFORM
    return "offscreen" if command.offscreen else None


def _run(command: Command, arguments: list[str], environment: Environment) -> int:
    """Run every step, even after one has failed, and return the first failure's exit code."""
    steps = [
        [str(environment.program(name)), *rest] for name, *rest in map(str.split, command.steps)
    ]
    steps[-1] += arguments
    os.environ["PATH"] = os.pathsep.join([str(environment.scripts), *os.get_exec_path()])
    if command.offscreen:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if command.extra:
        os.chdir(ROOT)
    if len(steps) == 1 and os.name == "posix":
        os.execv(steps[0][0], steps[0])  # Signals then reach the program itself.
    codes = [subprocess.call(step) for step in steps]
    return next(filter(None, codes), 0)
