"""Handing out the open lesson, and marking what comes back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from logreg_gui.experiment.documents.document import Document
from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.files.saved.schema import SUFFIX
from logreg_gui.files.writing import safe_stem
from logreg_gui.translation import paragraph, tr
from logreg_gui.ui.documents.open_document import OpenDocument
from logreg_gui.ui.documents.workspace import Workspace
from logreg_gui.ui.importing.chooser import Chooser
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import em, finish_typing, named
from logreg_gui.worker import Job

if TYPE_CHECKING:
    from logreg_gui.course.marking import Marking
    from logreg_gui.ui.course.marks_panel import MarksPanel


class Teacher(QObject):
    """The marks stand beside a scene of the lesson as it was marked, and beside nothing else."""

    changed = Signal()  # marks have come, or have been put away

    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        workspace: Workspace,
        chooser: Chooser,
        theme: Theme,
    ) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._workspace = workspace
        self._chooser = chooser
        self._theme = theme
        self._dock: QDockWidget | None = None
        self._panel: MarksPanel | None = None
        self._marked: Lesson | None = None  # until its marks are put away
        self._lesson_file: Path | None = None  # which a student's scene does not know
        self._folder: Path | None = None

    def hand_out(self) -> None:
        from logreg_gui.course.handouts import saving_handout

        if lesson := self._own_lesson():
            stem = tr("{work} handout", work=self._workspace.present.stem)
            kinds = {SUFFIX: tr("A handout, without the answers")}
            is_kept = lesson.is_handed_in or self._workspace.present.origin
            reminder = tr("Save your own copy too: only that has the answers, to mark with.")
            saving = partial(saving_handout, lesson)
            write = partial(self._write, saving, reminders=() if is_kept else (reminder,))
            self._chooser.to_write(tr("Hand out"), stem, kinds, write)

    def mark(self) -> None:
        if (lesson := self._own_lesson()) is None:
            return None
        if not lesson.exercises:
            message = tr("This lesson has no task or question. Add one in the editor.")
            return self._session.notices.complain(message)
        link = self._workspace.present.link
        file = self._lesson_file if lesson.is_handed_in else link.path if link else None
        begin = partial(self._mark, lesson, file)
        return self._chooser.to_open_folder(tr("The folder of the hand-ins"), begin)

    def take_over(self, other: "Teacher") -> None:
        """The marks that a closed window showed are given again, in this one's language."""
        lesson = self._session.viewing.lesson
        if lesson and other._folder and other.shows_marks(other._session.moment):
            self._mark(lesson, other._lesson_file, other._folder)

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        if self._panel:
            self._panel.set_theme(theme)

    @contextmanager
    def showing(self, moment: Moment) -> Iterator[None]:
        """The marks go before the rest is laid out, and come after, or the window would widen."""
        if self._dock and not self.shows_marks(moment):
            self._dock.hide()
        yield
        self._bring_marks(moment)

    def _bring_marks(self, moment: Moment) -> None:
        if self._dock and self._dock.isHidden() and self.shows_marks(moment):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            width = max(self._dock.width(), em(28))
            self._dock.show()
            self._window.resizeDocks([self._dock], [width], Qt.Orientation.Horizontal)

    def shows_marks(self, moment: Moment) -> bool:
        viewing = moment.viewing
        if not (self._marked and viewing.lesson and viewing.is_staged) or viewing.presenting:
            return False
        from logreg_gui.course.marking import are_marked_alike

        return are_marked_alike(self._marked, viewing.lesson)

    def _own_lesson(self) -> Lesson | None:
        finish_typing()
        lesson = self._workspace.follow().lesson
        if lesson and not lesson.is_handout:
            return lesson
        self._session.notices.complain(
            tr("First open your own copy of the lesson, the one with the solutions.")
        )
        return None

    def _mark(self, lesson: Lesson, lesson_file: Path | None, folder: Path) -> None:
        self._panel = self._panel or self._make_panel()
        self._panel.mark(lesson, folder, lesson_file)
        self._marked, self._lesson_file, self._folder = lesson, lesson_file, folder
        for dock in self._window.findChildren(QDockWidget):
            if dock is not self._dock:  # the editor, which would crowd them
                dock.close()
        self._session.look(shows_all=False)
        self.changed.emit()

    def _make_panel(self) -> "MarksPanel":
        from logreg_gui.ui.course.marks_panel import MarksPanel

        panel = MarksPanel(self._session, self._theme)
        panel.setMinimumWidth(em(16))
        panel.closed.connect(self._put_away)
        panel.work_wanted.connect(self._show_work)
        panel.saving_wanted.connect(self._save_marks)
        self._dock = dock = named(QDockWidget(), "marksDock", tr("The marks"))
        dock.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        dock.setTitleBarWidget(QWidget())
        dock.setWidget(panel)
        dock.resize(em(28), dock.height())  # or it would keep the 640 pixels of any new widget
        dock.hide()
        self._window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, dock)
        return panel

    def _put_away(self) -> None:
        self._marked = None
        self.changed.emit()

    def _show_work(self, work: Lesson) -> None:
        work = replace(work, student=work.student.strip() or tr("No name"))
        document = Document(work.scene.latest.experiment, work.scene.latest.display, work)
        self._workspace.open(OpenDocument(document, document))

    def _save_marks(self, marks: "Marking") -> None:
        from logreg_gui.course.gradebook import saving_gradebook

        stem = tr("{work} marks", work=safe_stem(marks.lesson.title))
        write = partial(self._write, partial(saving_gradebook, marks))
        self._chooser.to_write(tr("Save the marks"), stem, {".csv": tr("CSV")}, write)

    def _write(
        self, saving: Callable[[Path], Job], path: Path, reminders: tuple[str, ...] = ()
    ) -> None:
        def written(doubts: list[str] | None) -> None:
            remarks = (*(doubts or ()), *reminders)
            say = self._session.notices.warn if remarks else self._session.notices.tell
            say(paragraph(tr("Saved “{name}”.", name=path.name), *remarks))

        self._workspace.files.write(path.name, partial(saving, path), written)
