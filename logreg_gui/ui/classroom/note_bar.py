"""Under or beside the hero during a lesson: the scene's note, its task, and the way on."""

import math
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent, QTextCursor
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QSizePolicy,
    QTextEdit,
    QVBoxLayout,
    QWidget,
)

from logreg_gui.experiment.documents.display import Snapshot
from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.translation import tr
from logreg_gui.ui.classroom.note import append, typesetting
from logreg_gui.ui.classroom.progress import worth_of
from logreg_gui.ui.classroom.task_checker import TaskChecker
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.look.notation import note_in_w_and_b
from logreg_gui.ui.look.plain_formulas import with_plain_formulas
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import (
    action_button,
    em,
    named,
    plain_label,
    scaled_font,
    show_words,
    stacked,
    tooltip,
)

if TYPE_CHECKING:
    from logreg_gui.ui.classroom.exercises.reply_box import ReplyBox

# Of the window's height, under the hero and beside it. A longer note shrinks, and then scrolls.
MOST_OF_WINDOW = {False: 0.2, True: 0.4}
TYPE_SIZES = (1.1, 1.0, 0.92, 0.85)
ANSWERED = 0.88  # the size of a question, once its answer stands under it
ICONS = ("wipeInk", "pen", "allControls", "overview", "present")
BUTTONS = ("resetScene", "previousScene", "nextScene", "leaveLesson")


