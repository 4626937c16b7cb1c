"""A compact table of text."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableWidget, QTableWidgetItem

from logreg_gui.model.features.terms import Factors
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import em, named, scaled_font

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class Grid(QTableWidget):
    """The first column names the rows. One row can be highlighted."""

    def __init__(self, name: str, title: str, tip: str = "") -> None:
        super().__init__()
        named(self, name, title, tip)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(em(1.2))
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(RIGHT)
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setFont(scaled_font(0.85))
        self._headers: Sequence[str] = ()

    def show_headers(self, headers: Sequence[str]) -> None:
        if headers != self._headers:
            self._headers = headers
            self.setColumnCount(len(headers))
            self.setHorizontalHeaderLabels(list(headers))
            if corner := self.horizontalHeaderItem(0):
                corner.setTextAlignment(LEFT)

    def show_rows(self, headers: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self.show_headers(headers)
        self.setRowCount(len(rows))
        for row, texts in enumerate(rows):
            for column, text in enumerate(texts):
                self.cell(row, column).setText(text)

    def cell(self, row: int, column: int) -> QTableWidgetItem:
        item = self.item(row, column)
        if item is None:
            item = QTableWidgetItem()
            item.setTextAlignment(RIGHT if column else LEFT)
            self.setItem(row, column, item)
        return item

    def fit_first_column(self, width: int) -> None:
        if self.columnCount():
            self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
            self.setColumnWidth(0, width)

    def fit_height(self) -> None:
        """No taller than its rows, so that what follows stands right under them."""
        parts = self.verticalHeader().length(), self.horizontalHeader().sizeHint().height()
        bar = self.horizontalScrollBar()
        self.setMaximumHeight(sum(parts) + 2 + bar.sizeHint().height() * (bar.maximum() > 0))

    def highlight(self, row: int | None) -> None:
        model = self.selectionModel()
        if row is None or row >= self.rowCount():
            model.clearSelection()
        elif not model.isRowSelected(row):
            flags = model.SelectionFlag.ClearAndSelect | model.SelectionFlag.Rows
            model.select(self.model().index(row, 0), flags)
            if not self.underMouse():
                self.scrollTo(self.model().index(row, 0))


class TermGrid(Grid):
    """Its rows are terms. The one that is pointed at is highlighted in every view."""

    def __init__(self, session: Session, name: str, title: str, tip: str = "") -> None:
        super().__init__(name, title, tip)
        self._session = session
        self.terms: Sequence[Factors | None] = ()  # None for a heading
        self.cellEntered.connect(self.point_at)

    def point_at(self, row: int) -> None:
        self._session.look(term=self.terms[row])

    def highlight_term(self, term: Factors | None) -> int | None:
        """Gives its row."""
        row = self.terms.index(term) if term is not None and term in self.terms else None
        self.highlight(row)
        return row

    def leaveEvent(self, event: QEvent) -> None:
        self._session.look(term=None)
