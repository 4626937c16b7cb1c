"""What has to be said under a picture of the points, on the screen and in a figure."""

from PySide6.QtCore import QCoreApplication

from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.state.moment import Moment

MOST_STATED = 8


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
        text = tr("Colour shows {}, from low (blue) to high (orange).")
        sentences.append(text.format(dataset.target))
    return " ".join(sentences)
