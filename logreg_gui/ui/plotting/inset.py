"""A second picture at the right of a plot, in its scene, so that it goes wherever the plot goes."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsWidget

from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.drawing import draw_label, set_font_to_fit
from logreg_gui.ui.plotting.plot import Plot, paint_guarded
from logreg_gui.ui.widgets.common import em, scaled_font

SHARE = 0.38  # of the plot's width
NARROWEST, WIDEST = 9, 24  # ems
WRAPPED = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap


@dataclass(frozen=True)
class Card:
    """From top to bottom. Without a figure, the rest stands in the middle."""

    title: str
    figure: Callable[[QPainter, QRectF, Theme], None] | None = None
    result: str = ""
    note: str = ""
    tallest: float = 1.2  # that the figure may be, in widths


class Inset(QGraphicsWidget):
    """Where there is no room for it, the plot shows its result alone."""

    def __init__(self, plot: Plot, card: Callable[[], Card | None]) -> None:
        super().__init__()
        self._plot = plot
        self.card = card
        self._is_wanted = False
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        plot.getPlotItem().layout.addItem(self, 2, 3, 2, 1)
        plot.getPlotItem().geometryChanged.connect(self._take_room)

    def want(self, is_wanted: bool) -> None:
        self._is_wanted = is_wanted
        self._take_room()
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        if self.maximumWidth() and (card := self.card()):
            painter.setClipRect(self.rect(), Qt.ClipOperation.IntersectClip)
            area = self.rect().adjusted(em(1), 0, 0, 0)
            paint_guarded(painter, lambda: _draw_card(painter, area, card, self._plot.theme))

    def draw_result(self, painter: QPainter) -> None:
        """With the plot's own painter."""
        if not self.maximumWidth() and (card := self.card()) and card.figure:
            theme, width = self._plot.theme, self._plot.view.width
            set_font_to_fit(painter, card.result, width, 1)
            at = QPointF(width / 2, self._plot.view.height)
            draw_label(painter, at, card.result, theme.ink, (0, -1), backing=theme.paper)

    def _take_room(self) -> None:
        width = min(round(SHARE * self._plot.getPlotItem().size().width()), em(WIDEST))
        width *= self._is_wanted and width >= em(NARROWEST)
        if width != self.maximumWidth():
            self.setMinimumWidth(width)
            self.setMaximumWidth(width)
            self._plot.getPlotItem().layout.activate()


def _draw_card(painter: QPainter, area: QRectF, card: Card, theme: Theme) -> None:
    painter.setFont(scaled_font(0.9))
    note = painter.boundingRect(area, WRAPPED, card.note).height() if card.note else 0
    if card.figure and note > area.height() / 3:  # the figure matters more
        note = 0
    title, result = em(1.6), em(2 if card.figure else 4.5) * bool(card.result)
    figure = min(area.height() - title - result - note, card.tallest * area.width())
    figure = figure if card.figure and figure > em(3) else 0
    middle, top = area.center().x(), area.center().y() - (title + figure + result + note) / 2
    if note:
        painter.setPen(QColor(theme.muted))
        box = QRectF(area.left(), top + title + figure + result, area.width(), note)
        painter.drawText(box, WRAPPED, card.note)
    if card.figure and figure:
        card.figure(painter, QRectF(area.left(), top + title, area.width(), figure), theme)
    for text, size, down in (
        (card.title, 1.05, em(0.6)),
        (card.result, 1.35 if card.figure else 4, title + figure + result / 2),
    ):
        set_font_to_fit(painter, text, area.width(), size)
        draw_label(painter, QPointF(middle, top + down), text, theme.ink)
