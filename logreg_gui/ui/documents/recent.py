"""The files that were last opened or saved, and a person's own lessons, in any window."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.translation import tr
from logreg_gui.ui.process.places import preferences

MOST_LESSONS = 40
MOST = 10


class LastEdited(NamedTuple):
    title: str
    path: Path
    is_draft: bool


def recent_files() -> list[Path]:
    return [Path(name) for name in _stored("recent")]


def note_recent(path: Path, lesson: Lesson | None = None) -> None:
    """With the lesson that it holds, if any."""
    path = path.absolute()
    paths = [path, *(other for other in recent_files() if other != path)]
    settings = preferences()
    settings.setValue("recent", [str(each) for each in paths[:MOST]])
    settings.setValue("folder", str(path.parent))
    title = lesson.title if lesson else None
    if lesson and lesson.is_handout:  # the teacher's copy has the same title
        title = tr("{title} (handout)", title=title)
    _list_lesson(path.resolve(), title)


def own_lessons() -> dict[Path, str]:
    """The title of each whose file is there. One on a stick comes back with the stick."""
    return {path: title for path, title in _listed().items() if _is_there(path)}


def forget_lesson(path: Path) -> None:
    _list_lesson(path, None)


def note_last_edited(title: str, draft: Path | None, file: Path | None) -> None:
    places = [str(path.absolute()) if path else "" for path in (draft, file)]
    preferences().setValue("lastEdited", [title, *places])


def last_edited() -> LastEdited | None:
    """The draft is the later of the two. It is dropped once the file has it all."""
    with suppress(ValueError):
        title, draft, file = _stored("lastEdited")
        for name, is_draft in ((draft, True), (file, False)):
            if _is_there(Path(name)):
                return LastEdited(title, Path(name), is_draft)
    return None


def _listed() -> dict[Path, str]:
    stored = _stored("lessons")
    return dict(zip(map(Path, stored[::2]), stored[1::2], strict=False))


def _list_lesson(path: Path, title: str | None) -> None:
    others = [(other, name) for other, name in _listed().items() if other != path]
    lessons = ([] if title is None else [(path, title)]) + others
    preferences().setValue("lessons", [str(x) for pair in lessons[:MOST_LESSONS] for x in pair])


def _is_there(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file()
    return False


def _stored(key: str) -> list[str]:
    stored = preferences().value(key, [], list)
    return [text for text in stored if isinstance(text, str)] if type(stored) is list else []
