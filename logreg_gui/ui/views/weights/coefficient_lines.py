"""The table of coefficients as lines of text, with a sentence that reads each."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import partial

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.reports.coefficients import Coefficients
from logreg_gui.experiment.text.names import input_symbols, joined, term_symbols
from logreg_gui.experiment.text.numbers import signed
from logreg_gui.model.features.terms import Factors, Terms
from logreg_gui.translation import mark, paragraph, tr
from logreg_gui.ui.canvas.captions import NONE
from logreg_gui.ui.widgets.common import shortened

LONGEST_NAME = 40
# What the weight of a number, that of a category's level, and the intercept mean.
READINGS = {
    "odds": (
        mark(
            "One unit more of {term} multiplies the odds of {y} by {size}, with the rest unchanged."
        ),
        mark(
            "{term} multiplies the odds of {y} by {size}, against {reference}, "
            "with the rest unchanged."
        ),
        mark("Where every term is 0, the odds of {y} are {size}."),
    ),
    "score": (
        mark(
            "One unit more of {term} changes the score for {y} by {size}, with the rest unchanged."
        ),
        mark(
            "{term} changes the score for {y} by {size}, against {reference}, "
            "with the rest unchanged."
        ),
        mark("Where every term is 0, the score for {y} is {size}."),
    ),
    "quantity": (
        mark("One unit more of {term} changes the fitted {y} by {size}, with the rest unchanged."),
        mark(
            "{term} changes the fitted {y} by {size}, against {reference}, with the rest unchanged."
        ),
        mark("Where every term is 0, the fitted {y} is {size}."),
    ),
}


@dataclass(frozen=True)
class Line:
    """A term or, without one, the heading of a category's levels."""

    name: str
    term: Factors | None = None
    cells: tuple[str, ...] = ()
    reading: str = ""


def headers_of(table: Coefficients) -> list[str]:
    """After the names, in the order of a line's cells."""
    if table.odds_ratios is None:
        return ["θ", tr("std. error"), table.statistic, tr("95 % interval"), "p"]
    theta = "θ" if table.reference is None else tr("θ − reference")
    if table.standard_errors is None:
        return [theta, tr("odds ratio")]
    return [theta, tr("std. error"), table.statistic, tr("odds ratio"), tr("95 % interval"), "p"]


def lines_of(table: Coefficients, dataset: Dataset, terms: Terms) -> list[Line]:
    """Of a table that is not blank."""
    lines = []
    symbols = term_symbols(dataset.inputs, terms)
    inputs = input_symbols(dataset.inputs)
    reader = _Reader(table, dataset, terms)
    headed = set()
    for index, term in enumerate(terms.factors):
        name = _short(symbols[index]) or tr("intercept")
        position, level = terms.columns[term[0]] if len(term) == 1 else (0, None)
        if level is not None:
            column = dataset.inputs[position]
            name = "   " + _short(column.levels[level])
            if position not in headed:
                headed.add(position)
                heading = tr("{input}, against {reference}")
                names = {"input": _short(inputs[position]), "reference": reader.reference(position)}
                lines.append(Line(heading.format(**names)))
        lines.append(Line(name, term, _cells(table, index), reader.read(index, name)))
    return lines


def subject_of(table: Coefficients, dataset: Dataset) -> str:
    target = _short(dataset.target)
    y = target if table.positive is None else f"{target} = {_short(table.positive)}"
    if table.reference is None:
        return y
    return tr("{y} rather than {reference}", y=y, reference=_short(table.reference))


