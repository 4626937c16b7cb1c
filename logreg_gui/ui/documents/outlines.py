"""An SVG's text as shapes, so that it looks the same wherever it is opened."""

import html
import re

from PySide6.QtGui import QFont, QPainterPath, QTransform

_TEXT = re.compile(r"<text ([^>]*)>([^<]*)</text>")
_Kind = QPainterPath.ElementType
_COMMANDS = {_Kind.MoveToElement: "M", _Kind.LineToElement: "L", _Kind.CurveToElement: "C"}


def outlined(svg: str, dots_per_inch: int) -> str:
    """Of what QSvgGenerator wrote. Each shape keeps its words as a description."""

    def shape(text: re.Match[str]) -> str:
        given = dict(re.findall(r'([\w-]+)="([^"]*)"', text[1]))
        path = QPainterPath()
        path.addText(0, 0, _font(given, dots_per_inch), html.unescape(text[2]))
        path = QTransform.fromTranslate(float(given["x"]), float(given["y"])).map(path)
        look = f'fill="{given["fill"]}" fill-opacity="{given["fill-opacity"]}" stroke="none"'
        return f'<path {look} fill-rule="nonzero" d="{_data(path)}"><desc>{text[2]}</desc></path>'

    return _TEXT.sub(shape, svg)


def _font(given: dict[str, str], dots_per_inch: int) -> QFont:
    font = QFont(html.unescape(given["font-family"]))
    font.setPointSizeF(float(given["font-size"]) * 72 / dots_per_inch)
    font.setWeight(QFont.Weight(int(given["font-weight"])))
    font.setItalic(given["font-style"] != "normal")
    return font


def _data(path: QPainterPath) -> str:
    elements = map(path.elementAt, range(path.elementCount()))
    return "".join(f"{_COMMANDS.get(e.type, ' ')}{e.x:.2f},{e.y:.2f}" for e in elements)
