"""Opening files, drafts and lessons."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from logreg_gui.experiment.documents.document import Document, FileLink
from logreg_gui.experiment.examples import first_example
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.files.opening import with_options
from logreg_gui.files.saved.schema import SUFFIX
from logreg_gui.files.saved.store import is_document, opening_document
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.limits import CODE_SUFFIXES, InputError
from logreg_gui.translation import tr
from logreg_gui.ui.documents.drafts import Draft, Worth, free_drafts, modified, origin_of
from logreg_gui.ui.documents.open_document import OpenDocument
from logreg_gui.ui.documents.recent import note_recent
from logreg_gui.ui.documents.saved_copies import going_on, is_overtaken, remark_on_copy
from logreg_gui.ui.documents.workspace import Workspace
from logreg_gui.ui.importing.chooser import TABLES, Chooser
from logreg_gui.ui.importing.importer import Importer
from logreg_gui.ui.look.notation import chosen_notation
from logreg_gui.ui.state.session import Session
from logreg_gui.worker import Job

Then = Callable[[], None] | None


class Opener(QObject):
    lesson_begun = Signal()

    def __init__(
        self, session: Session, workspace: Workspace, importer: Importer, chooser: Chooser
    ) -> None:
        super().__init__(session)
        self._session = session
        self._workspace = workspace
        self._chooser = chooser
        self.importer = importer
        importer.file_pasted.connect(self.open_path)
        importer.opened.connect(workspace.open_experiment)

    def choose_file(self) -> None:
        self._chooser.to_open(tr("Open"), f"*{SUFFIX} *.toml {TABLES}", self.open_path)

    def open_path(self, path: Path, then: Then = None) -> None:
        self.open(TableRequest(path), {}, then=then)

    def open(
        self,
        request: TableRequest,
        settings: Mapping[str, Any],
        first: bool = False,
        then: Then = None,
    ) -> None:
        """`then` is called once saved work or a lesson has opened."""
        if request.path.suffix.lower() in CODE_SUFFIXES:
            message = tr(
                "“{name}” is code, and opening it does not run it. "
                "To have it run and checked, choose Homework ▸ Check my code.",
                name=request.path.name,
            )
            return self._session.notices.warn(message)
        if not is_document(request.path):
            return self.importer.open(request, settings, first)
        job = _with_draft(going_on(request, _reading_file))
        opened = partial(self._opened, settings, first, asked=request.path)
        return self._read(request.path.name, job, opened, then)

    def open_lesson(self, key: str, title: str, file: Traversable, then: Then = None) -> None:
        """One of the app's own."""
        job = _with_draft(_reading_lesson(key, file))
        self._read(title, job, partial(self._opened, {}, False), then)

    def restore(self, path: Path | None = None, then: Then = None) -> None:
        """Open a draft: at the start, the latest that is whole."""
        job = _first_whole([path] if path else [each.path for each in free_drafts()])
        self._read(tr("your last work"), job, partial(self._restored, not path), then)

    def leave_lesson(self) -> None:
        """A window that began with a lesson has yet to read the person's last work."""
        if self._workspace.own:
            return self._workspace.close_lesson()
        job = _first_whole([each.path for each in free_drafts()], lessons=False)
        return self._workspace.files.read(tr("your last work"), job, partial(self._restored, True))

    def _read(self, name: str, job: Job, take: Callable[[Any], None], then: Then) -> None:
        def taken(result: object) -> None:
            take(result)
            if then:
                then()

        self.importer.dismiss()
        self._workspace.files.read(name, job, taken)

    def _opened(
        self,
        settings: Mapping[str, Any],
        first: bool,
        result: tuple[OpenDocument, OpenDocument | None],
        asked: Path | None = None,
    ) -> None:
        opened, drafted = result
        self._workspace.follow()
        if opened.link:
            note_recent(opened.link.path, opened.document.lesson)
        earlier = _later(self._workspace.visited.get(opened.origin), drafted)
        is_stale = earlier is not None and is_overtaken(earlier, opened)
        if earlier and not is_stale and (continued := _continued(opened, earlier)):
            if earlier is self._workspace.lesson:
                self._workspace.open_lesson(earlier, continued)
            earlier.original, earlier.link = opened.original, opened.link
            earlier.document = replace(continued, hidden=opened.document.hidden)
            opened = earlier
        if drafted and drafted.draft and opened is not drafted:
            drafted.draft.release()
        self._show(opened, first)
        if remark := remark_on_copy(opened, asked, is_stale):
            self._session.notices.warn(remark)
        if settings:
            self._session.edit(
                tr("Settings from the command line"), lambda e: with_options(e, settings)
            )

    def _restored(self, first: bool, result: tuple[OpenDocument | None, bool]) -> None:
        opened, is_latest = result
        if opened:
            self._show(opened, first)
        elif first:
            self._workspace.open_experiment(first_example(), first)
        if not is_latest:
            self._session.notices.complain(
                tr("Your last work could not be read. This is the work before it.")
            )

    def _show(self, opened: OpenDocument, first: bool) -> None:
        document, hidden = opened.document, opened.document.hidden
        if (hidden or document).display.w_and_b and chosen_notation() is None:
            self._session.look(w_and_b=True)
        if hidden:
            own = Document(hidden.experiment, hidden.display)
            self._workspace.open(OpenDocument(own, is_only_copy=True), first)
            opened.document = replace(document, hidden=None)
        self._workspace.open(opened, first)
        if document.lesson:
            self.lesson_begun.emit()
        if hidden:
            self._session.notices.warn(
                tr(
                    "This file also holds “{title}”, which its lesson does not show. "
                    "Leave the lesson to see it. Save the lesson again to take it out.",
                    title=hidden.experiment.dataset.source.title,
                )
            )