class _Reader:
    def __init__(self, table: Coefficients, dataset: Dataset, terms: Terms) -> None:
        self._table = table
        self._inputs = dataset.inputs
        self._terms = terms
        self._subject = subject_of(table, dataset)
        self._uses = Counter(column for term in terms.factors for column in set(term))

    def reference(self, position: int) -> str:
        """The reference level, which a level that is switched off joins."""
        levels = self._inputs[position].levels
        columns = enumerate(self._terms.columns)
        off = [level for c, (own, level) in columns if own == position and not self._uses[c]]
        alike = [self._terms.reference_of(position), *off]
        return _short(" / ".join(levels[level] for level in alike if level is not None))

    def read(self, index: int, name: str) -> str:
        term = self._terms.factors[index]
        if reason := self._table.reasons.get(index):
            return paragraph(tr("{term} cannot be estimated.", term=name.strip()), reason)
        if not any(self._uses[column] > 1 for column in term):
            return self._read_alone(index, name)
        if len(term) == 1 and (conditions := self._conditions(term[0])):
            note = tr("That holds only where {conditions}.", conditions=joined(conditions))
            return paragraph(self._read_alone(index, name), note)
        if (
            len(set(term)) == len(term) == 2
            and self._terms.interactions
            and self._terms.degree == 1
        ):
            first, second = map(self._column_name, term)
            text = mark("An interaction: how the weight of {first} changes with {second}.")
            return tr(text, first=first, second=second)
        text = mark("{term} shares an input with other terms, so its weight cannot be read alone.")
        return tr(text, term=name)

    def _conditions(self, column: int) -> list[str]:
        """Where a column's interactions are 0, so that its own weight is all of its effect."""
        terms = self._terms
        shared = [term for term in terms.factors if column in term]
        if not terms.interactions or any(term.count(column) > 1 for term in shared):
            return []
        partners = sorted({terms.columns[c][0] for term in shared for c in term if c != column})
        return [
            f"{_short(self._inputs[p].name)} = {self.reference(p) if terms.levels[p] else 0}"
            for p in partners
        ]

    def _column_name(self, column: int) -> str:
        position, level = self._terms.columns[column]
        each = self._inputs[position]
        return _short(each.name) + ("" if level is None else f" = {_short(each.levels[level])}")

    def _read_alone(self, index: int, name: str) -> str:
        table = self._table
        term = self._terms.factors[index]
        if table.odds_ratios is not None:
            kind, size = "odds", _odds(table, index)
        else:
            kind = "quantity" if table.positive is None else "score"
            size = "+" * bool(term and table.theta[index] > 0) + signed(table.theta[index], 4)
        of_number, of_level, of_intercept = READINGS[kind]
        say = partial(tr, y=self._subject, size=size)
        if not term:
            note = tr("Every category is then at its reference.")
            return paragraph(say(of_intercept), note if any(self._terms.levels) else "")
        position, level = self._terms.columns[term[0]]
        column = self._column_name(term[0])
        if level is not None and len(term) == 1:
            return say(of_level, term=column, reference=self.reference(position))
        return say(of_number, term=column if len(term) == 1 else name)


def _cells(table: Coefficients, index: int) -> tuple[str, ...]:
    if table.standard_errors is None:
        return signed(table.theta[index], 4, pad=True), _odds(table, index)
    if kind := table.not_estimable.get(index):
        return *[NONE] * (len(headers_of(table)) - 2), tr(kind), NONE  # in the interval's place
    theta, error, statistic, p, lower, upper = _values(table, index)
    first = signed(theta, 4, pad=True), signed(error, 3, pad=True), signed(statistic, 3, pad=True)
    is_odds = table.odds_ratios is not None
    ratio, interval = estimate_texts(theta, lower, upper, is_odds)
    return *first, *[ratio] * is_odds, interval, p_text(p)


def _values(table: Coefficients, index: int) -> list[float]:
    arrays = table.standard_errors, table.statistics, table.p_values, table.lower, table.upper
    return [float(array[index]) for array in (table.theta, *arrays) if array is not None]


def _odds(table: Coefficients, index: int) -> str:
    if table.odds_ratios is not None and table.standard_errors is None:
        return _ratio(table.odds_ratios[index], 4)
    theta, *_, lower, upper = _values(table, index)
    return estimate_texts(theta, lower, upper, is_odds=True)[0]


def estimate_texts(size: float, lower: float, upper: float, is_odds: bool) -> tuple[str, str]:
    """Of a weight or its odds ratio, and its interval. One without ends has no text."""
    values = [size] if math.isnan(lower) else [size, lower, upper]
    width = 1.0 if math.isnan(lower) else upper - lower
    if is_odds:
        texts = [_ratio(math.exp(min(value, 700)), _digits(width)) for value in values]
    else:
        digits = 3 if math.isnan(lower) else _digits(width / max(abs(lower), abs(upper), 1e-300))
        texts = [signed(value, digits, pad=True) for value in values]
    return texts[0], tr("{lower} to {upper}", lower=texts[1], upper=texts[2]) if texts[1:] else ""


def p_text(p: float) -> str:
    return f"{p:.3f}" if p >= 1e-3 else _ratio(p, 2)


def _ratio(value: float, digits: int) -> str:
    if 1e-3 <= value < 1e5:
        return signed(value, digits, pad=True)
    return "<1e−99" if value < 1e-99 else ">1e99" if value > 1e99 else _scientific(value)


def _scientific(value: float) -> str:
    mantissa, power = f"{value:.1e}".split("e")
    return f"{mantissa}e{signed(int(power), 3)}"


def _digits(width: float) -> int:
    """Enough to tell apart the ends of an interval of this relative width: 1.0052 to 1.0061."""
    return min(max(2 - math.floor(math.log10(max(width, 1e-9))), 3), 7)


def _short(name: str) -> str:
    return shortened(name, LONGEST_NAME)
