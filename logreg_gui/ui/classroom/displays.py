"""Which display the room sees, and which is the teacher's. The primary one is taken for theirs."""

from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication


def room_display(windows: QScreen) -> QScreen:
    """Where nobody has chosen one, given the display that the window is on."""
    if windows is not QApplication.primaryScreen():
        return windows
    return next(iter(_apart_from(windows)), windows)


def notes_display(rooms: QScreen) -> QScreen | None:
    others = _apart_from(rooms)
    return max(others, key=lambda screen: screen is QApplication.primaryScreen(), default=None)


def _apart_from(screen: QScreen) -> list[QScreen]:
    """A display that mirrors it shows the same, and is no other."""
    return [s for s in QApplication.screens() if not s.geometry().intersects(screen.geometry())]
