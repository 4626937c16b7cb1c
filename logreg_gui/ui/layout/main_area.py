"""The controls, the canvas and the results, and which of them show in each mode of the window."""

from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QSplitter, QVBoxLayout, QWidget

from logreg_gui.experiment.documents.display import PICTURES
from logreg_gui.experiment.documents.lesson import usual_controls
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.classroom.note_bar import NoteBar
from logreg_gui.ui.controls.panel import ControlPanel
from logreg_gui.ui.controls.quick_controls import QuickControls
from logreg_gui.ui.documents.exporter import Figure
from logreg_gui.ui.documents.figures import FIGURES, canvas_figure, pictures_figure, view_figure
from logreg_gui.ui.importing.importer import Importer
from logreg_gui.ui.layout.canvas_area import CanvasArea
from logreg_gui.ui.layout.hero import Hero
from logreg_gui.ui.layout.side import Side
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.views.panel import ResultPanel
from logreg_gui.ui.views.view import open_view
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import em, named, scrolling, stacked


class MainArea(QWidget):
    def __init__(
        self,
        canvas: Canvas,
        results: ResultPanel,
        side: Side,
        importer: Importer,
        commands: Commands,
    ) -> None:
        super().__init__()
        session, theme = canvas.session, canvas.theme
        self._panel = controls = ControlPanel(session, importer, commands)
        self._hero = Hero(session, theme, results)
        self.canvas_area = canvas_area = CanvasArea(canvas, self._hero, commands)
        self._results = results
        self._notes = notes = NoteBar(session, commands, theme)
        self._quick = QuickControls(controls)
        self._arranged: object = None
        self._controls = scrolling(controls)
        self._controls.setFixedWidth(em(14.5))
        self._side = side
        self._side_column = side.column
        side.column.addWidget(results, 1)
        self._splitter = splitter = named(QSplitter(childrenCollapsible=False), "splitter")
        splitter.addWidget(canvas_area)
        splitter.addWidget(self._side)
        row = stacked(QHBoxLayout, self._controls, splitter)
        self._below = stacked(QHBoxLayout)
        column = stacked(QVBoxLayout, row, self._below, notes, grows=row)
        for layout in (row, column):
            layout.setSpacing(0)
        self.setLayout(column)
        self._is_enlarged = False
        results.enlarged.connect(self._enlarge)
        self._enlarge(False)

    def figure_of(self, subject: str) -> Figure:
        """Of the "canvas", the "pictures", the open "view", or one of the `FIGURES`."""
        moment = self.canvas_area.canvas.session.moment
        if subject == "canvas":
            return canvas_figure([each.subject for each in self.canvas_area.side_by_side.canvases])
        if subject == PICTURES:
            return pictures_figure(moment, self._hero.pictures)
        if subject in FIGURES:
            return FIGURES[subject](moment)
        return view_figure(open_view(self._results), moment)

    def set_theme(self, theme: Theme) -> None:
        for part in (self.canvas_area, self._results, self._side, self._notes):
            part.set_theme(theme)

    def show_moment(self, moment: Moment) -> None:
        viewing = moment.viewing
        shown = None
        if viewing.presenting and not viewing.shows_all:
            shown = (
                viewing.lesson.scene.controls if viewing.lesson else usual_controls(moment.settings)
            )
        if shown and viewing.shown_hero == self._open_name():  # its tab is empty
            shown = tuple(name for name in shown if name != "view")
        arranged = shown, viewing.presenting, viewing.comparison is not None, viewing.hides_fit
        if (arranged, em(1)) != self._arranged:
            self._arranged = arranged, em(1)
            self._arrange(*arranged)
        self.canvas_area.show_moment(moment)

    def show_details(self, moment: Moment) -> None:
        """All that need not keep up with every frame of a drag."""
        self.canvas_area.show_text(moment)
        for part in (self._notes, self._side, self._results, self._panel):
            part.show_moment(moment)

    def _open_name(self) -> str:
        """Of the view that is open or, in a scene that is being entered, about to be."""
        resuming = self.canvas_area.canvas.session.resuming
        return resuming.view if resuming else open_view(self._results).name

    def _arrange(
        self, shown: tuple[str, ...] | None, presents: bool, compares: bool, hides_fit: bool
    ) -> None:
        """`shown` is None for everything."""
        self._rescue_focus(presents)
        self._controls.setVisible(shown is None)
        is_wide = compares or (shown is not None and not {"costPlot", "view"} & set(shown))
        self._side.setVisible(not is_wide)
        _move(self._results, self._below if is_wide and not compares else self._side_column, 0, 1)
        self._results.show_only(shown, hides_fit)
        self.canvas_area.timeline.setVisible(shown is None or "timeline" in shown)
        self.canvas_area.setMinimumWidth(em(12 if presents else 27))
        self._results.setMinimumWidth(em(12 if presents else 23.5))
        directions = QBoxLayout.Direction
        self._quick.borrow(shown, directions.LeftToRight if is_wide else directions.TopToBottom)
        _move(self._quick, self._below if is_wide else self._side_column, -1, 2 * is_wide)
        width = self.width() - em(14.5) * (shown is None)
        side = max(em(23), width * 2 // 5) if shown and "view" in shown else em(22)
        side = em(23) if shown is None else min(side, width // 2)
        if presents:
            self._splitter.setSizes([max(width - side, side // 2), side])
        else:
            self._enlarge(self._is_enlarged)

    def _rescue_focus(self, presents: bool) -> None:
        """From a part that may go. Qt would pass it to a field, which would swallow the keys."""
        parts = (self._quick, *((self._controls, self._results, self.canvas_area) * presents))
        if (focus := self.focusWidget()) and any(part.isAncestorOf(focus) for part in parts):
            self.canvas_area.canvas.setFocus()

    def _enlarge(self, large: bool) -> None:
        self._is_enlarged = large
        self._splitter.setSizes([5000, 5000] if large else [6600, 3400])


def _move(widget: QWidget, layout: QBoxLayout, index: int, stretch: int) -> None:
    if layout.indexOf(widget) < 0:  # a new parent would cost it the focus
        layout.insertWidget(index, widget, stretch)
