"""Windows: an installer for one user, and a portable zip."""

import os
import shutil
from pathlib import Path

from bundle import NAME, TITLE, file_name, filled, run, size_of, tool
from logreg_gui import __version__


def check_tools() -> None:
    _makensis()


def app_in(folder: Path) -> tuple[Path, Path]:
    """What is installed, and the program in it."""
    return folder / NAME, folder / NAME / f"{TITLE}.exe"


def version_file(work: Path) -> Path:
    """What Explorer and the Task Manager say of the program."""
    numbers = (*(int(part) for part in __version__.split(".") if part.isdigit()), 0, 0, 0)[:4]
    (path := work / "version.txt").write_text(filled("version.txt", numbers=numbers), "utf-8")
    return path


def packages(app: Path, work: Path, output: Path) -> list[Path]:
    setup, script = output / file_name("windows", "-setup.exe"), work / "installer.nsi"
    places = {"app": app / "*", "icon": work / "icon.ico", "setup": setup}
    # With a byte order mark, or NSIS reads the paths in the system's code page.
    script.write_text(filled("installer.nsi", size=size_of(app) // 1024, **places), "utf-8-sig")
    run(_makensis(), "-WX", script)
    stem = output / file_name("windows", "-portable")
    return [setup, Path(shutil.make_archive(str(stem), "zip", app.parent, app.name))]


def _makensis() -> str:
    home = Path(os.getenv("PROGRAMFILES(X86)", ""), "NSIS")
    return tool("makensis", "Install NSIS: winget install NSIS.NSIS", str(home))
