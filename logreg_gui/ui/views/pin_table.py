"""A small table that compares the pinned fits with the present one."""

import math
from collections.abc import Generator
from weakref import WeakKeyDictionary

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QVBoxLayout, QWidget

from logreg_gui.experiment.documents.display import Pin
from logreg_gui.experiment.reports.compared_fits import FitSummary, comparable, summary_of
from logreg_gui.experiment.text.numbers import signed
from logreg_gui.translation import paragraph, tr
from logreg_gui.ui.canvas.captions import NONE, score_text
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.grid import Grid
from logreg_gui.ui.widgets.common import caption, em, fix_lines, scaled_font, stacked, tooltip

Summaries = dict[Pin | None, FitSummary]  # None stands for the present fit


class PinTable(QWidget):
    """Its height depends on the number of pins alone, so the canvas holds still during an edit."""

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("pinTable")
        self.theme = theme
        self._session = session
        self._known = WeakKeyDictionary[Pin, FitSummary]()
        self._query = session.enlist(Query(self))
        self._query.updated.connect(self._refresh)
        self._grid = grid = Grid("pinnedFits", tr("Pinned fits"))
        grid.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        grid.setFont(scaled_font(0.9))
        grid.setSelectionMode(grid.SelectionMode.NoSelection)
        grid.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        grid.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        grid.horizontalHeader().setMinimumSectionSize(em(3.8))
        self._note = caption("pinnedFitsNote")
        self._note.setAlignment(Qt.AlignmentFlag.AlignTop)
        column = stacked(QVBoxLayout, grid, self._note)
        column.setContentsMargins(em(0.9), em(0.3), em(0.9), 0)
        self.setLayout(column)
        self.hide()

    def show_moment(self, moment: Moment) -> None:
        viewing = moment.viewing
        pins = viewing.pins_for(moment.dataset)
        has_room = not viewing.comparison and not viewing.is_staged
        self.setVisible(bool(viewing.pins_for(moment.dataset, unfitted=True)) and has_room)
        if self.isVisible():
            question = pins, moment.fit, moment.run.outcome, moment.run.is_final, moment.step
            self._query.ask(question, lambda: self._comparing(pins, moment))
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.show_moment(self._session.moment)

    def hideEvent(self, event: QHideEvent) -> None:
        self._query.rest()

    def _comparing(self, pins: tuple[Pin, ...], moment: Moment) -> Generator[None, None, Summaries]:
        found: Summaries = {}
        for pin in pins:
            yield None
            if pin not in self._known:
                self._known[pin] = summary_of(pin.run, pin.step)
            found[pin] = self._known[pin]
        if moment.fit:
            found[None] = summary_of(moment.run, moment.step)
        return dict(zip(found, comparable([*found.values()], moment.run.experiment), strict=True))

    def _refresh(self) -> None:
        moment, grid = self._session.moment, self._grid
        found: Summaries = dict(self._query.result or {})
        if moment.fit is None:  # it may have been hidden since
            found.pop(None, None)
        pins = moment.viewing.pins_for(moment.dataset, unfitted=True)
        holds_out = moment.experiment.holds_out or any(
            each.held_out.rows for each in found.values()
        )
        headers = _headers(bool(moment.dataset.classes))[: None if holds_out else -2]
        fits = [*((pin, pin.label) for pin in pins), (None, tr("the present fit"))]
        rows = [[name, *_cells(found.get(pin))][: len(headers)] for pin, name in fits]
        grid.show_rows(headers, rows)
        grid.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for row, colour in enumerate((*self.theme.pins[: len(pins)], self.theme.ink)):
            grid.cell(row, 0).setForeground(QColor(colour))
            grid.cell(row, 0).setToolTip(tooltip(rows[row][0]))
        grid.setFixedHeight(
            grid.verticalHeader().length() + grid.horizontalHeader().sizeHint().height() + 2
        )
        self._note.setText(note := _note(list(found.values())))
        self._note.setToolTip(note and tooltip(note))
        fix_lines(self._note, 2)


def _headers(has_classes: bool) -> list[str]:
    scores = (
        (tr("accuracy"), tr("held-out accuracy"))
        if has_classes
        else (tr("RMSE"), tr("held-out RMSE"))
    )
    return [
        tr("pinned fits"),
        tr("terms"),
        "J",
        tr("AIC"),
        scores[0],
        tr("held-out loss"),
        scores[1],
    ]


def _cells(fit: FitSummary | None) -> list[str]:
    if fit is None:
        return [NONE] * 6
    cost = _number(fit.cost, 4)
    return [
        f"{fit.terms:,}",
        f"({cost})" if fit.other_penalty else cost,
        NONE if fit.aic is None else f"{fit.aic:,.1f}".replace("-", "−"),
        score_text(fit.training),
        _number(fit.held_out_loss, 4),
        score_text(fit.held_out),
    ]


def _number(value: float | None, digits: int) -> str:
    return NONE if value is None or math.isnan(value) else signed(value, digits, pad=True)


def _note(fits: list[FitSummary]) -> str:
    """Why numbers are missing or set apart."""
    scored = [fit for fit in fits if fit.training.rows]
    alike = [fit for fit in scored if not (fit.other_rows or fit.other_model)]
    reasons = {
        tr("J, AIC and loss of other rows do not compare, and are left out."): any(
            fit.other_rows for fit in fits
        ),
        tr("J, AIC and loss of another model do not compare, and are left out."): any(
            fit.other_model for fit in fits
        ),
        tr("A J in brackets has another penalty, and does not compare."): any(
            fit.other_penalty for fit in fits
        ),
        tr("A pin of weights alone has no rows to be judged on."): len(scored) < len(fits),
        tr("AIC needs one converged maximum-likelihood fit, with λ = 0."): any(
            fit.aic is None for fit in alike
        ),
    }
    said = paragraph(*(reason for reason, applies in reasons.items() if applies))
    return said or tr("The lower AIC is better: it weighs the fit against the number of terms.")
