"""The table of coefficients of a run's last iterate, and the reason for what it lacks."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

import numpy as np

from logreg_gui.experiment.reports.causes import named_leaks, named_splitters, named_terms
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.text.names import term_names
from logreg_gui.model import Fit, Status
from logreg_gui.model.analysis.estimable import Estimable
from logreg_gui.model.analysis.inference import wald_tests
from logreg_gui.model.arrays import Floats
from logreg_gui.model.fitting.diagnosis import Diagnosis
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.losses import against_reference, default_model
from logreg_gui.translation import mark, paragraph, plural, tr


class NotEstimable(StrEnum):
    """Why a term has no standard error. The value is also a message."""

    SEPARATED = mark("separated")
    ALIASED = mark("aliased")


@dataclass(frozen=True, eq=False)
class Coefficients:
    """Of one classifier, on the training rows, in the data's units. Intervals are of 95 %.

    The `obstacle` says what the table lacks, and why. It may lack every array but θ; or, with
    λ > 0, all but θ and the odds ratios; or only the terms that are `not_estimable`, which are
    NaN in every array but θ. Odds may be infinite. The deviances of a linear fit are sums of
    squares. Where there is a `reference` class, θ is less that class's, and odds are against it.
    """

    positive: str | None  # None for a quantity
    terms: list[str]
    theta: Floats
    statistic: str  # "z" or "t"
    reference: str | None = None
    standard_errors: Floats | None = None
    statistics: Floats | None = None
    p_values: Floats | None = None
    lower: Floats | None = None
    upper: Floats | None = None
    odds_ratios: Floats | None = None
    odds_lower: Floats | None = None
    odds_upper: Floats | None = None
    deviance: float | None = None
    null_deviance: float | None = None
    aic: float | None = None
    r_squared: float | None = None
    residual_sd: float | None = None
    freedom: int | None = None  # degrees of freedom: rows less the terms that add something
    rows: int = 0
    obstacle: str = ""
    not_estimable: dict[int, NotEstimable] = field(default_factory=dict)  # by term
    reasons: dict[int, str] = field(default_factory=dict)  # a sentence for each of those

    @property
    def is_blank(self) -> bool:
        """Whether θ is all that it has."""
        return self.standard_errors is None and self.odds_ratios is None


def coefficients_of(run: Run) -> list[Coefficients]:
    """One for each classifier; none without a fit. The work does not grow with the rows."""
    fit = run.fit
    outcome = run.outcome
    if fit is None or outcome is None:
        return []
    terms = term_names(run.experiment.dataset.inputs, fit.basis.terms)
    statistic, m = fit.family.statistic, outcome.training.rows
    names: list[str | None] = [label.name for label in run.positives]
    reference = None if fit.family.reference is None else names[fit.family.reference]
    thetas = against_reference(fit.family, fit.thetas_at())
    return [
        _completed(Coefficients(name, terms, theta, statistic, reference, rows=m), run, fit, index)
        for index, (name, theta) in enumerate(zip(names or [None], thetas, strict=True))
    ]


def tabulated(fit: Fit | None, classifier: int) -> int:
    """Whose table to show for a classifier. A reference class has none, so the next stands in."""
    return classifier + bool(fit and classifier == fit.family.reference)


def changes_for_inference(fit: Fit, classifier: int) -> dict[str, Any]:
    """The settings that stand in the way, as they would have to be. The data may do so too."""
    changes: dict[str, Any] = {}
    if fit.by_hand:
        changes["by_hand"] = False
    if not fit.family.is_likelihood:
        changes["model"] = default_model(fit.classes is not None)
    if fit.options.lam > 0:
        changes["lam"] = 0.0
    diagnosis = fit.diagnoses[classifier] if fit.diagnoses else None
    if diagnosis and diagnosis.redundant and 0 not in diagnosis.redundant:
        redundant = {fit.basis.terms.factors[term] for term in diagnosis.redundant}
        changes["terms_off"] = fit.options.terms_off | redundant
    if diagnosis and _is_unfinished(diagnosis):
        if fit.options.optimizer != "auto":
            changes["optimizer"] = "auto"
        if fit.options.max_iterations < Options.max_iterations:
            changes["max_iterations"] = Options.max_iterations
    return changes


def _is_unfinished(diagnosis: Diagnosis) -> bool:
    """A complete split has no end to arrive at, and θ by hand is not on its way."""
    endless = diagnosis.status == Status.SEPARABLE and not diagnosis.terms
    return not (diagnosis.arrived or endless or diagnosis.status == Status.MANUAL)


@np.errstate(over="ignore", under="ignore", invalid="ignore")
def _completed(table: Coefficients, run: Run, fit: Fit, index: int) -> Coefficients:
    if index == fit.family.reference:
        return replace(table, obstacle=tr("The other classes are compared with this one."))
    if cause := _cause_in_settings(fit):
        shrunk = fit.options.lam > 0 and bool(fit.diagnoses) and fit.diagnoses[index].arrived
        if shrunk and fit.family.has_odds_ratios and not fit.by_hand:
            table = replace(table, odds_ratios=np.exp(table.theta))
        return _without_errors(table, cause)
    diagnosis = fit.diagnoses[index]
    estimable = run.causes[index].estimable if run.causes else None
    errors, null = diagnosis.standard_errors, diagnosis.null_deviance
    if estimable:
        errors, null = estimable.standard_errors, estimable.null_deviance
    if errors is None:
        return _without_errors(table, _cause_in_data(table, run, diagnosis, index))
    m, n = table.rows, len(table.terms) - len(diagnosis.redundant)
    n *= len(fit.traces) - 1 if fit.family.joint else 1
    deviance = 2 * m * float(fit.traces[index].costs[-1]) if (errors > 0).any() else 0.0
    measures: dict[str, Any] = fit.family.goodness_of_fit(deviance, null, m, n)
    table = replace(table, deviance=deviance, null_deviance=null, freedom=m - n, **measures)
    if not deviance:
        return replace(
            table,
            obstacle=tr(
                "No intervals or p-values: the fit is exact, so every standard error is 0. "
                "They need rows that scatter; check that no input is made from the target."
            ),
        )
    tests = wald_tests(table.theta, errors, m - n if table.statistic == "t" else None)
    table = replace(table, standard_errors=errors, **tests._asdict())
    if estimable:
        table = _marked(table, estimable, run, diagnosis, index)
    if not fit.family.has_odds_ratios:
        return table
    ratios, lower, upper = np.exp(
        [np.where(np.isnan(errors), np.nan, table.theta), tests.lower, tests.upper]
    )
    return replace(table, odds_ratios=ratios, odds_lower=lower, odds_upper=upper)


def _without_errors(table: Coefficients, cause: str) -> Coefficients:
    return replace(table, obstacle=tr("No standard errors or p-values. {cause}", cause=cause))


def _marked(
    table: Coefficients, estimable: Estimable, run: Run, diagnosis: Diagnosis, index: int
) -> Coefficients:
    kinds = {int(term): NotEstimable.SEPARATED for term in np.flatnonzero(estimable.separated)}
    kinds |= {int(term): NotEstimable.ALIASED for term in np.flatnonzero(estimable.aliased)}
    causes = {
        NotEstimable.SEPARATED: _split(run, index),
        NotEstimable.ALIASED: _repeats(run, diagnosis),
    }
    message = mark("A term that is marked “{word}” cannot be estimated. {cause}")
    found = (kind for kind in NotEstimable if kind in kinds.values())
    obstacle = paragraph(*(tr(message, word=tr(kind), cause=causes[kind]) for kind in found))
    reasons = {term: causes[kind] for term, kind in kinds.items()}
    return replace(table, obstacle=obstacle, not_estimable=kinds, reasons=reasons)


def _cause_in_settings(fit: Fit) -> str:
    if not fit.diagnoses:
        return tr("Training has not ended yet.")
    if fit.by_hand:
        return tr("These weights were set by hand, not estimated from the rows. Train from here.")
    if not fit.family.is_likelihood:
        return tr(
            "They rest on a likelihood, and “{model}” has none. Use logistic regression.",
            model=tr(fit.family.title),
        )
    if fit.options.lam > 0:
        return tr(
            "λ > 0 pulls the weights towards 0, so the usual formulas do not hold. Use λ = 0."
        )
    return ""


def _cause_in_data(table: Coefficients, run: Run, diagnosis: Diagnosis, index: int) -> str:
    if _is_unfinished(diagnosis):
        return tr("Training did not reach the minimum of J. Use Automatic, with enough iterations.")
    if diagnosis.status == Status.SEPARABLE:
        return _split(run, index)
    if table.rows <= len(table.terms):
        return tr(
            "A fit of {weights} to {rows} leaves no degrees of freedom. "
            "Add rows, or use fewer terms.",
            weights=plural("{n:,} weight", "{n:,} weights", len(table.terms)),
            rows=plural("{n:,} training row", "{n:,} training rows", table.rows),
        )
    if diagnosis.status == Status.UNDERDETERMINED:
        return _repeats(run, diagnosis)
    return tr("J is too flat at its minimum to compute them. Use fewer terms.")


def _split(run: Run, index: int) -> str:
    if leaks := named_leaks(run, index):
        message = mark("Leave out what gives the target away: {inputs}.")
        return tr(message, inputs=leaks)
    if not (terms := named_splitters(run, index)):
        return tr(
            "The classes can be split perfectly, so no finite weights are best. "
            "Use fewer terms, or add rows that overlap."
        )
    assert run.fit is not None
    parts = (part for each in run.causes[index].levels for part in each.parts) if run.causes else ()
    if any(level == run.fit.basis.terms.reference_of(place) for place, level in parts):
        way = tr("Make a level with both classes the reference, or add rows that overlap.")
    else:
        way = tr("Leave that out, or add rows that overlap.")
    message = mark("Some rows are split off perfectly by {terms}, so no finite weights are best.")
    return paragraph(tr(message, terms=terms), way)


def _repeats(run: Run, diagnosis: Diagnosis) -> str:
    message = mark("Many sets of weights fit equally well. Leave out what adds nothing: {terms}.")
    return tr(message, terms=named_terms(run, diagnosis.redundant))
