"""How the experiment is looked at. None of it changes the fit, and none of it is undone."""

from dataclasses import dataclass

from logreg_gui.experiment.numbers import format_number
from logreg_gui.experiment.run import Run
from logreg_gui.model.losses import MODELS
from logreg_gui.model.terms import Factors

MOST_PINS = 6


@dataclass(frozen=True)
class Pin:
    """A fit that stays on the canvas to compare with."""

    run: Run
    step: int

    @property
    def label(self) -> str:
        settings, fit = self.run.experiment.settings, self.run.fit
        words = [f"degree {settings.degree}", f"λ = {format_number(settings.lam)}"]
        if settings.model != "logistic" and self.run.experiment.dataset.classes:
            words.insert(0, MODELS[settings.model].title.lower())
        if settings.terms_off or settings.inputs_off:
            words.append("some terms off")
        words.append(
            "by hand" if settings.by_hand else f"{len(self.run.experiment.dataset):,} points"
        )
        if fit and self.step != -1:
            words.append(f"iteration {fit.iterations[self.step]:,}")
        return ", ".join(words)


@dataclass(frozen=True)
class Viewing:
    w_and_b: bool = False  # the notation
    against_rest: bool = False  # under one-vs-all, show the chosen class's own classifier
    size_by_loss: bool = False
    resample: bool = False
    pins: tuple[Pin, ...] = ()
    probe: tuple[float, ...] | None = None  # a value for each of the canvas's inputs
    value: float = 1.0  # the target of new points, where it is a quantity that has no axis
    row: int | None = None  # pointed at in one view, and lit in all
    term: Factors | None = None  # likewise
