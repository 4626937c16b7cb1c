"""Tables of colours, as packed pixels."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from logreg_gui.model.arrays import Floats, Ints
from logreg_gui.ui.look.theme import Theme

SHADES = 128


def blend(start: QColor, end: QColor, strength: float = 1.0) -> NDArray[np.uint32]:
    """`SHADES` steps from one colour, so far towards another."""
    low, high = (np.array([c.red(), c.green(), c.blue()]) for c in (start, end))
    channels = low + np.linspace(0, strength, SHADES)[:, None] * (high - low)
    return np.asarray(channels.round() @ [1 << 16, 1 << 8, 1] + 0xFF000000).astype(np.uint32)


@lru_cache(8)
def class_shades(theme: Theme, colours: tuple[str, ...]) -> NDArray[np.uint32]:
    """For each colour in turn, from the paper to the field's full strength."""
    paper = QColor(theme.paper)
    return np.concatenate([blend(paper, QColor(each), theme.field_strength) for each in colours])


def quantity_shades(theme: Theme, strength: float = 1.0) -> NDArray[np.uint32]:
    """From low values in the first class's colour, through neutral, to high in the second's."""
    middle = QColor(theme.paper if strength < 1 else theme.faint)
    low, high = (blend(middle, theme.class_colour(style), strength) for style in (0, 1))
    return np.concatenate([low[::-2], high[::2]])


def shade_of_quantity(values: Floats, observed: Floats) -> Ints:
    low, high = (observed.min(), observed.max()) if len(observed) else (0, 0)
    share = (values - low) / (high - low) if high > low else (values - low + 1) / 2
    return np.asarray(np.clip(share, 0, 1) * (SHADES - 1)).astype(np.intp)
