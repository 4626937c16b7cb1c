"""What the canvas's two pictures share: its frame as their floor, its field and its points."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from PySide6.QtGui import QColor, QPen

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.documents.display import Angle, are_alike
from logreg_gui.model.arrays import Floats, Ints, fixed_sample
from logreg_gui.ui.canvas.field import Field, ShownFit
from logreg_gui.ui.canvas.fit_plot import MOST_NAMED_LEVELS, Pictured
from logreg_gui.ui.canvas.framing import ALIKE
from logreg_gui.ui.canvas.points import kinds_of, marker_size, mistake_ring
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.canvas.tilting import MOST_TILTED_POINTS
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.markers import point_marker
from logreg_gui.ui.plotting.plot import ViewRect, pen
from logreg_gui.ui.three_d.scene import TURNS, USUAL_ANGLE, Marks, Scale, on_floor, segments
from logreg_gui.ui.widgets.common import px, shortened

FIELD_SIDE = 640  # the field is sampled as on a canvas of so many pixels
Outline = tuple[str, QPen, Floats]  # a role, and a line over the floor (2, points)


class Ground:
    def __init__(self, subject: Pictured, theme: Theme) -> None:
        assert subject.edges is not None
        self.moment, self.theme = subject.moment, theme
        self._resamples = subject.resamples
        self.projection = Projection(self.moment.dataset, self.moment.experiment.slice)
        side = FIELD_SIDE * max(px(1) / 1.5, 1)
        self._view = ViewRect(*subject.edges, side, side)
        self.scales = self._scale(0, *subject.edges[:2]), self._scale(1, *subject.edges[2:])
        rows = fixed_sample(len(self.moment.dataset), MOST_TILTED_POINTS)
        spots = self._on_floor(*(each[rows] for each in self.projection.points))
        self.rows: Ints = rows[on_floor(*spots)]
        self.spots = spots[:, on_floor(*spots)]

    @property
    def aspect(self) -> float:
        """Circles stay round where they are on the canvas."""
        across, up = (scale.high - scale.low for scale in self.scales)
        return across / up if 1 / ALIKE < across / up < ALIKE else 1.0

    @cached_property
    def field(self) -> Field | None:
        moment = self.moment
        if moment.fit is None:
            return None
        dataset, threshold = moment.run.experiment.dataset, moment.settings.threshold
        return self._field(ShownFit(moment.fit, dataset, moment.step, threshold, moment.isolated))

    @cached_property
    def key(self) -> tuple[tuple[QPen, str], ...]:
        pins = enumerate(self.moment.viewing.pins_for(self.moment.dataset))
        return tuple((pen(self.theme.pins[n], 2.2, dashed=n), pin.label) for n, pin in pins)

    def outlines(self) -> list[Outline]:
        """The boundaries of the resamples, the fit and the pins."""
        moment, theme, field = self.moment, self.theme, self.field
        outlines = []
        dataset, fits = self._resamples
        if dataset and self._suits(dataset) and moment.isolated is None:
            (faint := QColor(theme.ink)).setAlphaF(0.35)
            for fit in fits:
                shown = ShownFit(fit, dataset, -1, moment.settings.threshold, overlay=True)
                outlines += self._overlay(shown, pen(faint, 1))
        for line in field.lines if field else ():
            if line.role == "boundary":
                outlines.append((line.role, line.pen, self._from_pixels(line.across, line.down)))
        for pin, (line_pen, _) in zip(
            moment.viewing.pins_for(moment.dataset), self.key, strict=True
        ):
            pinned = pin.run.experiment
            assert pin.run.fit is not None
            shown = ShownFit(pin.run.fit, pinned.dataset, pin.step, pinned.settings.threshold)
            outlines += self._overlay(shown, line_pen)
        return outlines

    def sketch(self) -> list[Outline]:
        line = pen(self.theme.highlight, self.theme.boundary_width, dashed=3)
        strokes = (self._on_floor(*np.array(each).T) for each in self.moment.viewing.sketch)
        return [("sketch", line, np.where(on_floor(*each), each, np.nan)) for each in strokes]

    def marks(self, heights: Floats) -> list[Marks]:
        """The points at these heights, with rings around the mistakes."""
        moment, theme, points = self.moment, self.theme, np.vstack([self.spots, heights])
        kinds, looks = kinds_of(self.rows, self.projection, moment, theme)
        groups = 2 * kinds + moment.dataset.held_out(moment.settings.held_out)[self.rows]
        size, marks = marker_size(len(self.rows), theme), []
        for group in np.unique(groups).tolist():
            shape, colour = looks[group // 2]
            marker = point_marker(theme, shape, colour.name(), size, bool(group % 2))
            if not (moment.dataset.classes or group % 2):  # or it would be lost on a like colour
                marker = replace(marker, edge=theme.ink)
            marks.append(Marks(marker, points[:, groups == group]))
        outcome = moment.shown_outcome
        if outcome and outcome.experiment.dataset is moment.dataset:
            wrong = points[:, outcome.wrong[self.rows]]
            marks.append(Marks(mistake_ring(size, wrong.shape[1], theme), wrong))
        return marks

    def stems(self, starts: Floats, ends: Floats) -> Floats:
        """Upright lines at the points, between two heights."""
        return segments(np.vstack([self.spots, starts]), np.vstack([self.spots, ends]), 10)

    def angle_facing(self, heights: Floats) -> Angle:
        """With the high points behind, where their surface hides the least."""
        if not len(heights):
            return USUAL_ANGLE
        x, y = self.spots @ (heights - heights.mean())
        # Not straight behind: a ramp shows its slope best from the side.
        off = np.abs((np.degrees(np.arctan2(-x, y)) - TURNS + 180) % 360 - 180)
        is_level = np.hypot(x, y) < 0.05 * np.abs(heights - heights.mean()).sum() + 1e-9
        turn = TURNS[(np.abs(off - 60) + 0.1 * np.abs(TURNS)).argmin()]
        return USUAL_ANGLE if is_level else (float(turn), USUAL_ANGLE[1])

    def _scale(self, side: int, low: float, high: float) -> Scale:
        scale = Scale.ticked(shortened(self.projection.titles()[side], 30), low, high)
        if levels := self.projection.levels[side]:
            named = [(code, shortened(level, 12)) for code, level in enumerate(levels)]
            named = [tick for tick in named if low <= tick[0] <= high]
            return replace(scale, ticks=tuple(named[:: 1 + len(named) // MOST_NAMED_LEVELS]))
        return scale

    def _suits(self, dataset: Dataset) -> bool:
        shown = self.moment.dataset
        return are_alike(dataset, shown) and dataset.classes == shown.classes

    def _field(self, shown: ShownFit) -> Field:
        return Field(shown, self.projection, self._view, self.theme)

    def _overlay(self, shown: ShownFit, line_pen: QPen) -> list[Outline]:
        lines = self._field(replace(shown, overlay=True)).lines
        return [("overlay", line_pen, self._from_pixels(each.across, each.down)) for each in lines]

    def _on_floor(self, x: Floats, y: Floats) -> Floats:
        return np.array([self.scales[0].share(x), self.scales[1].share(y)])

    def _from_pixels(self, across: Floats, down: Floats) -> Floats:
        return np.array([across / self._view.width, 1 - down / self._view.height])
