"""Formulas in large type over the hero: a derivation line by line, or those of the model."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QTextDocument
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from logreg_gui.translation import tr
from logreg_gui.ui.classroom.note import append, typesetting
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.look.notation import FORMULA, note_in_w_and_b
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.look.typesetting import SIZE
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.formulas import formulas_of
from logreg_gui.ui.widgets.common import em, named, scaled_font

LARGEST = 2.6  # the formulas' type, in lines of the window's
WORDS = 1.1  # likewise


@dataclass(frozen=True)
class _Line:
    """A formula, and under it the words that say why."""

    formula: QSvgRenderer | None
    words: QTextDocument

    @property
    def formula_size(self) -> QSizeF:
        return self.formula.viewBoxF().size() if self.formula else QSizeF(0, 0)

    @property
    def words_height(self) -> float:
        return em(0.9) + (0 if self.words.isEmpty() else self.words.size().height())


class Board(QWidget):
    def __init__(self, parent: QWidget, session: Session, theme: Theme) -> None:
        super().__init__(parent)
        named(self, "board", tr("Formulas"))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.theme = theme
        self.type_size = 0.0  # of the formulas as last painted, in pixels
        self._session = session
        self._texts: list[str] = []
        self._count = 0  # of the lines that are shown
        self._marks_last = False
        self._query = session.enlist(Query(self, wait=0))
        self._query.updated.connect(self.update)

    def show_moment(self, moment: Moment) -> None:
        """It typesets a derivation before the first line is asked for."""
        viewing, lesson = moment.viewing, moment.viewing.lesson
        if viewing.shows_formulas:
            formulas = formulas_of(moment.settings, viewing.w_and_b)
            texts = [f"$${latex}$$ {title}" for title, latex in formulas]
        else:
            say = note_in_w_and_b if viewing.w_and_b else str
            texts = [as_displayed(say(line)) for line in lesson.scene.derivation] if lesson else []
        self._texts, self._marks_last = texts, not viewing.shows_formulas
        self._count = len(texts) if viewing.shows_formulas or not lesson else lesson.lines_shown
        every = "\n".join(texts), self.theme.ink
        self._query.ask(every, partial(typesetting, *every))
        self.setAccessibleDescription("\n".join(texts[: self._count]))
        self.setVisible(self._count > 0)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._session.look(shows_formulas=False)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self.theme.paper))
            if self._count and not self._query.busy:
                self._draw(painter, QRectF(self.rect()).adjusted(em(2), em(1), -em(1), 0))

    def _draw(self, painter: QPainter, room: QRectF) -> None:
        """Laid out for all of its lines, so that none moves when the next one comes."""
        lines = [self._line(text, self._query.result or {}, room.width()) for text in self._texts]
        scale = _scale(lines, room)
        self.type_size = scale * SIZE
        heights = [scale * line.formula_size.height() + line.words_height for line in lines]
        widest = max(max(scale * n.formula_size.width(), n.words.idealWidth()) for n in lines)
        left = room.center().x() - widest / 2
        tops = accumulate(heights, initial=room.top() + max(room.height() - sum(heights), 0) / 2)
        for number, (line, top) in enumerate(zip(lines[: self._count], tops, strict=False), 1):
            if self._marks_last and number == self._count:
                bar = QRectF(left - em(0.9), top, em(0.2), heights[number - 1] - em(0.7))
                painter.fillRect(bar, QColor(self.theme.accent))
            place = QRectF(QPointF(left, top), line.formula_size * scale)
            if line.formula:
                line.formula.render(painter, place)
            painter.translate(left, place.bottom() + em(0.2))
            line.words.drawContents(painter)
            painter.resetTransform()

    def _line(self, text: str, pictures: Mapping[str, str], width: float) -> _Line:
        formula, first = None, FORMULA.match(text)
        if first and first[1] in pictures:
            formula, text = QSvgRenderer(pictures[first[1]].encode()), text[first.end() :]
        words = QTextDocument()
        words.setDocumentMargin(0)
        words.setTextWidth(width)
        font, ratio = scaled_font(WORDS), self.devicePixelRatioF()
        append(words, text, pictures, font, self.theme.accent, ratio)
        return _Line(formula, words)


def as_displayed(line: str) -> str:
    """The formula that begins a line is at full size, whether it has one dollar sign or two."""
    first = FORMULA.match(line)
    return f"$${first[1].strip('$')}$${line[first.end() :]}" if first else line


def _scale(lines: list[_Line], room: QRectF) -> float:
    """Of the formulas: as large as fits."""
    sizes = [line.formula_size for line in lines]
    across = room.width() / max(1, *(size.width() for size in sizes))
    spare = room.height() - sum(line.words_height for line in lines)
    down = max(spare / max(1, sum(size.height() for size in sizes)), em(0.6) / SIZE)
    return min(across, down, em(LARGEST) / SIZE)
