"""Small pieces that many parts of the window use."""

import textwrap
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar
from unicodedata import east_asian_width

from PySide6.QtCore import QObject, QSignalBlocker, Qt
from PySide6.QtGui import QAction, QFont, QFontMetrics
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QBoxLayout,
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

Named = TypeVar("Named", bound=QObject)
TOOLTIP_WIDTH = 64  # characters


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


def caption(name: str = "") -> QLabel:
    """Small print under a view. It wraps, and never asks for more width."""
    label = plain_label(role="quiet", name=name, size=0.85)
    label.setWordWrap(True)
    label.setMinimumWidth(1)
    return label


def fix_lines(label: QLabel, lines: int) -> None:
    """A caption that grew with its text would resize the plot above it at every change."""
    label.setFixedHeight(lines * label.fontMetrics().lineSpacing() + 2)


def keep_room_when_hidden(widget: QWidget, keeps: bool = True) -> None:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(keeps)
    widget.setSizePolicy(policy)


def small_button(name: str, text: str, tip: str = "", role: str = "small") -> QToolButton:
    button = named(QToolButton(), name, text, tip)
    button.setText(text)
    button.setProperty("role", role)
    button.setFont(scaled_font(0.9))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def run_button(name: str, text: str, tip: str, run: Callable[[], object]) -> QToolButton:
    button = small_button(name, text, tip)
    button.clicked.connect(lambda: run())
    return button


def push_button(name: str, text: str, run: Callable[[], object]) -> QPushButton:
    button = named(QPushButton(text), name, text)
    button.clicked.connect(lambda: run())
    return button


def action_button(action: QAction, role: str = "", suffix: str = "Button") -> QToolButton:
    button = named(QToolButton(), action.objectName() + suffix, action.property("title"))
    button.setDefaultAction(action)
    button.setProperty("role", role)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def show_words(button: QToolButton, shown: bool) -> None:
    """Beside its icon."""
    style = Qt.ToolButtonStyle
    button.setToolButtonStyle(style.ToolButtonTextBesideIcon if shown else style.ToolButtonIconOnly)


def check_box(name: str, title: str, tip: str, apply: Callable[[bool], None]) -> QCheckBox:
    box = named(QCheckBox(title), name, title, tip)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.toggled.connect(apply)
    return box


def when_typed(field: QLineEdit, apply: Callable[[str], None]) -> None:
    """Once a person has finished changing its text. Then it gives the keyboard back."""

    def finished() -> None:
        if field.isModified():
            field.setModified(False)
            apply(field.text())
            field.clearFocus()

    field.editingFinished.connect(finished)


def show_checked(button: QAbstractButton, checked: bool) -> None:
    """Set it without a signal."""
    with QSignalBlocker(button):
        button.setChecked(checked)


def stacked(
    kind: type[QVBoxLayout | QHBoxLayout], *parts: QWidget | QLayout, grows: object = None
) -> QBoxLayout:
    """A row or a column without margins, in which the part that `grows` takes the spare room."""
    layout = kind()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(em(0.25))
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part, part is grows)
        else:
            layout.addLayout(part, part is grows)
    return layout


def heading(text: str) -> QLabel:
    return plain_label(text, "heading", size=0.85)


def scaled_font(size: float, bold: bool = False) -> QFont:
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * size)
    font.setBold(bold)
    return font


@lru_cache(512)
def tooltip(text: str) -> str:
    """Plain text, since a screen reader is given it as it is. Qt wraps only rich text.

    After a word joiner, Qt takes nothing in a user's name for the start of markup.
    """
    plain = text.replace("<", "<\N{WORD JOINER}").replace("&lt;", "&\N{WORD JOINER}lt;")
    # Chinese has no spaces to break at, and characters that are twice as wide.
    is_wide = "W" in map(east_asian_width, text)
    width = TOOLTIP_WIDTH // (1 + is_wide)
    return textwrap.fill(plain, width, break_long_words=is_wide, break_on_hyphens=False)


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setWidget(widget)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def finish_typing(cells: bool = False) -> None:
    """Take what was typed as entered, before something acts on it or takes its place.

    A table drops a cell's unfinished text when its rows change, so only saving needs `cells`.
    """
    field = QApplication.focusWidget()
    if not (isinstance(field, QLineEdit) and field.isModified()):
        return
    viewport = field.parent()
    if cells or not (viewport and isinstance(viewport.parent(), QAbstractItemView)):
        field.clearFocus()
        if field.isVisible():
            field.setFocus()


def fold_button(name: str, titles: tuple[str, str], tip: str, *folded: QWidget) -> QToolButton:
    """It shows and hides those widgets, and has a title for each: hidden, and shown."""
    button = small_button(name, titles[0], tip, "quiet")
    button.setCheckable(True)

    def unfold(shown: bool) -> None:
        button.setText(f"{'▾' if shown else '▸'} {titles[shown]}")
        for widget in folded:
            widget.setVisible(shown)

    button.toggled.connect(unfold)
    unfold(False)
    return button


def shortened(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


class Zoom:
    factor = 1.0  # of everything, while presenting


def px(count: float) -> float:
    """A length that does not hang on the font, such as a line's width."""
    return count * Zoom.factor


def em(count: float) -> int:
    """A length in heights of the application's font, so that layouts grow with the type."""
    return round(count * QFontMetrics(QApplication.font()).height())
