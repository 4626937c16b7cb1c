"""The window, which only assembles its parts."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from logreg_gui.experiment.documents.display import Display, Snapshot
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.reports.report import report_of
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.classroom.player import LessonPlayer
from logreg_gui.ui.classroom.presenter import Presenter
from logreg_gui.ui.classroom.screens import SecondDisplay
from logreg_gui.ui.controls.class_bar import ClassBar
from logreg_gui.ui.course.teacher import Teacher
from logreg_gui.ui.documents.exporter import Exporter
from logreg_gui.ui.documents.opener import Opener
from logreg_gui.ui.documents.saver import Saver
from logreg_gui.ui.documents.workspace import Workspace
from logreg_gui.ui.importing.chooser import Chooser
from logreg_gui.ui.importing.importer import Importer
from logreg_gui.ui.layout.main_area import MainArea
from logreg_gui.ui.layout.side import Side
from logreg_gui.ui.layout.throttle import Throttle
from logreg_gui.ui.layout.toolbar import ToolBar
from logreg_gui.ui.look.appearance import Appearance, prepare_application
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.menus.edit import EditMenu
from logreg_gui.ui.menus.examples import ExamplesMenu
from logreg_gui.ui.menus.export import ExportMenu
from logreg_gui.ui.menus.file import FileMenu
from logreg_gui.ui.menus.help import HelpMenu
from logreg_gui.ui.menus.homework import HomeworkMenu
from logreg_gui.ui.menus.lessons import LessonsMenu
from logreg_gui.ui.menus.menu import MenuBar
from logreg_gui.ui.menus.present import PresentMenu
from logreg_gui.ui.menus.training import TrainingMenu
from logreg_gui.ui.menus.view import ViewMenu
from logreg_gui.ui.process.application import app_icon
from logreg_gui.ui.process.memory import Collector
from logreg_gui.ui.process.places import preferences
from logreg_gui.ui.state.file_jobs import FileJobs
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.full_equation import FullEquation
from logreg_gui.ui.views.panel import ResultPanel
from logreg_gui.ui.views.verdict_bar import VerdictBar
from logreg_gui.ui.views.view import open_pane, reveal
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import em, finish_typing


class Window(QMainWindow):
    settled = Signal()  # the views hold the final result for the present experiment

    def __init__(self, experiment: Experiment) -> None:
        prepare_application()  # before any widget takes its font
        super().__init__()
        self._collector = Collector(self)
        self._appearance = Appearance(self)
        self.session = Session(experiment, self)
        self._apply_style(self._appearance.theme)  # now, so that no widget is styled twice
        self._make_parts(self._appearance.theme)
        self._throttle = self.session.enlist(Throttle(self._show_details, self))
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

    def snapshot(self) -> Snapshot:
        experiment, display = self.session.experiment, self.session.viewing.lasting()
        if not self.session.resuming:  # or the tabs and the canvas are still those of other work
            is_framed = self.canvas.moment.dataset.source is experiment.dataset.source
            frame = self.canvas.edges if is_framed else None
            display = replace(display, view=open_pane(self._results).kind.name, frame=frame)
        return Snapshot(experiment, display)

    def make_views(self) -> None:
        """Now, and not when each is first shown, so that their parts can be found by name."""
        self._main_area.make_views()

    def welcome(self) -> None:
        """Invite a click, and play the training from its start."""
        self._main_area.canvas_area.welcome(self.session.moment)
        self.session.playhead.toggle()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible():
            preferences().setValue("geometry", self.presenter.windowed_geometry)
        finish_typing(cells=True)
        self.hide()  # at once; a worker may need a moment to reach its next pause
        self.presenter.leave()
        if not self._saver.may_close():
            self.show()
            return event.ignore()
        self.session.close()
        return self._collector.release()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._commands["play"].trigger()
        elif event.key() == Qt.Key.Key_Escape:  # no shortcut, which would take it from editors
            self.presenter.escape()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if paths:
            event.acceptProposedAction()
            finish_typing()
            self.opener.open_path(Path(paths[0]))

    def _make_parts(self, theme: Theme) -> None:
        session = self.session
        self.canvas = Canvas(session, theme)
        self._classes = ClassBar(session, theme)
        self._verdict = VerdictBar(theme)
        self._full_equation = FullEquation(self, session, theme)
        self._results = ResultPanel(session, theme)
        files = FileJobs(session)
        self.workspace = Workspace(session, files, self.snapshot)
        self._chooser = chooser = Chooser(self, session)
        self.opener = Opener(session, self.workspace, Importer(self, session, files), chooser)
        self._saver = Saver(session, self.workspace, chooser)
        self.presenter = Presenter(self, session, self._appearance)
        self._player = LessonPlayer(session, self.workspace)
        self.teacher = Teacher(self, session, self.workspace, chooser, theme)
        self._side = Side(self.canvas, self.opener, self._player)
        self._commands = commands = Commands(self, theme, session.may_ask)
        file = FileMenu(commands, session, self.workspace, self.opener, self._saver)
        self._menus = self._make_menus(file)
        self._second_display = SecondDisplay(commands, session, self.presenter, self._appearance)
        self._toolbar = ToolBar(commands, file.new, self._classes, self.canvas)
        self._main_area: MainArea = MainArea(
            self.canvas, self._results, self._side, self._verdict, self.opener.importer, commands
        )

    def _make_menus(self, file: FileMenu) -> MenuBar:
        """Between them they make every action of the window."""
        session, workspace = self.session, self.workspace
        shared = self._commands, session
        exporter = Exporter(session, workspace, self._chooser)
        return MenuBar(
            self,
            file,
            EditMenu(*shared, workspace, self.canvas, self._classes),
            ExamplesMenu(*shared, workspace),
            LessonsMenu(*shared, workspace, self.opener, self._player, self._appearance),
            HomeworkMenu(*shared, self._side.check_code, self._side.check_numbers, self.teacher),
            TrainingMenu(*shared),
            ViewMenu(
                *shared,
                self.canvas,
                self._appearance,
                self._full_equation.present,
                lambda: open_pane(self._results).kind.name,
            ),
            PresentMenu(*shared, self.presenter, self._player),
            # The layout is made later, since it needs the menus' actions.
            ExportMenu(*shared, exporter, lambda subject: self._main_area.figure_of(subject)),
            HelpMenu(*shared, self.opener, self._player),
        )

    def _lay_out(self) -> None:
        self.setMenuBar(self._menus)
        self.addToolBar(self._toolbar)
        self.setCentralWidget(self._main_area)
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
        self.teacher.changed.connect(lambda: self._show_moment(session.moment))
        self._verdict.remedy.clicked.connect(session.apply_remedy)
        self._verdict.stop.clicked.connect(session.stop)
        self._verdict.cancel.clicked.connect(self.workspace.files.cancel)
        self._classes.renamed.connect(self.canvas.setFocus)
        self.opener.lesson_begun.connect(self._player.cue)
        self.opener.lesson_begun.connect(lambda: self.presenter.show_all(False))

    def _resume(self, display: Display) -> None:
        reveal(self._results, display.view)
        self.canvas.resume(display)

    def _show_moment(self, moment: Moment) -> None:
        is_moving = moment.is_dragging or (moment.playing and not moment.is_new_data)
        awaits_fit = moment.dataset is not moment.run.experiment.dataset and not moment.is_new_data
        if awaits_fit and self.canvas.hasFocus():  # the other views would delay it, and soon change
            self._throttle.hold_back()
            is_moving = True
        try:
            self.canvas.show_moment(moment)
            # Over the marks it stays, or they would move under the pointer from scene to scene.
            has_tools = moment.shows("tools") or self.teacher.shows_marks(moment)
            self._toolbar.setVisible(has_tools)
            self._main_area.notes.offer_present(not has_tools)
            with self.teacher.showing(moment):
                self._main_area.show_moment(moment)
        finally:  # so that the verdict can speak of a fault in those
            self._throttle.offer(moment, is_moving and not self._results.underMouse())

    def _show_details(self, moment: Moment) -> None:
        self._verdict.show_moment(moment)
        self._main_area.show_details(moment)
        for part in (self._classes, self._menus, self._toolbar, self._full_equation):
            part.show_moment(moment)
        self._second_display.show_moment(moment)
        self.workspace.follow()
        title = tr("{title} – Logistic Lab", title=self.workspace.present.title)
        self.setWindowTitle(title.replace("[*]", "[*][*]"))

    def _apply_style(self, theme: Theme) -> None:
        QApplication.setPalette(theme.palette())
        if (sheet := theme.style_sheet()) != self.styleSheet():
            self.setStyleSheet(sheet)

    def _set_theme(self, theme: Theme) -> None:
        self._apply_style(theme)
        for part in (
            self.canvas,
            self._main_area,
            self.teacher,
            self._verdict,
            self._classes,
            self._commands,
            self._full_equation,
        ):
            part.set_theme(theme)
        self._show_moment(self.session.moment)
