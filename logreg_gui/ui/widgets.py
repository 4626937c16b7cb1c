"""Small pieces that many parts of the window use."""

import html
from typing import TypeVar

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QScrollArea, QWidget

Named = TypeVar("Named", bound=QObject)


def named(thing: Named, name: str, title: str = "", tip: str = "") -> Named:
    """Give it an object name and, if a widget, a title for screen readers and a tooltip."""
    thing.setObjectName(name)
    if isinstance(thing, QWidget):
        thing.setAccessibleName(title)
        thing.setToolTip(tip and tooltip(tip))
    return thing


def plain_label(text: str = "", role: str = "", name: str = "", size: float = 1.0) -> QLabel:
    """A label that shows its text as typed. `role` picks its look from the theme."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setObjectName(name)
    label.setProperty("role", role)
    label.setFont(scaled_font(size))
    return label


def heading(text: str) -> QLabel:
    return plain_label(text, "heading", size=0.85)


def scaled_font(size: float, bold: bool = False) -> QFont:
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * size)
    font.setBold(bold)
    return font


def tooltip(text: str) -> str:
    """Qt wraps only rich text, and would read users' names as markup."""
    return f"<qt>{html.escape(text)}</qt>"


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setWidget(widget)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def shortened(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def em(count: float) -> int:
    """A length in heights of the application's font, so that layouts grow with the type."""
    return round(count * QFontMetrics(QApplication.font()).height())
