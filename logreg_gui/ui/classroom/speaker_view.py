"""The teacher's own display during a class: notes, the answer, the next scene and the time."""

from collections.abc import Callable

from PySide6.QtCore import QElapsedTimer, QLocale, Qt, QTime, QTimer
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPalette, QResizeEvent, QScreen
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from logreg_gui.experiment.documents.lesson import Lesson, Scene
from logreg_gui.translation import tr
from logreg_gui.ui.classroom.prose import Prose
from logreg_gui.ui.classroom.thumbnails import SHAPE, Thumbnails, size_for
from logreg_gui.ui.look.notation import note_in_w_and_b
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import named, plain_label, push_button, stacked

LINES = 44  # of ordinary type in its height. The application's font is sized for the projector


class SpeakerView(QWidget):
    """A window of its own, in which every key does what it does in the presentation."""

    def __init__(self, commands: Commands, session: Session, swap: Callable[[], None]) -> None:
        super().__init__()
        named(self, "speakerView", tr("Speaker notes"))
        self.setWindowTitle(tr("Speaker notes"))
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.addActions(commands.window.actions())
        self._commands = commands
        self._sizes: dict[QWidget, float] = {}
        self._began = QElapsedTimer()
        self._ticker = QTimer(self, interval=1000, timerType=Qt.TimerType.PreciseTimer)
        self._ticker.timeout.connect(self._show_time)
        self._title = self._label("speakerTitle", 1.4, bold=True)
        self._position = self._label("speakerPosition", 1)
        self._elapsed = self._label("elapsed", 2.2, bold=True)
        self._clock = self._label("clock", 1)
        self._answer_heading = self._label("answerHeading", 0.9, bold=True)
        self._next_title = self._label("nextTitle", 1.2, bold=True)
        self._note = Prose(session, "speakerNote", tr("Speaker note"))
        self._answer = Prose(session, "speakerAnswer", tr("Answer"))
        self._next_note = Prose(session, "nextNote", tr("The next scene's note"))
        self._sizes |= {self._note: 1.6, self._answer: 1.3, self._next_note: 1}
        self._picture = _Picture(session)
        self._lay_out(swap)

    def show_on(self, screen: QScreen) -> None:
        if not self._began.isValid():
            self._restart_timer()
        if self.isVisible() and self.geometry() == screen.geometry():
            return
        self.hide()
        self.setWindowState(Qt.WindowState.WindowNoState)  # or it would stay on its screen
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.showFullScreen()
        self._ticker.start()

    def put_away(self) -> None:
        """The time runs on, since a class does when its teacher leaves the presentation."""
        self.hide()
        self._ticker.stop()
        self._picture.thumbnails.rest()

    def show_lesson(self, lesson: Lesson, moment: Moment, theme: Theme) -> None:
        say = note_in_w_and_b if moment.viewing.w_and_b else str
        scene = None if lesson.at_recap else lesson.scene
        self._title.setText(say(scene.heading) if scene else tr("Recap"))
        numbers = {"number": lesson.index + 1, "count": len(lesson.scenes)}
        position = tr("{number} of {count} in “{title}”", **numbers, title=lesson.title)
        self._position.setText(position if scene else lesson.title)
        note = scene.speaker_note if scene else "\n\n".join(lesson.recap)
        self._note.show_text(note, theme.ink)
        answer = _answer_of(scene) if scene else ""
        self._answer.show_text(answer, theme.ink)
        self._answer_heading.setText(_answer_heading(lesson) if answer else "")
        self._forward.setText(self._commands["nextScene"].iconText())
        following = next(iter(lesson.scenes[lesson.index + 1 :]), None)
        ending = tr("Recap") if scene and lesson.recap else tr("The end")
        self._next_title.setText(say(following.heading) if following else ending)
        self._next_note.show_text(following.note if following else "", theme.ink)
        self._picture.show_scene(following, theme)
        self._show_time()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Those that are no shortcuts, such as Esc, Space and the overview's."""
        window = self._commands.window
        QApplication.sendEvent(window.focusWidget() or window, event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        line = min(self.height(), self.width() * 0.62) / LINES
        for widget, size in self._sizes.items():
            font = widget.font()
            font.setPointSizeF(max(size * line * 72 / self.logicalDpiY(), 1))
            widget.setFont(font)
        self._page.setContentsMargins(*[round(1.8 * line)] * 4)
        self._page.setSpacing(round(1.4 * line))
        self._columns.setSpacing(round(2.5 * line))

    def _label(self, name: str, size: float, bold: bool = False, text: str = "") -> QLabel:
        label = plain_label(text, name=name)
        font = label.font()
        font.setBold(bold)
        label.setFont(font)
        label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._sizes[label] = size
        return label

    def _lay_out(self, swap: Callable[[], None]) -> None:
        commands = self._commands
        self._forward = push_button("speakerNext", tr("Next"), commands["nextScene"].trigger)
        buttons = QHBoxLayout()
        for button in (
            push_button("speakerBack", tr("Back"), commands["previousScene"].trigger),
            self._forward,
            push_button("restartTimer", tr("Restart the timer"), self._restart_timer),
            push_button("swapDisplays", tr("Swap the displays"), swap),
        ):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Space plays the training
            self._sizes[button] = 1
            buttons.addWidget(button)
        buttons.insertStretch(2)
        notes_heading = self._label("", 0.9, True, tr("SPEAKER NOTE"))
        left = stacked(QVBoxLayout, self._title, self._position)
        right = stacked(QVBoxLayout, self._elapsed, self._clock)
        for label in (self._elapsed, self._clock):
            label.setAlignment(Qt.AlignmentFlag.AlignRight)
        head = stacked(QHBoxLayout)
        head.addLayout(left, 4)
        head.addLayout(right, 1)
        notes = stacked(QVBoxLayout, notes_heading, self._note, self._answer_heading, self._answer)
        following = self._label("", 0.9, True, tr("NEXT")), self._next_title, self._picture
        self._columns = stacked(QHBoxLayout)
        self._columns.addLayout(notes, 3)
        self._columns.addLayout(stacked(QVBoxLayout, *following, self._next_note), 2)
        self._page = stacked(QVBoxLayout, head, self._columns, buttons, grows=self._columns)
        self._page.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._page)

    def _restart_timer(self) -> None:
        self._began.start()
        self._ticker.start()
        self._show_time()

    def _show_time(self) -> None:
        minutes, seconds = divmod(round(self._began.elapsed() / 1000), 60)
        self._elapsed.setText(f"{minutes}:{seconds:02}")
        now = QLocale().toString(QTime.currentTime(), QLocale.FormatType.ShortFormat)
        self._clock.setText(now)


