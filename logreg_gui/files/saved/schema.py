"""The format, apart from the program's own types so that those can change and files still open."""

from typing import Annotated, Literal, get_type_hints

from msgspec import Meta, Raw, Struct, defstruct, field

from logreg_gui.experiment import experiment
from logreg_gui.experiment.documents.display import ELEVATIONS
from logreg_gui.experiment.settings import SETTINGS
from logreg_gui.limits import MAX_CLASSES, MAX_MAGNITUDE, MAX_TERMS

FORMAT = "logistic-lab"
VERSION = 2
SUFFIX = ".logreg"
MAX_BYTES = 4 * 10**9  # more than for a table, whose "1" may take twenty digits here

Index = Annotated[int, Meta(ge=0, le=2**53)]
Number = Annotated[float, Meta(ge=-MAX_MAGNITUDE, le=MAX_MAGNITUDE)]
Term = tuple[Index, ...]
Angle = tuple[
    Annotated[float, Meta(ge=-360, le=360)],
    Annotated[float, Meta(ge=ELEVATIONS[0], le=ELEVATIONS[1])],
]
Explanation = Literal["", "likelihood", "gradient", "calibration"]


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A field that is not known is an error: to pass over it would be to open half of the work."""


class Stamp(Struct):
    """What every version starts with."""

    format: str
    version: int


class Input(Part, frozen=True):
    name: str
    levels: Annotated[tuple[str, ...], Meta(max_length=MAX_TERMS)] = ()
    unit: str = ""


class Label(Part, frozen=True):
    name: str
    style: Index
    first_size: Index = 0


class Table(Part, frozen=True):
    file: str
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    header: bool | None = None
    missing: tuple[str, ...] = ()
    not_missing: tuple[str, ...] = ()
    spellings: str | None = None
    counts: str | None = None
    trials: str | None = None
    labels: str | None = None
    test: str | None = None
    test_sheet: str | None = None
    test_labels: str | None = None


class HeldOutSet(Part, frozen=True):
    title: str
    rows: Index
    rows_skipped: Index
    offset: Index


class Sample(Part, frozen=True):
    example: str
    size: int
    noise: float
    seed: Index


class Source(Part, frozen=True):
    title: str
    credit: str = ""
    notes: tuple[str, ...] = ()
    rows_skipped: Index = 0
    columns: tuple[str, ...] = ()
    table: Table | None = None
    sample: Sample | None = None
    rows: Index = 0
    last_row: Index = 0
    held_out: HeldOutSet | None = None


class Block(Part, frozen=True):
    """Some rows, by column. Each block is brief work, so that the window stays alive meanwhile."""

    X: list[list[Number]]
    y: list[Number]
    split_keys: list[Annotated[float, Meta(ge=-1, le=1)]] = field(name="lots")
    row_numbers: list[Index]


class Data(Part, frozen=True, kw_only=True):
    source: Source
    inputs: Annotated[tuple[Input, ...], Meta(min_length=1, max_length=MAX_TERMS)]
    target: str
    target_unit: str = ""
    classes: Annotated[tuple[Label, ...], Meta(max_length=MAX_CLASSES)] = ()
    swapped: bool = False
    edited: bool = False
    changed_rows: tuple[Index, ...] = ()
    blocks: tuple[Raw, ...]


# The one exception: a key for each entry in the table of settings. A file that lacks a key gets
# the default, so a test holds the keys and their defaults as they were released.
_TYPES = get_type_hints(experiment.Settings)
_Chosen = defstruct(
    "_Chosen",
    [(s.field, _TYPES[s.field], field(name=s.key, default=s.default)) for s in SETTINGS.values()],
    bases=(Part,),
)


class Settings(_Chosen, frozen=True, omit_defaults=False):  # type: ignore[misc, valid-type, call-arg]
    terms_off: frozenset[Annotated[Term, Meta(min_length=1)]] = frozenset()
    inputs_off: frozenset[Index] = frozenset()
    start: tuple[tuple[Index, tuple[tuple[Term, float], ...]], ...] = ()
    by_hand: bool = False


class Slice(Part, frozen=True):
    axes: Annotated[tuple[Index, ...], Meta(max_length=2)] = ()
    held: tuple[tuple[Index, float], ...] = ()
    along_z: bool = False


class Experiment(Part, frozen=True):
    data: Index
    settings: Settings
    slice: Slice = Slice()


class Pin(Part, frozen=True):
    experiment: Experiment
    step: Annotated[int, Meta(ge=-1)] = -1
    title: str = ""


class Comparison(Part, frozen=True):
    setting: str
    others: tuple[bool | int | float | str, ...]
    position: Index = 1


class Display(Part, frozen=True):
    chosen_class: Index = 0
    w_and_b: bool = False
    against_rest: bool = False
    size_by_loss: bool = False
    scaled_weights: bool = False
    resample: bool = False
    pins: tuple[Pin, ...] = ()
    view: str = "weights"
    frame: tuple[float, float, float, float] | None = None
    tool: str = "point"
    probe: Annotated[tuple[float, ...], Meta(min_length=1, max_length=2)] | None = None
    comparison: Comparison | None = None
    hides_fit: bool = False
    sketch: tuple[Annotated[tuple[tuple[float, float], ...], Meta(min_length=1)], ...] = ()
    hero: str = "canvas"
    transposed: bool = False
    three_d: bool = False
    lift: bool = False
    angle: Angle | None = None
    explanation: Explanation = ""
    overshoot: bool = False
    grid: bool = False


class Attempt(Part, frozen=True):
    experiment: Experiment
    display: Display = Display()


class Task(Part, frozen=True):
    change: tuple[str, ...]
    at_least: tuple[tuple[str, float], ...] = ()
    at_most: tuple[tuple[str, float], ...] = ()
    converged: bool = False
    done: str = ""
    solution: Experiment | None = None


class Question(Part, frozen=True):
    kind: str
    choices: tuple[str, ...] = ()
    solution: Number | None = None
    tolerance: Number = 0.0


class Scene(Part, frozen=True):
    experiment: Experiment
    display: Display = Display()
    title: str = ""
    note: str = ""
    answer: str = ""
    task: Task | None = None
    controls: tuple[str, ...] = ()
    derivation: tuple[str, ...] = ()
    iteration: Index | None = None
    plays: bool = False
    attempt: Attempt | None = None
    speaker_note: str = ""
    solution_shown: bool = False
    question: Question | None = None
    points: float = 1.0
    reply: str = ""


class Lesson(Part, frozen=True):
    title: str
    scenes: tuple[Scene, ...]
    edited: bool = False
    index: Index = 0
    revealed: bool = False
    lines: Index = 0
    recap: tuple[str, ...] = ()
    is_handout: bool = field(name="handout", default=False)
    student: str = ""


class FileLink(Part, frozen=True):
    file: str
    changed: int | None
    is_up_to_date: bool


class File(Part, frozen=True, kw_only=True):
    format: str
    version: int
    experiment: Experiment
    display: Display = Display()
    lesson: Lesson | None = None
    link: FileLink | None = field(name="home", default=None)
    data: tuple[Data, ...]
