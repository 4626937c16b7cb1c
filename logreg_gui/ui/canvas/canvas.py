"""The canvas widget: it paints the scene, and hands the pointer's moves to the present tool."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QInputDevice, QMouseEvent, QNativeGestureEvent, QPainter, QWheelEvent

from logreg_gui.experiment.dataset import Source
from logreg_gui.model.arrays import Ints
from logreg_gui.ui.canvas.framing import LABEL_SPAN, frame_data, panned, with_equal_units, zoomed
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.canvas.scene import Scene, resampling
from logreg_gui.ui.canvas.tools import REACH, TOOLS, DeleteStroke, PanStroke, Stroke
from logreg_gui.ui.plot import Plot, View, pen
from logreg_gui.ui.state.analyst import Analyst
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.theme import Theme
from logreg_gui.ui.widgets import em, named, shortened

HOLD_MS = 90
ZOOM_PER_NOTCH = 1.2


class Canvas(Plot):
    fit_painted = Signal()  # a new fit is on the screen
    view_moved = Signal()

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__(theme)
        named(self, "canvas", self.tr("Canvas"))
        self.session, self.moment, self.layers = session, session.moment, Scene()
        self.brush_radius = 30
        self._source: Source | None = None
        self._frame: View | None = None  # kept in view through resizes, until a person moves away
        self._stroke: Stroke | None = None
        self._button = Qt.MouseButton.NoButton
        self._pointer: QPointF | None = None
        self._resampler = session.enlist(Analyst(self))
        self._resampler.updated.connect(self._show_resamples)
        self._holding = QTimer(self, interval=HOLD_MS)
        self._holding.timeout.connect(self._hold)
        self.axes["left"].setWidth(em(3.8))  # a width that followed the ticks would shift the view
        self.setAcceptDrops(False)  # they are the window's
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.set_tool("point")

    @property
    def projection(self) -> Projection:
        return self.layers.projection(self.session.experiment.dataset)

    def rows_near(self, pixel: QPointF, radius: float) -> Ints:
        points = self.layers.points(self.session.experiment, self.view, self.theme)
        return points.near(pixel.x(), pixel.y(), radius)

    def show_moment(self, moment: Moment) -> None:
        before, self.moment = self.moment, moment
        self._resample(moment)
        if moment.dataset.source is not self._source:
            self._source = moment.dataset.source
            self._end_stroke()
            self._label_axes()
            self.fit_to_data()
            self._place_probe()
        if moment.fit is not before.fit and self._frame and not len(moment.dataset):
            self._look_for_boundary()
        if moment.fit is not before.fit:
            self.viewport().repaint()  # the boundary first; every other view can wait a frame
            self.fit_painted.emit()
        elif _appearance(moment) != _appearance(before):
            self.redraw()

    def draw(self, painter: QPainter) -> None:
        self.layers.draw(painter, self.moment, self.view, self.theme)
        if self.tool.has_brush and self._pointer is not None:
            painter.setPen(pen(self.theme.ink, 1))
            painter.drawEllipse(self._pointer, self.brush_radius, self.brush_radius)

    def shows_boundary(self) -> bool:
        field = self.layers.field(self.moment, self.view, self.theme)
        return bool(
            field and any(len(each.down) for each in field.lines if each.role == "boundary")
        )

    def set_tool(self, key: str) -> None:
        self.tool = TOOLS[key]
        self.viewport().setCursor(self.tool.cursor)
        self._place_probe()
        self.redraw()

    def probe_at(self, spot: tuple[float, ...]) -> None:
        """Put the probe on typed coordinates, and bring them into view."""
        view = self.view
        across, down = view.to_pixels(spot[0], spot[1] if spot[1:] else view.top)
        if not view.contains(QPointF(across, down)):
            up = view.height / 2 - down if spot[1:] else 0
            if max(abs(across), abs(up)) < 1e9:
                self.move_view(panned(view, view.width / 2 - across, up))
        self.session.look(probe=spot)

    def set_brush_radius(self, radius: int) -> None:
        self.brush_radius = radius
        self.redraw()

    def fit_to_data(self) -> None:
        self._frame = frame_data(self.projection)
        self.view_resized()

    def set_view(self, view: View) -> None:
        if self.projection.is_on_labels:  # 0 and 1 are all that there is to see
            view = replace(view, bottom=LABEL_SPAN[0], top=LABEL_SPAN[1])
        super().set_view(view)

    def move_view(self, view: View) -> None:
        self._frame = None
        self.set_view(view)
        self.view_moved.emit()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        about = QPointF(self.view.width, self.view.height) / 2 if about is None else about
        self.move_view(zoomed(self.view, factor, about.x(), about.y()))

    def view_resized(self) -> None:
        view = self._frame or self.view
        if self._frame and self.projection.is_plane:
            view = with_equal_units(view, max(self.box.width(), 1), max(self.box.height(), 1))
        self.set_view(view)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pixel, button = self.pixel_at(event.position()), event.button()
        strokes = {
            Qt.MouseButton.LeftButton: self.tool.stroke,
            Qt.MouseButton.RightButton: DeleteStroke,
            Qt.MouseButton.MiddleButton: PanStroke,
        }
        inside = self.view.contains(pixel)
        if inside and button in strokes and (self._stroke is None or button == self._button):
            self.session.begin_gesture()
            self._button, self._stroke = button, strokes[button](self, pixel)
            self._holding.start()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = self.pixel_at(event.position())
        if self._stroke:
            self._stroke.move(self._pointer)
        elif len(self.layers.points(self.session.experiment, self.view, self.theme).rows) < 20_000:
            self.session.look(row=next(map(int, self.rows_near(self._pointer, REACH)), None))
        if self.tool.probes and self.view.contains(self._pointer):
            self.session.look(probe=self._spot(self._pointer))
        if self.tool.has_brush:
            self.redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._stroke and event.button() == self._button:
            self._stroke.release()
            self._end_stroke()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.session.look(row=None)
        if self.tool.has_brush:
            self.redraw()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a trackpad pan, and zoom with Ctrl or by a pinch."""
        trackpad = (
            event.deviceType() == QInputDevice.DeviceType.TouchPad
            or event.phase() != Qt.ScrollPhase.NoScrollPhase
        )
        if trackpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            shift = event.angleDelta() / 3 if event.pixelDelta().isNull() else event.pixelDelta()
            self.move_view(panned(self.view, shift.x(), shift.y()))
        else:
            notches = event.angleDelta().y() / 120
            self.zoom(ZOOM_PER_NOTCH**notches, self.pixel_at(event.position()))

    def viewportEvent(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom(max(1 + event.value(), 0.1), self.pixel_at(event.position()))
            return True
        if event.type() == QEvent.Type.WindowDeactivate:
            self._end_stroke()  # its release would go to another window
        return bool(super().viewportEvent(event))

    def _look_for_boundary(self) -> None:
        """With no points to frame, frame the boundary that a person typed."""
        if not self.moment.dataset.classes or self.session.is_dragging:
            return
        home = frame_data(self.projection)
        for factor in (1, 4, 16, 1):
            self._frame = zoomed(home, 1 / factor, 0.5, 0.5)
            self.view_resized()
            if self.shows_boundary():
                return

    def _place_probe(self) -> None:
        middle = QPointF(self.view.width, self.view.height) / 2
        self.session.look(probe=self._spot(middle) if self.tool.probes else None)

    def _spot(self, pixel: QPointF) -> tuple[float, ...]:
        return self.view.to_data(pixel.x(), pixel.y())[: len(self.projection.axes)]

    def _resample(self, moment: Moment) -> None:
        experiment = moment.experiment
        if moment.viewing.resample:
            self._resampler.ask(experiment.objective, partial(resampling, experiment))
        elif self._resampler.result or self._resampler.busy:
            self._resampler.rest()

    def _show_resamples(self) -> None:
        self.layers.resamples = self._resampler.result or (None, ())
        self.redraw()

    def _hold(self) -> None:
        if self._stroke:
            self._stroke.hold()

    def _end_stroke(self) -> None:
        if self._stroke:
            self._stroke = None
            self._holding.stop()
            self.session.end_gesture()

    def _label_axes(self) -> None:
        projection = self.projection
        for side, title in zip(("bottom", "left"), projection.titles(), strict=True):
            self.set_axis_title(side, shortened(title, 50))
        levels = projection.dataset.inputs[projection.axes[0]].levels
        ticks = [(code, shortened(level, 14)) for code, level in enumerate(levels)]
        self.axes["bottom"].setTicks([[], ticks] if levels else None)


def _appearance(moment: Moment) -> object:
    """All of a moment that the canvas shows. A verdict that comes later costs no second paint."""
    viewing = replace(moment.viewing, term=None)
    return moment.experiment, moment.fit, moment.step, moment.outcome, moment.classifier, viewing
