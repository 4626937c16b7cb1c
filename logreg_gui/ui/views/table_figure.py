"""A table set for a slide: every column at the width of its text, and nothing to scroll."""

from collections.abc import Sequence
from itertools import accumulate, zip_longest

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QWidget

from logreg_gui.ui.look.theme import PRINT
from logreg_gui.ui.plotting.recording import Drawing, recorded
from logreg_gui.ui.views.grid import LEFT, RIGHT
from logreg_gui.ui.widgets.common import em, scaled_font

LINES_IN_A_FIGURE = 120
WRAPPED = Qt.TextFlag.TextWordWrap


class DrawnFigure(QWidget):
    """Never shown, only drawn."""

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def drawing(self) -> Drawing:
        return recorded(self.draw)


class TableFigure(DrawnFigure):
    """The first row is the header, and a row of one cell a heading."""

    def __init__(self, rows: Sequence[Sequence[str]], caption: str) -> None:
        super().__init__()
        self._rows = rows
        self._caption = caption
        self._line = em(1.3)
        margin = em(0.8)
        measure = QFontMetrics(scaled_font(1)).horizontalAdvance
        columns = zip_longest(*(row for row in rows if len(row) > 1), fillvalue="")
        first, *others = (max(map(measure, column)) for column in columns)
        needed = first + sum(others) + em(1) * len(others)
        width = max(needed, em(28), *(measure(row[0]) for row in rows))
        gap = em(1) + (width - needed) // len(others)
        self._ends = list(accumulate((each + gap for each in others), initial=first))
        self._table = QRect(margin, margin, width, self._line * len(rows))
        room = QRect(margin, self._table.bottom() + em(0.5), width, em(100))
        height = QFontMetrics(scaled_font(0.85)).boundingRect(room, WRAPPED, caption).height()
        self._note = QRect(room.x(), room.y(), width, height + 2)
        self.resize(width + 2 * margin, self._note.bottom() + margin)

    def draw(self, painter: QPainter) -> None:
        left, top, width = self._table.x(), self._table.y(), self._table.width()
        for y in (top + self._line - 1, self._table.bottom() + 1):
            painter.fillRect(left, y, width, 1, QColor(PRINT.faint))
        painter.setFont(scaled_font(1))
        for place, (name, *cells) in enumerate(self._rows):
            y = top + place * self._line
            painter.setPen(QColor(PRINT.ink if place else PRINT.muted))
            painter.drawText(QRect(left, y, width + 1, self._line), LEFT, name)
            for end, text in zip(self._ends[1:], cells, strict=False):
                painter.drawText(QRect(left, y, end, self._line), RIGHT, text)
        painter.setFont(scaled_font(0.85))
        painter.setPen(QColor(PRINT.muted))
        painter.drawText(self._note, WRAPPED, self._caption)


class Tabular:
    """A view whose figure is set anew, since on the screen its table is cut to the panel."""

    def as_figure(self) -> TableFigure | None:
        """None while it has no table."""
        raise NotImplementedError
