"""J over two of the parameters that gradient descent moves, the others held at the minimum."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from logreg_gui.model.arrays import Floats, fixed_sample
from logreg_gui.model.features.scaling import Basis
from logreg_gui.model.fitting.minimum import distinct_minima
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.fitting.preparation import Problem, Rows, owners
from logreg_gui.model.objective import Design, Matrix, Objective

MOST_ROWS = 4000  # beyond this the surface is that of a fixed sample
ASPECT = 1.35  # of the map
WIDEST = 12  # times its usual frame, to which a map widens to hold a path
Spots = tuple[tuple[float, ...], ...]


@dataclass(frozen=True, eq=False)
class Landscape:
    """One classifier's J, and its minima (lowest first) in the textbook's coordinates."""

    objective: Objective
    minima: Floats  # (count, n)
    costs: Floats  # (count,) J at each
    basis: Basis
    scaled: bool
    sampled: bool
    # Of a joint fit: the other classes' parameters at the minimum, by their owners. They take
    # equal parts of the opposite of each move, so that θ still sums to 0.
    others: dict[int, Floats]

    def parameters_at(self, pair: tuple[int, int], spot: tuple[float, float]) -> Floats:
        parameters = self.minima[0].copy()
        parameters[list(pair)] = spot
        return np.asarray(parameters)

    def theta_at(self, pair: tuple[int, int], spot: tuple[float, float]) -> Floats:
        """θ in the data's units at a spot on the map."""
        return self._in_units(self.parameters_at(pair, spot))

    def others_at(self, pair: tuple[int, int], spot: tuple[float, float]) -> dict[int, Floats]:
        """The same for the classes that move with it."""
        move = self.parameters_at(pair, spot) - self.minima[0]
        return {k: self._in_units(at - move / len(self.others)) for k, at in self.others.items()}

    def _in_units(self, parameters: Floats) -> Floats:
        if not self.scaled:
            return parameters
        theta = self.basis.to_theta @ parameters
        self.basis.require_same(theta, parameters)
        return theta

    def frame(
        self, pair: tuple[int, int], zoom: float = 1, diamond: float = 0
    ) -> list[tuple[float, float]]:
        """The range of each axis, around zero and the minima, or with room for a diamond.

        `diamond` is then the map's width over its height, so that a circle comes out round.
        Both axes have the same units, so a valley looks as narrow as it is to gradient descent.
        """
        spots = np.vstack([self.minima[:, pair], np.zeros(2)])
        sizes = np.sqrt(self.objective.design.matrix.gram.diagonal()[list(pair)])
        least = self.objective.loss.score_range / (sizes.max() or 1)
        halves = max(0.95 * np.ptp(spots, axis=0).max(), least) / zoom * np.array([ASPECT, 1])
        middle = (spots.max(axis=0) + spots.min(axis=0)) / 2
        if diamond and (size := np.abs(spots[0]).sum()):
            halves, middle = 1.7 * size / zoom * np.maximum([diamond, 1 / diamond], 1), spots[0] / 2
        middle = spots[0] + (middle - spots[0]) / max(zoom, 1)  # zoom in on the best
        return list(zip(middle - halves, middle + halves, strict=True))

    def losses(self, pair: tuple[int, int], spots: Floats) -> Floats:
        """The mean loss at some spots (2, count)."""
        X = self.objective.design.X
        z = X @ self.parameters_at(pair, (0, 0)) + spots.T @ X[:, pair].T
        return np.asarray(self.objective.loss.values_and_slopes(z)[0].mean(axis=1))

    def surface(
        self, pair: tuple[int, int], across: Floats, up: Floats, penalised: bool = True
    ) -> Generator[None, None, Floats]:
        """J, or the loss alone (up, across). z is linear in the two, so no θ is multiplied out."""
        thetas = np.tile(self.parameters_at(pair, (0, 0)), (len(across), 1))
        X, penalty = self.objective.design.X, self.objective.design.penalty
        z = X @ thetas[0] + across[:, None] * X[:, pair[0]]
        thetas[:, pair[0]] = across
        costs = np.empty((len(up), len(across)))
        for row, value in enumerate(up):
            with np.errstate(all="ignore"):
                losses, _ = self.objective.loss.values_and_slopes(z + value * X[:, pair[1]])
                thetas[:, pair[1]] = value
                costs[row] = losses.mean(axis=1) + penalised * penalty.values(thetas)
            yield None
        return np.nan_to_num(costs, nan=1e300, posinf=1e300)


def widened(frame: list[tuple[float, float]], path: Spots) -> list[tuple[float, float]]:
    """A frame of the same shape that holds a path too, up to where that runs away."""
    middle, sizes = np.mean(frame, axis=1), np.ptp(frame, axis=1)
    spots = np.reshape(path, (-1, 2))
    near = np.logical_and.accumulate((np.abs(spots - middle) < WIDEST * sizes / 2).all(axis=1))
    spots = np.vstack([spots[near], middle - sizes / 4, middle + sizes / 4])
    halves = sizes / 2 * max(1.2 * (np.ptp(spots, axis=0) / sizes).max(), 1)
    middle = (spots.min(axis=0) + spots.max(axis=0)) / 2
    return list(zip(middle - halves, middle + halves, strict=True))


def relief(costs: Floats, minima: Floats) -> Floats:
    """J as heights from 0 to 1, spread so that a shallow basin shows as well as a steep wall.

    Half of a height is J's rank on the map, which makes a bowl of evenly spaced rings. The rest is
    how far J is above each minimum, on a log scale, which gives every local minimum its own rings.
    """
    shares = np.linspace(0, 1, 65)
    ranks = np.interp(costs, np.quantile(costs, shares**2), shares)
    if len(minima) == 1:
        return np.asarray(ranks)
    depth = float(np.median(costs) - costs.min()) or 1.0
    above = sum(np.log1p(100 * np.clip((costs - cost) / depth, 0, 1)) for cost in minima)
    return np.asarray((ranks + above / (np.max(above) or 1)) / 2)


def landscape(rows: Rows, options: Options, classifier: int) -> Generator[None, None, Landscape]:
    problem = Problem(rows.of_classifier(classifier, options), options.solved_exactly())
    found = yield from distinct_minima(problem.objectives(problem.stable)[0])
    if len(problem.basis.terms) != 2:
        found = found[:1]  # the others do not lie in a slice through this one
    minima = problem.stable.convert(np.array([each.theta for each in found]), problem.textbook)
    costs = np.array([each.cost for each in found])
    (objective,) = problem.objectives(problem.textbook)
    others = {}
    if objective.loss.joint:
        thetas = objective.loss.split(minima[0])
        others = dict(zip(owners(rows.classes), thetas, strict=True))
        minima = others.pop(owners(rows.classes)[classifier])[None]
        objective = objective.of_classifier(classifier, thetas, tie=-1 / len(others))
    if sampled := len(rows) > MOST_ROWS:
        sample = fixed_sample(len(rows), MOST_ROWS)
        design, loss = objective.design, objective.loss
        part = Design(Matrix(design.X[sample]), design.penalty)
        objective = Objective(part, type(loss)(loss.y[sample]))
    return Landscape(objective, minima, costs, problem.basis, options.scale, sampled, others)
