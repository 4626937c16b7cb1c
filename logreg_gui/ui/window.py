"""The window, which only assembles its parts."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from logreg_gui.experiment.display import Display, are_alike
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.report import report_of
from logreg_gui.experiment.work import Work
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.classroom.presenter import Presenter
from logreg_gui.ui.classroom.teacher import Teacher
from logreg_gui.ui.commands import Commands
from logreg_gui.ui.controls.class_bar import ClassBar
from logreg_gui.ui.desk import Desk
from logreg_gui.ui.documents.chooser import Chooser
from logreg_gui.ui.documents.keeper import Keeper
from logreg_gui.ui.importing.importer import Importer
from logreg_gui.ui.look.appearance import Appearance, prepare_application
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.menus.bar import MenuBar
from logreg_gui.ui.process.application import app_icon
from logreg_gui.ui.process.collector import Collector
from logreg_gui.ui.process.places import preferences
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.pacer import Pacer
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.toolbar import ToolBar
from logreg_gui.ui.views.full_equation import FullEquation
from logreg_gui.ui.views.panel import ResultPanel
from logreg_gui.ui.views.verdict_bar import VerdictBar
from logreg_gui.ui.views.view import open_view, reveal
from logreg_gui.ui.widgets import em


class Window(QMainWindow):
    settled = Signal()  # the views hold the final result for the present experiment

    def __init__(self, experiment: Experiment) -> None:
        prepare_application()  # before any widget takes its font
        super().__init__()
        self._collector, self._appearance = Collector(self), Appearance(self)
        self.session = Session(experiment, self)
        self._dress(self._appearance.theme)  # now, so that no widget is styled twice
        self._make_parts(self._appearance.theme)
        self._pacer = self.session.enlist(Pacer(self._show_aside, self))
        self._lay_out()
        self._connect()
        self.setAcceptDrops(True)
        self.setWindowIcon(app_icon())
        self._appearance.apply()
        self.canvas.setFocus()

    def is_settled(self) -> bool:
        return self.session.is_settled

    def report(self) -> dict[str, Any]:
        """What `logreg-fit --json` would print for the last iterate."""
        return report_of(self.session.run)

    def work(self) -> Work:
        experiment, display = self.session.experiment, self.session.viewing.lasting()
        dataset = experiment.dataset
        pins = tuple(p for p in display.pins if are_alike(p.run.experiment.dataset, dataset))
        frame = self.canvas.edges if self.canvas.moment.experiment is experiment else None
        return Work(
            experiment,
            replace(display, pins=pins, view=open_view(self._results).name, frame=frame),
            self.session.viewing.place,
        )

    def welcome(self) -> None:
        """Invite a click, and play the training from its start."""
        self._desk.stage.welcome(self.session.moment)
        self.session.playhead.toggle()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible():
            preferences().setValue("geometry", self.presenter.desk_geometry)
        self.hide()  # at once; a worker may need a moment to reach its next pause
        self.presenter.leave()
        if not self.keeper.may_close():
            self.show()
            return event.ignore()
        self.keeper.autosave.close()
        self.session.close()
        return self._collector.release()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._commands["play"].trigger()
        elif event.key() == Qt.Key.Key_Escape:  # no shortcut, which would take it from editors
            self.presenter.leave()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if paths:
            event.acceptProposedAction()
            self.keeper.open_path(Path(paths[0]))

    def _make_parts(self, theme: Theme) -> None:
        session = self.session
        self.canvas, self._classes = Canvas(session, theme), ClassBar(session, theme)
        self._verdict, self._full_equation = VerdictBar(theme), FullEquation(self, session, theme)
        self._results = ResultPanel(session, theme)
        self.keeper = Keeper(session, Importer(self, session), Chooser(self, session), self.work)
        self.presenter = Presenter(self, session, self._appearance)
        self._teacher = Teacher(session, self.work)
        self._commands = commands = Commands(self, theme, session.may_ask)
        self._menus = MenuBar(
            commands,
            self.canvas,
            self._classes,
            self.keeper,
            self._teacher,
            self.presenter,
            self._appearance,
            self._full_equation.present,
            lambda subject: self._desk.figure_of(subject),  # the desk needs the menus' actions
        )
        self._toolbar = ToolBar(commands, self._menus.file.new, self._classes, self.canvas)
        self._desk: Desk = Desk(self.canvas, self._results, self.keeper.importer, commands)

    def _lay_out(self) -> None:
        self.setMenuBar(self._menus)
        self.addToolBar(self._toolbar)
        self.setCentralWidget(self._desk)
        self.setStatusBar(self._verdict)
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
        self._classes.renamed.connect(self.canvas.setFocus)
        self.keeper.lesson_opened.connect(self._teacher.begin)

    def _resume(self, display: Display) -> None:
        reveal(self._results, display.view)
        self.canvas.resume(display)

    def _show_moment(self, moment: Moment) -> None:
        is_moving = self.session.is_dragging or moment.playing
        is_moving &= are_alike(moment.dataset, self.canvas.moment.dataset)
        try:
            self.canvas.show_moment(moment)
            self._desk.show_moment(moment)
        finally:  # so that the verdict can speak of a fault in those
            self._pacer.offer(moment, is_moving and not self._results.underMouse())

    def _show_aside(self, moment: Moment) -> None:
        self._verdict.show_moment(moment)
        self._desk.show_aside(moment)
        for part in (self._classes, self._menus, self._toolbar, self._full_equation):
            part.show_moment(moment)
        self.keeper.follow()
        self.setWindowTitle(f"{self.keeper.title} – Logistic Lab".replace("[*]", "[*][*]"))

    def _dress(self, theme: Theme) -> None:
        QApplication.setPalette(theme.palette())
        if (sheet := theme.style_sheet()) != self.styleSheet():
            self.setStyleSheet(sheet)

    def _set_theme(self, theme: Theme) -> None:
        self._dress(theme)
        for part in (
            self.canvas,
            self._desk,
            self._verdict,
            self._classes,
            self._commands,
            self._full_equation,
        ):
            part.set_theme(theme)
        self._show_moment(self.session.moment)
