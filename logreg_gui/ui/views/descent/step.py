"""The gradient of J under the playhead, and the step of gradient descent, in numbers."""

from collections.abc import Callable, Generator

from PySide6.QtGui import QResizeEvent

from logreg_gui.experiment.runs.rows import training_rows
from logreg_gui.experiment.text.names import term_symbols
from logreg_gui.experiment.text.numbers import format_number, signed
from logreg_gui.model import Fit
from logreg_gui.model.analysis.descent_step import DescentStep, descent_step
from logreg_gui.model.arrays import Floats
from logreg_gui.model.penalties import PENALTIES
from logreg_gui.translation import mark, paragraph, tr
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.grid import TermGrid
from logreg_gui.ui.views.view import AnalysisView, classifier_note
from logreg_gui.ui.widgets.common import em, plain_label, scaled_font, small_button
from logreg_gui.worker import Job

Answer = tuple[Moment, DescentStep]
MOST_CHARACTERS = 8  # of a number, so that five stand side by side on a small screen


def take_step(moment: Moment) -> Generator[None, None, Answer | None]:
    yield None
    experiment = moment.run.experiment
    if moment.fit is None:
        return None
    old = moment.fit.parameters_at(moment.step)
    rows = training_rows(experiment)
    return moment, descent_step(rows, experiment.settings, moment.classifier, old, moment.fit.alpha)


class StepView(AnalysisView):
    name = "step"
    title = mark("Step")
    wait = 0

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__(session, theme)
        self._rule = plain_label(name="stepRule", size=0.9)
        self._rule.setWordWrap(True)
        self.grid = TermGrid(session, "stepTable", tr("The present step"))
        self.grid.setFont(scaled_font(0.85))
        self._use = small_button("useGradientDescent", tr("Use gradient descent"))
        self._use.clicked.connect(
            lambda: session.change_settings(tr("Optimizer"), optimizer="gd", by_hand=False)
        )
        self.lay_out(self._rule, self._use, self.grid, grows=self.grid)

    def question(self, moment: Moment) -> tuple[object, Callable[[], Job]]:
        return (moment.fit, moment.step, moment.classifier), lambda: take_step(moment)

    def show_answer(self, moment: Moment) -> str:
        answer: Answer | None = self.query.result
        descends = moment.settings.optimizer == "gd" and not moment.settings.by_hand
        self._use.setVisible(not descends)
        if answer is None or (fit := answer[0].fit) is None:
            self._rule.setText(moment.run.obstacle)
            self.grid.show_rows((), ())
            return ""
        shown, step = answer
        self.grid.terms = fit.basis.terms.factors
        self._rule.setText(moment.say(_rule(fit)))
        columns = _columns(step, fit)
        symbols = term_symbols(shown.run.experiment.dataset.inputs, fit.basis.terms)
        room = self._characters(len(columns))
        rows = [
            [symbol or moment.say("θ₀"), *(_cell_text(value, room) for value in values)]
            for symbol, *values in zip(symbols, *columns.values(), strict=True)
        ]
        self.grid.show_rows(("", *map(moment.say, columns)), rows)
        self.grid.fit_first_column(em(2.7))
        self.grid.highlight_term(moment.viewing.term)
        return paragraph(classifier_note(moment), moment.say(_caption(shown, fit)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _characters(self, columns: int) -> int:
        """That a number may have. Fewer digits are better than a number that is cut off."""
        width = (self.width() - em(3.2)) / columns - em(0.4)
        return min(
            MOST_CHARACTERS, int(width / self.grid.fontMetrics().horizontalAdvance("0") + 0.4)
        )


def _columns(step: DescentStep, fit: Fit) -> dict[str, Floats]:
    columns = {"θ" if step.new is None else tr("old"): step.old}
    if fit.options.is_sparse and step.moved is not None and step.new is not None:
        return columns | {tr("loss"): step.of_loss, tr("moved"): step.moved, tr("new"): step.new}
    if fit.options.lam > 0:
        columns |= {tr("loss"): step.of_loss, tr("penalty"): step.of_penalty}
    columns[tr("gradient")] = step.gradient
    return columns if step.new is None else columns | {tr("new"): step.new}


def _cell_text(value: float, room: int) -> str:
    texts = [signed(value, digits, pad=True) for digits in (5, 4, 3, 2, 1)]
    return next((text for text in texts if len(text) <= room), texts[-1])


def _rule(fit: Fit) -> str:
    if fit.options.is_sparse and fit.alpha is not None:
        message = mark(
            "moved = old − α × loss's gradient,  α = {alpha}\n"
            "new = moved, pulled towards 0 but not past it"
        )
        return tr(message, alpha=format_number(fit.alpha))
    lines = []
    if fit.options.lam > 0:
        lines.append(tr("gradient = loss's part + penalty's part"))
    if fit.alpha is not None:
        lines.append(tr("new = old − α × gradient,  α = {alpha}", alpha=format_number(fit.alpha)))
    return "\n".join(lines) or tr("The gradient of J is 0 at a minimum.")


def _caption(shown: Moment, fit: Fit) -> str:
    options = fit.options
    kept = fit.traces[shown.classifier].iterations
    at = int(kept[min(shown.step, len(kept) - 1)])
    if options.scale:
        sentences = [tr("At iteration {at:,}, on scaled terms, unlike the equation.", at=at)]
    else:
        sentences = [tr("At iteration {at:,}, on raw terms.", at=at)]
    if options.lam > 0:
        sentences.append(_about_penalty(fit, int((~shown.run.experiment.held_out).sum())))
    if options.lam > 0 and not options.penalise_intercept:
        sentences.append(tr("θ₀ is not penalised."))
    return paragraph(*sentences)


def _about_penalty(fit: Fit, m: int) -> str:
    options, alpha = fit.options, fit.alpha
    if options.is_sparse and alpha is None:
        message = mark("Where a weight is 0, the penalty cancels any slope up to {formula}.")
        formula = f"λ/m = {format_number(options.lam / m, 4)}"
    elif alpha is None:
        return ""
    elif options.is_sparse:
        message = mark("The pull is the soft threshold, {formula}.")
        formula = f"αλ/m = {format_number(alpha * options.lam / m, 4)}"
    else:
        message = mark("The penalty multiplies a weight by {formula}.")
        factor = PENALTIES[options.penalty].shrink_factor(alpha, options.lam, m)
        formula = f"1 − αλ/m = {signed(factor, 6)}"
    return tr(message, formula=formula.replace(" ", "\N{NO-BREAK SPACE}"))
