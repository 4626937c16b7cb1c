"""macOS: an .app in a disk image."""

from pathlib import Path

from bundle import NAME, TITLE, file_name, run, tool
from logreg_gui import __version__

IDENTIFIER = f"local.{NAME}"  # the project has no domain to name it after
_WORK = f"{IDENTIFIER}.work"
_TABLES = (
    "public.delimited-values-text",
    "public.plain-text",
    "public.spreadsheet",
)
INFO = {
    "CFBundleShortVersionString": __version__,
    "CFBundleVersion": __version__,
    "LSApplicationCategoryType": "public.app-category.education",
    "LSMinimumSystemVersion": "14.4",  # what the pinned Qt is compiled for
    "NSHighResolutionCapable": True,
    "CFBundleAllowMixedLocalizations": True,  # or the native panels would stay English
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": f"{TITLE} work",
            "CFBundleTypeIconFile": "icon.icns",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_WORK],
        },
        {
            "CFBundleTypeName": "Table",
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Alternate",  # offered under Open With, and never the default
            "LSItemContentTypes": list(_TABLES),
        },
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _WORK,
            "UTTypeDescription": f"{TITLE} work",
            "UTTypeConformsTo": ["public.json"],
            "UTTypeTagSpecification": {"public.filename-extension": ["logreg"]},
        }
    ],
}


def check_tools() -> None:
    tool("lipo", "Install Apple's tools: xcode-select --install")


def app_in(folder: Path) -> tuple[Path, Path]:
    """What is installed, and the program in it."""
    app = folder / f"{TITLE}.app"
    return app, app / "Contents" / "MacOS" / NAME


def packages(app: Path, work: Path, output: Path) -> list[Path]:
    disk, path = work / "disk", output / file_name("macos", ".dmg")
    run("ditto", app, disk / app.name)  # which keeps the signature whole
    (disk / "Applications").symlink_to("/Applications")
    options = ("-volname", TITLE, "-fs", "HFS+", "-format", "ULMO", "-ov")
    run("hdiutil", "create", *options, "-srcfolder", disk, path)
    return [path]
