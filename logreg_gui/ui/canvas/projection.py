"""How rows are laid on the canvas: which inputs are its axes, and where the others are held."""

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from logreg_gui.experiment.dataset import Dataset, Source
from logreg_gui.experiment.names import input_symbols
from logreg_gui.experiment.numbers import format_number
from logreg_gui.model.arrays import Floats

VARIETY_SAMPLE = 500
# Chosen once for each source, so that no edit can swap an axis under the hand.
_AXES: WeakKeyDictionary[Source, tuple[int, ...]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Projection:
    """The plane of two numeric inputs or, without two, the target against one input.

    Of more than two it takes the first that have many values: codes like 1, 2, 3 would pile up.
    """

    dataset: Dataset

    @cached_property
    def axes(self) -> tuple[int, ...]:
        if self.dataset.source not in _AXES:
            _AXES[self.dataset.source] = _choose_axes(self.dataset)
        return _AXES[self.dataset.source]

    @property
    def is_plane(self) -> bool:
        return len(self.axes) == 2

    @property
    def is_on_labels(self) -> bool:
        """Whether the upright axis is that of the classes, and of h."""
        return bool(self.dataset.classes) and not self.is_plane

    @property
    def shows_all_inputs(self) -> bool:
        return len(self.axes) == len(self.dataset.inputs)

    @property
    def can_draw(self) -> bool:
        """Whether a spot on the canvas says everything about a new row."""
        numeric = not self.dataset.inputs[self.axes[0]].levels
        return self.shows_all_inputs and numeric

    @cached_property
    def held(self) -> Floats:
        """A typical row: the mean of each number, and the commonest level of each category."""
        X = self.dataset.X
        if self.shows_all_inputs or not len(X):
            return np.zeros(X.shape[1])
        typical = X.mean(axis=0)
        for position, each in enumerate(self.dataset.inputs):
            if each.levels:
                typical[position] = np.bincount(X[:, position].astype(np.intp)).argmax()
        return np.asarray(typical)

    @cached_property
    def points(self) -> tuple[Floats, Floats]:
        X, y = self.dataset.X, self.dataset.y
        if self.is_plane:
            return X[:, self.axes[0]], X[:, self.axes[1]]
        return X[:, self.axes[0]], self._heights[y.astype(np.intp)] if self.dataset.classes else y

    def rows_at(self, x: Floats, y: Floats, target: float) -> tuple[Floats, Floats]:
        """The inputs and targets of points at these spots: `target`, unless the spot gives it."""
        X = np.column_stack([x, y] if self.is_plane else [x])
        return X, np.full(len(x), float(target)) if self.dataset.classes or self.is_plane else y

    def rows_along(self, x: Floats) -> Floats:
        """Typical rows that differ in the input on the horizontal axis."""
        levels = self.dataset.inputs[self.axes[0]].levels
        rows = np.tile(self.held, (len(x), 1))
        rows[:, self.axes[0]] = np.clip(np.round(x), 0, len(levels) - 1) if levels else x
        return rows

    def titles(self) -> list[str]:
        inputs, symbols = self.dataset.inputs, input_symbols(self.dataset.inputs)
        titles = []
        for axis in self.axes:
            name, symbol = inputs[axis].name, symbols[axis]
            alike = name == symbol or (name[:1] == "x" and name[1:].isdecimal() and len(symbol) > 1)
            titles.append(symbol if alike else f"{symbol}: {name}")
        target = self.dataset.target
        return [*titles, "y" if target[:1] == "x" and target[1:].isdecimal() else target][:2]

    def held_values(self) -> list[str]:
        return [
            f"{each.name} = {each.levels[int(value)] if each.levels else format_number(value, 3)}"
            for position, (each, value) in enumerate(
                zip(self.dataset.inputs, self.held, strict=True)
            )
            if position not in self.axes
        ]

    @property
    def _heights(self) -> Floats:
        """Two classes stand at 0 and 1, the positive one on top; more are spread between."""
        heights = np.linspace(0, 1, len(self.dataset.classes))
        present = np.flatnonzero(self.dataset.class_sizes)
        if len(present) == 2:
            heights[present] = (1, 0) if self.dataset.swapped else (0, 1)
        return heights


def _choose_axes(dataset: Dataset) -> tuple[int, ...]:
    numeric = [position for position, each in enumerate(dataset.inputs) if not each.levels]
    if len(numeric) > 2:
        sample = dataset.X[:VARIETY_SAMPLE]
        numeric.sort(key=lambda position: -min(len(np.unique(sample[:, position])), 20))
    return tuple(sorted(numeric[:2])) or (0,)
