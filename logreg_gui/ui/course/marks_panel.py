"""The marks of a class, beside the scene of the student who is chosen."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QPlainTextEdit,
    QProgressBar,
    QTableView,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from logreg_gui.course.gradebook import points_text, summary
from logreg_gui.course.marking import Marking, marking
from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.translation import paragraph, tr
from logreg_gui.ui.course.hardest import hardest
from logreg_gui.ui.course.marks_table import FIRST_EXERCISE, MarksTable
from logreg_gui.ui.jobs.runner import Runner
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import caption, em, named, run_button, scrolling, stacked


class MarksPanel(QWidget):
    closed = Signal()
    work_wanted = Signal(object)  # a student's lesson, at the scene to show
    saving_wanted = Signal(object)  # the Marking

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("marks")
        self._marking: Marking | None = None
        self._model = MarksTable(theme)
        self._runner = session.enlist(Runner(self))
        self._summary = caption("marksSummary")
        self._progress = named(QProgressBar(textVisible=False), "marksProgress", tr("Marking…"))
        self._progress.setFixedHeight(em(0.45))
        self._account = named(QPlainTextEdit(readOnly=True), "markAccount", tr("The chosen mark"))
        self._account.setPlaceholderText(tr("Click a mark to see that student's scene."))
        self._account.setFixedHeight(em(5.6))
        self._table = self._make_table()
        self._hardest = scrolling(QWidget())
        self._lay_out()
        self._runner.progressed.connect(lambda share: self._progress.setValue(int(100 * share)))
        self._runner.failed.connect(self._summary.setText)
        self._runner.updated.connect(self._show_state)

    def mark(self, lesson: Lesson, folder: Path, lesson_file: Path | None) -> None:
        self._show(None)
        self._summary.setText(tr("Marking “{name}”…", name=folder.name))
        self._runner.start(partial(marking, lesson, folder, lesson_file), self._show)
        self._progress.setValue(0)
        self._show_state()

    def set_theme(self, theme: Theme) -> None:
        self._model.theme = theme
        self._table.viewport().update()

    def _make_table(self) -> QTableView:
        table = named(QTableView(showGrid=False, wordWrap=False), "marksTable", tr("The marks"))
        table.setModel(self._model)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setTabKeyNavigation(False)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(em(1.5))
        table.horizontalHeader().setMinimumSectionSize(em(1.3))
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        table.selectionModel().currentChanged.connect(self._tell_of)
        for signal in (table.clicked, table.activated):
            signal.connect(self._open)
        return table

    def _lay_out(self) -> None:
        tip = tr("For a gradebook, with the answers beside the points.")
        self._save = run_button(
            "saveMarks", tr("Save as CSV…"), tip, lambda: self.saving_wanted.emit(self._marking)
        )
        self._cancel = run_button("cancelMarking", tr("Cancel"), "", self._stop)
        page = QWidget()
        page.setLayout(stacked(QVBoxLayout, self._table, self._account, grows=self._table))
        tabs = named(QTabWidget(), "marksTabs")
        tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tabs.addTab(page, tr("Marks"))
        tabs.addTab(self._hardest, tr("Hardest first"))
        close = run_button("closeMarks", "✕", tr("Put the marks away."), self.closed.emit)
        close.setAccessibleName(tr("Close"))
        tabs.setCornerWidget(close)
        foot = stacked(QHBoxLayout, self._summary, self._cancel, self._save, grows=self._summary)
        self.setLayout(column := stacked(QVBoxLayout, tabs, self._progress, foot, grows=tabs))
        column.setContentsMargins(em(0.5), em(0.4), em(0.6), em(0.4))

    def _show(self, marks: Marking | None) -> None:
        self._marking = marks
        self._model.show(marks)
        self._account.clear()
        self._hardest.setWidget(hardest(marks) if marks else QWidget())
        self._table.clearSpans()
        if marks is None:
            return
        out_of = tr("Points are out of {points}.", points=points_text(marks.out_of))
        self._summary.setText(paragraph(summary(marks), out_of))
        # A few exercises spread out, which leaves room for the cause of a refusal.
        width = em(max(1.3, 15 / len(marks.lesson.exercises)))
        self._table.horizontalHeader().setDefaultSectionSize(width)
        self._table.setColumnWidth(0, em(7.5))
        self._table.setColumnWidth(1, em(3))
        for row, hand_in in enumerate(marks.hand_ins):
            if hand_in.work is None:  # its cause takes the place of the marks
                self._table.setSpan(row, 1, 1, self._model.columnCount() - FIRST_EXERCISE + 1)

    def _show_state(self) -> None:
        for widget in (self._progress, self._cancel):
            widget.setVisible(self._runner.busy)
        self._save.setVisible(self._marking is not None)

    def _stop(self) -> None:
        self._runner.cancel()
        self._summary.setText(tr("Marking was cancelled."))

    def _tell_of(self, index: QModelIndex) -> None:
        self._account.setPlainText(self._model.account_of(index) if index.isValid() else "")

    def _open(self, index: QModelIndex) -> None:
        if work := self._model.hand_in_at(index).work:
            self.work_wanted.emit(work.at(self._model.scene_at(index.column())))
