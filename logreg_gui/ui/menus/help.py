"""The Help menu."""

from collections.abc import Callable

from logreg_gui.ui.commands import Commands
from logreg_gui.ui.menus.menu import Menu
from logreg_gui.ui.state.session import Session


class HelpMenu(Menu):
    def __init__(
        self, commands: Commands, session: Session, show_guide: Callable[[], None]
    ) -> None:
        super().__init__(commands, session)
        self.fill(
            self.tr("&Help"), self.add("guide", self.tr("&Guide and credits…"), show_guide, "F1")
        )
