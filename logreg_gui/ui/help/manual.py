"""Help: the manual's pages, in a window that blocks nothing."""

import re
from collections.abc import Iterator
from importlib.resources import files

from PySide6.QtCore import QSize, QUrl
from PySide6.QtGui import (
    QColor,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QWidget

from logreg_gui.catalogues import languages_folder
from logreg_gui.translation import language, mark, tr
from logreg_gui.ui.help.pages import PagedDialog
from logreg_gui.ui.widgets.common import em
from logreg_gui.ui.widgets.keys import with_native_keys

PAGES = {
    "using.md": mark("Using the window"),
    "checking.md": mark("Checking your code"),
    "teaching.md": mark("Teaching"),
    "lessons.md": mark("Lesson files"),
    "marking.md": mark("Marking"),
    "tables.md": mark("Tables"),
    "saving.md": mark("Saving"),
    "exports.md": mark("Exports"),
    "mathematics.md": mark("The mathematics"),
    "programs.md": mark("Command line"),
    "installing.md": mark("Installing"),
    "speed.md": mark("Speed"),
    "architecture.md": mark("Architecture"),
    "extending.md": mark("Extending it"),
}


class Manual(PagedDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "manual", tr("Logistic Lab manual"), tr("Pages of the manual"))
        self.setObjectName("manualWindow")
        self.resize(self.screen().availableSize().boundedTo(QSize(em(62), em(40))))
        self.text.anchorClicked.connect(self._follow)
        self.contents.addItems([tr(title) for title in PAGES.values()])
        self.contents.currentRowChanged.connect(self._show_page)
        self.contents.setCurrentRow(0)

    def _show_page(self, row: int) -> None:
        markdown = with_native_keys(_page(list(PAGES)[row]))
        self.text.setMarkdown(re.sub(r"\[([^]]+)]\(([^)#]*)[^)]*\)", _link_or_words, markdown))
        self._tidy(self.text.document())

    def _tidy(self, document: QTextDocument) -> None:
        """Qt's Markdown is cramped, and its tables are heavily ruled."""
        document.setDocumentMargin(em(1))
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                look = table.format()
                look.setBorderCollapse(True)
                look.setBorder(1)
                look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                look.setBorderBrush(QColor(128, 128, 128, 110))  # on either theme
                look.setCellPadding(em(0.25))
                look.setMargin(em(0.2))
                look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 98))
                table.setFormat(look)
        for heading in _headings(document):
            spacing = heading.blockFormat()
            spacing.setTopMargin(em(1.1))
            spacing.setBottomMargin(em(0.4))
            QTextCursor(heading).setBlockFormat(spacing)

    def _follow(self, link: QUrl) -> None:
        if link.path():
            self.contents.setCurrentRow(list(PAGES).index(link.path()))
        document = self.text.document()
        english = QTextDocument()  # whose headings the links name, in any language
        english.setMarkdown(_english(list(PAGES)[self.contents.currentRow()]))
        for heading, named in zip(_headings(document), _headings(english), strict=False):
            if anchor_of(named.text()) == link.fragment():
                top = document.documentLayout().blockBoundingRect(heading).top()
                self.text.verticalScrollBar().setValue(round(top))


def _page(name: str) -> str:
    """A translation's first line says what it was made from."""
    translated = languages_folder() / language() / name
    if translated.is_file():
        return translated.read_text("utf-8").partition("\n")[2]
    return _english(name)


def _english(name: str) -> str:
    return (files("logreg_gui.docs") / name).read_text("utf-8")


def anchor_of(heading: str) -> str:
    """As a link to it is written."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _link_or_words(link: re.Match[str]) -> str:
    """Only links within the manual lead anywhere."""
    return link[0] if link[2] in ("", *PAGES) else link[1]


def _headings(document: QTextDocument) -> Iterator[QTextBlock]:
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    return (block for block in blocks if block.blockFormat().headingLevel())
