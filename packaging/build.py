"""Build the double-click app for this system. `python3 packaging/run.py build` runs this."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from bundle import HERE, ROOT, BuildError, linux, macos, size_of, windows
from bundle.entry import COMMANDS
from bundle.icons import write_icons
from bundle.notices import write_notices
from launcher import say

SYSTEM = {"win32": windows, "darwin": macos}.get(sys.platform, linux)
MOST_TO_DOWNLOAD, MOST_INSTALLED = 100, 300  # MB


def main() -> int:
    parser = argparse.ArgumentParser("run.py build", description="Build the double-click app.")
    parser.add_argument("--into", type=Path, default=ROOT / "dist", help="default: dist")
    parser.add_argument("--app-only", action="store_true", help="stop after the self-test")
    arguments = parser.parse_args()
    try:
        build(ROOT / "build" / "app", arguments.into.resolve(), arguments.app_only)
    except (BuildError, subprocess.TimeoutExpired) as error:
        say(str(error))
        return 1
    return 0


def build(work: Path, output: Path, app_only: bool) -> None:
    SYSTEM.check_tools()
    shutil.rmtree(work, ignore_errors=True)
    write_notices(work / "licences")
    write_icons(work)
    say("Collecting the app...")
    _freeze(work)
    app, program = SYSTEM.app_in(work / "frozen")
    self_test(program)
    print(sized(app, MOST_INSTALLED), flush=True)
    if not app_only:
        say("Packing...")
        output.mkdir(parents=True, exist_ok=True)
        for package in SYSTEM.packages(app, work, output):
            print(sized(package, MOST_TO_DOWNLOAD))


def self_test(program: Path) -> None:
    """Away from the checkout. On Windows and macOS it opens a real window."""
    environment = dict(os.environ)
    if sys.platform != "linux":
        environment.pop("QT_QPA_PLATFORM", None)
    for arguments in (["--self-test"], *([f"--{name}", "--version"] for name in COMMANDS)):
        # Through a pipe, since on Windows the program has no console to print to.
        result = subprocess.run(
            [program, *arguments],
            cwd=program.parent,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="backslashreplace",
            timeout=900,  # on Windows a crash at the very start waits in a box
        )
        say(result.stdout, end="")
        if result.returncode:
            raise BuildError(
                "The built app failed its self-test, so nothing was packed. "
                f"If it lacks a module or a file, see {HERE / 'contents.py'}."
            )


def sized(path: Path, aim: int) -> str:
    size = size_of(path) / 1e6
    return f"{size:6.1f} MB  {path}" + f"  (over the aim of {aim} MB)" * (size > aim)


def _freeze(work: Path) -> None:
    places = ["--workpath", work / "pyinstaller", "--distpath", work / "frozen"]
    command = [sys.executable, "-P", "-m", "PyInstaller", "--log-level=WARN", *map(str, places)]
    if subprocess.call([*command, str(HERE / "app.spec"), "--", str(work)]):
        raise BuildError("PyInstaller failed. The cause is above.")


if __name__ == "__main__":
    sys.exit(main())
