"""The Help menu."""

from collections.abc import Callable

from PySide6.QtGui import QAction

from logreg_gui.ui.about import About
from logreg_gui.ui.commands import Commands
from logreg_gui.ui.menus.menu import Menu
from logreg_gui.ui.state.session import Session


class HelpMenu(Menu):
    def __init__(
        self,
        commands: Commands,
        session: Session,
        show_guide: Callable[[], None],
        show_keys: Callable[[], None],
    ) -> None:
        super().__init__(commands, session)
        tip = self.tr("The version, the licences and the log.")
        about = self.add("about", self.tr("&About Logistic Lab…"), self._show_about, tip=tip)
        about.setMenuRole(QAction.MenuRole.AboutRole)
        self.fill(
            self.tr("&Help"),
            self.add("guide", self.tr("&Guide and credits…"), show_guide, "F1"),
            self.add("shortcuts", self.tr("&Keyboard shortcuts"), show_keys, "?", "Ctrl+/"),
            about,
        )

    def _show_about(self) -> None:
        window = self.commands.window
        box = window.findChild(About) or About(window)
        box.show()
        box.raise_()
