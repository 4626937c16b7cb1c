"""A lesson as slides in a PDF. Any thread may draw them."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QIODevice, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPicture,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
)

from logreg_gui.course.sections import Section
from logreg_gui.pausing import finish
from logreg_gui.translation import tr
from logreg_gui.ui.classroom.board import as_displayed
from logreg_gui.ui.classroom.note import append, typesetting
from logreg_gui.ui.course.illustrations import Illustration
from logreg_gui.ui.documents.pictures import Picture, bytes_of, pdf_writer
from logreg_gui.ui.look.plain_formulas import with_plain_formulas
from logreg_gui.ui.look.theme import PRINT

PAGE = QSize(1280, 720)
TITLE, BODY, FOOT = QRectF(56, 26, 1168, 62), QRectF(56, 100, 1168, 572), QRectF(56, 680, 1168, 26)
HERO_WIDTH, GAP = 748, 28
COLUMN, UNDER = BODY.adjusted(HERO_WIDTH + GAP, 0, 0, 0), BODY.adjusted(0, 400, 0, 0)  # for text
LEAST_SCALE = 0.85  # of a picture under the text
MOST_SCALE = 1.7  # at which a picture's type is as large as the text's
TYPE_SIZES = 24, 22, 20, 18  # the largest that fits is taken
FORMULA_DETAIL = 4  # pixels to one of the page's


@dataclass(frozen=True)
class Paragraph:
    text: str
    colour: str = PRINT.ink
    size: float = 1.0
    gap: float = 0.6  # above it, in sizes of the type


class Slides:
    """A scene takes a slide, its derivation another, and its answer a third."""

    def __init__(self, title: str, with_answers: bool) -> None:
        self._title = title
        self._buffer = QBuffer()
        self._buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        self._writer = pdf_writer(self._buffer, PAGE, QPicture().logicalDpiX())
        self._writer.setTitle(title)
        self._painter = QPainter(self._writer)
        self._count = 1
        self._painter.fillRect(QRectF(BODY.left(), 400, 120, 6), QColor(PRINT.accent))
        self._write(title, QRectF(BODY.left(), 290, BODY.width(), 100), 60, PRINT.ink, bold=True)
        if with_answers:
            self._write(tr("With the answers"), TITLE.translated(0, 400), 28, PRINT.muted)

    def add_section(
        self,
        number: int,
        section: Section,
        asked: Sequence[Illustration],
        answered: Sequence[Illustration],
    ) -> None:
        title = f"{number}. {with_plain_formulas(section.title)}"
        words = [*map(Paragraph, (section.note, *section.choices))]
        self._add_slide(title, [*words, Paragraph(section.exercise, PRINT.muted, 0.85)], asked)
        if section.derivation:
            lines = [
                Paragraph(as_displayed(line), size=1.2, gap=1.2) for line in section.derivation
            ]
            self._add_text(title, lines, is_centred=True)
        if section.answer or answered:
            shown = answered or asked
            words = [Paragraph(text, PRINT.accent) for text in section.answer]
            reminded = [Paragraph(section.note, PRINT.muted, 0.85), *words]
            if not shown[0].is_wide and _fitted(reminded, _room_over(shown[1:]), TYPE_SIZES[:2]):
                words = reminded
            self._add_slide(tr("{title} – the answer", title=title), words, shown)

    def ended(self, recap: Sequence[str]) -> bytes:
        if recap:
            self._add_text(tr("Recap"), [Paragraph(line, size=1.3, gap=1.4) for line in recap])
        self.close()
        return bytes_of(self._buffer)

    def close(self) -> None:
        if self._painter.isActive():
            self._painter.end()

    def _add_slide(
        self, title: str, words: list[Paragraph], illustrations: Sequence[Illustration]
    ) -> None:
        """What finds no room beside the hero goes on to further slides."""
        hero, *others = (each.picture for each in illustrations)
        is_wide = illustrations[0].is_wide
        room = UNDER if is_wide else COLUMN
        beside = None if is_wide else _fitted(words, _room_over(illustrations[1:]))
        self._begin(title)
        if (text := beside or _fitted(words, room.size())) is None:
            self._place([hero], BODY)
            self._add_text(title, words)
        elif is_wide:
            height = text.size().height()
            top = self._place([hero], BODY.adjusted(0, 0, 0, -height - GAP / 2)) + GAP / 2
            self._draw_text(text, QRectF(BODY.left(), top, BODY.width(), height))
        else:
            self._place([hero], QRectF(BODY.topLeft(), QSizeF(HERO_WIDTH, BODY.height())))
            self._draw_text(text, room)
            self._place(others * bool(beside), room.adjusted(0, text.size().height() + GAP, 0, 0))
        if others and not beside:
            self._begin(title)
            self._place(others, BODY)

    def _add_text(self, title: str, words: list[Paragraph], is_centred: bool = False) -> None:
        text = _fitted(words, BODY.size()) or _typeset(words, TYPE_SIZES[-1], BODY.width())
        if is_centred:
            _centre(text)
        text.setPageSize(BODY.size())
        for page in range(text.pageCount()):
            self._begin(title)
            self._draw_text(text, BODY, page)

    def _begin(self, title: str) -> None:
        self._writer.newPage()
        self._count += 1
        self._write(title, TITLE, 36, PRINT.ink, bold=True)
        self._write(self._title, FOOT.adjusted(0, 0, -60, 0), 14, PRINT.muted)
        self._write(str(self._count), FOOT.adjusted(FOOT.width() - 30, 0, 0, 0), 14, PRINT.muted)

    def _write(self, text: str, box: QRectF, size: int, colour: str, bold: bool = False) -> None:
        """In one line, whose type shrinks by up to half before it is cut."""
        text = " ".join(text.split())
        needed = QFontMetricsF(_font(size, bold)).horizontalAdvance(text) + 1
        font = _font(size * min(max(0.97 * box.width() / needed, 0.5), 1), bold)
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        self._painter.setFont(font)
        self._painter.setPen(QColor(colour))
        self._painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)

    def _draw_text(self, text: QTextDocument, room: QRectF, page: int = 0) -> None:
        painter, top = self._painter, page * room.height()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)  # for the formulas
        painter.translate(room.left(), room.top() - top)
        text.drawContents(painter, QRectF(0, top, room.width(), room.height()))
        painter.restore()

    def _place(self, pictures: Sequence[Picture], room: QRectF) -> float:
        """Under one another, and as large as fits. Gives where they end."""
        top, whole = room.top(), sum(picture.size.height() for picture in pictures)
        for picture in pictures:
            scale = min(room.width() / picture.size.width(), room.height() / whole, MOST_SCALE)
            self._painter.save()
            self._painter.translate(room.center().x() - scale * picture.size.width() / 2, top)
            top += scale * picture.size.height()
            self._painter.scale(scale, scale)
            picture.draw(self._painter)
            self._painter.restore()
        return top


def _room_over(others: Sequence[Illustration]) -> QSizeF:
    """For the text in the column."""
    needed = sum(LEAST_SCALE * each.picture.size.height() + GAP for each in others)
    return COLUMN.adjusted(0, 0, 0, -needed).size()


def _font(size: float, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(round(size))
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _fitted(
    words: list[Paragraph], room: QSizeF, sizes: Sequence[int] = TYPE_SIZES
) -> QTextDocument | None:
    texts = (_typeset(words, size, room.width()) for size in sizes)
    return next((text for text in texts if text.size().height() <= room.height()), None)


def _typeset(words: list[Paragraph], size: int, width: float) -> QTextDocument:
    text = QTextDocument()
    text.setDocumentMargin(0)
    text.setTextWidth(width)
    for each in (each for each in words if each.text):
        first = text.blockCount() if not text.isEmpty() else None
        formulas = finish(typesetting(each.text, each.colour))
        append(text, each.text, formulas, _font(size * each.size), each.colour, FORMULA_DETAIL)
        if first:
            style = (block := text.findBlockByNumber(first)).blockFormat()
            style.setTopMargin(each.gap * size)
            QTextCursor(block).setBlockFormat(style)
    return text


def _centre(text: QTextDocument) -> None:
    (cursor := QTextCursor(text)).select(QTextCursor.SelectionType.Document)
    (style := QTextBlockFormat()).setAlignment(Qt.AlignmentFlag.AlignHCenter)
    cursor.mergeBlockFormat(style)
