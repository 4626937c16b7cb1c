"""The window's actions, by name, with icons that follow the theme."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow

from logreg_gui.translation import tr, without_mnemonic
from logreg_gui.ui.look import icons
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.widgets.common import finish_typing, named, tooltip
from logreg_gui.ui.widgets.keys import bound

Keys = str | QKeySequence.StandardKey


class Commands:
    def __init__(self, window: QMainWindow, theme: Theme, may_ask: Callable[[], bool]) -> None:
        self.window = window
        self._theme = theme
        self._may_ask = may_ask
        self._actions: dict[str, QAction] = {}
        self._icons: dict[str, str] = {}

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def add(
        self,
        name: str,
        text: str,
        run: Callable[[], object],
        *keys: Keys,
        tip: str = "",
        icon: str = "",
        short: str = "",  # on a button
        asks: bool = False,  # it opens a dialog. The file chooser sees to that itself
    ) -> QAction:
        action = self._actions[name] = named(QAction(text, self.window), name)
        action.triggered.connect(lambda: finish_typing(cells=name in ("save", "saveAs")))
        action.triggered.connect(lambda: run() if not asks or self._may_ask() else None)
        bindings = [binding for key in keys for binding in _bindings(key)]
        # A key that is bound twice is ambiguous to Qt, and does nothing.
        action.setShortcuts(list({binding.toString(): binding for binding in bindings}.values()))
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        shortcut = shortcut or text.partition("\t")[2]
        title = without_mnemonic(text.partition("\t")[0]).removesuffix("…")
        action.setProperty("title", title)
        action.setProperty("key", shortcut)
        action.setIconText(short or title)
        tip = tip or title
        action.setToolTip(tooltip(tr("{tip} ({key})", tip=tip, key=shortcut) if shortcut else tip))
        action.setIconVisibleInMenu(False)
        action.setMenuRole(QAction.MenuRole.NoRole)  # or a Mac moves it for starting with "Setting"
        self.window.addAction(action)
        if icon:
            self.set_icon(name, icon)
        return action

    def set_icon(self, name: str, icon: str) -> None:
        if self._icons.get(name) != icon:
            self._icons[name] = icon
            self._paint_icon(name)

    def set_theme(self, theme: Theme) -> None:
        if theme is not self._theme:
            self._theme = theme
            for name in self._icons:
                self._paint_icon(name)

    def _paint_icon(self, name: str) -> None:
        self[name].setIcon(icons.icon(self._icons[name], self._theme))


def _bindings(key: Keys) -> list[QKeySequence]:
    return [QKeySequence(bound(key))] if isinstance(key, str) else QKeySequence.keyBindings(key)
