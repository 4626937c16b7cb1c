"""For classes: the ROC curve with the threshold on it, the confusion matrix, and the measures."""

import math

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QHeaderView, QVBoxLayout, QWidget

from logreg_gui.experiment.reports.measures import Curves, mean_of, measures_of
from logreg_gui.experiment.runs.outcome import Outcome
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.model.arrays import Floats, Ints
from logreg_gui.translation import paragraph, tr
from logreg_gui.ui.canvas.captions import NONE
from logreg_gui.ui.look.theme import PRINT, Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.grid import Grid
from logreg_gui.ui.views.metrics.confusion import ConfusionGrid
from logreg_gui.ui.views.metrics.roc_chart import RocChart, SubsetRoc, rates_of
from logreg_gui.ui.widgets.common import check_box, em, scaled_font, shortened, stacked, tooltip

Counts = dict[int, Ints]  # of the training rows (0) and the held-out ones (1), where there are any


class ClassMetrics(QWidget):
    """Two classes show the training and the held-out set at once. More show one of them."""

    subset_chosen = Signal()

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self._titles = tr("training"), tr("held out")
        self._chart = RocChart(theme)
        self._chart.edit_by_dragging(session, self._move_threshold)
        self._grids = (
            ConfusionGrid("trainingConfusion", tr("Confusion matrix, training")),
            ConfusionGrid("heldOutConfusion", tr("Confusion matrix, held out")),
        )
        self._measures = Grid("measures", tr("Precision, recall, F1 and AUC"))
        self._measures.cellClicked.connect(self._choose_class)
        self._by_class = False
        self._held_out = check_box(
            "measureHeldOut",
            tr("Held-out rows"),
            tr("Count the held-out set in place of the training set."),
            lambda _: self.subset_chosen.emit(),
        )
        self._counts = stacked(QVBoxLayout, self._held_out, *self._grids)
        self._top = stacked(QHBoxLayout, self._chart, self._counts)
        column = stacked(QVBoxLayout, self._top, self._measures)
        column.setStretch(0, 1000)
        column.setStretch(1, 1)
        for grid in self._grids:
            self._counts.setStretchFactor(grid, 1000)
        self._counts.addStretch(1)
        self._held_out.setFont(scaled_font(0.9))
        self.setLayout(column)

    def show_outcome(self, moment: Moment, outcome: Outcome, curves: Curves | None) -> str:
        """Gives the caption."""
        names = [label.name for label in moment.run.experiment.dataset.classes]
        label = own = moment.owner
        if moment.isolated is not None:
            names = [tr("other"), names[label]]
            own = 1
        scores = enumerate((outcome.training, outcome.held_out))
        counts = {
            subset: score.confusion for subset, score in scores if score.confusion is not None
        }
        curves = curves or Curves({}, {})
        self._show_curves(moment, counts, curves, own)
        self._by_class = len(names) > 2
        self._held_out.setVisible(choice := self._by_class and len(counts) > 1)
        if choice:
            del counts[not self._held_out.isChecked()]
        for subset, grid in enumerate(self._grids):
            grid.setVisible(subset in counts)
            if subset in counts:
                grid.show_counts(self._titles[subset], names, counts[subset], self._chart.theme)
                grid.reveal(own)
        if self._by_class:
            ((subset, table),) = counts.items()
            self._show_classes(
                self._titles[subset], names, measures_of(table, curves[subset]), label
            )
        else:
            self._show_subsets(counts, curves, label, own)
        self._arrange()
        return self._explain(moment, outcome, shortened(names[own], 24))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _show_curves(self, moment: Moment, counts: Counts, curves: Curves, own: int) -> None:
        # Where the largest score wins, the fit stands at no threshold.
        cut = not moment.is_multiclass or moment.isolated is not None
        subsets = [
            SubsetRoc(
                self._titles[subset], bool(subset), roc, rates_of(table, own) if cut else None
            )
            for subset, table in counts.items()
            if (roc := curves[subset].get(moment.owner))
        ]
        self._chart.show_subsets(subsets, draggable=not moment.is_multiclass)

    def _show_subsets(self, counts: Counts, curves: Curves, label: int, own: int) -> None:
        rows = []
        for subset, table in counts.items():
            roc = curves[subset].get(label)
            rows.append((self._titles[subset], measures_of(table, {own: roc} if roc else {})[own]))
        self._show_measures("", rows, None)

    def _show_classes(self, title: str, names: list[str], measures: Floats, label: int) -> None:
        rows = [(shortened(name, 24), row) for name, row in zip(names, measures, strict=True)]
        self._show_measures(title, [*rows, (tr("mean"), mean_of(measures))], label)

    def _show_measures(
        self, title: str, rows: list[tuple[str, Floats]], highlighted: int | None
    ) -> None:
        grid = self._measures
        tips = {
            tr("precision"): tr("Of the rows predicted to be of the class, the share that are."),
            tr("recall"): tr("Of the rows of the class, the share that are found."),
            tr("F1"): tr("The harmonic mean of precision and recall."),
            tr("AUC"): tr("The chance that a row of the class scores above a row of another."),
        }
        grid.show_rows([title, *tips], [[name, *map(share_text, row)] for name, row in rows])
        for column, tip in enumerate(tips.values(), 1):
            if header := grid.horizontalHeaderItem(column):
                header.setToolTip(tooltip(tip))
        grid.fit_first_column(min(em(6.5), grid.width() * 3 // 10))
        # Its word is longer than any share.
        grid.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        grid.fit_height()
        grid.highlight(highlighted)

    def _explain(self, moment: Moment, outcome: Outcome, name: str) -> str:
        threshold = format_number(outcome.experiment.settings.threshold)
        if not moment.is_multiclass:
            text = tr("Finding “{name}” at the threshold {threshold}.")
            if self._chart.theme is not PRINT:
                text = paragraph(text, tr("Drag the dot to move it."))
        elif moment.isolated is None:
            text = tr("The largest h wins. The curve is of “{name}” against the rest.")
        elif not moment.is_one_vs_all:
            text = tr("“{name}” against the rest, by its h at the threshold 0.5.")
        else:
            text = tr("“{name}” against the rest, by its own classifier at the threshold 0.5.")
        return moment.say(text).format(name=name, threshold=threshold)

    def _arrange(self) -> None:
        """The counts stand beside the curve or, where the view is tall, under it."""
        tall = self.height() > max(em(24), 0.8 * self.width())
        ways = QBoxLayout.Direction
        self._top.setDirection(ways.TopToBottom if tall else ways.LeftToRight)
        in_a_row = tall and not self._by_class
        self._counts.setDirection(ways.LeftToRight if in_a_row else ways.TopToBottom)
        self._counts.setSpacing(em(1.2 if in_a_row else 0.25))
        grids = (*self._grids, self._measures)
        for grid in grids:
            grid.setMinimumHeight(min(grid.maximumHeight(), round(0.31 * self.height())))
        self._top.setStretch(0, 100)
        self._top.setStretch(1, 1 if tall else 140 if self._by_class else 95)

    def _choose_class(self, row: int) -> None:
        if self._by_class:
            self._session.choose_class(row)

    def _move_threshold(self, x: float, y: float) -> None:
        moment = self._session.moment
        if moment.fit and self._chart.subsets and not moment.is_multiclass:
            roc, corner = self._chart.corner_near(x, y)
            threshold = roc.threshold_at(corner, moment.fit.family)
            self._session.change_settings(tr("Threshold"), threshold=threshold)


def share_text(share: float) -> str:
    """Rounding must not turn a few mistakes among many into none."""
    return NONE if math.isnan(share) else f"{share if share == 1 else min(share, 0.999):.3f}"