def _later(visited: OpenDocument | None, drafted: OpenDocument | None) -> OpenDocument | None:
    """Of this window's copy of a lesson and a draft, which may be another window's."""
    if not (visited and visited.is_changed):
        return drafted
    if visited.draft and drafted and drafted.draft and visited.draft.is_overtaken_by(drafted.draft):
        return drafted
    return visited


def _continued(opened: OpenDocument, earlier: OpenDocument) -> Document | None:
    """The lesson with what was done in it before, unless its scenes have changed."""
    fresh, before = opened.document.lesson, earlier.document.lesson
    lesson = fresh.continuing(before) if fresh and before else None
    return Document.of_lesson(lesson) if lesson else None


def _reading_file(request: TableRequest) -> Job:
    link = FileLink(request.path, modified(request.path))
    document = yield from opening_document(request)
    lesson = document.lesson
    if lesson and lesson.edited:  # straight from its author, so nobody has begun it
        scenes = tuple(scene.untried() if scene.is_exercise else scene for scene in lesson.scenes)
        start = Document.of_lesson(replace(lesson, scenes=scenes, edited=False).at(0))
        document = replace(start, hidden=document.hidden)
    return OpenDocument(document, document, link, origin_of(request.path) if lesson else "")


def _reading_lesson(key: str, file: Traversable) -> Job:
    yield None
    document = Document.of_lesson(read_lesson(file))
    return OpenDocument(document, document, origin=origin_of(key))


def _with_draft(reading: Job) -> Job:
    """Also gives the latest draft with work on the same lesson, if there is one."""
    opened = yield from reading
    drafts = (Draft(each.path) for each in (free_drafts() if opened.origin else []))
    paths = [d.path for d in drafts if d.origin == opened.origin and d.worth is not Worth.NOTHING]
    try:
        return opened, (yield from _first_whole(paths))[0]
    except InputError:  # the lesson itself is whole
        return opened, None


def _first_whole(paths: Iterable[Path], lessons: bool = True) -> Job:
    """Gives the first of these drafts that can be read, and whether none before it was damaged."""
    errors: list[InputError] = []
    for draft in filter(Draft.may_open, map(Draft, paths)):
        try:
            document = yield from opening_document(TableRequest(draft.path), private=True)
            if lessons or not document.lesson:
                return _from_draft(draft, document), not errors
        except InputError as error:
            errors.append(error)
        draft.release()
    if errors and lessons:
        raise errors[0]
    return None, True


def _from_draft(draft: Draft, document: Document) -> OpenDocument:
    link = document.link
    if link:
        is_elsewhere = link.is_up_to_date and link.changed == modified(link.path)
    else:
        is_elsewhere = draft.worth is Worth.NOTHING
    original = document if is_elsewhere else None
    return OpenDocument(document, original, link, draft.origin, draft, draft.worth is Worth.DATA)
