"""The list of lessons: the app's, and then a person's own."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass
from functools import partial
from importlib.resources.abc import Traversable
from itertools import pairwise
from pathlib import Path

from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.files.lessons.folder import number_of, title_of
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.files.saved.store import opening_document
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.model import InputError
from logreg_gui.pausing import relayed
from logreg_gui.translation import tr
from logreg_gui.ui.classroom.player import LessonPlayer
from logreg_gui.ui.classroom.progress import Progress, progress_in
from logreg_gui.ui.documents.drafts import origin_of
from logreg_gui.ui.documents.open_document import OpenDocument
from logreg_gui.ui.documents.opener import Opener
from logreg_gui.ui.documents.recent import last_edited, own_lessons
from logreg_gui.ui.documents.workspace import Workspace


@dataclass(frozen=True)
class Entry:
    title: str
    origin: str = ""  # none while it has edits that are not saved

    @property
    def label(self) -> str:
        return self.title if self.origin else tr("{title} (not saved)", title=self.title)

    @property
    def progress(self) -> Progress:
        return progress_in(self.origin) if self.origin else Progress()


@dataclass(frozen=True, kw_only=True)
class BuiltIn(Entry):
    key: str
    file: Traversable
    number: int | None

    @property
    def label(self) -> str:
        return f"{self.number}. {self.title}" if self.number else self.title


@dataclass(frozen=True, kw_only=True)
class Stored(Entry):
    """In a person's file or, without an origin, in a draft."""

    path: Path


@dataclass(frozen=True, kw_only=True)
class InWindow(Entry):
    opened: OpenDocument

    @property
    def label(self) -> str:
        """A student's work is told from the teacher's own copy by the name."""
        lesson = self.opened.document.lesson
        if lesson and lesson.is_handed_in:
            return f"{self.title} – {lesson.student}"
        return super().label


class Catalogue:
    def __init__(
        self,
        files: Mapping[str, Traversable],
        workspace: Workspace,
        opener: Opener,
        player: LessonPlayer,
    ) -> None:
        self._workspace = workspace
        self._opener = opener
        self._player = player
        entries = (
            BuiltIn(title_of(file), origin_of(key), key=key, file=file, number=number_of(file))
            for key, file in files.items()
        )
        self.built_in = sorted(entries, key=lambda entry: entry.number or 0)

    def own(self) -> list[Entry]:
        """The latest first. Listed anew each time, since other windows add to them."""
        workspace = self._workspace
        entries: list[Entry] = [
            Stored(title, origin_of(path), path=path) for path, title in own_lessons().items()
        ]
        listed = {entry.origin for entry in (*self.built_in, *entries)}
        for opened in dict.fromkeys((workspace.own_lesson, workspace.lesson)):
            if opened and opened.origin not in listed:
                entries.insert(0, InWindow(opened.document.title, opened.origin, opened=opened))
        if not workspace.own_lesson and (last := last_edited()) and last.is_draft:
            entries.insert(0, Stored(last.title, path=last.path))
        return entries

    def is_open(self, entry: Entry) -> bool:
        opened = self._workspace.lesson
        if isinstance(entry, InWindow):
            return entry.opened is opened
        return bool(opened and entry.origin and opened.origin == entry.origin)

    def following(self) -> Entry | None:
        """The lesson of the course that comes after the open one."""
        numbered = [entry for entry in self.built_in if entry.number]
        return next((after for entry, after in pairwise(numbered) if self.is_open(entry)), None)

    def at_hand(self, entry: Entry) -> Lesson | None:
        """Its scenes, if this window has them."""
        if self.is_open(entry):
            return self._player.lesson
        return entry.opened.document.lesson if isinstance(entry, InWindow) else None

    def open(self, entry: Entry, index: int | None = None) -> None:
        """At this scene, or else where the person is to go on."""
        turn = partial(self._turn_to, entry, index, entry.progress)
        if isinstance(entry, BuiltIn):
            self._opener.open_lesson(entry.key, entry.title, entry.file, turn)
        elif isinstance(entry, Stored):
            (self._opener.open_path if entry.origin else self._opener.restore)(entry.path, turn)
        elif isinstance(entry, InWindow):
            self._workspace.open(entry.opened)
            turn()

    def go_to(self, entry: Entry, index: int) -> None:
        """An open lesson is not read again."""
        if self.is_open(entry):
            self._player.go_to(index)
        else:
            self.open(entry, index)

    def _turn_to(self, entry: Entry, index: int | None, progress: Progress) -> None:
        if not (lesson := self._player.lesson):
            return
        if index is None:
            progress = progress.of(lesson)
            index = progress.next_scene if progress.seen else lesson.index
        if index != lesson.index or not entry.origin:
            self._player.go_to(min(max(index, 0), len(lesson.scenes) - 1))


def reading(entry: Entry) -> Generator[None, None, Lesson]:
    """The scenes of one that is not at hand, to look at."""
    yield None
    if isinstance(entry, BuiltIn):
        return read_lesson(entry.file)
    assert isinstance(entry, Stored)
    opening = opening_document(TableRequest(entry.path), private=not entry.origin)
    if lesson := (yield from relayed(opening, lambda _: None)).lesson:
        return lesson
    raise InputError(tr("“{name}” no longer holds a lesson.", name=entry.path.name))
