"""The page after a lesson's last scene: what to remember, and the way to the next lesson."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QTextBlockFormat, QTextCursor, QTextListFormat
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.translation import plural, tr
from logreg_gui.ui.classroom.catalogue import Catalogue
from logreg_gui.ui.classroom.page import Page
from logreg_gui.ui.classroom.player import LessonPlayer
from logreg_gui.ui.classroom.progress import Progress
from logreg_gui.ui.classroom.prose import Prose
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import em, plain_label, push_button, scaled_font, shortened

WIDEST = 52  # lines of type


class RecapPage(Page):
    def __init__(
        self, commands: Commands, session: Session, catalogue: Catalogue, player: LessonPlayer
    ) -> None:
        super().__init__(commands, "nextScene", "previousScene")
        self.setObjectName("recapPage")
        self._commands = commands
        self._session = session
        self._catalogue = catalogue
        self._progress = Progress()
        self._title = plain_label(name="recapTitle")
        self._title.setFont(scaled_font(1.9, bold=True))
        self._title.setWordWrap(True)
        self._lines = Prose(session, "recap", tr("Recap"))
        self._lines.setFont(scaled_font(1.45))
        self._lines.filled.connect(self._number_lines)
        self._to_do = push_button(
            "recapTask", "", lambda: player.go_to(min(self._progress.open_exercises))
        )
        self._next = push_button("nextLesson", "", self._go_on)
        self._next.setFont(scaled_font(1, bold=True))
        self._leave = push_button("recapLeave", tr("Leave"), commands["leaveLesson"].trigger)
        self._lay_out(push_button("recapBack", tr("Back"), player.go_back))

    def show_lesson(self, lesson: Lesson, progress: Progress, theme: Theme) -> None:
        self._title.setText(lesson.title)
        self._lines.show_text("\n".join(lesson.recap), theme.ink)
        self._progress = progress
        left = len(progress.open_exercises)
        self._to_do.setText(plural("{n} task left", "{n} tasks left", left))
        self._to_do.setVisible(left > 0 and not self._session.viewing.presenting)
        self._leave.setVisible(not self._session.viewing.presenting)
        text = tr("All lessons")
        if following := self._catalogue.following():
            text = tr("Next: {lesson}", lesson=shortened(following.label, 60).replace("&", "&&"))
        self._next.setText(text)
        self._next.setAccessibleName(text)
        if self.isHidden():
            self.cover(self._next)

    def escape(self) -> None:
        self._commands["present" if self._session.viewing.presenting else "previousScene"].trigger()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._number_lines()

    def _lay_out(self, back: QPushButton) -> None:
        buttons = QHBoxLayout()
        buttons.addWidget(back)
        buttons.addWidget(self._leave)
        buttons.addWidget(self._to_do)
        buttons.addStretch()
        buttons.addWidget(self._next)
        self._sheet = QWidget()
        column = QVBoxLayout(self._sheet)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(em(0.5))
        column.addStretch(2)
        column.addWidget(plain_label(tr("RECAP"), "heading", size=1.1))
        column.addWidget(self._title)
        column.addSpacing(em(1))
        column.addWidget(self._lines)
        column.addLayout(buttons)
        column.addStretch(3)
        QHBoxLayout(self).addWidget(self._sheet, 0, Qt.AlignmentFlag.AlignHCenter)

    def _number_lines(self) -> None:
        width = min(em(WIDEST), round(0.88 * self.width()))
        self._sheet.setFixedWidth(width)
        document = self._lines.document()
        document.setIndentWidth(em(2.2))
        cursor = QTextCursor(document)
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.createList(QTextListFormat.Style.ListDecimal)
        spaced = QTextBlockFormat()
        spaced.setBottomMargin(em(1.2))
        cursor.mergeBlockFormat(spaced)
        document.setTextWidth(width)
        height = math.ceil(document.size().height()) + em(1.5)
        self._lines.setFixedHeight(min(height, round(0.65 * self.height())))

    def _go_on(self) -> None:
        if following := self._catalogue.following():
            self._catalogue.open(following)
        else:
            self._commands["overview"].trigger()
