"""The race: every optimizer from the same start."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy

from logreg_gui.experiment.runs.rows import training_rows
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.model import Status
from logreg_gui.model.analysis.race import MOST_ROWS, Entrant, gaps, race
from logreg_gui.model.optimizers import OPTIMIZERS
from logreg_gui.translation import mark, paragraph, tr
from logreg_gui.ui.canvas.captions import ENDINGS
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import DASHES, pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.chart import Chart, Curve
from logreg_gui.ui.views.grid import Grid
from logreg_gui.ui.views.ticks import count_axis, log_axis
from logreg_gui.ui.views.view import AnalysisView, objective_note
from logreg_gui.ui.widgets.choice import Choice
from logreg_gui.ui.widgets.common import em, named, scaled_font
from logreg_gui.worker import Job

MEASURES = {
    "iterations": mark("J above its minimum, by iterations"),
    "evaluations": mark("J above its minimum, by cost evaluations"),
    "seconds": mark("J above its minimum, by time (ms)"),
}
VERDICTS = ENDINGS | {Status.CONVERGED: mark("converged")}


class RaceView(AnalysisView):
    name = "race"
    title = mark("Race")
    caption_lines = 1

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__(session, theme)
        self._shown: object = None
        tip = tr("J above its minimum, on a log scale. The first curve to plunge wins.")
        self.chart = named(Chart(theme), "racePlot", tr("The race of the optimizers"), tip)
        self.chart.axes["left"].setWidth(em(3.2))
        entries = {key: tr(title) for key, title in MEASURES.items()}
        tip = tr("An iteration of one optimizer can cost as much as many of another.")
        self._measure = Choice("raceMeasure", tr("Measure"), tip, entries, lambda _: self.refresh())
        self.grid = Grid("raceTable", tr("How each optimizer ended"))
        self.grid.setFont(scaled_font(0.9))
        self.grid.horizontalHeader().hide()
        self.grid.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.grid.verticalHeader().setDefaultSectionSize(em(1))
        self._make_room(0)
        self.lay_out(self._measure, self.chart, self.grid, grows=self.chart)

    def question(self, moment: Moment) -> tuple[object, Callable[[], Job]]:
        experiment = moment.run.experiment
        classifier = moment.classifier
        settings = experiment.settings
        asked = (
            experiment.objective,
            classifier,
            settings.alpha,
            settings.max_iterations,
            settings.start,
        )
        return asked, lambda: race(training_rows(experiment), settings, classifier)

    def show_answer(self, moment: Moment) -> str:
        entrants: list[Entrant] = self.query.result or []
        measure = self._measure.currentData()
        if (shown := (entrants, measure, self.theme)) != self._shown:
            self._shown = shown
            self._show_entrants(entrants, measure)
        note = tr("One start for all, on log axes.")
        if np.count_nonzero(~moment.run.experiment.held_out) > MOST_ROWS:
            note = tr("On {count:,} of the points.", count=MOST_ROWS)
        return paragraph(objective_note(moment), note)

    def _make_room(self, entrants: int) -> None:
        self.grid.setFixedHeight(max(entrants, 5) * em(1) + 2)

    def _show_entrants(self, entrants: list[Entrant], measure: str) -> None:
        timed = measure == "seconds"
        spent = [getattr(entrant, measure) * (1000 if timed else 1) for entrant in entrants]
        styles = (list(OPTIMIZERS).index(entrant.optimizer) - 1 for entrant in entrants)
        pens = [pen(self.theme.class_colour(i), 2, dashed=i % len(DASHES)) for i in styles]
        rows = [
            (
                tr(OPTIMIZERS[entrant.optimizer].title),
                tr("{time} ms", time=format_number(amounts[-1], 2))
                if timed
                else f"{amounts[-1]:,.0f}",
                tr(VERDICTS[entrant.status]),
            )
            for entrant, amounts in zip(entrants, spent, strict=True)
        ]
        self.grid.show_rows(("", "", ""), rows)
        self.grid.fit_first_column(em(10))
        self._make_room(len(rows))
        for row, line in enumerate(pens):
            self.grid.cell(row, 0).setIcon(_swatch(line))
        if not entrants:
            return self.chart.clear_curves()
        heights = gaps(entrants)
        last = max(amounts[-1] for amounts in spent)
        curves = [
            Curve(line, np.log10(amounts if timed else 1 + amounts), np.log10(height), marked=-1)
            for line, amounts, height in zip(pens, spent, heights, strict=True)
        ]
        across = log_axis(min(amounts[0] for amounts in spent), last) if timed else count_axis(last)
        up = log_axis(
            min(h.min() for h in heights), min(max(h.max() for h in heights), 1e3 * heights[0][0])
        )
        return self.chart.show_curves(curves, across, up)


def _swatch(line: QPen) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.scale(2, 2)
        painter.setPen(line)
        painter.drawLine(0, 8, 16, 8)
    return QIcon(pixmap)
