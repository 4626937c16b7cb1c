"""What is seen of a surface, and what it hides, by the floating horizon method.

Each column of pixels looks along one line over the floor. Walking that line away from the viewer,
the surface is seen where it climbs above, or sinks below, all of it that has come before.
"""

from typing import Any

import numpy as np

from logreg_gui.model.arrays import Floats, Mask
from logreg_gui.ui.three_d.camera import Camera
from logreg_gui.ui.three_d.scene import Plane, interpolated

CORNERS = np.array([[0.0, 1, 1, 0], [0, 0, 1, 1]])
LEEWAY = 0.006  # of the floor's side, so that a surface does not hide what lies on it


def stretch(camera: Camera, right: Floats) -> tuple[Floats, Floats]:
    """How far away the lines of these columns enter the floor, and leave it."""
    near, far = np.full_like(right, -np.inf), np.full_like(right, np.inf)
    for start, end in zip(camera.unturned(right, 0), camera.unturned(right, 1), strict=True):
        if abs(step := (end - start).flat[0] if right.size else 0) > 1e-9:
            ends = -start / step, (1 - start) / step
            near, far = np.maximum(near, np.minimum(*ends)), np.minimum(far, np.maximum(*ends))
    return near, np.maximum(far, near + 1e-6)


def is_behind_plane(camera: Camera, plane: Plane, right: Floats, away: Any, rise: Any) -> Mask:
    near, far = stretch(camera, right)
    first, last = (
        camera.rise(end, plane.heights_at(*camera.unturned(right, end))) for end in (near, far)
    )
    crossing = (rise - first) / (last - first)  # as a share of the way from near to far
    return np.asarray((crossing >= 0) & (crossing <= 1) & (crossing < (away - near) / (far - near)))


class Horizons:
    """The highest and the lowest that a surface has been, along each column (columns, samples)."""

    def __init__(self, grid: Floats, camera: Camera, columns: int, samples: int) -> None:
        self.camera = camera
        reach = camera.turned(*CORNERS)[0].max()
        self.right = np.linspace(-reach, reach, columns)
        self.near, self.far = stretch(camera, self.right)
        self._along = np.linspace(0, 1, samples, dtype=np.float32)
        heights = interpolated(grid, *self.spots(self._along))
        rises = camera.rise(_between(self.near, self.far, self._along), heights)
        self.upper = np.maximum.accumulate(rises, axis=1)
        self.lower = np.minimum.accumulate(rises, axis=1)

    def spots(self, along: Any) -> tuple[Floats, Floats]:
        """On the floor, at these shares of each column's way from near to far."""
        starts, ends = (self.camera.unturned(self.right, end) for end in (self.near, self.far))
        return _between(starts[0], ends[0], along), _between(starts[1], ends[1], along)

    def first_met(self, rises: Floats) -> Floats:
        """How far along each column the surface is first met at each rise (columns, rises).

        Above and below the surface it is that of the outline.
        """
        horizons = np.concatenate([self.lower[:, ::-1], self.upper], axis=1, dtype=float)
        rises = np.clip(rises, horizons[:, :1] + 1e-3, horizons[:, -1:] - 1e-3)
        # Stacked on one another, all the columns make one rising curve, and one look-up.
        offsets = np.arange(len(horizons))[:, None] * (np.ptp(horizons[:, [0, -1]]) + 1)
        along = np.tile(np.concatenate([self._along[::-1], self._along], dtype=float), len(offsets))
        met: Any = np.interp(rises + offsets, (horizons + offsets).ravel(), along)
        return np.asarray(met.astype(np.float32))

    def hides(self, right: Floats, away: Floats, rise: Floats, leeway: float) -> Mask:
        """Whether both columns beside a point do, by more than `leeway` pixels."""
        columns, samples = self.upper.shape
        place = np.nan_to_num((right / self.right[-1] + 1) / 2 * (columns - 1))
        column = place.clip(0, columns - 2).astype(np.intp) + np.array([[0], [1]])
        near, far = self.near[column], self.far[column]
        along = (away - LEEWAY * self.camera.sides[1] - near) / (far - near)
        sample = (np.nan_to_num(along).clip(0, 1) * (samples - 1)).astype(np.intp)
        lower, upper = self.lower[column, sample], self.upper[column, sample]
        return np.asarray(((rise > lower + leeway) & (rise < upper - leeway)).all(axis=0))

    def spot_at(self, across: float, down: float) -> tuple[float, float] | None:
        """Of the floor, under the part of the surface that a pixel shows."""
        right, rise = across - self.camera.centre[0], self.camera.centre[1] - down
        column = np.abs(self.right - right).argmin()
        is_on = self.lower[column, -1] < rise < self.upper[column, -1]
        if not is_on or abs(right) > self.right[-1]:
            return None
        x, y = self.spots(self.first_met(np.array([rise])))
        return float(x[column, 0]), float(y[column, 0])


def _between(starts: Floats, ends: Floats, along: Any) -> Floats:
    """In single precision, which is ample for pixels and twice as fast."""
    single: Any = np.array([starts, ends - starts], np.float32)[..., None]
    return np.asarray(single[0] + single[1] * along)
