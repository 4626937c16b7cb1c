"""The forest plot set for a slide, with nothing to scroll."""

from dataclasses import replace

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from logreg_gui.translation import paragraph, plural
from logreg_gui.ui.look.theme import PRINT
from logreg_gui.ui.views.forest.drawing import FOOTER, HEADER, Drawing
from logreg_gui.ui.views.forest.wording import Wording
from logreg_gui.ui.views.grid import LEFT
from logreg_gui.ui.views.table_figure import LINES_IN_A_FIGURE, WRAPPED, DrawnFigure
from logreg_gui.ui.widgets.common import em, scaled_font


class ForestFigure(DrawnFigure):
    def __init__(self, wording: Wording, remarks: str) -> None:
        super().__init__()
        rows, rest = wording.rows[:LINES_IN_A_FIGURE], wording.rows[LINES_IN_A_FIGURE:]
        more = sum(bool(row.effect and row.effect.term) for row in rest)
        cut = plural("Not shown: {n:,} more term.", "Not shown: {n:,} more terms.", more)
        self._caption = paragraph(cut if more else "", wording.caption, remarks)
        self._margin, width = em(1), em(50)
        self._drawing = Drawing(replace(wording, rows=rows), width)
        self._line = em(min(max(26 / max(len(rows), 1), 1.2), 2.4))
        self._top = em(1.6) + em(HEADER)
        self._bottom = self._top + self._line * len(rows)
        room = QRect(0, self._bottom + em(FOOTER + 0.4), width, em(100))
        text = QFontMetrics(scaled_font(0.85)).boundingRect(room, WRAPPED, self._caption)
        self._note = QRect(0, room.y(), width, text.height() + 2)
        self.resize(width + 2 * self._margin, self._note.bottom() + 2 * self._margin)

    def draw(self, painter: QPainter) -> None:
        drawing = self._drawing
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(self._margin, self._margin)
        painter.setFont(scaled_font(1.15, bold=True))
        painter.setPen(QColor(PRINT.ink))
        title = painter.fontMetrics().elidedText(
            drawing.wording.title, Qt.TextElideMode.ElideRight, drawing.width
        )
        painter.drawText(QRect(em(0.3), 0, drawing.width, em(1.6)), LEFT, title)
        rows, line = drawing.wording.rows, self._line
        boxes = [QRectF(0, self._top + n * line, drawing.width, line) for n in range(len(rows))]
        for place, box in enumerate(boxes):
            drawing.draw_stripe(painter, PRINT, place, box)
        drawing.draw_frame(painter, PRINT, self._top, self._bottom)
        for row, box in zip(rows, boxes, strict=True):
            drawing.draw_row(painter, PRINT, row, box)
        painter.setFont(scaled_font(0.85))
        painter.setPen(QColor(PRINT.muted))
        painter.drawText(self._note, WRAPPED, self._caption)
