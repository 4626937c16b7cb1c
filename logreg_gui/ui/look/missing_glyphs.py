"""Letters that the formulas' font lacks, such as Chinese ones, in the system's outlines."""

from functools import cache

from PySide6.QtGui import QFont, QFontMetricsF, QGuiApplication, QPainterPath
from ziafont.fonttypes import BBox
from ziafont.glyph import SimpleGlyph
from ziafont.svgpath import Lineto, Moveto, Point
from ziamath.zmath import loadedfonts

SMALLER = 0.86  # a Chinese letter fills its square, and a Latin one does not


class SystemGlyph(SimpleGlyph):
    def __init__(self, letter: str) -> None:
        font, system = loadedfonts["default"], QFont()
        system.setPixelSize(round(SMALLER * font.info.layout.unitsperem))
        path = QPainterPath()
        path.addText(0, 0, system, letter)
        steps = [
            (Lineto if number else Moveto)(Point(point.x(), -point.y()))  # type: ignore[no-untyped-call]
            for polygon in path.toSubpathPolygons()
            for number, point in enumerate(polygon.toList())
        ]
        box = path.boundingRect()
        super().__init__(0, steps, BBox(box.left(), box.right(), -box.bottom(), -box.top()), font)
        self._width = round(QFontMetricsF(system).horizontalAdvance(letter))

    def advance(self, nextchr: SimpleGlyph | None = None) -> int:
        return self._width


@cache
def supply() -> None:
    """ziamath has no fallback of its own, and draws a box."""
    font = loadedfonts["default"]
    own, borrowed = font.glyph, cache(SystemGlyph)

    def glyph(letter: str) -> SimpleGlyph:
        return own(letter) if font.glyphindex(letter) or not has_fonts() else borrowed(letter)

    def has_fonts() -> bool:
        return QGuiApplication.instance() is not None

    vars(font)["glyph"] = glyph
