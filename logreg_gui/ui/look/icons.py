"""Icons from one of qtawesome's fonts. Its own `icon` would load and checksum all twelve."""

from functools import cache
from pathlib import Path

from PySide6.QtGui import QIcon
from qtawesome import IconicFont, get_fonts_info

from logreg_gui.ui.look.theme import Theme


def icon(name: str, theme: Theme) -> QIcon:
    made: QIcon = _font().icon(f"mdi6.{name}", color=theme.ink, color_disabled=theme.faint)
    return made


@cache
def _font() -> IconicFont:
    folder = Path(get_fonts_info()[0])  # the files' names change with the font's version
    font, names = (next(folder.glob(f"materialdesignicons6*.{kind}")) for kind in ("ttf", "json"))
    return IconicFont(("mdi6", font.name, names.name, str(folder)))
