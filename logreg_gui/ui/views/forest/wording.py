"""A forest plot's lines of text, its titles and its caption."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from logreg_gui.experiment.reports.forest import Effect, Forest
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.translation import paragraph, plural, tr
from logreg_gui.ui.views.weights.coefficient_lines import (
    estimate_texts,
    p_text,
    subject_of,
)


@dataclass(frozen=True)
class Row:
    """An effect or, without one, a heading."""

    name: str
    effect: Effect | None = None
    per: str = ""
    cells: tuple[str, ...] = ()
    remark: str = ""  # in place of the cells
    is_title: bool = False  # of one classifier among several
    sides: tuple[int | None, int | None] = (0, 1)  # the styles of the classes that it speaks for


@dataclass(frozen=True, eq=False)
class Wording:
    title: str
    axis_title: str
    headers: tuple[str, ...]
    rows: list[Row]
    is_odds: bool
    caption: str

    @property
    def has_estimates(self) -> bool:
        return any(row.effect and row.effect.term and row.cells for row in self.rows)


def wording_of(forests: Sequence[Forest]) -> Wording:
    """Of one classifier, or of several under one another."""
    first = forests[0]
    dataset = first.run.experiment.dataset
    effects = [effect for forest in forests for effect in forest.effects]
    has_intervals = not all(math.isnan(effect.lower) for effect in effects)
    estimate = tr("odds ratio") if first.is_odds else tr("coefficient")
    headers = (estimate, tr("95 % interval"), "p") if has_intervals else (estimate,)
    rows = []
    for forest in forests:
        rows += [Row(_subject(forest), is_title=True)] * (len(forests) > 1) + _rows(
            forest, len(headers)
        )
    y = _subject(first) if len(forests) == 1 else dataset.target
    title = tr("Odds ratios for {y}", y=y) if first.is_odds else tr("Coefficients for {y}", y=y)
    axis = tr("odds ratio, log scale") if first.is_odds else tr("change in the fitted value")
    return Wording(title, axis, headers, rows, first.is_odds, _caption(forests, effects))


def _subject(forest: Forest) -> str:
    subject = subject_of(forest.table, forest.run.experiment.dataset)
    fit = forest.run.fit
    return tr("{y}, against the rest", y=subject) if fit and fit.is_one_vs_all else subject


def _rows(forest: Forest, columns: int) -> list[Row]:
    rows, sides = [], _sides(forest)
    for effect in forest.effects:
        per = tr("per {step}", step=_step_text(effect.per)) if effect.per != 1 else ""
        if effect.term is None:
            rows += [Row(effect.category), Row(effect.name, effect, cells=(tr("reference"),))]
        elif math.isnan(effect.size):
            rows.append(Row(effect.name, effect, remark=tr("cannot be estimated")))
        else:
            texts = estimate_texts(effect.size, effect.lower, effect.upper, forest.is_odds)
            cells = *texts, "" if math.isnan(effect.p) else p_text(effect.p)
            rows.append(Row(effect.name, effect, per, cells[:columns], sides=sides))
    return rows


def _step_text(step: float) -> str:
    return f"{step:,g}" if 1000 <= step < 1e6 else format_number(step)


def _sides(forest: Forest) -> tuple[int | None, int | None]:
    run = forest.run
    if run.fit is None or run.fit.classes is None:
        return 0, 1
    negative = run.experiment.dataset.classes[run.fit.classes[run.fit.family.reference or 0]].style
    return None if run.fit.is_one_vs_all else negative, run.positives[forest.classifier].style


def _caption(forests: Sequence[Forest], effects: list[Effect]) -> str:
    first = forests[0]
    if not effects:
        return tr("The model has only its intercept. Switch a term on under Weights.")
    terms = {effect.term for effect in effects if effect.term}
    sentences = []
    if first.step != -1 and first.run.fit:
        iteration = int(first.run.fit.iterations[first.step])
        sentences.append(tr("At iteration {n:,}. Only the last one has intervals.", n=iteration))
    else:
        tables = (forest.table for forest in forests)
        reasons = (why for each in tables for why in each.reasons.values() or [each.obstacle])
        sentences += list(dict.fromkeys(reasons))[:3]
    if all(math.isnan(effect.size) for effect in effects if effect.term):
        return paragraph(tr("No term can be estimated."), *sentences)
    if first.run.outcome:
        rows = first.run.outcome.training.rows
        sentences.insert(0, plural("From {n:,} training row.", "From {n:,} training rows.", rows))
    if any(effect.per != 1 and not math.isnan(effect.size) for effect in effects):
        sentences.append(
            tr(
                "“Per” is a round step near the input's standard deviation, so that effects in "
                "different units compare. The others are per 1."
            )
        )
    if any(len(term) > 1 for term in terms):
        sentences.append(
            tr(
                "The row of an input that is also in a product holds only where the other factor "
                "is 0, or at its reference."
            )
        )
    return paragraph(*sentences)
