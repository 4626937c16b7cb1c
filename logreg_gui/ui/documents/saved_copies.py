"""A student's saved copy of a handout. Opening either goes on with the one piece of work."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.files.writing import safe_stem
from logreg_gui.limits import InputError
from logreg_gui.translation import tr
from logreg_gui.ui.documents.open_document import OpenDocument
from logreg_gui.ui.process.places import preferences
from logreg_gui.worker import Job


def note_copy(handout: Lesson, path: Path) -> None:
    preferences().setValue(_key(handout), [str(path.absolute()), _digest(handout.student)])


def going_on(request: TableRequest, reading: Callable[[TableRequest], Job]) -> Job:
    """Reads a file. In place of a blank handout it gives the copy that was last saved of it."""
    opened = yield from reading(request)
    blank = opened.document.lesson
    if blank and blank.is_handout and not blank.is_begun and (path := _noted(blank)[0]):
        with suppress(InputError):  # it has been moved, or is on a stick
            copy = yield from reading(TableRequest(path))
            work = copy.document.lesson
            if work and work.is_begun and _key(work) == _key(blank) and blank.continuing(work):
                return copy
    return opened


def is_overtaken(earlier: OpenDocument, opened: OpenDocument) -> bool:
    """Whether a handout's file has been worked on since, as on another computer."""
    lesson, before, now = opened.document.lesson, earlier.link, opened.link
    is_newer = before and now and before.changed != now.changed
    return bool(is_newer and lesson and lesson.is_handout and lesson.is_begun)


def remark_on_copy(opened: OpenDocument, asked: Path | None, has_overtaken: bool) -> str:
    """Where what has opened is not what a student may expect."""
    if has_overtaken:
        return tr(
            "The file has changed since you worked on it here. "
            "What you had not saved is under File ▸ Earlier work."
        )
    if asked and opened.link and opened.link.path != asked:
        return tr("This is your work on that handout, from “{name}”.", name=opened.link.path.name)
    return ""


def is_students_own(opened: OpenDocument) -> bool:
    """Whether Save may replace its file: not the blank handout, nor one with another name in it."""
    lesson, saved = opened.document.lesson, opened.original and opened.original.lesson
    assert lesson
    if saved and saved.is_begun and saved.student == lesson.student:
        return True
    path = opened.link and opened.link.path.absolute()
    return _noted(lesson) == (path, _digest(lesson.student))


def stem_for(handout: Lesson) -> str:
    name = handout.student.strip() or tr("my work")
    return f"{safe_stem(handout.title)} - {safe_stem(name)}"


def _noted(handout: Lesson) -> tuple[Path | None, str]:
    with suppress(ValueError, TypeError):
        path, student = preferences().value(_key(handout))
        return Path(path), student
    return None, ""


def _key(handout: Lesson) -> str:
    asked = [(s.title, s.note, s.task, s.question, s.points) for s in handout.scenes]
    return f"handouts/{_digest((handout.title, asked))}"


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
