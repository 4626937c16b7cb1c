"""A picture in three dimensions that lies over a flat plot, and rises from it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPaintEvent, QPixmap

from logreg_gui.experiment.documents.display import Angle
from logreg_gui.translation import tr
from logreg_gui.ui.plotting.plot import Plot, ViewRect
from logreg_gui.ui.plotting.recording import Drawing
from logreg_gui.ui.three_d.camera import Camera, Tilt
from logreg_gui.ui.three_d.painting import paint
from logreg_gui.ui.three_d.scene import Scene
from logreg_gui.ui.views.table_figure import DrawnFigure
from logreg_gui.ui.widgets.common import named

DISSOLVE = 0.06  # the share of the tilt over which the flat picture's own axes and notes fade
PRINT_DETAIL = 2  # in SVG and PDF. Python stands still while Qt compresses the surface's pixels


class Cover(DrawnFigure):
    """The plot goes on following the moments underneath, so that it is ready to come back."""

    def __init__(self, plot: Plot, source: Callable[[], Scene | None], angle: Angle | None) -> None:
        super().__init__(plot)
        named(self, f"{plot.objectName()}InThreeD", tr("The picture in three dimensions"))
        self.plot, self.source = plot, source
        self.angle = angle
        self.risen = 1.0
        self._painted: object = None
        self._flat: QPixmap | None = None
        self._start: ViewRect | None = None  # as it was before the caption took its room
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setGeometry(plot.rect())
        self.lower()  # under the plot's badges
        plot.viewport().lower()
        plot.installEventFilter(self)

    def rise_to(self, risen: float) -> None:
        if risen >= DISSOLVE:
            self._flat = None
        elif self._flat is None and risen != self.risen:
            self._flat = self.plot.viewport().grab()
        if 1 in (risen, self.risen):  # at rest, be it up or hidden
            self._start = None if risen else self.plot.view
        self.risen = risen
        self.follow()

    def forget_start(self) -> None:
        """The flat picture is another than when the tilt began, so rise from the present one."""
        self._start = None
        if self._flat:
            self._flat = self.plot.viewport().grab()

    def follow(self) -> None:
        """Paint again, if that would show something else."""
        if self._painted != (self.source(), self.angle, self.risen):
            self.update()

    def camera(self, scene: Scene) -> Camera:
        angle = self.angle or scene.angle
        return Camera.framing(QRectF(self.rect()), scene.aspect, angle, self._tilt(scene))

    def flat_pixel(self, scene: Scene, x: float, y: float, view: ViewRect | None = None) -> QPointF:
        """Where a spot on the floor is in the flat picture."""
        view = view or self.plot.view
        pixel = view.to_pixels(scene.scales[0].value(x), scene.scales[1].value(y))
        return QPointF(*pixel) - self.plot.pixel_at(QPointF())

    def drawing(self) -> Drawing:
        """For a figure, in as much detail as that can show."""
        scene, area, angle, theme = self.source(), QRectF(self.rect()), self.angle, self.plot.theme

        def draw(painter: QPainter) -> None:
            is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
            detail = painter.deviceTransform().m11() if is_raster else PRINT_DETAIL
            if scene:
                paint(painter, area, scene, angle or scene.angle, theme, None, max(detail, 1))

        return draw

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.plot.backgroundBrush())
            self._painted = (scene := self.source()), self.angle, self.risen
            if scene:
                area, angle = QRectF(self.rect()), self.angle or scene.angle
                paint(painter, area, scene, angle, self.plot.theme, self._tilt(scene))
            if self._flat:
                painter.setOpacity(1 - self.risen / DISSOLVE)
                painter.drawPixmap(self.plot.viewport().pos(), self._flat)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self.plot.rect())
        return False

    def _tilt(self, scene: Scene) -> Tilt | None:
        if self.risen == 1:
            return None
        corners = (self.flat_pixel(scene, x, 1 - x, self._start) for x in (0, 1))
        return Tilt(self.risen, QRectF(*corners))
