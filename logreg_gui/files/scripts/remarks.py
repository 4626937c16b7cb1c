"""What a script says of itself. It stays English and ASCII, and none of it is a person's text."""

from collections.abc import Iterator

from logreg_gui.experiment.runs.run import Run
from logreg_gui.files.scripts.method import Method
from logreg_gui.model import Fit, Status

_TROUBLE = {
    Status.SEPARABLE: "The classes are separable, wholly or in part, so with lambda = 0 no finite "
    "theta is best. What is printed depends on where the search stops. A lambda above 0 mends it.",
    Status.DIVERGED: "Gradient descent diverged: alpha is too large, so J does not settle. "
    "A smaller alpha mends it.",
    Status.UNDERDETERMINED: "The fit is underdetermined: some terms are constant or follow from "
    "others, so many sets of weights fit equally well.",
    Status.ITERATION_LIMIT: "Training stopped short of the minimum.",
    Status.MANUAL: "Theta was set by hand, so nothing is trained.",
}


def remarks(run: Run, fit: Fit, method: Method) -> Iterator[str]:
    """Sentences for the head of the script."""
    held_out = int(run.experiment.held_out.sum())
    rows = len(run.experiment.dataset) - held_out
    if rows:
        left_out = f", without the {held_out:,} held out" if held_out else ""
        yield f"Prints theta, in the data's units, and J, which was {fit.cost:.10g} there."
        yield f"The data is at the end: {rows:,} training row{'s' * (rows > 1)}{left_out}."
    else:
        yield "Prints theta. There are no training rows, so there is no J."
    if fit.family.joint:
        yield "Each class has its own theta, and all of them share one J."
    if fit.is_one_vs_all:
        yield "Each class has its own classifier (one-vs-all), and J is their mean."
    status = fit.status
    if status in _TROUBLE:
        yield _TROUBLE[status]
    if not (method.descent or fit.by_hand):
        yield from _about_search(fit, method, status)


def _about_search(fit: Fit, method: Method, status: Status) -> Iterator[str]:
    if status in (Status.DIVERGED, Status.ITERATION_LIMIT):
        yield "This script goes on to the minimum by an exact method, so its numbers differ."
    if status == Status.UNDERDETERMINED:
        yield "This script finds the smallest."
    elif method.whiten or method.balance:
        yield "The terms are badly conditioned, so theta has fewer sure digits than J."
    if fit.options.is_sparse:
        yield "Where terms repeat each other, other weights can give the same J."
    if not fit.family.convex:
        yield "This J is not convex, so the search starts near the theta that was found there."
