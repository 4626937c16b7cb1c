"""How the experiment is looked at, down to what is pointed at."""

from dataclasses import dataclass, fields

from logreg_gui.experiment.work import Display
from logreg_gui.model.terms import Factors


@dataclass(frozen=True)
class Viewing(Display):
    probe: tuple[float, ...] | None = None  # a value for each of the canvas's inputs
    value: float = 1.0  # the target of new points, where it is a quantity that has no axis
    row: int | None = None  # pointed at in one view, and lit in all
    term: Factors | None = None  # likewise

    def lasting(self) -> Display:
        return Display(**{each.name: getattr(self, each.name) for each in fields(Display)})
