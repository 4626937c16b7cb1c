"""The pointer and the keys on a tilted picture. A drag turns it, and the rest goes to the plot."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from logreg_gui.experiment.documents.display import ELEVATIONS, Angle
from logreg_gui.ui.plotting.key_pointer import ARROWS, CLICKS
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.three_d.cover import Cover
from logreg_gui.ui.three_d.painting import horizons_of
from logreg_gui.ui.three_d.scene import Scene, on_floor
from logreg_gui.ui.widgets.common import px

Type = QEvent.Type
Button = Qt.MouseButton
DEGREES_PER_PIXEL = 0.3
KEY_STEP = 5  # degrees
REACH = 8  # pixels, within which a click is on a point


def turned(angle: Angle, right: float, down: float) -> Angle:
    """The near side of the box follows the hand."""
    elevation = min(max(angle[1] + down, ELEVATIONS[0]), ELEVATIONS[1])
    return round((angle[0] - right + 180) % 360 - 180, 1), round(float(elevation), 1)


class Turning(QObject):
    moved = Signal(object)  # the angle during a drag, which the session hears of only at its end

    def __init__(self, cover: Cover, session: Session, focus: QWidget, is_canvas: bool) -> None:
        super().__init__(cover)
        self._cover, self._session = cover, session
        self._is_canvas = is_canvas
        self._grip: tuple[QPointF, Angle] | None = None
        self._is_sketching = self.is_turning = False
        cover.setMouseTracking(True)
        cover.setCursor(Qt.CursorShape.OpenHandCursor)
        for widget in (cover, cover.plot, focus):
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent | QMouseEvent | QWheelEvent) or self._cover.isHidden():
            return False
        if isinstance(event, QKeyEvent):
            return event.type() == Type.KeyPress and self._press_key(Qt.Key(event.key()))
        if watched is not self._cover:
            return False
        if scene := self._cover.source():
            if isinstance(event, QWheelEvent):
                self._zoom(scene, event)
            elif event.type() == Type.MouseMove:
                self._move(scene, event.position())
            elif event.type() == Type.MouseButtonRelease:
                self._release(scene, event)
            else:
                self._press(scene, event)
        return True

    def _press_key(self, key: Qt.Key) -> bool:
        """Enter and Delete would act at the flat picture's pointer, which is out of sight."""
        if key in ARROWS and (scene := self._cover.source()):
            angle = self._session.viewing.angle or scene.angle
            self._session.look(angle=turned(angle, *(KEY_STEP * way for way in ARROWS[key])))
        return key in ARROWS or key in CLICKS

    def _press(self, scene: Scene, event: QMouseEvent) -> None:
        self._cover.plot.setFocus()
        self._is_sketching = self._tool == "sketch" and event.button() == Button.LeftButton
        if self._is_sketching:
            self._send(Type.MouseButtonPress, self._on_plane(scene, event.position()))
        else:
            self._grip = event.position(), self._cover.angle or scene.angle

    def _move(self, scene: Scene, pixel: QPointF) -> None:
        if self._is_sketching:
            self._send(Type.MouseMove, self._on_plane(scene, pixel))
        elif self._grip:
            shift = pixel - self._grip[0]
            self.is_turning |= shift.manhattanLength() >= QApplication.startDragDistance() / 2
            if self.is_turning:
                shift *= DEGREES_PER_PIXEL
                self.moved.emit(turned(self._grip[1], shift.x(), shift.y()))
        elif self._tool == "probe" and (flat := self._pointed(scene, pixel, snaps=False)):
            self._send(Type.MouseMove, flat)

    def _release(self, scene: Scene, event: QMouseEvent) -> None:
        if self._is_sketching:
            self._send(Type.MouseButtonRelease, self._on_plane(scene, event.position()))
        elif self.is_turning:
            self._session.look(angle=self._cover.angle)
        elif self._grip and (flat := self._pointed(scene, event.position(), self._is_canvas)):
            for kind in (Type.MouseButtonPress, Type.MouseButtonRelease):
                self._send(kind, flat, event.button())
        self._grip, self._is_sketching, self.is_turning = None, False, False

    def _zoom(self, scene: Scene, event: QWheelEvent) -> None:
        """About the middle of the floor."""
        at, pixels = self._cover.flat_pixel(scene, 0.5, 0.5), QPoint()
        keys, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
        self._cover.plot.wheelEvent(
            QWheelEvent(at, at, pixels, event.angleDelta(), Button.NoButton, keys, phase, False)
        )

    @property
    def _tool(self) -> str:
        return self._session.viewing.tool if self._is_canvas else ""

    def _pointed(self, scene: Scene, pixel: QPointF, snaps: bool) -> QPointF | None:
        """The flat picture's pixel for what is there: a point, the surface or the floor."""
        camera, at = self._cover.camera(scene), (pixel.x(), pixel.y())
        if snaps and scene.marks:
            points = np.hstack([marks.points for marks in scene.marks])
            distances = np.hypot(*(np.array(camera.to_pixels(*points)).T - at).T)
            if distances.min(initial=np.inf) <= px(REACH):  # there may be none in view
                return self._cover.flat_pixel(scene, *points[:2, distances.argmin()])
        horizons = horizons_of(scene, camera)
        spot = horizons.spot_at(*at) if horizons else camera.spot_at(*at, 0)
        return self._cover.flat_pixel(scene, *spot) if spot and on_floor(*spot) else None

    def _on_plane(self, scene: Scene, pixel: QPointF) -> QPointF:
        """A sketch is of the boundary, and so lies in the threshold's plane where that is level."""
        height = scene.plane.height if scene.plane and not any(scene.plane.slopes) else 0
        spot = self._cover.camera(scene).spot_at(pixel.x(), pixel.y(), height)
        return self._cover.flat_pixel(scene, *np.clip(spot, 0.002, 0.998))

    def _send(self, kind: Type, pixel: QPointF, button: Button = Button.LeftButton) -> None:
        is_down = kind == Type.MouseButtonPress or (kind == Type.MouseMove and self._is_sketching)
        changed = Button.NoButton if kind == Type.MouseMove else button
        held, keys = button if is_down else Button.NoButton, Qt.KeyboardModifier.NoModifier
        event = QMouseEvent(kind, pixel, pixel, changed, held, keys)
        QApplication.sendEvent(self._cover.plot.viewport(), event)
