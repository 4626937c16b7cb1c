"""What the explanations have in common."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from logreg_gui.model.arrays import Floats, Ints, Mask
from logreg_gui.model.fitting.preparation import targets_of
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import ViewRect
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.common import shortened

MOST_MARKED = 120  # points; more marks than that hide each other


class Explanation(ABC):
    """Worked out once for an outcome, on any thread, from its training rows."""

    title: ClassVar[str]  # translated where it is shown
    result: str
    note: str
    tallest = 1.3  # that its figure may be, in widths

    def __init__(self, moment: Moment, shown: Moment) -> None:
        """`shown` is the moment as the canvas has it, which differs where z is the axis."""
        assert moment.outcome is not None
        assert shown.outcome is not None
        self.moment, self.outcome, self.fit = moment, moment.outcome, moment.outcome.fit
        self.rows = np.flatnonzero(~self.outcome.experiment.held_out)
        self.projection = Projection(shown.outcome.experiment.dataset, shown.experiment.slice)
        self.has_curve = has_curve(shown)
        y = self.outcome.experiment.dataset.y
        self.targets = targets_of(y, self.fit.classes)[moment.classifier]  # of all rows
        self.h = self.fit.family.hypothesis(self.outcome.z[:, moment.classifier])
        self.pointed: int | None = None  # a row; this alone changes afterwards
        self.work_out()

    @classmethod
    def obstacle(cls, moment: Moment) -> str:
        """Why it does not apply to the moment's fit."""
        return ""

    @abstractmethod
    def work_out(self) -> None: ...

    @abstractmethod
    def draw_marks(self, painter: QPainter, view: ViewRect, theme: Theme, asks: bool) -> None:
        """On the canvas, under the points. While a scene `asks`, without what answers it."""

    @abstractmethod
    def draw_figure(self, painter: QPainter, area: QRectF, theme: Theme) -> None: ...

    def _spots(self, rows: Ints, view: ViewRect) -> tuple[Floats, Floats]:
        """Of these points, in pixels. Against z, at their labels and not as they are spread."""
        x, y = self.projection.points
        y = self.targets if self.has_curve else y
        across, down = np.clip(view.to_pixels(x[rows], y[rows]), -1e4, 1e4)
        return across, down

    def _colours(self, theme: Theme, sides: Mask) -> list[QColor]:
        both = theme.side_colours(self.moment.sides)
        return [both[side] for side in sides.tolist()]

    def _about_class(self) -> str:
        if not self.moment.is_multiclass:
            return ""
        name = shortened(self.moment.run.positives[self.moment.classifier].name, 14)
        return tr("“{name}” against the rest.", name=name)


def has_curve(shown: Moment) -> bool:
    """Whether each point stands straight above or below its own h."""
    projection = Projection(shown.dataset, shown.experiment.slice)
    return projection.shows_all_inputs and not (projection.is_plane or shown.is_multiclass)
