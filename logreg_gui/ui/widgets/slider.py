"""A slider that goes where it is clicked, all between `sliderPressed` and `sliderReleased`."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QStyle

from logreg_gui.ui.widgets.common import named, px


class Slider(QSlider):
    def __init__(self, name: str, title: str, tip: str = "") -> None:
        super().__init__(Qt.Orientation.Horizontal)
        named(self, name, title, tip)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._grip = 0

    def show_value(self, value: int, maximum: int | None = None) -> None:
        """Move it without a signal."""
        with QSignalBlocker(self):
            if maximum is not None:
                self.setMaximum(maximum)
            self.setValue(value)

    def set_idle(self, idle: bool) -> None:
        """Grey, since its value has no effect now, but still to be moved."""
        if idle != bool(self.property("idle")):
            self.setProperty("idle", idle)
            self.style().polish(self)
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        low, high, span = self.minimum(), self.maximum(), self.width() - _handle()
        position = round(event.position().x() - _handle() / 2)
        handle = QStyle.sliderPositionFromValue(low, high, self.value(), span)
        self._grip = handle - position if abs(handle - position) <= _handle() / 2 else 0
        self.setSliderDown(True)
        if not self._grip and handle != position:
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            position = round(event.position().x() - _handle() / 2) + self._grip
            low, high, span = self.minimum(), self.maximum(), self.width() - _handle()
            self.setValue(QStyle.sliderValueFromPosition(low, high, position, span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past a slider must not change the experiment."""
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


def _handle() -> int:
    """Its width, as in the theme."""
    return round(px(16))
