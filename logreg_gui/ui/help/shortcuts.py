"""Every key, on a card over the window. Any key or click puts it away."""

import html

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QLabel, QMainWindow, QMenu

from logreg_gui.translation import tr, without_mnemonic
from logreg_gui.ui.widgets.common import named, scaled_font
from logreg_gui.ui.widgets.keys import with_native_keys

COLUMNS = 3
Row = tuple[str, str]  # a key and what it does; without a key, a heading


class Shortcuts(QLabel):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        named(self, "shortcutsCard", tr("Keyboard shortcuts"))
        self._window = window
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hide()

    def toggle(self) -> None:
        if self.isVisible():
            return self._put_away()
        self._before = self._window.focusWidget()
        self.setText(_table(self._groups()))
        room = self._window.size() * 0.97
        for size in (1.15, 1, 0.9, 0.8, 0.7, 0.6, 0.5):
            self.setFont(scaled_font(size))
            if self.sizeHint().boundedTo(room) == self.sizeHint():
                break
        self.resize(self.sizeHint())
        self.move(self._window.rect().center() - self.rect().center())
        self.show()
        self.raise_()
        return self.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # the key that closes the card does nothing else
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt):
            self._put_away()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._put_away()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.hide()

    def _put_away(self) -> None:
        (self._before or self._window).setFocus()
        self.hide()

    def _groups(self) -> list[list[Row]]:
        groups = [
            [
                ("", tr("On the canvas, or any plot")),
                (tr("Arrows"), tr("Move a pointer")),
                (tr("Ctrl+arrows"), tr("Move it finely")),
                (tr("Enter"), tr("Click there: add a point")),
                (tr("Shift+arrows"), tr("Drag")),
                (tr("Del"), tr("Delete the point there")),
                (tr("Alt+Up, Down"), tr("Zoom")),
                (tr("1 to 9"), tr("Choose a class")),
                ("[  ]", tr("Brush size")),
                (tr("Tab"), tr("The next control")),
            ]
        ]
        for menu in self._window.findChildren(QMenu):
            if menu.menuAction() in self._window.menuBar().actions() and (rows := _keys(menu)):
                groups.append([("", without_mnemonic(menu.title())), *rows])
        return groups


def _keys(menu: QMenu) -> list[Row]:
    rows = []
    for action in menu.actions():
        key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        if isinstance(inner := action.menu(), QMenu):
            rows += _keys(inner)
        elif action.objectName() and (key := key or action.property("key")):
            rows.append((key, action.property("title")))
    return rows


def _table(groups: list[list[Row]]) -> str:
    columns: list[list[Row]] = [[] for _ in range(COLUMNS)]
    for group in sorted(groups, key=len, reverse=True):
        min(columns, key=len).extend([*group, ("", " ")])
    cells = (f"<td><table>{''.join(map(_row, rows[:-1]))}</table></td>" for rows in columns)
    return f"<table cellspacing=12><tr>{''.join(cells)}</tr></table>"


def _row(row: Row) -> str:
    key, text = html.escape(with_native_keys(row[0])), html.escape(row[1])
    if not key:
        return f"<tr><td colspan=2><b>{text.upper()}&nbsp;</b></td></tr>"
    return f"<tr><td><b>{key}&nbsp;&nbsp;</b></td><td>{text}</td></tr>"
