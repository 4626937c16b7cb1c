"""A slider that goes where it is clicked, all between `sliderPressed` and `sliderReleased`."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QStyle

from logreg_gui.ui.widgets.accessible_slider import announce, make_accessible
from logreg_gui.ui.widgets.common import named, px


class Slider(QSlider):
    def __init__(self, name: str, title: str, tip: str = "") -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._grip = 0
        self._stops: Sequence[float] = ()
        self._meaning: tuple[float, str] | None = None
        make_accessible(self)
        named(self, name, title, tip)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def stops(self) -> Sequence[float]:
        """The number that each position stands for. Unless they are set, its own."""
        return self._stops or range(self.minimum(), self.maximum() + 1)

    @property
    def number(self) -> float:
        return self._meaning[0] if self._meaning else self.value()

    @property
    def reading(self) -> str:
        return self._meaning[1] if self._meaning else str(self.value())

    def set_stops(self, stops: Sequence[float]) -> None:
        self._stops = stops
        with QSignalBlocker(self):
            self.setRange(0, max(len(stops) - 1, 0))

    def position_of(self, number: float) -> int:
        """Of the nearest stop."""
        distances = [abs(stop - number) for stop in self.stops]
        return self.minimum() + distances.index(min(distances))

    def show_number(self, number: float, reading: str, position: int | None = None) -> None:
        """Move it without a signal. `reading` is what a screen reader says for the number."""
        if not self.isSliderDown():
            with QSignalBlocker(self):
                self.setValue(self.position_of(number) if position is None else position)
        if (number, reading) != self._meaning:
            self._meaning = number, reading
            announce(self)

    def set_idle(self, idle: bool) -> None:
        """Grey, since its value has no effect now, but still to be moved."""
        if idle != bool(self.property("idle")):
            self.setProperty("idle", idle)
            self.style().polish(self)
            self.update()

    def sliderChange(self, change: QSlider.SliderChange) -> None:
        """Qt announces a move at once, and what it brings about is known only later."""
        is_moved = change == QSlider.SliderChange.SliderValueChange and not self.signalsBlocked()
        if is_moved and self._stops:
            number = self._stops[self.value()]
            self._meaning = number, f"{number:g}"
        super().sliderChange(change)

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
