"""LaTeX as one would type it in a line, for a screen reader."""

import re
from collections.abc import Iterator
from html.entities import html5
from itertools import takewhile

from logreg_gui.ui.look.notation import FORMULA

# Other commands are named as in HTML, like the Greek letters, or are words, like "log".
SIGNS = {"cdot": "·", "partial": "∂", "to": "→", "infty": "∞", "ldots": "…"}
LAYOUT = re.compile(
    r"\\(?:(?:begin|end)\{\w+\}|(?:left|right|[bB]igg?|text|math[a-z]+|operatorname)(?![a-z]))"
)
SPACES = re.compile(r"\\q?quad|\\[,;:! \\]|&")
TOKEN = re.compile(r"\\[a-zA-Z]+|\\?.", re.DOTALL)


def plain_formula(latex: str) -> str:
    tokens = iter(TOKEN.findall(SPACES.sub(" ", LAYOUT.sub("", latex))))
    try:
        text = "".join(_read(token, tokens) for token in tokens)
    except RecursionError:  # a note may hold anything
        return latex
    return re.sub(r" (?=[_^(),\]|])", "", " ".join(text.split()))


def with_plain_formulas(text: str) -> str:
    """A note, whose formulas stand between dollar signs."""
    return FORMULA.sub(lambda found: plain_formula(found[0].strip("$")), text).replace("\\$", "$")


def _read(token: str, rest: Iterator[str]) -> str:
    """With as many of the rest as belong to it."""
    name = token.removeprefix("\\")
    if token == "{":
        return "".join(_read(each, rest) for each in takewhile("}".__ne__, rest))
    if token in ("_", "^"):
        return f"{token}{_argument(rest)} "
    if name.endswith("frac"):
        return f" {_argument(rest)}/{_argument(rest)} "
    return name if len(name) == 1 else SIGNS.get(name) or html5.get(f"{name};") or f" {name} "


def _argument(rest: Iterator[str]) -> str:
    part = _read(next(rest, " "), rest).strip()
    return part if re.fullmatch(r"\w|\d+|\([^()]*\)", part) else f"({part})"
