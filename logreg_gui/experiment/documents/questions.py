"""A question that a scene asks, to be answered with a number, a choice or some words."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal
from string import ascii_uppercase

from logreg_gui.experiment.text.numbers import parse_number, signed
from logreg_gui.limits import InputError
from logreg_gui.translation import mark, tr

NUMBER, CHOICE, WRITTEN = "number", "choice", "written"
KINDS = {NUMBER: mark("A number"), CHOICE: mark("A choice"), WRITTEN: mark("A written answer")}
MOST_CHOICES = 8
LETTERS = ascii_uppercase[:MOST_CHOICES]
LONGEST_CHOICE = 300


@dataclass(frozen=True)
class Question:
    """Its words are the scene's note. A reply is text: what was typed, or the chosen line."""

    kind: str
    choices: tuple[str, ...] = ()
    solution: float | None = None  # the number, or the right choice's position. None in a handout
    tolerance: float = 0.0

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(tr("A question is of one of these kinds: {names}.", names=_NAMES))
        if not (0 <= self.tolerance < math.inf and math.isfinite(self.solution or 0)):
            raise InputError(tr("The answer is a finite number, and its tolerance 0 or more."))
        if self.kind == CHOICE:
            self._check_choices()

    def _check_choices(self) -> None:
        count = len(self.choices)
        are_short = all(0 < len(choice.strip()) <= LONGEST_CHOICE for choice in self.choices)
        if not (2 <= len(set(self.choices)) == count <= MOST_CHOICES and are_short):
            message = mark("Give 2 to {most} different choices, of {longest} characters at most.")
            raise InputError(tr(message, most=MOST_CHOICES, longest=LONGEST_CHOICE))
        if self.solution not in (None, *range(count)):
            raise InputError(tr("The right choice is a position from 0 to {last}.", last=count - 1))

    @property
    def is_marked(self) -> bool:
        """Whether it can be judged without a teacher."""
        return self.kind != WRITTEN and self.solution is not None

    @property
    def lettered(self) -> tuple[str, ...]:
        """Each choice after its letter."""
        choices = self.choices if self.kind == CHOICE else ()
        return tuple(f"{LETTERS[number]}. {text}" for number, text in enumerate(choices))

    @property
    def solution_text(self) -> str:
        """Empty where it has none."""
        if self.solution is None or self.kind == WRITTEN:
            return ""
        if self.kind == CHOICE:
            return self.lettered[int(self.solution)]
        numbers = self.solution, *filter(None, [self.tolerance])
        return " ± ".join(signed(number, 15) for number in numbers)

    def without_solution(self) -> "Question":
        """The tolerance goes too: it may be a share of the answer."""
        return replace(self, solution=None, tolerance=0.0)

    def can_read(self, reply: str) -> bool:
        """Whether it is a reply of the kind that is asked for, right or wrong."""
        if self.kind != NUMBER:
            return reply in self.choices if self.kind == CHOICE else bool(reply.strip())
        try:
            parse_number(reply)
        except InputError:
            return False
        return True

    def accepts(self, reply: str) -> bool:
        """Raises an `InputError` where a number is asked for and the reply is none."""
        if self.solution is None or self.kind == WRITTEN or not reply.strip():
            return False
        if self.kind == CHOICE:
            return reply == self.choices[int(self.solution)]
        # In decimals, so that 0.31 is within 0.01 of 0.3.
        given, right, tolerance = (
            Decimal(f"{number:.15g}")
            for number in (parse_number(reply), self.solution, self.tolerance)
        )
        return abs(given - right) <= tolerance


_NAMES = ", ".join(KINDS)
