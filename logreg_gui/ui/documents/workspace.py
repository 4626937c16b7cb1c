"""What is open in a window: a person's own work and, in front of it, perhaps a lesson."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from logreg_gui.experiment.documents.display import Snapshot
from logreg_gui.experiment.documents.document import Document
from logreg_gui.experiment.documents.history import History
from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.files.opening import first_display
from logreg_gui.files.saved.store import tables_of
from logreg_gui.translation import tr
from logreg_gui.ui.documents.autosave import Autosave
from logreg_gui.ui.documents.drafts import Draft
from logreg_gui.ui.documents.open_document import OpenDocument
from logreg_gui.ui.documents.recent import note_last_edited, note_recent
from logreg_gui.ui.state.file_jobs import FileJobs
from logreg_gui.ui.state.pin_fitter import PinFitter
from logreg_gui.ui.state.session import Session


class Workspace(QObject):
    """Own work has one undo history, through all that was opened. Each scene has its own."""

    handout_saved = Signal(str)  # with the notice that says so

    def __init__(self, session: Session, files: FileJobs, snapshot: Callable[[], Snapshot]) -> None:
        super().__init__(session)
        self._session = session
        self.files = files
        self._snapshot = snapshot
        start = Document(session.experiment)
        self._start: OpenDocument | None = OpenDocument(start, start)  # until it is touched
        self.own: OpenDocument | None = self._start  # None behind a lesson that opened first
        self.lesson: OpenDocument | None = None
        self.own_lesson: OpenDocument | None = None  # the last one edited, which gets new scenes
        self.visited: dict[str, OpenDocument] = {}  # lessons, by their origin
        self._own_history = session.history = History(session.experiment, self.own)
        self._noted: object = None
        session.enlist(PinFitter(session))
        self.autosave = session.enlist(Autosave(self))
        self.autosave.due.connect(self.follow)
        self.autosave.kept.connect(self._note_own_lesson)
        self.autosave.failed.connect(session.notices.complain)

    @property
    def present(self) -> OpenDocument:
        opened = self.lesson or self.own
        assert opened
        return opened

    @property
    def is_untouched(self) -> bool:
        """Whether it still shows the app's start, which is nobody's work."""
        return self.present is self._start

    def take_over(self, other: "Workspace") -> None:
        """All that a closed window had open, with its undo history."""
        self._start, self._own_history = None, other._own_history
        self.own, self.lesson, self.own_lesson = other.own, other.lesson, other.own_lesson
        self.visited = other.visited
        if self.own:
            self._keep(self.own)
        history, experiment = other._session.history, self.present.document.experiment
        self._show(self.present, history if history.present == experiment else History(experiment))

    def follow(self) -> Document:
        """Note what is on the screen now, and give it."""
        opened, lesson = self.present, self._session.viewing.lesson
        before = opened.document
        document = replace(before, lesson=lesson).showing(self._snapshot())
        if document != before:
            opened.document = document
            if opened is not self._start or opened.is_changed:  # the app's start is nobody's work
                self._keep(opened)
        return document

    def open_experiment(self, experiment: Experiment, first: bool = False, label: str = "") -> None:
        """A table, an example or an empty canvas."""
        self.follow()
        before = (self.own.document if self.own else Snapshot(experiment)).display
        document = Document(experiment, first_display(experiment.dataset, before))
        self.open(OpenDocument(document, document), first, label)
        files = list(tables_of(experiment.dataset))
        if len(files) == 1 and files[0].is_file():  # one of several would open as other data
            note_recent(files[0])

    def open(self, opened: OpenDocument, first: bool = False, label: str = "") -> None:
        """The `first` thing that a window opens takes the place of its start."""
        self.follow()
        if opened.document.lesson:
            self.open_lesson(opened, opened.document)
        if first and self.own is self._start:
            self.own = None
        if opened.document.lesson:
            return
        experiment = opened.document.experiment
        if self.own is None:
            self._own_history = History(experiment, opened)
        else:
            self._own_history.push(experiment, label or tr("Open"), owner=opened)
        self._show_own(opened)

    def open_lesson(self, opened: OpenDocument, document: Document) -> None:
        """Show `document`, which is a lesson that `opened` has or is to have."""
        self.follow()
        if self.lesson is not opened:
            self._close_lesson()
            self.lesson = opened
        lesson = document.lesson
        assert lesson
        history = opened.histories.get(lesson.index)
        if history is None or history.present != document.experiment:
            history = opened.histories[lesson.index] = History(document.experiment)
        opened.document = document
        self._show(opened, history)

    def close_lesson(self) -> None:
        """Back to the person's own work."""
        self.follow()
        if self.own:
            self._show_own(self.own)

    def replace_lesson(self, lesson: Lesson) -> None:
        """The open one, with the same things on the screen."""
        self._session.look(lesson=lesson)
        self.follow()

    def set_origin(self, opened: OpenDocument, origin: str) -> None:
        """A lesson that is edited, or saved elsewhere, goes on as a copy. The original stays."""
        if opened.origin not in ("", origin):
            self.visited[opened.origin] = self.set_aside(opened, opened.origin, opened.draft)
            opened.draft = None
        opened.origin = origin
        self.keep(opened)

    def set_aside(
        self, opened: OpenDocument, origin: str = "", draft: Draft | None = None
    ) -> OpenDocument:
        """Put a copy of it under Earlier work, if it has changed."""
        copy = replace(opened, origin=origin, draft=draft, histories={})
        self.autosave.keep(copy)
        self.autosave.put_away(copy)
        return copy

    def keep(self, opened: OpenDocument) -> None:
        """After something other than its content has changed. It may have been closed by now."""
        self._keep(opened)
        if opened not in (self.own, self.lesson):
            self.autosave.put_away(opened)
        self._keep(self.present)
        self._note_own_lesson()

    def undo(self) -> None:
        self._travel(self._session.undo)

    def redo(self) -> None:
        self._travel(self._session.redo)

    def _travel(self, move: Callable[[], None]) -> None:
        self.follow()
        move()
        owner = self._session.history.owner
        if isinstance(owner, OpenDocument) and owner is not self.own:
            self._show_own(owner)

    def _show_own(self, opened: OpenDocument) -> None:
        self._close_lesson()
        if self.own and self.own is not opened:
            self.autosave.put_away(self.own)
        self.own = opened
        self._show(opened, self._own_history)

    def _show(self, opened: OpenDocument, history: History) -> None:
        self.files.reader.cancel()  # a slow file must not replace what was chosen after it
        self._session.resume(history, opened.document.display, opened.document.lesson)
        self._keep(opened)

    def _note_own_lesson(self) -> None:
        """So that it gets the next scene after a restart too."""
        opened = self.own_lesson
        if opened and (lesson := opened.document.lesson) and lesson.edited:
            draft = opened.draft if opened.is_changed else None
            file = opened.link.path if opened.link else None
            if (noted := (lesson.title, draft.path if draft else None, file)) != self._noted:
                self._noted = noted
                note_last_edited(*noted)

    def _close_lesson(self) -> None:
        if self.lesson:
            self.lesson.histories.clear()
            self.autosave.put_away(self.lesson)
            self.lesson = None

    def _keep(self, opened: OpenDocument) -> None:
        if opened is self._start:
            self._start = None
        if opened.origin:
            self.visited[opened.origin] = opened
        is_reopened = self.own_lesson and opened.origin and opened.origin == self.own_lesson.origin
        if is_reopened or (opened.document.lesson and opened.document.lesson.edited):
            self.own_lesson = opened
        self.autosave.keep(opened)
