"""The layers of the canvas for one moment and view. Each is rebuilt only when it would differ."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtGui import QPainter

from logreg_gui.experiment.experiment import Experiment
from logreg_gui.ui.canvas.field import Field
from logreg_gui.ui.canvas.points import Points
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.plot import View
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.theme import Theme

Layer = TypeVar("Layer")


class Scene:
    def __init__(self) -> None:
        self._built: dict[str, tuple[object, Any]] = {}

    def projection(self, experiment: Experiment) -> Projection:
        dataset = experiment.dataset
        return self._layer("projection", dataset, lambda: Projection(dataset))

    def points(self, experiment: Experiment, view: View, theme: Theme) -> Points:
        return self._layer(
            "points",
            (experiment.dataset, experiment.settings.held_out, view, theme),
            lambda: Points(self.projection(experiment), experiment.held_out, view, theme),
        )

    def field(self, moment: Moment, view: View, theme: Theme) -> Field | None:
        if (fit := moment.fit) is None:
            return None
        return self._layer(
            "field",
            (fit, moment.step, moment.settings.threshold, view, theme),
            lambda: Field(fit, moment, self.projection(moment.experiment), view, theme),
        )

    def draw(self, painter: QPainter, moment: Moment, view: View, theme: Theme) -> None:
        field, points = self.field(moment, view, theme), self.points(moment.experiment, view, theme)
        if field:
            field.draw_shades(painter)
        points.draw(painter)
        if moment.outcome:
            points.draw_rings(painter, moment.outcome)
        if field:
            field.draw_lines(painter)

    def _layer(self, name: str, key: object, build: Callable[[], Layer]) -> Layer:
        if name not in self._built or self._built[name][0] != key:
            self._built[name] = key, build()
        layer: Layer = self._built[name][1]
        return layer
