"""A vertical axis that is never too narrow for its title and its numbers together."""

import math
from typing import Any

import pyqtgraph as pg
from PySide6.QtGui import QFontMetricsF

from logreg_gui.ui.widgets.common import em

TITLE_OUTDENT = 5  # pixels by which pyqtgraph sets the title left of the axis


class UprightAxis(pg.AxisItem):  # type: ignore[misc]
    """It grows past the width that was set where its numbers need that, and then stays as wide.

    A width that also shrank would shake the plot while it is panned or zoomed.
    """

    def __init__(self) -> None:
        self._is_made = False
        super().__init__("left")
        self._is_made = True

    def setWidth(self, w: float | None = None) -> None:
        super().setWidth(w)
        self.make_room()

    def setRange(self, mn: float, mx: float) -> None:
        super().setRange(mn, mx)
        self.make_room()

    def setTicks(self, ticks: Any) -> None:
        super().setTicks(ticks)
        self.make_room()

    def resizeEvent(self, ev: object = None) -> None:
        super().resizeEvent(ev)
        self.make_room()

    def make_room(self) -> None:
        if not (self._is_made and self.label and self.labelText and self.style["tickFont"]):
            return
        measure = QFontMetricsF(self.style["tickFont"]).horizontalAdvance
        numbers = max(map(measure, self._tick_texts()), default=0)
        ticks = self.style["tickTextOffset"][0] + max(self.style["tickLength"], 0)
        margin = self.label.document().documentMargin()
        title = self.label.boundingRect().height() - margin - TITLE_OUTDENT
        needed = math.ceil(title + em(0.25) + numbers + ticks)
        if needed > (self.fixedWidth or 0):
            super().setWidth(needed)

    def _tick_texts(self) -> list[str]:
        """Of the levels that may be written."""
        low, high = self.range
        if self._tickLevels is not None:
            return [text for level in self._tickLevels for _, text in level]
        levels = self.tickValues(low, high, max(self.height(), 1))[: self.style["maxTextLevel"] + 1]
        return [text for step, marks in levels for text in self.tickStrings(marks, 1, step)]
