"""The layers of the canvas for one moment and view. Each is rebuilt only when it would differ."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.documents.display import MOST_PINS, are_alike
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.runs.rows import training_rows
from logreg_gui.model import Fit
from logreg_gui.model.analysis.cross_validation import bootstrap
from logreg_gui.pausing import relayed
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.field import Field, ShownFit
from logreg_gui.ui.canvas.many_points import ManyPoints
from logreg_gui.ui.canvas.points import Points
from logreg_gui.ui.canvas.probe import Probe, draw_spot
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import (
    ViewRect,
    draw_legend,
    draw_line,
    legend_width,
    pen,
    rival_pens,
)
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.common import em
from logreg_gui.worker import Job

RESAMPLES = 20
Resamples = tuple[Dataset | None, Sequence[Fit]]
Key = list[tuple[QPen, str]]


class Rivals(NamedTuple):
    """A student's own training, and ours by the same descent."""

    dataset: Dataset
    ours: Fit
    theirs: Fit
    step: int
    is_apart: bool  # ours from the moment's fit


def resampling(experiment: Experiment) -> Job:
    """Fits to bootstrap samples of the training points, with the data that they are of."""
    work = bootstrap(training_rows(experiment), experiment.settings, RESAMPLES)
    fits = yield from relayed(work, lambda fits: fits and (experiment.dataset, fits))
    return experiment.dataset, fits


