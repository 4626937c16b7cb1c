"""The controls, the canvas and the results, and which of them show in each mode of the window."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QSplitter, QToolButton, QVBoxLayout, QWidget

from logreg_gui.experiment.documents.display import CANVAS, PICTURES
from logreg_gui.limits import InputError
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.classroom.note_bar import NoteBar
from logreg_gui.ui.controls.panel import ControlPanel
from logreg_gui.ui.controls.quick_controls import QuickControls
from logreg_gui.ui.documents.pictures import Figure
from logreg_gui.ui.importing.importer import Importer
from logreg_gui.ui.layout.canvas_area import CanvasArea
from logreg_gui.ui.layout.hero import Hero
from logreg_gui.ui.layout.side import Side
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.views.panel import ResultPanel
from logreg_gui.ui.views.verdict_bar import VerdictBar
from logreg_gui.ui.views.view import PanelView, all_views, open_pane, pane_of
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import em, named, scrolling, stacked

PICTURES_BESIDE = {"costPlot", "view", "canvas"}  # any of these takes a column beside the hero
HERO_SHARE = 0.61  # of the window, that a staged hero has where the column can spare it
COLUMN = 14, 26  # its least and its greatest width, in lines of type


class MainArea(QWidget):
    def __init__(
        self,
        canvas: Canvas,
        results: ResultPanel,
        side: Side,
        verdict: VerdictBar,
        importer: Importer,
        commands: Commands,
    ) -> None:
        super().__init__()
        session, theme = canvas.session, canvas.theme
        self._panel = controls = ControlPanel(session, importer, commands)
        self._hero = Hero(session, theme, results)
        self.canvas_area = canvas_area = CanvasArea(canvas, self._hero, commands)
        self._results = results
        self.notes = notes = NoteBar(session, commands, theme)
        self._quick = QuickControls(controls)
        self._arranged: object = None
        self._sized: tuple[object, int] = None, 0  # a scene on a screen, and its hero's height
        self._resized = QTimer(self, singleShot=True)
        self._resized.timeout.connect(self._fit_stage)
        for each in (self._hero, canvas_area.side_by_side, side):
            each.installEventFilter(self)
        self._controls = scrolling(controls)
        self._controls.setFixedWidth(em(14.5))
        self._side = side
        self._verdict = verdict
        self._has_column = False  # beside a staged hero
        self._side_column = side.column
        side.column.addWidget(results, 1)
        self._splitter = splitter = named(QSplitter(childrenCollapsible=False), "splitter")
        splitter.addWidget(canvas_area)
        splitter.addWidget(self._side)
        splitter.splitterMoved.connect(self._leave_column)
        row = stacked(QHBoxLayout, self._controls, splitter)
        self._below = stacked(QHBoxLayout)
        self._column = column = stacked(QVBoxLayout, row, self._below, notes, verdict, grows=row)
        for layout in (row, column):
            layout.setSpacing(0)
        self.setLayout(column)
        self._is_enlarged = False
        results.enlarged.connect(self._enlarge)
        self._enlarge(False)

    def make_views(self) -> None:
        all_views(self._results)
        self._hero.make_forest()

    def figure_of(self, subject: str) -> Figure:
        """Of the "canvas", the "pictures", the open "view" or the "middle" one; or of `FIGURES`."""
        from logreg_gui.ui.documents import figures  # which start-up does without

        moment = self.canvas_area.canvas.session.moment
        if subject == "canvas":
            return figures.canvas_figure(
                [each.subject for each in self.canvas_area.side_by_side.canvases]
            )
        if subject == PICTURES:
            return figures.pictures_figure(moment, self._hero.pictures)
        if subject in figures.FIGURES:
            return figures.FIGURES[subject](moment)
        return figures.view_figure(self._view_in_sight(subject, moment), moment)

    def set_theme(self, theme: Theme) -> None:
        for part in (self.canvas_area, self._results, self._side, self.notes):
            part.set_theme(theme)

    def show_moment(self, moment: Moment) -> None:
        viewing = moment.viewing
        if (shown := viewing.named(moment.settings)) is not None:
            # What is the hero is not beside it as well.
            middle = "view" * (viewing.hero == self._open_name()), CANVAS * (viewing.hero == CANVAS)
            shown = tuple(name for name in shown if name not in middle)
        compares, has_note = viewing.comparison is not None, viewing.lesson is not None
        arranged = shown, viewing.presenting, compares, viewing.hides_fit, has_note
        if (arranged, viewing.shown_hero, em(1)) == self._arranged:
            return self.canvas_area.show_moment(moment)
        self._arranged = arranged, viewing.shown_hero, em(1)
        with self._holding_focus(viewing.presenting or viewing.is_staged):
            self.canvas_area.show_moment(moment)
            return self._arrange(*arranged)

    def show_details(self, moment: Moment) -> None:
        """All that need not keep up with every frame of a drag."""
        self.canvas_area.show_text(moment)
        for part in (self.notes, self._side, self._results, self._panel):
            part.show_moment(moment)
        self._place_verdict(moment)
        self._resized.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._resized.start()
        return False

    def _view_in_sight(self, subject: str, moment: Moment) -> PanelView:
        """One that is hidden holds no results, so its figure would be blank."""
        middle = pane_of(self._results, moment.viewing.shown_hero) if subject == "middle" else None
        view = (middle or open_pane(self._results)).view()
        if not view.isVisible():
            message = tr(
                "That view is out of sight. Leave the presentation, scene, guess, comparison or "
                "homework check that hides it, or choose another figure."
            )
            raise InputError(message)
        return view

    def _open_name(self) -> str:
        """Of the view that is open or, in a scene that is being entered, about to be."""
        resuming = self.canvas_area.canvas.session.resuming
        return resuming.view if resuming else open_pane(self._results).kind.name

    def _arrange(
        self,
        shown: tuple[str, ...] | None,
        presents: bool,
        compares: bool,
        hides_fit: bool,
        has_note: bool,
    ) -> None:
        """`shown` is None for everything."""
        is_staged, side = shown is not None, self._side_column
        self._controls.setVisible(not is_staged)
        is_wide = compares or (shown is not None and not PICTURES_BESIDE & set(shown))
        self._has_column = is_staged and not is_wide
        self._side.setVisible(not is_wide)
        _move(self._results, self._below if is_wide and not compares else side, 0, 1)
        self._results.show_only(shown, hides_fit)
        for part, least in ((self.canvas_area, 27), (self._results, 23.5)):
            part.setMinimumWidth(em(12 if presents or is_staged else least))
        self._results.setMinimumHeight(em(3) * self._has_column)
        directions = QBoxLayout.Direction
        self._quick.borrow(shown, directions.LeftToRight if is_wide else directions.TopToBottom)
        _move(self._quick, self._below if is_wide else side, -1, 2 * is_wide)
        is_beside = self._has_column and has_note
        _move(self.notes, side if is_beside else self._column, 0 if is_beside else 2, 0)
        self.notes.stand_in(side if is_beside else None)
        has_canvas = self._has_column and CANVAS in (shown or ()) and not hides_fit
        self.canvas_area.place_canvas(side if has_canvas else None)
        grows = not has_canvas or bool({"costPlot", "view"} & set(shown or ()))
        side.setStretchFactor(self._results, grows)
        if presents and not is_staged:
            self._splitter.setSizes([max(self.width() - em(37.5), em(11)), em(23)])
        elif not is_staged:
            self._enlarge(self._is_enlarged)

    def _fit_stage(self) -> None:
        """The column takes what the hero can spare, which is less under a toolbar, say."""
        window, moment = self.window(), self.canvas_area.canvas.moment
        self._place_verdict(moment)
        if not self._has_column:
            self._sized = None, 0
            return
        for layout in (window.layout(), self._column):
            assert layout
            layout.activate()
        lesson, height = moment.viewing.lesson, max(self.canvas_area.hero_height, 1)
        scene = window.size(), em(1), lesson and lesson.index, moment.viewing.named(moment.settings)
        # Within a scene the hero only widens, or a caption that wraps could make it swing.
        if scene == self._sized[0]:
            height = min(height, self._sized[1])
        self._sized = scene, height
        if not height:
            return
        hero = HERO_SHARE * window.width() * window.height() / height
        side = min(max(round(self.width() - hero), em(COLUMN[0])), em(COLUMN[1]))
        self._splitter.setSizes([self.width() - side, side - self._splitter.handleWidth()])

    def _leave_column(self) -> None:
        """As a person has dragged it, until the next scene."""
        self._sized = self._sized[0], 0

    def _place_verdict(self, moment: Moment) -> None:
        """Unless it is named, it speaks only of trouble, and over the hero, which holds still."""
        bar, is_named = self._verdict, moment.shows("verdict")
        if is_named:
            _move(bar, self._column, -1, 0)
        else:
            self._column.removeWidget(bar)
            bar.setGeometry(0, 0, self.canvas_area.geometry().right() + 1, em(3.3))
            bar.raise_()
        bar.set_lines(2 if is_named else 3)
        bar.setVisible(is_named or bar.is_urgent)

    @contextmanager
    def _holding_focus(self, is_staged: bool) -> Iterator[None]:
        """While parts move or go. Qt would pass it to a field, which would swallow the keys."""
        focus = self.window().focusWidget()
        parts = (self,) if is_staged else (self._quick, self.notes, self.canvas_area.side_by_side)
        if not (focus and any(part.isAncestorOf(focus) for part in parts)):
            yield
            return
        self.setFocus()
        yield
        stays = focus.isVisible() and isinstance(focus, QToolButton)
        (focus if stays else self.canvas_area.canvas).setFocus()

    def _enlarge(self, large: bool) -> None:
        self._is_enlarged = large
        self._splitter.setSizes([5000, 5000] if large else [6600, 3400])


def _move(widget: QWidget, layout: QBoxLayout, index: int, stretch: int) -> None:
    if layout.indexOf(widget) < 0:  # a new parent would cost it the focus
        layout.insertWidget(index, widget, stretch)
