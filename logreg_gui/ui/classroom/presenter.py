"""Presenting: the same window, full screen, large, and in high contrast."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow

from logreg_gui.ui.classroom.displays import room_display
from logreg_gui.ui.classroom.enlarging import set_zoom
from logreg_gui.ui.classroom.full_screen import FullScreen
from logreg_gui.ui.classroom.pointer_ring import PointerRing
from logreg_gui.ui.look.appearance import Appearance
from logreg_gui.ui.process.places import preferences
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import em, px

if TYPE_CHECKING:
    from logreg_gui.ui.classroom.pen import Pen

ROOM = 56, 40  # the lines of type that the screen is wide and high, at the middle size
ROOM_FOR_ALL = 66, 47  # with every control and tab
SIZES = ("0.7", "0.8", "0.9", "1", "1.1", "1.2", "1.3")


class Presenter(QObject):
    pen_changed = Signal()
    placed = Signal()  # on its display

    def __init__(self, window: QMainWindow, session: Session, appearance: Appearance) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._appearance = appearance
        self._ring = PointerRing(window)
        self._windowed_geometry: QByteArray | None = None
        self._full_screen = FullScreen(window)
        self._full_screen.left.connect(self.leave)
        self._normal_em = em(1) / px(1)
        self._resized = QTimer(self, singleShot=True)
        self._resized.timeout.connect(self._fit_screen)
        self._showed_all = False  # at the desk
        self.pen: Pen | None = None  # made when first wanted
        session.resumed.connect(self._clear_stage)

    @property
    def is_presenting(self) -> bool:
        return self._windowed_geometry is not None

    @property
    def windowed_geometry(self) -> QByteArray:
        return self._windowed_geometry or self._window.saveGeometry()

    @property
    def screen(self) -> QScreen:
        """The one that was chosen, while it is plugged in; or else a second display."""
        name, usual = preferences().value("screen"), room_display(self._window.screen())
        return next((s for s in QApplication.screens() if s.name() == name), usual)

    def toggle(self) -> None:
        (self.leave if self.is_presenting else self.enter)()

    def enter(self) -> None:
        window, screen = self._window, self.screen
        for dialog in window.findChildren(QDialog):
            dialog.reject()
        if not self.is_presenting:
            self._showed_all = self._session.viewing.shows_all
        self._windowed_geometry = self.windowed_geometry
        self._session.look(presenting=True, shows_all=False)
        window.setMinimumSize(1, 1)  # whatever its parts ask for, it must not outgrow the screen
        window.menuBar().hide()
        self._full_screen.enter(screen)
        window.installEventFilter(self)
        self._fit_screen()
        self._ring.follow(True)
        self.placed.emit()

    def leave(self) -> None:
        window = self._window
        geometry = self._windowed_geometry
        self._windowed_geometry = None
        if geometry is None:
            return
        window.removeEventFilter(self)
        self._ring.follow(False)
        self._session.look(presenting=False, shows_all=self._showed_all)
        self._clear_stage()
        self._session.notices.complain("")  # that a dialog must wait
        self._zoom(None)
        window.menuBar().show()
        window.setMinimumSize(0, em(35))
        self._full_screen.leave()

    def choose_screen(self, screen: QScreen) -> None:
        preferences().setValue("screen", screen.name())
        self.enter()

    def resize_type(self, steps: int) -> None:
        index = min(max(SIZES.index(_size()) + steps, 0), len(SIZES) - 1)
        preferences().setValue("size", SIZES[index])
        self._fit_screen()

    def toggle_all_controls(self) -> None:
        self.show_all(not self._session.viewing.shows_all)

    def show_all(self, shown: bool) -> None:
        self._session.look(shows_all=shown)
        self.wipe()
        self._fit_screen()

    def toggle_pen(self) -> None:
        if self.pen is None:
            from logreg_gui.ui.classroom.pen import Pen

            self.pen = Pen(self._window, self._appearance)
            self.pen.changed.connect(self.pen_changed)
        self.pen.hold(not self.pen.is_held)

    def wipe(self) -> None:
        if self.pen:
            self.pen.wipe()

    def escape(self) -> None:
        """From the pen, or else from the formulas, or else from the presentation."""
        if self.pen and self.pen.is_held:
            self.pen.hold(False)
        elif self._session.viewing.shows_formulas:
            self._session.look(shows_formulas=False)
        else:
            self.leave()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._resized.start()
        return False

    def _clear_stage(self) -> None:
        self._session.look(shows_formulas=False)
        if self.pen:
            self.pen.hold(False)
            self.pen.wipe()

    def _fit_screen(self) -> None:
        if self.is_presenting:
            across, down = ROOM_FOR_ALL if self._session.viewing.shows_all else ROOM
            line = min(self._window.width() / across, self._window.height() / down)
            self._zoom(round(max(line * float(_size()) / self._normal_em, 0.8), 2))

    def _zoom(self, zoom: float | None) -> None:
        if zoom != self._appearance.zoom:
            self.wipe()
            set_zoom(self._window, zoom or 1)
            self._appearance.project(zoom)


def _size() -> str:
    size = str(preferences().value("size"))
    return size if size in SIZES else "1"
