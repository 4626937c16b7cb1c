"""The verdict in plain words: how training ended, and how the fit that is shown does."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from logreg_gui.experiment.reports.causes import named_leaks, named_splitters, named_terms
from logreg_gui.experiment.runs.outcome import Outcome
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.text.numbers import format_number, percent, signed
from logreg_gui.model import Fit, Status
from logreg_gui.model.analysis.bias_variance import Fault
from logreg_gui.model.analysis.causes import Causes
from logreg_gui.model.arrays import Floats
from logreg_gui.model.fitting.diagnosis import Diagnosis
from logreg_gui.model.fitting.trace import Trace
from logreg_gui.model.optimizers import OPTIMIZERS
from logreg_gui.model.penalties import PENALTIES
from logreg_gui.translation import mark, paragraph, plural, tr

LEAST_HELD_OUT = 20  # fewer rows often miss the baseline by chance


@dataclass(frozen=True)
class Verdict:
    headline: str
    detail: str  # carries on the headline's sentence

    @classmethod
    def of(cls, *sentences: str) -> "Verdict":
        """The first sentence marks its headline with <b> and </b>."""
        headline, _, detail = paragraph(*sentences).partition("</b>")
        return cls(headline.replace("<b>", "", 1), detail)

    def __str__(self) -> str:
        return self.headline + self.detail


@dataclass(frozen=True)
class _Case:
    """The classifier that decides the verdict."""

    run: Run
    fit: Fit
    outcome: Outcome
    index: int
    diagnosis: Diagnosis
    trace: Trace
    shown: Outcome
    isolated: int | None

    @property
    def is_rewound(self) -> bool:
        return bool(self.fit.iterations[self.shown.step] < self.fit.iterations[-1])

    @property
    def shows_the_result(self) -> bool:
        """The whole fit, at its last iterate."""
        return self.isolated is None and not self.is_rewound


def verdict_of(run: Run, shown: Outcome | None = None, isolated: int | None = None) -> Verdict:
    """Mistakes are counted in `shown`, so that they are the ones that a picture of it rings.

    That may be an earlier iterate, or the one `isolated` classifier against the rest.
    """
    fit = run.fit
    if fit is None or run.outcome is None:
        return Verdict(tr("Cannot fit.") + " " if run.refused else "", run.obstacle)
    if not fit.diagnoses:
        message = mark("<b>Training</b>: iteration {n:,}, J = {cost:.6g}.")
        return Verdict.of(tr(message, n=fit.iterations[-1], cost=fit.cost))
    index = [diagnosis.status for diagnosis in fit.diagnoses].index(fit.status)
    if shown is None or shown.fit is not fit:
        shown, isolated = run.outcome, None
    diagnosis, trace = fit.diagnoses[index], fit.traces[index]
    case = _Case(run, fit, run.outcome, index, diagnosis, trace, shown, isolated)
    sentences = list(_WORDING[fit.status](case))
    if fit.is_one_vs_all and fit.status in _OF_ONE_CLASSIFIER:
        name = run.positives[index].name
        sentences.append(tr("That is for “{name}” against the rest.", name=name))
    if all(each.arrived for each in fit.diagnoses) and not fit.by_hand:
        sentences += _against_baseline(case)
    if run.fault:
        sentences.append(tr(_FAULTS[run.fault]))
    if fit.status == Status.CONVERGED and not case.shows_the_result:
        sentences.append(_score_sentence(case))  # after all that is said of the result
    return Verdict.of(*sentences)


def _manual(case: _Case) -> Iterator[str]:
    if not case.outcome.training.rows:
        yield tr("<b>By hand</b>: the weights alone make this fit. Add points to see its cost.")
        return
    chosen = slice(None) if case.isolated is None else [case.isolated]
    costs = case.fit.costs[chosen, -1]
    minima = costs - np.array([diagnosis.gap for diagnosis in case.fit.diagnoses])[chosen]
    cost, best = costs.mean(), max(minima.mean(), 0)
    if _proves_separation(case, minima.min()):
        yield tr("<b>By hand</b>: your J is {cost}.", cost=format_number(cost, 4))
        yield tr("The points are separable, so J has no minimum.")
    else:
        message = mark("<b>By hand</b>: your J is {cost}, and the optimizer's is {best}.")
        yield tr(message, cost=format_number(cost, 4), best=format_number(best, 4))
        if cost - best <= 0.01 * best:
            yield tr("You are within 1 % of it.")
    yield _score_sentence(case)


def _proves_separation(case: _Case, cost: float) -> bool:
    """Whether all the points together can cost less than a single one on the boundary does."""
    family = case.fit.family
    if not family.gives_probability or case.fit.options.lam > 0:
        return False
    (on_the_boundary,) = family.example_losses([np.ones(1)], np.zeros((1, 1)))
    return bool(cost * case.outcome.training.rows < 0.99 * on_the_boundary[0])


def _converged(case: _Case) -> Iterator[str]:
    yield plural(
        "<b>Converged</b> after {n:,} iteration.",
        "<b>Converged</b> after {n:,} iterations.",
        int(case.fit.iterations[-1]),
    )
    if case.shows_the_result:
        yield _score_sentence(case)
    if case.fit.classes is not None and _is_flat(case.outcome.z):
        yield tr("Only the intercept is left: every point gets about the same score.")
    elif case.fit.options.is_sparse and case.shows_the_result:
        yield _dropped(case.fit)
    elif not case.fit.family.convex:
        yield tr("This J is not convex: another start may find a lower minimum.")


def _dropped(fit: Fit) -> str:
    dropped = fit.dropped_at()
    if not dropped.any():
        return tr("No weight is 0 at this λ.")
    return plural(
        "{n:,} of the {total:,} weights is exactly 0.",
        "{n:,} of the {total:,} weights are exactly 0.",
        int(dropped.sum()),
        total=dropped.size,
    )


def _is_flat(z: Floats) -> bool:
    """The first rows nearly always settle it, which spares the window a pass over a million."""
    return all(np.ptp(rows, axis=0).max() < 1e-3 for rows in (z[:1000], z))


def _score_sentence(case: _Case) -> str:
    """It names the classifier and the iteration, where they are not the whole fit at its end."""
    shown = case.shown
    text = _errors(shown) if shown.training.wrong is None else _mistakes(shown)
    if case.isolated is not None:
        name = case.run.positives[case.isolated].name
        text = tr("“{name}” against the rest: {score}", name=name, score=text)
    if case.is_rewound:
        at = shown.fit.iterations[shown.step]
        text = tr("Back at iteration {at:,}: {score}", at=at, score=text)
    return text


def _errors(outcome: Outcome) -> str:
    message = mark("The root mean square error is {training}.")
    if outcome.held_out.rmse:
        message = mark("The root mean square error is {training}, and {held_out} held out.")
    training, held_out = (
        format_number(s.rmse or 0, 5) for s in (outcome.training, outcome.held_out)
    )
    return tr(message, training=training, held_out=held_out)


def _mistakes(outcome: Outcome) -> str:
    training, held_out = outcome.training, outcome.held_out
    if not (training.wrong or held_out.wrong):
        return tr("Every point is on the right side.")
    points = plural("{n:,} training point", "{n:,} training points", training.rows)
    if not held_out.rows:
        return plural(
            "{n:,} of {points} is on the wrong side.",
            "{n:,} of {points} are on the wrong side.",
            training.wrong or 0,
            points=points,
        )
    return tr(
        "{wrong:,} of {points} and {held_out_wrong:,} of {held_out} are on the wrong side.",
        wrong=training.wrong,
        points=points,
        held_out_wrong=held_out.wrong,
        held_out=plural("{n:,} held-out point", "{n:,} held-out points", held_out.rows),
    )


def _against_baseline(case: _Case) -> Iterator[str]:
    outcome = case.outcome
    if outcome.commonest is None or not case.shows_the_result:
        return
    on_training = mark(
        "The fit does no better than always predicting “{name}”, which is {percent} right."
    )
    on_held_out = mark(
        "On held-out points the fit does no better than always predicting “{name}”, "
        "which is {percent} right."
    )
    name = case.run.experiment.dataset.classes[outcome.commonest].name
    sides = (outcome.training, 1, on_training), (outcome.held_out, LEAST_HELD_OUT, on_held_out)
    for score, least, message in sides:
        baseline = outcome.baseline(score) or 0.0
        if score.rows >= least and score.wrong and (score.accuracy or 0.0) <= baseline:
            yield tr(message, name=name, percent=percent(baseline))
            return


def _separable(case: _Case) -> Iterator[str]:
    run = case.run
    causes = run.causes[case.index] if run.causes else Causes()
    if leaks := named_leaks(run, case.index):
        yield plural(
            "<b>Separable</b>: {inputs} alone gives {target} away.",
            "<b>Separable</b>: {inputs} each give {target} away.",
            len(causes.leaks),
            inputs=leaks,
            target=run.experiment.dataset.target,
        )
        yield tr("Leave out an input that is made from the target, or is known only after it.")
    elif splitters := named_splitters(run, case.index):
        message = mark(
            "<b>Separable</b>: some training points are split off perfectly by {terms}, "
            "so with λ = 0 the weights grow for ever."
        )
        yield tr(message, terms=splitters)
        if len(causes.levels) == 1 and not causes.terms and len(case.fit.traces) == 1:
            yield plural(
                "That level has only {n:,} training point.",
                "That level's {n:,} training points are all of one class.",
                causes.levels[0].rows,
            )
    elif case.diagnosis.terms:
        yield tr("<b>Separable</b>: some training points are split off perfectly.")
    else:
        yield tr(
            "<b>Separable</b>: the training points can be split perfectly, "
            "so with λ = 0 the weights grow for ever."
        )


def _diverged(case: _Case) -> Iterator[str]:
    alpha = case.fit.alpha or 0.0
    options = case.fit.options
    shrink = PENALTIES[options.penalty].shrink_factor(
        alpha, options.lam, case.outcome.training.rows
    )
    if shrink < -1:
        cause = mark("Each step multiplies the weights by 1 − αλ/m = {factor}, which is below −1.")
    elif case.diagnosis.plateau:
        cause = mark("α = {alpha} overshoots, so J is thrown onto a plateau.")
    elif case.trace.blew_up:
        cause = mark("α = {alpha} overshoots, so J grows without bound.")
    else:
        cause = mark("α = {alpha} overshoots, so J oscillates and does not settle.")
    yield tr("<b>Gradient descent diverged</b>.")
    yield tr(cause, alpha=format_number(alpha), factor=signed(shrink, 3))


def _underdetermined(case: _Case) -> Iterator[str]:
    m, n = case.outcome.training.rows, len(case.fit.basis.terms)
    redundant = len(case.diagnosis.terms)
    if m < n:
        yield plural(
            "<b>Underdetermined</b>: {n:,} training point cannot fix {weights} weights.",
            "<b>Underdetermined</b>: {n:,} training points cannot fix {weights} weights.",
            m,
            weights=n,
        )
    else:
        yield plural(
            "<b>Underdetermined</b>: {terms} is constant or follows from other terms.",
            "<b>Underdetermined</b>: {terms} are constant or follow from other terms.",
            redundant,
            terms=named_terms(case.run, case.diagnosis.terms),
        )
    yield tr("So XᵀX is singular (rank {rank} of {size}).", rank=n - redundant, size=n)
    if all(diagnosis.arrived for diagnosis in case.fit.diagnoses):
        yield tr("Many sets of weights fit equally well; this is the smallest.")
    else:
        yield plural(
            "Training also stopped short, after {n:,} iteration.",
            "Training also stopped short, after {n:,} iterations.",
            int(case.fit.iterations[-1]),
        )


def _iteration_limit(case: _Case) -> Iterator[str]:
    steps = int(case.trace.iterations[-1])
    if case.diagnosis.plateau:
        yield plural(
            "<b>Stuck on a plateau</b> after {n:,} iteration.",
            "<b>Stuck on a plateau</b> after {n:,} iterations.",
            steps,
        )
        yield tr(case.fit.family.plateau)
        return
    yield plural(
        "<b>Stopped short</b> after {n:,} iteration.",
        "<b>Stopped short</b> after {n:,} iterations.",
        steps,
    )
    gap = format_number(case.diagnosis.gap, 2)
    if case.fit.family.convex:
        yield tr("J is {gap} above its minimum.", gap=gap)
    else:
        yield tr("J is {gap} above the nearest minimum.", gap=gap)
    if case.diagnosis.gap < 1e-5 * case.trace.costs[-1]:
        yield tr("That is too little to see in the fit.")
    elif case.trace.finished:
        name = tr(OPTIMIZERS[case.fit.options.optimizer].title)
        yield tr("{name} gave up: J is too flat or too badly conditioned here.", name=name)


_OF_ONE_CLASSIFIER = (Status.SEPARABLE, Status.DIVERGED, Status.ITERATION_LIMIT)
_WORDING = {
    Status.SEPARABLE: _separable,
    Status.DIVERGED: _diverged,
    Status.UNDERDETERMINED: _underdetermined,
    Status.ITERATION_LIMIT: _iteration_limit,
    Status.CONVERGED: _converged,
    Status.MANUAL: _manual,
}
_FAULTS = {
    Fault.VARIANCE: mark(
        "High variance (overfitting): it does clearly worse on held-out points. "
        "More points, fewer terms or a larger λ help."
    ),
    Fault.BIAS: mark(
        "High bias (underfitting): a richer model does clearly better on held-out points. "
        "Try more terms, or less regularization."
    ),
}
