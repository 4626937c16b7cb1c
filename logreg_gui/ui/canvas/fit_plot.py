"""A plot of a moment's points and fit, with its axes and frame, for the canvas and for figures."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QPainter

from logreg_gui.experiment.documents.display import Edges
from logreg_gui.ui.canvas.along_z import as_shown
from logreg_gui.ui.canvas.framing import LABEL_SPAN, frame_data, with_equal_units
from logreg_gui.ui.canvas.grid import draw_grid
from logreg_gui.ui.canvas.layers import Layers, Resamples
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import Plot, ViewRect
from logreg_gui.ui.plotting.recording import Drawing
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.common import em, shortened

if TYPE_CHECKING:
    from logreg_gui.ui.canvas.explanations.explainer import Explainer

MOST_NAMED_LEVELS = 30


class Pictured(NamedTuple):
    """All that a figure needs to show what a plot shows."""

    moment: Moment
    edges: Edges | None
    resamples: Resamples


class FitPlot(Plot):
    def __init__(self, moment: Moment, theme: Theme) -> None:
        super().__init__(theme)
        self.layers = Layers()
        self.moment = self.shown = moment  # they differ where z is the axis
        self.frame: ViewRect | None = (
            None  # kept in view through resizes, until a person moves away
        )
        self._axes_of: object = None
        self.explainer: Explainer | None = None  # made when first wanted

    @property
    def projection(self) -> Projection:
        return self.layers.projection(self.shown.experiment)

    @property
    def edges(self) -> Edges:
        view = self.frame or self.view
        return float(view.left), float(view.right), float(view.bottom), float(view.top)

    @property
    def subject(self) -> Pictured:
        return Pictured(self.moment, self.edges, self.layers.resamples)

    def show_edges(self, edges: Edges | None) -> None:
        if edges:
            self.set_frame(ViewRect(*edges))

    def take(self, moment: Moment) -> bool:
        """Make `moment` the one to draw, and say whether the axes are new."""
        before = self.moment
        self.moment = moment
        self.shown = as_shown(moment)
        along_z = moment.experiment.slice.along_z
        axes_of = moment.dataset.source, self.projection.axes, along_z and moment.classifier + 1
        are_new = axes_of != self._axes_of
        self._axes_of = axes_of
        if are_new or along_z:
            self._label_axes()
        if are_new or (along_z and self.frame and moment.run.outcome is not before.run.outcome):
            self.fit_to_data()
        self._explain()
        return are_new

    def make_query(self) -> Query | None:
        """For slow work. A figure has none, and waits."""
        return None

    def draw(self, painter: QPainter) -> None:
        self.layers.draw(painter, self.shown, self.view, self.theme, self._draw_under_points)
        self._draw_over_points(painter)

    def contents(self) -> Drawing:
        """The layers need no widget, so their work too is left to whoever paints them."""
        layers, shown, view, theme = Layers(), self.shown, self.view, self.theme
        layers.resamples, layers.curve_alone = self.layers.resamples, self.layers.curve_alone
        under, over = map(self.recorded_in_view, (self._draw_under_points, self._draw_over_points))

        def draw(painter: QPainter) -> None:
            layers.draw(painter, shown, view, theme, under)
            over(painter)

        return draw

    def fit_to_data(self) -> None:
        projection = self.projection
        if projection.slice.along_z:  # by the last iterate, so that z is seen to spread out
            last = as_shown(replace(self.moment, outcome=self.moment.run.outcome))
            projection = Projection(last.dataset, projection.slice)
        self.set_frame(frame_data(projection))

    def set_frame(self, frame: ViewRect) -> None:
        self.frame = frame
        self.view_resized()

    def set_view(self, view: ViewRect) -> None:
        if self.projection.is_on_labels:  # 0 and 1 are all that there is to see
            view = replace(view, bottom=LABEL_SPAN[0], top=LABEL_SPAN[1])
        super().set_view(view)

    def view_resized(self) -> None:
        view, projection = self.frame or self.view, self.projection
        is_round = projection.is_plane and not any(projection.levels)
        if self.frame and is_round and not self.moment.viewing.comparison:
            view = with_equal_units(view, max(self.box.width(), 1), max(self.box.height(), 1))
        self.set_view(view)

    def _explain(self) -> None:
        if self.moment.viewing.explanation and not self.explainer:
            from logreg_gui.ui.canvas.explanations.explainer import Explainer  # not at start-up

            self.explainer = Explainer(self, self.make_query())
        if self.explainer:
            self.explainer.show_moment(self.moment, self.shown, self._axes_of)
            self.layers.curve_alone = self.explainer.is_about_curve

    def _draw_under_points(self, painter: QPainter) -> None:
        if self.moment.viewing.grid:
            draw_grid(painter, self)
        if self.explainer:
            self.explainer.draw_marks(painter)

    def _draw_over_points(self, painter: QPainter) -> None:
        if self.explainer:
            self.explainer.inset.draw_result(painter)

    def _label_axes(self) -> None:
        projection = self.projection
        sides = ("bottom", "left")
        all_levels = [*projection.levels, ()][:2]
        for side, title, levels in zip(sides, projection.titles(), all_levels, strict=True):
            self.set_axis_title(side, shortened(title, 50))
            ticks = [(code, shortened(level, 12)) for code, level in enumerate(levels)]
            every = 1 + len(ticks) // MOST_NAMED_LEVELS
            self.axes[side].setTicks([ticks[::every]] if levels else None)
        if projection.is_on_labels:  # not by their spacing, which a wide view would make millions
            self.axes["left"].setTicks([[(n / 5, f"{n / 5:g}") for n in range(6)]])
        # A width that followed the ticks would shift the view.
        letters = min(max(map(len, all_levels[1]), default=0), 12)
        width = max(3.8, 1.9 + 0.55 * letters)
        self.axes["left"].setWidth(em(width))
