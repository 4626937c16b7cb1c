"""What a lesson's file may say. docs/lessons.md describes it."""

from typing import Annotated, Any

from msgspec import Meta, field

from logreg_gui.experiment.documents.display import MOST_PINS
from logreg_gui.experiment.documents.lesson import MOST_SCENES
from logreg_gui.files.saved.schema import (
    Angle,
    Comparison,
    Explanation,
    Index,
    Number,
    Part,
    Question,
)

Row = list[Number]  # the inputs, then the class's position or the quantity
Rows = Annotated[tuple[Row, ...], Meta(max_length=1000)]


class Data(Part, frozen=True):
    """An example with its sample varied, or else inputs of the lesson's own; then more rows."""

    example: str | None = None
    size: Annotated[int, Meta(le=10_000)] | None = None
    noise: float | None = None
    seed: Index | None = None
    inputs: tuple[str, ...] = ("x1", "x2")
    target: str = "y"
    classes: tuple[str, ...] = ("0", "1")
    rows: Rows = ()


class Variation(Part, frozen=True):
    """An experiment, by how it differs from another."""

    data: str | None = None
    add: Rows = ()
    settings: dict[str, Any] = field(default_factory=dict)
    theta: list[Number] | None = None  # to start from or, by hand, to stay at
    title: str = ""


class Task(Part, frozen=True):
    change: tuple[str, ...]
    solution: Variation
    done: str = ""
    at_least: dict[str, float] = field(default_factory=dict)
    at_most: dict[str, float] = field(default_factory=dict)
    converged: bool = False


class Scene(Variation, frozen=True):
    id: str = ""  # by which a deck refers to it
    note: str = ""
    answer: str = ""
    speaker_note: str = ""
    task: Task | None = None
    question: Question | None = None
    points: float = 1.0
    controls: tuple[str, ...] = ()
    derivation: tuple[str, ...] = ()
    view: str | None = None
    hero: str | None = None
    wide: bool = False  # the view is open, but the scene does not show it
    iteration: Index | None = None
    plays: bool = False
    hides_fit: bool | None = None  # by default, where there is an answer and no question
    pins: Annotated[tuple[Variation, ...], Meta(max_length=MOST_PINS)] = ()
    comparison: Comparison | None = None
    frame: tuple[float, float, float, float] | None = None
    along_z: bool = False
    tool: str = "point"
    probe: Annotated[tuple[Number, ...], Meta(min_length=1, max_length=2)] | None = None
    chosen_class: Index = 0
    against_rest: bool = False
    size_by_loss: bool = False
    scaled_weights: bool = False
    resample: bool = False
    three_d: bool = False
    lift: bool = False
    angle: Angle | None = None
    explanation: Explanation = ""
    overshoot: bool = False
    grid: bool | None = None  # by default, where the tool is the sketch


class Reference(Part, frozen=True):
    """A scene of one of the app's lessons, in a deck."""

    source: str = field(name="from")  # the lesson's key and the scene's id: "line/bend"
    title: str | None = None
    speaker_note: str | None = None


class File(Part, frozen=True):
    title: str
    scene: Annotated[list[dict[str, Any]], Meta(max_length=MOST_SCENES)]  # scenes and references
    data: Annotated[dict[str, Data], Meta(max_length=MOST_SCENES)] = field(default_factory=dict)
    recap: tuple[str, ...] = ()
