"""The Data view: the rows as a table that can be sorted and edited, linked to the canvas."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.translation import mark, paragraph, plural, tr
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.data.actions import RowActions
from logreg_gui.ui.views.data.columns import DataColumn, Kind, columns_of, row_column
from logreg_gui.ui.views.data.contents import TableContents, has_same_rows
from logreg_gui.ui.views.data.figure import figure_of
from logreg_gui.ui.views.data.model import DataModel
from logreg_gui.ui.views.data.order import Order, Sort
from logreg_gui.ui.views.data.sorter import Sorter
from logreg_gui.ui.views.data.table import DataTable
from logreg_gui.ui.views.table_figure import TableFigure, Tabular
from logreg_gui.ui.views.view import PanelView
from logreg_gui.ui.widgets.common import em, fix_lines, run_button, shortened, stacked


class DataView(PanelView, Tabular):
    name = "data"
    title = mark("Data")

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__(session, theme)
        self._model = DataModel(TableContents(session.experiment.dataset), self)
        self._table = table = DataTable(self._model, theme)
        self._sorter = Sorter(session, self)
        self._rows = RowActions(session, self._model, table)
        self._described: object = None  # what the columns were made from
        self._pointed: int | None = None  # the row that this view highlighted
        self._then: tuple[Dataset, Callable[[], None]] | None = None  # once those rows show
        self._updating = False
        self._lay_out()
        table.pointed.connect(self._point)
        table.corner.clicked.connect(lambda: self._cycle(row_column()))
        table.horizontalHeader().sectionClicked.connect(
            lambda index: self._cycle(self._model.columns[index])
        )
        table.selectionModel().selectionChanged.connect(self._show_state)
        table.cells.closeEditor.connect(self._update, Qt.ConnectionType.QueuedConnection)
        self._sorter.updated.connect(self._update)
        self._rows.changed.connect(self._update)
        self._rows.added.connect(lambda: self._update_then(self._edit_new_row))
        self._rows.deleted.connect(lambda place: self._update_then(partial(self._go_to, place)))

    def show_moment(self, moment: Moment) -> None:
        self._update()

    def set_theme(self, theme: Theme) -> None:
        self.theme = self._table.cells.theme = theme

    def as_figure(self) -> TableFigure | None:
        top = max(self._table.rowAt(0), 0)
        return figure_of(self._model, top) if self._model.rowCount() else None

    def hideEvent(self, event: QHideEvent) -> None:
        self._then = None
        self._sorter.rest()
        self._point(None)

    def _lay_out(self) -> None:
        rows = self._rows
        add = self._table.add_action
        add("dataAddRow", tr("Add row"), rows.add, "Ins", "Ctrl+Return")
        add("dataDeleteRows", tr("Delete rows"), rows.delete, "Del", "Backspace")
        add("dataCopy", tr("Copy rows"), rows.copy, "Ctrl+C", "Ctrl+Ins")
        add("dataPaste", tr("Paste into cells"), rows.paste, "Ctrl+V", "Shift+Ins")
        add("dataSortUp", tr("Sort ascending"), partial(self._sort_current, False), "Alt+Up")
        add("dataSortDown", tr("Sort descending"), partial(self._sort_current, True), "Alt+Down")
        add("dataUnsort", tr("File order"), partial(self._sort, None), "Alt+Home")
        adding = tr("Add a row of the chosen class, and type its values. (Insert)")
        worst = tr("Sort the rows that the fit gets most wrong to the top.")
        buttons = (
            run_button("dataAdd", tr("Add row"), adding, rows.add),
            run_button("dataDelete", tr("Delete"), tr("Delete the selected rows."), rows.delete),
            run_button("dataMistakes", tr("Mistakes first"), worst, self._sort_mistakes),
            run_button("dataFileOrder", tr("File order"), tr("Unsort."), partial(self._sort, None)),
        )
        _, self._delete, self._mistakes, self._file_order = buttons
        footer = stacked(QHBoxLayout, *buttons)
        footer.insertStretch(2)
        fix_lines(self.caption, 1)
        column = stacked(QVBoxLayout, self._table, footer, self.caption, grows=self._table)
        column.setContentsMargins(0, em(0.25), 0, 0)
        self.setLayout(column)

    def _update(self) -> None:
        """Reads the session, which is ahead of its last moment just after an edit."""
        if not self.isVisible() or self._updating:
            return
        experiment = self.session.experiment
        contents = TableContents(
            experiment.dataset, experiment.settings.held_out, self.session.moment.outcome
        )
        self._updating = True
        try:
            if not has_same_rows(contents.dataset, self._model.contents.dataset):
                self._table.end_editing(keep=False)
            if order := self._sorter.order_for(contents, self._model.order, not self._table.editor):
                self._show(contents, order, self._columns())
        finally:
            self._updating = False
        if order and self._then:
            (awaited, then), self._then = self._then, None
            if awaited is contents.dataset:
                then()
        self._show_highlighted()
        self._show_state()

    def _update_then(self, then: Callable[[], None]) -> None:
        self._then = (self.session.experiment.dataset, then) if self.isVisible() else None
        self._update()

    def _columns(self) -> tuple[DataColumn, ...]:
        experiment = self.session.experiment
        moment = self.session.moment
        data = experiment.dataset
        holds_out = experiment.holds_out
        described = (data.inputs, data.target, data.classes, holds_out, moment.viewing.w_and_b)
        if described == self._described:
            return self._model.columns
        self._described = described
        return columns_of(experiment, moment)

    def _show(self, contents: TableContents, order: Order, columns: tuple[DataColumn, ...]) -> None:
        model = self._model
        table = self._table
        if contents == model.contents and order is model.order and columns is model.columns:
            return
        opened = contents.dataset.source is not model.contents.dataset.source
        to_top = opened or order.sort is not model.order.sort
        if opened or len(columns) != len(model.columns):
            table.widths.forget()
        if order is not model.order:
            table.clearSelection()  # its places are other rows now
        model.show(contents, order, columns)
        if to_top:
            first = model.index(0, 0 if opened else max(table.currentIndex().column(), 0))
            selection = table.selectionModel()
            selection.setCurrentIndex(first, selection.SelectionFlag.NoUpdate)
            table.scrollToTop()
            self._point(None)
        table.refresh()

    def _show_highlighted(self) -> None:
        row = self.session.viewing.row
        table = self._table
        known = row is not None and row < self._model.rowCount() and self._is_current()
        place = self._model.order.place_of(row) if row is not None and known else None
        if place not in (None, table.highlighted) and row != self._pointed and not table.editor:
            table.reveal(place or 0)
        if row != self._pointed:
            self._pointed = None
        table.highlight(place)

    def _show_state(self) -> None:
        model = self._model
        wanted = self._sorter.wanted
        self._delete.setEnabled(self._table.selectionModel().hasSelection())
        self._mistakes.setEnabled(model.contents.outcome is not None)
        self._file_order.setEnabled(wanted is not None)
        count = plural("{n:,} row.", "{n:,} rows.", model.rowCount())
        name = shortened(wanted.column.name, 12) if wanted else ""
        note = tr("Type in a cell to change it.")
        if wanted and wanted is not model.order.sort:
            waits = wanted.column.is_fitted and not model.contents.is_scored
            note = tr("Waiting for a fit…") if waits else tr("Sorting…")
        elif model.order.is_outdated(model.contents):
            note = tr("Sorted by “{name}” before the last change.", name=name)
        elif wanted:
            note = tr("Sorted by “{name}”.", name=name)
        elif not model.rowCount():
            count = ""
            note = tr("No rows yet. Add one here, or click on the canvas.")
        self.caption.setText(paragraph(count, note))

    def _is_current(self) -> bool:
        return has_same_rows(self._model.contents.dataset, self.session.experiment.dataset)

    def _point(self, place: int | None) -> None:
        if place is not None and not self._updating and self._is_current():
            self._pointed = self._model.order.row_at(place)
            self.session.look(row=self._pointed)
        elif self._pointed is not None:
            if self._pointed == self.session.viewing.row:
                self.session.look(row=None)
            self._pointed = None

    def _go_to(self, place: int) -> None:
        self._table.go_to(place, max(self._table.currentIndex().column(), 0))

    def _edit_new_row(self) -> None:
        first_input = [column.input for column in self._model.columns].index(0)
        self._table.setFocus()
        self._table.go_to(self._model.order.place_of(self._model.rowCount() - 1), first_input)
        self._table.edit(self._table.currentIndex())

    def _sort(self, sort: Sort | None) -> None:
        self._table.end_editing(keep=True)
        self._sorter.wanted = sort
        self._update()

    def _cycle(self, column: DataColumn) -> None:
        """One way, the other way, and the file's order. An outdated sort is first made again."""
        sort = self._sorter.wanted
        first = column.kind in (Kind.LOSS, Kind.ROW, Kind.HELD_OUT)
        if column.kind is Kind.ROW and sort:
            self._sort(None)
        elif sort is None or sort.column.key != column.key:
            self._sort(Sort(column, first))
        elif sort is self._model.order.sort and self._model.order.is_outdated(self._model.contents):
            self._sort(Sort(column, sort.descending))
        else:
            self._sort(Sort(column, not first) if sort.descending == first else None)

    def _sort_current(self, descending: bool) -> None:
        self._sort(
            Sort(self._model.columns[max(self._table.currentIndex().column(), 0)], descending)
        )

    def _sort_mistakes(self) -> None:
        column = next(each for each in self._model.columns if each.kind in (Kind.RIGHT, Kind.LOSS))
        self._sort(Sort(column, descending=column.kind is Kind.LOSS))
