"""The Metrics view: the confusion counts of the training and the held-out points."""

from PySide6.QtWidgets import QVBoxLayout

from logreg_gui.experiment.numbers import format_number
from logreg_gui.experiment.outcome import Outcome, Score
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.theme import Theme
from logreg_gui.ui.views.grid import Grid
from logreg_gui.ui.views.view import PanelView
from logreg_gui.ui.widgets import em, scaled_font, shortened, stacked


class MetricsView(PanelView):
    name, title = "metrics", "Metrics"

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__(session, theme)
        self._grids = {
            self.tr("Training"): Grid("trainingConfusion", self.tr("Confusion counts, training")),
            self.tr("Held out"): Grid("heldOutConfusion", self.tr("Confusion counts, held out")),
        }
        column = stacked(QVBoxLayout, self.caption)
        column.setContentsMargins(0, em(0.4), 0, 0)
        for grid in self._grids.values():
            grid.horizontalHeader().setMinimumSectionSize(em(3))
            column.addWidget(grid, 100)
        column.addStretch(1)
        self.setLayout(column)

    def show_moment(self, moment: Moment) -> None:
        outcome = moment.outcome
        scores = (outcome.training, outcome.held_out) if outcome else (Score(0), Score(0))
        for (title, grid), score in zip(self._grids.items(), scores, strict=True):
            grid.setVisible(score.confusion is not None)
            if outcome and score.confusion is not None:
                self._fill(grid, title, outcome, score.confusion.tolist())
        self.caption.setText(self._explain(moment))

    def _fill(self, grid: Grid, title: str, outcome: Outcome, counts: list[list[int]]) -> None:
        names = [shortened(label.name, 10) for label in outcome.experiment.dataset.classes]
        said = self.tr("said\n{}")
        rows = [
            [self.tr("is {}").format(name), *(f"{count:,}" for count in row)]
            for name, row in zip(names, counts, strict=False)
        ]
        grid.show_rows(["\n" + title, *map(said.format, names)], rows)
        grid.fit_first_column(em(6))
        grid.setMaximumHeight(em(1.2 * len(rows) + 3))
        for index in range(len(rows)):
            grid.cell(index, index + 1).setFont(scaled_font(1, bold=True))

    def _explain(self, moment: Moment) -> str:
        if not moment.dataset.classes:
            return self.tr("The target is a quantity, so there are no classes to confuse.")
        rule = self.tr("at the threshold {}").format(format_number(moment.settings.threshold))
        rule = moment.say(self.tr("by the largest h")) if moment.is_one_vs_all else rule
        text = self.tr("What each point is, against what the fit said {}. Bold counts are right.")
        return moment.run.obstacle or text.format(rule)
