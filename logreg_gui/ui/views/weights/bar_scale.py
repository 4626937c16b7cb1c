"""How long the bar of a weight is, from −1 to 1."""

import math

import numpy as np

from logreg_gui.model import Fit
from logreg_gui.model.arrays import Floats

LEAST_REACH = 4.0  # of a full bar that is set by hand, so that all-zero weights can be dragged
LINEAR_BELOW, FULL_AT = 0.1, 1e4  # of a trained weight, in units of `_typical_weight`


def trained_lengths(fit: Fit, weights: Floats, target_variance: float, scaled: bool) -> Floats:
    """On a symmetric log scale that neither λ nor the weights move.

    So a bar gets shorter exactly when its weight does. A linear scale could not hold still: the
    weights of an overfit are thousands of times those that λ leaves.
    """
    unit = _typical_weight(fit, target_variance, scaled)
    sizes = np.minimum(np.abs(weights), FULL_AT * unit) / unit
    lengths = np.log1p(sizes / LINEAR_BELOW) / math.log1p(FULL_AT / LINEAR_BELOW)
    return np.asarray(np.copysign(lengths, weights))


def _typical_weight(fit: Fit, target_variance: float, scaled: bool) -> float:
    """One that moves z by about as much as the target varies, which for classes is 1."""
    spread = math.sqrt(target_variance) if 0 < target_variance < math.inf else 1.0
    if scaled or len(fit.basis.terms) == 1:
        return spread
    return spread / max(float(term_sizes(fit)[1:].min()), 1)


def reach_by_hand(fit: Fit, shares: Floats) -> float:
    """The share of z that fills a bar. This scale is linear, so that a bar follows the pointer."""
    largest = 1.25 * float(np.abs(shares).max())
    return max(largest, LEAST_REACH) if fit.family.gives_probability else largest or LEAST_REACH


def term_sizes(fit: Fit) -> Floats:
    """About how large each raw term is. Times θ, that is the term's share of z."""
    columns = np.abs(fit.basis.from_theta)
    largest = np.maximum(columns.max(axis=0), np.finfo(float).tiny)  # its square may overflow
    return np.asarray(largest * np.linalg.norm(columns / largest, axis=0))


@np.errstate(all="ignore")
def without_rounding(weights: Floats, sizes: Floats | float) -> Floats:
    """A weight that symmetry makes 0 comes out as 1e-18. Its share of z gives it away."""
    shares = np.abs(weights) * sizes
    return np.where(np.isfinite(shares).all() & (shares < 1e-13 * shares.max()), 0.0, weights)
