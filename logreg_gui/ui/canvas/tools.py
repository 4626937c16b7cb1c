"""What a press, a move and a release do. A stroke lasts from the press to the release."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from PySide6.QtCore import QPointF, Qt

from logreg_gui.experiment.data import edits
from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.model.arrays import Floats, Ints
from logreg_gui.translation import mark, tr
from logreg_gui.ui.canvas.framing import panned
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.plotting.plot import ViewRect
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import px

REACH = 9  # pixels within which a point counts as hit
DRAG_START = 4  # pixels that a hand wobbles in a click
PUFF = 3  # points that the spray adds as it starts or moves on; held still, one for each frame


class Surface(Protocol):
    """What a stroke needs of the canvas."""

    session: Session
    view: ViewRect
    brush_radius: int

    @property
    def projection(self) -> Projection: ...
    def rows_near(self, pixel: QPointF, radius: float) -> Ints: ...
    def move_view(self, view: ViewRect) -> None: ...


class Stroke:
    def __init__(self, surface: Surface, pixel: QPointF) -> None:
        self.surface = surface
        self.pixel = pixel
        self.press()

    def press(self) -> None:
        """The button went down at `pixel`."""

    def move(self, pixel: QPointF) -> None:
        """The pointer moved with the button down."""

    def hold(self) -> None:
        """Called many times a second while the button is down."""

    def release(self) -> None:
        """The button came up."""

    def _may_edit(self) -> bool:
        """A stray click must not fail a task."""
        session = self.surface.session
        if session.viewing.offers("points") or session.moment.shows("tools"):
            return True
        session.notices.complain(tr("In this task the points stay as they are."))
        return False

    def _may_draw(self) -> bool:
        if not self._may_edit():
            return False
        if not self.surface.projection.can_draw:
            self.surface.session.notices.complain(
                tr("A spot here does not give every value of a row. Add rows in the Data tab.")
            )
        return self.surface.projection.can_draw

    def _add(self, label: str, across: Floats, down: Floats) -> None:
        surface = self.surface
        spots = surface.view.to_data(across, down)
        session, projection = surface.session, surface.projection
        viewing = session.viewing
        target = viewing.chosen_class if projection.dataset.classes else viewing.value
        X, y = projection.rows_at(*spots, target)
        session.edit_data(label, lambda dataset: edits.add_points(dataset, X, y))

    def _delete(self, label: str, rows: Ints) -> None:
        if len(rows) and self._may_edit():
            self.surface.session.edit_data(label, lambda data: edits.delete_points(data, rows))


class PointStroke(Stroke):
    """A click adds a point, on top of another too. Pressing on a point and moving drags it."""

    def press(self) -> None:
        self._row: int | None = None
        self._dragging = self._adds_on_release = False
        if not self._may_draw():
            return
        hits = self.surface.rows_near(self.pixel, px(REACH))
        if len(hits):
            self._row = int(hits[0])
            self._adds_on_release = True
        else:
            self._row = len(self.surface.projection.dataset)
            self._add_here()

    def move(self, pixel: QPointF) -> None:
        projection, view, row = self.surface.projection, self.surface.view, self._row
        if row is None or row >= len(projection.dataset):
            return
        if not self._dragging:
            if (pixel - self.pixel).manhattanLength() <= DRAG_START:
                return
            self._dragging = True
            self._adds_on_release = False
            spot = view.to_pixels(*(values[row] for values in projection.points))
            self._grip = QPointF(*spot) - self.pixel
        pixel = pixel + self._grip
        inside = np.clip([pixel.x()], 0, view.width), np.clip([pixel.y()], 0, view.height)
        X, y = projection.rows_at(*view.to_data(*inside), projection.dataset.y[row])

        def move_point(dataset: Dataset) -> Dataset:
            return edits.move_point(dataset, row, X[0], y[0])

        self.surface.session.edit_data(tr("Move point"), move_point)

    def release(self) -> None:
        if self._adds_on_release:
            self._add_here()

    def _add_here(self) -> None:
        self._add(tr("Add point"), np.array([self.pixel.x()]), np.array([self.pixel.y()]))


class DeleteStroke(Stroke):
    def press(self) -> None:
        self._delete(tr("Delete point"), self.surface.rows_near(self.pixel, px(REACH))[:1])


class SprayStroke(Stroke):
    def press(self) -> None:
        self._allowed = self._may_draw()
        self._random = np.random.default_rng(len(self.surface.projection.dataset))
        self._puff(PUFF)

    def move(self, pixel: QPointF) -> None:
        self.pixel = pixel
        if (pixel - self._last_puff).manhattanLength() > self.surface.brush_radius:
            self._puff(PUFF)

    def hold(self) -> None:
        self._puff(1)

    def _puff(self, count: int) -> None:
        self._last_puff = self.pixel
        view = self.surface.view
        radii = self.surface.brush_radius * self._random.random(count) ** 0.7
        angles = self._random.uniform(0, 2 * np.pi, count)
        across = self.pixel.x() + radii * np.cos(angles)
        down = self.pixel.y() + radii * np.sin(angles)
        inside = (across >= 0) & (across <= view.width) & (down >= 0) & (down <= view.height)
        if self._allowed and inside.any():
            self._add(tr("Spray"), across[inside], down[inside])


class EraseStroke(Stroke):
    def press(self) -> None:
        self.move(self.pixel)

    def move(self, pixel: QPointF) -> None:
        # A quick hand skips pixels, and must still erase all that it passed over.
        radius, path = self.surface.brush_radius, pixel - self.pixel
        shares = np.linspace(1, 0, int(2 * path.manhattanLength() / radius) + 1, endpoint=False)
        hits = [self.surface.rows_near(self.pixel + path * share, radius) for share in shares]
        self.pixel = pixel
        self._delete(tr("Erase"), np.unique(np.concatenate(hits)))


class SketchStroke(Stroke):
    def press(self) -> None:
        self._earlier = self.surface.session.viewing.sketch
        self._spots = [self.surface.view.to_data(self.pixel.x(), self.pixel.y())]

    def move(self, pixel: QPointF) -> None:
        self._spots.append(self.surface.view.to_data(pixel.x(), pixel.y()))
        self.surface.session.look(sketch=(*self._earlier, tuple(self._spots)))


class PanStroke(Stroke):
    def move(self, pixel: QPointF) -> None:
        shift = pixel - self.pixel
        self.pixel = pixel
        self.surface.move_view(panned(self.surface.view, shift.x(), shift.y()))


@dataclass(frozen=True)
class Tool:
    title: str
    tip: str
    key: str
    icon: str
    stroke: Callable[[Surface, QPointF], Stroke]
    cursor: Qt.CursorShape = Qt.CursorShape.CrossCursor
    has_brush: bool = False
    probes: bool = False


TOOLS = {
    "point": Tool(
        mark("Point"),
        mark(
            "Click to add a point of the chosen class. Drag one to move it; right-click to delete."
        ),
        "P",
        "cursor-default-click-outline",
        PointStroke,
    ),
    "spray": Tool(
        mark("Spray"),
        mark("Hold to spray points of the chosen class."),
        "S",
        "spray",
        SprayStroke,
        has_brush=True,
    ),
    "erase": Tool(
        mark("Erase"),
        mark("Sweep over points to erase them."),
        "E",
        "eraser",
        EraseStroke,
        has_brush=True,
    ),
    "probe": Tool(
        mark("Probe"),
        mark(
            "Point anywhere, or type a spot, to see how the fit gets from there to its prediction."
        ),
        "Q",
        "crosshairs-gps",
        Stroke,
        probes=True,
    ),
    "sketch": Tool(
        mark("Sketch"),
        mark("Draw the boundary that you expect. Shift+D clears it."),
        "D",
        "draw",
        SketchStroke,
    ),
    "pan": Tool(
        mark("Pan"),
        mark("Drag to move the view. So do two fingers on a trackpad, and the middle button."),
        "H",
        "hand-back-right-outline",
        PanStroke,
        Qt.CursorShape.OpenHandCursor,
    ),
}
