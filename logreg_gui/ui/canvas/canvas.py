"""The canvas widget: it paints its layers, and hands the pointer's moves to the present tool."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QInputDevice, QMouseEvent, QNativeGestureEvent, QPainter, QWheelEvent

from logreg_gui.experiment.documents.display import CANVAS, Display
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.model.arrays import Ints
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.fit_plot import FitPlot
from logreg_gui.ui.canvas.framing import frame_data, panned, zoomed
from logreg_gui.ui.canvas.layers import Rivals, resampling
from logreg_gui.ui.canvas.many_points import MANY_POINTS, ManyPoints
from logreg_gui.ui.canvas.points import rows_near
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.canvas.tools import REACH, TOOLS, DeleteStroke, PanStroke, Stroke, Tool
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import ViewRect, pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import named, px

HOLD_MS = 16
MOST_POINTED_AT = 1_500_000  # points, among which the nearest is found within a frame
ZOOM_PER_NOTCH = 1.2


class Canvas(FitPlot):
    fit_painted = Signal()  # a new fit is on the screen
    view_moved = Signal()

    def __init__(self, session: Session, theme: Theme) -> None:
        self.session = session
        super().__init__(session.moment, theme)
        named(self, "canvas", tr("Canvas"))
        self.brush_radius = 30
        self._stroke: Stroke | None = None
        self._button = Qt.MouseButton.NoButton
        self._pointer: QPointF | None = None
        self.resampler = session.enlist(Query(self))
        self.resampler.updated.connect(self._show_resamples)
        self._many_points = ManyPoints(session, self)
        self._many_points.updated.connect(self.redraw)
        self._holding = QTimer(self, interval=HOLD_MS, timerType=Qt.TimerType.PreciseTimer)
        self._holding.timeout.connect(self._hold)
        self._brush_moved = QTimer(self, singleShot=True)
        self._brush_moved.timeout.connect(self.redraw)
        self.setAcceptDrops(False)  # they are the window's
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)

    @property
    def tool(self) -> Tool:
        return TOOLS.get(self.session.viewing.tool, TOOLS["point"])

    @property
    def projection(self) -> Projection:
        return self.layers.projection(self._laid_out)

    def rows_near(self, pixel: QPointF, radius: float) -> Ints:
        experiment = self._laid_out
        rows = rows_near(self.projection, self.view, pixel, radius)
        is_current = experiment.dataset.row_numbers is self.session.experiment.dataset.row_numbers
        return rows if is_current else rows[:0]

    def show_moment(self, moment: Moment) -> None:
        before = self.moment
        self._resample(moment)
        if self.take(moment):
            self._end_stroke()
            if before is not self.session.moment:  # a new panel leaves the probe where it is
                self._place_probe()
        self._lay_out_many_points()
        if self.viewport().cursor().shape() != self.tool.cursor:
            self.viewport().setCursor(self.tool.cursor)
        if moment.fit is not before.fit and self.frame and not len(moment.dataset):
            self._look_for_boundary()
        if moment.fit is not before.fit:
            self.viewport().repaint()  # the boundary first; every other view can wait a frame
            self.fit_painted.emit()
        elif _appearance(moment) != _appearance(before):
            self.redraw()

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        self._brush_moved.stop()
        if self.tool.has_brush and self._pointer is not None:
            painter.setPen(pen(self.theme.ink, 1))
            painter.drawEllipse(self._pointer, self.brush_radius, self.brush_radius)

    def make_query(self) -> Query:
        return self.session.enlist(Query(self, wait=0))

    def show_rivals(self, rivals: Rivals | None) -> None:
        if rivals and not self.layers.rivals:  # they are drawn on the flat picture
            self.session.look(three_d=False)
        if rivals != self.layers.rivals:
            self.layers.rivals = rivals
            self.redraw()

    def shows_boundary(self) -> bool:
        field = self.layers.field(self.shown, self.view, self.theme)
        return bool(
            field and any(len(each.down) for each in field.lines if each.role == "boundary")
        )

    def set_tool(self, key: str) -> None:
        self.session.look(tool=key, hero=CANVAS)
        self._place_probe()

    def resume(self, display: Display) -> None:
        self._end_stroke()
        self.fit_to_data()
        self.show_edges(display.frame)
        self.view_moved.emit()
        if display.probe and self.tool.probes:
            self.session.look(probe=display.probe)
        else:
            self._place_probe()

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

    def set_view(self, view: ViewRect) -> None:
        super().set_view(view)
        if self.layers.many_points:
            self._lay_out_many_points()

    def move_view(self, view: ViewRect) -> None:
        self.frame = None
        self.set_view(view)
        self.view_moved.emit()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        about = QPointF(self.view.width, self.view.height) / 2 if about is None else about
        self.move_view(zoomed(self.view, factor, about.x(), about.y()))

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
            self._button = button
            self._stroke = strokes[button](self, pixel)
            self._holding.start()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = self.pixel_at(event.position())
        if self._stroke:
            self._stroke.move(self._pointer)
        elif len(self.moment.dataset) <= MOST_POINTED_AT:
            self.session.look(row=next(map(int, self.rows_near(self._pointer, px(REACH))), None))
        if self.tool.probes and self.view.contains(self._pointer):
            self.session.look(probe=self._spot(self._pointer))
        if self.tool.has_brush and not self._brush_moved.isActive():
            # A stroke's next frame is likely to come first, and to draw the brush too.
            self._brush_moved.start(2 * HOLD_MS if self._stroke else 0)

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

    @property
    def _laid_out(self) -> Experiment:
        """The very latest, which a quick hand may have edited since the last paint."""
        latest = self.session.experiment
        return self.shown.experiment if latest.slice.along_z else latest

    def _lay_out_many_points(self) -> None:
        moment, layers = self.shown, self.layers
        if len(moment.dataset) > MANY_POINTS:
            layers.many_points = self._many_points
            part = moment.experiment.slice
            axes = moment.dataset.source, part.axes, part.along_z
            looks = moment.dataset, moment.settings.held_out, moment.isolated, self.view, self.theme
            self._many_points.ask(axes, looks, layers.points(moment, self.view, self.theme))
        elif layers.many_points:
            layers.many_points = None
            self._many_points.rest()

    def _look_for_boundary(self) -> None:
        """With no points to frame, frame the boundary that a person typed."""
        if not self.moment.dataset.classes or self.session.is_dragging:
            return
        if self.moment.viewing.lesson and self.shows_boundary():  # a scene has its own frame
            return
        home = frame_data(self.projection)
        for factor in (1, 4, 16, 1):
            self.set_frame(zoomed(home, 1 / factor, 0.5, 0.5))
            if self.shows_boundary():
                return

    def _place_probe(self) -> None:
        middle = QPointF(self.view.width, self.view.height) / 2
        self.session.look(probe=self._spot(middle) if self.tool.probes else None)

    def _spot(self, pixel: QPointF) -> tuple[float, ...]:
        return self.view.to_data(pixel.x(), pixel.y())[: len(self.projection.axes)]

    def _resample(self, moment: Moment) -> None:
        experiment = moment.experiment
        if moment.viewing.resample and not moment.viewing.hides_fit:
            self.resampler.ask(experiment.objective, partial(resampling, experiment))
        elif self.resampler.result or self.resampler.busy:
            self.resampler.rest()

    def _show_resamples(self) -> None:
        self.layers.resamples = self.resampler.result or (None, ())
        self.redraw()

    def _hold(self) -> None:
        if self._stroke:
            self._stroke.hold()

    def _end_stroke(self) -> None:
        if self._stroke:
            self._stroke = None
            self._holding.stop()
            self.session.end_gesture()


def _appearance(moment: Moment) -> object:
    """All of a moment that the canvas shows. A verdict that comes later costs no second paint."""
    viewing = replace(moment.viewing, term=None)
    return moment.experiment, moment.fit, moment.step, moment.outcome, moment.classifier, viewing
