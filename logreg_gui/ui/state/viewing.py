"""How the experiment is looked at, down to what is pointed at."""

from dataclasses import dataclass, fields

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.documents.display import Display, Pin, are_alike
from logreg_gui.experiment.documents.lesson import Lesson, usual_controls
from logreg_gui.experiment.experiment import Settings
from logreg_gui.model.features.terms import Factors


@dataclass(frozen=True)
class Viewing(Display):
    value: float = 1.0  # the target of new points, where it is a quantity that has no axis
    row: int | None = None  # pointed at in one view, and lit in all
    term: Factors | None = None  # likewise
    lesson: Lesson | None = None  # that is open. What is done in its present scene is not in it yet
    presenting: bool = False
    shows_all: bool = False  # the controls and tabs, while presenting or in a lesson
    shows_formulas: bool = False  # over the hero, while presenting
    enlarged: bool = False  # the open view, to stand beside the canvas

    @property
    def can_stage(self) -> bool:
        return self.presenting or self.lesson is not None

    @property
    def is_staged(self) -> bool:
        """Whether the window shows only the hero, and what is named beside it."""
        return self.can_stage and not self.shows_all

    @property
    def withholds_hints(self) -> bool:
        """In an exercise, until all the controls are asked for."""
        return bool(self.is_staged and self.lesson and self.lesson.scene.is_exercise)

    @property
    def is_examined(self) -> bool:
        """Whether an exercise of a handout is open, with which the window gives no help."""
        return bool(self.lesson and self.lesson.is_handout and self.lesson.scene.is_exercise)

    @property
    def can_reveal(self) -> bool:
        """A fit that the teacher hid in a handout stays hidden."""
        is_kept = self.is_examined and self.lesson and self.lesson.scene.display.hides_fit
        return self.hides_fit and not is_kept

    def offers(self, change: str) -> bool:
        """A task shows no way to change what would fail it, until all controls are asked for."""
        task = self.lesson.scene.task if self.is_staged and self.lesson else None
        return task is None or change in task.change

    def named(self, settings: Settings) -> tuple[str, ...] | None:
        """The parts that are shown beside the hero. None is for the whole window."""
        if not self.is_staged:
            return None
        return self.lesson.scene.shown if self.lesson else usual_controls(settings)

    def pins_for(self, dataset: Dataset, unfitted: bool = False) -> tuple[Pin, ...]:
        """Those of the same kind of data, be it another sample. A scene's are fitted on arrival."""
        pins = (pin for pin in self.pins if unfitted or pin.run.fit)
        return tuple(pin for pin in pins if are_alike(pin.run.experiment.dataset, dataset))

    def lasting(self) -> Display:
        return Display(**{each.name: getattr(self, each.name) for each in fields(Display)})
