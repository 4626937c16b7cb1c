"""Undo and redo: a line of experiments, within a bound on memory."""

from dataclasses import dataclass, replace
from weakref import ref

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.examples import Generated
from logreg_gui.experiment.experiment import Experiment

MAX_BYTES = 500 * 10**6
MAX_STEPS = 1000
_ARRAYS = ("X", "y", "split_keys", "row_numbers")
_SMALL = 10_000  # rows, which are not worth forgetting


class _Sample:
    """A large generated sample. Its rows are forgotten when nothing else uses them."""

    def __init__(self, dataset: Dataset, recipe: Generated) -> None:
        self.in_use = ref(dataset)
        self._recipe = recipe
        self.shell = replace(dataset, **{n: getattr(dataset, n)[:0].copy() for n in _ARRAYS})

    def dataset(self) -> Dataset:
        if (dataset := self.in_use()) is None:
            drawn = self._recipe.dataset()
            dataset = replace(self.shell, **{name: getattr(drawn, name) for name in _ARRAYS})
            self.in_use = ref(dataset)
        return dataset


@dataclass(frozen=True)
class _Step:
    kept: Experiment  # with no rows, if they are those of `sample`
    sample: _Sample | None
    label: str  # of the edit that led here
    new_bytes: int  # of the arrays that it does not share with the step before
    owner: object  # the document that it belongs to

    def experiment(self) -> Experiment:
        return replace(self.kept, dataset=self.sample.dataset()) if self.sample else self.kept


class History:
    def __init__(self, first: Experiment, owner: object = None, max_bytes: int = MAX_BYTES) -> None:
        self.present = first
        self._done = [_Step(first, None, "", 0, owner)]
        self._undone: list[_Step] = []
        self._max_bytes = max_bytes

    @property
    def owner(self) -> object:
        return self._done[-1].owner

    @property
    def undo_label(self) -> str | None:
        return self._done[-1].label if len(self._done) > 1 else None

    @property
    def redo_label(self) -> str | None:
        return self._undone[-1].label if self._undone else None

    def push(
        self, experiment: Experiment, label: str, merge: bool = False, owner: object = None
    ) -> None:
        """Record an edit. With `merge` it carries on the last one, as the moves of a drag do.

        With an `owner`, it is the opening of another document.
        """
        sample = self._sample_of(experiment.dataset)
        if merge and len(self._done) > 1:
            label = self._done.pop().label
        self._undone.clear()
        kept = replace(experiment, dataset=sample.shell) if sample else experiment
        size = _new_bytes(kept, self._done[-1].kept)
        if owner and self._done[-1].sample:  # whose document keeps its rows
            size += _new_bytes(self.present, kept)
        self._done.append(_Step(kept, sample, label, size, owner or self.owner))
        self.present = experiment
        while len(self._done) > 2 and self._is_too_large():
            del self._done[0]

    def undo(self) -> None:
        if len(self._done) > 1:
            self._undone.append(self._done.pop())
            self.present = self._done[-1].experiment()

    def redo(self) -> None:
        if self._undone:
            self._done.append(self._undone.pop())
            self.present = self._done[-1].experiment()

    def _sample_of(self, dataset: Dataset) -> _Sample | None:
        if (last := self._done[-1].sample) and last.in_use() is dataset:
            return last
        source, recipe = dataset.source, dataset.source.recipe
        if source.is_repeatable and isinstance(recipe, Generated) and not dataset.edited:
            return _Sample(dataset, recipe) if _SMALL < len(dataset) == recipe.size else None
        return None

    def _is_too_large(self) -> bool:
        size = sum(step.new_bytes for step in self._done)
        return size > self._max_bytes or len(self._done) > MAX_STEPS


def _new_bytes(experiment: Experiment, before: Experiment) -> int:
    new, old = experiment.dataset, before.dataset
    pairs = ((getattr(new, name), getattr(old, name)) for name in _ARRAYS)
    return sum(array.nbytes for array, previous in pairs if array is not previous)
