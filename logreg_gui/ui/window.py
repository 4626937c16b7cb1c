"""The window, which only assembles its parts."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QMainWindow, QSplitter, QWidget

from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.report import report_of
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.ui.appearance import Appearance, prepare_application
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.collector import Collector
from logreg_gui.ui.commands import Commands
from logreg_gui.ui.controls.class_bar import ClassBar
from logreg_gui.ui.controls.panel import ControlPanel
from logreg_gui.ui.controls.timeline import Timeline
from logreg_gui.ui.guide import Guide
from logreg_gui.ui.importing.importer import Importer
from logreg_gui.ui.markers import class_icon
from logreg_gui.ui.menus import Menus
from logreg_gui.ui.stage import Stage
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.theme import Theme
from logreg_gui.ui.toolbar import ToolBar
from logreg_gui.ui.views.full_equation import FullEquation
from logreg_gui.ui.views.panel import ResultPanel
from logreg_gui.ui.views.verdict_bar import VerdictBar
from logreg_gui.ui.widgets import em, named, scrolling

TABLES = "*.csv *.tsv *.txt *.dat *.data *.xlsx *.xls *.ods"


class Window(QMainWindow):
    settled = Signal()  # the views hold the final result for the present experiment

    def __init__(self, experiment: Experiment) -> None:
        prepare_application()  # before any widget takes its font
        super().__init__()
        self._collector, self._appearance = Collector(self), Appearance(self)
        self.session = Session(experiment, self)
        self.importer = Importer(self, self.session)
        self._make_parts(self._appearance.theme)
        self._lay_out()
        self._connect()
        self.setAcceptDrops(True)
        self._appearance.choose(None)
        self.canvas.setFocus()

    def is_settled(self) -> bool:
        return self.session.is_settled

    def report(self) -> dict[str, Any]:
        """What `logreg-fit --json` would print for the last iterate."""
        return report_of(self.session.moment.run)

    def welcome(self) -> None:
        """Invite a click, and play the training from its start."""
        self._stage.welcome(self.session.moment)
        self.session.playhead.toggle()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()  # at once; a worker may need a moment to reach its next pause
        self.session.close()
        self._collector.release()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._commands["play"].trigger()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if paths:
            event.acceptProposedAction()
            self._open_file(paths[0])

    def _make_parts(self, theme: Theme) -> None:
        session = self.session
        self.canvas, self._classes = Canvas(session, theme), ClassBar(session, theme)
        self._controls, self._results = (
            ControlPanel(session, self.importer),
            ResultPanel(session, theme),
        )
        self._verdict, self._full_equation = VerdictBar(theme), FullEquation(self, session, theme)
        self._commands = Commands(self, theme)
        self._menus = menus = Menus(self.menuBar(), self._commands, session)
        menus.add_file(self._choose_file, self.importer, self.close)
        menus.add_edit(self.canvas, self._classes)
        menus.add_examples(self._controls.sample.another_sample, self._controls.sample.more_points)
        menus.add_training()
        menus.add_view(self.canvas, self._appearance, self._full_equation.present)
        menus.add_help(Guide(self).present)
        transport = [self._commands[name] for name in ("rewind", "play", "step")]
        self._timeline = Timeline(session.playhead, transport)
        self._toolbar = ToolBar(self._commands, menus.new, self._classes, self.canvas)
        self._stage = Stage(self.canvas, self._timeline, theme)

    def _lay_out(self) -> None:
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

    def _connect(self) -> None:
        session = self.session
        session.changed.connect(self._show_moment)
        session.settled.connect(self.settled)
        self._appearance.changed.connect(self._set_theme)
        self._verdict.remedy.clicked.connect(session.apply_remedy)
        self._verdict.stop.clicked.connect(session.stop)
        self._stage.equation.clicked.connect(self._full_equation.present)
        self._stage.equation.pointed.connect(lambda term: session.look(term=term))
        self._classes.renamed.connect(self.canvas.setFocus)
        self._results.enlarged.connect(self._enlarge)

    def _enlarge(self, large: bool) -> None:
        self._splitter.setSizes([5000, 5000] if large else [6600, 3400])

    def _show_moment(self, moment: Moment) -> None:
        self.setWindowTitle(
            f"{moment.dataset.source.title} – Logistic Lab".replace("[*]", "[*][*]")
        )
        for part in (
            *(self.canvas, self._stage, self._timeline, self._results, self._verdict),
            *(self._controls, self._classes, self._menus, self._toolbar, self._full_equation),
        ):
            part.show_moment(moment)

    def _set_theme(self, theme: Theme) -> None:
        self.setStyleSheet(theme.style_sheet())
        self.setWindowIcon(class_icon(theme, 1))
        for part in (
            *(self.canvas, self._stage.equation, self._results),
            *(self._verdict, self._classes, self._commands, self._full_equation),
        ):
            part.set_theme(theme)
        self._show_moment(self.session.moment)

    def _choose_file(self) -> None:
        kinds = self.tr("Tables ({patterns});;All files (*)").format(patterns=TABLES)
        dialog = QFileDialog(self, self.tr("Open a table"), filter=kinds)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(self._open_file)
        dialog.open()

    def _open_file(self, path: str) -> None:
        self.importer.open(TableRequest(Path(path)), {})
