"""The widths of the Data view's columns, from the text in sight alone."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QTableView

from logreg_gui.ui.views.data.cells import PADDING, marker_width
from logreg_gui.ui.views.data.model import DataModel
from logreg_gui.ui.widgets.common import em

WIDEST = 11  # em, unless a person drags it wider


class Widths(QObject):
    """A column widens for its text and never narrows for it, so that scrolling is calm."""

    def __init__(self, table: QTableView, model: DataModel) -> None:
        super().__init__(table)
        self._table = table
        self._model = model
        self._needed: dict[int, int] = {}
        self._dragged: set[int] = set()
        self._fitting = False
        self._em = em(1)
        table.horizontalHeader().sectionResized.connect(self._resized)
        for bar in (table.horizontalScrollBar(), table.verticalScrollBar()):
            bar.valueChanged.connect(self.fit)

    def forget(self) -> None:
        self._needed.clear()
        self._dragged.clear()

    def fit(self) -> None:
        if self._fitting:
            return
        if self._em != em(1):  # a presentation has begun or ended
            self._em = em(1)
            self.forget()
        table = self._table
        count = len(self._model.columns)
        room = self._table.viewport().width()
        self._fitting = True
        first = max(table.columnAt(0), 0)
        edge = table.columnViewportPosition(first)
        for index in range(first, count):
            self._needed[index] = max(self._needed.get(index, 0), self._need(index))
            edge += table.columnWidth(index) if index in self._dragged else self._needed[index]
            if edge > table.width():
                break
        spare = room - sum(self._needed.values()) if len(self._needed) == count else 0
        for index in self._needed.keys() - self._dragged:
            table.setColumnWidth(index, self._needed[index] + min(max(spare, 0) // count, em(4)))
        self._fitting = False

    def _need(self, index: int) -> int:
        column = self._model.columns[index]
        top = max(self._table.rowAt(0), 0)
        advance = self._table.fontMetrics().horizontalAdvance
        in_sight = self._table.height() // self._table.verticalHeader().defaultSectionSize() + 1
        places = range(top, min(top + in_sight, self._model.rowCount()))
        longest = max((self._model.cell(place, index)[1] for place in places), key=len, default="")
        text = min(advance(longest) + marker_width(column), em(WIDEST))
        return max(text, advance(self._model.title(column))) + 2 * PADDING + em(0.35)

    def _resized(self, index: int) -> None:
        if not self._fitting:
            self._dragged.add(index)
