"""The cost map: J over two parameters as shaded contours, with the optimizer's path on it."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QWheelEvent
from PySide6.QtWidgets import QHBoxLayout

from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.runs.rows import training_rows
from logreg_gui.experiment.text.names import subscript, term_symbols
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.model import InputError
from logreg_gui.model.analysis.cost_map import (
    ASPECT,
    MOST_ROWS,
    Landscape,
    Spots,
    landscape,
    relief,
    widened,
)
from logreg_gui.model.analysis.level_sets import Touching, touching
from logreg_gui.model.arrays import Floats
from logreg_gui.model.penalties import PENALTIES
from logreg_gui.translation import mark, paragraph, plural, tr, tr_in
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.asking import steps_to_show
from logreg_gui.ui.plotting.plot import contour_lines, draw_line, draw_pixels, pen
from logreg_gui.ui.plotting.shades import SHADES, blend
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.chart import Chart
from logreg_gui.ui.views.descent.level_sets import draw_level_sets
from logreg_gui.ui.views.ticks import linear_axis
from logreg_gui.ui.views.view import AnalysisView, classifier_note
from logreg_gui.ui.widgets.choice import Choice
from logreg_gui.ui.widgets.common import named, plain_label, px, scaled_font, shortened, stacked
from logreg_gui.worker import Job

if TYPE_CHECKING:
    from logreg_gui.ui.views.descent.overshoot import Overshoot

SAMPLES = 110, 84
BANDS = 12
MOST_DOTS = 40  # on iterates whose steps can be told apart


@dataclass(frozen=True, eq=False)
class CostMap:
    land: Landscape
    pair: tuple[int, int]
    across: Floats
    up: Floats
    heights: Floats  # (up, across) from 0 to 1
    costs: Floats  # (up, across) J itself
    touching: Touching | None = None  # where there is one, the map is of the loss alone
    contour: Sequence[Floats] = ()  # that is touched


def compute_map(
    experiment: Experiment,
    classifier: int,
    pair: tuple[int, int],
    zoom: float,
    aspect: float = ASPECT,
    path: Spots = (),
) -> Generator[None, None, CostMap]:
    land = yield from landscape(training_rows(experiment), experiment.settings, classifier)
    if len(land.basis.terms) < 2:
        raise InputError(tr("A map needs two parameters. Switch a term on."))
    settings = experiment.settings
    diamond = settings.is_sparse and (settings.penalise_intercept or 0 not in pair)
    spans = land.frame(pair, zoom, aspect * diamond)
    spans = widened(spans, path) if path and zoom <= 1 else spans
    across, up = (np.linspace(*span, count) for span, count in zip(spans, SAMPLES, strict=True))
    costs = yield from land.surface(pair, across, up, penalised=not diamond)
    shown = CostMap(land, pair, across, up, relief(costs, land.costs), costs)
    if not diamond:
        return shown
    found = yield from touching(land, pair, settings.penalty)
    return replace(shown, touching=found, contour=contour_lines(across, up, costs, [found.loss]))


class MapChart(Chart):
    zoomed = Signal(float)

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        tip = tr("The deeper the colour, the lower J. Click to start there; scroll to zoom.")
        named(self, "costMap", tr("Cost map"), tip)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        self.map: CostMap | None = None
        self.path: Floats = np.zeros((0, 2))
        self.step = -1
        self.overshoot: Overshoot | None = None  # made when first wanted
        self._contours: list[Floats] = []

    def show_map(self, shown: CostMap | None) -> None:
        if shown is self.map:
            return self.redraw()
        self.map = shown
        if shown is None:
            return self.clear_curves()
        levels = np.arange(1, BANDS) / BANDS
        self._contours = contour_lines(shown.across, shown.up, shown.heights, levels)
        axes = (linear_axis(values[0], values[-1], margin=0) for values in (shown.across, shown.up))
        return self.show_curves([], *axes)

    def draw(self, painter: QPainter) -> None:
        if self.map is None:
            return
        shades = blend(QColor(self.theme.paper), QColor(self.theme.accent), 0.8)
        depths = ((1 - self.map.heights[::-1]) * (SHADES - 1)).astype(np.intp)
        draw_pixels(painter, shades.take(depths), self.view)
        line = QColor(self.theme.ink)
        line.setAlphaF(0.3)
        for contour in self._contours:
            draw_line(painter, pen(line, 1), *self.view.to_pixels(*contour))
        if self.map.touching:
            draw_level_sets(painter, self, self.map.touching, self.map.contour)
        if self.overshoot and self.overshoot.is_on:
            self.overshoot.draw(painter, self.path, self.map.pair)
        else:
            self._draw_path(painter)
        self._draw_minima(painter, self.map)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoomed.emit(1.25 ** (event.angleDelta().y() / 120))

    def _draw_minima(self, painter: QPainter, shown: CostMap) -> None:
        painter.setFont(scaled_font(0.85, bold=True))
        painter.setPen(pen(self.theme.ink, 2))
        minima = zip(shown.land.minima[:, shown.pair], shown.land.costs, strict=True)
        for spot, cost in minima:
            at = QPointF(*np.clip(self.view.to_pixels(*spot), -99, 9999))
            for corner in (QPointF(px(4), px(4)), QPointF(px(4), -px(4))):
                painter.drawLine(at - corner, at + corner)
            painter.drawText(at + QPointF(9, -7) * px(1), f"J = {format_number(cost, 3)}")

    def _draw_path(self, painter: QPainter) -> None:
        if not len(self.path):
            return
        across, down = np.clip(self.view.to_pixels(*self.path.T), -1e4, 1e4)
        moved = np.r_[True, (np.diff(across.round()) != 0) | (np.diff(down.round()) != 0)]
        colour = self.theme.class_colour(1)
        line = np.array([across[moved], down[moved]])
        if np.hypot(*np.diff(line)).sum() > 20_000:  # an endless oscillation is slow to draw
            line = line[:, :MOST_DOTS]
        draw_line(painter, pen(colour, 2), *line)
        painter.setPen(pen(self.theme.paper, 0.8))
        painter.setBrush(colour)
        long_steps = np.flatnonzero(np.hypot(np.diff(across), np.diff(down)) > 7)[:MOST_DOTS]
        for spot in zip(across[long_steps], down[long_steps], strict=True):
            painter.drawEllipse(QPointF(*spot), px(2.6), px(2.6))
        step = min(self.step, len(across) - 1)
        painter.drawEllipse(QPointF(across[step], down[step]), px(6), px(6))


class CostMapView(AnalysisView):
    name = "costMap"
    title = mark("Cost map")

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__(session, theme)
        self._chosen: list[int | None] = [None, None]
        self._zoom = 1.0
        self._aspect = ASPECT
        self.chart = MapChart(theme)
        self.chart.edit_by_dragging(session, self._start_at)
        self.chart.zoomed.connect(self._zoom_by)
        self.chart.box.sigResized.connect(self._follow_shape)
        tip = tr("The parameter on this axis of the map.")
        self._axes = [
            Choice("mapAcross", tr("Across"), tip, {}, lambda key: self._choose(0, key)),
            Choice("mapUp", tr_in("axis", "Up"), tip, {}, lambda key: self._choose(1, key)),
        ]
        across, up = (
            plain_label(word, "quiet", size=0.9) for word in (tr("Across"), tr_in("axis", "Up"))
        )
        row = stacked(QHBoxLayout, across, self._axes[0], up, self._axes[1])
        for choice in self._axes:
            row.setStretchFactor(choice, 1)
        self.lay_out(row, self.chart, grows=self.chart)

    def show_moment(self, moment: Moment) -> None:
        if moment.viewing.overshoot and not self.chart.overshoot:
            from logreg_gui.ui.views.descent.overshoot import Overshoot  # not at start-up

            query = self.session.enlist(Query(self.chart, wait=0))
            self.chart.overshoot = Overshoot(self.chart, moment, query)
        if self.chart.overshoot:
            self.chart.overshoot.show_moment(moment)
        super().show_moment(moment)

    def question(self, moment: Moment) -> tuple[object, Callable[[], Job]]:
        pair = self._offer_parameters(moment)
        zoom = self._zoom
        experiment = moment.run.experiment
        classifier = moment.classifier
        aspect = self._aspect if experiment.settings.is_sparse else ASPECT
        path = self.chart.overshoot.framed(pair) if self.chart.overshoot else ()
        asked = (experiment.objective, classifier, pair, zoom, aspect, path)
        return asked, lambda: compute_map(experiment, classifier, pair, zoom, aspect, path)

    def show_answer(self, moment: Moment) -> str:
        shown: CostMap | None = self.query.result
        fit = moment.fit
        self.chart.path = np.zeros((0, 2))
        self.chart.step = moment.step
        if fit and shown and self._is_map_of(moment, shown):
            with np.errstate(all="ignore"):
                path = fit.path(moment.classifier, list(shown.pair))
            self.chart.path = np.nan_to_num(path[steps_to_show(moment)])
        self.chart.show_map(shown)
        if shown is None:
            return ""
        by_hand = moment.settings.by_hand
        return paragraph(
            classifier_note(moment),
            _about_level_sets(shown) if shown.touching else "",
            "" if shown.touching and len(shown.land.basis.terms) == 2 else about_extent(shown.land),
            tr("From {count:,} of the points.", count=MOST_ROWS) if shown.land.sampled else "",
            *_about_minima(shown, moment),
            tr("Click to move there.") if by_hand else tr("Click to start from there."),
        )

    def _offer_parameters(self, moment: Moment) -> tuple[int, int]:
        inputs = moment.run.experiment.dataset.inputs
        symbols = term_symbols(inputs, moment.fit.basis.terms) if moment.fit else []
        entries = {
            str(j): moment.say(f"θ{subscript(j)}") + (symbol and f" ({shortened(symbol, 16)})")
            for j, symbol in enumerate(symbols)
        }
        across, up = self._chosen
        n = len(symbols)
        first = int(n > 2 and not PENALTIES[moment.settings.penalty].smooth)  # two that it acts on
        across = across if across is not None and across < n else first
        if up is None or up >= n or up == across:
            up = (across + 1) % max(n, 2)
        for choice, index in zip(self._axes, (across, up), strict=True):
            choice.set_entries(entries)
            choice.show_key(str(index))
        return across, up

    def _is_map_of(self, moment: Moment, shown: CostMap) -> bool:
        drawn = shown.land.basis.terms, shown.land.scaled
        return moment.fit is not None and drawn == (
            moment.fit.basis.terms,
            moment.fit.options.scale,
        )

    def _choose(self, axis: int, key: str) -> None:
        self._chosen[axis] = int(key)
        self.show_moment(self.session.moment)

    def _zoom_by(self, factor: float) -> None:
        self._zoom = min(max(self._zoom * factor, 0.05), 50)
        self.show_moment(self.session.moment)

    def _follow_shape(self) -> None:
        aspect = max(self.chart.box.width(), 1) / max(self.chart.box.height(), 1)
        if abs(aspect / self._aspect - 1) > 0.04:
            self._aspect = aspect
            if self.isVisible() and self.session.moment.settings.is_sparse:
                self.show_moment(self.session.moment)

    def _start_at(self, x: float, y: float) -> None:
        shown = self.chart.map
        moment = self.session.moment
        if shown and self._is_map_of(moment, shown):
            self.session.edit(tr("Start here"), partial(_started, shown, (x, y), moment.owner))


def _about_level_sets(shown: CostMap) -> str:
    best = shown.land.minima[0, list(shown.pair)]
    if not best.any():
        return tr("The loss alone. Both weights are 0, so L1's diamond has shrunk to a point.")
    if best.all():
        return tr("The loss alone. L1's diamond meets it on an edge, so both weights stay.")
    return tr("The loss alone. L1's diamond meets it at a corner, where a weight is 0.")


def about_extent(land: Landscape) -> str:
    if land.others:
        return paragraph(
            tr("A slice through the minimum, on scaled terms.")
            if land.scaled
            else tr("A slice through the minimum."),
            tr("The other classes move the opposite way."),
        )
    if len(land.basis.terms) == 2:
        return tr("All of J, on scaled terms.") if land.scaled else tr("All of J.")
    if land.scaled:
        return tr("A slice, with the other weights at their best, on scaled terms.")
    return tr("A slice, with the other weights at their best.")


def _about_minima(shown: CostMap, moment: Moment) -> list[str]:
    """A J that is not convex may also sink below them all, as the weights grow without limit."""
    sentences = []
    if shown.land.objective.loss.convex:
        return []
    if (count := len(shown.land.costs)) > 1:
        sentences.append(plural("It has {n} local minimum.", "It has {n} local minima.", count))
    lowest = np.inf if shown.land.sampled else shown.costs.min()
    if moment.fit and moment.fit.diagnoses and moment.fit.diagnoses[moment.classifier].plateau:
        lowest = min(lowest, moment.fit.costs[moment.classifier, -1])
    if lowest < 0.999 * shown.land.costs[0]:
        sentences.append(tr("J is lower still on a plateau far out."))
    return sentences


def _started(
    shown: CostMap, spot: tuple[float, float], owner: int, before: Experiment
) -> Experiment:
    land, experiment = shown.land, before
    thetas = {owner: land.theta_at(shown.pair, spot)} | land.others_at(shown.pair, spot)
    for whose, theta in thetas.items():
        weights = zip(land.basis.terms.factors, theta.tolist(), strict=True)
        experiment = experiment.with_start(whose, dict(weights))
    return experiment
