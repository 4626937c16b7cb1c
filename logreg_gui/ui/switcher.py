"""Another language gets a new window, which takes over all that the old one has open."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from logreg_gui.ui.documents.rewording import reword_lesson, reworded_example
from logreg_gui.ui.layout.side import Side
from logreg_gui.ui.menus.language import LanguageMenu
from logreg_gui.ui.process.language import speak
from logreg_gui.ui.window import Window


class LanguageSwitcher(QObject):
    switched = Signal()

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._attend(window)

    def _attend(self, window: Window) -> None:
        self.window = window
        self.setParent(window)
        for menu in window.findChildren(LanguageMenu):
            menu.wanted.connect(self._switch, Qt.ConnectionType.QueuedConnection)

    def _switch(self, code: str) -> None:
        old = self.window
        quits = QApplication.quitOnLastWindowClosed()
        QApplication.setQuitOnLastWindowClosed(False)
        try:
            if old.close():  # or it has said that some work could not be written
                speak(code)
                self._attend(_successor(old))
                old.deleteLater()
                self.switched.emit()
        finally:
            QApplication.setQuitOnLastWindowClosed(quits)


def _successor(old: Window) -> Window:
    if old.workspace.is_untouched:
        window = Window(reworded_example(old.session.experiment))
    else:
        window = Window(old.session.experiment)
        if old.workspace.lesson:
            reword_lesson(old.workspace.lesson)
        window.workspace.take_over(old.workspace)
    window.session.look(shows_all=old.session.viewing.shows_all)
    for side, old_side in zip(window.findChildren(Side), old.findChildren(Side), strict=True):
        side.take_over(old_side)
    window.teacher.take_over(old.teacher)
    window.show()
    window.activateWindow()
    return window
