"""Help: the short guide and the credits, in a window that blocks nothing."""

from importlib.resources import files

from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from logreg_gui import __version__
from logreg_gui.ui.widgets import em, named


class Guide(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("guideWindow")
        self.setWindowTitle(self.tr("Logistic Lab {version}").format(version=__version__))
        self.resize(em(46), em(38))
        self._text = named(QTextBrowser(openLinks=False), "guideText")
        QVBoxLayout(self).addWidget(self._text)

    def present(self) -> None:
        resources = files("logreg_gui.resources")
        pages = (resources / "guide.md", resources / "examples" / "CREDITS.md")
        self._text.setMarkdown("\n\n".join(page.read_text("utf-8") for page in pages))
        self.show()
        self.raise_()
