"""What has to be said under a picture of the points, on the screen and in a figure."""

from logreg_gui.experiment.runs.outcome import Outcome, Score
from logreg_gui.experiment.settings import SETTINGS
from logreg_gui.experiment.text.numbers import format_number, percent
from logreg_gui.model import Fit, Status
from logreg_gui.model.losses import MODELS
from logreg_gui.model.optimizers import OPTIMIZERS
from logreg_gui.translation import mark, paragraph, tr
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.canvas.tilting import about_heights, is_tilted
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.common import shortened

NONE = "–"
MOST_STATED = 8
CHANGE_THE_PATH = ("optimizer", "alpha", "scale")  # so that their fits differ in the steps taken
ENDINGS = {
    Status.SEPARABLE: mark("separable"),
    Status.DIVERGED: mark("diverged"),
    Status.UNDERDETERMINED: mark("underdetermined"),
    Status.ITERATION_LIMIT: mark("stopped short"),
}


def score_text(score: Score) -> str:
    if score.accuracy is not None:
        return percent(score.accuracy)
    return NONE if score.rmse is None else format_number(score.rmse, 4 if score.rmse > 0.1 else 2)


def how_to_read(moment: Moment) -> str:
    dataset, part = moment.dataset, moment.experiment.slice
    if part.along_z:
        return tr("Each point stands at its own z, which sums up all its inputs.")
    projection = Projection(dataset, part)
    sentences = about_heights(moment)
    if values := list(projection.held_values().values()):
        if len(values) > MOST_STATED:
            values[MOST_STATED - 1 :] = [tr("and {n} more", n=len(values) - MOST_STATED + 1)]
        sentences.append(tr("A slice of the fit at {values}.", values=", ".join(values)))
        if dataset.classes:
            sentences.append(tr("Rings mark the whole model's mistakes, not this slice's."))
    if projection.is_plane and not dataset.classes and not is_tilted(moment):
        sentences.append(
            tr(
                "{target} runs from low (small, blue) to high (large, orange).",
                target=dataset.target,
            )
        )
    return paragraph(*sentences)


def spoken_fit(moment: Moment) -> str:
    """The canvas in one sentence, for a screen reader."""
    outcome, settings = moment.shown_outcome, moment.settings
    if outcome is None or not outcome.training.rows:
        return moment.run.obstacle or tr("There are no points to fit.")
    if moment.dataset.classes:
        alone = mark(
            "{model} of degree {degree} with λ = {lam} is right on {training} of the training "
            "points."
        )
        both = mark(
            "{model} of degree {degree} with λ = {lam} is right on {training} of the training "
            "points and {held_out} of the held-out ones."
        )
    else:
        alone = mark(
            "{model} of degree {degree} with λ = {lam} has an RMSE of {training} on the training "
            "points."
        )
        both = mark(
            "{model} of degree {degree} with λ = {lam} has an RMSE of {training} on the training "
            "points and {held_out} on the held-out ones."
        )
    return tr(
        both if outcome.held_out.rows else alone,
        model=tr(MODELS[settings.model].title),
        degree=settings.degree,
        lam=format_number(settings.lam),
        training=score_text(outcome.training),
        held_out=score_text(outcome.held_out),
    )


def compared_as(moment: Moment, setting: str) -> tuple[str, float | None]:
    """The title of a fit among others, and the number that goes after it, if any."""
    if moment.settings.by_hand:
        return tr("By hand"), None
    if setting == "alpha" and not OPTIMIZERS[moment.settings.optimizer].takes_alpha:
        setting = "optimizer"
    family = MODELS[moment.settings.model]
    # The title stays as it is while the fit is hidden.
    has_rivals = moment.is_multiclass if moment.fit else len(moment.dataset.classes) > 2
    if setting == "model" and has_rivals and not family.joint:
        return tr("{model}, one-vs-all", model=tr(family.title)), None
    value = getattr(moment.settings, setting)
    return SETTINGS[setting].caption(moment.fit.alpha if value is None and moment.fit else value)


def panel_title(moment: Moment, setting: str) -> str:
    words, number = compared_as(moment, setting)
    return words if number is None else f"{words} {format_number(number, 4)}"


def how_it_did(moment: Moment, with_progress: bool = True) -> str:
    """In three short lines."""
    fit, outcome = moment.fit, moment.shown_outcome
    if fit is None or outcome is None:
        return "" if moment.viewing.hides_fit else shortened(moment.run.obstacle, 40)
    if moment.dataset.classes:
        texts = mark("{score} right, training"), mark("{score} right, held out")
    else:
        texts = mark("RMSE {score}, training"), mark("RMSE {score}, held out")
    sides = zip(texts, (outcome.training, outcome.held_out), strict=True)
    scores = [tr(text, score=score_text(score)) for text, score in sides if score.rows]
    cost = _comparable_cost(moment, outcome) if moment.shows("cost") else ""
    last = ", ".join(filter(None, (cost, _progress(moment, fit) * with_progress)))
    return "\n".join(filter(None, [*scores * moment.shows("scores"), last]))


def _comparable_cost(moment: Moment, outcome: Outcome) -> str:
    """Numbers side by side get compared, so each panel must give the same function's value."""
    setting = moment.viewing.comparison.setting if moment.viewing.comparison else None
    if setting == "model":  # each has a loss of its own
        return ""
    if setting == "lam" or (setting in ("scale", "penalty") and moment.settings.lam > 0):
        # Each has a penalty of its own.
        loss = float(moment.shown(outcome.mean_losses))
        return tr("loss = {loss}", loss=format_number(loss, 3))
    return "J = " + format_number(float(moment.shown(outcome.fit.costs[:, outcome.step])), 3)


def _progress(moment: Moment, fit: Fit) -> str:
    comparison, step = moment.viewing.comparison, fit.iterations[moment.step]
    if step == fit.iterations[-1] and fit.diagnoses and fit.status in ENDINGS:
        return tr(ENDINGS[fit.status])
    if comparison and comparison.setting in CHANGE_THE_PATH:
        return tr("step {step:,}", step=step)
    return ""
