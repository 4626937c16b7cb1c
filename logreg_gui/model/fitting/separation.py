"""Whether the classes can be split, so that at λ = 0 no finite θ is best."""

from dataclasses import dataclass

import numpy as np

from logreg_gui.model.arrays import Floats
from logreg_gui.model.objective import weighted_gram
from logreg_gui.model.solvers.conditioning import is_well_conditioned, principal_axes

RUN_OFF = 12  # Newton leaves every example that can be split off with a margin above this
LARGEST_PROGRAM = 200_000  # entries; a linear program cannot be cancelled, so it must be brief


@dataclass(frozen=True)
class Separation:
    complete: bool  # otherwise some examples of both classes stay on the dividing surface
    direction: Floats  # θ can grow along it for ever, and J falls all the way


def find_separation(X: Floats, y: Floats, theta: Floats, arrived: bool) -> Separation | None:
    """Judge from θ, where Newton's method ended on the unpenalised log loss.

    If every margin is positive, θ itself splits the classes. If not, a split can only run along
    directions that move none of the examples left near the boundary. Mostly there are none, and
    otherwise they are few, so the linear program that searches them is small. Only where Newton
    gave up before it `arrived` must it search all of them.
    """
    signs = 2 * y - 1
    margins = signs * (X @ theta)
    if margins.min() > 0:
        return Separation(True, theta)
    if not arrived and X.size <= LARGEST_PROGRAM:
        mix = raising_mix(signs[:, None] * X, theta, np.zeros(len(X)))
        return None if mix is None else Separation(False, mix)
    near = margins < RUN_OFF
    if near.all():
        return None
    rows = np.flatnonzero(near)
    if (stride := len(rows) // (20 * len(theta))) > 1:  # mostly a few will do
        some = rows[::stride]
        if is_well_conditioned(weighted_gram(X, np.full(len(some), 1 / len(X)), some)):
            return None
    roots, _, flat = principal_axes(X, near.astype(float))
    if not len(flat):
        return None
    # The flat directions are only as sharp as the faintest of the others lets them be.
    blur = 1e-15 * roots[0] / roots[-1] * np.sqrt(np.einsum("ij,ij->i", X, X))
    gains = signs[:, None] * (X @ flat.T)
    mix = raising_mix(gains[~near], flat @ theta, blur[~near])
    return None if mix is None else Separation(False, mix @ flat)


def raising_mix(gains: Floats, guess: Floats, blur: Floats) -> Floats | None:
    """A mix of the columns of `gains` that raises some margins, and lowers none past its `blur`."""
    size = np.abs(gains).max(axis=1)
    moved = size > np.maximum(1e-9 * size.max(), 10 * blur)
    gains, blur = gains[moved] / size[moved, None], blur[moved] / size[moved]
    if not len(gains):
        return None
    if (gains @ guess).min() > 0:
        return guess
    from scipy.optimize import linprog  # slow to import, and seldom needed

    mix = linprog(-gains.sum(axis=0), A_ub=-gains, b_ub=blur, bounds=(-1, 1)).x
    # A true split runs on to the bounds. One that lives on the blur alone stays short.
    found = mix is not None and np.abs(mix).max() > 0.5 and (gains @ mix - 10 * blur).max() > 1e-4
    return np.asarray(mix) if found else None
