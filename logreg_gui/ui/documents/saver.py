"""Saving the present document, and making sure of all work before the window closes."""

from functools import partial
from pathlib import Path

from logreg_gui.experiment.documents.document import Document, FileLink
from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.files.saved.schema import SUFFIX
from logreg_gui.files.saved.store import is_saved_work, saving
from logreg_gui.translation import paragraph, tr
from logreg_gui.ui.documents.drafts import modified, origin_of
from logreg_gui.ui.documents.open_document import OpenDocument
from logreg_gui.ui.documents.recent import forget_lesson, note_recent
from logreg_gui.ui.documents.saved_copies import is_students_own, note_copy, stem_for
from logreg_gui.ui.documents.workspace import Workspace
from logreg_gui.ui.importing.chooser import Chooser
from logreg_gui.ui.state.session import Session


class Saver:
    def __init__(self, session: Session, workspace: Workspace, chooser: Chooser) -> None:
        self._session = session
        self._workspace = workspace
        self._chooser = chooser
        self._has_warned = False

    def save(self) -> None:
        """Asks first if the file is not as we left it: another window may have saved there."""
        self._workspace.follow()
        opened = self._workspace.present
        link = opened.link if opened.link and is_saved_work(opened.link.path) else None
        if _handout(opened.document) and not is_students_own(opened):
            link = None
        if link and link.changed and link.changed == modified(link.path):
            self._save_to(opened, link.path)
        else:
            self.save_as()

    def save_as(self) -> None:
        opened = self._workspace.present  # a slow file may replace it while the dialog is open
        kinds = {SUFFIX: tr("Logistic Lab work")}
        lesson, stem = self._workspace.follow().lesson, opened.stem
        if lesson and lesson.is_handout:
            stem = stem_for(lesson)
        elif lesson and lesson.is_handed_in:  # named like neither the lesson nor the hand-in
            stem = tr("{work}, with the answers", work=stem_for(lesson))
        self._chooser.to_write(tr("Save"), stem, kinds, partial(self._save_to, opened))

    def may_close(self) -> bool:
        """Finishes all writing. Where work would be lost, it says so, once."""
        is_safe = self._workspace.files.writer.flush() & self._workspace.autosave.flush()
        if is_safe or self._has_warned:
            return True
        self._has_warned = True
        self._session.notices.complain(
            tr("Not everything could be written. Save elsewhere, or close again to lose it.")
        )
        return False

    def _save_to(self, opened: OpenDocument, path: Path) -> None:
        workspace = self._workspace
        workspace.follow()
        document = opened.document.as_shown()
        if document.lesson and not document.lesson.is_handout:
            workspace.set_origin(opened, origin_of(path))
            opened.document = document
            if opened is workspace.lesson:
                workspace.replace_lesson(document.lesson)
        then = partial(self._saved, opened, document, path)
        workspace.files.write(path.name, partial(saving, document, path), then)

    def _saved(self, opened: OpenDocument, saved: Document, path: Path, notes: list[str]) -> None:
        if _handout(saved) and opened.link:  # the list of lessons needs only the latest copy
            forget_lesson(opened.link.path.resolve())
        opened.original = saved
        opened.link = FileLink(path, modified(path))
        if handout := _handout(saved):  # the work moves to this file, and leaves no copy behind
            self._workspace.visited.pop(opened.origin, None)
            opened.origin = origin_of(path)
            note_copy(handout, path)
        self._workspace.keep(opened)
        note_recent(path, saved.lesson)
        notice = paragraph(tr("Saved “{name}”.", name=path.name), *notes)
        self._session.notices.tell(notice)
        if handout and opened is self._workspace.lesson:
            self._workspace.handout_saved.emit(notice)


def _handout(document: Document) -> Lesson | None:
    return document.lesson if document.lesson and document.lesson.is_handout else None
