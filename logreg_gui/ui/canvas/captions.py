"""What has to be said under a picture of the points, on the screen and in a figure."""

from PySide6.QtCore import QCoreApplication

from logreg_gui.experiment.numbers import format_number
from logreg_gui.model import Status
from logreg_gui.model.losses import MODELS
from logreg_gui.model.optimizers import OPTIMIZERS
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.views.figures import score_text
from logreg_gui.ui.widgets import shortened

MOST_STATED = 8
CHANGE_THE_PATH = ("optimizer", "alpha", "scale")  # so that their fits differ in the steps taken


def tr(text: str) -> str:
    return QCoreApplication.translate("Captions", text)


def how_to_read(moment: Moment) -> str:
    dataset, part = moment.dataset, moment.experiment.slice
    if part.along_z:
        return tr("Each point stands at its own z, which sums up all its inputs.")
    projection, sentences = Projection(dataset, part), []
    if values := list(projection.held_values().values()):
        if len(values) > MOST_STATED:
            values[MOST_STATED - 1 :] = [tr("and {} more").format(len(values) - MOST_STATED + 1)]
        sentences.append(tr("A slice of the fit at {}.").format(", ".join(values)))
        if dataset.classes:
            sentences.append(tr("Rings mark the whole model's mistakes, not this slice's."))
    if projection.is_plane and not dataset.classes:
        text = tr("{} runs from low (small, blue) to high (large, orange).")
        sentences.append(text.format(dataset.target))
    return " ".join(sentences)


def compared_as(moment: Moment, setting: str) -> tuple[str, float | None]:
    """The title of a fit among others, and the number that goes after it, if any."""
    value = getattr(moment.settings, setting)
    if setting == "scale":
        return tr("Scaled") if value else tr("Not scaled"), None
    if setting in ("model", "optimizer"):
        return tr(MODELS[value].title if setting == "model" else OPTIMIZERS[value].title), None
    titles = {"degree": tr("Degree"), "lam": "λ =", "alpha": "α =", "threshold": tr("Threshold")}
    return titles[setting], moment.fit.alpha if value is None and moment.fit else value


def how_it_did(moment: Moment) -> str:
    """In three short lines."""
    fit, outcome = moment.fit, moment.shown_outcome
    if fit is None or outcome is None:
        return "" if moment.viewing.hides_fit else shortened(moment.run.obstacle, 40)
    cost = "J = " + format_number(float(moment.shown(fit.costs[:, moment.step])), 3)
    comparison, step = moment.viewing.comparison, fit.iterations[moment.step]
    has_ended = step == fit.iterations[-1]
    if has_ended and fit.diagnoses and fit.status not in (Status.CONVERGED, Status.MANUAL):
        cost += ", " + tr(fit.status.value.replace("iteration_limit", "stopped short"))
    elif comparison and comparison.setting in CHANGE_THE_PATH:
        cost += ", " + tr("step {:,}").format(step)
    words = tr("{} right, {}") if moment.dataset.classes else tr("RMSE {}, {}")
    sides = (outcome.training, tr("training")), (outcome.held_out, tr("held out"))
    scores = (words.format(score_text(score), side) for score, side in sides if score.rows)
    return "\n".join([*scores, cost])
