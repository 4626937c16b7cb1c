"""The files that were last opened or saved, in any window."""

from pathlib import Path

from logreg_gui.ui.process.places import preferences

MOST = 10


def recent_files() -> list[Path]:
    stored = preferences().value("recent", [], list)
    return [Path(name) for name in stored if isinstance(name, str)] if type(stored) is list else []


def note_recent(path: Path) -> None:
    path = path.absolute()
    paths = [path, *(other for other in recent_files() if other != path)]
    settings = preferences()
    settings.setValue("recent", [str(each) for each in paths[:MOST]])
    settings.setValue("folder", str(path.parent))
