"""The View menu's choice of a language."""

from functools import partial

from PySide6.QtCore import Signal

from logreg_gui.catalogues import languages
from logreg_gui.translation import language, tr
from logreg_gui.ui.menus.menu import Menu
from logreg_gui.ui.process.language import (
    SYSTEM,
    choose_language,
    chosen_language,
    language_of,
    missing_font,
    name_of,
)
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands


class LanguageMenu(Menu):
    wanted = Signal(str)  # another language than the present one

    def __init__(self, commands: Commands, session: Session) -> None:
        super().__init__(commands, session)
        titles = {SYSTEM: tr("Follow the &system")} | {code: name_of(code) for code in languages()}
        actions = [
            self.add(f"language-{choice}", title, partial(self._choose, choice))
            for choice, title in titles.items()
        ]
        self.fill(tr("Lan&guage"), *self.exclusive(actions))
        self.aboutToShow.connect(self._tick)

    def _tick(self) -> None:
        """--language may have overruled the choice."""
        choice = chosen_language()
        ticked = choice if language_of(choice) == language() else language()
        self.commands[f"language-{ticked}"].setChecked(True)

    def _choose(self, choice: str) -> None:
        code = language_of(choice)
        if problem := missing_font(code):
            self.session.notices.complain(problem)
            return
        choose_language(choice)
        if code != language():
            self.wanted.emit(code)
