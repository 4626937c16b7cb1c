"""Keys, which we write as on Windows and Linux, and what a Mac makes of them."""

import re
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

ON_MAC = sys.platform == "darwin"
MINIMISE = "Ctrl+M"
_MOVED_ON_MAC = {MINIMISE: "Ctrl+Shift+M"}
_SYMBOLS = {"Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}  # in the order in which a Mac writes them
_COMBINATION = re.compile(r"(?:(?:Alt|Shift|Ctrl)\+)+\w*")
_COMMANDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def bound(keys: str) -> str:
    """The same keys, unless the system has its own use for them."""
    return _MOVED_ON_MAC.get(keys, keys) if ON_MAC else keys


def with_native_keys(text: str) -> str:
    """On a Mac, "Undo with Ctrl+Z" becomes "Undo with ⌘Z"."""
    return _COMBINATION.sub(_in_symbols, text) if ON_MAC else text


def with_aside(entry: str, aside: str) -> str:
    """For a menu. A Mac would take what follows a tab for a key."""
    return f"{entry} ({aside})" if ON_MAC else f"{entry}\t{aside}"


def typed(event: QKeyEvent) -> str:
    """What the key would type. The ShortcutOverride that a Mac's menus send has no text."""
    if event.modifiers() & _COMMANDS:
        return ""
    return event.text() or (chr(event.key()) if 0 < event.key() <= sys.maxunicode else "")


def _in_symbols(combination: re.Match[str]) -> str:
    *modifiers, key = bound(combination[0]).split("+")
    return "".join(symbol for name, symbol in _SYMBOLS.items() if name in modifiers) + key
