"""J of all the classes at once, with its gradient and its Hessian."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logreg_gui.model.arrays import ALL, Floats, row_blocks
from logreg_gui.model.losses import LogLoss
from logreg_gui.model.objective import Design, Objective, Point, triangular_factor, weighted_gram
from logreg_gui.model.penalties.l2 import L2
from logreg_gui.model.penalties.penalty import Penalty
from logreg_gui.model.softmax.family import Softmax

LARGEST_QR = 2e9  # multiplications
LARGEST_WHOLE = 500  # weights, for which all of the Hessian's eigenvalues are quick to find


@dataclass(frozen=True, eq=False)
class _OnEach(Penalty):
    """An L2 penalty on each of several vectors that stand end to end."""

    one: Penalty
    count: int

    @property
    def acts(self) -> bool:
        return self.one.acts

    @cached_property
    def root(self) -> Floats:  # type: ignore[override]
        return np.asarray(np.kron(np.eye(self.count), self.one.root))

    @cached_property
    def hessian(self) -> Floats:
        return np.asarray(np.kron(np.eye(self.count), self.one.hessian))

    def at(self, theta: Floats) -> tuple[float, Floats]:
        penalised = theta.reshape(self.count, -1) @ self.one.root.T
        return float(np.vdot(penalised, penalised)) / 2, (penalised @ self.one.root).ravel()

    def values(self, thetas: Floats) -> Floats:
        return np.array([self.at(theta)[0] for theta in thetas])


class SoftmaxObjective(Objective):
    loss: Softmax

    def __init__(self, design: Design, loss: Softmax) -> None:
        super().__init__(Design(design.matrix, _OnEach(design.penalty, loss.vectors)), loss)
        self.class_penalty = design.penalty

    @property
    def hessian_bound(self) -> Floats:
        return self.loss.max_curvature * self.design.matrix.gram + self.class_penalty.hessian

    def scores(self, theta: Floats) -> Floats:
        return self.loss.split(theta) @ self.design.X.T

    def at(self, theta: Floats) -> Point:
        """Class k's gradient is Xᵀ(hₖ − yₖ)/m + the penalty's. A point's blocks are (rows, k)."""
        self.evaluations += 1
        loss, m = self.loss, len(self.loss.y)
        thetas = loss.split(theta)
        blocks = []
        cost, gradient = self.design.penalty.at(theta)
        for rows, X in self.design.matrix.blocks:
            z = thetas @ X.T
            losses, slopes = loss.values_and_slopes(z, rows)
            cost += float(np.add.reduce(losses)) / m
            gradient += loss.joined(slopes @ X) / m
            blocks.append((z.T, slopes.T))
        return Point(theta, cost, gradient, blocks)

    def probabilities(self, point: Point) -> Floats:
        """h (k, m)."""
        return np.hstack([slopes.T for _, slopes in point.blocks]) + self.loss.y.T

    def hessian(self, point: Point) -> Floats:
        return self.hessian_on(self.design.X, self.probabilities(point) / len(self.loss.y) ** 0.5)

    def hessian_on(self, X: NDArray[Any], h: NDArray[Any]) -> Floats:
        """From any rows, in their precision, where h is multiplied by the root of their weights."""
        k, n = len(h), X.shape[1]
        pairs = np.zeros((k, n, k, n))
        if k <= 4 and X.size > 50_000:  # fewer multiplications, but more passes over X
            for a, b in combinations(range(k), 2):
                pairs[a, :, b] = pairs[b, :, a] = weighted_gram(X, h[a] * h[b])
        else:
            for block in row_blocks(len(X), k * n):
                weighted = (h[:, None, block] * X.T[:, block]).reshape(k * n, -1)
                pairs += (weighted @ weighted.T).reshape(pairs.shape)
        return self.from_pairs(pairs, self.class_penalty.hessian)

    def from_pairs(self, pairs: Floats, of_each: Floats | float = 0.0) -> Floats:
        """The matrix of Σ (θₐ − θᵦ)ᵀ·pairs[a, :, b]·(θₐ − θᵦ) over a < b, plus `of_each` class.

        With Σ hₐhᵦxxᵀ that is the Hessian, in a form in which 1 − h loses no digits.
        """
        k, n = pairs.shape[:2]
        classes, C = np.arange(k), self.loss.contrasts
        pairs[classes, :, classes] = 0
        pairs[classes, :, classes] = -pairs.sum(axis=2) - of_each
        half = (-C.T @ pairs.reshape(k, -1)).reshape(-1, k, n)
        return np.asarray((C.T @ half).reshape(self.size, self.size))

    def largest_curvature(self, point: Point) -> float:
        if self.size <= LARGEST_WHOLE:
            return super().largest_curvature(point)
        from scipy.sparse.linalg import LinearOperator, eigsh  # slow to import, and seldom needed

        X, h = self.design.X, self.probabilities(point)

        def times(direction: NDArray[Any]) -> Floats:
            z = self.scores(direction)
            of_loss = self.loss.joined(h * (z - (h * z).sum(axis=0)) @ X) / len(X)
            return np.asarray(of_loss + self.design.penalty.at(direction)[1])

        hessian = LinearOperator((self.size, self.size), matvec=times, dtype=np.float64)
        start = np.random.default_rng(0).standard_normal(self.size)
        return float(eigsh(hessian, 1, which="LA", v0=start, tol=1e-8)[0][0])

    def hessian_axes(self, point: Point, hessian: Floats) -> tuple[Floats, Floats]:
        if self._is_too_large_for_qr:
            return _half_precise_axes(hessian)
        _, roots, axes = np.linalg.svd(self.hessian_root(point))
        return roots, axes

    @property
    def _is_too_large_for_qr(self) -> bool:
        return self.loss.y.size * self.size**2 > LARGEST_QR

    def hessian_root(self, point: Point) -> Floats:
        if self._is_too_large_for_qr:
            roots, axes = _half_precise_axes(self.hessian(point))
            return np.asarray(roots[:, None] * axes)
        root = self.design.penalty.root
        for rows in self._root_rows(self.probabilities(point).T):
            root = triangular_factor(rows, np.full(len(rows), len(self.loss.y) ** -0.5), root)
        return root

    def _root_rows(self, h: Floats) -> Iterator[Floats]:
        """√hₖ·(cₖ − Σ hⱼcⱼ) ⊗ x for each example and class, where c are the contrasts."""
        X, C = self.design.X, self.loss.contrasts
        for block in row_blocks(len(X), len(C) * self.size):
            mixes = np.einsum("ij,kjc->ikc", h[block], C[:, None] - C) * np.sqrt(h[block, :, None])
            yield (mixes[..., None] * X[block, None, None]).reshape(-1, self.size)

    def of_classifier(self, classifier: int, thetas: Floats, tie: float = 0.0) -> Objective:
        """With a `tie`, θ must sum to 0 over the classes wherever it moves."""
        X, y, penalty = self.design.X, self.loss.y, self.class_penalty
        others = np.delete(thetas, classifier, axis=0) - tie * thetas[classifier]
        z = X @ others.T
        of_rest = np.logaddexp.reduce(z, axis=1)
        among_rest = (np.delete(y, classifier, axis=1) * (of_rest[:, None] - z)).sum(axis=1)
        constant = among_rest + penalty.values(others).sum()
        columns = y[:, classifier], np.full(len(X), 1 - tie), of_rest, constant
        design = Design(self.design.matrix, L2(penalty.root * np.sqrt(1 + len(others) * tie**2)))
        return Objective(design, _OneClass(np.column_stack(columns)))


def _half_precise_axes(hessian: Floats) -> tuple[Floats, Floats]:
    values, axes = np.linalg.eigh(hessian)
    return np.sqrt(np.maximum(values, 1e-16 * values[-1]))[::-1], axes.T[::-1]


class _OneClass(LogLoss):
    """The loss by one class's score: the log loss of stretch·z − offset, plus a constant."""

    def __init__(self, y: Floats) -> None:
        target, self._stretch, self._offset, self._constant = y.T
        super().__init__(target)
        self.y = y

    def values_and_slopes(self, z: Floats, rows: slice = ALL) -> tuple[Floats, Floats]:
        stretch = self._stretch[rows]
        values, slopes = super().values_and_slopes(stretch * z - self._offset[rows], rows)
        return values + self._constant[rows], stretch * slopes