class NoteBar(QWidget):
    def __init__(self, session: Session, commands: Commands, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("noteBar")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._session = session
        self._theme = theme
        self._box: ReplyBox | None = None
        self._texts = ("", "", "")  # the note, the answer, and what a done task says
        self._reply = ""  # the one of the last two that is shown
        self._is_beside = False
        self._shown: object = None
        self._query = session.enlist(Query(self, wait=0))
        self._query.updated.connect(self._typeset)
        self._checker = TaskChecker.of(session)
        self._checker.updated.connect(lambda: self.show_moment(session.moment))
        self._title = plain_label(name="sceneTitle")
        self._task = plain_label(name="taskProgress")
        self._count = plain_label(role="quiet", name="sceneCount")
        for label in (self._title, self._task):
            label.setFont(scaled_font(1.15 if label is self._title else 1, bold=True))
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._note = named(QTextEdit(readOnly=True), "note", tr("The scene's note"))
        self._note.setFrameShape(QFrame.Shape.NoFrame)
        self._note.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._note.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._note.document().setDocumentMargin(0)
        self._buttons = {name: action_button(commands[name], "small") for name in BUTTONS}
        self._icons = {name: action_button(commands[name], "small", "Icon") for name in ICONS}
        self._solution = action_button(commands["showSolution"], "small")
        self._icons["wipeInk"].hide()
        commands["wipeInk"].enabledChanged.connect(self._icons["wipeInk"].setVisible)
        self._lay_out()
        self.hide()

    def _lay_out(self) -> None:
        icons = stacked(QHBoxLayout, *self._icons.values())
        moves = stacked(QHBoxLayout, *self._buttons.values())
        for row in (icons, moves):
            row.insertStretch(0)
        # In a column the count has its own line, or "with your changes" would move the canvas.
        self._count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._rows = stacked(QHBoxLayout, self._count, icons, moves)
        self._foot = named(QWidget(), "sceneButtons")
        self._foot.setLayout(self._rows)
        self._head = stacked(QHBoxLayout, self._title, self._foot, grows=self._title)
        self._task_row = stacked(QHBoxLayout, self._task, grows=self._task)
        self._task_row.addWidget(self._solution, 0, Qt.AlignmentFlag.AlignLeft)
        self._column = column = stacked(QVBoxLayout, self._head, self._note, self._task_row)
        column.setContentsMargins(em(0.9), em(0.4), em(0.7), em(0.3))
        self.setLayout(column)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)

    def stand_in(self, column: QBoxLayout | None) -> None:
        """In a column beside the hero, its buttons go to the foot of that."""
        self._is_beside = beside = column is not None
        layout, margin = column or self._head, em(0.5) * beside
        if layout.indexOf(self._foot) != layout.count() - 1:
            layout.removeWidget(self._foot)
            layout.addWidget(self._foot)
        self._foot.show()
        self._rows.setContentsMargins(em(0.9) * beside, 0, em(0.7) * beside, margin)
        ways = QBoxLayout.Direction
        for each in (self._rows, self._task_row):
            each.setDirection(ways.TopToBottom if beside else ways.LeftToRight)
        for label in (self._title, self._task):
            label.setWordWrap(beside)
        for button in self._icons.values():
            button.setIconSize(QSize(em(1), em(1)))

    def offer_present(self, offers: bool) -> None:
        """While the toolbar, which has that button too, is away."""
        self._icons["present"].setVisible(offers)

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme

    def show_moment(self, moment: Moment) -> None:
        lesson = moment.viewing.lesson
        self._show_question(lesson)
        self.setVisible(lesson is not None)
        if lesson is None:
            return
        scene = lesson.scene
        say = note_in_w_and_b if moment.viewing.w_and_b else str
        title = say(scene.title or lesson.title)
        if lesson.is_handout and scene.is_exercise:
            title = tr("{title} ({points})", title=title, points=worth_of(scene))
        self._title.setText(title)
        self._count.setText(_position(moment, lesson) + " ")
        self._count.setToolTip(tooltip(lesson.title))
        show_words(self._icons["allControls"], not moment.viewing.presenting)
        self._solution.setVisible(bool(scene.task and scene.task.solution))
        self._buttons["leaveLesson"].setVisible(not moment.viewing.presenting)
        done = self._show_task(lesson)
        self._texts = say(scene.note), say(scene.answer), say(scene.task.done if scene.task else "")
        self._reply = say(done or (scene.answer if lesson.revealed else ""))
        every = "\n".join(self._texts), self._theme.ink
        self._query.ask(every, partial(typesetting, *every))
        self._typeset()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._typeset()

    def _show_question(self, lesson: Lesson | None) -> None:
        if self._box is None and lesson and lesson.scene.question:
            from logreg_gui.ui.classroom.exercises.reply_box import ReplyBox

            self._box = ReplyBox(self._session, self._theme)
            self._column.addWidget(self._box)
        if self._box:
            self._box.show_lesson(self._theme)

    def _show_task(self, lesson: Lesson) -> str:
        """Gives what there is to say once it is done."""
        task = lesson.scene.task
        self._task.setVisible(task is not None)
        if task is None:
            return ""
        progress = self._checker.progress(task, lesson.scene.experiment, self._session.run)
        text, colour = "○ " + progress.text, self._theme.accent
        if progress.is_done and lesson.scene.solution_shown:
            text = tr("◇ Solution shown. {goals}", goals=progress.text)
        elif progress.is_done:
            text, colour = "✓ " + progress.text, self._theme.good[0]
        self._task.setText(text.replace(" %", "\N{NO-BREAK SPACE}%"))
        sheet = f"color: {colour}"
        if sheet != self._task.styleSheet():
            self._task.setStyleSheet(sheet)
        return task.done if progress.is_done else ""

    def _typeset(self) -> None:
        self._fit_note()
        # Qt would allow only the height that the wrapped labels need in a wider column.
        needed = self._column.totalHeightForWidth(self.width()) if self._is_beside else 0
        self.setMinimumHeight(min(max(needed, 0), round(0.6 * self.window().height())))

    def _fit_note(self) -> None:
        """As high as the scene's longest text, so that an answer does not move the canvas."""
        note, pictures = self._note, self._query.result or {}
        for_task = em(2) * (self._is_beside and not self._task.isHidden())
        room = (
            self.width() - em(0.9) - em(0.7) - 2,
            MOST_OF_WINDOW[self._is_beside] * self.window().height() - for_task,
        )
        shown = self._reply, self._texts, pictures, room, note.font(), self.devicePixelRatioF()
        if self._query.busy or (shown, self._theme) == self._shown:
            return
        self._shown = shown, self._theme
        for size in TYPE_SIZES:
            height = max(self._fill(reply, size, room[0]) for reply in {"", *self._texts[1:]})
            if height <= room[1]:
                break
        self._fill(self._reply, size, room[0])
        policies = Qt.ScrollBarPolicy
        note.setVerticalScrollBarPolicy(
            policies.ScrollBarAsNeeded if height > room[1] else policies.ScrollBarAlwaysOff
        )
        note.setFixedHeight(math.ceil(min(height, room[1])) + 2)
        texts = filter(None, (self._texts[0], self._reply))
        note.setAccessibleDescription("\n".join(map(with_plain_formulas, texts)))
        if self._reply:
            note.moveCursor(QTextCursor.MoveOperation.End)

    def _fill(self, reply: str, size: float, width: int) -> float:
        """The question stays, in smaller type, over its reply. Gives the height of both."""
        document, theme = self._note.document(), self._theme
        document.clear()
        document.setTextWidth(width)
        question = (ANSWERED * size, theme.muted) if reply else (size, theme.ink)
        pictures, ratio = self._query.result or {}, self.devicePixelRatioF()
        for text, (scale, colour) in ((self._texts[0], question), (reply, (size, theme.accent))):
            append(document, text, pictures, scaled_font(scale), colour, ratio)
        document.setTextWidth(width)
        return document.size().height()


def _position(moment: Moment, lesson: Lesson) -> str:
    """The note speaks of the scene as it starts, so it must be plain when that has changed."""
    numbers = {"number": lesson.index + 1, "count": len(lesson.scenes)}
    if Snapshot(moment.experiment, moment.viewing).content == lesson.scene.content:
        return tr("{number} of {count}", **numbers)
    return tr("{number} of {count}, with your changes", **numbers)
