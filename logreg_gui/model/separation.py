"""Whether the classes can be split, so that at λ = 0 no finite θ is best."""

from dataclasses import dataclass

import numpy as np

from logreg_gui.model.arrays import Floats
from logreg_gui.model.design import weighted_gram
from logreg_gui.model.spaces import is_well_conditioned, principal_axes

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
        mix = _raising_mix(signs[:, None] * X, theta)
        return None if mix is None else Separation(False, mix)
    near = margins < RUN_OFF
    if near.all():
        return None
    rows = np.flatnonzero(near)
    for some in (rows[:: 1 + len(rows) // (20 * len(theta))], rows):  # mostly a few will do
        if is_well_conditioned(weighted_gram(X, np.full(len(some), 1 / len(X)), some)):
            return None
    *_, flat = principal_axes(X, near.astype(float))
    if not len(flat):
        return None
    mix = _raising_mix((signs[:, None] * (X @ flat.T))[~near], flat @ theta)
    return None if mix is None else Separation(False, mix @ flat)


def _raising_mix(gains: Floats, guess: Floats) -> Floats | None:
    """A mix of the columns of `gains` that lowers no row's margin and raises some."""
    size = np.abs(gains).max(axis=1)
    moved = size > 1e-9 * size.max()
    gains = gains[moved] / size[moved, None]
    if not len(gains):
        return None
    if (gains @ guess).min() > 0:
        return guess
    from scipy.optimize import linprog  # slow to import, and seldom needed

    best = linprog(-gains.sum(axis=0), A_ub=-gains, b_ub=np.zeros(len(gains)), bounds=(-1, 1))
    return np.asarray(best.x) if best.x is not None and (gains @ best.x).max() > 1e-4 else None
