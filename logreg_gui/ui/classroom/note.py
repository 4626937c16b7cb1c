"""A scene's note: text and formulas. It is never read as markup, so it can load nothing."""

import math
import re
from collections.abc import Generator, Mapping

from PySide6.QtCore import QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QFontMetricsF,
    QImage,
    QPainter,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PySide6.QtSvg import QSvgRenderer

from logreg_gui.ui.look.notation import FORMULA
from logreg_gui.ui.look.typesetting import SIZE, svg_of

LARGEST = 60 * SIZE, 8 * SIZE
BESIDE_TEXT = 0.98  # the formulas' size, in heights of a line, at which their letters match
STOPS = re.compile("[.,:;?!)”。，：；？！、）]+")


def is_displayed(formula: str) -> bool:
    """On a line of its own, and at full size."""
    return formula.startswith("$")


def typesetting(text: str, colour: str) -> Generator[None, None, dict[str, str]]:
    """The SVG of each formula. One that cannot be typeset is left out, and shows as typed."""
    pictures = {}
    for latex in FORMULA.findall(text):
        try:
            svg = svg_of(latex.strip("$"), colour, inline=not is_displayed(latex))
        except Exception:  # the library has no one kind of error for bad LaTeX
            continue
        if _is_plain(svg):
            pictures[latex] = svg
        yield None
    return pictures


def _is_plain(svg: str) -> bool:
    """Shapes alone, in colours that Qt knows, and of a size that fits a line."""
    box = re.search(r'viewBox="\S+ \S+ (\S+) (\S+)"', svg)
    colours = re.findall('(?:fill|stroke)="([^"]*)"', svg)
    return (
        box is not None
        and all(0 < float(size) <= most for size, most in zip(box.groups(), LARGEST, strict=True))
        and all(re.fullmatch("#[0-9a-fA-F]{3,6}|[a-z]+", colour) for colour in colours)
    )


def append(
    document: QTextDocument,
    text: str,
    pictures: Mapping[str, str],
    font: QFont,
    colour: str,
    ratio: float,
) -> None:
    """As a new paragraph. `ratio` is that of the screen's pixels to Qt's."""
    cursor = QTextCursor(document)
    cursor.movePosition(QTextCursor.MoveOperation.End)
    style = QTextCharFormat()
    style.setFont(font)
    style.setForeground(QColor(colour))
    gap = 0.3 * QFontMetricsF(font).height()
    breaks = True
    pieces = FORMULA.split(text)
    displayed = [n % 2 == 1 and is_displayed(piece) for n, piece in enumerate(pieces)] + [False]
    for number, piece in enumerate(pieces):
        if number % 2 == 0:
            piece = piece.lstrip() if breaks else piece
            piece = (piece.rstrip() if displayed[number + 1] else piece).replace("\\$", "$")
            piece = piece.replace(" %", "\N{NO-BREAK SPACE}%")
        if not piece:
            continue
        if breaks or displayed[number]:
            _begin_paragraph(cursor, gap, centred=displayed[number])
        breaks = displayed[number]
        if number % 2 and piece in pictures:
            image, depth = _image(pictures[piece], font, ratio, document.textWidth())
            if "color" not in piece:
                _tint(image, colour)
            if not displayed[number] and (stop := STOPS.match(pieces[number + 1])):
                image = _with_stop(image, depth, stop[0], style)
                pieces[number + 1] = pieces[number + 1][stop.end() :]
            name = f"f{cursor.position()}"
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
            cursor.insertImage(_inline(name, image, depth, font))
        else:
            cursor.insertText(f"${piece}$" if number % 2 else piece, style)


def _begin_paragraph(cursor: QTextCursor, gap: float, centred: bool) -> None:
    block = QTextBlockFormat()
    block.setAlignment(Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft)
    if cursor.atStart():
        cursor.setBlockFormat(block)
    else:
        block.setTopMargin(gap)
        cursor.insertBlock(block)


def _image(svg: str, font: QFont, ratio: float, room: float) -> tuple[QImage, float]:
    """With its depth below the baseline. It shrinks to the width of a positive `room`.

    Qt puts a picture's foot at the font's descent, or centres it in the line. One that reaches
    lower than the letters is padded so that, once centred, it stands on the baseline.
    """
    renderer = QSvgRenderer(svg.encode())
    metrics = QFontMetricsF(font)
    box, scale = renderer.viewBoxF(), BESIDE_TEXT * metrics.height() / SIZE
    if room > 2:
        scale = min(scale, (room - 2) / box.width())
    above = max(-box.top() * scale + 1, math.floor(metrics.ascent()))  # room for its punctuation
    depth = float(QFontMetrics(font).descent())
    if box.bottom() * scale > depth:
        lift = metrics.xHeight() / 2
        above = max(above, box.bottom() * scale + 1 + lift)
        depth = above - lift
    size = (math.ceil(ratio * length) for length in (box.width() * scale, above + depth))
    image = QImage(next(size), next(size), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        top = image.height() / ratio - depth + box.top() * scale
        renderer.render(painter, QRectF(0, top, box.width() * scale, box.height() * scale))
    return image, depth


def _tint(formula: QImage, colour: str) -> None:
    with QPainter(formula) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(QRectF(QPointF(), formula.deviceIndependentSize()), QColor(colour))


def _with_stop(formula: QImage, depth: float, stop: str, style: QTextCharFormat) -> QImage:
    """Qt may break a line after any picture, and would begin the next with the punctuation."""
    metrics, size = QFontMetricsF(style.font()), formula.deviceIndependentSize()
    more = math.ceil(formula.devicePixelRatio() * metrics.horizontalAdvance(stop))
    image = formula.copy(0, 0, formula.width() + more, formula.height())
    with QPainter(image) as painter:
        painter.setFont(style.font())
        painter.setPen(style.foreground().color())
        painter.drawText(QPointF(size.width(), size.height() - depth), stop)
    return image


def _inline(name: str, image: QImage, depth: float, font: QFont) -> QTextImageFormat:
    style = QTextImageFormat()
    size = image.deviceIndependentSize()
    style.setFont(font)
    style.setName(name)
    style.setWidth(size.width())
    style.setHeight(size.height())
    places = QTextCharFormat.VerticalAlignment
    is_deep = depth > QFontMetrics(font).descent()
    style.setVerticalAlignment(places.AlignMiddle if is_deep else places.AlignBaseline)
    return style
