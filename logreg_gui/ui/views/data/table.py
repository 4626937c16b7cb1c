"""The Data view's table: its keys, its pointer, and a selection that is never listed by cell."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableView, QWidget

from logreg_gui.model.arrays import Ints
from logreg_gui.translation import tr
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import pen
from logreg_gui.ui.views.data.cells import ENTER_KEYS, CellDelegate, LevelBox
from logreg_gui.ui.views.data.columns import row_column
from logreg_gui.ui.views.data.model import DataModel
from logreg_gui.ui.views.data.widths import Widths
from logreg_gui.ui.views.grid import RIGHT
from logreg_gui.ui.views.weights.bar_table import Index
from logreg_gui.ui.widgets.common import em, named, scaled_font, small_button
from logreg_gui.ui.widgets.keys import typed

TYPE_SIZE = 0.92
EDIT_KEYS = (Qt.Key.Key_F2, *ENTER_KEYS)


class DataTable(QTableView):
    pointed = Signal(object)  # a place, or None

    def __init__(self, model: DataModel, theme: Theme) -> None:
        super().__init__()
        named(self, "dataTable", tr("The rows of the data"))
        self._model = model
        self.cells = CellDelegate(model, theme, self)
        self.highlighted: int | None = None
        self._keys: list[tuple[QKeySequence, QAction]] = []
        number = row_column()
        self.corner = small_button("dataRowHeader", number.name, number.tip, "quiet")
        self.corner.setParent(self)
        self.setModel(model)
        self.setItemDelegate(self.cells)
        self.setFont(scaled_font(TYPE_SIZE))
        self.setShowGrid(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setEditTriggers(self.EditTrigger.AnyKeyPressed)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._set_up_headers()
        self.entered.connect(lambda index: self.pointed.emit(index.row()))
        self.viewportEntered.connect(self._point_at_current)
        self.doubleClicked.connect(self.open_editor)
        self.widths = Widths(self, model)

    @property
    def editor(self) -> QWidget | None:
        return self.indexWidget(self.currentIndex())

    def add_action(self, name: str, text: str, run: Callable[[], None], *keys: str) -> None:
        """An entry of the context menu. Its keys are no shortcuts: the window has some of them."""
        bindings = [QKeySequence(key) for key in keys]
        shown = bindings[0].toString(QKeySequence.SequenceFormat.NativeText)
        action = named(QAction(f"{text}\t{shown}", self), name)
        action.triggered.connect(lambda: run())
        self.addAction(action)
        self._keys += [(binding, action) for binding in bindings]

    def open_editor(self) -> None:
        index = self.currentIndex()
        if index.isValid() and self._model.columns[index.column()].is_editable and not self.editor:
            self.edit(index)
            if isinstance(self.editor, LevelBox):
                self.editor.showPopup()

    def end_editing(self, keep: bool) -> None:
        if editor := self.editor:
            if keep:
                self.commitData(editor)
            self.closeEditor(editor, CellDelegate.EndEditHint.NoHint)

    def selected_places(self) -> Ints:
        chosen = np.zeros(self._model.rowCount(), bool)
        selection = self.selectionModel().selection()
        for span in map(selection.at, range(selection.count())):
            chosen[span.top() : span.bottom() + 1] = True
        return np.flatnonzero(chosen)

    def go_to(self, place: int, column: int) -> None:
        self.setCurrentIndex(self._model.index(min(place, self._model.rowCount() - 1), column))

    def reveal(self, place: int) -> None:
        """Scroll up or down, but never sideways."""
        self.scrollTo(self._model.index(place, max(self.columnAt(0), 0)))

    def highlight(self, place: int | None) -> None:
        if place != self.highlighted:
            self.highlighted = place
            self.viewport().update()

    def refresh(self) -> None:
        metrics = self.fontMetrics()
        self.corner.setText(self._model.title(row_column()))
        texts = (self.corner.text(), *map(str, self._model.contents.dataset.row_numbers[-1:]))
        self.verticalHeader().setFixedWidth(max(map(metrics.horizontalAdvance, texts)) + em(0.6))
        self.widths.fit()
        self.verticalHeader().viewport().update()
        self.viewport().update()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.corner.setGeometry(
            0, 0, self.verticalHeader().width(), self.horizontalHeader().height()
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.widths.fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.highlighted is not None:
            with QPainter(self.viewport()) as painter:
                painter.setPen(pen(self.cells.theme.ink, 1))
                width = min(self.horizontalHeader().length(), self.viewport().width())
                top, height = (
                    self.rowViewportPosition(self.highlighted),
                    self.rowHeight(self.highlighted),
                )
                painter.drawRect(0, top, width - 1, height - 1)

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and self._is_ours(event)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.editor:
            event.accept()  # what an editor passes up is not meant for the rows
        elif action := self._action_for(event):
            action.trigger()
        elif event.key() in EDIT_KEYS:
            self.open_editor()
        elif event.key() == Qt.Key.Key_Space:
            event.ignore()  # it plays, here as anywhere
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's would read every row."""

    def moveCursor(
        self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Tab in an editor goes round the row's cells that can be edited."""
        steps = {self.CursorAction.MoveNext: 1, self.CursorAction.MovePrevious: -1}
        index = self.currentIndex()
        editable = [at for at, column in enumerate(self._model.columns) if column.is_editable]
        if action in steps and index.column() in editable:
            following = editable.index(index.column()) + steps[action]
            return index.siblingAtColumn(editable[following % len(editable)])
        return super().moveCursor(action, modifiers)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        """Qt's lists every selected cell while a screen reader runs."""
        self.viewport().update()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._point_at_current()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at_current()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._point_at_current()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._point_at_current()

    def _point_at_current(self) -> None:
        index = self.currentIndex()
        in_use = self.hasFocus() or self.editor is not None
        self.pointed.emit(index.row() if in_use and index.isValid() else None)

    def _is_ours(self, event: QKeyEvent) -> bool:
        """Whether the key is kept from the window's shortcuts."""
        is_typing = bool(typed(event).strip())
        selects = event.matches(QKeySequence.StandardKey.SelectAll)
        return is_typing or selects or event.key() in EDIT_KEYS or bool(self._action_for(event))

    def _action_for(self, event: QKeyEvent) -> QAction | None:
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        pressed = QKeySequence(event.key() | modifiers.value)
        return next((action for keys, action in self._keys if keys == pressed), None)

    def _set_up_headers(self) -> None:
        for header in (self.horizontalHeader(), self.verticalHeader()):
            # To paint itself, a header would ask of every selected cell whether it may be.
            header.setSelectionModel(QItemSelectionModel(self._model, self))
            header.setHighlightSections(False)
            header.setMinimumSectionSize(12)  # not by the type, which may shrink after presenting
            header.setDefaultAlignment(RIGHT)
            header.setFont(self.font())
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().setDefaultSectionSize(em(1.15))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
