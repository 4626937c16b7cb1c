"""The two notations. Our texts are written with θ and h, and turned into w, b and f on demand."""

import re
from functools import lru_cache

_RULES = (
    ("θᵀx", "w·x + b"),
    (r"J\(θ\)", "J(w, b)"),
    ("θ₀", "b"),
    ("θ(?=[₀-₉ⱼ])", "w"),
    ("θ", "w, b"),
    (r"\bh\b", "f"),
)


@lru_cache(maxsize=4096)
def in_w_and_b(text: str) -> str:
    for pattern, replacement in _RULES:
        text = re.sub(pattern, replacement, text)
    return text
