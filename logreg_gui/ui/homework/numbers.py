"""Check my numbers: θ as a program prints it, J and its gradient there, and a student's own."""

from collections.abc import Callable, Generator
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from logreg_gui.experiment.runs.gradient import gradients_of
from logreg_gui.experiment.text.names import term_symbols
from logreg_gui.experiment.text.numbers import format_number, signed
from logreg_gui.experiment.text.printed import Printed, as_list
from logreg_gui.experiment.weights import is_by_hand_at, typed_theta, with_typed_theta
from logreg_gui.limits import InputError
from logreg_gui.model.arrays import Floats
from logreg_gui.model.fitting.preparation import owners
from logreg_gui.translation import paragraph, plural, tr
from logreg_gui.ui.homework.claim_form import ClaimForm, said
from logreg_gui.ui.homework.numbers_field import NumbersField
from logreg_gui.ui.homework.paragraph import Paragraph
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.grid import TermGrid
from logreg_gui.ui.views.view import classifier_note
from logreg_gui.ui.views.weights.tools import with_shown_weights
from logreg_gui.ui.widgets.common import (
    caption,
    em,
    heading,
    plain_label,
    run_button,
    scaled_font,
    shortened,
    stacked,
)

DIGITS = 6


class Numbers(NamedTuple):
    """Of the classifier that a moment shows."""

    moment: Moment
    theta: Floats
    cost: float
    gradient: Floats


def numbers_of(moment: Moment) -> Generator[None, None, Numbers | None]:
    yield None
    fit, index, step = moment.fit, moment.classifier, moment.step
    if fit is None:
        return None
    gradient = gradients_of(moment.run.experiment, fit, step)[index]
    return Numbers(moment, fit.thetas_at(step)[index], float(fit.costs[index, step]), gradient)


