"""`fit`: the model in one call, for notebooks and scripts."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logreg_gui.limits import InputError
from logreg_gui.model.fitting.blas import one_thread
from logreg_gui.model.fitting.loop import fitting
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.fitting.preparation import Problem, Rows
from logreg_gui.model.fitting.result import Fit, as_rows
from logreg_gui.model.losses import MODELS
from logreg_gui.pausing import finish
from logreg_gui.translation import tr


@one_thread()
def fit(X: ArrayLike, y: ArrayLike, **settings: Any) -> Fit:
    """Fit inputs X (m, inputs) to y (m,): any labels or, for the linear model, numbers.

    Of two labels the later in sorted order is the positive one; three or more are fitted
    one-vs-all. Input that cannot be fitted raises `InputError`. The settings are the fields of
    `Options`, such as `degree=2`, `lam=1.0` or `optimizer="gd"`.
    """
    options = Options(**settings)
    rows = as_rows(X)
    targets = np.asarray(y)
    if targets.shape not in ((len(rows),), (len(rows), 1)) or not len(rows):
        raise InputError(
            tr(
                "X has the shape {X} and y has the shape {y}. "
                "Give one or more rows, and one value of y for each.",
                X=rows.shape,
                y=targets.shape,
            )
        )
    if MODELS[options.model].gives_probability:
        problem = Problem(Rows(rows, targets.ravel(), _classes_of(targets)), options)
    else:
        problem = Problem(Rows(rows, as_rows(targets, name="y").ravel(), None), options)
    return finish(fitting(problem))


def _classes_of(y: NDArray[Any]) -> NDArray[Any]:
    try:
        classes, _ = np.unique(y, return_counts=True)  # that way it sorts, which is quicker
    except TypeError:
        raise InputError(tr("y mixes kinds of label, or has missing ones. Use one kind.")) from None
    if (classes != classes).any():
        raise InputError(tr("y has missing values. Leave those rows out."))
    if len(classes) < 2:
        raise InputError(
            tr("Every row is of the class {label}. Add rows of a second class.", label=classes[0])
        )
    return classes
