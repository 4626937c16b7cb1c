"""Icons from one of qtawesome's fonts. Importing that package would add a sixth to the start."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap

from logreg_gui.ui.look.theme import Theme

GLYPH_SHARE = 0.875  # of the icon's height


def icon(name: str, theme: Theme) -> QIcon:
    family, codes = _font()
    return QIcon(_Glyph(family, chr(int(codes[name], 16)), theme))


class _Glyph(QIconEngine):
    def __init__(self, family: str, character: str, theme: Theme) -> None:
        super().__init__()
        self._family, self._character, self._theme = family, character, theme

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        font = QFont(self._family)
        font.setPixelSize(max(round(GLYPH_SHARE * rect.height()), 1))
        painter.save()
        painter.setFont(font)
        painter.setPen(self._theme.faint if mode == QIcon.Mode.Disabled else self._theme.ink)
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self._character)
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size.expandedTo(QSize(1, 1)))  # a button may be painted before its layout
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap


@cache
def _font() -> tuple[str, dict[str, str]]:
    """Its family, and each icon's code point in hexadecimal."""
    package = find_spec("qtawesome")
    if not (package and package.origin):
        raise ModuleNotFoundError("No module named 'qtawesome'", name="qtawesome")
    folder = Path(package.origin).with_name("fonts")  # the files' names change with the version
    font, names = (next(folder.glob(f"materialdesignicons6*.{kind}")) for kind in ("ttf", "json"))
    number = QFontDatabase.addApplicationFontFromData(font.read_bytes())
    return QFontDatabase.applicationFontFamilies(number)[0], json.loads(names.read_bytes())
