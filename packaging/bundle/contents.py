"""What the app carries, and what it leaves out. The self-test proves that this is enough."""

import re
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bundle import NAME, ROOT
from logreg_gui.catalogues import languages

Entry = tuple[str, str, str]  # PyInstaller's: the place in the app, the source, and the kind

# Reached only by functions that we never call.
UNUSED_MODULES = (
    *("_hashlib", "_ssl", "ssl"),  # OpenSSL; hashlib has digests of its own
    *("curses", "pydoc_data", "readline", "sqlite3", "tkinter"),
    *(f"scipy.{part}" for part in ("integrate", "interpolate", "ndimage", "signal", "stats")),
    *(
        f"PySide6.Qt{part}"
        for part in ("DBus", "Network", "OpenGL", "OpenGLWidgets", "Test", "UiTools")
    ),
    *(f"pyqtgraph.{part}" for part in ("examples", "opengl")),
    # Pillow is there to write GIFs.
    *(f"PIL._{part}" for part in ("avif", "imagingcms", "imagingft", "imagingtk", "webp")),
    "pandas.io.formats.style",
    "scipy.io._fast_matrix_market._fmm_core",
)
WITH_DATA = ("latex2mathml", "ziafont", "ziamath")  # whose files PyInstaller does not know of
QT_LIBRARIES = {"Core", "DBus", "Gui", "Svg", "WaylandClient", "Widgets", "XcbQpa"}
QT_PLUGINS = {
    *("qcocoa", "qoffscreen", "qwayland", "qwindows", "qxcb"),
    *("adwaita", "bradient", "xdg-shell"),  # a window's frame under Wayland
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),  # accents; CJK
    "qxdgdesktopportal",  # the desktop's own file dialog
    *("qsvg", "qsvgicon"),
}
UNUSED_FILES = re.compile(
    rf"PySide6/(Qt/)?translations/(?!qtbase_({'|'.join(languages()[1:])})\.qm)"
    r"|PySide6/opengl32sw\.dll"
    r"|qtawesome/fonts/(?!materialdesignicons6)"
    r"|pyqtgraph/(colors/maps|icons/peegee)/"
    r"|chardet/models/.*\.yaml"
    r"|.*\.(pyi|ui)$"
)


def libraries(name: str = NAME) -> dict[str, Distribution]:
    """All that this one needs to run, however indirectly."""
    found: dict[str, Distribution] = {}
    for need in map(Requirement, distribution(name).requires or ()):
        if need.marker is None or need.marker.evaluate({"extra": ""}):
            found |= {canonicalize_name(need.name): distribution(need.name)} | libraries(need.name)
    return found


def excluded_modules() -> list[str]:
    """Also whatever else is installed: pandas would bring matplotlib if it found it."""
    ours = {NAME, *libraries()}
    others = [
        module
        for module, names in packages_distributions().items()
        if ours.isdisjoint(map(canonicalize_name, names)) and module != "PyInstaller"
    ]
    return [*UNUSED_MODULES, *filter(str.isidentifier, others)]


def own_modules() -> list[str]:
    files = (path.relative_to(ROOT) for path in (ROOT / "logreg_gui").rglob("*.py"))
    names = (".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files)
    return sorted(name for name in names if not name.endswith("__main__"))


def resources(licences: Path) -> list[tuple[str, str]]:
    """Each file, and the folder that it goes to."""
    places = {
        ROOT / "resources": "resources",
        ROOT / "docs": "docs",
        licences: "resources/licences",
    }
    lecture = ROOT / "logreg_gui/model/lecture.py"  # NumPy scripts are cut from its text
    return [(str(lecture), str(lecture.parent.relative_to(ROOT)))] + [
        (str(file), str(Path("logreg_gui", place, file.parent.relative_to(folder))))
        for folder, place in places.items()
        for file in folder.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    ]


def kept(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if is_used(entry[0].replace("\\", "/"))]


def is_used(place: str) -> bool:
    if plugin := re.match(r"PySide6/(?:Qt/)?plugins/.+/(?:lib)?([^/.]+)\.", place):
        return plugin[1] in QT_PLUGINS
    # libQt6Gui.so.6, Qt6Gui.dll, or on macOS QtGui.framework and a link called QtGui.
    if library := re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)(\.so|\.dll|\.framework|$)", place):
        return library[1] in QT_LIBRARIES
    return not UNUSED_FILES.match(place)
