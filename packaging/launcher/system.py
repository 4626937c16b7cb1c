"""Install what a Linux system lacks: Qt's libraries, a font, Python's venv module."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path

from launcher import SetupError, say
from logreg_gui import desktop

FONT_FOLDERS = ["/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"]


def prepare(qt_platform: str | None, venv: bool) -> None:
    """Provide for this Qt platform plugin, if any, and for making an environment, if asked."""
    if sys.platform != "linux":
        return
    missing = _missing(qt_platform, venv)
    if not missing:
        return
    say(desktop.advice(missing))
    commands = desktop.install_commands(missing)
    root = os.geteuid() == 0
    if not commands or not (root or _agrees()):
        raise SetupError("Once that is installed, start Logistic Lab again.")
    say("Installing system packages...")
    for command in commands:
        subprocess.run(
            command if root else ["sudo", *command],
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
            env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"},
        )
    if missing := _missing(qt_platform, venv):
        raise SetupError(f"The installation did not succeed. {desktop.advice(missing)}")


def _missing(qt_platform: str | None, venv: bool) -> list[str]:
    missing = desktop.missing_libraries(qt_platform) if qt_platform else []
    if qt_platform and not _has_font():
        missing.append(desktop.FONT)
    if venv and not _has_ensurepip():
        missing.append(desktop.VENV)
    return missing


def _has_font() -> bool:
    for folder in FONT_FOLDERS:
        with suppress(OSError, RuntimeError):  # The home folder may be closed, or unknown.
            if any(Path(folder).expanduser().rglob("*.[ot]t[fc]")):
                return True
    return False


def _has_ensurepip() -> bool:
    """Debian ships it apart from Python."""
    invalidate_caches()  # It may have been installed a moment ago.
    return find_spec("ensurepip") is not None


def _agrees() -> bool:
    if not (sys.stdin and sys.stdin.isatty() and shutil.which("sudo")):
        return False
    say("Run that now? [y/N] ", end="")
    return sys.stdin.readline().strip().lower() in ("y", "yes")
