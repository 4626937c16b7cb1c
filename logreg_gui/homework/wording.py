"""What is said of a function. It names causes and shows numbers, but never gives code."""

from dataclasses import replace

import numpy as np

from logreg_gui.files.lessons.folder import find_scene, number_of
from logreg_gui.homework.cases import BY_HAND, PENALTIES_BY_HAND
from logreg_gui.homework.code import Place
from logreg_gui.homework.formulas import Case, Role, value
from logreg_gui.homework.matching import RIGHT, agree, wrong_version
from logreg_gui.homework.mistakes import Mistake
from logreg_gui.homework.results import Result, Status
from logreg_gui.homework.running import process
from logreg_gui.homework.running.messages import Failure
from logreg_gui.model.arrays import Floats
from logreg_gui.translation import mark, paragraph, tr

UNFINISHED = mark("It is not finished: it gives nothing, or only the template's values.")
UNEXPLAINED = mark("Its values are not the lecture's, and no mistake that we know gives them.")
_STATUSES = {
    "right": mark("right"),
    "wrong": mark("wrong"),
    "crashed": mark("crashed"),
    "too_slow": mark("too slow"),
    "unfinished": mark("unfinished"),
}
_EXAMPLES: dict[Role, str] = {
    "sigmoid": mark("For z = {theta} that gives {found}, where {due} is due."),
    "cost": mark(
        "With x = {x}, y = {y} and θ = {theta} that gives J = {found}, where {due} is due."
    ),
    "gradient": mark(
        "With x = {x}, y = {y} and θ = {theta} that gives the gradient {found}, where {due} is due."
    ),
    "descent": mark(
        "With x = {x}, y = {y} and α = {alpha}, from θ = {theta}, that gives θ = {found} after "
        "step {steps}, where {due} is due."
    ),
    "predict": mark("With x = {x} and θ = {theta} that predicts {found}, where {due} is due."),
    "probability": mark("With x = {x} and θ = {theta} that gives h = {found}, where {due} is due."),
}
_PENALTY_FIELDS = {"penalised", "strength", "penalty", "shrinkage", "lam"}


def numbers(values: Floats) -> str:
    """Such as (2, −0.125), or one number alone. A table's rows each have brackets."""
    if values.ndim > 1 and values.shape[1] > 1:
        return f"({', '.join(map(numbers, values))})"
    texts = [
        "NaN" if np.isnan(x) else f"{x + 0:.4g}".replace("-", "−").replace("inf", "∞")
        for x in values.ravel().round(12)
    ]
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"


def mistake_sentences(mistake: Mistake, role: Role) -> str:
    """The mistake, and a case on which it alone shows."""
    number = "" if mistake.number is None else f"{mistake.number:g}"
    return paragraph(tr(mistake.sentence, number=number), _example(mistake, role))


def compared(role: Role, case: Case, found: Floats) -> str:
    message, alpha = _EXAMPLES[role], f"{case.alpha:g}"
    return tr(
        message,
        x=numbers(case.X[:, 1:]),
        y=numbers(case.y),
        theta=numbers(case.theta),
        alpha=alpha,
        steps=case.steps,
        found=numbers(found),
        due=numbers(value(role, case, RIGHT)),
    )


def _example(mistake: Mistake, role: Role) -> str:
    wrong = wrong_version([mistake])
    if set(mistake.changes) <= _PENALTY_FIELDS:
        return _penalty_example(mistake, "cost" if role == "cost" else "gradient")
    cases = [replace(BY_HAND[0], theta=np.array([0.0, 2.0]))] if role == "sigmoid" else BY_HAND
    if role == "predict":  # at h = 0.5 either answer is right
        cases = [case for case in cases if (case.X @ case.theta).all()]
    shown = [(case, value(role, case, wrong)) for case in cases]
    shown = [pair for pair in shown if not agree(pair[1], value(role, pair[0], RIGHT), 1e-3)]
    shown.sort(key=lambda pair: not np.isfinite(pair[1]).all())
    return compared(role, *shown[0]) if shown else ""


