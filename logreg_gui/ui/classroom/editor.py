"""A teacher's own lesson: its scenes in order, and a form for the present one."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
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
    named,
    run_button,
    shortened,
    stacked,
)


class Editor(QDialog):
    """It blocks nothing: scenes are set up in the window, where the note shows as it is typed."""

    def __init__(self, commands: Commands, session: Session, author: LessonAuthor) -> None:
        super().__init__(commands.window, Qt.WindowType.Tool)
        named(self, "lessonEditor", tr("Edit the lesson"))
        self.setWindowTitle(tr("Edit the lesson"))
        self._author = author
        self._is_showing = False
        self._shown: object = None
        self.addActions([commands["save"], commands["addScene"]])
        column = QVBoxLayout(self)
        column.addLayout(self._make_list(commands))
        self._form = SceneForm(session, author)
        column.addWidget(self._form, 1)
        self._place(commands.window)

    def present(self, moment: Moment) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        self.show_moment(moment)
        self._form.begin()

    def show_moment(self, moment: Moment) -> None:
        lesson = self._author.lesson  # which is ahead of the moment while someone types
        if moment.viewing.presenting or (lesson and not lesson.is_editable):
            self.hide()
        shown = lesson, self._author.can_restore, moment.experiment
        if self.isHidden() or shown == self._shown:
            return
        self._shown = shown
        self._is_showing = True
        for widget in (self._form, self._lesson, *self._need_scene):
            widget.setEnabled(lesson is not None)
        self._need_scene[2].setEnabled(lesson is not None and len(lesson.scenes) > 1)
        self._restore.setEnabled(self._author.can_restore)
        self._show_list(lesson)
        if lesson:
            show_text(self._lesson, lesson.title)
            self._form.show_lesson(lesson)
        self._is_showing = False

    def _place(self, window: QWidget) -> None:
        """Tall and narrow at the window's right, which leaves the controls and the canvas free."""
        room = window.geometry().intersected(window.screen().availableGeometry())
        size = QSize(em(24), min(em(44), max(room.height() - em(4), em(28))))
        self.setGeometry(QRect(room.topRight() + QPoint(-size.width(), em(2)), size))

    def _make_list(self, commands: Commands) -> QBoxLayout:
        author = self._author
        self._lesson = named(QLineEdit(maxLength=100), "lessonTitle", tr("The lesson's title"))
        self._lesson.textEdited.connect(author.rename)
        self._list = named(QListWidget(), "scenes", tr("Scenes"))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setFixedHeight(em(5.4))
        self._list.currentRowChanged.connect(
            lambda row: None if self._is_showing else author.choose(row)
        )
        retake = tr("Take the points, settings and view from the window. All else stays.")
        self._need_scene = [
            run_button("moveSceneUp", tr("Up"), tr("Show it earlier."), partial(author.move, -1)),
            run_button("moveSceneDown", tr("Down"), tr("Show it later."), partial(author.move, 1)),
            run_button("deleteScene", tr("Delete"), tr("Delete this scene."), author.delete),
            run_button("retakeScene", tr("Take again"), retake, author.retake),
        ]
        tip = tr("Bring back the scene that was last deleted or taken again.")
        self._restore = run_button("restoreScene", tr("Restore"), tip, author.restore)
        add, save = (
            action_button(commands[name], "small", "Editor") for name in ("addScene", "save")
        )
        save.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        for button in (add, save, self._restore, *self._need_scene):
            button.setFont(self.font())
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        return stacked(
            QVBoxLayout,
            *(stacked(QHBoxLayout, heading(tr("LESSON")), self._lesson), self._list),
            stacked(QHBoxLayout, *self._need_scene[:3], self._restore),
            stacked(QHBoxLayout, add, self._need_scene[3], save),
        )

    def _show_list(self, lesson: Lesson | None) -> None:
        titles = [
            f"{number}. " + shortened(scene.heading, 40)
            for number, scene in enumerate(lesson.scenes if lesson else (), 1)
        ]
        if titles != [self._list.item(row).text() for row in range(self._list.count())]:
            self._list.clear()
            self._list.addItems(titles)
        self._list.setCurrentRow(lesson.index if lesson else -1)
