"""Gradient descent against the plain NumPy loop of the lecture, and the memory of long runs."""

import tracemalloc
from functools import partial

import numpy as np

from logreg_gui.model import fit
from tests.benchmarks.fitting import POOLS, scaled_terms, timed
from tests.benchmarks.timing import moons, row, table, turn_about

ALPHA = 1e-3  # too small to arrive, so that every iteration is taken


def run():
    _speed()
    _memory()


def _speed():
    title = "An iteration of gradient descent, history kept and setup included (median µs)"
    table(title, "Rows", "Degree", "Ours", "The lecture's loop", "Ratio")
    with POOLS.limit(limits=1):
        for size, degree, steps in (
            (100, 1, 5000),
            (118, 6, 5000),
            (3000, 4, 2000),
            (10**5, 6, 500),
        ):
            X, y = moons(size)
            ours, theirs = (partial(each, X, y, degree, steps) for each in (_ours, _lecture))
            assert np.isclose(ours(), theirs(), rtol=1e-10)
            times = np.median(turn_about([timed(ours), timed(theirs)], 5), axis=1) * 1000 / steps
            figures = (f"{time:.1f}" for time in times)
            row(f"{size:,}", degree, *figures, f"{times[1] / times[0]:.2f}×")


def _memory():
    table("The most memory that a fit holds, besides its inputs (MB)", "Fit", "Peak")
    with POOLS.limit(limits=1):
        for steps in (10_000, 1_000_000):
            peak = _peak(partial(_ours, *moons(100), 1, steps, alpha=1e-6))
            row(f"{steps:,} iterations of gradient descent", f"{peak:.1f}")
        for lam in (1, 0):
            peak = _peak(partial(fit, *moons(1_000_000), degree=6, lam=lam))
            row(f"A million points at degree 6, λ = {lam}", f"{peak:.0f}")


def _peak(work):
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def _ours(X, y, degree, steps, alpha=ALPHA):
    result = fit(X, y, degree=degree, lam=1, optimizer="gd", alpha=alpha, max_iterations=steps)
    assert result.iterations[-1] == steps
    return result.cost


def _lecture(X, y, degree, steps, lam=1):
    X, y = np.column_stack([np.ones(len(y)), scaled_terms(X, degree)]), y.astype(float)
    m, theta, history = len(y), np.zeros(X.shape[1]), []
    for _ in range(steps + 1):
        h = 1 / (1 + np.exp(-(X @ theta)))
        cost = -(y @ np.log(h) + (1 - y) @ np.log(1 - h)) / m
        cost += lam / (2 * m) * (theta[1:] @ theta[1:])
        gradient = X.T @ (h - y) / m
        gradient[1:] += lam / m * theta[1:]
        history.append((theta, cost))
        theta = theta - ALPHA * gradient
    return cost
