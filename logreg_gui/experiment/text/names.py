"""What terms are called, in plain text for programs and as on the board, and lists of names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce

from logreg_gui.experiment.data.dataset import Input
from logreg_gui.model.features.terms import Terms
from logreg_gui.translation import tr

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def joined(texts: Iterable[str]) -> str:
    first, *rest = [*texts] or [""]
    return reduce(lambda items, item: tr("{items}, {item}", items=items, item=item), rest, first)


def all_of(names: Sequence[str]) -> str:
    """a, b and c."""
    if len(names) < 2:
        return joined(names)
    return tr("{items} and {last}", items=joined(names[:-1]), last=names[-1])


def subscript(number: int | str) -> str:
    return str(number).translate(_SUBSCRIPTS)


def term_names(inputs: tuple[Input, ...], terms: Terms) -> list[str]:
    """intercept, x1^2*x2, rank=2."""
    columns = _column_names(inputs, [each.name for each in inputs], terms)
    return [
        "*".join(columns[c] + (f"^{power}" if power > 1 else "") for c, power in _powers(factors))
        or "intercept"
        for factors in terms.factors
    ]


def shown_terms(names: Sequence[str]) -> list[str]:
    """`term_names` for a person. The others are made of the data's own words."""
    return [tr("intercept"), *names[1:]]


def level_name(category: Input, level: int) -> str:
    return f"{category.name}={category.levels[level]}"


def input_symbols(inputs: tuple[Input, ...]) -> list[str]:
    """x₁ and x₂ where the canvas's axes can say what they stand for; otherwise the names."""
    if all(each.is_unnamed for each in inputs):
        return [subscript(each.name) for each in inputs]
    if len(inputs) > 2 or any(each.levels for each in inputs):
        return [each.name for each in inputs]
    return ["x"] if len(inputs) == 1 else ["x₁", "x₂"]


@lru_cache(maxsize=16)  # several views ask at every frame
def term_symbols(inputs: tuple[Input, ...], terms: Terms) -> list[str]:
    """x₁²x₂, or age²·fare. The intercept's is empty."""
    symbols = input_symbols(inputs)
    are_letters = all(re.fullmatch("x[₀-₉]*", symbol) for symbol in symbols)
    times = "" if are_letters and not (terms.interactions and any(terms.levels)) else "·"
    columns = _column_names(inputs, symbols, terms)
    return [
        times.join(
            columns[c] + (str(power).translate(_SUPERSCRIPTS) if power > 1 else "")
            for c, power in _powers(factors)
        )
        for factors in terms.factors
    ]


def _column_names(inputs: tuple[Input, ...], names: list[str], terms: Terms) -> list[str]:
    return [
        names[position] + ("" if level is None else f"={inputs[position].levels[level]}")
        for position, level in terms.columns
    ]


def _powers(factors: tuple[int, ...]) -> list[tuple[int, int]]:
    return list(Counter(factors).items())
