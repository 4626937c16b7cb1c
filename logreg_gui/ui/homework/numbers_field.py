"""A field for numbers that may be pasted on many lines."""

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit

from logreg_gui.ui.widgets.common import named


class NumbersField(QPlainTextEdit):
    """Enter, a paste or leaving it enters the text."""

    entered = Signal()

    def __init__(self, name: str, title: str) -> None:
        super().__init__(tabChangesFocus=True)
        named(self, name, title)
        self.setAcceptDrops(False)  # a file is the window's to open
        self.document().setDocumentMargin(3)
        self.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 10)

    def enter(self, text: str | None = None) -> None:
        if text is not None:
            self.setPlainText(text)
        self.document().setModified(False)
        self.entered.emit()

    def take_over(self, other: "NumbersField") -> None:
        self.setPlainText(other.toPlainText())
        self.document().setModified(other.document().isModified())

    def insertFromMimeData(self, source: QMimeData) -> None:
        """In place of what was entered before, but beside what is being typed."""
        if not self.document().isModified():
            self.selectAll()
        self.insertPlainText(source.text())
        self.enter()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.enter()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        is_left = event.reason() in (
            Qt.FocusReason.MouseFocusReason,
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        if is_left and self.document().isModified():
            self.enter()
