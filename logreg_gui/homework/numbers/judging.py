"""Whether a claim is right, and if not, which cause gives its digits."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from logreg_gui.homework.matching import agree
from logreg_gui.homework.numbers import wording
from logreg_gui.homework.numbers.causes import Cause, on_raw_terms, rounds, tries_mistakes
from logreg_gui.homework.numbers.claim import Claim
from logreg_gui.homework.numbers.exercise import Exercise, Setup
from logreg_gui.homework.numbers.rounding import is_unstable, slack_of
from logreg_gui.model.arrays import Floats
from logreg_gui.model.lecture import sigmoid
from logreg_gui.pausing import relayed
from logreg_gui.translation import tr

Status = Literal["right", "convention", "mistake", "unsure", "wrong"]
MOST_WORK = 4_000_000_000  # entries of X for one round of causes: about ten seconds
QUICK_WORK = 200_000_000  # for what is only a remark, or a long shot


@dataclass(frozen=True)
class Finding:
    status: Status
    title: str
    lines: tuple[str, ...] = ()
    causes: tuple[Cause, ...] = ()  # the one that is named, or those that cannot be told apart
    better_theta: tuple[float, ...] = ()  # at which the same check would say more

    @property
    def scene(self) -> str | None:
        return self.causes[0].mistakes[0].scene if self.status == "mistake" else None


Judging = Generator[None, None, Finding]


def judge(exercise: Exercise, claim: Claim, rounding: Floats | None = None) -> Judging:
    """`rounding` is how far each entry of the student's own θ may be from the exercise's."""
    return relayed(_Judge(exercise, claim, rounding).judge(), lambda _: None)


class _Judge:
    due: Floats
    slack: Floats
    raw_differs: bool  # whether raw terms give other values than the screen

    def __init__(self, exercise: Exercise, claim: Claim, rounding: Floats | None) -> None:
        self.exercise, self.claim, self.rounding = exercise, claim, rounding

    def judge(self) -> Judging:
        exercise, claim = self.exercise, self.claim
        self.due = yield from exercise.values(claim, Setup())
        if not np.isfinite(claim.values).all():
            return (yield from self._not_finite())
        if claim.is_given_by(self.due):
            return (yield from self._right(Finding("right", tr("Right, to the digits given."))))
        raw = yield from self._on_raw_terms()
        self.slack = yield from slack_of(exercise, claim, raw, self.rounding)
        if claim.is_given_by(self.due, self.slack):
            return (yield from self._right_but_for_rounding())
        self.raw_differs = not agree(raw, self.due, 1e-9)
        if claim.is_given_by(raw, self.slack):
            return (yield from self._right(self._named(Cause(scaling="raw"))))
        return (yield from self._explained(raw))

    def _on_raw_terms(self) -> Generator[None, None, Floats]:
        if not self.exercise.options.scale:
            return self.due
        return (yield from self.exercise.values(self.claim, Setup("raw")))

    def _right(self, finding: Finding) -> Judging:
        """Unless the digits, or the θ, say too little."""
        claim = self.claim
        if claim.digits < 2 and not agree(claim.values, self.due[: len(claim.values)], 1e-9):
            lines = (wording.due(claim, self.due), tr("Give more digits."))
            return Finding("unsure", tr("Too few digits to tell."), lines)
        suspects = [cause for cause in self._usual_causes() if cause.mistakes]
        if np.ptp(self.exercise.theta) or self._work(suspects) > QUICK_WORK:
            return finding
        better = telling_theta(self.exercise)
        hidden = [Cause(scaling="raw"), *(yield from self._giving(suspects, 0.0))]
        if (yield from self._kinds(hidden, claim, np.array(better))) == 1:
            return finding
        remark = tr("At so plain a θ, some wrong code gives the same digits as right code.")
        remarks = (*finding.lines, remark, wording.try_instead(better))
        return replace(finding, lines=remarks, better_theta=better)

    def _right_but_for_rounding(self) -> Judging:
        """A mistake that gives every digit leaves it open."""
        causes = self._usual_causes()
        exact = (yield from self._giving(causes, 0.0)) if self._work(causes) <= QUICK_WORK else []
        due = wording.due(self.claim, self.due)
        if exact and self.rounding is not None:
            lines = (due, tr("Paste θ with more digits."))
            return Finding(
                "unsure", tr("It is right if your θ has more digits than this one."), lines
            )
        return Finding("right", tr("Right, but for rounding."), (due,))

    def _not_finite(self) -> Judging:
        exercise, claim = self.exercise, self.claim
        raw = yield from self._on_raw_terms()
        if claim.role == "descent" and not np.isfinite(raw).all():
            remark = tr("On raw terms, right code overflows too with this α. Take a smaller one.")
            return Finding("unsure", tr("Gradient descent diverges."), (remark,))
        if claim.role == "cost" and exercise.is_log_loss:
            h = sigmoid(exercise.raw @ exercise.theta)
            if h.max() == 1 or h.min() < 1e-300:
                better = telling_theta(exercise)
                remark = tr("At this θ some h rounds to 0 or 1, and the logarithm of 0 is −∞.")
                lines = (remark, wording.try_instead(better))
                return Finding("unsure", tr("Right code can give that here."), lines, (), better)
        remark = tr("NaN or ∞ does not tell its cause. Look for the logarithm of 0 or less.")
        remarks = [remark] if claim.role == "cost" else []
        return Finding("wrong", tr("Not right."), (wording.due(claim, self.due), *remarks))

    def _explained(self, raw: Floats) -> Judging:
        exercise, claim = self.exercise, self.claim
        if (yield from is_unstable(exercise, claim, raw)):
            remark = tr(
                "With this α descent swings so wildly that rounding decides where it ends, in "
                "right code too. Take a smaller α, or one step."
            )
            return Finding("unsure", tr("These steps cannot be checked."), (remark,))
        remarks = [] if tries_mistakes(exercise) else [wording.no_mistakes_tried(exercise)]
        for index, (causes, least_digits) in enumerate(rounds(exercise, claim)):
            if index and (claim.digits < least_digits or self._work(causes) > QUICK_WORK):
                continue
            if self._work(causes) > MOST_WORK:
                causes = [cause for cause in causes if not cause.mistakes]
                causes = causes if self._work(causes) <= MOST_WORK else []
                remarks.append(wording.too_much_work(claim))
            if found := (yield from self._giving(causes, self.slack)):
                if len(found) == 1 and claim.digits >= least_digits:
                    return self._named(found[0])
                return (yield from self._undecided(found))
        remarks = remarks or [tr("No mistake or convention that we know gives yours.")]
        known = wording.what_is_known(exercise, claim, self.due, self.slack)
        lines = (wording.due(claim, self.due), *filter(None, [known]), *remarks)
        return Finding("wrong", tr("Not right."), lines)

    def _named(self, cause: Cause) -> Finding:
        cause = on_raw_terms(cause) if self.raw_differs else cause
        lines = (cause.sentences, wording.due(self.claim, self.due))
        if cause.mistakes:
            return Finding("mistake", tr("A known mistake gives your digits."), lines, (cause,))
        return Finding("convention", tr("Right, under another convention."), lines, (cause,))

    def _undecided(self, causes: list[Cause]) -> Judging:
        """Find what would tell them apart: more digits, another θ, or the gradient."""
        exercise, claim = self.exercise, self.claim
        better: tuple[float, ...] = ()
        most = yield from self._kinds(causes, claim, exercise.theta)
        advice = tr("Give more digits.")
        if most < len(causes):
            for theta in ((1.0,) * len(exercise.theta), telling_theta(exercise)):
                if (kinds := (yield from self._kinds(causes, claim, np.array(theta)))) > most:
                    most, better, advice = kinds, theta, wording.try_instead(theta)
        if most == 1 < len(causes):
            slopes = replace(claim, role="gradient")
            apart = yield from self._kinds(causes, slopes, np.array(telling_theta(exercise)))
            advice = wording.no_theta_tells(claim.role == "cost" and apart > 1)
        title = tr("Your digits do not settle the cause.")
        lines = (wording.due(claim, self.due), *wording.listed(causes), advice)
        return Finding("unsure", title, lines, tuple(causes), better)

    def _kinds(self, causes: list[Cause], claim: Claim, at: Floats) -> Generator[None, None, int]:
        """How many different values the causes give at a θ."""
        kinds: list[Floats] = []
        for cause in causes:
            values = (yield from cause.values(self.exercise, claim, at))[: len(claim.values)]
            if not any(agree(values, kind, 1e-4) for kind in kinds):
                kinds.append(values)
        return len(kinds)

    def _giving(
        self, causes: list[Cause], slack: Floats | float
    ) -> Generator[None, None, list[Cause]]:
        """Those that give the claim's digits."""
        found: dict[tuple[str, ...], Cause] = {}
        for cause in causes:
            if cause.identity not in found:
                values = yield from cause.values(self.exercise, self.claim)
                if self.claim.is_given_by(values, slack):
                    found[cause.identity] = cause
        return list(found.values())

    def _usual_causes(self) -> list[Cause]:
        return next(rounds(self.exercise, self.claim)).causes

    def _work(self, causes: Iterable[Cause]) -> int:
        return sum(cause.work(self.exercise, self.claim) for cause in causes)


def telling_theta(exercise: Exercise) -> tuple[float, ...]:
    """Short numbers of both signs and several sizes, with which no h is near 0 or 1."""
    sizes = np.abs(exercise.raw).max(axis=0)
    powers = np.round(np.log10(np.where(sizes, sizes, 1)))
    digits = np.resize([-7, 4, -9, 6, 2, -3, 8], len(sizes))
    return tuple(float(f"{d}e{-1 - int(p)}") for d, p in zip(digits, powers, strict=True))
