"""An exercise as it stands in its form, where it may be half finished."""

from collections.abc import Callable
from dataclasses import dataclass

from logreg_gui.experiment.documents.goals import MEASURES
from logreg_gui.experiment.documents.lesson import MOST_POINTS, Scene
from logreg_gui.experiment.documents.questions import CHOICE, NUMBER, Question
from logreg_gui.experiment.documents.tasks import Task
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.text.numbers import format_number, parse_number, percent
from logreg_gui.limits import InputError
from logreg_gui.translation import tr

AT_LEAST, AT_MOST = "at_least", "at_most"
DIGITS = 15


@dataclass(frozen=True)
class TypedGoal:
    measure: str
    side: str
    bound: str = ""

    @classmethod
    def of(cls, measure: str, side: str, bound: float) -> "TypedGoal":
        is_share = MEASURES[measure].is_share
        return cls(measure, side, percent(bound, DIGITS) if is_share else _text(bound))

    def read(self) -> float:
        """90 %, 90 and 0.9 are the same share."""
        measure, has_sign = MEASURES[self.measure], "%" in self.bound
        if not self.bound.strip():
            raise InputError(tr("Type a number for this goal."))
        value = parse_number(self.bound)
        if has_sign and not measure.is_share:
            raise InputError(tr("This is not a share. Type the number without %."))
        if measure.is_share and value > 1 and not has_sign:
            value /= 100
        if measure.is_share and not 0 <= value <= 1:
            raise InputError(tr("A share is from 0 to 100 %. Type one like 90 % or 0.9."))
        return float(_text(value))  # 57 / 100 is then the 0.57 that 57 points of 100 give


@dataclass(frozen=True)
class TypedTask:
    change: tuple[str, ...]
    goals: tuple[TypedGoal, ...]
    converged: bool = False
    done: str = ""
    solution: Experiment | None = None

    @classmethod
    def of(cls, scene: Scene) -> "TypedTask":
        """Its own task, or else one to begin with."""
        if (task := scene.task) is None:
            has_classes = bool(scene.experiment.dataset.classes)
            goal = ("accuracy", AT_LEAST, 0.9) if has_classes else ("rmse", AT_MOST, 1)
            return cls(("degree",), (TypedGoal.of(*goal),))
        sides = (AT_LEAST, task.at_least), (AT_MOST, task.at_most)
        goals = (TypedGoal.of(name, side, bound) for side, each in sides for name, bound in each)
        return cls(task.change, tuple(goals), task.converged, task.done, task.solution)

    def read_change(self) -> tuple[str, ...]:
        if not self.change:
            raise InputError(tr("Tick at least one thing that may be changed."))
        return self.change

    def read_goals(self, side: str = AT_LEAST) -> tuple[tuple[str, float], ...]:
        if not (self.goals or self.converged):
            raise InputError(tr("Add a goal, or ask that training converges."))
        return tuple((goal.measure, goal.read()) for goal in self.goals if goal.side == side)

    def read(self) -> Task:
        goals = self.read_goals(AT_LEAST), self.read_goals(AT_MOST)
        return Task(self.read_change(), *goals, self.converged, self.done, self.solution)


@dataclass(frozen=True)
class TypedQuestion:
    """It has the fields of every kind, so that trying another kind loses none."""

    kind: str = NUMBER
    number: str = ""
    tolerance: str = ""
    choices: tuple[str, ...] = ()  # with any empty lines
    right: int | None = None  # among those

    @classmethod
    def of(cls, scene: Scene) -> "TypedQuestion":
        question, yes_or_no = scene.question or Question(NUMBER), (tr("Yes"), tr("No"))
        solution = question.solution
        if question.kind == CHOICE:
            right = None if solution is None else int(solution)
            return cls(CHOICE, choices=question.choices, right=right)
        number = "" if solution is None else _text(solution)
        tolerance = _text(question.tolerance) if question.tolerance else ""
        return cls(question.kind, number, tolerance, yes_or_no)

    def read(self) -> Question:
        if self.kind == CHOICE:
            lines = {row: text.strip() for row, text in enumerate(self.choices) if text.strip()}
            right = list(lines).index(self.right) if self.right in lines else None
            return Question(CHOICE, tuple(lines.values()), right)
        if self.kind != NUMBER:
            return Question(self.kind)
        number = parse_number(self.number) if self.number.strip() else None
        tolerance = parse_number(self.tolerance) if self.tolerance.strip() else 0.0
        if "%" in self.tolerance and "%" not in self.number:  # 250 ± 2 % is 250 ± 5
            tolerance = float(_text(tolerance * abs(number or 0)))
        return Question(NUMBER, solution=number, tolerance=tolerance)


def read_points(text: str) -> float:
    points = parse_number(text) if text.strip() else -1
    if not 0 <= points <= MOST_POINTS:
        raise InputError(tr("A scene is worth 0 to {most:,} points.", most=MOST_POINTS))
    return points


def refusal(read: Callable[[], object]) -> str:
    """Why it cannot be read, if it cannot."""
    try:
        read()
    except InputError as error:
        return str(error)
    return ""


def _text(value: float) -> str:
    return format_number(value, DIGITS)
