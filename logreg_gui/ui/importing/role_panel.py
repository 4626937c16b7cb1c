"""The list of roles, with a search and two buttons for tables of many columns."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from logreg_gui.files.tables.draft import Facts, Role
from logreg_gui.ui.importing.role_list import RoleList
from logreg_gui.ui.widgets import em, heading, named, small_button, stacked


class RolePanel(QWidget):
    def __init__(self, change: Callable[[Mapping[str, Role]], None]) -> None:
        super().__init__()
        tr = self.tr
        self._facts: tuple[Facts, ...] = ()
        self._search = named(QLineEdit(), "previewSearch", tr("Find columns"))
        self._search.setPlaceholderText(tr("Find columns"))
        self._search.setFixedWidth(em(10))
        self._search.textChanged.connect(self._filter)
        tip = tr("Give every column in the list the role that was guessed for it.")
        guess = small_button("previewGuess", tr("Use all that suit"), tip)
        tip = tr("Leave out every column in the list, to pick a few.")
        none = small_button("previewNone", tr("Leave all out"), tip)
        self.list = RoleList()
        self.list.chosen.connect(lambda name, role: change({name: role}))
        guess.clicked.connect(lambda: change({each.name: each.guess for each in self.list.shown}))
        none.clicked.connect(lambda: change({each.name: Role.LEFT_OUT for each in self.list.shown}))
        title = heading(tr("ROLES"))
        tools = stacked(QHBoxLayout, title, self._search, guess, none, grows=title)
        self.setLayout(stacked(QVBoxLayout, tools, self.list, grows=self.list))

    def show_columns(self, facts: tuple[Facts, ...]) -> None:
        self._facts = facts
        self._filter()

    def clear_search(self) -> None:
        self._search.clear()

    def _filter(self) -> None:
        wanted = self._search.text().strip().casefold()
        self.list.show_columns([each for each in self._facts if wanted in each.name.casefold()])
