"""`model.fit` against scikit-learn's fastest solver that reaches the same J, terms included."""

import warnings
from functools import partial

import numpy as np
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from threadpoolctl import threadpool_limits

from logreg_gui.model import fit
from tests.benchmarks.timing import moons, row, table, turn_about

SOLVERS = ("newton-cholesky", "newton-cg", "lbfgs")
TOLERANCES = (1e-4, 1e-5, 1e-6, 1e-7, 1e-8)


def run():
    table("A fit at λ = 1, one thread (median ms)", "Data", "Ours", "scikit-learn", "Ratio")
    cases = {f"{m:,} × 2, degree 6": (*moons(m), 6) for m in (118, 1000, 10_000, 100_000)}
    cases["20,000 × 200, degree 1"] = (*make_classification(20_000, 200, random_state=0), 1)
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for title, (X, y, degree) in cases.items():
            _compare(title, X, y, degree)


def _compare(title, X, y, degree):
    def ours():
        fit(X, y, degree=degree, lam=1)

    best = fit(X, y, degree=degree, lam=1).cost
    peers = {solver: peer for solver in SOLVERS if (peer := _loosest(X, y, degree, solver, best))}
    times = np.median(turn_about([ours, *peers.values()], 25 if len(X) < 5000 else 3), axis=1)
    fastest, solver = min(zip(times[1:], peers, strict=True))
    row(title, f"{times[0]:.2f}", f"{fastest:.2f} ({solver})", f"{fastest / times[0]:.1f}×")


def _loosest(X, y, degree, solver, best):
    """The solver at the loosest tolerance that gets J to within 1e-8."""
    for tolerance in TOLERANCES:
        peer = partial(_fit_peer, X, y, degree, solver, tolerance)
        model, terms = peer()
        losses = np.logaddexp(0, (1 - 2 * y) * model.decision_function(terms))
        if (losses.sum() + (model.coef_**2).sum() / 2) / len(y) <= best * (1 + 1e-8):
            return lambda peer=peer: peer() and None
    return None


def _fit_peer(X, y, degree, solver, tolerance):
    terms = StandardScaler().fit_transform(X)
    if degree > 1:
        terms = PolynomialFeatures(degree, include_bias=False).fit_transform(terms)
        terms = StandardScaler(copy=False).fit_transform(terms)
    model = LogisticRegression(C=1, solver=solver, tol=tolerance, max_iter=1000)
    return model.fit(terms, y), terms