class NumbersCheck(QWidget):
    scene_wanted = Signal(object)

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("numbersCheck")
        self._session = session
        self._typed: Printed | None = None  # while it is the θ of the experiment
        self._query = session.enlist(Query(self, wait=0))
        self._query.updated.connect(self._show_numbers)
        self._title = heading("")
        self._field = NumbersField("typedTheta", tr("Weights"))
        self._field.entered.connect(self._set_theta)
        self._refusal = Paragraph("thetaRefusal", role="bad")
        self._refusal.hide()
        self._cost = plain_label(name="numbersCost")
        self._cost.setFont(scaled_font(1.1, bold=True))
        self._grid = TermGrid(session, "numbersTable", tr("The weights and the gradient"))
        self._grid.setMinimumHeight(em(4.8))
        self._caption = caption("numbersCaption")
        self._copies = [
            self._copy_button("copyCost", "J", lambda n: repr(n.cost)),
            self._copy_button("copyTheta", "θ", lambda n: as_list(n.theta)),
            self._copy_button("copyGradient", tr("gradient"), lambda n: as_list(n.gradient)),
        ]
        self._form = ClaimForm(session)
        self._form.scene_wanted.connect(self.scene_wanted)
        self._form.theta_wanted.connect(self._use_theta)
        self._lay_out()

    def take_over(self, other: "NumbersCheck") -> None:
        self._typed = other._typed
        self._field.take_over(other._field)
        self._form.take_over(other._form)
        if not other._refusal.isHidden():  # the text is still to be mended
            self._field.document().setModified(True)

    def set_theme(self, theme: Theme) -> None:
        self._form.show_finding()  # a link keeps the colour that it was made with

    def show_moment(self, moment: Moment) -> None:
        if not self.isVisible():
            return
        if moment.viewing is self._session.viewing:  # or another class may be chosen by now
            self._forget_other_theta(moment.owner)
        self._title.setText(said(moment, tr("Your θ")))
        self._copies[1].setText(said(moment, "θ"))
        hint = tr("Paste θ as NumPy, Octave or a spreadsheet prints it, or type it.")
        self._field.setPlaceholderText(said(moment, hint))
        self._query.ask((moment.fit, moment.step, moment.classifier), partial(numbers_of, moment))
        self._form.show_moment(moment, self._typed)
        self._show_numbers()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._field.setFocus()  # as a focus proxy, it would make Tab pass over the buttons above it

    def showEvent(self, event: QShowEvent) -> None:
        self.show_moment(self._session.moment)

    def hideEvent(self, event: QHideEvent) -> None:
        self._query.rest()

    def _lay_out(self) -> None:
        zeros = run_button("thetaZeros", tr("Zeros"), "", partial(self._set_named, "zeros"))
        ones = run_button("thetaOnes", tr("Ones"), "", partial(self._set_named, "ones"))
        top = stacked(QHBoxLayout, self._title, zeros, ones, grows=self._title)
        copy = plain_label(tr("Copy"), "quiet", size=0.9)
        cost = stacked(QHBoxLayout, self._cost, copy, *self._copies, grows=self._cost)
        column = stacked(QVBoxLayout, top, self._field, self._refusal)
        column.addSpacing(em(0.2))
        column.addLayout(cost)
        column.addWidget(self._caption)
        column.addWidget(self._grid, 3)
        column.addSpacing(em(0.3))
        column.addWidget(self._form, 4)
        column.setContentsMargins(0, em(0.4), 0, 0)
        self.setLayout(column)

    def _copy_button(self, name: str, title: str, text: Callable[[Numbers], str]) -> QToolButton:
        def copy() -> None:
            QApplication.clipboard().setText(text(self._query.result))
            self._session.notices.tell(tr("Copied, with every digit."))

        return run_button(name, title, tr("Copy it, with every digit."), copy)

    def _set_named(self, name: str) -> None:
        self._field.clear()
        self._apply(name)

    def _use_theta(self, theta: tuple[float, ...]) -> None:
        self._field.enter(as_list(theta))
        QApplication.clipboard().setText(as_list(theta))
        self._session.notices.tell(tr("Copied. Run your code with it, and enter the new result."))

    def _set_theta(self) -> None:
        self._apply(self._field.toPlainText())

    def _apply(self, text: str) -> None:
        """A refusal stands under the field, where it stays until the text is mended."""
        session, refusal = self._session, ""
        self._typed = None
        if text.strip():
            try:
                before, moment = session.experiment, session.moment
                start = with_shown_weights(session, before) if moment.is_one_vs_all else before
                whose = _whose_theta(moment)
                changed = with_typed_theta(start, text, whose)
                session.edit(tr("Set weights"), lambda _: changed)
                self._typed = typed_theta(changed, text, len(whose))
            except InputError as error:
                refusal = said(session.moment, str(error))
        self._refusal.say(refusal)
        self._refusal.setVisible(bool(refusal))

    def _forget_other_theta(self, owner: int) -> None:
        """After Undo, say, the text must not stand above the numbers of another θ."""
        experiment = self._session.experiment
        if self._typed is None or is_by_hand_at(experiment, owner, self._typed.values):
            return
        self._typed = None
        if not self._field.document().isModified():
            self._field.clear()

    def _show_numbers(self) -> None:
        moment = self._session.moment
        numbers: Numbers | None = self._query.result if moment.fit else None
        has_cost = numbers is not None and bool(np.isfinite(numbers.cost))
        for button in self._copies:
            button.setEnabled(has_cost)
        self._cost.setText(f"J = {_text(numbers.cost if numbers else np.nan)}")
        if numbers is None or (fit := numbers.moment.fit) is None:
            self._caption.setText(self._query.error or moment.run.obstacle)
            self._grid.show_rows((), ())
            return
        symbols = term_symbols(numbers.moment.run.experiment.dataset.inputs, fit.basis.terms)
        rows = [
            [symbol or moment.say("θ₀"), _text(theta), _text(slope)]
            for symbol, theta, slope in zip(symbols, numbers.theta, numbers.gradient, strict=True)
        ]
        self._grid.terms = fit.basis.terms.factors
        self._grid.show_rows(("", said(moment, "θ"), tr("gradient")), rows)
        self._grid.highlight_term(moment.viewing.term)
        self._caption.setText(_conditions(numbers.moment))


def _whose_theta(moment: Moment) -> list[int]:
    """The classes whose weights are in the J that is shown."""
    fit = moment.fit
    return owners(fit.classes) if fit and fit.family.joint else [moment.owner]


def _text(value: float) -> str:
    digits = DIGITS if abs(value) > 1e-12 else 1  # at a minimum, the rest is rounding
    return signed(value, digits, pad=digits > 1) if np.isfinite(value) else "–"


def _conditions(moment: Moment) -> str:
    """All that J depends on, besides θ and the terms."""
    experiment = moment.run.experiment
    settings, m = experiment.settings, int((~experiment.held_out).sum())
    lam = format_number(settings.lam)
    sentences = [plural("{n:,} training row.", "{n:,} training rows.", m)]
    if not settings.lam:
        sentences.append(tr("No penalty."))
    elif settings.scale:
        sentences.append(tr("λ = {lam} acts on scaled terms.", lam=lam))
    else:
        sentences.append(tr("λ = {lam} acts on raw terms.", lam=lam))
    if len(moment.run.positives) == 1 and moment.run.positives[0].name != "1":
        name = shortened(moment.run.positives[0].name, 14)
        sentences.append(tr("y = 1 is “{name}”.", name=name))
    return paragraph(*sentences, classifier_note(moment))
