"""All that a person would want back: the experiment, and how they were looking at it."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace

from logreg_gui.experiment.dataset import Dataset
from logreg_gui.experiment.examples import Generated
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.numbers import format_number
from logreg_gui.experiment.run import Run
from logreg_gui.experiment.training import training
from logreg_gui.model.losses import MODELS
from logreg_gui.model.pausing import relayed

MOST_PINS = 6
Edges = tuple[float, float, float, float]  # left, right, bottom and top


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
class Display:
    """None of it changes the fit, and none of it is undone."""

    chosen_class: int = 0
    w_and_b: bool = False  # the notation
    against_rest: bool = False  # under one-vs-all, show the chosen class's own classifier
    size_by_loss: bool = False
    resample: bool = False
    pins: tuple[Pin, ...] = ()
    view: str = "weights"  # the one that is open beside the canvas
    frame: Edges | None = None


@dataclass(frozen=True)
class Work:
    experiment: Experiment
    display: Display = field(default_factory=Display)


def are_alike(one: Dataset, other: Dataset) -> bool:
    """The same data, edited or not, or another sample of the same example."""
    theirs, ours = one.source, other.source
    same = theirs is ours or (isinstance(ours.recipe, Generated) and theirs.title == ours.title)
    return same and one.inputs == other.inputs


def refitting_pins(work: Work) -> Generator[None, None, Work]:
    """A pin is saved as its experiment, which gives the same fit again."""
    pins = []
    for pin in work.display.pins:
        run = yield from relayed(training(pin.run.experiment), lambda _: None)
        if run.fit:
            step = pin.step if pin.step < len(run.fit.iterations) else -1
            pins.append(Pin(replace(run, outcome=None), step))
    return replace(work, display=replace(work.display, pins=tuple(pins)))
