"""The weights as bars."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from logreg_gui.experiment.names import term_symbols
from logreg_gui.experiment.numbers import signed
from logreg_gui.model.arrays import Floats
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.theme import Theme
from logreg_gui.ui.widgets import em, plain_label, scrolling, shortened

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class WeightsView(QWidget):
    """The coefficients that λ acts on: all but θ₀, on scaled terms where scaling is on."""

    title = "Weights"

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("weights")
        self.bars = _Bars(theme)
        self._caption = plain_label(role="quiet", size=0.85)
        self._caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, em(0.3), 0, 0)
        column.addWidget(scrolling(self.bars), 1)
        column.addWidget(self._caption)

    def set_theme(self, theme: Theme) -> None:
        self.bars.theme = theme

    def show_moment(self, moment: Moment) -> None:
        if (fit := moment.fit) is None:
            self.bars.show_weights([], np.zeros(0), 1, (None, None))
            self._caption.clear()
            return
        dataset, index = moment.run.experiment.dataset, moment.classifier
        at = fit.weights_at if fit.options.scale else fit.thetas_at
        weights = np.nan_to_num(at(moment.step)[index, 1:])
        # The last iterate sets the scale, so that the bars are seen to grow as training plays.
        last = 0 if fit.traces[index].blew_up else np.abs(at(-1)[index, 1:]).max(initial=0)
        reach = max(np.abs(weights).max(initial=0), last) or 1
        styles = (
            [dataset.classes[c].style for c in fit.classes]
            if dataset.classes and fit.classes is not None
            else [0, 1]
        )
        sides = (styles[0], styles[1]) if len(styles) == 2 else (None, styles[index])
        symbols = term_symbols(dataset.inputs, fit.basis.terms)[1:]
        self.bars.show_weights(symbols, weights, reach, sides)
        caption = self.tr("on scaled terms") if fit.options.scale else self.tr("on raw terms")
        if len(styles) > 2:
            name = shortened(moment.run.positives[index].name, 14)
            caption = self.tr("“{}” against the rest, {}").format(name, caption)
        self._caption.setText(caption)


class _Bars(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.show_weights([], np.zeros(0), 1, (None, None))

    def show_weights(
        self,
        symbols: list[str],
        weights: Floats,
        reach: float,
        sides: tuple[int | None, int | None],
    ) -> None:
        """`sides` are the styles of the classes that negative and positive weights speak for."""
        self.symbols, self.weights, self._reach, self._sides = symbols, weights, reach, sides
        self.setMinimumHeight(len(symbols) * em(1.1))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.symbols:
            return
        metrics, theme = self.fontMetrics(), self.theme
        height = min(self.height() // len(self.symbols), em(1.7))
        names = min(metrics.horizontalAdvance(max(self.symbols, key=len)) + em(0.7), em(8))
        values = em(4.2)
        half = (self.width() - names - values - em(0.6)) / 2
        zero = names + em(0.4) + half
        colours = [QColor(theme.faint) if s is None else theme.class_colour(s) for s in self._sides]
        rows = range(event.rect().top() // height, event.rect().bottom() // height + 1)
        with QPainter(self) as painter:
            painter.fillRect(QRectF(zero, 0, 1, height * len(self.symbols)), QColor(theme.faint))
            for row in (row for row in rows if row < len(self.symbols)):
                top, weight = row * height, float(self.weights[row])
                bar = QRectF(
                    zero, top + 0.18 * height, half * (weight / self._reach), 0.64 * height
                )
                painter.fillRect(bar.normalized(), colours[weight > 0])
                name = metrics.elidedText(self.symbols[row], Qt.TextElideMode.ElideMiddle, names)
                painter.setPen(QColor(theme.ink))
                painter.drawText(QRectF(0, top, names, height), RIGHT, name)
                painter.setPen(QColor(theme.muted))
                cell = QRectF(0, top, self.width() - em(0.3), height)
                painter.drawText(cell, RIGHT, signed(weight, 3, pad=True))
