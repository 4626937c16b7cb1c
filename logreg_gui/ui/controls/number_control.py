"""A number that can be typed or dragged."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSizePolicy, QVBoxLayout, QWidget

from logreg_gui.experiment.text.numbers import Scale
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import em, named, plain_label, stacked, tooltip
from logreg_gui.ui.widgets.slider import Slider


class NumberControl(QWidget):
    """The text field has the object name; the slider adds "Slider" to it."""

    def __init__(
        self,
        session: Session,
        name: str,
        title: str,
        tip: str,
        scale: Scale,
        apply: Callable[[Any], None],
    ) -> None:
        super().__init__()
        self._session = session
        self._scale = scale
        self._apply = apply
        self._tip = tip
        self.setObjectName(f"{name}Control")
        self._text: str | None = None
        self.note = plain_label(role="quiet")
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.field = named(QLineEdit(), name, title)
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.field.setFixedWidth(em(4.3))
        self.field.editingFinished.connect(self._typed)
        # Give the keyboard back, so that number keys choose a class and Ctrl+Z undoes the change.
        self.field.returnPressed.connect(self.field.clearFocus)
        self.slider = Slider(f"{name}Slider", title)
        self.slider.set_stops(scale.stops)
        self.slider.valueChanged.connect(lambda stop: apply(scale.stops[stop]))
        self.slider.sliderPressed.connect(session.begin_gesture)
        self.slider.sliderReleased.connect(session.end_gesture)
        row = stacked(QHBoxLayout, plain_label(title), self.note, self.field, grows=self.note)
        column = stacked(QVBoxLayout, row, self.slider)
        column.setSpacing(em(0.1))
        self.setLayout(column)
        self.set_obstacle("")

    def show_value(self, value: float | None) -> None:
        text = "" if value is None else self._scale.format(value)
        if text != self._text:  # otherwise leave alone what may be being typed
            self._text = text
            self.field.setText(text)
            self.field.setCursorPosition(0)
        if value is not None:
            self.slider.show_number(value, text)

    def set_obstacle(self, reason: str) -> None:
        """Disable it and say why, or with no reason enable it."""
        self.setEnabled(not reason)
        for widget in (self, self.field, self.slider):
            widget.setToolTip(tooltip(reason or self._tip))

    def _typed(self) -> None:
        typed = self.field.text()
        if typed == self._text:
            return
        self.field.setText(self._text or "")  # the next moment brings the value that was taken
        with self._session.notices.refusals():
            self._apply(self._scale.parse(typed))
