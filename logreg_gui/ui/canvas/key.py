"""One quiet line under the canvas, for the marks that are on it and do not explain themselves."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QSizePolicy

from logreg_gui.experiment.text.names import joined
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.canvas.field import Field
from logreg_gui.ui.canvas.legend import Entry, Legend, threshold_text
from logreg_gui.ui.plotting.markers import Marker
from logreg_gui.ui.plotting.plot import pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.common import em, named, scaled_font


class CanvasKey(Legend):
    """Always one line high, so that the canvas never moves under the pointer."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas.theme)
        named(self, "canvasKey", tr("Key"))
        self._canvas = canvas
        self.setFont(scaled_font(0.85))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._fit_height()
        # Queued, so that the canvas has first taken on all that is new.
        canvas.box.sigRangeChanged.connect(self.refresh, Qt.ConnectionType.QueuedConnection)
        canvas.session.settled.connect(self.refresh)

    @property
    def text_colour(self) -> QColor:
        return QColor(self.theme.muted)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        """From the canvas's own layers, which are worked out once for both."""
        if not self.isVisible():
            return
        canvas = self._canvas
        self.theme = canvas.theme
        field = canvas.layers.field(canvas.shown, canvas.view, self.theme)
        entries = self._marks(canvas.shown) + (self._guides(canvas.shown, field) if field else [])
        if entries != self.entries:
            self.entries = entries
            self.setAccessibleDescription(joined([text for _, text in entries]))
            self.update()

    def _marks(self, moment: Moment) -> list[Entry]:
        canvas, outcome, theme = self._canvas, moment.shown_outcome, self.theme
        many = canvas.layers.many_points
        points = many.points if many else canvas.layers.points(moment, canvas.view, theme)()
        if points is None:
            return []
        if points.are_dots:
            pale = Marker(0, theme.point_size / 3, theme.faint, theme.faint, 0)
            return [(pale, tr("paler: held out"))] * points.any_held_out
        entries = self.states(points.any_held_out, bool(outcome and points.any_ringed(outcome)))
        is_curve = not (moment.dataset.classes or canvas.projection.is_plane)
        if outcome and is_curve and len(points.rows):
            entries.append((pen(theme.wrong, 1), tr("residual")))
        return entries

    def _guides(self, moment: Moment, field: Field) -> list[Entry]:
        """What the dashed lines stand for."""
        layers = self._canvas.layers
        if layers.rivals or layers.curve_alone:  # then none is drawn
            return []
        drawn = [len(line.down) > 0 for line in field.lines if line.role == "guide"]
        if not any(drawn):
            return []
        if not moment.dataset.classes:
            return [(self.dashes, tr("equal predictions"))]
        if not self._canvas.projection.is_plane:
            return [(self.dashes, threshold_text(moment))]
        levels = tr("0.1 and 0.9") if all(drawn) else "0.1" if drawn[0] else "0.9"
        return [(self.dashes, moment.say("h = ") + levels)]

    def _places(self) -> list[QPointF]:
        """Centred under the plot."""
        widths = [em(2.3) + self.fontMetrics().horizontalAdvance(text) for _, text in self.entries]
        left = max((self.width() + em(4) - sum(widths)) / 2, 0)
        return [QPointF(left + sum(widths[:n]), self.height() / 2) for n in range(len(widths))]

    def _fit_height(self) -> None:
        self.setFixedHeight(em(1.15))
