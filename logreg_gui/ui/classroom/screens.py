"""The second display of a presentation, which has the speaker notes."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication

from logreg_gui.ui.classroom.displays import notes_display
from logreg_gui.ui.classroom.presenter import Presenter
from logreg_gui.ui.look.appearance import Appearance
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands

if TYPE_CHECKING:
    from logreg_gui.ui.classroom.speaker_view import SpeakerView


class SecondDisplay(QObject):
    """Shows the speaker notes while a lesson is presented, if there is a display to spare."""

    def __init__(
        self, commands: Commands, session: Session, presenter: Presenter, appearance: Appearance
    ) -> None:
        super().__init__(session)
        self._commands = commands
        self._session = session
        self._presenter = presenter
        self._appearance = appearance
        self._view: SpeakerView | None = None
        self._display: QScreen | None = None
        self._is_placed = False
        self._replugged = QTimer(self, singleShot=True, interval=300)  # a desktop takes its time
        self._replugged.timeout.connect(self._present_again)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.screenAdded.connect(self._wait_for_displays)
        application.screenRemoved.connect(self._wait_for_displays)
        application.primaryScreenChanged.connect(self._wait_for_displays)
        presenter.placed.connect(self._place_again)
        session.closed.connect(self._close)

    def show_moment(self, moment: Moment) -> None:
        lesson = moment.viewing.lesson
        if not (lesson and self._presenter.is_presenting) or self._replugged.isActive():
            return self._put_away()
        if not self._is_placed:
            self._is_placed = True
            self._place()
        if self._view and self._view.isVisible():
            self._view.show_lesson(lesson, moment, self._appearance.theme)
        return None

    def _place(self) -> None:
        self._display = notes_display(self._presenter.screen)
        if self._display:
            from logreg_gui.ui.classroom.speaker_view import SpeakerView

            self._view = self._view or SpeakerView(self._commands, self._session, self._swap)
            self._view.show_on(self._display)

    def _put_away(self) -> None:
        self._is_placed = False
        self._display = None
        if self._view and self._view.isVisible():
            self._view.put_away()

    def _place_again(self) -> None:
        self._put_away()
        self.show_moment(self._session.moment)

    def _swap(self) -> None:
        if self._display:
            self._presenter.choose_screen(self._display)

    def _wait_for_displays(self) -> None:
        """At once, or the desktop might move the notes to where the room sees them."""
        self._put_away()
        self._replugged.start()

    def _present_again(self) -> None:
        if self._presenter.is_presenting:
            self._presenter.enter()

    def _close(self) -> None:
        self._replugged.stop()
        self._put_away()
        if self._view:
            self._view.deleteLater()
            self._view = None