def _penalty_example(mistake: Mistake, role: Role) -> str:
    for case in PENALTIES_BY_HAND:
        case = replace(case, lam=2.0) if mistake.number == case.lam else case
        plain = value(role, replace(case, lam=0), RIGHT)
        found, due = (value(role, case, v) - plain for v in (wrong_version([mistake]), RIGHT))
        if not agree(found, due):
            sentence = (
                mark("With θ = {theta}, λ = {lam} and m = 4 you add {found}, where {due} is due.")
                if role == "cost"
                else mark(
                    "With θ = {theta}, λ = {lam} and m = 4 you add {found} to the gradient, where "
                    "{due} is due."
                )
            )
            shown = {"theta": case.theta, "lam": np.array([case.lam]), "found": found, "due": due}
            return tr(sentence, **{name: numbers(values) for name, values in shown.items()})
    return ""


def what_is_known(role: Role, found: list[Floats], due: list[Floats]) -> str:
    """Of values that no mistake in the table gives."""
    if any(f.shape != d.shape for f, d in zip(found, due, strict=True)):
        return tr("The size of its result does not follow the size of what it is given.")
    every, right = np.concatenate(found), np.concatenate(due)
    if not np.isfinite(every).all():
        return tr("It gives NaN or ∞ on ordinary numbers, as the logarithm of 0 or less would.")
    if role != "predict" and right.all() and agree(every, right * (ratio := every[0] / right[0])):
        return tr("It gives {ratio} times the right value.", ratio=numbers(np.array([ratio])))
    pairs = list(zip(found, due, strict=True))
    if role in ("gradient", "descent"):
        if all(agree(f[1:], d[1:]) for f, d in pairs):
            return tr("Only entry 0, that of the intercept, is off.")
        if all(agree(f[:1], d[:1]) for f, d in pairs):
            return tr("Entry 0, that of the intercept, is right.")
    return ""


def status_of(result: Result) -> str:
    return tr(_STATUSES[result.status])


def see(scene: str) -> str:
    place = find_scene(scene)
    number = number_of(place.file)
    return tr("See “{scene}” in lesson {number}.", scene=tr(place.title), number=number)


def where_in_file(place: Place) -> str:
    if place.cell:
        return tr("cell {cell}, line {line}", cell=place.cell, line=place.line)
    return tr("line {line}", line=place.line)


def where(place: Place) -> str:
    if place.cell:
        return tr(
            "{file}, cell {cell}, line {line}",
            file=place.path.name,
            cell=place.cell,
            line=place.line,
        )
    return tr("{file}, line {line}", file=place.path.name, line=place.line)


_STOPS: dict[str, tuple[Status, str]] = {
    "time": (
        "too_slow",
        mark(
            "It had not finished a small case after {seconds} seconds, and was stopped. Look for a "
            "loop that never ends."
        ),
    ),
    "output": (
        "too_slow",
        mark("It printed megabytes on a small case, and was stopped. Look for a print in a loop."),
    ),
    "memory": (
        "crashed",
        mark("It asked for gigabytes of memory on a small case, and was stopped."),
    ),
    "died": ("crashed", mark("It ended the whole process in which it ran, with no error message.")),
    "input": ("crashed", mark("It waits for someone to type, and during a check no one can.")),
    "exit": ("crashed", mark("It ends the program, where it should return its result.")),
    "error": ("crashed", mark("It stops with an error: {error}")),
    "old NumPy": (
        "crashed",
        mark(
            "It was written for an older NumPy, and stops on today's, which has dropped some "
            "names and no longer takes an array of one entry for a number: {error}"
        ),
    ),
}


def stopped(failure: Failure) -> tuple[Status, str]:
    status, sentence = _STOPS[failure.cause]
    seconds = f"{process.CALL_SECONDS:g}"
    message = tr(sentence, seconds=seconds, error=failure.error)
    if failure.places:
        message += "\n" + tr("{place}: {line}", place=where(failure.places[-1]), line=failure.line)
    return status, message
