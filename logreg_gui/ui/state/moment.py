"""Everything that the views show, as one immutable value."""

from dataclasses import dataclass

from logreg_gui.experiment.dataset import Dataset
from logreg_gui.experiment.experiment import Experiment, Settings
from logreg_gui.experiment.outcome import Outcome
from logreg_gui.experiment.run import Run
from logreg_gui.model import Fit


@dataclass(frozen=True)
class Moment:
    """The present experiment, and the latest run at the playhead.

    For the instant until the worker answers an edit, `run` is still that of the one before.
    """

    experiment: Experiment
    run: Run
    step: int = -1  # among the kept iterates; −1 is the last
    outcome: Outcome | None = None
    chosen_class: int = 0
    playing: bool = False
    busy_with: str = ""  # said once the wait is long enough to notice
    notice: str = ""  # what went wrong with the last thing that the person asked for
    undo_label: str | None = None
    redo_label: str | None = None

    @property
    def dataset(self) -> Dataset:
        return self.experiment.dataset

    @property
    def settings(self) -> Settings:
        return self.experiment.settings

    @property
    def fit(self) -> Fit | None:
        return self.run.fit

    @property
    def classifier(self) -> int:
        """The one whose weights are shown: under one-vs-all, that of the chosen class."""
        classes = self.dataset.classes
        styles = [label.style for label in self.run.positives]
        style = classes[self.chosen_class].style if classes else None
        return styles.index(style) if style in styles else 0
