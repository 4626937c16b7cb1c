"""What a picture in three dimensions shows. All of it lies in a box whose sides run from 0 to 1."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QPen

from logreg_gui.experiment.documents.display import Angle
from logreg_gui.model.arrays import Floats
from logreg_gui.ui.plotting.markers import Marker
from logreg_gui.ui.views.ticks import linear_axis

Pixels = NDArray[np.uint32]
USUAL_ANGLE = -30.0, 25.0
# Those to start from. Seen square on, one side of the floor would have no room for its ticks.
TURNS = np.array([turn for turn in range(-160, 161, 10) if 20 <= turn % 90 <= 70], float)


@dataclass(frozen=True)
class Scale:
    """One side of the box, in the units of what it measures."""

    title: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]

    @classmethod
    def ticked(cls, title: str, low: float, high: float) -> "Scale":
        axis = linear_axis(low, high, most=6, margin=0)
        return cls(title, axis.low, axis.high, axis.ticks)

    def share(self, values: Any) -> Any:
        return (values - self.low) / (self.high - self.low)

    def value(self, shares: Any) -> Any:
        return self.low + shares * (self.high - self.low)


@dataclass(frozen=True, eq=False)
class Surface:
    """Samples (y, x) over the whole floor, the outer ones on its edges."""

    heights: Floats
    colours: Pixels
    flat_colours: Pixels  # those of the flat picture

    def heights_at(self, x: Any, y: Any) -> Floats:
        """Between the samples it is bilinear. Off the floor it is not a number."""
        is_on = on_floor(x, y)
        heights = interpolated(self.heights, np.where(is_on, x, 0), np.where(is_on, y, 0))
        return np.where(is_on, heights, np.nan)

    def draped(self, x: Floats, y: Floats) -> Floats:
        """A line over the floor as one on the surface (3, points)."""
        return np.array([x, y, self.heights_at(x, y)])


@dataclass(frozen=True)
class Plane:
    """A translucent plane over the whole floor."""

    height: float  # over the corner (0, 0)
    slopes: tuple[float, float] = 0.0, 0.0
    opacity: float = 0.16
    label: str = ""

    def heights_at(self, x: Any, y: Any) -> Any:
        return self.height + self.slopes[0] * x + self.slopes[1] * y


@dataclass(frozen=True, eq=False)
class Line:
    role: str
    pen: QPen
    points: Floats  # (3, count), broken by not-a-number. Each is seen or hidden by itself
    shows_through: bool = False  # faintly, where it is hidden
    is_in_flat: bool = True  # or it fades in with the tilt


@dataclass(frozen=True, eq=False)
class Marks:
    marker: Marker
    points: Floats  # (3, count)
    label: str = ""  # of the first


@dataclass(frozen=True, eq=False)
class Scene:
    scales: tuple[Scale, Scale, Scale]
    surface: Surface | None = None
    plane: Plane | None = None
    lines: tuple[Line, ...] = ()
    marks: tuple[Marks, ...] = ()
    aspect: float = 1.0  # the floor's width over its depth
    angle: Angle = USUAL_ANGLE  # that shows it well
    key: tuple[tuple[QPen, str], ...] = ()  # to the lines that need one


def on_floor(x: Any, y: Any) -> Any:
    return (np.abs(x - 0.5) <= 0.5 + 1e-9) & (np.abs(y - 0.5) <= 0.5 + 1e-9)


def cells(shape: tuple[int, ...], x: Any, y: Any) -> tuple[Any, Any, Any]:
    """For spots on the floor: the flat index of a grid's sample, and how far past it they lie."""
    rows, columns = shape
    x, y = x * (columns - 1), y * (rows - 1)
    # Unlike clip, these give a cell for a spot that is not a number.
    column, row = (np.fmin(np.fmax(np.floor(v), 0), n - 2) for v, n in ((x, columns), (y, rows)))
    return (row * columns + column).astype(np.intp), x - column, y - row


def interpolated(grid: Floats, x: Any, y: Any) -> Floats:
    index, right, back = cells(grid.shape, x, y)
    flat, columns = grid.astype(right.dtype).ravel(), grid.shape[1]
    steps = np.diff(flat)
    front = flat.take(index) + right * steps.take(index)
    rear = flat[columns:].take(index) + right * steps[columns:].take(index)
    return np.asarray(front + back * (rear - front))


def segments(starts: Floats, ends: Floats, pieces: int = 1) -> Floats:
    """Straight lines between points (n, count), as one broken line."""
    along = np.append(np.linspace(0, 1, pieces + 1), np.nan)
    points: Floats = starts[..., None] + (ends - starts)[..., None] * along
    return points.reshape(len(starts), -1)
