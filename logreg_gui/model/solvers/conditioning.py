"""Coordinates for θ. J is the same function in all of them; only the rounding differs."""

from dataclasses import dataclass, replace

import numpy as np

from logreg_gui.limits import InputError
from logreg_gui.model.arrays import Floats, Ints
from logreg_gui.model.objective import Design, Matrix, singular_axes, triangular_factor
from logreg_gui.model.penalties.l2 import L2
from logreg_gui.translation import mark, tr

RANK_TOLERANCE = 1e-12  # singular values this far below the largest are rounding error
TOO_FAR_FOR_RAW_TERMS = mark(
    "These inputs lie too far from zero for λ to act accurately on raw terms of this "
    "degree. Scale the features, or lower the degree."
)


@dataclass(frozen=True)
class Coordinates:
    """A design, and the way between its coordinates and the centred basis (None: the same)."""

    design: Design
    to_weights: Floats | None = None
    from_weights: Floats | None = None
    redundant: tuple[int, ...] = ()  # at λ = 0, the terms that the others make up
    singular_values: Floats | None = None  # of badly conditioned terms
    damping: Floats | None = None  # rows of the penalty that are there only against rounding

    def damping_cost(self, theta: Floats) -> float:
        """The damping's part of J. If it counts, the minimum lies beyond the precision of θ."""
        if self.damping is None:
            return 0.0
        return float(np.sum(change_coordinates(theta, self.damping) ** 2)) / 2

    def convert(self, vectors: Floats, target: "Coordinates") -> Floats:
        """The same fits in other coordinates."""
        if target is self:
            return vectors
        return change_coordinates(change_coordinates(vectors, self.to_weights), target.from_weights)


def change_coordinates(vectors: Floats, matrix: Floats | None) -> Floats:
    """A vector may hold several end to end, as the θ of a joint objective does."""
    if matrix is None:
        return vectors
    if vectors.shape[-1] == matrix.shape[1]:
        return vectors @ matrix.T
    return (vectors.reshape(-1, matrix.shape[1]) @ matrix.T).reshape(*vectors.shape[:-1], -1)


def stable_coordinates(
    centred: Design, to_parameters: Floats | None, rounding: float
) -> Coordinates:
    """Coordinates in which Newton's method is well conditioned, whatever the units or the degree.

    Of many equally good solutions the smallest is taken, measured through `to_parameters`.
    What the terms differ by less than the `rounding` of the inputs is no difference.
    """
    if rounding < 1e-7 and is_well_conditioned(centred.matrix.gram + centred.penalty.hessian):
        return Coordinates(centred)
    roots, axes, null = principal_axes(centred.X, tolerance=rank_tolerance(rounding))
    whiten = axes.T / roots
    if centred.penalty.acts:
        return replace(
            _penalised_coordinates(centred, whiten, roots[:, None] * axes, null),
            singular_values=roots,
        )
    return Coordinates(
        Design.with_ridge(Matrix((whiten.T @ centred.X.T).T), np.zeros(len(roots))),
        _smallest(whiten, null, to_parameters),
        roots[:, None] * axes,
        _redundant_terms(null),
        roots,
    )


def rank_tolerance(rounding: float) -> float:
    return max(RANK_TOLERANCE, min(rounding, 1e-4))


def principal_axes(
    X: Floats, rows: Floats | None = None, tolerance: float = RANK_TOLERANCE
) -> tuple[Floats, Floats, Floats]:
    """The singular values of X/√m, their axes, and the axes along which X is flat (all as rows).

    `rows`, of ones and zeros, picks the rows that count.
    """
    if rows is None:
        _, roots, axes = np.linalg.svd(triangular_factor(X, np.full(len(X), len(X) ** -0.5)))
    else:
        roots, axes = singular_axes(X, rows / len(X))
    rank = int((roots > tolerance * roots[0]).sum())
    return roots[:rank], axes[:rank], axes[rank:]


def is_well_conditioned(gram: Floats) -> bool:
    """Of terms whose size is about 1."""
    return bool((gram.diagonal() > 1e-12).all()) and is_definite(gram, 1e-11)


def is_definite(matrix: Floats, margin: float) -> bool:
    """Whether, scaled to a diagonal of ones, its eigenvalues all exceed n times the margin."""
    try:
        np.linalg.cholesky(matrix - np.diag(margin * len(matrix) * matrix.diagonal()))
    except np.linalg.LinAlgError:
        return False
    return True


def _penalised_coordinates(
    centred: Design, whiten: Floats, data_root: Floats, null: Floats
) -> Coordinates:
    """Make the data and the penalty orthonormal together."""
    rank = len(data_root)
    # The `null` directions are flat only to rounding, so a slide along them must not come free.
    P = np.vstack([centred.penalty.root, 1e-14 * null])
    Q, R, unpivot = _joint_qr(data_root, P)
    # Far enough from zero, the fit hangs on the last bit of the penalty. Shake that bit and see.
    shake = 1 + 2e-16 * np.random.default_rng(0).standard_normal(P.shape)
    shaken = _joint_qr(data_root, P * shake)[0][:rank]
    if np.abs(Q[:rank] @ Q[:rank].T - shaken @ shaken.T).max() > 1e-6:
        raise InputError(tr(TOO_FAR_FOR_RAW_TERMS))
    X = ((whiten @ Q[:rank]).T @ centred.X.T).T
    to_weights = np.asarray(np.linalg.inv(R))[unpivot]
    damping = Q[len(Q) - len(null) :]
    design = Design(Matrix(X), L2(Q[rank:]))
    return Coordinates(design, to_weights, R[:, unpivot], damping=damping)


def _joint_qr(data_root: Floats, P: Floats) -> tuple[Floats, Floats, Ints]:
    """On raw terms the rows of P span hundreds of powers of ten. Sorted rows and pivoted columns
    keep the small ones accurate.
    """
    stacked = np.vstack([data_root, P])
    order = np.argsort(-np.abs(stacked).max(axis=1), kind="stable")
    Q, R, pivots = _pivoted_qr(stacked[order])
    return Q[np.argsort(order)], R, np.argsort(pivots)


def _pivoted_qr(matrix: Floats) -> tuple[Floats, Floats, Ints]:
    from scipy.linalg import qr  # slow to import, and seldom needed

    Q, R, pivots = qr(matrix, mode="economic", pivoting=True)
    return np.asarray(Q), np.asarray(R), np.asarray(pivots)


def _smallest(to_weights: Floats, null: Floats, to_parameters: Floats | None) -> Floats:
    """Slide along the flat directions, which change no fitted value, to the smallest parameters."""
    if to_parameters is None or not len(null):
        return to_weights
    slide = np.linalg.lstsq(to_parameters @ null.T, to_parameters @ to_weights, rcond=1e-13)[0]
    # Those directions are flat only to rounding, so a very long slide would change the fit.
    too_far = np.abs(slide).max() > 1e6 * np.abs(to_weights).max()
    return to_weights if too_far else to_weights - null.T @ slide


def _redundant_terms(null: Floats) -> tuple[int, ...]:
    if not len(null):
        return ()
    later_first = null * np.linspace(1, 2, null.shape[1])
    *_, pivots = _pivoted_qr(later_first)
    return tuple(sorted(int(term) for term in pivots[: len(null)]))
