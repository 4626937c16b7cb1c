"""Keeps a widget's changes of size from spreading to the layouts above it."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget


class Pane(QWidget):
    """Holds a widget whose texts keep changing, and tells the layouts above only of new needs.

    Otherwise each new text lays the whole window out again, and repaints every tab on the way.
    """

    def __init__(self, content: QWidget | None = None) -> None:
        super().__init__()
        self.content: QWidget | None = None
        self._needs: object = None
        if content:
            self.hold(content)

    @property
    def is_lent(self) -> bool:
        return self.content is not None and self.content.parent() is not self

    def hold(self, content: QWidget) -> None:
        self.content = content
        content.setParent(self)
        content.setGeometry(self.rect())
        self.setSizePolicy(content.sizePolicy())
        self.updateGeometry()
        content.show()

    def sizeHint(self) -> QSize:
        return self.content.sizeHint() if self.content else QSize()

    def minimumSizeHint(self) -> QSize:
        return self.content.minimumSizeHint() if self.content else QSize()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.content and not self.is_lent:
            self.content.resize(self.size())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            needs = self.minimumSizeHint(), self.sizeHint().height()
            if needs != self._needs:
                self._needs = needs
                self.updateGeometry()
        return super().event(event)
