"""Making the double-click app. `packaging/build.py` is the way in."""

import platform
import shutil
import subprocess
from pathlib import Path
from string import Template

from logreg_gui import __version__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
NAME, TITLE = "logistic-lab", "Logistic Lab"
SUMMARY = "See, touch and check logistic regression"


class BuildError(Exception):
    """The build cannot go on. The message says why, and what to do."""


def file_name(system: str, ending: str) -> str:
    return f"{NAME}-{__version__}-{system}-{platform.machine().lower()}{ending}"


def filled(template: str, **values: object) -> str:
    """A file of `templates/`, with each @name replaced. Shell and NSIS have their own use for $."""
    text = (HERE / "templates" / template).read_text("utf-8")
    common = {"name": NAME, "title": TITLE, "summary": SUMMARY, "version": __version__}
    return _Template(text).substitute(common | values)


def size_of(path: Path) -> int:
    files = (file for file in (path, *path.rglob("*")) if file.is_file() and not file.is_symlink())
    return sum(file.stat().st_size for file in files)


def tool(name: str, way_out: str, also_in: str | None = None) -> str:
    if found := shutil.which(name) or (also_in and shutil.which(name, path=also_in)):
        return found
    raise BuildError(f"The build needs {name}. {way_out}")


def run(*command: str | Path) -> str:
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise BuildError(f"{Path(command[0]).name} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


class _Template(Template):
    delimiter = "@"
