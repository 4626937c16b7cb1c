"""Paints a scene. It touches no widget, so any thread may call it on an image of its own."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from logreg_gui.experiment.documents.display import Angle
from logreg_gui.model.arrays import Floats, Mask
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.markers import Marker, stamp
from logreg_gui.ui.plotting.plot import draw_legend, draw_line, pen
from logreg_gui.ui.three_d.box import draw_scales, draw_walls, fill, text_box, write
from logreg_gui.ui.three_d.camera import Camera, Tilt
from logreg_gui.ui.three_d.scene import Line, Marks, Plane, Scene
from logreg_gui.ui.three_d.shading import draw_surface
from logreg_gui.ui.three_d.sight import CORNERS, Horizons, is_behind_plane
from logreg_gui.ui.widgets.common import em, px, scaled_font

COLUMNS, SAMPLES = 420, 150  # at which the surface is looked at, across and into the picture
BESIDE = (0, 1), (0, -1), (1, 0), (-1, 0)  # a mark: below, above, right and left
THROUGH = 0.45  # the opacity of what shows through the surface


@np.errstate(all="ignore")
def paint(
    painter: QPainter,
    area: QRectF,
    scene: Scene,
    angle: Angle,
    theme: Theme,
    tilt: Tilt | None = None,
    detail: float = 1,
) -> None:
    """Over whatever is there. A `detail` above 1 is for print, and takes longer."""
    camera = Camera.framing(area, scene.aspect, angle, tilt)
    picture = _Picture(painter, area, scene, camera, theme, tilt.share if tilt else 1, detail)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    picture.draw()
    painter.restore()


def horizons_of(scene: Scene, camera: Camera, detail: float = 1) -> Horizons | None:
    if scene.surface is None:
        return None
    columns = min(COLUMNS, math.hypot(*camera.sides[:2]) / 1.6 + 2)
    return Horizons(scene.surface.heights, camera, int(columns * detail), int(SAMPLES * detail))


class _Picture:
    def __init__(
        self,
        painter: QPainter,
        area: QRectF,
        scene: Scene,
        camera: Camera,
        theme: Theme,
        risen: float,
        detail: float,
    ) -> None:
        self._painter, self._area = painter, area
        self._scene, self._camera, self._theme = scene, camera, theme
        self._risen = risen
        self._horizons = horizons_of(scene, camera, detail)

    def draw(self) -> None:
        painter, scene = self._painter, self._scene
        painter.setOpacity(self._risen)
        draw_walls(painter, scene, self._camera, self._theme)
        painter.setOpacity(1)
        self._draw_sheets()
        for line in scene.lines:
            self._draw_line(line)
        if scene.plane:
            self._draw_rim(scene.plane)
        self._draw_marks(scene.marks)
        painter.setOpacity(min(1, 4 * self._risen))
        draw_scales(painter, self._area, scene, self._camera, self._theme)
        draw_legend(painter, self._area.topLeft() + QPointF(em(1), 0), [*scene.key], self._theme)

    def _draw_sheets(self) -> None:
        plane, surface, tint = self._scene.plane, self._scene.surface, QColor(self._theme.muted)
        if plane:
            tint.setAlphaF(plane.opacity * self._risen)
            x, y = CORNERS
            fill(self._painter, self._camera.to_pixels(x, y, plane.heights_at(x, y)), tint)
        if surface and self._horizons:
            veil = (plane, tint) if plane else None
            draw_surface(self._painter, surface, self._horizons, veil, self._risen)

    def _draw_rim(self, plane: Plane) -> None:
        along = np.linspace(0, 4, 241)
        x, y = (np.interp(along, range(5), [*each, each[0]]) for each in CORNERS)
        points = np.array([x, y, plane.heights_at(x, y)])
        self._draw_line(Line("rim", pen(self._theme.faint, 1), points, is_in_flat=False))
        self._label(points[:, self._camera.turned(x, y)[0].argmax()], plane.label, (1, 0))

    def _draw_line(self, line: Line) -> None:
        opacity = 1 if line.is_in_flat else self._risen
        across, down = self._camera.to_pixels(*line.points)
        hidden = self._is_hidden(line.points, px(1))
        if line.shows_through and hidden.any():
            joined = hidden | np.roll(hidden, 1) | np.roll(hidden, -1)
            self._painter.setOpacity(opacity * THROUGH * 0.8)
            draw_line(self._painter, line.pen, np.where(joined, across, np.nan), down)
        self._painter.setOpacity(opacity)
        draw_line(self._painter, line.pen, np.where(hidden, np.nan, across), down)

    def _draw_marks(self, all_marks: tuple[Marks, ...]) -> None:
        """Those behind the surface, then those behind the plane, then those in plain sight."""
        if not all_marks:
            return
        plane, points = self._scene.plane, np.concatenate([m.points for m in all_marks], axis=1)
        across, down = self._camera.to_pixels(*points)
        layers = np.full(len(across), 2)
        if plane:
            right, away = self._camera.turned(*points[:2])
            rise = self._camera.rise(away, points[2])
            layers[is_behind_plane(self._camera, plane, right, away, rise)] = 1
        # Most points lie just under or over h, and belong to it. So they sink in as balls would.
        raised = points + np.array([[0], [0], [0.035]])
        layers[self._is_hidden(points, px(4)) & self._is_hidden(raised, px(4))] = 0
        owners = np.repeat(range(len(all_marks)), [m.points.shape[1] for m in all_marks])
        for layer, opacity in enumerate((THROUGH, 1 - plane.opacity if plane else 1, 1)):
            self._painter.setOpacity(1 - (1 - opacity) * self._risen)
            for owner in np.unique(owners[layers == layer]):
                members = (layers == layer) & (owners == owner)
                stamp(
                    self._painter,
                    self._sized(all_marks[owner].marker),
                    across[members],
                    down[members],
                )
        for marks in all_marks:
            if marks.label:
                self._label(marks.points[:, 0], marks.label, *BESIDE)

    def _sized(self, marker: Marker) -> Marker:
        """Smaller in a small box, where the points stand closer than on the flat canvas."""
        scale = np.clip(math.hypot(*self._camera.sides[:2]) / em(30), 0.65, 1)
        scale = round(1 + self._risen * (float(scale) - 1), 1)
        return replace(marker, size=scale * marker.size, width=scale * marker.width)

    def _is_hidden(self, points: Floats, leeway: float) -> Mask:
        if self._horizons is None:
            return np.zeros(points.shape[1], bool)
        right, away = self._camera.turned(*points[:2])
        return self._horizons.hides(right, away, self._camera.rise(away, points[2]), leeway)

    def _label(self, point: Floats, text: str, *ways: tuple[float, float]) -> None:
        """In the first of the `ways` that hides least of the optimizer's path."""
        if not text:
            return
        painter, at = self._painter, np.array(self._camera.to_pixels(*point))
        painter.setFont(scaled_font(0.95, bold=True))
        boxes = (text_box(painter, text, at + em(0.55) * way, way) for way in np.array(ways))
        box = min(boxes, key=self._path_under)
        box.translate(QPointF(min(self._area.right() - box.right(), 0), 0))
        painter.setOpacity(0.75 * self._risen)
        painter.fillRect(box, QColor(self._theme.paper))
        painter.setOpacity(self._risen)
        painter.setPen(QColor(self._theme.ink))
        write(painter, self._area, box, text)

    def _path_under(self, box: QRectF) -> int:
        count = 0
        for line in self._scene.lines:
            if line.role in ("path", "ahead"):
                across, down = self._camera.to_pixels(*line.points)
                is_level = (box.top() < down) & (down < box.bottom())
                count += int((is_level & (box.left() < across) & (across < box.right())).sum())
        return count
