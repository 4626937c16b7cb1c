"""For a quantity: each row's fitted value against its own, with R² and RMSE."""

import numpy as np
from PySide6.QtWidgets import QVBoxLayout, QWidget

from logreg_gui.experiment.runs.outcome import Outcome, Score
from logreg_gui.experiment.text.numbers import signed
from logreg_gui.translation import paragraph, tr
from logreg_gui.ui.canvas.captions import NONE
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.chart import Curve
from logreg_gui.ui.views.grid import Grid
from logreg_gui.ui.views.loss import LossChart, sample_note
from logreg_gui.ui.views.ticks import linear_axis
from logreg_gui.ui.widgets.common import em, named, shortened, stacked


class QuantityMetrics(QWidget):
    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        tip = tr("A point on the line is fitted exactly. Point at one to find it elsewhere.")
        self._chart = LossChart(session, theme)
        named(self._chart, "fittedPlot", tr("Fitted against actual values"), tip)
        self._chart.set_axis_title("left", tr("fitted"))
        self._grid = Grid("errors", tr("R² and RMSE"))
        column = stacked(QVBoxLayout, self._chart, self._grid, grows=self._chart)
        column.setStretchFactor(self._grid, 1)
        self.setLayout(column)

    def show_outcome(self, moment: Moment, outcome: Outcome) -> str:
        """Gives the caption."""
        self._show_points(outcome, moment.viewing.row)
        subsets = (tr("training"), outcome.training), (tr("held out"), outcome.held_out)
        rows = [[title, *_texts(score)] for title, score in subsets if score.rows]
        self._grid.show_rows(["", tr("rows"), "R²", tr("RMSE")], rows)
        self._grid.fit_height()
        self._grid.setMinimumHeight(self._grid.maximumHeight())
        text = tr("R² is the share of variance explained; RMSE is a typical error.")
        return paragraph(text, sample_note(outcome))

    def _show_points(self, outcome: Outcome, highlighted: int | None) -> None:
        chart = self._chart
        rows = chart.choose_rows(outcome, highlighted)
        actual, fitted = outcome.experiment.dataset.y[rows], np.nan_to_num(outcome.z[rows, 0])
        # A wild fit must not squeeze the rest into a corner: its points stand at the edge.
        room = np.ptp(actual) / 2 or 1
        chart.points = np.clip([actual, fitted], actual.min() - room, actual.max() + room)
        axis = linear_axis(chart.points.min(), chart.points.max())
        widest = max((self.fontMetrics().horizontalAdvance(t) for _, t in axis.ticks), default=0)
        chart.axes["left"].setWidth(widest + em(2))  # the title stands clear of the numbers
        ends = np.array([axis.low, axis.high])
        chart.set_axis_title("bottom", shortened(outcome.experiment.dataset.target, 40))
        chart.show_curves([Curve(pen(chart.theme.muted, 1.2), ends, ends)], axis, axis)


def _texts(score: Score) -> list[str]:
    explained, error = score.r_squared, score.rmse
    # Only an exact fit may read as 1.
    close = explained is not None and explained > 0.9999
    return [
        f"{score.rows:,}",
        NONE if explained is None else signed(explained, 8 if close else 4, pad=bool(error)),
        NONE if error is None else signed(error, 5, pad=True),
    ]
