"""J(θ) by iteration, with the held-out loss beside it."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QWheelEvent

from logreg_gui.experiment.numbers import format_number
from logreg_gui.model import Fit
from logreg_gui.model.arrays import Floats
from logreg_gui.ui.plot import Plot, View, draw_line, pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.theme import Theme
from logreg_gui.ui.widgets import em, scaled_font, tooltip

LINEAR_UP_TO = 30  # iterations; a longer run gets a log axis, where its early steps still show
RUNAWAY = 20  # times the first J; a higher J gets a log axis too
Ticks = list[tuple[float, str]]


class CostPlot(Plot):
    scrubbed = Signal(int)  # the step that was pointed at

    def __init__(self, theme: Theme) -> None:
        super().__init__("costPlot", theme)
        self._moment: Moment | None = None
        self._fit: Fit | None = None
        self._ticks: dict[str, Ticks] = {}
        self.x_values: Floats = np.zeros(0)
        self.curves: dict[str, Floats] = {}
        self.log_costs = False
        self.axes["left"].setWidth(em(2.9))
        self.axes["bottom"].setStyle(hideOverlappingLabels=False)
        self.set_axis_title("bottom", self.tr("iteration"))
        self.setAccessibleName(self.tr("Cost by iteration"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        tip = self.tr(
            "J is what training lowers. If the held-out loss climbs while J falls, the fit is "
            "overfitting. Drag here to move through the iterations."
        )
        self.setToolTip(tooltip(tip))
        for side in self.axes:
            self._set_ticks(side, [])

    def set_theme(self, theme: Theme, background: str = "") -> None:
        super().set_theme(theme, theme.panel)

    def show_moment(self, moment: Moment) -> None:
        self._moment = moment
        if moment.fit is not self._fit:
            self._fit, self.curves = moment.fit, {}
            if moment.fit:
                self._take(moment.fit)
        self.redraw()

    def draw(self, painter: QPainter) -> None:
        moment, theme = self._moment, self.theme
        if moment is None or moment.fit is None:
            return
        several = len(moment.run.positives) > 1
        for label, costs in zip(moment.run.positives * several, moment.fit.costs, strict=False):
            self._draw_curve(painter, pen(theme.class_colour(label.style), 1), self._scaled(costs))
        titles = {
            "training": self.tr("mean J(θ), training") if several else self.tr("J(θ), training"),
            "held out": self.tr("loss, held out"),
        }
        pens = {
            "training": pen(theme.ink, theme.curve_width),
            "held out": pen(theme.held_out, theme.curve_width, dashed=True),
        }
        for name, values in self.curves.items():
            self._draw_curve(painter, pens[name], values)
            spot = QPointF(*self.view.to_pixels(self.x_values[moment.step], values[moment.step]))
            painter.setPen(pen(theme.panel, 1))
            painter.setBrush(pens[name].color())
            painter.drawEllipse(spot, 4.5, 4.5)
        for row, name in enumerate(self.curves):
            self._draw_key(painter, row, pens[name], titles[name], list(titles.values()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.curves and event.buttons() & Qt.MouseButton.LeftButton:
            x, _ = self.view.to_data(self.pixel_at(event.position()).x(), 0)
            self.scrubbed.emit(int(np.abs(self.x_values - x).argmin()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """pyqtgraph would look for the press that it never saw."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _take(self, fit: Fit) -> None:
        first, highest = float(fit.costs[:, 0].max()) or 1.0, float(fit.costs.max())
        self.log_costs = highest > RUNAWAY * first
        self.curves = {"training": self._scaled(fit.costs.mean(axis=0))}
        if fit.held_out_costs is not None:
            self.curves["held out"] = self._scaled(fit.held_out_costs.mean(axis=0))
        last = int(fit.iterations[-1])
        self.x_values = (
            np.log10(1 + fit.iterations) if last > LINEAR_UP_TO else fit.iterations.astype(float)
        )
        right = self._mark_iterations(last)
        if self.log_costs:
            bottom, top = self._mark_powers(max(float(fit.costs.min()), first / 1e3), highest)
        else:
            # A held-out loss that explodes may leave the plot, rather than flatten J.
            held_out = np.nan_to_num(self.curves.get("held out", np.zeros(1))).max()
            bottom, top = self._mark_costs(max(highest, min(held_out, 4 * first)) or 1.0)
        self.set_view(View(-0.02 * right, 1.03 * right, bottom, top))

    def _mark_iterations(self, last: int) -> float:
        if last > LINEAR_UP_TO:
            marks = [0] + [10**power for power in range(1, len(str(last)))]
            every = 1 + len(marks) // 6
            self._set_ticks("bottom", [(math.log10(1 + n), _brief(n)) for n in marks[::every]])
            return math.log10(1 + last)
        every = 1 if last <= 4 else 2 if last <= 12 else 5
        end = max(math.ceil(last / every) * every, 1)
        self._set_ticks("bottom", [(n, str(n)) for n in range(0, end + 1, every)])
        return end

    def _mark_costs(self, highest: float) -> tuple[float, float]:
        unit = 10.0 ** math.floor(math.log10(highest / 4))
        step = next(rung * unit for rung in (1, 2, 5, 10) if highest / (rung * unit) <= 4.5)
        marks = np.arange(math.floor(1.15 * highest / step) + 1) * step
        self._set_ticks("left", [(float(mark), _brief(mark)) for mark in marks])
        return -0.03 * highest, 1.15 * highest

    def _mark_powers(self, lowest: float, highest: float) -> tuple[float, float]:
        low, high = math.floor(math.log10(lowest)), math.ceil(math.log10(highest))
        powers = range(low, high + 1, math.ceil((high - low) / 4))
        self._set_ticks("left", [(power, _brief(10.0**power)) for power in powers])
        return low, high + (high - low) / 5

    def _set_ticks(self, side: str, ticks: Ticks) -> None:
        if ticks != self._ticks.get(side):
            self._ticks[side] = ticks
            self.axes[side].setTicks([ticks])

    def _scaled(self, costs: Floats) -> Floats:
        return np.log10(np.maximum(costs, 1e-300)) if self.log_costs else costs

    def _draw_curve(self, painter: QPainter, curve_pen: QPen, values: Floats) -> None:
        across, down = self.view.to_pixels(self.x_values, values)
        across, down = _thinned(across, np.clip(down, -10, self.view.height + 10))
        if np.abs(np.diff(down)).sum() > 4 * self.view.height:
            curve_pen = pen(curve_pen.color(), 1)  # a wide pen takes far too long over a zigzag
        draw_line(painter, curve_pen, across, down)

    def _draw_key(
        self, painter: QPainter, row: int, key: QPen, title: str, titles: list[str]
    ) -> None:
        painter.setFont(scaled_font(0.9))
        width = max(map(painter.fontMetrics().horizontalAdvance, titles))
        runaway = self.curves["training"][-1] > self.curves["training"][0]
        left, middle = em(2.2) if runaway else self.view.width - width - 2, em(0.5 + row)
        painter.setPen(key)
        painter.drawLine(QPointF(left - em(1.6), middle), QPointF(left - em(0.3), middle))
        painter.setPen(QColor(self.theme.muted))
        painter.drawText(QPointF(left, middle + em(0.25)), title)


def _brief(value: float) -> str:
    if value == 0 or 1e-2 <= value < 1e4:
        return format_number(value)
    mantissa, power = f"{value:.1e}".split("e")
    return f"{mantissa.removesuffix('.0')}e{int(power)}"


def _thinned(across: Floats, down: Floats) -> tuple[Floats, Floats]:
    """One point for every two pixels across or, where the curve swings, its two extremes."""
    starts = np.flatnonzero(np.diff(across // 2, prepend=-np.inf))
    if len(starts) == len(across):
        return across, down
    tops, bottoms = np.minimum.reduceat(down, starts), np.maximum.reduceat(down, starts)
    keep = np.column_stack([np.ones(len(starts), bool), bottoms - tops > 2]).ravel()
    return across[starts].repeat(2)[keep], np.column_stack([tops, bottoms]).ravel()[keep]
