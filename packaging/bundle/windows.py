"""Windows: an installer for one user, and a portable zip."""

import re
import shutil
from pathlib import Path, PureWindowsPath

from bundle import NAME, TITLE, BuildError, file_name, filled, notices, run, size_of, tool
from bundle.contents import Entry
from logreg_gui import __version__

IN_WINDOWS = re.compile(r"(api-ms-win-.*|ucrtbase)\.dll")  # since Windows 10
# Python's own, those of `notices.WITH_PYTHON`, and the Visual C++ runtime.
LICENSED = re.compile(r"(lib)?(python3|bz2|expat|ffi|lzma|zlib|msvcp140|vcruntime140).*\.dll")


def check_tools() -> None:
    _makensis()


def app_in(folder: Path) -> tuple[Path, Path]:
    """What is installed, and the program in it."""
    return folder / NAME, folder / NAME / f"{TITLE}.exe"


def with_licences(binaries: list[Entry], work: Path) -> list[Entry]:
    """PyInstaller takes DLLs from anywhere on the PATH. A wheel's own come under its licence."""
    notices.write_kept(work / "licences", ["Visual C++ runtime"])
    kept = [entry for entry in binaries if not IN_WINDOWS.match(entry[0].lower())]
    for _, source, _ in kept:
        path = PureWindowsPath(source.lower())
        is_licensed = "site-packages" in path.parts or LICENSED.match(path.name)
        if path.suffix == ".dll" and not is_licensed:
            raise BuildError(
                f"The app would carry {source} without a licence. "
                "Take its folder off the PATH, or add its text to licences/ and it to LICENSED."
            )
    return kept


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
    """The official NSIS makes only 32-bit installers. MSYS2's and Debian's make 64-bit ones."""
    way_out = "Install MSYS2, and in it: pacman -S mingw-w64-ucrt-x86_64-nsis"
    return tool("makensis", way_out, "C:/msys64/ucrt64/bin")
