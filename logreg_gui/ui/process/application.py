"""What the desktop knows the program by, and the files that it hands over."""

import builtins
import sys
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFileOpenEvent, QFont, QFontDatabase, QFontMetrics, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from logreg_gui.translation import tr
from logreg_gui.ui.process.log import log_path, logger


class Application(QApplication):
    file_offered = Signal(object)  # a Path, from the Finder or the Dock

    def __init__(self, *qt_options: str) -> None:
        super().__init__(["logistic-lab", *qt_options])  # the class of our windows under X11
        # PySide's hook reads the source of each module that is imported, for the sake of its
        # `__feature__`, which we do not use. That took a tenth of the start.
        builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
        self.setApplicationName("Logistic Lab")
        self.setDesktopFileName("logistic-lab")
        self.setWindowIcon(app_icon())
        # Qt lists three font families even on a system that has no font.
        if not QFontMetrics(self.font()).inFontUcs4(ord("θ")):
            self._use_own_font()

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        # macOS offers the words of the command line too, the program's own name among them.
        if event.file() and event.file() not in (*sys.argv, *sys.orig_argv):
            self.file_offered.emit(Path(event.file()))
        return True

    def report_failed_start(self) -> None:
        """In a box, since after a double-click there is no terminal to read."""
        logger.exception("The window could not be opened")
        box = QMessageBox(QMessageBox.Icon.Critical, self.applicationName(), "")
        box.setTextFormat(Qt.TextFormat.PlainText)
        text = tr(
            "Logistic Lab could not start. Your earlier work is untouched. "
            "Installing the app again may help.\n\nThe details are in {path}."
        )
        box.setText(text.format(path=log_path()))
        box.exec()

    def _use_own_font(self) -> None:
        QFontDatabase.addApplicationFont(str(files("ziafont") / "fonts" / "DejaVuSans.ttf"))
        self.setFont(QFont("DejaVu Sans", self.font().pointSize()))


def app_icon() -> QIcon:
    return QIcon(str(files("logreg_gui.resources") / "icon.svg"))
