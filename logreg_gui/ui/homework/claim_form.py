"""Where a student enters their own J, gradient or θ, and reads what we make of it."""

from collections.abc import Generator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from logreg_gui.experiment.text.printed import Printed, parse_printed
from logreg_gui.homework.formulas import Role
from logreg_gui.homework.numbers.claim import parse_claim
from logreg_gui.homework.numbers.exercise import Exercise
from logreg_gui.homework.numbers.judging import Finding, judge
from logreg_gui.homework.numbers.rounding import rounding_of
from logreg_gui.homework.wording import see
from logreg_gui.limits import InputError
from logreg_gui.translation import mark, tr
from logreg_gui.ui.homework.cards import card, link
from logreg_gui.ui.homework.numbers_field import NumbersField
from logreg_gui.ui.homework.paragraph import Paragraph
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.choice import Choice
from logreg_gui.ui.widgets.common import (
    em,
    heading,
    named,
    plain_label,
    scaled_font,
    scrolling,
    stacked,
)

# The title of each, and what its empty field says.
_QUANTITIES: dict[Role, tuple[str, str]] = {
    "cost": ("J", mark("The J that your code gives at this θ.")),
    "gradient": (mark("Gradient"), mark("Your gradient at this θ, or its first entries.")),
    "descent": (mark("θ after some steps"), mark("Your θ after them, or its first entries.")),
}
_LOOKS = {"right": ("✓", "good"), "mistake": ("✗", "bad"), "wrong": ("✗", "bad")}


class Entry(NamedTuple):
    role: Role = "cost"
    text: str = ""
    alpha: str = ""
    steps: str = ""


def said(moment: Moment, text: str) -> str:
    """In the chosen notation, in which a list of numbers still begins with the intercept."""
    return moment.say(text).replace("w, b", "b, w")


def finding_of(
    moment: Moment, entry: Entry, typed: Printed | None
) -> Generator[None, None, Finding | None]:
    yield None
    fit, experiment = moment.fit, moment.run.experiment
    if fit is None or not entry.text.strip():
        return None
    if experiment.held_out.all():
        raise InputError(tr("There are no points yet. Add some to get a fit."))
    theta = fit.thetas_at(moment.step)[moment.classifier]
    if entry.role == "descent":
        theta = experiment.settings.start_of(moment.owner, fit.basis.terms)
    claim = parse_claim(entry.role, entry.text, len(theta), entry.alpha, entry.steps)
    rounding = rounding_of(typed) if typed and len(typed) == len(theta) else None
    if not fit.by_hand and entry.role != "descent":  # the student's is at best read off the screen
        rounding = rounding_of(parse_printed(" ".join(f"{x:.3e}" for x in theta), ()))
    return (yield from judge(Exercise(experiment, moment.classifier, theta), claim, rounding))


