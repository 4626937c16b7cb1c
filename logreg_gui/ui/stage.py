"""The middle of the window: the canvas, with the equation above it and its caption below."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.theme import Theme
from logreg_gui.ui.views.equation import Equation
from logreg_gui.ui.widgets import em, plain_label, shortened, tooltip


class Stage(QWidget):
    def __init__(self, canvas: Canvas, timeline: QWidget, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("stage")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._canvas, self.equation = canvas, Equation(theme)
        self._welcomed: object = None  # the experiment on which the invitation stands
        self._hint = plain_label(role="hint", name="hint")
        self._hint.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        overlay = QVBoxLayout(canvas)
        overlay.setContentsMargins(em(3.8), em(1.2), em(0.9), 0)
        overlay.addWidget(self._hint, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        canvas.view_moved.connect(lambda: self._show_hint(canvas.moment))
        self._caption = plain_label(role="quiet", name="caption", size=0.9)
        self._caption.setWordWrap(True)
        self._caption.setContentsMargins(em(0.9), em(0.3), em(0.9), em(0.4))
        canvas.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for widget in (self.equation, canvas, self._caption, timeline):
            column.addWidget(widget, widget is canvas)
        self.setMinimumWidth(em(27))

    def welcome(self, moment: Moment) -> None:
        """Invite a click, until the first edit."""
        self._welcomed = moment.experiment

    def show_moment(self, moment: Moment) -> None:
        self.equation.show_moment(moment)
        self._show_hint(moment)
        caption = self._caption_for(moment)
        self._caption.setText(shortened(caption, 420))
        self._caption.setToolTip(tooltip(caption))
        self._caption.setVisible(bool(caption))

    def _show_hint(self, moment: Moment) -> None:
        hint = self._hint_for(moment)
        self._hint.setText(hint)
        self._hint.setVisible(bool(hint))

    def _hint_for(self, moment: Moment) -> str:
        if moment.experiment is self._welcomed and moment.viewing.probe is None:
            return self.tr("Click anywhere to add a point, and watch the boundary follow.")
        self._welcomed = None
        if moment.settings.by_hand and moment.dataset.classes and not self._canvas.shows_boundary():
            flat = moment.fit is None or not moment.fit.thetas_at()[:, 1:].any()
            return (
                self.tr("Set a weight on the right.")
                if flat
                else self.tr("No boundary in view. Zoom out (−) to look for it.")
            )
        run, sizes = moment.run, moment.dataset.class_sizes
        if not run.obstacle or run.refused or not self._canvas.projection.can_draw:
            return ""
        if not len(moment.dataset):
            return self.tr("Click anywhere to add a point.")
        if (sizes > 0).sum() == 1 and len(sizes) > 1:
            other = int(sizes.argmin())
            if not sizes[moment.chosen_class]:
                return self.tr("Now click to add points of this class.")
            return self.tr("Now choose another class above (key {}), and click.").format(other + 1)
        return shortened(run.obstacle, 70)

    def _caption_for(self, moment: Moment) -> str:
        source, projection = moment.dataset.source, self._canvas.projection
        sentences = [*source.notes, source.credit]
        if not projection.shows_all_inputs:
            values = projection.held_values()
            if len(values) > 4:
                values[3:] = [self.tr("{} more at typical values").format(len(values) - 3)]
            text = self.tr("A slice of the fit at {}; each point is judged on all its own inputs.")
            sentences.append(text.format(", ".join(values)))
        if projection.is_plane and not moment.dataset.classes:
            text = self.tr("Colour shows {}, from low (blue) to high (orange).")
            sentences.append(text.format(moment.dataset.target))
        return " ".join(filter(None, sentences))
