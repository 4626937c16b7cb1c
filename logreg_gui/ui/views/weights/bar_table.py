"""A row for each term: its switch, a bar that can be dragged, and a number that can be typed."""

from dataclasses import dataclass

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFocusEvent, QFont, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidgetItem,
    QWidget,
)

from logreg_gui.experiment.text.numbers import format_number, signed
from logreg_gui.translation import tr
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.grid import LEFT, RIGHT, TermGrid
from logreg_gui.ui.widgets.common import em, scaled_font, stacked, tooltip
from logreg_gui.ui.widgets.keys import typed

NAME, BAR, NUMBER = range(3)
DRAG_START = 3  # pixels
COMING_AND_GOING = QEvent.Type.Enter, QEvent.Type.Leave, QEvent.Type.FocusIn, QEvent.Type.FocusOut
Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class WeightRow:
    name: str
    on: bool
    switchable: bool
    theta: float | None = None  # in the data's units, if there is a fit and the term is in it
    number: float | None = None  # that is shown: θ, or the same weight on scaled terms
    length: float = 0.0  # of the bar, from −1 to 1
    dropped: bool = False  # the penalty holds its weight at 0

    @property
    def lines(self) -> list[str]:
        """A product of levels has one for each. Cut short in the middle, all would read alike."""
        return (
            self.name.replace("·", "\n· ").split("\n") if self.name.count("=") > 1 else [self.name]
        )


