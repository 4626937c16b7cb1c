"""The scene of what a flat plot shows now. It is built again only when it would differ."""

from dataclasses import replace

from logreg_gui.ui.canvas.fit_plot import FitPlot
from logreg_gui.ui.canvas.tilting import can_lift, has_surface, is_lifted, is_tilted
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.three_d.cost import cost_scene
from logreg_gui.ui.three_d.ground import Ground
from logreg_gui.ui.three_d.hypothesis import hypothesis_scene
from logreg_gui.ui.three_d.lift import lift_scene
from logreg_gui.ui.three_d.scene import Scene
from logreg_gui.ui.views.descent.cost_map import CostMapView
from logreg_gui.ui.widgets.choice import Choice


class CanvasSource:
    def __init__(self, plot: FitPlot) -> None:
        self._plot = plot
        self._built: tuple[object, Scene] | None = None
        self._is_lifted = False

    def __call__(self) -> Scene | None:
        subject, theme = self._plot.subject, self._plot.theme
        moment = subject.moment
        if not has_surface(moment):  # the canvas paints new data before its cover is taken off
            return None
        if is_tilted(moment) or not can_lift(moment):  # on its way down it stays what it was
            self._is_lifted = is_lifted(moment)
        key = _appearance(moment), subject[1:], theme, self._is_lifted
        if self._built is None or key != self._built[0]:
            build = lift_scene if self._is_lifted else hypothesis_scene
            self._built = key, build(Ground(subject, theme))
        return self._built[1]


class CostSource:
    def __init__(self, view: CostMapView) -> None:
        self._view = view
        self._built: tuple[object, Scene] | None = None

    def __call__(self) -> Scene | None:
        chart = self._view.chart
        if chart.map is None:
            return None
        titles = axis_titles(self._view)
        key = chart.map, chart.path.tobytes(), chart.step, titles, chart.theme
        if self._built is None or key != self._built[0]:
            self._built = key, cost_scene(chart.map, chart.path, chart.step, titles, chart.theme)
        return self._built[1]


def axis_titles(view: CostMapView) -> list[str]:
    """Of the two parameters, and of J."""
    parameters = (choice.currentText() for choice in view.findChildren(Choice))
    return [*parameters, view.session.moment.say("J(θ)")]


def _appearance(moment: Moment) -> object:
    viewing = replace(moment.viewing, term=None, row=None, angle=None, three_d=True)
    return moment.experiment, moment.fit, moment.step, moment.outcome, viewing
