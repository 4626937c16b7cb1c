"""How a sketch of the boundary compares with the fit."""

import numpy as np
from PySide6.QtCore import QCoreApplication

from logreg_gui.experiment.numbers import format_number
from logreg_gui.experiment.sketch import sides_of
from logreg_gui.model.arrays import Floats, fixed_sample
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.plotting.plot import View
from logreg_gui.ui.state.moment import Moment

MOST_POINTS = 1000


def tr(text: str) -> str:
    return QCoreApplication.translate("Guess", text)


def judgement(moment: Moment, view: View) -> str:
    """Empty where the sketch cannot be scored, and the eye must judge."""
    outcome = moment.shown_outcome
    strokes = [np.array(stroke) for stroke in moment.viewing.sketch if len(set(stroke)) > 1]
    if outcome is None or not strokes or not len(outcome.z):
        return ""
    dataset = outcome.experiment.dataset
    projection, rows = (
        Projection(dataset, moment.experiment.slice),
        fixed_sample(len(dataset), MOST_POINTS),
    )
    x, y = (values[rows] for values in projection.points)
    if not dataset.classes:
        return "" if projection.is_plane else _of_curve(strokes, x, y, outcome.z[rows, 0])
    if moment.is_one_vs_all and moment.isolated is None:
        return ""
    unit = View(view.left, view.right, view.bottom, view.top)
    sides = sides_of(
        np.column_stack(unit.to_pixels(x, y)),
        [np.column_stack(unit.to_pixels(*stroke.T)) for stroke in strokes],
    )
    is_right = sides == (dataset.y[rows] == moment.owner)
    is_right = is_right if is_right.mean() >= 0.5 else ~is_right  # a line does not say which side
    text = tr("Of {:,} points, the sketch gets {:,} right, the fit {:,}.")
    return text.format(len(rows), is_right.sum(), (~outcome.wrong[rows]).sum())


def _of_curve(strokes: list[Floats], x: Floats, y: Floats, fitted: Floats) -> str:
    line = np.concatenate(strokes)
    sketched = np.interp(x, *line[np.argsort(line[:, 0])].T)
    with np.errstate(all="ignore"):
        errors = (format_number(np.sqrt(np.mean((h - y) ** 2)), 3) for h in (sketched, fitted))
        return tr("RMSE on all points: the sketch {}, the fit {}.").format(*errors)
