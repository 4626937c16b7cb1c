"""Everything that the views show, as one immutable value."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.experiment import Experiment, Settings
from logreg_gui.experiment.runs.outcome import Outcome, against_rest
from logreg_gui.experiment.runs.run import Run
from logreg_gui.model import Fit
from logreg_gui.model.arrays import Floats
from logreg_gui.model.fitting.preparation import owners
from logreg_gui.translation import tr
from logreg_gui.ui.look.notation import in_w_and_b
from logreg_gui.ui.state.notices import Notice, Wait
from logreg_gui.ui.state.viewing import Viewing


@dataclass(frozen=True)
class Moment:
    """The present experiment, and the latest run at the playhead.

    For the instant until the worker answers an edit, `run` is still that of the one before.
    """

    experiment: Experiment
    run: Run
    step: int = -1  # among the kept iterates; −1 is the last
    outcome: Outcome | None = None
    viewing: Viewing = field(default_factory=Viewing)
    playing: bool = False
    wait: Wait | None = None
    notice: Notice | None = None
    undo_label: str | None = None
    redo_label: str | None = None
    is_new_data: bool = False  # of another kind than the last moment's
    is_dragging: bool = False  # on the same data

    @property
    def dataset(self) -> Dataset:
        return self.experiment.dataset

    @property
    def settings(self) -> Settings:
        return self.experiment.settings

    @property
    def chosen_class(self) -> int:
        return self.viewing.chosen_class

    @property
    def fit(self) -> Fit | None:
        return self.run.fit

    @property
    def is_multiclass(self) -> bool:
        return self.fit is not None and len(self.fit.traces) > 1

    @property
    def is_one_vs_all(self) -> bool:
        return self.fit is not None and self.fit.is_one_vs_all

    @property
    def isolated(self) -> int | None:
        """The one classifier that is shown against the rest, if any."""
        return self.classifier if self.is_multiclass and self.viewing.against_rest else None

    @property
    def sides(self) -> tuple[int | None, int]:
        """The styles of the shown classifier's classes, negative first. "The rest" has none."""
        if self.fit is None or self.fit.classes is None:
            return 0, 1
        negative = self.run.experiment.dataset.classes[self.fit.classes[0]].style
        return None if self.is_multiclass else negative, self.run.positives[self.classifier].style

    @property
    def owner(self) -> int:
        """The class of that classifier, or of the one that there would be."""
        if self.fit:
            return int(owners(self.fit.classes)[self.classifier])
        classes = len(self.dataset.classes)
        return self.chosen_class if classes > 2 else int(classes == 2 and not self.dataset.swapped)

    @cached_property
    def shown_outcome(self) -> Outcome | None:
        """That of the isolated classifier, or else of the whole fit."""
        index = self.isolated
        return self.outcome and (
            self.outcome if index is None else against_rest(self.outcome, index)
        )

    def shown(self, by_classifier: Floats) -> Floats:
        """The isolated classifier's entry, or else the mean of all."""
        index = self.isolated
        return np.asarray(by_classifier.mean(axis=0) if index is None else by_classifier[index])

    def concealed(self) -> "Moment":
        """Without its fit while a room is guessing, and its remedy in homework."""
        viewing = self.viewing
        if not viewing.hides_fit:
            is_told = viewing.is_examined and self.run.remedy
            return replace(self, run=replace(self.run, remedy=None)) if is_told else self
        text = tr("The fit is hidden. Guess, then reveal it (G).")
        text = text if viewing.can_reveal else tr("The fit is hidden in this exercise.")
        return replace(self, run=Run(self.experiment, obstacle=text), step=-1, outcome=None)

    def shows(self, part: str) -> bool:
        """Whether the window has this part, of those that a scene can name."""
        named = self.viewing.named(self.settings)
        return named is None or part in named

    def say(self, text: str) -> str:
        """Our own text in the chosen notation. Put users' names in afterwards."""
        return in_w_and_b(text) if self.viewing.w_and_b else text

    @property
    def classifier(self) -> int:
        """The one whose weights are shown: of several, that of the chosen class."""
        classes = self.dataset.classes
        if not self.is_multiclass:
            return 0
        styles = [label.style for label in self.run.positives]
        style = classes[self.chosen_class].style if classes else None
        return styles.index(style) if style in styles else 0
