"""How an experiment is looked at, as far as that is worth saving."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.examples import Generated
from logreg_gui.experiment.experiment import Experiment, Settings
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.settings import SETTINGS
from logreg_gui.experiment.text.names import joined
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.model import InputError
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.losses import MODELS, default_model
from logreg_gui.translation import plural, tr

Item = TypeVar("Item")
MOST_PINS = 6
CANVAS, FOREST, PICTURES = "canvas", "forest", "pictures"  # the heroes that have no tab
Edges = tuple[float, float, float, float]  # left, right, bottom and top
Angle = tuple[float, float]  # the turn from the flat view, and the elevation, in degrees
ELEVATIONS = 5, 85  # the least and the most
Sketch = tuple[tuple[tuple[float, float], ...], ...]  # strokes, in the canvas's units


@dataclass(frozen=True)
class Pin:
    """A fit that stays on the canvas to compare with."""

    run: Run
    step: int
    title: str = ""  # in place of the settings

    @property
    def label(self) -> str:
        if self.title:
            return self.title
        settings = self.run.experiment.settings
        fit = self.run.fit
        words = [
            tr("degree {degree}", degree=settings.degree),
            f"λ = {format_number(settings.lam)}",
        ]
        if settings.model != default_model(bool(self.run.experiment.dataset.classes)):
            words.insert(0, tr(MODELS[settings.model].title).lower())
        if settings.lam and settings.penalty != Options.penalty:
            words.append(settings.penalty.upper())
        words += map("*".join, self.run.experiment.term_choices["interactions"])
        if settings.terms_off or settings.inputs_off:
            words.append(tr("some terms off"))
        points = plural("{n:,} point", "{n:,} points", len(self.run.experiment.dataset))
        words.append(tr("by hand") if settings.by_hand else points)
        if fit and self.step != -1:
            words.append(tr("iteration {n:,}", n=fit.iterations[self.step]))
        return joined(words)


@dataclass(frozen=True)
class Comparison:
    """One or two fits beside the experiment's own."""

    setting: str  # the field of one that is comparable
    others: tuple[bool | int | float | str, ...]  # its values there
    position: int = 1  # of the experiment's own fit, from the left

    def __post_init__(self) -> None:
        setting = SETTINGS.get(self.setting)
        if not (setting and setting.comparable and all(map(setting.accepts, self.others))):
            keys = ", ".join(each.key for each in SETTINGS.values() if each.comparable)
            raise InputError(tr("These can be compared: {keys}, each by its values.", keys=keys))
        if len(self.others) not in (1, 2) or not 0 <= self.position <= len(self.others):
            raise InputError(tr("One or two fits can stand beside the present one."))
        for value in self.others:
            replace(Settings(model="linear"), **self.changes(value))

    def changes(self, value: object) -> dict[str, Any]:
        return {self.setting: value, "by_hand": False, **dict(SETTINGS[self.setting].implies)}

    def in_order(self, own: Item, others: Sequence[Item]) -> list[Item]:
        """Whatever stands for each fit, from left to right."""
        return [*others[: self.position], own, *others[self.position :]]


@dataclass(frozen=True)
class Display:
    """None of it changes the fit, and none of it is undone."""

    chosen_class: int = 0
    w_and_b: bool = False  # the notation
    against_rest: bool = False  # under one-vs-all, show the chosen class's own classifier
    size_by_loss: bool = False
    scaled_weights: bool = False  # in the Weights view, in place of the equation's θ
    resample: bool = False
    pins: tuple[Pin, ...] = ()
    view: str = "weights"  # the one that is open beside the canvas
    frame: Edges | None = None
    tool: str = "point"
    probe: tuple[float, ...] | None = None  # a value for each of the canvas's inputs
    comparison: Comparison | None = None
    hides_fit: bool = False  # so that the room can guess first
    sketch: Sketch = ()
    hero: str = CANVAS  # what has the middle of the window: one of those, or a view
    transposed: bool = False  # the pictures of pixels, from the way that they were taken to stand
    three_d: bool = False  # the hero is tilted up, where it has a third dimension
    lift: bool = False  # and on the canvas the points then rise by their curved terms
    angle: Angle | None = None  # None until one is chosen that suits the picture
    explanation: str = ""  # drawn on the canvas: "likelihood", "gradient" or "calibration"
    overshoot: bool = False  # on the cost map: each step as an arrow, and J along the present one
    grid: bool = False

    @property
    def needs_canvas(self) -> bool:
        """Fits are compared on it, and guesses sketched. Another hero would give the fit away."""
        return self.comparison is not None or self.hides_fit

    @property
    def shown_hero(self) -> str:
        return CANVAS if self.needs_canvas else self.hero


@dataclass(frozen=True)
class Snapshot:
    """What the window shows at one time."""

    experiment: Experiment
    display: Display = Display()

    @property
    def content(self) -> object:
        """Equal unless a person has made something. Looking at it in another way is no change."""
        pins = [(pin.run.experiment, pin.step, pin.title) for pin in self.display.pins]
        return self.experiment.dataset, self.experiment.settings, pins, self.display.sketch


def are_alike(one: Dataset, other: Dataset) -> bool:
    """The same data, edited or not; another sample of the same example; a table read again."""
    theirs, ours = one.source, other.source
    if isinstance(theirs.recipe, Generated) and isinstance(ours.recipe, Generated):
        # Their columns' names may be in different languages.
        return theirs.recipe.title == ours.recipe.title and _are_same_shape(one, other)
    is_named_alike = (theirs.title, one.target) == (ours.title, other.target)
    is_remade = ours.recipe is not None and is_named_alike
    return (
        (theirs is ours or is_remade) and one.inputs == other.inputs and _are_same_shape(one, other)
    )


def _are_same_shape(one: Dataset, other: Dataset) -> bool:
    return one.levels == other.levels and bool(one.classes) == bool(other.classes)
