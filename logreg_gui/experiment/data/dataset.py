"""The rows that a model is fitted to, as an immutable value."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from logreg_gui.model.arrays import Floats, Ints, Mask

if TYPE_CHECKING:
    from logreg_gui.experiment.data.pixels import PixelGrid

FEWEST_PIXELS = 16
ALWAYS_HELD_OUT = -1.0  # a split key that is below every share


@dataclass(frozen=True)
class Input:
    """A numeric input or, where it has `levels`, a category whose values index them."""

    name: str
    levels: tuple[str, ...] = ()
    unit: str = field(default="", compare=False)  # that its cells were written in: mm, $ or %

    @property
    def is_unnamed(self) -> bool:
        return bool(re.fullmatch("x[0-9]*", self.name))


@dataclass(frozen=True)
class Label:
    """A class. `style` picks its colour and shape, and stays when other classes go."""

    name: str
    style: int
    first_size: int = 0  # the rows that it came with, before any were drawn


@dataclass(frozen=True)
class HeldOutSet:
    """Held-out rows that came from a file or sheet of their own."""

    title: str
    rows: int
    rows_skipped: int
    offset: int  # added to their row numbers, which so follow those of the table


@dataclass(frozen=True, eq=False)
class Source:
    """Where the rows came from. Edits keep the same object; opening anything makes a new one."""

    title: str
    credit: str = ""
    notes: tuple[str, ...] = ()  # sentences on what was skipped or left out
    rows_skipped: int = 0
    columns: tuple[str, ...] = ()  # every column of the table, used or not
    recipe: object = None  # the request that made the rows, so that it can be varied
    rows: int = 0  # that a table gave, with those of its held-out set
    last_row: int = 0  # the number of its last one
    held_out: HeldOutSet | None = None
    is_repeatable: bool = False  # the recipe gives these very rows again. A saved file may not


class Differences(NamedTuple):
    """Numbers of rows."""

    added: int
    changed: int
    deleted: int


@dataclass(frozen=True, eq=False)
class Dataset:
    """m rows of inputs and a target, all finite.

    `y` holds indices into `classes` or, where there are no classes, a quantity. Of two classes
    the later is the positive one, unless `swapped`.

    Each row has a fixed random key in [0, 1), and rows whose key is below the held-out share are
    held out. So adding or deleting a row never moves another to the other side. The rows of a
    held-out set of its own have the key `ALWAYS_HELD_OUT`.
    """

    inputs: tuple[Input, ...]
    X: Floats  # (m, inputs)
    target: str
    y: Floats  # (m,)
    classes: tuple[Label, ...]
    split_keys: Floats = field(repr=False)  # (m,)
    row_numbers: Ints = field(repr=False)  # (m,), as in the file; drawn points count on from there
    source: Source
    swapped: bool = False
    edited: bool = False  # rows were added, changed or deleted since they came from the source
    changed_rows: Ints = field(default_factory=lambda: np.zeros(0, np.intp), repr=False)  # numbers
    target_unit: str = ""

    def __post_init__(self) -> None:
        # Versions share these arrays with each other and with the worker.
        for array in (self.X, self.y, self.split_keys, self.row_numbers):
            array.flags.writeable = False

    def __len__(self) -> int:
        return len(self.y)

    def held_out(self, share: float) -> Mask:
        return self.split_keys < share

    @cached_property
    def own_held_out(self) -> Mask:
        return self.held_out(0)

    @cached_property
    def own_held_out_rows(self) -> int:
        return int(np.count_nonzero(self.own_held_out))

    @cached_property
    def numbers_in_file(self) -> Ints:
        own = self.source.held_out
        return self.row_numbers - own.offset * self.own_held_out if own else self.row_numbers

    def has_same_rows(self, other: "Dataset") -> bool:
        pairs = (self.X, other.X), (self.y, other.y)
        return all(ours is theirs or np.array_equal(ours, theirs) for ours, theirs in pairs)

    @cached_property
    def differences(self) -> Differences:
        """From the table that it was read from."""
        is_read = self.row_numbers <= self.source.last_row
        read = int(np.count_nonzero(is_read))
        changed = np.count_nonzero(is_read & np.isin(self.row_numbers, self.changed_rows))
        return Differences(len(self) - read, int(changed), self.source.rows - read)

    @property
    def levels(self) -> tuple[int, ...]:
        return tuple(len(each.levels) for each in self.inputs)

    @cached_property
    def pixels(self) -> "PixelGrid | None":
        """Where the rows are square pictures, each of a class."""
        if len(self.inputs) < FEWEST_PIXELS or any(self.levels) or not self.classes:
            return None
        from logreg_gui.experiment.data.pixels import find_grid  # which start-up does without

        return find_grid([each.name for each in self.inputs], self.X)

    @property
    def is_table(self) -> bool:
        """Someone's own columns: not a drawing or an example, nor a file of points x1, x2."""
        points = all(each.is_unnamed and not each.levels for each in self.inputs)
        return self.source.rows > 0 and (len(self.inputs) > 2 or not points)

    @property
    def target_as_input(self) -> Input:
        return Input(self.target, tuple(label.name for label in self.classes), self.target_unit)

    @cached_property
    def class_sizes(self) -> Ints:
        """The number of rows in each class."""
        if not self.classes:
            return np.zeros(0, np.intp)
        return np.bincount(self.y.astype(np.intp), minlength=len(self.classes))


def make_dataset(
    inputs: tuple[Input, ...],
    X: Floats,
    target: str,
    y: Floats,
    class_names: tuple[str, ...],
    source: Source,
    row_numbers: Ints | None = None,
) -> Dataset:
    """A new data set, its keys drawn so that every class gives the same share of its rows."""
    y = np.array(y, dtype=float)
    groups = y.astype(np.intp) if class_names else np.zeros(len(y), np.intp)
    sizes = np.bincount(groups, minlength=len(class_names)).tolist()
    classes = tuple(Label(name, style, sizes[style]) for style, name in enumerate(class_names))
    split_keys = _draw_split_keys(groups)
    numbers = np.arange(1, len(y) + 1) if row_numbers is None else np.array(row_numbers, np.intp)
    return Dataset(
        inputs, np.array(X, dtype=float), target, y, classes, split_keys, numbers, source
    )


def _draw_split_keys(groups: Ints) -> Floats:
    shuffled = np.random.default_rng(0).permutation(len(groups))
    shuffled_groups = groups.astype(np.min_scalar_type(groups.max(initial=0)))[shuffled]  # in cache
    split_keys = np.empty(len(groups))
    for group in np.flatnonzero(np.bincount(groups)):
        rows = shuffled.compress(shuffled_groups == group)
        split_keys[rows] = (np.arange(len(rows)) + 0.5) / len(rows)
    return split_keys
