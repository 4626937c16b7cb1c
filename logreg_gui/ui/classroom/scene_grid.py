"""The scenes of one lesson as cards: a picture, a title, and what has been done there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from logreg_gui.experiment.documents.lesson import Scene
from logreg_gui.translation import tr
from logreg_gui.ui.classroom.thumbnails import SHAPE, Thumbnails, size_for
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import pen
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import em, named, scaled_font, tooltip

FEWEST_COLUMNS, MOST_COLUMNS = 3, 4
NARROWEST = 9.5  # lines of type
CAPTION_LINES = 2.4
Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Card:
    scene: Scene
    title: str
    remark: str = ""
    is_solved: bool = False


class SceneGrid(QListWidget):
    chosen = Signal(int)
    toggled = Signal(int)  # its box, which picks it for a deck

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        named(self, "sceneGrid", tr("Scenes"))
        self.theme = theme
        self.cards: Sequence[Card] = ()
        self.picks: Mapping[int, int] | None = None  # places in the deck, by row; None hides boxes
        self.thumbnails = session.enlist(Thumbnails(self))
        self.thumbnails.updated.connect(self.viewport().update)
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setItemDelegate(_CardPainter(self))

    def show_cards(self, cards: Sequence[Card], current: int = 0) -> None:
        self.cards = cards
        self.clear()
        self.addItems([card.title for card in cards])
        for row, card in enumerate(cards):
            self.item(row).setToolTip(tooltip(card.title))
            self.item(row).setData(Qt.ItemDataRole.AccessibleDescriptionRole, card.remark)
        self._size_cards()
        self.setCurrentRow(current)

    def picture_rect(self, row: int) -> QRect:
        cell, margin = self.visualItemRect(self.item(row)), em(0.45)
        width = cell.width() - 2 * margin
        return QRect(cell.left() + margin, cell.top() + margin, width, round(SHAPE * width))

    def box_rect(self, row: int) -> QRect:
        picture, side = self.picture_rect(row), em(1.5)
        return QRect(picture.right() - side, picture.bottom() + em(0.4), side, side)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_cards()
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.ask_for_pictures()

    def ask_for_pictures(self) -> None:
        in_sight = self.viewport().rect().intersects
        scenes = [c.scene for row, c in enumerate(self.cards) if in_sight(self.picture_rect(row))]
        width = self.gridSize().width() - 2 * em(0.45)
        self.thumbnails.wish(scenes, size_for(width, self.devicePixelRatioF()), self.theme)

    def hideEvent(self, event: QHideEvent) -> None:
        self.thumbnails.rest()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        spot, row = event.position().toPoint(), self.currentRow()
        if event.button() == Qt.MouseButton.LeftButton and 0 <= row == self.indexAt(spot).row():
            near = em(0.4)
            box = self.box_rect(row).adjusted(-near, -near, near, near)
            picks = self.picks is not None and box.contains(spot)
            (self.toggled if picks else self.chosen).emit(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, key = self.currentRow(), event.key()
        step = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(key)
        if row >= 0 and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit(row)
        elif row >= 0 and key == Qt.Key.Key_Space and self.picks is not None:
            self.toggled.emit(row)
        elif step:  # on past the end of a row
            self.setCurrentRow(min(max(row + step, 0), self.count() - 1))
        else:
            super().keyPressEvent(event)

    def _size_cards(self) -> None:
        """A short lesson has larger pictures. There is always room for the scroll bar."""
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 4
        wanted = min(max(-(-len(self.cards) // 3), FEWEST_COLUMNS), MOST_COLUMNS)
        width = room // max(min(wanted, room // em(NARROWEST)), 1)
        self.setGridSize(QSize(width, round(SHAPE * width) + em(CAPTION_LINES + 0.7)))
        self.verticalScrollBar().setSingleStep(em(2))


class _CardPainter(QStyledItemDelegate):
    def __init__(self, grid: SceneGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._grid.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        grid, row = self._grid, index.row()
        card, theme, picture = grid.cards[row], grid.theme, grid.picture_rect(row)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if image := grid.thumbnails.image(card.scene, theme):
            painter.drawImage(picture, image)
        else:
            painter.fillRect(picture, theme.panel)
        is_current = row == grid.currentRow()
        edge = pen(theme.accent if grid.hasFocus() else theme.faint, 3)
        painter.setPen(edge if is_current else pen(theme.rule, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(picture, 2, 2)
        width = picture.width() - em(1.7) * (grid.picks is not None)
        line = QRect(picture.left(), picture.bottom() + em(0.3), width, em(1.1))
        _write(painter, line, card.title, theme.ink, 0.92)
        colour = theme.good[0] if card.is_solved else theme.muted
        _write(painter, line.translated(0, em(1.05)), card.remark, colour, 0.85)
        if grid.picks is not None:
            _draw_box(painter, grid.box_rect(row), grid.picks.get(row), theme)
        painter.restore()


def _write(painter: QPainter, line: QRect, text: str, colour: str, size: float) -> None:
    painter.setPen(pen(colour, 1))
    painter.setFont(scaled_font(size))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, line.width())
    painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, text)


def _draw_box(painter: QPainter, box: QRect, place: int | None, theme: Theme) -> None:
    painter.setPen(pen(theme.accent if place else theme.faint, 1))
    painter.setBrush(pen(theme.accent if place else theme.paper, 1).brush())
    painter.drawRoundedRect(box, 3, 3)
    painter.setPen(pen(theme.paper if place else theme.muted, 1))
    painter.setFont(scaled_font(0.9, bold=True))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(place or "+"))
