"""Everything that decides θ, besides the data."""

from collections.abc import Collection
from dataclasses import dataclass
from numbers import Integral

from logreg_gui.model.limits import MAX_ALPHA, MAX_DEGREE, MAX_ITERATIONS, MAX_LAMBDA, InputError
from logreg_gui.model.losses import MODELS
from logreg_gui.model.optimizers import OPTIMIZERS


@dataclass(frozen=True)
class Options:
    model: str = "logistic"
    degree: int = 1
    lam: float = 0.0
    scale: bool = True
    optimizer: str = "auto"
    alpha: float | None = None  # None: a step that is sure to descend
    max_iterations: int = 2000

    def __post_init__(self) -> None:
        _require_choice("model", self.model, MODELS)
        _require_choice("optimizer", self.optimizer, OPTIMIZERS)
        _require_whole("The degree", self.degree, 1, MAX_DEGREE)
        _require_whole("The iteration limit", self.max_iterations, 0, MAX_ITERATIONS)
        if not 0 <= self.lam <= MAX_LAMBDA:
            raise InputError(f"λ must be from 0 to 1e10, not {self.lam:g}.")
        if self.alpha is not None and not 0 < self.alpha <= MAX_ALPHA:
            raise InputError(f"α must be above 0 and at most 1e10, not {self.alpha:g}.")
        if not suits(self.optimizer, self.model):
            raise InputError(
                "The normal equation solves linear regression only. "
                "Choose the linear model, or another optimizer."
            )


def suits(optimizer: str, model: str) -> bool:
    return not (OPTIMIZERS[optimizer].linear_only and MODELS[model].logistic)


def _require_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"There is no {name} {value!r}. Choose one of {', '.join(choices)}.")


def _require_whole(name: str, value: object, low: int, high: int) -> None:
    if not (isinstance(value, Integral) and low <= int(value) <= high):
        raise InputError(f"{name} must be a whole number from {low} to {high:,}, not {value}.")
