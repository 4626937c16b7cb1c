"""Small parts of the forms."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QButtonGroup, QLabel, QLineEdit, QPlainTextEdit, QSizePolicy

from logreg_gui.ui.widgets.common import caption, em, named


def line_field(name: str, title: str, edited: Callable[[], object], width: float = 0) -> QLineEdit:
    """It reports every key, so that nothing waits for Enter. `width` is in lines of type."""
    field = named(QLineEdit(maxLength=100), name, title)
    field.textEdited.connect(lambda: edited())
    if width:
        field.setFixedWidth(em(width))
    return field


def text_field(name: str, title: str, edited: Callable[[], object]) -> QPlainTextEdit:
    field = named(QPlainTextEdit(tabChangesFocus=True), name, title)
    field.setProperty("role", "field")
    field.setMinimumHeight(em(2.7))
    field.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    field.textChanged.connect(edited)
    return field


def show_text(field: QLineEdit | QPlainTextEdit, text: str) -> None:
    """Without a signal. If it is there already, the cursor stays where it is."""
    with QSignalBlocker(field):
        if isinstance(field, QLineEdit):
            if field.text() != text:
                field.setText(text)
                field.setCursorPosition(0)
        elif field.toPlainText() != text:
            field.setPlainText(text)


def remark(name: str) -> QLabel:
    """A line beside a field, which takes no room until `say` gives it words."""
    label = caption(name)
    label.hide()
    return label


def say(label: QLabel, text: str, role: str = "bad") -> None:
    label.setText(text)
    label.setHidden(not text)
    if label.property("role") != role:
        label.setProperty("role", role)
        label.style().polish(label)


def tick_only(group: QButtonGroup, number: int | None) -> None:
    """The button with this id, or none."""
    group.setExclusive(False)
    for button in group.buttons():
        button.setChecked(group.id(button) == number)
    group.setExclusive(True)