class Layers:
    def __init__(self) -> None:
        self.resamples: Resamples = None, ()
        self.rivals: Rivals | None = None
        self.many_points: ManyPoints | None = None  # if too many to lay out at each paint
        self.curve_alone = False  # without the regions and their boundary
        self._projection = lru_cache(1)(Projection)
        self._points = lru_cache(1)(self._make_points)
        self._field = lru_cache(1)(Field)
        self._overlay = lru_cache(RESAMPLES + MOST_PINS + 2)(Field)

    def projection(self, experiment: Experiment) -> Projection:
        return self._projection(experiment.dataset, experiment.slice)

    def points(self, moment: Moment, view: ViewRect, theme: Theme) -> Callable[[], Points]:
        """The work of laying them out, which any thread may do."""
        projection, share = self.projection(moment.experiment), moment.settings.held_out
        return lambda: self._points(projection, share, view, theme).prepared(moment)

    def field(self, moment: Moment, view: ViewRect, theme: Theme) -> Field | None:
        if moment.fit is None:
            return None
        dataset, threshold = moment.run.experiment.dataset, moment.settings.threshold
        subject = ShownFit(moment.fit, dataset, moment.step, threshold, moment.isolated)
        return self._field(subject, self._slice_for(moment, dataset), view, theme)

    def probe(self, moment: Moment) -> Probe | None:
        spot, projection = moment.viewing.probe, self.projection(moment.experiment)
        if moment.fit is None or spot is None or len(spot) != len(projection.axes):
            return None
        return Probe(moment.fit, moment, projection, spot)

    def draw(
        self,
        painter: QPainter,
        moment: Moment,
        view: ViewRect,
        theme: Theme,
        under_points: Callable[[QPainter], None],
    ) -> None:
        field = self.field(moment, view, theme)
        if field and not self.curve_alone:
            field.draw_shades(painter)
        self._draw_resamples(painter, moment, view, theme)
        under_points(painter)
        if self.many_points is None:
            self.points(moment, view, theme)().draw(painter, moment)
        else:
            self.many_points.draw(painter, moment, view)
        key = self._draw_rivals(painter, moment, view, theme)
        bold = None if key else field
        if bold and self.curve_alone:
            for curve in (line for line in bold.lines if line.role == "curve"):
                draw_line(painter, curve.pen, curve.across, curve.down)
        elif bold:
            bold.draw_lines(painter)
        key += self._draw_pins(painter, moment, view, theme)
        if bold and not self.curve_alone:
            bold.label_crossings(painter)
        self._draw_key(painter, key, moment, view, theme)
        for stroke in moment.viewing.sketch:
            line = view.to_pixels(*np.array(stroke).T)
            draw_line(painter, pen(theme.paper, 2 * theme.boundary_width), *line)
            draw_line(painter, pen(theme.highlight, theme.boundary_width, dashed=3), *line)
        if probe := self.probe(moment):
            probe.draw(painter, view, theme)
        elif moment.viewing.hides_fit and len(spot := moment.viewing.probe or ()) == 2:
            draw_spot(painter, QPointF(*view.to_pixels(*spot)), theme)  # a question may be about it

    def _make_points(
        self, projection: Projection, share: float, view: ViewRect, theme: Theme
    ) -> Points:
        return Points(projection, projection.dataset.held_out(share), view, theme)

    def _slice_for(self, moment: Moment, fitted: Dataset) -> Projection:
        """The present slice. Where there is no slicing, one that stays equal through edits."""
        projection = self.projection(moment.experiment)
        return replace(projection, dataset=fitted) if projection.shows_all_inputs else projection

    def _draw_resamples(
        self, painter: QPainter, moment: Moment, view: ViewRect, theme: Theme
    ) -> None:
        dataset, fits = self.resamples
        shown = moment.dataset
        if dataset is None or not are_alike(dataset, shown) or dataset.classes != shown.classes:
            return
        colour = QColor(theme.ink)
        projection = self._slice_for(moment, dataset)
        colour.setAlphaF(0.35)
        for fit in fits:
            isolated = moment.isolated if len(fit.traces) > (moment.isolated or 1) else None
            subject = ShownFit(fit, dataset, -1, moment.settings.threshold, isolated, overlay=True)
            self._overlay(subject, projection, view, theme).draw_outline(painter, pen(colour, 1))

    def _draw_rivals(self, painter: QPainter, moment: Moment, view: ViewRect, theme: Theme) -> Key:
        """In place of the fit's bold line, which right code need not reach."""
        rivals, shown = self.rivals, moment.dataset
        if not rivals or not are_alike(rivals.dataset, shown) or moment.experiment.slice.along_z:
            return []
        ours, theirs = rival_pens(theme)
        key = [(theirs, tr("your code")), (ours, tr("ours, by the same descent"))]
        if (field := self.field(moment, view, theme)) and rivals.is_apart:
            key.append((pen(theme.muted, 1), tr("the fit that is shaded")))
            field.draw_outline(painter, key[-1][0])
        projection = self._slice_for(moment, rivals.dataset)
        for fit, line in ((rivals.ours, ours), (rivals.theirs, theirs)):
            threshold = moment.settings.threshold
            subject = ShownFit(fit, rivals.dataset, rivals.step, threshold, overlay=True)
            self._overlay(subject, projection, view, theme).draw_outline(painter, line)
        return key

    def _draw_pins(self, painter: QPainter, moment: Moment, view: ViewRect, theme: Theme) -> Key:
        key = []
        for number, pin in enumerate(moment.viewing.pins_for(moment.dataset)):
            dataset, settings = pin.run.experiment.dataset, pin.run.experiment.settings
            assert pin.run.fit is not None
            subject = ShownFit(pin.run.fit, dataset, pin.step, settings.threshold, overlay=True)
            key.append((pen(theme.pins[number], 2.2, dashed=number), pin.label))
            field = self._overlay(subject, self._slice_for(moment, dataset), view, theme)
            field.draw_outline(painter, key[-1][0])
        return key

    def _draw_key(
        self, painter: QPainter, key: Key, moment: Moment, view: ViewRect, theme: Theme
    ) -> None:
        if key:
            box = QRectF(0, 0, legend_width(key) + em(0.6), em(0.95 * len(key) + 0.5))
            box.moveBottomLeft(QPointF(em(0.4), view.height - em(0.4)))
            if self.projection(moment.experiment).is_on_labels:  # there the points line the bottom
                box.moveBottomRight(QPointF(view.width - em(0.4), 0.75 * view.height))
            painter.setPen(pen(theme.rule, 1))
            painter.setBrush(QColor(theme.paper))
            painter.drawRoundedRect(box, 4, 4)
            draw_legend(painter, box.topLeft() + QPointF(em(0.4), em(0.2)), key, theme)
