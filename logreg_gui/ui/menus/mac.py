"""What the menus have only on a Mac."""

from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from logreg_gui.ui.menus.menu import Key
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import named
from logreg_gui.ui.widgets.keys import MINIMISE

_ENTRIES = {"Cut": Key.Cut, "Copy": Key.Copy, "Paste": Key.Paste, "Select All": Key.SelectAll}


def text_actions(commands: Commands) -> list[QAction]:
    """The system's file panels get ⌘X, ⌘C, ⌘V and ⌘A only by way of these.

    They are not from `commands.add`, whose actions first end the typing.
    """
    commands["paste"].setShortcuts([])  # Paste takes over its key
    actions = []
    for english, key in _ENTRIES.items():
        title = QCoreApplication.translate("QCocoaMenuItem", english)  # Qt knows them by this
        action = named(QAction(title, commands.window), f"edit{key.name}")
        action.setShortcut(key)
        action.setProperty("title", title)
        action.triggered.connect(partial(_press, key, commands))
        actions.append(action)
    return actions


def add_minimise_key(commands: Commands) -> None:
    """Qt makes no Window menu, which would have it."""
    commands.add("minimise", "", commands.window.showMinimized).setShortcut(MINIMISE)


def _press(key: QKeySequence.StandardKey, commands: Commands) -> None:
    """Hand the key to the focused widget. What none would paste is opened as a table."""
    keys = QKeySequence.keyBindings(key)[0][0]  # type: ignore[index]
    offer, press = (
        QKeyEvent(kind, keys.key(), keys.keyboardModifiers())
        for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
    )
    widget = QApplication.focusWidget() or commands.window
    offer.ignore()
    QApplication.sendEvent(widget, offer)
    if key == Key.Paste and not offer.isAccepted():
        commands["paste"].trigger()
    else:
        QApplication.sendEvent(widget, press)
