"""The About box: the version, the credits, the licences of what we ship, and the log."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable

from PySide6.QtGui import QFontDatabase, QTextCursor
from PySide6.QtWidgets import QDialogButtonBox, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from logreg_gui import __version__
from logreg_gui.translation import tr
from logreg_gui.ui.help.pages import PagedDialog
from logreg_gui.ui.process.application import app_icon
from logreg_gui.ui.process.log import log_path, log_tail, versions
from logreg_gui.ui.widgets.common import em, named, plain_label, scaled_font, stacked


class About(PagedDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "about", tr("About Logistic Lab"), tr("Credits, log and licences"))
        self.setObjectName("aboutBox")
        self.resize(em(54), em(36))
        pages = self._pages()
        self.contents.addItems(list(pages))
        self.contents.currentTextChanged.connect(lambda title: pages[title]())
        self.contents.setCurrentRow(0)
        buttons = named(QDialogButtonBox(), "aboutButtons")
        # Not the standard button, whose black cross is lost on a dark theme.
        buttons.addButton(tr("Close"), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.rejected.connect(self.reject)
        self.column.setSpacing(em(0.6))
        self.column.insertLayout(0, self._header())
        self.column.addWidget(buttons)

    def _header(self) -> QHBoxLayout:
        icon = QLabel()
        icon.setPixmap(app_icon().pixmap(em(3.6)))
        title = plain_label(f"Logistic Lab {__version__}", name="aboutVersion")
        title.setFont(scaled_font(1.6, bold=True))
        motto = plain_label(tr("See, touch and check logistic regression."), "quiet")
        text = tr("It uses Qt and PySide6 under the GNU Lesser General Public License (LGPL) 3.")
        qt = plain_label(text, "quiet", "aboutQt")
        row = QHBoxLayout()
        row.addWidget(icon)
        row.addLayout(stacked(QVBoxLayout, title, motto, qt), 1)
        return row

    def _pages(self) -> dict[str, Callable[[], None]]:
        resources = files("logreg_gui.resources")
        folder = resources / "licences"  # the build fills it, for the libraries that it packs
        licences = folder.iterdir() if folder.is_dir() else ()
        pages: dict[str, Callable[[], None]] = {
            tr("Software"): partial(self._show_file, resources / "software.md"),
            tr("Example data"): partial(self._show_file, resources / "examples/CREDITS.md"),
            tr("Log"): self._show_log,
        }
        for file in sorted(licences, key=lambda file: file.name.casefold()):
            pages[file.name.removesuffix(".txt")] = partial(self._show_file, file)
        return pages

    def _show_file(self, file: Traversable) -> None:
        if file.name.endswith(".md"):
            self.text.setFont(scaled_font(1))
            self.text.setMarkdown(f"##{file.read_text('utf-8')}")  # its title, below the box's
        else:
            self._show_plain(file.read_text("utf-8"))

    def _show_log(self) -> None:
        self._show_plain(f"{log_tail()}\n{versions()}\n{log_path()}")
        self.text.moveCursor(QTextCursor.MoveOperation.End)

    def _show_plain(self, text: str) -> None:
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(scaled_font(0.9).pointSizeF())
        self.text.clear()  # or the text would take the format of the last heading
        self.text.setFont(font)
        self.text.setPlainText(text)
