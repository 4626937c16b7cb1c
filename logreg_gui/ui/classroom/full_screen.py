"""Taking a window to full screen and back.

On a Mac either way is an animation, during which Qt drops any other request.
"""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QMainWindow, QStyle

from logreg_gui.ui.widgets import keys

State = Qt.WindowState
LONGEST_ANIMATION_MS = 3000  # a Mac may refuse, and then reports nothing


class Place(NamedTuple):
    screen: QScreen | None  # to fill
    rectangle: QRect
    state: State


class FullScreen(QObject):
    left = Signal()  # by a Mac's green button

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._before: Place | None = None  # until the window is back there
        self._wanted: Place | None = None
        self._animation = QTimer(self, singleShot=True, interval=LONGEST_ANIMATION_MS)
        self._animation.timeout.connect(self._go_on)
        self._is_full = False  # as last asked for

    def enter(self, screen: QScreen) -> None:
        window = self._window
        if keys.ON_MAC:  # a widget is not told when a state that it asked for has come about
            window.windowHandle().installEventFilter(self)
        self._before = self._before or Place(
            None, _with_room_for_title(window), window.windowState()
        )
        self._wanted = Place(screen, screen.geometry(), State.WindowFullScreen)
        self._go_on()

    def leave(self) -> None:
        self._wanted = self._before
        self._go_on()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowStateChange:
            QTimer.singleShot(0, self, self._note_report)  # once Qt has dealt with it
        return False

    def _note_report(self) -> None:
        if self._animation.isActive():
            if self._window.isFullScreen() == self._is_full:
                self._animation.stop()
                self._go_on()
        elif self._before and not self._window.isFullScreen():
            self._before = self._before._replace(state=self._window.windowState())
            self.left.emit()

    def _go_on(self) -> None:
        window, wanted = self._window, self._wanted
        if wanted is None or self._animation.isActive():
            return
        stays_full = wanted.state & State.WindowFullScreen and window.isFullScreen()
        if not (stays_full and wanted.screen in (None, window.screen())):
            self._set_state(State.WindowNoState)  # or it would keep its screen and its size
            if self._animation.isActive():
                return
            if wanted.screen:
                window.setScreen(wanted.screen)
            window.setGeometry(wanted.rectangle)
            self._set_state(wanted.state)
        self._wanted = None
        if wanted is self._before:
            self._before = None

    def _set_state(self, state: State) -> None:
        self._is_full = bool(state & State.WindowFullScreen)
        if keys.ON_MAC and self._is_full != self._window.isFullScreen():
            self._animation.start()
        self._window.setWindowState(state)


def _with_room_for_title(window: QMainWindow) -> QRect:
    """A window that presents from the start has not been framed yet, and stands at the very top."""
    rectangle = window.normalGeometry()
    title = window.style().pixelMetric(QStyle.PixelMetric.PM_TitleBarHeight)
    rectangle.moveTop(max(rectangle.top(), window.screen().availableGeometry().top() + title))
    return rectangle
