"""A teacher's own lesson: its scenes in order, and a form for the present one."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QDockWidget,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QMainWindow,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.translation import tr
from logreg_gui.ui.classroom.author import LessonAuthor
from logreg_gui.ui.classroom.exercises.fields import show_text
from logreg_gui.ui.classroom.scene_form import SceneForm
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import (
    action_button,
    em,
    heading,
    keep_room_when_hidden,
    named,
    run_button,
    shortened,
    stacked,
)

WIDTH = 19, 24  # its least and its usual, in lines of type
BESIDE_ALL = 85  # the window's least width, with it and every control


class Editor(QDockWidget):
    """Beside the rest of the window, in which scenes are set up and the note shows as typed."""

    def __init__(self, commands: Commands, session: Session, author: LessonAuthor) -> None:
        super().__init__(commands.window)
        named(self, "lessonEditor", tr("Edit the lesson"))
        self._window = commands.window
        self._author = author
        self._is_showing = False
        self._waits = False  # for a presentation to end
        self._shown: object = None
        self._form = SceneForm(session, author)
        column = stacked(QVBoxLayout, self._make_list(commands), self._form, grows=self._form)
        column.addStretch(0)
        column.setContentsMargins(em(0.3), em(0.4), em(0.4), em(0.4))
        content = QWidget()
        content.setLayout(column)
        content.setMinimumWidth(em(WIDTH[0]))
        self.setWidget(content)
        self.toggleViewAction().setVisible(False)
        self._place(commands.window)

    def present(self, moment: Moment) -> None:
        self.show()
        self.activateWindow()
        self.show_moment(moment)
        self._form.begin()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isAncestorOf(self._window.focusWidget()):
            self._window.setFocus()  # or Qt would pass it to a field, which would swallow the keys

    def show_moment(self, moment: Moment) -> None:
        lesson = self._author.lesson  # which is ahead of the moment while someone types
        self._follow(moment.viewing.presenting, lesson is None or lesson.is_editable)
        shown = lesson, self._author.can_restore, moment.experiment
        if self.isHidden() or shown == self._shown:
            return
        self._shown = shown
        self._is_showing = True
        self._form.setVisible(lesson is not None)
        for widget in (self._list, self._lesson, self._retake):
            widget.setEnabled(lesson is not None)
        for button in self._ordering:
            button.setVisible(lesson is not None and len(lesson.scenes) > 1)
        self._restore.setVisible(self._author.can_restore)
        self._show_list(lesson or self._author.last_own)
        if lesson:
            self._form.show_lesson(lesson)
        self._is_showing = False

    def _follow(self, presents: bool, is_editable: bool) -> None:
        """It comes back after a presentation, but not after a handout or a student's work."""
        is_wanted = is_editable and (self._waits or not self.isHidden())
        self._waits = is_wanted and presents
        if is_wanted and not presents:
            self.show()
        elif not self.isHidden():
            self.close()

    def _place(self, window: QMainWindow) -> None:
        """On a screen that is too narrow for both, it floats."""
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)
        if max(window.width(), window.screen().availableSize().width()) >= em(BESIDE_ALL):
            self.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
            self.setTitleBarWidget(QWidget())
            window.resizeDocks([self], [em(WIDTH[1])], Qt.Orientation.Horizontal)
        else:
            self.setWindowTitle(self.accessibleName())
            self.setAllowedAreas(Qt.DockWidgetArea.NoDockWidgetArea)
            self.setFloating(True)
            room = window.geometry()
            self.setGeometry(room.adjusted(room.width() - em(WIDTH[0]), em(2), 0, -em(8)))

    def _make_list(self, commands: Commands) -> QBoxLayout:
        author = self._author
        self._lesson = named(QLineEdit(maxLength=100), "lessonTitle", tr("The lesson's title"))
        self._lesson.textEdited.connect(author.rename)
        close = run_button("closeEditor", "✕", tr("Put the editor away."), self.close)
        close.setAccessibleName(tr("Close"))
        self._list = named(QListWidget(), "scenes", tr("Scenes"))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setFixedHeight(em(5.4))
        self._list.currentRowChanged.connect(
            lambda row: None if self._is_showing else author.choose(row)
        )
        self._ordering = [
            run_button("moveSceneUp", tr("Up"), tr("Show it earlier."), partial(author.move, -1)),
            run_button("moveSceneDown", tr("Down"), tr("Show it later."), partial(author.move, 1)),
            run_button("deleteScene", tr("Delete"), tr("Delete this scene."), author.delete),
        ]
        add = action_button(commands["addScene"], "small", "Editor")
        add.setFont(self._ordering[0].font())
        tip = tr("Take the points, settings and view from the window. All else stays.")
        self._retake = run_button("retakeScene", tr("Take again"), tip, author.retake)
        tip = tr("Bring back the scene that was last deleted or taken again.")
        self._restore = run_button("restoreScene", tr("Restore"), tip, author.restore)
        for button in (add, self._retake, self._restore, *self._ordering):
            button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        keep_room_when_hidden(self._restore)  # or it would come up under the pointer
        ordering = stacked(QVBoxLayout, *self._ordering)
        return stacked(
            QVBoxLayout,
            stacked(QHBoxLayout, heading(tr("LESSON")), self._lesson, close),
            stacked(QHBoxLayout, self._list, ordering, grows=self._list),
            stacked(QHBoxLayout, add, self._retake, self._restore),
        )

    def _show_list(self, lesson: Lesson | None) -> None:
        show_text(self._lesson, lesson.title if lesson else "")
        titles = [
            f"{number}. " + shortened(scene.heading, 40)
            for number, scene in enumerate(lesson.scenes if lesson else (), 1)
        ]
        if titles != [self._list.item(row).text() for row in range(self._list.count())]:
            self._list.clear()
            self._list.addItems(titles)
        self._list.setCurrentRow(lesson.index if lesson else -1)
