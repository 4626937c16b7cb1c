"""A language without Latin letters, and a reader that notes what English is left in a window."""

import html
import io
import re
import runpy
import string
from functools import cache
from gettext import GNUTranslations
from pathlib import Path
from types import SimpleNamespace

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QFileDialog,
    QGraphicsTextItem,
    QGraphicsView,
    QLineEdit,
    QMenu,
    QTabBar,
    QTableView,
    QTextEdit,
    QWidget,
)

ROOT = Path(__file__).parents[2]
CYRILLIC = "абвгдежзиклмнопрстуфхцчшэя"
LETTERS = str.maketrans(string.ascii_letters, CYRILLIC + CYRILLIC.upper())
MARKUP = r"</?[a-z]+(?: [^<>]*)?/?>|&\w+;"
FORMULA = r"\$\$[^$]+\$\$|\$[^$]+\$"

# What is the same in every language, besides numbers and symbols of one letter.
SAME = "|".join(
    [
        rf"{FORMULA}|\\[a-z]+|\b(?:exp|log|ln)\b",  # mathematics
        r"\b(?:Ctrl|Shift|Alt)\+\w*|\b(?:PgUp|PgDown|Ins|Del)\b",  # keys, which Qt names
        r"(?<!\w)/\S+/\S+|\.[a-z]{1,6}\b",  # paths and suffixes
        r"\b[A-Z]:\\.*|(?<=\d)\s[AP]M$",  # Windows' paths, and the time as the system writes it
        r"\bfit_\w*",  # a script's name, which Octave must be able to call
        "Logistic Lab",
        r"^English$|\(Chinese\)$",  # the names of the languages
    ]
)
PROPERTIES = (
    "text",
    "title",
    "iconText",
    "toolTip",
    "statusTip",
    "windowTitle",
    "placeholderText",
    "accessibleName",
    "accessibleDescription",
)
ROLES = [
    Qt.ItemDataRole.DisplayRole,
    Qt.ItemDataRole.ToolTipRole,
    Qt.ItemDataRole.AccessibleTextRole,
    Qt.ItemDataRole.AccessibleDescriptionRole,
]
DOCUMENTS = ("manualText", "aboutText", "glossaryText")  # whole files, or English on purpose
MOST_ROWS = 30


@cache
def tool():
    """packaging/messages.py, which is in no package."""
    return SimpleNamespace(**runpy.run_path(str(ROOT / "packaging/messages.py")))


@cache
def templates():
    return tool().templates()


def catalogue():
    """Made from the extracted messages, so one that cannot be extracted stays English."""
    turned = Catalog("en")
    for message in (message for each in templates().values() for message in each if message.id):
        forms = message.id
        string = tuple(map(_turned, forms)) if message.pluralizable else _turned(forms)
        turned.add(forms, string, context=message.context)
    write_mo(compiled := io.BytesIO(), turned)
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


def _turned(message):
    pieces = re.split(rf"({FORMULA}|\{{[^{{}}]*\}}|{MARKUP})", message)
    pieces[::2] = [piece.translate(LETTERS) for piece in pieces[::2]]
    return "".join(pieces)


class Reader:
    def __init__(self):
        self.painted = []
        self.data = set()  # the names of columns and classes
        self.english = {}  # each text, with where it was first seen
        self.seen = set()

    def read(self, app):
        app.settle()
        dataset = app.dataset
        names = [dataset.target, *(label.name for label in dataset.classes)]
        names += [name for each in dataset.inputs for name in (each.name, *each.levels)]
        self.data.update(name for name in names if re.search("[A-Za-z]{2}", name))
        for menu in app.window.findChildren(QMenu):
            # Opening one for each of many inputs would list all their pairs.
            is_one_of_many = isinstance(above := menu.parent(), QMenu) and len(above.actions()) > 50
            if not (_is_qts(menu) or is_one_of_many):
                menu.aboutToShow.emit()
        widgets = [app.window, *app.window.findChildren(QWidget)]
        for window in filter(QWidget.isVisible, filter(QWidget.isWindow, widgets)):
            window.grab()
        for widget in widgets:
            for part in () if _is_qts(widget) else (widget, *widget.actions()):
                self._note(part.objectName() or type(part).__name__, _texts_of(part))
        self._note("painted", self.painted)
        self.painted.clear()

    def _note(self, place, texts):
        for text in {text for text in texts if isinstance(text, str)} - self.seen:
            self.seen.add(text)
            rest = html.unescape(re.sub(r"</?[a-z][^<>]*>|\n", " ", text))
            for name in sorted(self.data, key=len, reverse=True):
                cut_off = "".join(f"|{re.escape(name[:n])}…" for n in range(1, len(name)))
                rest = re.sub(rf"(?<![A-Za-z])(?:{re.escape(name)}(?![A-Za-z]){cut_off})", "", rest)
            if re.search("[A-Za-z]{2}", re.sub(SAME, " ", rest)):
                self.english[text] = place


def _is_qts(part):
    """Qt has its own catalogues for its file dialog's parts, and for scroll and dock buttons."""
    parent = part.parent()
    if isinstance(parent, QFileDialog) or part.objectName().startswith(("Scroll", "qt_dockwidget")):
        return True
    return parent is not None and _is_qts(parent)


def _texts_of(part):
    yield from map(part.property, PROPERTIES)
    if isinstance(part, QTextEdit) and part.objectName() not in DOCUMENTS:
        yield part.toPlainText()
    if isinstance(part, QFileDialog):
        yield from part.nameFilters()
        if part.acceptMode() == QFileDialog.AcceptMode.AcceptSave:  # with a name that we suggest
            yield part.findChild(QLineEdit, "fileNameEdit").text()
    if isinstance(part, QTabBar):
        for tab in range(part.count()):
            yield from (part.tabText(tab), part.tabToolTip(tab))
    if isinstance(part, QGraphicsView):
        items = part.scene().items()
        yield from (item.toPlainText() for item in items if isinstance(item, QGraphicsTextItem))
    if isinstance(part, QAbstractItemView | QComboBox) and part.model():
        yield from _cells(part, part.model())


def _cells(view, model):
    root = model.index(-1, -1)
    is_table = isinstance(view, QTableView)
    for column in range(model.columnCount(root) if is_table else 1):
        for role in ROLES:
            rows = range(min(model.rowCount(root), MOST_ROWS))
            if is_table:
                yield model.headerData(column, Qt.Orientation.Horizontal, role)
                yield from (model.headerData(row, Qt.Orientation.Vertical, role) for row in rows)
            if is_table or isinstance(view, QComboBox) or view.objectName():
                yield from (model.index(row, column).data(role) for row in rows)
