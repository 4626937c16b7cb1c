"""What could have given a number: conventions and mistakes, from the likeliest on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import NamedTuple

from logreg_gui.homework.formulas import Version
from logreg_gui.homework.matching import wrong_version
from logreg_gui.homework.mistakes import MISTAKES, Mistake
from logreg_gui.homework.numbers.claim import Claim
from logreg_gui.homework.numbers.conventions import Convention, conventions_for, raw_terms
from logreg_gui.homework.numbers.exercise import Exercise, Setup, Values, updates
from logreg_gui.model.arrays import Floats
from logreg_gui.translation import paragraph, tr

MOST_ROWS = 20_000  # for mistakes, some of which loop over the rows
MOST_ROWS_SQUARED = 1_500  # for those that make an m × m table


@dataclass(frozen=True)
class Cause:
    conventions: tuple[Convention, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    scaling: str = ""  # what is taken for granted, where no convention says otherwise

    @property
    def keys(self) -> tuple[str, ...]:
        return (*(c.key for c in self.conventions), *(m.key for m in self.mistakes))

    @property
    def identity(self) -> tuple[str, ...]:
        """Causes that share it are told to a student as one."""
        if self.mistakes:
            return (*(c.key for c in self.conventions), *(m.sentence for m in self.mistakes))
        return self.keys

    @property
    def sentences(self) -> str:
        told = [tr(mistake.sentence) for mistake in self.mistakes]
        return paragraph(*told, *(convention.sentence for convention in self.conventions))

    @property
    def version(self) -> Version | None:
        return wrong_version(self.mistakes) if self.mistakes else None

    def values(self, exercise: Exercise, claim: Claim, at: Floats | None = None) -> Values:
        setup = Setup(self.scaling)
        for convention in self.conventions:
            setup = replace(setup, **convention.changes)
        return exercise.values(claim, setup, self.version, at)

    def work(self, exercise: Exercise, claim: Claim) -> int:
        each = updates(self.version or Version(), len(exercise.theta))
        return exercise.work * max(claim.steps * each, 1)


class Round(NamedTuple):
    """The more causes are tried, the more digits it takes to rule out chance."""

    causes: list[Cause]
    least_digits: int


def rounds(exercise: Exercise, claim: Claim) -> Iterator[Round]:
    conventions = conventions_for(exercise, claim.role)
    mistakes = _mistakes(exercise, claim)
    # Code that has a mistake seldom scales as the screen does, so raw terms are taken for granted.
    usual = [Cause((c,), scaling="raw") for c in conventions]
    usual += [Cause((), (mistake,), "raw") for mistake in mistakes]
    if exercise.options.scale:
        usual += [Cause((c,)) for c in conventions if c.key in ("all_rows", "other_class")]
    yield Round(usual, 3)
    common = [c for c in conventions if c.key not in ("raw_terms", "epsilon", "other_steps")]
    pairs = [Cause(pair, scaling="raw") for pair in combinations(common, 2) if _differ(*pair)]
    mixed = (pair for pair in product(common, mistakes) if _differ(*pair))
    yield Round([*pairs, *(Cause((c,), (mistake,), "raw") for c, mistake in mixed)], 6)
    plain = [mistake for mistake in mistakes if not mistake.clue]
    yield Round([Cause((), pair, "raw") for pair in combinations(plain, 2) if _differ(*pair)], 6)


def on_raw_terms(cause: Cause) -> Cause:
    """With what it takes for granted said, for a screen on which that makes a difference."""
    if cause.scaling != "raw" or any("scaling" in c.changes for c in cause.conventions):
        return cause
    return replace(cause, conventions=(*cause.conventions, raw_terms()))


def tries_mistakes(exercise: Exercise) -> bool:
    return exercise.is_log_loss and exercise.has_l2 and exercise.m <= MOST_ROWS


def _mistakes(exercise: Exercise, claim: Claim) -> list[Mistake]:
    """Without the code, no number is known to be written in, and no global is known."""
    if not tries_mistakes(exercise):
        return []
    found = [m for m in MISTAKES if claim.role in m.roles and not m.written_in]
    plain = [mistake.changes for mistake in found if not mistake.clue]
    return [
        mistake
        for mistake in found
        if not (mistake.clue and mistake.changes in plain)
        and "stale" not in mistake.changes
        and ("table" not in mistake.changes or exercise.m <= MOST_ROWS_SQUARED)
    ]


def _differ(first: Convention | Mistake, second: Convention | Mistake) -> bool:
    """Whether they change different things, so that both can hold."""
    both = {*first.changes, *second.changes}
    clash = {"times_c", "lam"} <= both or {"order", "listed"} <= both
    return not (clash or first.changes.keys() & second.changes.keys())