def _answer_of(scene: Scene) -> str:
    right = scene.question.solution_text if scene.question else ""
    return "\n".join(filter(None, (right, scene.answer or (scene.task.done if scene.task else ""))))


def _answer_heading(lesson: Lesson) -> str:
    if not lesson.scene.answer:
        return tr("ONCE THE TASK IS DONE") if lesson.scene.task else tr("ANSWER")
    return tr("ANSWER, STILL HIDDEN") if lesson.is_asking else tr("ANSWER, NOW SHOWN")


class _Picture(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("nextPicture")
        self._shown: tuple[Scene, Theme] | None = None
        self.thumbnails = session.enlist(Thumbnails(self))
        self.thumbnails.updated.connect(self.update)

    def show_scene(self, scene: Scene | None, theme: Theme) -> None:
        self._shown = (scene, theme) if scene else None
        self._ask()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(round(SHAPE * self.width()))
        self._ask()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown and (image := self.thumbnails.image(*self._shown)):
            with QPainter(self) as painter:
                painter.drawImage(self.rect(), image)
                painter.setPen(pen(self._shown[1].rule, 1))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _ask(self) -> None:
        if self._shown and self.isVisible():
            scene, theme = self._shown
            self.thumbnails.wish([scene], size_for(self.width(), self.devicePixelRatioF()), theme)
