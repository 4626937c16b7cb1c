"""The Help menu."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog

from logreg_gui.files.lessons.folder import lesson_files, title_of
from logreg_gui.translation import tr
from logreg_gui.ui.classroom.player import LessonPlayer
from logreg_gui.ui.documents.opener import Opener
from logreg_gui.ui.help.shortcuts import Shortcuts
from logreg_gui.ui.menus.menu import Menu
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands


class HelpMenu(Menu):
    def __init__(
        self, commands: Commands, session: Session, opener: Opener, player: LessonPlayer
    ) -> None:
        super().__init__(commands, session)
        self._opener = opener
        self._player = player
        show_keys = Shortcuts(commands.window).toggle
        manual, about = self._show_manual, self._show_about
        tip = tr("The version, the licences and the log.")
        self.fill(
            tr("&Help"),
            self.add("guide", tr("&Manual…"), manual, "F1", asks=True),
            self.add("glossary", tr("&Glossary…"), self._show_glossary, asks=True),
            self.add("shortcuts", tr("&Keyboard shortcuts"), show_keys, "?", "Ctrl+/"),
            self.add("about", tr("&About Logistic Lab…"), about, tip=tip, asks=True),
        )
        commands["about"].setMenuRole(QAction.MenuRole.AboutRole)

    def _show_manual(self) -> None:
        from logreg_gui.ui.help.manual import Manual

        self._show(Manual)

    def _show_about(self) -> None:
        from logreg_gui.ui.help.about import About

        self._show(About)

    def _show(self, kind: type[QDialog]) -> None:
        window = self.commands.window
        box = window.findChild(kind) or kind(window)
        box.show()
        box.raise_()

    def _show_glossary(self) -> None:
        from logreg_gui.ui.help.glossary import Glossary

        if (box := self.commands.window.findChild(Glossary)) is None:
            box = Glossary(self.commands.window)
            box.scene_wanted.connect(self._open_scene)
        box.show()
        box.raise_()

    def _open_scene(self, key: str, index: int) -> None:
        file = lesson_files()[key]
        self._opener.open_lesson(key, title_of(file), file, partial(self._player.go_to, index))
