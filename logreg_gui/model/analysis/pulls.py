"""−∇J as a sum: each row pulls on θ by −slope·x/m, which for log loss is (y − h)x/m."""

from dataclasses import dataclass

import numpy as np

from logreg_gui.model.analysis.descent_step import step_of, textbook_objective
from logreg_gui.model.arrays import Floats, Ints, Mask
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.fitting.preparation import Rows


@dataclass(frozen=True, eq=False)
class Pulls:
    """On two of the parameters that λ and α act on."""

    slopes: Floats  # (m,) of each row's loss, in z
    of_rows: Floats  # (m, 2)
    of_penalty: Floats  # (2,)
    term_sizes: Floats  # (2,) each term's root mean square, in which unit the two are comparable


@dataclass(frozen=True, eq=False)
class Chain:
    """Pulls laid tip to tail from 0. Where rows are many, a link is the sum of several."""

    joints: Floats  # (links + 1, 2)
    sides: Mask  # of each link
    links: Ints  # (m,) that of each row


@np.errstate(all="ignore")
def pulls(
    rows: Rows, options: Options, classifier: int, parameters: Floats, pair: tuple[int, int]
) -> Pulls:
    """Of one classifier, where all have these `parameters` (k, n)."""
    whole = textbook_objective(rows, options, classifier)
    objective, theta = whole.of_classifier(classifier, parameters), parameters[classifier]
    X = objective.design.X[:, pair]
    slopes = objective.at(theta).slopes
    of_rows = -slopes[:, None] * X / len(X)
    of_penalty = -step_of(objective, theta, None).of_penalty[list(pair)]
    sizes = np.sqrt(np.mean(X**2, axis=0))
    return Pulls(slopes, of_rows, of_penalty, np.where(sizes > 0, sizes, 1.0))


def tip_to_tail(vectors: Floats, sides: Mask, most: int) -> Chain:
    """One side and then the other, each in order of direction so that it does not cross itself.

    A side has `most` links at most.
    """
    joints, links = [np.zeros((1, 2))], np.empty(len(sides), np.intp)
    link_sides: list[bool] = []
    for side in (True, False):
        if not len(rows := np.flatnonzero(sides == side)):
            continue
        turns = vectors[rows] @ np.array([1, 1j])
        rows = rows[np.argsort(np.angle(turns * turns.sum().conjugate()))]
        count = min(len(rows), most)
        places = np.arange(len(rows)) * count // len(rows)
        links[rows] = len(link_sides) + places
        joints.append(np.add.reduceat(vectors[rows], np.searchsorted(places, np.arange(count))))
        link_sides += [side] * count
    return Chain(np.concatenate(joints).cumsum(axis=0), np.array(link_sides), links)
