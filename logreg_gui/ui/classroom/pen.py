"""A pen that draws over the whole window. Its ink is no part of the work, and is never saved."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from logreg_gui.ui.look.appearance import Appearance
from logreg_gui.ui.plotting.plot import pen
from logreg_gui.ui.widgets.common import px

WIDTH = 3.5
# These stay buttons under the pen. None of them edits the data.
LIVE_BUTTONS = ("pen", "wipeInk", "nextScene", "previousScene", "present", "allControls")


class Pen(QWidget):
    changed = Signal()

    def __init__(self, window: QWidget, appearance: Appearance) -> None:
        super().__init__(window)
        self.setObjectName("ink")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self._appearance = appearance
        self._strokes: list[QPainterPath] = []
        self._is_drawing = False
        self.is_held = False
        window.installEventFilter(self)

    @property
    def has_ink(self) -> bool:
        return bool(self._strokes)

    def hold(self, held: bool) -> None:
        """Put down, it leaves its ink, and the window beneath is live again."""
        self.is_held, self._is_drawing = held, False
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not held)
        self.setGeometry(self.window().rect())
        self.setVisible(held or self.has_ink)
        self.raise_()
        self.changed.emit()

    def wipe(self) -> None:
        self._strokes = []
        self.update()
        self.hold(self.is_held)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:  # what the ink pointed at has moved
            self.wipe()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if button := self._button_at(event.position()):
            button.click()
        elif event.button() == Qt.MouseButton.LeftButton:
            self._is_drawing = True
            self._strokes.append(QPainterPath(event.position()))
            self._draw_to(event.position() + QPointF(0.1, 0))  # a click leaves a dot
            self.changed.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_drawing:
            self._draw_to(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_drawing = False

    def paintEvent(self, event: QPaintEvent) -> None:
        nib = pen(self._appearance.theme.highlight, WIDTH)
        nib.setCapStyle(Qt.PenCapStyle.RoundCap)
        nib.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for stroke in self._strokes:
                painter.strokePath(stroke, nib)

    def _draw_to(self, spot: QPointF) -> None:
        stroke, edge = self._strokes[-1], px(WIDTH)
        piece = QRectF(stroke.currentPosition(), spot).normalized()
        stroke.lineTo(spot)
        self.update(piece.adjusted(-edge, -edge, edge, edge).toAlignedRect())

    def _button_at(self, spot: QPointF) -> QAbstractButton | None:
        window = self.window()
        for button in window.findChildren(QAbstractButton):
            is_live = any(action.objectName() in LIVE_BUTTONS for action in button.actions())
            is_shown = button.isVisible() and button.window() is window
            if (
                is_live
                and is_shown
                and button.rect().contains(button.mapFrom(window, spot.toPoint()))
            ):
                return button
        return None
