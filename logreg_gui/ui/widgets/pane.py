"""Keeps a widget's changes of size from spreading to the layouts above it."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, QSize, Qt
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
        join_tab_order(self)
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


def join_tab_order(parent: QWidget) -> None:
    """Have Tab reach its children where it stands. Qt puts late ones after the whole window."""
    stops = [each for each in _focus_chain(parent) if _is_tab_stop(each)]
    others = [each for each in stops if not parent.isAncestorOf(each)]
    for first, second in pairwise([*others[-1:], *filter(parent.isAncestorOf, stops)]):
        QWidget.setTabOrder(first, second)


def _focus_chain(start: QWidget) -> Iterator[QWidget]:
    widget = start.nextInFocusChain()
    while widget and widget is not start:
        yield widget
        widget = widget.nextInFocusChain()


def _is_tab_stop(widget: QWidget) -> bool:
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and not widget.focusProxy()