class WeightTable(TermGrid):
    switched = Signal(int, bool)
    typing = Signal()
    typed = Signal(int, str)
    grabbed = Signal(int)
    dragged = Signal(float)  # how far from where the bar was grabbed, in lengths of a full bar
    released = Signal()
    # After a click, digits stay the window's shortcuts until a key leads to another weight.
    _is_clicked = False
    _keeps_ticks = False

    def __init__(self, session: Session, switch: QWidget) -> None:
        tip = tr(
            "Untick a term to leave it out. Drag a bar or click a number to set that weight "
            "by hand, in the data's own units."
        )
        super().__init__(session, "weights", tr("Weights"), tip)
        self.rows: list[WeightRow] = []
        self.colours = [QColor()] * 3  # below zero, above it, and the line between
        self._press: tuple[int, float] | None = None
        self._dragging = False
        self._switch = switch
        self.setColumnCount(3)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # a category's labels differ at the end
        self.setItemDelegateForColumn(NAME, _NamePainter(self))
        self.setItemDelegateForColumn(BAR, _BarPainter(self))
        self.setItemDelegateForColumn(NUMBER, _NumberEditor(self))
        self.setEditTriggers(self.EditTrigger.EditKeyPressed | self.EditTrigger.AnyKeyPressed)
        self.verticalHeader().setDefaultSectionSize(em(1.35))
        self.horizontalHeader().setSectionResizeMode(NUMBER, QHeaderView.ResizeMode.Fixed)
        self.setColumnWidth(NUMBER, em(6))
        self.itemChanged.connect(self._changed)
        header = stacked(QHBoxLayout, switch)
        header.addStretch()
        self.horizontalHeader().setLayout(header)
        self.horizontalHeader().setMinimumHeight(em(1.2))

    def show_weights(self, headers: tuple[str, str], rows: list[WeightRow]) -> None:
        self.show_headers(("", *headers))
        if header := self.horizontalHeaderItem(BAR):
            header.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        before, self.rows = self.rows, rows
        self.blockSignals(True)
        self.setRowCount(len(rows))
        for index, row in enumerate(rows):
            old = before[index] if index < len(before) else None
            if not old or (old.name, old.on, old.switchable) != (row.name, row.on, row.switchable):
                self._set_up(index, row)
            if row.dropped != bool(old and old.dropped) or not old:
                self._show_dropped(index, row)
            if not old or old.number != row.number:
                text = "" if row.number is None else signed(row.number, 4, pad=True)
                self.cell(index, NUMBER).setText(text)
        self.blockSignals(False)
        self._fit_names()
        left = self.columnViewportPosition(BAR)
        self.viewport().update(left, 0, self.columnWidth(BAR), self.viewport().height())

    @property
    def shows_ticks(self) -> bool:
        """A column of ticks that are all on says nothing, until someone comes to change one."""
        return self._keeps_ticks or self.underMouse() or self.hasFocus()

    def keep_ticks(self, always: bool) -> None:
        if (keeps := always or not all(row.on for row in self.rows)) != self._keeps_ticks:
            self._keeps_ticks = keeps
            self.viewport().update()

    def event(self, event: QEvent) -> bool:
        if event.type() in COMING_AND_GOING:
            self.viewport().update()
        is_offered = event.type() == QEvent.Type.ShortcutOverride
        if is_offered and not self._is_clicked and _begins_number(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._is_clicked = False
        if _begins_number(event):
            self.setCurrentCell(max(self.currentRow(), 0), NUMBER)
        super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._is_clicked = False
        super().focusInEvent(event)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if self.hasFocus() and 0 <= current.row() < len(self.terms):
            self.point_at(current.row())  # which shows where typing will go

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_names()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_clicked = True
        index = self.indexAt(event.position().toPoint())
        settable = index.isValid() and self.rows[index.row()].on
        if settable and index.column() == BAR:
            self._press = index.row(), event.position().x()
            self._dragging = False
            return
        super().mousePressEvent(event)
        if settable and index.column() == NUMBER:
            self.edit(index)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is None:
            column = self.columnAt(round(event.position().x()))
            shapes = {BAR: Qt.CursorShape.SizeHorCursor, NUMBER: Qt.CursorShape.IBeamCursor}
            self.viewport().setCursor(shapes.get(column, Qt.CursorShape.ArrowCursor))
            super().mouseMoveEvent(event)
            return
        row, start = self._press
        distance = event.position().x() - start
        if not self._dragging and abs(distance) > DRAG_START:
            self._dragging = True
            self.grabbed.emit(row)
        if self._dragging:
            self.dragged.emit(distance / (self.columnWidth(BAR) / 2))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._press = None
        self.released.emit()
        super().mouseReleaseEvent(event)

    def _fit_names(self) -> None:
        longest = max((line for row in self.rows for line in row.lines), key=len, default="")
        wanted = self.fontMetrics().horizontalAdvance(longest) + em(2.2)
        wanted = max(wanted, self._switch.sizeHint().width())
        self.fit_first_column(min(wanted, max(em(9), self.width() * 2 // 5)))

    def _set_up(self, index: int, row: WeightRow) -> None:
        name = self.cell(index, NAME)
        usual = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        name.setText("\n".join(lines := row.lines))
        extra = (len(lines) - 1) * self.fontMetrics().lineSpacing()
        self.setRowHeight(index, self.verticalHeader().defaultSectionSize() + extra)
        name.setToolTip(tooltip(row.name))
        name.setFlags(usual | Qt.ItemFlag.ItemIsUserCheckable if row.switchable else usual)
        state = Qt.CheckState.Checked if row.on else Qt.CheckState.Unchecked
        has_tick = row.switchable or not row.on
        name.setData(Qt.ItemDataRole.CheckStateRole, state.value if has_tick else None)
        self.cell(index, BAR).setFlags(usual)
        self.cell(index, NUMBER).setFlags(usual | Qt.ItemFlag.ItemIsEditable if row.on else usual)

    def _show_dropped(self, index: int, row: WeightRow) -> None:
        font = QFont()  # the rest follows the table's
        font.setStrikeOut(True)
        name = self.cell(index, NAME)
        name.setData(Qt.ItemDataRole.FontRole, font if row.dropped else None)
        faint = self.palette().placeholderText() if row.dropped else None
        for cell in (name, self.cell(index, NUMBER)):
            cell.setData(Qt.ItemDataRole.ForegroundRole, faint)

    def _changed(self, item: QTableWidgetItem) -> None:
        if item.column() == NAME:
            self.switched.emit(item.row(), item.checkState() == Qt.CheckState.Checked)


def _begins_number(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and typed(event) in set("0123456789+-−.,")


class _Delegate(QStyledItemDelegate):
    def __init__(self, table: WeightTable) -> None:
        super().__init__(table)
        self._table = table


class _NamePainter(_Delegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Without its tick, a name still stands where it did."""
        table, cell, style = self._table, QStyleOptionViewItem(option), self._table.style()
        cell.features |= QStyleOptionViewItem.ViewItemFeature.HasCheckIndicator
        painter.save()
        if index.data(Qt.ItemDataRole.CheckStateRole) is None or not table.shows_ticks:
            style.drawPrimitive(QStyle.PrimitiveElement.PE_PanelItemViewItem, cell, painter, table)
            box = style.subElementRect(QStyle.SubElement.SE_ItemViewItemCheckIndicator, cell, table)
            painter.setClipRect(cell.rect.adjusted(box.right() + 2 - cell.rect.left(), 0, 0, 0))
        super().paint(painter, cell, index)
        painter.restore()


class _BarPainter(_Delegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if option.state & QStyle.StateFlag.State_Selected:  # otherwise it is slow, and blank
            super().paint(painter, option, index)
        painter.save()
        cell = QRectF(option.rect)
        length = self._table.rows[index.row()].length
        zero = round(cell.center().x())
        painter.fillRect(QRectF(zero, cell.top(), 1, cell.height()), self._table.colours[2])
        height = 0.6 * self._table.verticalHeader().defaultSectionSize()  # in a taller row too
        bar = QRectF(zero, cell.center().y() - height / 2, length * cell.width() / 2, height)
        painter.fillRect(bar.normalized(), self._table.colours[length > 0])
        if self._table.rows[index.row()].dropped:  # on the side that the bar leaves free
            painter.setFont(scaled_font(0.85))
            painter.setPen(option.palette.placeholderText().color())
            half = cell.width() / 2 + 5
            free = cell.adjusted(0, 0, -half, 0) if length > 0 else cell.adjusted(half, 0, 0, 0)
            painter.drawText(free, RIGHT if length > 0 else LEFT, tr("dropped"))
        painter.restore()


class _NumberEditor(_Delegate):
    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        if not editor.isModified():
            self._table.typing.emit()
            editor.setText(format_number(self._table.rows[index.row()].theta or 0, 4))
            editor.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        if editor.isModified():
            editor.setModified(False)
            self._table.typed.emit(index.row(), editor.text())
