"""LaTeX as SVG. Call it on a worker: the library is slow to import."""

from functools import lru_cache
from threading import Lock

SIZE = 20  # of the type, in the SVG's units
# ziafont seeks and reads in one open font. Two threads at once garble a letter for good.
_FONT = Lock()


@lru_cache(maxsize=256)
def svg_of(latex: str, colour: str, inline: bool = False) -> str:
    with _FONT:
        from ziamath.config import config
        from ziamath.zmath import Latex

        from logreg_gui.ui.look import missing_glyphs

        missing_glyphs.supply()
        config.svg2 = False  # Qt reads SVG 1.1
        return str(Latex(latex, size=SIZE, color=colour, inline=inline).svg())
