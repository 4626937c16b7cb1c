"""Axes whose titles are never clipped, and stand clear of their numbers."""

import html
import math
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF

from logreg_gui.ui.widgets.common import em, scaled_font

TITLE_OUTDENT = 5  # pixels by which pyqtgraph sets the title left of the axis
TITLE_SIZES = 1, 0.9, 0.8, 0.7


class TitledAxis(pg.AxisItem):  # type: ignore[misc]
    """A title that is too long for it is set smaller and, if that is not enough, loses its end."""

    title = ""

    def fit_title(self) -> None:
        if not self.label:  # as it is closed
            return
        length = self.size().height() if self.orientation == "left" else self.size().width()
        room = max(length, em(1)) + em(1)  # it may reach into the plot's margins
        for font in map(scaled_font, TITLE_SIZES):
            shown = QFontMetricsF(font).elidedText(self.title, Qt.TextElideMode.ElideRight, room)
            if shown == self.title:
                break
        self.label.setFont(font)
        if self.labelText != (markup := html.escape(shown)):
            self.setLabel(markup)
        super().resizeEvent()  # which alone centres a title

    def tickStrings(self, values: Any, scale: float, spacing: float) -> list[str]:
        """1 is written alike on every axis, whatever the spacing."""
        return [text.removesuffix(".0") for text in super().tickStrings(values, scale, spacing)]

    def resizeEvent(self, ev: object = None) -> None:
        self.fit_title()


class UprightAxis(TitledAxis):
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

    def fit_title(self) -> None:
        super().fit_title()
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
