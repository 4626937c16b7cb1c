"""The three large numbers under the cost plot."""

import math

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QToolButton, QWidget

from logreg_gui.experiment.examples import Generated
from logreg_gui.experiment.runs.outcome import Score
from logreg_gui.experiment.text.numbers import format_number, percent
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.captions import NONE, score_text
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.common import (
    em,
    keep_room_when_hidden,
    plain_label,
    scaled_font,
    small_button,
    tooltip,
)

BASELINES = ("trainingBaseline", "heldOutBaseline")


class ScoreRow(QWidget):
    raw_terms_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, em(0.2))
        grid.setSpacing(0)
        names = ("cost", "trainingScore", "heldOutScore")
        self._values = [plain_label(name=name) for name in names]
        self._captions = [plain_label(role="quiet", size=0.85) for _ in names]
        for column, pair in enumerate(zip(self._values, self._captions, strict=True)):
            pair[0].setFont(scaled_font(1.55, bold=True))
            for row, label in enumerate(pair):
                label.setAlignment(Qt.AlignmentFlag.AlignCenter)
                label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                grid.addWidget(label, row, column)
        self._baselines = [plain_label(name=name, role="quiet", size=0.85) for name in BASELINES]
        for column, label in enumerate(self._baselines, 1):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            label.setToolTip(tooltip(tr("The accuracy of always predicting the commonest class.")))
            grid.addWidget(label, 2, column)
        self._stacks = False
        self._columns = True, True, True
        self._raw = self._make_raw_terms_button()
        grid.addWidget(self._raw, 3, 0, 1, 3, Qt.AlignmentFlag.AlignCenter)

    def show_moment(self, moment: Moment) -> None:
        fit = moment.fit
        outcome = moment.shown_outcome
        is_brief = moment.viewing.presenting or moment.viewing.is_staged
        cost = _cost_text(float(moment.shown(fit.costs[:, moment.step])), is_brief) if fit else NONE
        scores = (outcome.training, outcome.held_out) if outcome else (Score(0), Score(0))
        if scores[0].rmse == 0 and moment.settings.lam == 0:  # an exact fit's J is merely rounding
            cost = "0"
        scaled = moment.settings.scale and moment.settings.lam > 0
        captions = _cost_caption(moment, scaled), *_score_captions(moment)
        texts = (cost, *map(score_text, scores), *captions)
        for label, text in zip(self._values + self._captions, texts, strict=True):
            label.setText(text)
        for label, score in zip(self._baselines, scores, strict=True):
            share = outcome.baseline(score) if outcome else None
            label.setText("" if share is None else tr("baseline {n}", n=percent(share)))
        self._arrange(moment, is_brief, scaled)

    def _arrange(self, moment: Moment, is_brief: bool, scaled: bool) -> None:
        """A projector has no room for an empty column or line.

        Generated classes are of about one size, and no course has numbers for them.
        """
        in_full = not (is_brief or isinstance(moment.dataset.source.recipe, Generated))
        scores = moment.shows("scores")
        held_out = scores and (moment.experiment.holds_out or not is_brief)
        stacks = is_brief and held_out  # three numbers are too wide for a stage's column
        if stacks != self._stacks:
            self._stacks = stacks
            for row, label in enumerate((self._values[0], self._captions[0])):
                self._grid.addWidget(label, row + 4 * stacks, 0, 1, 3 if stacks else 1)
        columns = moment.shows("cost"), scores, held_out
        for column, shown in enumerate(columns):
            stretch = 3 if column or is_brief else 4
            self._grid.setColumnStretch(column, stretch * (shown and not (stacks and column == 0)))
            for label in (self._values[column], self._captions[column]):
                label.setVisible(shown)
        if columns != self._columns and (pane := self.parentWidget()):
            self._columns = columns
            self._grid.activate()
            pane.updateGeometry()  # which a row of no height would not bring about
        for label in self._baselines:
            label.setVisible(in_full)  # if empty too, or the tabs would move
        keep_room_when_hidden(self._raw, in_full)
        self._raw.setVisible(scaled and in_full)

    def _make_raw_terms_button(self) -> QToolButton:
        button = small_button("rawTerms", tr("Use raw terms, as in the course"), role="link")
        button.setCursor(Qt.CursorShape.PointingHandCursor)
        tip = tr(
            "With λ > 0, scaling changes what is penalised, and so the weights and J. "
            "Course exercises mostly penalise the raw terms."
        )
        button.setToolTip(tooltip(tip))
        button.clicked.connect(self.raw_terms_wanted)
        return button


def _cost_caption(moment: Moment, scaled: bool) -> str:
    if moment.is_one_vs_all and moment.isolated is None:
        return tr("mean J, scaled terms") if scaled else moment.say(tr("mean J(θ)"))
    return tr("J, scaled terms") if scaled else moment.say("J(θ)")


def _score_captions(moment: Moment) -> tuple[str, str]:
    if moment.isolated is not None:
        return tr("vs rest, training"), tr("vs rest, held out")
    if moment.dataset.classes:
        return tr("right, training"), tr("right, held out")
    return tr("RMSE, training"), tr("RMSE, held out")


def _cost_text(cost: float, is_brief: bool) -> str:
    if math.isnan(cost):
        return NONE
    if is_brief:
        return format_number(cost, 3)
    if 1e-3 <= cost < 10:
        return f"{cost:.6f}"
    return format_number(cost, 6 if 10 <= cost < 1e6 else 3)
