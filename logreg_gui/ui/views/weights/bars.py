"""The Weights view: bars, term switches, and θ by hand."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QVBoxLayout

from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.text.names import term_symbols
from logreg_gui.experiment.text.numbers import format_number, parse_number
from logreg_gui.experiment.weights import switch_term
from logreg_gui.limits import MAX_TERMS
from logreg_gui.model import Fit
from logreg_gui.model.features.terms import Factors
from logreg_gui.translation import mark, paragraph, tr
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.view import PanelView, classifier_note
from logreg_gui.ui.views.weights.bar_scale import (
    LEAST_REACH,
    reach_by_hand,
    term_sizes,
    trained_lengths,
    without_rounding,
)
from logreg_gui.ui.views.weights.bar_table import WeightRow, WeightTable
from logreg_gui.ui.views.weights.tools import with_shown_weights
from logreg_gui.ui.widgets.common import caption, scaled_font, small_button, stacked


class WeightsView(PanelView):
    name = "weights"
    title = mark("Bars")

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__(session, theme)
        self._terms: list[Factors] = []
        self._drag: tuple[int, float, float] | None = None  # the row, its first θ, and the reach
        tip = tr(
            "Switch between the weights of the equation and those of the scaled terms, "
            "which λ acts on and which can be compared with each other."
        )
        self._scaled = small_button("scaledWeights", "", tip, "link")
        self._scaled.setFont(scaled_font(0.85))
        self._scaled.clicked.connect(lambda: self._show_scaled(not session.viewing.scaled_weights))
        self.table = table = WeightTable(session, self._scaled)
        table.typing.connect(partial(self._show_scaled, False))  # what is typed is θ
        table.switched.connect(self._switch)
        table.typed.connect(self._type)
        table.grabbed.connect(self._grab)
        table.dragged.connect(self._drag_to)
        table.released.connect(self._release)
        self._note = caption("weightsNote")
        self.setLayout(stacked(QVBoxLayout, self._note, table, self.caption, grows=table))

    def show_moment(self, moment: Moment) -> None:
        self.table.colours = self.theme.side_colours((*moment.sides, None))
        self._scaled.setVisible(_has_scaled(moment))
        other = moment.say(tr("Show θ")) if moment.viewing.scaled_weights else tr("Show scaled")
        self._scaled.setText(other)
        self.table.show_weights(_headers(moment), self._rows(moment))
        self.table.terms = self._terms
        self.table.keep_ticks(moment.viewing.lesson is not None)
        self.table.highlight_term(moment.viewing.term)
        self._note.setText(paragraph(classifier_note(moment), self._caveat(moment)))
        self._note.setVisible(bool(self._note.text()))
        self.caption.setText(self._split(moment))
        self.caption.setVisible(moment.shows("lambda"))  # it speaks of the penalty

    def _show_scaled(self, scaled: bool) -> None:
        self.session.look(scaled_weights=scaled)

    def _rows(self, moment: Moment) -> list[WeightRow]:
        dataset = moment.dataset
        if moment.settings.count_terms(dataset.levels) > MAX_TERMS:
            self._terms = []
            return []
        terms = moment.settings.all_terms(dataset.levels)
        present = moment.settings.terms(dataset.levels)
        self._terms = terms.factors
        on = set(present.factors)
        values = self._values(moment, moment.fit) if moment.fit else {}
        return [
            WeightRow(
                symbol or moment.say("θ₀"),
                term in on,
                bool(term) and moment.viewing.offers("terms") and not present.has_input_off(term),
                *(values.get(term) if term in on else None) or (),
            )
            for term, symbol in zip(terms.factors, term_symbols(dataset.inputs, terms), strict=True)
        ]

    def _values(self, moment: Moment, fit: Fit) -> dict[Factors, tuple[float, float, float, bool]]:
        """For each term: θ, the number to show, the bar's length, and whether it dropped."""
        index = moment.classifier
        theta = np.nan_to_num(fit.thetas_at(moment.step)[index])
        if fit.by_hand:
            shares = theta * term_sizes(fit)
            reach = self._drag[2] if self._drag else reach_by_hand(fit, shares)
            weights, lengths = theta, np.clip(shares / reach, -1, 1)
        else:
            weights = theta = without_rounding(theta, term_sizes(fit))
            if scaled := _shows_scaled(moment) and fit.options.scale:
                weights = without_rounding(np.nan_to_num(fit.weights_at(moment.step)[index]), 1)
            variance = moment.outcome.training.variance if moment.outcome else 0.0
            lengths = trained_lengths(fit, weights, variance, scaled)
        dropped = fit.dropped_at(moment.step)[index].tolist()
        values = zip(theta.tolist(), weights.tolist(), lengths.tolist(), dropped, strict=True)
        return dict(zip(fit.basis.terms.factors, values, strict=True))

    def _caveat(self, moment: Moment) -> str:
        """A switch changes the penalty too, so J can fall although the model has less."""
        if any(row.dropped and row.number for row in self.table.rows):
            text = tr("A dropped term can have a θ, from multiplying out higher scaled terms.")
            return moment.say(text)
        penalty_changed = (
            self._terms
            and moment.settings.scale
            and moment.settings.lam > 0
            and moment.settings.terms(moment.dataset.levels).uncentred.any()
        )
        return tr("A term is off: λ now acts on uncentred inputs.") * bool(penalty_changed)

    def _split(self, moment: Moment) -> str:
        """Under the weights that the penalty is made of, and where a lesson may speak of it."""
        applies = _shows_scaled(moment) or not _has_scaled(moment) or moment.viewing.lesson
        if not (applies and moment.outcome and moment.outcome.training.rows):
            return " "
        loss, penalty = moment.outcome.split_cost(moment.classifier)
        cost, fit, extra = (format_number(v, 4, pad=True) for v in (loss + penalty, loss, penalty))
        return tr("J {cost} = fit {loss} + penalty {penalty}", cost=cost, loss=fit, penalty=extra)

    def _switch(self, row: int, on: bool) -> None:
        self.session.edit(tr("Switch term"), partial(switch_term, term=self._terms[row], on=on))

    def _type(self, row: int, text: str) -> None:
        term = self._terms[row]
        owner = self.session.moment.owner

        def edit(before: Experiment) -> Experiment:
            return with_shown_weights(self.session, before).with_start(
                owner, {term: parse_number(text)}
            )

        self.session.edit(tr("Set weight"), edit)

    def _grab(self, row: int) -> None:
        moment = self.session.moment
        reach = LEAST_REACH
        if fit := moment.fit:
            theta = fit.thetas_at(moment.step)[moment.classifier]
            reach = reach_by_hand(fit, theta * term_sizes(fit))
        self._drag = row, self.table.rows[row].theta or 0.0, reach
        self.session.begin_gesture()

    def _drag_to(self, distance: float) -> None:
        if self._drag is None or self._drag[0] >= len(self._terms):
            return
        row, first, reach = self._drag
        fit = self.session.moment.fit
        sizes = dict(zip(fit.basis.terms.factors, term_sizes(fit), strict=True)) if fit else {}
        self._type(row, format_number(first + distance * reach / sizes.get(self._terms[row], 1), 4))

    def _release(self) -> None:
        if self._drag:
            self._drag = None
            self.session.end_gesture()


def _has_scaled(moment: Moment) -> bool:
    return moment.settings.scale and not moment.settings.by_hand


def _shows_scaled(moment: Moment) -> bool:
    return _has_scaled(moment) and moment.viewing.scaled_weights


def _headers(moment: Moment) -> tuple[str, str]:
    """Of the bars and of the numbers."""
    bars = tr("share of z") if moment.settings.by_hand else tr("log axis")
    return bars, tr("scaled") if _shows_scaled(moment) else moment.say("θ")
