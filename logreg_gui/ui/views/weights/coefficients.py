"""The Coefficients view: odds ratios, intervals and p-values of the last iterate, or why not."""

import csv
import io
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QHideEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from logreg_gui.experiment.reports.coefficients import (
    Coefficients,
    changes_for_inference,
    coefficients_of,
    tabulated,
)
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.text.numbers import signed
from logreg_gui.files.spreadsheets import coefficients_csv
from logreg_gui.translation import mark, paragraph, plural, tr
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.table_figure import LINES_IN_A_FIGURE, TableFigure, Tabular
from logreg_gui.ui.views.view import PanelView, objective_note
from logreg_gui.ui.views.weights.coefficient_grid import CoefficientGrid
from logreg_gui.ui.views.weights.coefficient_lines import Line, headers_of, lines_of, subject_of
from logreg_gui.ui.widgets.common import caption, em, scaled_font, small_button, stacked
from logreg_gui.ui.widgets.keys import with_native_keys

REMEDIES = {
    "by_hand": mark("Use trained weights"),
    "model": mark("Use logistic regression"),
    "lam": mark("Use λ = 0"),
    "terms_off": mark("Use only the terms that add something"),
    "optimizer": mark("Use Automatic"),
    "max_iterations": mark("Use more iterations"),
}


@dataclass(frozen=True, eq=False)
class _Answer:
    run: Run
    table: Coefficients
    lines: list[Line]
    for_pasting: str = ""


class CoefficientsView(PanelView, Tabular):
    name = "coefficients"
    title = mark("Coefficients")

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__(session, theme)
        self._tables = session.enlist(Query(self, 0))
        self._shown: object = None
        self._changes: dict[str, Any] = {}
        self._grid = grid = CoefficientGrid(session)
        grid.copy_wanted.connect(self._copy)
        tip = with_native_keys(
            tr("Copy every column, with all its digits, for a spreadsheet. (Ctrl+C)")
        )
        self._copier = small_button("copyCoefficients", tr("Copy"), tip)
        self._copier.clicked.connect(self._copy)
        self._remedy = small_button("liftObstacle", "", tr("Change these settings, and fit again."))
        self._remedy.clicked.connect(
            lambda: session.change_settings(self._remedy.text(), **self._changes)
        )
        self._reading = caption("coefficientReading")
        self._reading.setProperty("role", "")
        self._reading.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._reading.setMinimumHeight(2 * self._reading.fontMetrics().lineSpacing() + 2)
        footer = stacked(QHBoxLayout, self.caption, self._copier, grows=self.caption)
        column = stacked(QVBoxLayout, grid, footer, self._reading, self._remedy)
        column.setContentsMargins(0, em(0.25), 0, 0)
        column.setAlignment(self._remedy, Qt.AlignmentFlag.AlignLeft)
        column.setStretchFactor(grid, 1000)
        column.addStretch(1)
        self.setLayout(column)
        self._tables.updated.connect(self._refresh)

    def show_moment(self, moment: Moment) -> None:
        run = moment.run
        index = tabulated(run.fit, moment.classifier)
        question = run.fit, run.is_final, run.experiment.dataset, index
        self._tables.ask(question, lambda: _tabulating(run, index))
        self._changes = changes_for_inference(run.fit, index) if run.fit else {}
        self._remedy.setVisible(bool(self._changes))
        self._remedy.setText(label := "; ".join(tr(REMEDIES[key]) for key in self._changes))
        self._remedy.setAccessibleName(label)
        self._refresh()

    def as_figure(self) -> TableFigure | None:
        answer = self._tables.result
        if answer is None or answer.table.is_blank:
            return None
        header = ["", *map(self.session.moment.say, headers_of(answer.table))]
        rows = [(line.name, *line.cells) for line in answer.lines[:LINES_IN_A_FIGURE]]
        words = f"{answer.run.experiment.dataset.source.title}. {self._sum_up(answer)}"
        if more := sum(bool(line.cells) for line in answer.lines[LINES_IN_A_FIGURE:]):
            note = plural("Not shown: {n:,} more term.", "Not shown: {n:,} more terms.", more)
            words = paragraph(words, note)
        return TableFigure([header, *rows], words)

    def hideEvent(self, event: QHideEvent) -> None:
        self._tables.rest()

    def _refresh(self) -> None:
        moment = self.session.moment
        answer = self._tables.result
        valid = answer is not None and not answer.table.is_blank
        for part in (self._grid, self._copier, self._reading):
            part.setVisible(valid)
        self.caption.setFont(scaled_font(0.85 if valid else 1))
        if valid:
            self._show_table(moment, answer)
        else:
            reason = answer.table.obstacle if answer else self._tables.error or moment.run.obstacle
            self.caption.setText(paragraph(objective_note(moment), reason))

    def _show_table(self, moment: Moment, answer: _Answer) -> None:
        table = answer.table
        headers = [moment.say(header) for header in headers_of(table)]
        if (answer, headers) != self._shown:
            self._shown = answer, headers
            self._grid.show_lines(headers, answer.lines, table.odds_ratios is not None)
        viewing = moment.viewing
        self._grid.keep_all_columns(viewing.enlarged or viewing.shown_hero == self.name)
        row = self._grid.highlight_term(moment.viewing.term)
        hint = tr("Point at a row for its meaning.")
        self._reading.setText(hint if row is None else answer.lines[row].reading)
        last = tr("Of the last iteration.") if moment.step != -1 else ""
        self.caption.setText(paragraph(self._sum_up(answer), last))

    def _sum_up(self, answer: _Answer) -> str:
        table = answer.table
        y = subject_of(table, answer.run.experiment.dataset)
        rows = table.rows
        if table.odds_ratios is None:
            subject = plural("{y}, from {n:,} row.", "{y}, from {n:,} rows.", rows, y=y)
        else:
            subject = plural(
                "Odds of {y}, per 1 unit, from {n:,} row.",
                "Odds of {y}, per 1 unit, from {n:,} rows.",
                rows,
                y=y,
            )
        if table.deviance is None:
            return paragraph(subject, table.obstacle)
        if table.residual_sd is None:
            text = tr("Deviance {deviance} (null {null_deviance}), AIC {aic}.")
        else:
            text = tr("R² {r_squared}, residual SD {residual_sd}, AIC {aic}.")
        measures = ("deviance", "null_deviance", "r_squared", "residual_sd", "aic")
        numbers = {name: signed(getattr(table, name) or 0, 5) for name in measures}
        return paragraph(subject, text.format(**numbers), table.obstacle)

    def _copy(self) -> None:
        if answer := self._tables.result:
            QGuiApplication.clipboard().setText(answer.for_pasting)


def _tabulating(run: Run, classifier: int) -> Generator[None, None, _Answer | None]:
    yield None
    if run.fit is None or not (tables := coefficients_of(run)):
        return None
    table = tables[classifier]
    dataset = run.experiment.dataset
    if table.is_blank:
        return _Answer(run, table, [])
    return _Answer(run, table, lines_of(table, dataset, run.fit.basis.terms), _with_tabs(run))


def _with_tabs(run: Run) -> str:
    """The exported file, as spreadsheets take it from the clipboard."""
    exported = "".join(coefficients_csv(run)).removeprefix("\ufeff")
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(csv.reader(io.StringIO(exported)))
    return text.getvalue()
