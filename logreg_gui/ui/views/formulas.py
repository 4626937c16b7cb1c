"""The formulas of the present model, typeset in either notation."""

from collections.abc import Generator
from dataclasses import dataclass
from string import Template

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from logreg_gui.experiment.experiment import Settings
from logreg_gui.model.losses import MODELS
from logreg_gui.model.penalties import PENALTIES
from logreg_gui.translation import tr
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.look.plain_formulas import plain_formula
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.look.typesetting import svg_of
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import em, named, scaled_font

Formulas = tuple[tuple[str, str], ...]  # titles, and LaTeX or SVG
SUM = r"\sum_{i=1}^{m}"


@dataclass(frozen=True)
class _Symbols:
    h: str
    cost: str
    score: str
    weight: str
    intercept: str
    vector: str
    y: str = "y^{(i)}"
    over_classes: str = ""

    def fill(self, formula: str) -> str:
        h = self.h + "(x^{(i)})"
        return Template(formula).substitute(z=self.score, h=h, y=self.y, sum=SUM)


THETA = _Symbols(r"h_\theta", r"J(\theta)", r"\theta^{T}x", r"\theta_j", r"\theta_0", r"\theta")
W_AND_B = _Symbols(
    "f_{w,b}", "J(w,b)", r"w\cdot x+b", "w_j", "b", r"\begin{bmatrix}b\\w\end{bmatrix}"
)


# Of class k, in a family that fits all the classes together.
_OF_CLASS = {"y": "y_k^{(i)}", "over_classes": r"\sum_{k=1}^{K}"}
JOINT = {
    THETA: _Symbols(
        "h_k", THETA.cost, r"\theta_k^{T}x", r"\theta_{kj}", r"\theta_{k0}", "", **_OF_CLASS
    ),
    W_AND_B: _Symbols("f_k", W_AND_B.cost, r"w_k\cdot x+b_k", "w_{kj}", "b_k", "", **_OF_CLASS),
}


def formulas_of(settings: Settings, w_and_b: bool) -> Formulas:
    s = W_AND_B if w_and_b else THETA
    family = MODELS[settings.model]
    s = JOINT[s] if family.joint else s
    intercept_step, weight_step = _updates(settings, s, s.fill(family.slope_formula))
    formulas = [
        (tr("Hypothesis"), f"{s.h}(x)={s.fill(family.hypothesis_formula)}"),
        (tr("Cost"), f"{s.cost}={s.fill(family.cost_formula)}{_penalty(settings, s)}"),
        (tr("Gradient descent, every weight at once"), intercept_step),
        ("", weight_step),
    ]
    if settings.lam > 0 and (note := PENALTIES[settings.penalty].update_note):
        formulas.append((tr("The soft threshold"), note))
    if family.quadratic and not settings.is_sparse:
        matrix = "I" if settings.penalise_intercept else "L"
        inverse = rf"(X^{{T}}X+\lambda {matrix})" if settings.lam else "(X^{T}X)"
        note = r",\qquad L=\mathrm{diag}(0,1,\ldots,1)" * bool(settings.lam and matrix == "L")
        formulas.append((tr("The normal equation"), f"{s.vector}={inverse}^{{-1}}X^{{T}}y{note}"))
    return tuple(formulas)


def _penalty(settings: Settings, s: _Symbols) -> str:
    penalty = PENALTIES[settings.penalty]
    term = Template(penalty.term_formula).substitute
    total = rf"\sum_{{j=1}}^{{n}}{term(w=s.weight)}"
    if settings.penalise_intercept:
        total = rf"\left({term(w=s.intercept)}+{total}\right)"
    return f"+{penalty.factor_formula}{s.over_classes}{total}" * (settings.lam > 0)


def _updates(settings: Settings, s: _Symbols, slope: str) -> list[str]:
    def update(weight: str, step: str, penalised: bool) -> str:
        formula = PENALTIES[settings.penalty].update_formula if penalised else "$w$step"
        return rf"{weight}\;≔\;{Template(formula).substitute(w=weight, step=step)}"

    step = rf"-\alpha\frac{{1}}{{m}}{SUM}{slope}"
    return [
        update(s.intercept, step, settings.lam > 0 and settings.penalise_intercept),
        update(s.weight, rf"{step}\,x_j^{{(i)}}", settings.lam > 0),
    ]


def _typeset(formulas: Formulas, colour: str) -> Generator[None, None, Formulas]:
    done = []
    for title, latex in formulas:
        done.append((title, svg_of(latex, colour)))
        yield None
    return tuple(done)


class FormulaSheet(QWidget):
    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        named(self, "formulas", tr("Formulas"))
        self.theme = theme
        self.pictures: list[tuple[str, QSvgRenderer]] = []
        self._query = session.enlist(Query(self, wait=0))
        self._query.updated.connect(self._take)

    def show_moment(self, moment: Moment) -> None:
        formulas = formulas_of(moment.settings, moment.viewing.w_and_b)
        colour = self.theme.ink
        self.setAccessibleDescription("; ".join(plain_formula(latex) for _, latex in formulas))
        self._query.ask((formulas, colour), lambda: _typeset(formulas, colour))

    def paintEvent(self, event: QPaintEvent) -> None:
        widest = max((picture.viewBoxF().width() for _, picture in self.pictures), default=1)
        scale = min(self._scale, (self.width() - em(1)) / widest)
        top = 0.0
        with QPainter(self) as painter:
            painter.setFont(scaled_font(0.9, bold=True))
            painter.setPen(QColor(self.theme.muted))
            for title, picture in self.pictures:
                top += em(1.3) * bool(title)
                painter.drawText(QPointF(0, top - em(0.3)), title)
                size = picture.viewBoxF().size()
                picture.render(painter, QRectF(QPointF(em(1), top), size * scale))
                top += size.height() * self._scale + em(0.3)

    @property
    def _scale(self) -> float:
        return em(1) / 17

    def _take(self) -> None:
        self.pictures = [
            (title, QSvgRenderer(svg.encode())) for title, svg in self._query.result or ()
        ]
        heights = (
            p.viewBoxF().height() * self._scale + em(1.3) * bool(t) + em(0.3)
            for t, p in self.pictures
        )
        self.setFixedHeight(round(sum(heights)))
        self.update()
