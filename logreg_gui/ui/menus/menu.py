"""What the menus have in common."""

from collections.abc import Mapping

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands

Key = QKeySequence.StandardKey


class Menu(QMenu):
    occasional: tuple[str, ...] = ()  # actions that are hidden, not greyed, unless they apply

    def __init__(self, commands: Commands, session: Session) -> None:
        super().__init__(commands.window, toolTipsVisible=True)
        self.commands = commands
        self.session = session
        self.add = commands.add

    def fill(self, title: str, *entries: QAction | QMenu | None) -> None:
        """None stands for a line."""
        self.setTitle(title)
        for entry in entries:
            if entry is None:
                self.addSeparator()
            else:
                self.addAction(entry.menuAction() if isinstance(entry, QMenu) else entry)

    def submenu(self, title: str, *actions: QAction) -> QMenu:
        menu = QMenu(title, self, toolTipsVisible=True)
        menu.addActions(actions)
        return menu

    def exclusive(self, actions: list[QAction]) -> list[QAction]:
        group = QActionGroup(self)
        for action in actions:
            action.setCheckable(True)
            group.addAction(action)
        actions[0].setChecked(True)
        return actions

    def applies(self, moment: Moment) -> Mapping[str, bool]:
        """For each action that does not always."""
        return {}

    def show_moment(self, moment: Moment) -> None:
        for name, enabled in self.applies(moment).items():
            self.commands[name].setEnabled(enabled)
            if name in self.occasional:
                self.commands[name].setVisible(enabled)


class MenuBar(QMenuBar):
    def __init__(self, window: QWidget, *menus: Menu) -> None:
        super().__init__(window)
        self._menus = menus
        for menu in self._menus:
            self.addMenu(menu)

    def show_moment(self, moment: Moment) -> None:
        for menu in self._menus:
            menu.show_moment(moment)
