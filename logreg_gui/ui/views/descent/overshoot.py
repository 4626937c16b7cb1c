"""The overshoot: each step as an arrow on the cost map, and the present one seen from the side."""

from collections.abc import Generator
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from logreg_gui.experiment.runs.rows import training_rows
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.model.analysis.cost_map import Spots
from logreg_gui.model.analysis.line_profile import LineProfile, line_profile
from logreg_gui.model.arrays import Floats
from logreg_gui.model.optimizers import OPTIMIZERS
from logreg_gui.pausing import relayed
from logreg_gui.translation import mark, tr
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.asking import hides_ending
from logreg_gui.ui.plotting.drawing import draw_arrow, draw_label, faded
from logreg_gui.ui.plotting.inset import Card, Inset
from logreg_gui.ui.plotting.plot import FAR, ViewRect, draw_line, pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.views.chart import Chart
from logreg_gui.ui.widgets.common import em, px

TITLE = mark("The next step, from the side")
FRAMED = 30  # iterates
TRAIL = 4  # the latest steps, which are arrows


class SideView(NamedTuple):
    start: object  # the fit, the step and the classifier that it is of
    card: Card
    profile: LineProfile | None


class Overshoot:
    def __init__(self, chart: Chart, moment: Moment, query: Query | None) -> None:
        """Without a query, as for an animation, it is handed each side view."""
        self._chart, self._moment, self._query = chart, moment, query
        self._framed: Spots = ()
        self._side: SideView | None = None
        self.inset = Inset(chart, self.card)
        if query:
            query.updated.connect(lambda: self.show_side(query.result))

    @property
    def is_on(self) -> bool:
        return self._moment.viewing.overshoot

    def show_moment(self, moment: Moment) -> None:
        self._moment = moment
        self.inset.want(self.is_on)
        if (query := self._query) and self.is_on:
            question = moment.fit, moment.step, moment.classifier, moment.run.obstacle
            query.ask(question, partial(side_view, moment))
        elif query and (query.busy or query.result):
            query.rest()

    def show_side(self, side: SideView | None) -> None:
        self._side = side
        self.inset.update()
        self._chart.redraw()

    def card(self) -> Card | None:
        if not self.is_on:
            return None
        if hides_ending(self._moment):
            return Card(tr(TITLE), result="?")
        error = self._query.error if self._query else ""
        return self._side.card if self._side else Card(tr(TITLE), note=error)

    def framed(self, pair: tuple[int, int]) -> Spots:
        """The first iterates, which the map is to hold. It stays still under a drag."""
        fit, moment = self._moment.fit, self._moment
        if fit is None or fit.alpha is None or not self.is_on or max(pair) >= len(fit.basis.terms):
            self._framed = ()
        elif not moment.is_dragging:
            with np.errstate(all="ignore"):
                path = np.nan_to_num(fit.path(moment.classifier, list(pair))[:FRAMED])
            self._framed = tuple(map(tuple, path.tolist()))
        return self._framed

    def draw(self, painter: QPainter, path: Floats, pair: tuple[int, int]) -> None:
        moment, chart = self._moment, self._chart
        if moment.fit and len(path):
            step = len(path) - 1 if moment.step < 0 else min(moment.step, len(path) - 1)
            path, costs = path[: step + 1], moment.fit.costs[moment.classifier, : step + 1]
            if (
                (side := self._side)
                and side.profile
                and not hides_ending(moment)
                and side.start == (moment.fit, moment.step, moment.classifier)
            ):
                path = np.vstack([path, side.profile.landing[list(pair)]])
                costs = np.append(costs, side.profile.costs[side.profile.taken])
            _draw_steps(painter, chart.view, chart.theme, path, costs, step)
        self.inset.draw_result(painter)


def side_view(moment: Moment) -> Generator[None, None, SideView]:
    card, profile = yield from _step_card(moment)
    return SideView((moment.fit, moment.step, moment.classifier), card, profile)


def _step_card(moment: Moment) -> Generator[None, None, tuple[Card, LineProfile | None]]:
    """Of the step that starts under the playhead."""
    title, fit, experiment = tr(TITLE), moment.fit, moment.run.experiment
    if fit is None or experiment.held_out.all():
        return Card(
            title, note=moment.run.obstacle or tr("There are no training points yet. Add some.")
        ), None
    alpha = fit.options.alpha if fit.by_hand else fit.alpha
    if alpha is None or not OPTIMIZERS[fit.options.optimizer].takes_alpha:
        return Card(
            title, note=tr("Choose gradient descent, with a learning rate, to see its steps.")
        ), None
    rows, parameters = training_rows(experiment), fit.parameters_at(moment.step)
    work = line_profile(rows, fit.options, moment.classifier, parameters, alpha)
    profile = yield from relayed(work, lambda _: None)
    if not profile.costs.max() < 1e300:
        return Card(title, note=tr("J is too large to draw. Go back on the timeline.")), None
    if profile.is_flat:
        return Card(
            title, note=tr("The ground is flat here. Rewind (R) to see the earlier steps.")
        ), None
    before, after = profile.costs[[0, profile.taken]]
    digits = next((n for n in range(3, 12) if f"{before:.{n}g}" != f"{after:.{n}g}"), 3)
    result = f"J: {format_number(before, digits)} → {format_number(after, digits)}"
    return Card(title, partial(_draw_profile, profile), result, _verdict(profile)), profile


