"""The L1 penalty, against scikit-learn and the optimality conditions."""

import os
import warnings
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from sklearn.datasets import load_breast_cancer, load_diabetes, load_iris
from sklearn.linear_model import Lasso, LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, scale

from logreg_gui.model import InputError, fit
from logreg_gui.model.analysis.cross_validation import bootstrap, bootstrap_samples, sweep
from logreg_gui.model.analysis.descent_step import descent_step
from logreg_gui.model.analysis.race import race
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.fitting.preparation import Rows
from logreg_gui.model.solvers import proximal_newton
from logreg_gui.pausing import finish

PROBLEMS = int(os.environ.get("LOGREG_L1_PROBLEMS", "30"))


def random_problem(seed):
    random = np.random.default_rng(seed)
    m, inputs = int(10 ** random.uniform(1, 2.7)), int(random.integers(1, 25))
    X = random.normal(size=(m, inputs)) + random.choice([0, 0, 2]) * random.normal(size=(m, 1))
    z = X @ (random.normal(size=inputs) * (random.random(inputs) < 0.5)) + random.normal()
    X = (X + random.normal(size=inputs)) * 10 ** random.uniform(-1, 1, inputs)
    if inputs > 2 and random.random() < 0.15:
        X[:, 0] = random.choice([0, 1, -2]) * X[:, 1]
    settings = {
        "model": str(random.choice(["logistic", "linear"])),
        "degree": int(random.integers(1, 5)) if inputs < 3 else 1,
        "lam": 10 ** random.uniform(-2, 2),
        "scale": bool(random.random() < 0.6),
        "penalise_intercept": bool(random.random() < 0.1),
    }
    if settings["model"] == "linear":
        return X, z + random.normal(size=m), settings
    return X, np.r_[0, 1, random.random(m - 2) < expit(z[2:])], settings


def terms_of(X, degree, scaled):
    terms = PolynomialFeatures(degree).fit_transform(scale(X) if scaled else X)
    return np.c_[terms[:, 0], scale(terms[:, 1:])] if scaled else terms


def peer(T, y, model, lam, free):
    """With a free intercept, centring changes nothing else, and scikit-learn needs it."""
    means = T[:, 1:].mean(axis=0)
    if model == "linear":
        found = Lasso(lam / len(y), fit_intercept=free, tol=1e-13, max_iter=200_000)
    else:
        how = {"solver": "liblinear", "intercept_scaling": 1e6, "tol": 1e-13, "random_state": 0}
        found = LogisticRegression(C=1 / lam, l1_ratio=1, fit_intercept=free, max_iter=100, **how)
    with warnings.catch_warnings(action="ignore"):
        weights = found.fit(T[:, 1:] - means if free else T, y).coef_.ravel()
    return np.r_[found.intercept_ - means @ weights, weights] if free else weights


def cost_and_slopes(T, y, model, strengths, theta):
    z = T @ theta
    losses = (z - y) ** 2 / 2 if model == "linear" else np.logaddexp(0, (1 - 2 * y) * z)
    errors = (z if model == "linear" else expit(z)) - y
    return losses.mean() + strengths @ np.abs(theta), errors @ T / len(y)


@pytest.mark.parametrize("seed", range(PROBLEMS))
def test_random_problems_are_optimal_and_no_worse_than_scikit_learn(seed):
    X, y, settings = random_problem(seed)
    model, lam, free = settings["model"], settings["lam"], not settings["penalise_intercept"]
    T = terms_of(X, settings["degree"], settings["scale"])
    strengths = lam / len(y) * np.r_[not free, np.ones(T.shape[1] - 1)]
    result = fit(X, y, penalty="l1", **settings)
    ours, theirs = result.parameters_at()[0], peer(T, y, model, lam, free)
    cost, slopes = cost_and_slopes(T, y, model, strengths, ours)
    their_cost, _ = cost_and_slopes(T, y, model, strengths, theirs)
    assert (result.status, result.cost) == ("converged", pytest.approx(cost, rel=1e-10))
    assert cost <= their_cost * (1 + 1e-10)
    misses = np.where(ours, np.abs(slopes + strengths * np.sign(ours)), np.abs(slopes) - strengths)
    assert (misses <= 1e-8 * np.sqrt((T**2).mean(axis=0))).all()
    if their_cost <= cost * (1 + 1e-12):
        assert_allclose(T @ ours, T @ theirs, atol=1e-3)
    short = fit(X, y, penalty="l1", optimizer="gd", max_iterations=60, **settings)
    arrived = short.cost <= cost * (1 + 1e-8)
    assert short.status == ("converged" if arrived else "iteration_limit")


@pytest.mark.parametrize("scaled", [True, False])
@pytest.mark.parametrize(
    ("load", "model", "lam"),
    [
        (load_breast_cancer, "logistic", 5),
        (load_diabetes, "linear", 200),
        (load_iris, "logistic", 3),
    ],
)
def test_the_same_weights_and_zeros_as_scikit_learn(load, model, lam, scaled):
    X, y = load(return_X_y=True)
    X = X[:, :10]
    result = fit(X, y, model=model, lam=lam, penalty="l1", scale=scaled)
    targets = [y] if load is not load_iris else [(y == k) * 1.0 for k in range(3)]
    expected = np.array([peer(terms_of(X, 1, scaled), t, model, lam, True) for t in targets])
    assert_allclose(result.parameters_at(), expected, rtol=1e-3, atol=1e-4)
    assert_array_equal(result.thetas_at() == 0, expected == 0)
    assert_array_equal(result.dropped_at(), expected == 0)
    assert (expected == 0).any()


