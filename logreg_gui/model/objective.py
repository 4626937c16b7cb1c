"""J(θ), its gradient and its Hessian: the one objective that every optimizer works on."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from logreg_gui.model.arrays import Floats, Ints, row_blocks
from logreg_gui.model.losses import Loss
from logreg_gui.model.penalties.l2 import L2
from logreg_gui.model.penalties.penalty import Penalty

BLOCK = 8192  # rows whose scores, losses and slopes stay in the processor's cache together
MOST_COPIED = 15_000_000  # entries
FAINT = 1e-5  # an eigenvalue of XᵀX above this share of the largest has eleven digits

# An optimizer at work yields θ and J, from the start on. If it ends by itself, it returns how
# far it judges J to be above the minimum, or None where it cannot tell.
Steps = Generator[tuple[Floats, float], None, float | None]


@dataclass(frozen=True, eq=False)
class Matrix:
    """The terms X (m, n), and what is worked out from them once for all classes and values of λ."""

    X: Floats

    @cached_property
    def blocks(self) -> list[tuple[slice, Floats]]:
        """Which rows, and their terms."""
        spans = (slice(start, start + BLOCK) for start in range(0, len(self.X), BLOCK))
        return [(rows, self.X[rows]) for rows in spans]

    @cached_property
    def gram(self) -> Floats:
        """XᵀX / m."""
        return np.asarray(sum(X.T @ X for _, X in self.blocks) / len(self.X))

    # The rest is for Automatic's accelerator.

    @cached_property
    def single(self) -> NDArray[Any]:
        """X in single precision, which is twice as quick to read, unless a copy is too large."""
        return self.X.astype(np.float32) if self.X.size <= MOST_COPIED else self.X

    @cached_property
    def row_sizes(self) -> NDArray[np.float32]:
        """‖x‖² of each row. It is large for outliers, and for the members of a rare category."""
        return np.asarray(np.einsum("ij,ij->i", self.single, self.single), np.float32)

    @cached_property
    def random_keys(self) -> Floats:
        """A number between 0 and 1 for each row, always the same, by which samples are drawn."""
        return np.random.default_rng(0).random(len(self.X))


@dataclass(frozen=True)
class Design:
    """The terms and the penalty, shared by the classifiers of one-vs-all."""

    matrix: Matrix
    penalty: Penalty

    @classmethod
    def with_ridge(cls, matrix: Matrix, ridge: Floats) -> "Design":
        return cls(matrix, L2.on(ridge))

    @property
    def X(self) -> Floats:
        return self.matrix.X


def weighted_gram(X: NDArray[Any], weights: NDArray[Any], rows: Ints | None = None) -> Floats:
    """Xᵀ·diag(weights)·X, over all rows or some, for weights that are not negative."""
    roots = np.sqrt(weights)
    total = np.zeros((X.shape[1],) * 2)
    for block in row_blocks(len(roots), len(total)):
        terms = X.T[:, block] if rows is None else X.T.take(rows[block], axis=1)
        weighted = np.multiply(terms, roots[block], dtype=roots.dtype)
        total += weighted @ weighted.T  # AᵀA takes half the work of AᵀB
    return total


def triangular_factor(X: Floats, row_weights: Floats, more_rows: Floats | None = None) -> Floats:
    """R (n, n) of the QR decomposition of weighted rows, a block at a time to spare memory."""
    m, n = X.shape
    R: Floats = np.zeros((0, n)) if more_rows is None else more_rows
    height = max(4096, 4 * n)
    for start in range(0, max(m, 1), height):
        rows = slice(start, start + height)
        R = np.asarray(np.linalg.qr(np.vstack([R, X[rows] * row_weights[rows, None]]), mode="r"))
    return np.vstack([R, np.zeros((n - len(R), n))])


def singular_axes(X: Floats, weights: Floats, gram: Floats | None = None) -> tuple[Floats, Floats]:
    """The singular values of diag(√weights)·X, largest first, and their axes as rows.

    Its `gram` matrix gives the large ones, but has squared the small ones away. Only those few
    are worked out from the rows again, which on many terms is far quicker than QR on them all.
    """
    values, axes = np.linalg.eigh(weighted_gram(X, weights) if gram is None else gram)
    count = np.count_nonzero(values <= FAINT * values[-1])
    faint, clear, values = axes.T[:count], axes.T[count:][::-1], values[count:][::-1]
    if not count:
        return np.sqrt(values), clear
    leak = ((faint @ X.T) * weights) @ X @ clear.T  # of the clear axes into the faint, by rounding
    faint = faint - (leak / values) @ clear
    _, roots, turn = np.linalg.svd(triangular_factor((faint @ X.T).T, np.sqrt(weights)))
    return np.concatenate([np.sqrt(values), roots]), np.vstack([clear, turn @ faint])


class Point(NamedTuple):
    """The objective at one θ."""

    theta: Floats
    cost: float
    gradient: Floats
    blocks: list[tuple[Floats, Floats]]  # z and the slopes, for each block of rows

    @property
    def z(self) -> Floats:
        return np.concatenate([z for z, _ in self.blocks])

    @property
    def slopes(self) -> Floats:
        return np.concatenate([slopes for _, slopes in self.blocks])


@dataclass
class Objective:
    """J = mean loss(Xθ, y) + penalty(θ)."""

    design: Design
    loss: Loss
    evaluations: int = 0  # of J with its gradient, so far

    @property
    def size(self) -> int:
        """Of θ."""
        return int(self.loss.vectors * self.design.X.shape[1])

    @property
    def hessian_bound(self) -> Floats:
        """Its largest eigenvalue is the greatest curvature that J can have anywhere."""
        return self.loss.max_curvature * self.design.matrix.gram + self.design.penalty.hessian

    def scores(self, theta: Floats) -> Floats:
        return self.design.X @ theta

    def of_classifier(self, classifier: int, thetas: Floats, tie: float = 0.0) -> "Objective":
        """J by the θ of one of its classifiers, about `thetas` (k, n).

        Any others stay there, or move by `tie` times as much as that one.
        """
        return self

    def at(self, theta: Floats) -> Point:
        """J and its gradient Xᵀ·slopes/m + the penalty's. For log loss the slopes are h − y."""
        self.evaluations += 1
        m = len(self.loss.y)
        blocks = []
        cost, gradient = self.design.penalty.at(theta)
        for rows, X in self.design.matrix.blocks:
            z = X @ theta
            losses, slopes = self.loss.values_and_slopes(z, rows)
            cost += float(np.add.reduce(losses)) / m
            gradient += slopes @ X / m
            blocks.append((z, slopes))
        return Point(theta, cost, self.design.penalty.least_subgradient(theta, gradient), blocks)

    def curvatures(self, point: Point) -> Floats:
        """Of each row's loss. For log loss they are h(1 − h)."""
        blocks = zip(point.blocks, self.design.matrix.blocks, strict=True)
        return np.concatenate([self.loss.curvatures(*found, rows) for found, (rows, _) in blocks])

    def hessian(self, point: Point) -> Floats:
        """Xᵀ·diag(curvatures)·X/m + the penalty's."""
        design, X = self.design, self.design.X
        curvatures = self.curvatures(point)
        first: float = curvatures[0]
        if first == curvatures[-1] and (curvatures == first).all():  # linear, or θ = 0
            return first * design.matrix.gram + design.penalty.hessian
        if self.loss.convex:
            return weighted_gram(X, curvatures / len(X)) + design.penalty.hessian
        pieces = ((X[block].T * curvatures[block]) @ X[block] for block in row_blocks(*X.shape))
        return sum(pieces) / len(X) + design.penalty.hessian

    def largest_curvature(self, point: Point) -> float:
        hessian = self.hessian(point)
        if not self.design.penalty.smooth:  # a weight that is held at 0 does not swing
            hessian = hessian * np.outer(point.theta != 0, point.theta != 0)
        return float(np.linalg.eigvalsh(hessian)[-1])

    def hessian_axes(self, point: Point, hessian: Floats) -> tuple[Floats, Floats]:
        """The singular values and axes of `hessian_root`, where there is no penalty."""
        return singular_axes(self.design.X, self.curvatures(point) / len(self.loss.y), hessian)

    def hessian_root(self, point: Point) -> Floats:
        """R with RᵀR the Hessian of a convex J. It is far better conditioned."""
        X = self.design.X
        weights = np.sqrt(self.curvatures(point) / len(X))
        counts = weights > 1e-20
        if 2 * np.count_nonzero(counts) < len(X):  # the rest are so sure that they have no say
            X, weights = X[counts], weights[counts]
        return triangular_factor(X, weights, self.design.penalty.root)


def condensed(matrix: Matrix, loss: Loss) -> tuple[Matrix, Loss]:
    """n + 1 rows with the same mean squared error as all m, at every θ: R of the QR of [X y]."""
    m, n = matrix.X.shape
    R = np.zeros((0, n + 1))
    for rows in row_blocks(m, n):
        block = np.vstack([matrix.X.T[:, rows], loss.y[rows]]).T
        R = triangular_factor(block, np.full(len(block), np.sqrt((n + 1) / m)), R)
    short = type(loss)(R[:, n])
    short.negligible = loss.negligible
    return Matrix(R[:, :n]), short


def objective_of(design: Design, loss: Loss) -> Objective:
    return loss.objective(design) if loss.objective else Objective(design, loss)