class ClaimForm(QWidget):
    scene_wanted = Signal(object)
    theta_wanted = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._entry = Entry()
        self._entries: dict[Role, str] = {}  # each quantity keeps its own text
        self._typed: Printed | None = None
        self._shown: object = None
        self._query = session.enlist(Query(self))
        self._query.updated.connect(self._refresh)
        self._quantity = Choice("yourQuantity", tr("What you give"), "", {}, self._turn_to)
        self._field = NumbersField("yourNumbers", tr("Your numbers"))
        self._field.entered.connect(self._enter)
        self._alpha = self._small_field("yourAlpha", tr("Your learning rate"))
        self._steps = self._small_field("yourSteps", tr("Your number of steps"))
        self._start = plain_label(role="quiet", name="yourStart", size=0.85)
        self._start.setMinimumWidth(1)
        self._descent = QWidget()
        parts = plain_label("α"), self._alpha, plain_label(tr("Steps")), self._steps, self._start
        self._descent.setLayout(stacked(QHBoxLayout, *parts, grows=self._start))
        self._result = scrolling(QWidget())
        top = stacked(QHBoxLayout, heading(tr("Your result")), self._quantity, grows=self._quantity)
        top.setSpacing(em(0.6))
        rows = top, self._descent, self._field, self._result
        self.setLayout(stacked(QVBoxLayout, *rows, grows=self._result))

    def take_over(self, other: "ClaimForm") -> None:
        self._entry, self._entries = other._entry, other._entries
        self._field.take_over(other._field)
        self._alpha.setText(other._alpha.text())
        self._steps.setText(other._steps.text())

    def show_moment(self, moment: Moment, typed: Printed | None) -> None:
        self._typed = typed
        role = self._entry.role
        titles = {key: said(moment, tr(title)) for key, (title, _) in _QUANTITIES.items()}
        self._quantity.set_entries({str(key): title for key, title in titles.items()})
        self._quantity.show_key(role)
        self._field.setPlaceholderText(said(moment, tr(_QUANTITIES[role][1])))
        self._descent.setVisible(role == "descent")
        self._start.setText(said(moment, _start_of_descent(moment)))
        question = moment.fit, moment.step, moment.classifier, self._entry, typed
        self._query.ask(question, partial(finding_of, moment, self._entry, typed))
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._query.rest()

    def show_finding(self) -> None:
        moment, query = self._session.moment, self._query
        parts = []
        if query.error:
            parts = [Paragraph("numbersRefusal", said(moment, query.error), "bad")]
        elif query.busy and not query.result and self._entry.text.strip():
            parts = [Paragraph("numbersWait", tr("Checking…"), "quiet")]
        page = QWidget()
        cards = [self._card(query.result, moment)] if query.result and moment.fit else []
        page.setLayout(column := stacked(QVBoxLayout, *parts, *cards))
        column.addStretch()
        if self._result.isAncestorOf(self.window().focusWidget()):
            self._field.setFocus()
        self._result.setWidget(page)

    def _refresh(self) -> None:
        query, moment = self._query, self._session.moment
        state = query.result, query.error, query.busy and not query.result
        if (shown := (*state, moment.viewing.w_and_b, moment.fit is None)) != self._shown:
            self._shown = shown
            self.show_finding()

    def _card(self, finding: Finding, moment: Moment) -> QWidget:
        sign, tone = _LOOKS.get(finding.status, ("!", "caution"))
        title = Paragraph("numbersVerdict", f"{sign} {said(moment, finding.title)}", tone)
        title.setFont(scaled_font(1, bold=True))
        parts: list[QWidget] = [title]
        if finding.lines:
            parts.append(Paragraph("numbersReason", said(moment, "\n".join(finding.lines))))
        if theta := finding.better_theta:
            use = partial(self._use_theta, theta)
            parts.append(link("useTheta", said(moment, tr("Set that θ, and copy it")), use))
        if scene := finding.scene:
            parts.append(link("numbersScene", see(scene), partial(self.scene_wanted.emit, scene)))
        return card(tone, *parts)

    def _use_theta(self, theta: tuple[float, ...]) -> None:
        """What was entered is of the θ before, and would be judged wrong at this one."""
        self._entries.clear()
        self._field.enter("")
        self.theta_wanted.emit(theta)

    def _small_field(self, name: str, title: str) -> QLineEdit:
        field = named(QLineEdit(), name, title)
        field.setFixedWidth(em(3.4))
        field.editingFinished.connect(self._enter)
        return field

    def _turn_to(self, key: str) -> None:
        role = next(role for role in _QUANTITIES if role == key)
        self._entries[self._entry.role] = self._field.toPlainText()
        self._entry = Entry(role)
        self._field.enter(self._entries.get(role, ""))

    def _enter(self) -> None:
        texts = self._field.toPlainText(), self._alpha.text(), self._steps.text()
        self._entry = Entry(self._entry.role, *texts)
        if self.isVisible():
            self.show_moment(self._session.moment, self._typed)


def _start_of_descent(moment: Moment) -> str:
    if moment.settings.by_hand:
        return tr("From the θ above.")
    return tr("From where ours starts.") if moment.settings.start else tr("From zeros.")
