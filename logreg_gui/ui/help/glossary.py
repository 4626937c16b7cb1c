"""Help: the lecture's terms in every language, with links to their scenes."""

from html import escape

from PySide6.QtCore import QSize, Qt, QUrl, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QTextBrowser, QVBoxLayout, QWidget

from logreg_gui.files.lessons.folder import find_scene, lesson_files, number_of
from logreg_gui.translation import in_every_language, tr
from logreg_gui.ui.help.terms import TERMS, Term
from logreg_gui.ui.process.language import can_draw
from logreg_gui.ui.widgets.common import em, named


class Glossary(QDialog):
    scene_wanted = Signal(str, int)  # a lesson's key, and a position in it

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("glossaryWindow")
        self.setWindowTitle(tr("Glossary"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(self.screen().availableSize().boundedTo(QSize(em(56), em(36))))
        hint = tr("Find a term, in any language")
        search = named(QLineEdit(placeholderText=hint), "glossarySearch", hint)
        self._text = named(QTextBrowser(openLinks=False), "glossaryText", tr("Glossary"))
        column = QVBoxLayout(self)
        column.addWidget(search)
        column.addWidget(self._text)
        search.textChanged.connect(self._list)
        self._text.anchorClicked.connect(self._follow)
        self._list("")

    def _list(self, wanted: str) -> None:
        wanted = wanted.strip().casefold()
        found = [t for t in TERMS if any(wanted in name.casefold() for name in _names(t))]
        shaded = f'bgcolor="{self.palette().window().color().name()}"'
        rows = (f"<tr {shaded * (n % 2)}>{_cells(term)}</tr>" for n, term in enumerate(found))
        table = f'<table width="100%" cellspacing="0" cellpadding="{em(0.35)}">{"".join(rows)}'
        self._text.setHtml(f"{table}</table>" if found else tr("No term has that in its name."))

    def _follow(self, link: QUrl) -> None:
        place = find_scene(link.path())
        self.scene_wanted.emit(place.key, place.position)
        self.close()  # it would cover the scene


def _names(term: Term) -> list[str]:
    """In the window's language first."""
    return list(dict.fromkeys([tr(term.name), *filter(can_draw, in_every_language(term.name))]))


def _cells(term: Term) -> str:
    own, *others = map(escape, _names(term))
    file = lesson_files()[term.scene.partition("/")[0]]
    lesson = tr("Lesson {number}", number=number_of(file))
    cells = f"<b>{own}</b>", "<br>".join(others), escape(tr(term.line))
    link = f'<td style="white-space: pre"><a href="{term.scene}">{lesson}</a></td>'
    return "".join(f"<td>{cell}</td>" for cell in cells) + link
