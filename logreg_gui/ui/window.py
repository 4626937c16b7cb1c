"""The window, which only assembles its parts."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QSplitter, QWidget

from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.report import report_of
from logreg_gui.experiment.work import Display, Work, are_alike
from logreg_gui.ui.appearance import Appearance, prepare_application
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.collector import Collector
from logreg_gui.ui.commands import Commands
from logreg_gui.ui.controls.class_bar import ClassBar
from logreg_gui.ui.controls.panel import ControlPanel
from logreg_gui.ui.controls.timeline import Timeline
from logreg_gui.ui.documents.chooser import Chooser
from logreg_gui.ui.documents.exporter import Exporter, Figure
from logreg_gui.ui.documents.figures import canvas_figure, cost_figure, view_figure
from logreg_gui.ui.documents.keeper import Keeper
from logreg_gui.ui.guide import Guide
from logreg_gui.ui.importing.importer import Importer
from logreg_gui.ui.markers import class_icon
from logreg_gui.ui.menus.edit import EditMenu
from logreg_gui.ui.menus.examples import ExamplesMenu
from logreg_gui.ui.menus.export import ExportMenu
from logreg_gui.ui.menus.file import FileMenu
from logreg_gui.ui.menus.help import HelpMenu
from logreg_gui.ui.menus.training import TrainingMenu
from logreg_gui.ui.menus.view import ViewMenu
from logreg_gui.ui.places import preferences
from logreg_gui.ui.stage import Stage
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.theme import Theme
from logreg_gui.ui.toolbar import ToolBar
from logreg_gui.ui.views.full_equation import FullEquation
from logreg_gui.ui.views.panel import ResultPanel
from logreg_gui.ui.views.verdict_bar import VerdictBar
from logreg_gui.ui.views.view import open_view, reveal
from logreg_gui.ui.widgets import em, named, scrolling


class Window(QMainWindow):
    settled = Signal()  # the views hold the final result for the present experiment

    def __init__(self, experiment: Experiment) -> None:
        prepare_application()  # before any widget takes its font
        super().__init__()
        self._collector, self._appearance = Collector(self), Appearance(self)
        self.session = Session(experiment, self)
        self._make_parts(self._appearance.theme)
        self._make_menus()
        self._lay_out(self._appearance.theme)
        self._connect()
        self.setAcceptDrops(True)
        self._appearance.apply()
        self.canvas.setFocus()

    def is_settled(self) -> bool:
        return self.session.is_settled

    def report(self) -> dict[str, Any]:
        """What `logreg-fit --json` would print for the last iterate."""
        return report_of(self.session.moment.run)

    def work(self) -> Work:
        experiment, display = self.session.experiment, self.session.viewing.lasting()
        dataset = experiment.dataset
        pins = tuple(p for p in display.pins if are_alike(p.run.experiment.dataset, dataset))
        frame = self.canvas.edges if self.canvas.moment.experiment is experiment else None
        view = open_view(self._results).name
        return Work(experiment, replace(display, pins=pins, view=view, frame=frame))

    def welcome(self) -> None:
        """Invite a click, and play the training from its start."""
        self._stage.welcome(self.session.moment)
        self.session.playhead.toggle()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible():
            preferences().setValue("geometry", self.saveGeometry())
        self.hide()  # at once; a worker may need a moment to reach its next pause
        if not self.keeper.may_close():
            self.show()
            return event.ignore()
        self.keeper.autosave.close()
        self.session.close()
        return self._collector.release()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._commands["play"].trigger()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if paths:
            event.acceptProposedAction()
            self.keeper.open_path(Path(paths[0]))

    def _make_parts(self, theme: Theme) -> None:
        session = self.session
        self.importer, self._chooser = Importer(self, session), Chooser(self, session)
        self.canvas, self._classes = Canvas(session, theme), ClassBar(session, theme)
        self._controls = ControlPanel(session, self.importer)
        self._results = ResultPanel(session, theme)
        self._verdict, self._full_equation = VerdictBar(theme), FullEquation(self, session, theme)
        self._commands = Commands(self, theme)
        self.keeper = Keeper(session, self.importer, self._chooser, self.work)

    def _make_menus(self) -> None:
        shared, sample = (self._commands, self.session), self._controls.sample
        exporter = Exporter(self.session, self.keeper, self._chooser)
        self._file_menu = FileMenu(*shared, self.keeper, self.importer)
        self._menus = (
            self._file_menu,
            EditMenu(*shared, self.canvas, self._classes),
            ExamplesMenu(*shared, sample.another_sample, sample.more_points),
            TrainingMenu(*shared),
            ViewMenu(*shared, self.canvas, self._appearance, self._full_equation.present),
            ExportMenu(*shared, exporter, self._figures()),
            HelpMenu(*shared, Guide(self).present),
        )
        for menu in self._menus:
            self.menuBar().addMenu(menu)

    def _figures(self) -> dict[str, Figure]:
        session, layers = self.session, self.canvas.layers
        return {
            "canvas": lambda: canvas_figure(session.moment, self.canvas.edges, layers.resamples),
            "cost": lambda: cost_figure(session.moment),
            "view": lambda: view_figure(open_view(self._results), session.moment),
        }

    def _lay_out(self, theme: Theme) -> None:
        transport = [self._commands[name] for name in ("rewind", "play", "step")]
        self._timeline = Timeline(self.session.playhead, transport)
        self._toolbar = ToolBar(self._commands, self._file_menu.new, self._classes, self.canvas)
        self._stage = Stage(self.canvas, self._timeline, theme)
        self.addToolBar(self._toolbar)
        self.setStatusBar(self._verdict)
        controls = scrolling(self._controls)
        controls.setFixedWidth(em(14.5))
        self._splitter = splitter = named(QSplitter(childrenCollapsible=False), "splitter")
        splitter.addWidget(self._stage)
        splitter.addWidget(self._results)
        self._enlarge(False)
        self.setCentralWidget(central := QWidget())
        row = QHBoxLayout(central)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(controls)
        row.addWidget(splitter)
        self.setMinimumHeight(em(35))
        room = self.screen().availableSize()
        self.resize(max(min(room.width(), em(86)), em(62)), min(room.height() - em(2), em(52)))
        if isinstance(geometry := preferences().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)

    def _connect(self) -> None:
        session = self.session
        session.changed.connect(self._show_moment)
        session.settled.connect(self.settled)
        session.resumed.connect(self._resume)
        self._appearance.changed.connect(self._set_theme)
        self._verdict.remedy.clicked.connect(session.apply_remedy)
        self._verdict.stop.clicked.connect(session.stop)
        self._verdict.cancel.clicked.connect(session.cancel)
        self._stage.equation.clicked.connect(self._full_equation.present)
        self._stage.equation.pointed.connect(lambda term: session.look(term=term))
        self._classes.renamed.connect(self.canvas.setFocus)
        self._results.enlarged.connect(self._enlarge)

    def _resume(self, display: Display) -> None:
        reveal(self._results, display.view)
        self.canvas.show_edges(display.frame)

    def _enlarge(self, large: bool) -> None:
        self._splitter.setSizes([5000, 5000] if large else [6600, 3400])

    def _show_moment(self, moment: Moment) -> None:
        for part in (
            *(self.canvas, self._stage, self._timeline, self._results, self._verdict),
            *(self._controls, self._classes, *self._menus, self._toolbar, self._full_equation),
        ):
            part.show_moment(moment)
        self.keeper.follow()
        self.setWindowTitle(f"{self.keeper.title} – Logistic Lab".replace("[*]", "[*][*]"))

    def _set_theme(self, theme: Theme) -> None:
        self.setStyleSheet(theme.style_sheet())
        self.setWindowIcon(class_icon(theme, 1))
        for part in (
            *(self.canvas, self._stage.equation, self._results),
            *(self._verdict, self._classes, self._commands, self._full_equation),
        ):
            part.set_theme(theme)
        self._show_moment(self.session.moment)
