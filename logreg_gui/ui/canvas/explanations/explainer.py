"""Keeps a plot's explanation up to date: at once, or on a worker where the rows are many."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from logreg_gui.limits import InputError
from logreg_gui.pausing import at_once
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.explanations.calibration import Groups
from logreg_gui.ui.canvas.explanations.explanation import Explanation, has_curve
from logreg_gui.ui.canvas.explanations.gradient import Gradient
from logreg_gui.ui.canvas.explanations.likelihood import Likelihood
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.plotting.asking import is_asking
from logreg_gui.ui.plotting.inset import Card, Inset
from logreg_gui.ui.plotting.plot import Plot
from logreg_gui.ui.state.moment import Moment

EXPLANATIONS: dict[str, type[Explanation]] = {
    "likelihood": Likelihood,
    "gradient": Gradient,
    "calibration": Groups,
}
MOST_AT_ONCE = 50_000  # rows times terms, which take a few milliseconds


class Explainer:
    def __init__(self, plot: Plot, query: Query | None) -> None:
        """Without a query, as for a figure, all is worked out at once."""
        self._plot, self._query = plot, query
        self._moment: Moment | None = None
        self._subject: object = None  # an explanation of another cannot stand in
        self._question: object = None
        self._answer: Explanation | str = ""  # or why there is none
        # Then the regions and the boundary, which are about decisions, would be in the way.
        self.is_about_curve = False
        self.inset = Inset(plot, self.card)
        if query:
            query.updated.connect(self._take)

    @property
    def explanation(self) -> Explanation | None:
        return None if isinstance(self._answer, str) else self._answer

    def show_moment(self, moment: Moment, shown: Moment, axes: object) -> None:
        self._moment, viewing = moment, moment.viewing
        self.inset.want(bool(viewing.explanation) and viewing.comparison is None)
        kind = EXPLANATIONS.get(viewing.explanation)
        self.is_about_curve = bool(kind and has_curve(shown) and not kind.obstacle(moment))
        subject = viewing.explanation, axes, moment.classifier, viewing.w_and_b
        question = subject, moment.outcome, moment.run.obstacle
        if question != self._question:
            if subject != self._subject:
                self._answer = ""
            self._subject, self._question = subject, question
            self._ask(moment, partial(_explained, moment, shown))
        if self.explanation:
            self.explanation.pointed = viewing.row

    def card(self) -> Card | None:
        moment = self._moment
        if moment is None or not moment.viewing.explanation:
            return None
        title = tr(EXPLANATIONS[moment.viewing.explanation].title)
        if _awaits_answer(moment):
            return Card(title, result="?")
        if isinstance(answer := self._answer, str):
            return Card(title, note=answer)
        return Card(title, answer.draw_figure, answer.result, answer.note, answer.tallest)

    def draw_marks(self, painter: QPainter) -> None:
        if self._moment and self.explanation:
            asks = _awaits_answer(self._moment)
            self.explanation.draw_marks(painter, self._plot.view, self._plot.theme, asks)

    def _ask(self, moment: Moment, work: Callable[[], Explanation | str]) -> None:
        outcome = moment.outcome if moment.viewing.explanation else None
        size = outcome.z.size * len(outcome.fit.basis.terms) if outcome else 0
        if self._query and size > MOST_AT_ONCE:
            subject = self._subject
            self._query.ask(self._question, partial(at_once, lambda: (subject, work())))
            return
        if self._query and (self._query.busy or self._query.result):
            self._query.rest()
        self._answer = work()

    def _take(self) -> None:
        if self._query and self._query.result and self._query.result[0] == self._subject:
            self._answer = self._query.result[1]
            self._plot.redraw()
            self.inset.update()


def _awaits_answer(moment: Moment) -> bool:
    return moment.viewing.hides_fit or is_asking(moment)


@np.errstate(all="ignore")
def _explained(moment: Moment, shown: Moment) -> Explanation | str:
    kind, outcome = EXPLANATIONS.get(moment.viewing.explanation), moment.outcome
    if kind is None or outcome is None:
        return moment.run.obstacle
    if outcome.experiment.dataset.inputs != moment.dataset.inputs:  # its run is still to come
        return ""
    if not outcome.training.rows:
        return tr("There are no training points yet. Add some.")
    try:
        return kind.obstacle(moment) or kind(moment, shown)
    except InputError as error:
        return str(error)