def test_descent_takes_the_soft_threshold_step():
    X, y = load_iris(return_X_y=True)
    y, theta = (y == 2) * 1.0, np.zeros(5)
    T, settings = terms_of(X, 1, True), {"lam": 9, "penalty": "l1"}
    for _ in range(40):
        old, moved = theta, theta - 3 * (expit(T @ theta) - y) @ T / 150
        theta = np.sign(moved) * np.maximum(np.abs(moved) - np.r_[0, [3 * 9 / 150] * 4], 0)
        step = descent_step(Rows(X, y, np.arange(2)), Options(**settings), 0, old[None], 3)
        assert_allclose([step.moved, step.new], [moved, theta], rtol=1e-9)
        assert_allclose(step.of_loss + step.of_penalty, step.gradient, atol=1e-14)
    result = fit(X, y, optimizer="gd", alpha=3, max_iterations=40, **settings)
    assert_allclose(result.parameters_at()[0], theta, rtol=1e-9)
    assert fit(X, y, optimizer="gd", alpha=300, **settings).status == "diverged"
    assert fit(X, y, max_iterations=1, **settings).status == "iteration_limit"


@pytest.mark.parametrize("scaled", [True, False])
def test_the_sweep_has_the_zeros_of_each_fit(scaled):
    X, y = load_breast_cancer(return_X_y=True)
    options = Options(penalty="l1", scale=scaled)
    values = [0.1, 1, 10, 100, 1e6]
    trials = finish(sweep(Rows(X, y, np.arange(2)), options, "lam", values))
    for lam, trial in zip(values, trials, strict=True):
        alone = fit(X, y, penalty="l1", scale=scaled, lam=lam)
        assert_allclose(trial.parameters, alone.parameters_at(), rtol=1e-5)
    assert not trials[-1].parameters[0, 1:].any()


def test_folds_and_samples_that_lack_a_class():
    rows = Rows(np.arange(8.0)[:, None], np.arange(8) // 7, np.arange(2))
    options = Options(penalty="l1", lam=0.1)
    trials = finish(sweep(rows, options, "lam", [0.1, 1, 10]))
    assert np.isfinite([trial.validation for trial in trials]).all()
    for sample, found in zip(
        bootstrap_samples(8, 9), finish(bootstrap(rows, options, 9)), strict=True
    ):
        if 7 in sample:
            alone = fit(rows.X[sample], rows.y[sample], penalty="l1", lam=0.1)
            assert_allclose(found.theta, alone.theta)
        else:
            assert (found.theta[1], found.predict(rows.X).any()) == (0, False)


def test_without_lambda_it_is_the_plain_fit():
    X, y = load_diabetes(return_X_y=True)
    assert_array_equal(
        fit(X, y, model="linear", penalty="l1").theta, fit(X, y, model="linear").theta
    )


def test_the_race_is_between_those_that_can_take_it():
    X, y = load_iris(return_X_y=True)
    entrants = finish(race(Rows(X, y, np.arange(3)), Options(lam=3, penalty="l1"), 1))
    assert {e.optimizer: e.status for e in entrants} == {"auto": "converged", "gd": "converged"}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        *(({"optimizer": key}, "needs a smooth J") for key in ("cg", "bfgs", "lbfgs", "newton")),
        ({"optimizer": "normal", "model": "linear"}, "needs a smooth J"),
        ({"model": "logistic-squared"}, "or the L2 penalty"),
        ({"model": "softmax"}, "Softmax regression” cannot be fitted with the L1 penalty"),
        ({"penalty": "elastic"}, "Choose one of l2, l1"),
        ({"scale": False, "degree": 8}, "Scale the features"),
    ],
)
def test_refusals_name_the_way_out(settings, words):
    with pytest.raises(InputError, match=words):
        fit(np.arange(2000, 2020), np.arange(20) % 2, **{"penalty": "l1", "lam": 1} | settings)


def exact_lasso(x, y, degree, lam):
    """The lowest J, in rational arithmetic: the best of every choice of signs."""
    T = np.array([[Fraction(value) ** power for power in range(degree + 1)] for value in x])
    y, lam = np.array([*map(Fraction, y)]), Fraction(lam)
    costs = []
    for signs in product((-1, 0, 1), repeat=degree):
        on = np.flatnonzero([1, *signs])
        A = np.c_[T[:, on].T @ T[:, on], y @ T[:, on] - lam * np.array([0, *signs])[on]]
        for j in range(len(on)):  # Gauss-Jordan elimination
            row = A[j] / A[j, j]
            A = A - np.outer(A[:, j], row)
            A[j] = row
        errors = T[:, on] @ A[:, -1] - y
        costs.append((errors @ errors / 2 + lam * abs(A[1:, -1]).sum()) / len(y))
    return float(min(costs))


@pytest.mark.parametrize("lam", [1e-6, 1e-2, 10])
@pytest.mark.parametrize("degree", [2, 3])
def test_raw_powers_of_years_reach_the_exact_minimum(degree, lam):
    years = list(range(2000, 2020))
    y = np.sin(np.array(years) / 3)
    result = fit(years, y, model="linear", degree=degree, lam=lam, penalty="l1", scale=False)
    assert result.status == "converged"
    assert result.cost == pytest.approx(exact_lasso(years, y, degree, lam), rel=1e-8)


def test_a_search_that_has_turned_careful_may_go_on_for_long(monkeypatch):
    monkeypatch.setattr(proximal_newton, "PATIENCE", 1)
    years = np.arange(2000, 2020)
    y = np.sin(years) > 0
    raw = fit(years, y, degree=3, lam=1e-6, penalty="l1", scale=False)
    assert raw.status == "converged"