def _draw_steps(
    painter: QPainter, view: ViewRect, theme: Theme, path: Floats, costs: Floats, step: int
) -> None:
    """The path up to `step`, and any step from there. One that raises J is red."""
    across, down = np.clip(view.to_pixels(*path.T), -FAR, FAR)
    first = max(step - TRAIL, 0)
    earlier = slice(max(first - 100, 0), first + 1)
    draw_line(painter, pen(faded(theme.ink, 0.3), 1), across[earlier], down[earlier])
    for at in range(first, len(across) - 1):
        tail, tip = (QPointF(across[n], down[n]) for n in (at, at + 1))
        colour = theme.wrong if costs[at + 1] > costs[at] else theme.ink
        if at == step:
            draw_arrow(painter, tail, tip, theme.paper, 5)
        opacity = 1 - 0.7 * (step - at) / TRAIL
        draw_arrow(painter, tail, tip, faded(colour, opacity), 3.2 if at == step else 1.8)
    _draw_dot(painter, QPointF(across[step], down[step]), theme.class_colour(1), theme)


def _verdict(profile: LineProfile) -> str:
    before, after, lowest = profile.costs[[0, profile.taken, profile.lowest]]
    if after > before:
        return tr("It overshoots the bottom, and lands higher than it began.")
    if after - lowest < 0.05 * (before - lowest):
        return tr("It lands near the lowest point of its line.")
    if profile.taken > profile.lowest:
        return tr("It overshoots the bottom, but still lands lower.")
    return tr("It stops short of the bottom: a longer step would gain more.")


def _draw_profile(profile: LineProfile, painter: QPainter, area: QRectF, theme: Theme) -> None:
    alphas, costs = profile.alphas, profile.costs
    box = area.adjusted(em(0.7), em(0.6), -em(0.4), -em(1.3))
    box.setTop(max(box.top(), box.bottom() - 1.3 * box.width()))
    box.moveTop(area.center().y() - box.height() / 2 - em(0.4))
    floor = costs.min() - 0.16 * np.ptp(costs)
    view = ViewRect(0, alphas[-1], floor, costs.max(), box.width(), box.height())
    across, down = view.to_pixels(alphas, costs) + np.array([[box.left()], [box.top()]])
    spots = [QPointF(*spot) for spot in zip(across, down, strict=True)]
    painter.setPen(pen(faded(theme.ink, 0), 0))
    painter.setBrush(faded(theme.accent, 0.25))
    painter.drawPolygon(QPolygonF([*spots, box.bottomRight(), box.bottomLeft()]))
    draw_line(painter, pen(theme.accent, theme.boundary_width), across, down)
    start, end, lowest = spots[0], spots[profile.taken], spots[profile.lowest]
    guide = pen(theme.muted, 1, dashed=1)
    draw_line(painter, guide, across[[0, -1]], down[[0, 0]])
    draw_line(painter, guide, np.full(2, end.x()), np.array([end.y(), box.bottom()]))
    alpha = f"α = {format_number(alphas[profile.taken], 3)}"
    draw_label(painter, QPointF(end.x(), box.bottom()), alpha, theme.ink, (0, 1.1), area)
    if profile.lowest < len(alphas) - 1:
        best = tr("lowest at α ≈ {alpha}", alpha=format_number(alphas[profile.lowest], 2))
        draw_label(painter, lowest + QPointF(0, px(4)), best, theme.ink, (0, 1), box)
        _draw_dot(painter, lowest, QColor(theme.accent), theme, 4)
    colour = theme.wrong if costs[profile.taken] > costs[0] else theme.ink
    draw_arrow(painter, start, end, colour, 3.2)
    _draw_dot(painter, start, theme.class_colour(1), theme)


def _draw_dot(
    painter: QPainter, at: QPointF, colour: QColor, theme: Theme, radius: float = 6
) -> None:
    painter.setPen(pen(theme.paper, 0.8))
    painter.setBrush(colour)
    painter.drawEllipse(at, px(radius), px(radius))
