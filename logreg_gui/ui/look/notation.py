"""The two notations. Our texts are written with θ and h, and turned into w, b and f on demand."""

import re
from functools import lru_cache

from logreg_gui.ui.process.places import preferences

# As in Pandoc, "$5 or $10" is no formula. Of a displayed $$…$$ the group keeps the inner pair.
FORMULA = re.compile(
    r"(?<!\\)\$(\$[^$]{1,400}\$(?=\$)|(?=\S)[^$\n]{1,400}?(?<=[^\s\\])(?=\$(?!\d)))\$"
)
_LETTER = r"[^\W\u3040-\u9fff]"  # Chinese and Japanese put no space around a symbol
_RULES = (
    ("θᵀx", "w·x + b"),
    (r"J\(θ\)", "J(w, b)"),
    ("θ₀", "b"),
    ("θ(?=[₀-₉ⱼ])", "w"),
    ("θ", "w, b"),
    (rf"(?<!{_LETTER})h(?!{_LETTER})", "f"),
)
_TRANSPOSED = r"\^\{?(?:T|\\top)\}?\s*x"
_LATEX_RULES = (
    (r"(?<![\\A-Za-z])h_(?:\\theta|\{\\theta\})", r"f_{w,b}"),
    (rf"\(\\theta(\^\{{\(\w\)\}})\){_TRANSPOSED}", r"w\1 \\cdot x + b\1"),
    (rf"\\theta{_TRANSPOSED}(\^\{{\(\w\)\}})?", r"w \\cdot x\1 + b"),
    (r"\(\\theta\)", "(w, b)"),
    (r"\\theta_(?:0|\{0\})", " b"),
    (r"\\theta(?=_)", " w"),
    (r"\\theta\b", "(b, w)"),  # in the order of θ's entries
)
_LONE_H = r"(\\(?:text|mathrm|operatorname)\{[^}]*\})|(?<![\\A-Za-z])h(?![A-Za-z])"


def chosen_notation() -> bool | None:
    """Whether the person wants w and b. None if they have never said."""
    return {"w, b": True, "theta": False}.get(str(preferences().value("notation")))


def choose_notation(w_and_b: bool) -> None:
    preferences().setValue("notation", "w, b" if w_and_b else "theta")


@lru_cache(maxsize=4096)
def in_w_and_b(text: str, rules: tuple[tuple[str, str], ...] = _RULES) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


@lru_cache(maxsize=64)
def note_in_w_and_b(note: str) -> str:
    """Outside its formulas a note's h is left alone, since it may be hours."""
    pieces = FORMULA.split(note)
    pieces[::2] = [in_w_and_b(text, _RULES[:-1]) for text in pieces[::2]]
    pieces[1::2] = [f"${_latex_in_w_and_b(latex)}$" for latex in pieces[1::2]]
    return "".join(pieces)


def _latex_in_w_and_b(latex: str) -> str:
    latex = " ".join(in_w_and_b(latex, _LATEX_RULES).split())
    return re.sub(_LONE_H, lambda match: match[1] or "f", latex)
