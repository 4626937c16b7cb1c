# The PyInstaller recipe for all three systems. packaging/build.py runs it.
# One folder: a single file would unpack itself at every start, and hide Qt's libraries.

import sys
from pathlib import Path

sys.path[:0] = [str(Path(SPECPATH).parent), str(Path(SPECPATH).parents[1])]

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from bundle import HERE, NAME, ROOT, TITLE, contents, linux, macos, windows
from bundle.entry import COMMANDS

work = Path(sys.argv[1])  # holds the icons and the licences
analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT)],
    datas=[file for name in contents.WITH_DATA for file in collect_data_files(name)],
    optimize=2,  # the libraries' docstrings weigh megabytes
    noarchive=sys.platform == "win32",  # or each of its programs would hold all the code
    # What the compiled parts of chardet import cannot be seen. Of qtawesome we only read a font.
    hiddenimports=[*contents.own_modules(), *collect_submodules("chardet"), "qtawesome"],
    excludes=[*contents.excluded_modules(), "logreg_gui.docs", "logreg_gui.resources"],  # as files
)
binaries, data = contents.kept(analysis.binaries), contents.kept(analysis.datas)
if sys.platform == "linux":
    binaries, data = linux.self_contained(binaries, data, work)
elif sys.platform == "win32":
    binaries = windows.with_licences(binaries, work)
for source, folder in contents.resources(work / "licences"):
    data.append((str(Path(folder, Path(source).name)), source, "DATA"))

code = PYZ(analysis.pure)


def program(name, **options):
    return EXE(code, analysis.scripts, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    looks = {"icon": str(work / "icon.ico"), "version": str(windows.version_file(work))}
    programs = [program(TITLE, console=False, **looks)]
    programs += [program(f"logreg-{name}", **looks) for name in COMMANDS]
else:
    programs = [program(NAME, console=sys.platform != "darwin")]
collected = COLLECT(*programs, binaries, data, name=NAME, upx=False)
if sys.platform == "darwin":
    BUNDLE(
        collected,
        name=f"{TITLE}.app",
        icon=str(work / "icon.icns"),
        bundle_identifier=macos.IDENTIFIER,
        info_plist=macos.INFO,
    )
