"""What the markers and lines of a picture of the points stand for."""

from itertools import compress

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.points import MOST_MARKS
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.markers import Marker, point_marker, stamp
from logreg_gui.ui.plotting.plot import pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.common import em, scaled_font, shortened

Entry = tuple[Marker | QPen, str]


def threshold_text(moment: Moment) -> str:
    level = 0.5 if moment.is_multiclass else moment.settings.threshold
    return moment.say("h = ") + format_number(level)


class Legend(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.entries: list[Entry] = []
        self.setFont(scaled_font(0.95))

    @property
    def text_colour(self) -> QColor:
        return QColor(self.theme.ink)

    def show_moment(self, moment: Moment) -> None:
        self.entries = [*self._marks(moment), *self._lines(moment)]
        self._fit_height()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for (look, text), start in zip(self.entries, self._places(), strict=True):
                if isinstance(look, Marker):
                    stamp(painter, look, np.array([start.x() + em(0.7)]), np.array([start.y()]))
                else:
                    painter.setPen(look)
                    painter.drawLine(start, start + QPointF(em(1.1), 0))
                painter.setPen(self.text_colour)
                painter.drawText(start + QPointF(em(1.4), em(0.28)), text)

    def _marks(self, moment: Moment) -> list[Entry]:
        dataset, theme, size = moment.dataset, self.theme, self.theme.point_size
        entries: list[Entry] = []
        for label in dataset.classes:
            is_lit = moment.isolated is None or label.style == moment.sides[1]
            (colour,) = theme.side_colours((label.style if is_lit else None,))
            name = f"{shortened(dataset.target, 20)} = " * (len(dataset.classes) < 3)
            marker = point_marker(theme, label.style, colour.name(), size, False)
            entries.append((marker, name + shortened(label.name, 20)))
        outcome = moment.shown_outcome
        if outcome and len(dataset) <= MOST_MARKS:
            entries += self.states(bool(outcome.held_out.rows), bool(outcome.wrong.any()))
        return entries

    def states(self, held_out: bool, wrong: bool) -> list[Entry]:
        theme, size = self.theme, self.theme.point_size
        hollow = point_marker(theme, 0, theme.muted, size, True), tr("held out")
        ring = Marker(0, 1.3 * size, "", theme.wrong, size / 8), tr("misclassified")
        return list(compress((hollow, ring), (held_out, wrong)))

    def _lines(self, moment: Moment) -> list[Entry]:
        dataset = moment.dataset
        is_plane = Projection(dataset, moment.experiment.slice).is_plane
        if moment.fit is None or not (dataset.classes and is_plane):
            return []
        bold = pen(self.theme.ink, self.theme.boundary_width)
        if moment.is_multiclass and moment.isolated is None:
            return [(bold, tr("boundary"))]
        return [(bold, threshold_text(moment)), (self.dashes, tr("0.1 and 0.9"))]

    @property
    def dashes(self) -> QPen:
        return pen(self.theme.muted, 1, dashed=True)

    def _places(self) -> list[QPointF]:
        """Left to right, and on in the next line."""
        places = []
        across = 0
        down = em(0.6)
        for _, text in self.entries:
            width = em(2.1) + self.fontMetrics().horizontalAdvance(text)
            if across and across + width > self.width() + em(0.7):
                across, down = 0, down + em(1.15)
            places.append(QPointF(across, down))
            across += width
        return places

    def _fit_height(self) -> None:
        self.setFixedHeight(round(self._places()[-1].y()) + em(0.6) if self.entries else 0)
