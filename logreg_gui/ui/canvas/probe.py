"""The probe: at one spot, x → z → g(z) → the probabilities → the prediction."""

from itertools import product, starmap

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from logreg_gui.experiment.text.numbers import signed
from logreg_gui.model import Fit
from logreg_gui.model.arrays import Floats, Ints, fixed_sample
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.canvas.shares import draw_shares, power_text
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import ViewRect, draw_line, pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.common import em, px, scaled_font, shortened

MOST_FILLED_IN = 3  # terms of the sum
MOST_SCORES = 16
MOST_POINTS = 500  # that are looked at to place the card
Z_RANGE = 7.0
FEW_HIDDEN = 0.15  # of a class. Where the card would hide more, it leaves the spot for a corner


def draw_spot(painter: QPainter, at: QPointF, theme: Theme) -> None:
    painter.setPen(pen(theme.ink, 2))
    painter.setBrush(QColor(theme.paper))
    painter.drawEllipse(at, px(5), px(5))


class Probe:
    def __init__(
        self, fit: Fit, moment: Moment, projection: Projection, spot: tuple[float, ...]
    ) -> None:
        self._fit = fit
        self._moment = moment
        self._spot = spot
        self._projection = projection
        self._row = projection.rows_along(*np.array(spot)[:, None])
        self._z = np.nan_to_num(fit.scores(self._row, moment.step)[0])
        self._h = fit.family.hypothesis(self._z)
        self._g = f"{fit.family.function}(z)"
        labels = () if fit.classes is None else fit.classes
        self._labels = [moment.run.experiment.dataset.classes[index] for index in labels]

    def lines(self) -> list[str]:
        lines = [] if self._projection.slice.along_z else [self._place()]
        if self._fit.family.joint:
            return lines + self._every_share()
        if len(self._z) > 1:
            return lines + self._every_score()
        say = self._moment.say
        z = signed(self._z[0], 4)
        h = self._h[0]
        if not self._fit.family.gives_probability:
            lines.append(say("h = θᵀx = ") + self._filled_in() + z)
        else:
            no, yes = (shortened(label.name, 14) for label in self._labels)
            lines.append(say("z = θᵀx = ") + self._filled_in() + z)
            lines.append(say(f"h = {self._g} = ") + _chance(h))
            lines.append(f"P(y = {yes}) = {_chance(h)},  P(y = {no}) = {_chance(1 - h)}")
        if self._labels:
            threshold = self._moment.settings.threshold
            side = "≥" if self._z[0] >= self._fit.family.score_at(threshold) else "<"
            test = f"{say('h')} {side} {signed(threshold, 4)}"
            lines.append(tr("{test}, so predict y = {name}", test=test, name=self._predicted()))
        return lines

    def draw(self, painter: QPainter, view: ViewRect, theme: Theme) -> None:
        height = self._spot[1] if len(self._spot) > 1 else self._h.max()
        across, down = np.clip(view.to_pixels(self._spot[0], height), 0, (view.width, view.height))
        draw_spot(painter, QPointF(across, down), theme)
        painter.setFont(scaled_font(1))
        lines = self.lines()
        margin = em(0.6)
        line_height = em(1.15)
        family = self._fit.family
        graph = em(2.8 if family.joint else 4.6) * family.gives_probability
        width = max(*map(painter.fontMetrics().horizontalAdvance, lines), em(11)) + 2 * margin
        card = QRectF(0, 0, width, len(lines) * line_height + graph + 1.6 * margin)
        corners = product(
            _beside(across, card.width(), view.width), _beside(down, card.height(), view.height)
        )
        edges = product(
            (view.width - card.width() - margin, margin),
            (margin, view.height - card.height() - margin),
        )
        places = list(starmap(card.translated, corners))
        places += [far for far in starmap(card.translated, edges) if not far.contains(across, down)]
        card = min(places, key=lambda place: max(self._hidden_share(view, place), FEW_HIDDEN))
        painter.setPen(pen(theme.faint, 1))
        painter.drawRoundedRect(card, 6, 6)
        painter.setPen(QColor(theme.ink))
        for number, line in enumerate(lines, 1):
            painter.drawText(
                card.topLeft() + QPointF(margin, 0.3 * margin + number * line_height), line
            )
        if graph:
            area = card.adjusted(margin, card.height() - graph - 0.3 * margin, -margin, -margin)
            if family.joint:
                draw_shares(painter, area, theme, self._labels, self._h)
            else:
                self._draw_hypothesis(painter, area, theme)

    def _hidden_share(self, view: ViewRect, card: QRectF) -> float:
        """Of the points of the class that loses most."""
        dataset = self._projection.dataset
        if not (dataset.classes and len(dataset)):
            return 0
        rows = fixed_sample(len(dataset), MOST_POINTS)
        x, y = view.to_pixels(*(values[rows] for values in self._projection.points))
        hidden = (x > card.left()) & (x < card.right()) & (y > card.top()) & (y < card.bottom())
        labels = dataset.y[rows].astype(np.intp)
        return float((np.bincount(labels, hidden) / np.maximum(np.bincount(labels), 1)).max())

    def _place(self) -> str:
        projection = self._projection
        coordinates = ", ".join(
            shortened(levels[int(value)], 14) if levels else signed(value, 4)
            for levels, value in zip(projection.levels, self._row[0, projection.axes], strict=True)
        )
        return f"x = ({coordinates})" if len(self._spot) > 1 else f"x = {coordinates}"

    def _filled_in(self) -> str:
        terms, theta = self._fit.basis.terms, self._fit.thetas_at(self._moment.step)[0]
        if len(terms) == 1 or self._projection.slice.along_z:
            return ""
        values = terms.expand(terms.encode(self._row))[:, 0]
        products = (
            f" {'−' if weight < 0 else '+'} {signed(abs(weight), 4)}·{_bracketed(value)}"
            for weight, value in zip(theta[1:MOST_FILLED_IN], values[1:], strict=False)
        )
        rest = " + …" * (len(terms) > MOST_FILLED_IN)
        return f"{signed(theta[0], 4)}{''.join(products)}{rest} = "

    def _every_score(self) -> list[str]:
        template = self._moment.say("{}:  z = {},  h = {}")
        lines = [
            template.format(
                shortened(self._labels[i].name, 14), signed(self._z[i], 3), _chance(self._h[i])
            )
            for i in self._shown
        ]
        return [*lines, self._winner()]

    def _every_share(self) -> list[str]:
        fit, say = self._fit, self._moment.say
        z = np.nan_to_num(fit.basis.scores(self._row, fit.weights_at(self._moment.step))[0])
        template = say("{}:  z = {},  exp(z) = {},  h = {}")
        names = [shortened(label.name, 14) for label in self._labels]
        lines = [
            template.format(names[i], signed(z[i], 3), power_text(z[i]), _chance(self._h[i]))
            for i in self._shown
        ]
        rule = say(tr("Each h is exp(z) over their sum, {sum}"))
        return [*lines, rule.format(sum=power_text(np.logaddexp.reduce(z))), self._winner()]

    @property
    def _shown(self) -> Ints:
        return np.sort(np.argsort(-self._z)[:MOST_SCORES])

    def _winner(self) -> str:
        verdict = self._moment.say(tr("The largest h wins, so predict y = {name}"))
        return verdict.format(name=self._predicted())

    def _predicted(self) -> str:
        (index,) = self._fit.decide(self._z[None], self._moment.settings.threshold)
        return shortened(self._moment.run.experiment.dataset.classes[index].name, 14)

    def _draw_hypothesis(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        graph = ViewRect(-Z_RANGE, Z_RANGE, -0.05, 1.05, area.width(), area.height())
        painter.save()
        painter.translate(area.topLeft())
        ends = np.array([-Z_RANGE, Z_RANGE])
        for z, h in (([0, 0], [0, 1]), (ends, [0, 0])):
            draw_line(painter, pen(theme.faint, 1), *graph.to_pixels(np.array(z), np.array(h)))
        level = np.full(2, self._moment.settings.threshold if len(self._z) == 1 else np.nan)
        draw_line(painter, pen(theme.faint, 1, True), *graph.to_pixels(ends, level))
        curve: Floats = np.linspace(-Z_RANGE, Z_RANGE, 60)
        heights = self._fit.family.hypothesis(curve)
        draw_line(painter, pen(theme.ink, 1.6), *graph.to_pixels(curve, heights))
        painter.setFont(scaled_font(0.85))
        painter.setPen(QColor(theme.muted))
        painter.drawText(
            QRectF(0, 0, area.width(), area.height()), Qt.AlignmentFlag.AlignTop, self._g
        )
        painter.drawText(QPointF(area.width() / 2 + 3, area.height() - 5), "z = 0")
        labels = self._labels if len(self._z) > 1 else [self._labels[int(self._h[0] >= 0.5)]]
        painter.setPen(pen(theme.paper, 1))
        for label, z, h in zip(labels, np.clip(self._z, -Z_RANGE, Z_RANGE), self._h, strict=True):
            painter.setBrush(theme.class_colour(label.style))
            painter.drawEllipse(QPointF(*graph.to_pixels(z, h)), px(5), px(5))
        painter.restore()


def _chance(h: float) -> str:
    return f"{h:.3f}".replace("-", "−")


def _bracketed(value: float) -> str:
    return f"({signed(value, 4)})" if value < 0 else signed(value, 4)


def _beside(position: float, size: float, room: float) -> list[float]:
    """Where the card may start: past the spot, or else before it."""
    gap = em(0.9)
    starts = position + gap, position - gap - size
    return [start for start in starts if 0 < start < room - size] or [1]
