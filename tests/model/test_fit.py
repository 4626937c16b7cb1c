"""Fits against scikit-learn, statsmodels, exact arithmetic and worked answers."""

from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.datasets import load_iris, make_classification, make_moons
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from logreg_gui.model import InputError, fit

OPTIMIZERS = ["auto", "gd", "cg", "bfgs", "lbfgs", "newton"]
A = np.array([1.0, 2, 3, 4]), [0, 1, 0, 1]
B = [(0.5, 1.5), (1, 1), (1.5, 0.5), (3, 0.5), (2, 2), (1, 2.5)], [0, 0, 0, 1, 1, 1]


def peer(lam):
    return LogisticRegression(C=1 / lam, solver="newton-cholesky", tol=1e-12)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("scale", [True, False])
def test_every_optimizer_matches_scikit_learn(optimizer, scale):
    X, y = make_moons(120, noise=0.3, random_state=0)
    scalers = [StandardScaler(with_mean=scale, with_std=scale) for _ in range(2)]
    expand = PolynomialFeatures(3, include_bias=False)
    expected = make_pipeline(scalers[0], expand, scalers[1], peer(2)).fit(X, y)
    result = fit(X, y, degree=3, lam=2, scale=scale, optimizer=optimizer, max_iterations=20_000)
    assert result.status == "converged"
    assert_allclose(result.predict_proba(X), expected.predict_proba(X)[:, 1], atol=1e-5)
    assert_allclose(
        expit(result.theta[0] + expand.transform(X) @ result.theta[1:]), result.predict_proba(X)
    )
    assert (np.diff(result.costs[0]) <= 1e-13).all()


@pytest.mark.parametrize("rows", [200, 40_000])
def test_the_unpenalised_fit_matches_statsmodels(rows):
    X, y = make_moons(rows, noise=0.4, random_state=1)
    X = X * [300, 0.02] + [1000, 0]
    expected = sm.Logit(y, PolynomialFeatures(2).fit_transform(X)).fit(disp=False, tol=1e-12)
    result = fit(X, y, degree=2)
    assert_allclose(result.theta, expected.params, rtol=1e-8)
    assert_allclose(result.cost, -expected.llf / rows, rtol=1e-12)
    assert_allclose(result.diagnoses[0].standard_errors, expected.bse, rtol=1e-6)


@pytest.mark.parametrize("redundant", [0, 60])
def test_a_wide_table_matches_scikit_learn(redundant):
    X, y = make_classification(1500, 120, n_informative=20, n_redundant=redundant, random_state=0)
    result, expected = fit(X, y, lam=0.5, scale=False), peer(0.5).fit(X, y)
    assert result.status == "converged"
    assert_allclose(result.theta[1:], expected.coef_[0], atol=1e-9)


def test_linear_regression_matches_statsmodels_and_ridge():
    random = np.random.default_rng(0)
    X = random.normal(size=(50, 3))
    y = X @ [1, -2, 3] + random.normal(size=50)
    expected, result = sm.OLS(y, sm.add_constant(X)).fit(), fit(X, y, model="linear")
    assert_allclose(result.theta, expected.params)
    assert_allclose(result.diagnoses[0].standard_errors, expected.bse)
    ridge = fit(X, y, model="linear", lam=7, scale=False, optimizer="normal")
    assert_allclose(ridge.predict(X), Ridge(alpha=7).fit(X, y).predict(X))


@pytest.mark.parametrize("optimizer", ["auto", "lbfgs"])
def test_one_vs_all_matches_scikit_learn(optimizer):
    X, y = load_iris(return_X_y=True)
    names = np.array(["setosa", "versicolor", "virginica"])[y]
    expected = OneVsRestClassifier(peer(1)).fit(X, names)
    result = fit(X, names, lam=1, scale=False, optimizer=optimizer)
    assert_allclose(result.predict_proba(X), expit(expected.decision_function(X)), atol=1e-5)
    assert (result.predict(X) == expected.predict(X)).all()


def test_gradient_descent_is_the_textbook_step_for_step():
    X, y = make_moons(30, noise=0.3, random_state=2)
    terms, theta = PolynomialFeatures(2).fit_transform(X), np.zeros(6)
    result = fit(X, y, degree=2, lam=3, scale=False, optimizer="gd", alpha=0.2, max_iterations=25)
    for step in range(26):
        assert_allclose(result.thetas_at(step)[0], theta, atol=1e-14)
        gradient = terms.T @ (expit(terms @ theta) - y) / 30 + 3 / 30 * np.r_[0, theta[1:]]
        theta = theta - 0.2 * gradient


@pytest.mark.parametrize(
    ("data", "options", "theta", "cost"),
    [
        (A, {}, [-2.270461, 0.908184], 0.586872),
        (A, {"scale": True}, [-2.270461, 0.908184], 0.586872),
        (A, {"lam": 1}, [-1.132188, 0.452875], 0.637067),
        (A, {"lam": 1, "scale": True}, [-1.013735, 0.405494], 0.642804),
        (B, {"lam": 1}, [-2.333754, 0.904115, 0.735881], 0.520302),
        (([1, 2, 3], [3, 5, 7]), {"model": "linear"}, [1, 2], 0),
    ],
)
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_worked_answers(data, options, theta, cost, optimizer):
    result = fit(*data, **{"scale": False, **options}, optimizer=optimizer, max_iterations=20_000)
    assert result.status == "converged"
    assert_allclose(result.theta, theta, atol=5e-7 if optimizer in ("auto", "newton") else 2e-5)
    assert result.cost == pytest.approx(cost, abs=5e-7)


def test_one_step_of_gradient_descent():
    result = fit(*A, scale=False, optimizer="gd", alpha=0.1, max_iterations=1)
    assert_allclose(result.theta, [0, 0.025], atol=1e-17)
    assert result.status == "iteration_limit"


@pytest.mark.parametrize("x", [A[0] * 1000, A[0] + 2000, A[0] * 1e-9, A[0] + 1.7e9])
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_units_change_neither_the_minimum_nor_the_honesty_of_the_verdict(x, optimizer):
    result = fit(x, A[1], scale=False, optimizer=optimizer)
    arrived = abs(result.cost - 0.586871634) < 1e-8
    assert result.status == ("converged" if arrived else "iteration_limit")
    if optimizer in ("auto", "newton"):
        assert arrived
        assert result.predict_proba(x)[2] == pytest.approx(0.6116, abs=5e-5)


def test_a_huge_lambda_leaves_only_the_intercept():
    result = fit(np.arange(10), [1] * 7 + [0] * 3, lam=1e10, degree=3, scale=False)
    assert result.status == "converged"
    assert_allclose(result.theta, [np.log(7 / 3), 0, 0, 0], atol=1e-4)


@pytest.mark.parametrize("scale", [True, False])
def test_years_at_degree_six(scale):
    x = np.arange(2000.0, 2011)
    result = fit(x, np.sin(x - 2000), model="linear", degree=6, scale=scale)
    assert np.sqrt(np.mean((result.predict(x) - np.sin(x - 2000)) ** 2)) == pytest.approx(
        0.026889, abs=1e-6
    )


def exact_ridge(terms, y, lam):
    """Fitted values by Gauss-Jordan elimination on fractions."""
    n = terms.shape[1]
    system = np.column_stack([terms.T @ terms + np.diag([0] + [lam] * (n - 1)), terms.T @ y])
    for row in range(n):
        pivot = system[row] / system[row, row]
        system = system - np.outer(system[:, row], pivot)
        system[row] = pivot
    return (terms @ system[:, -1]).astype(float)


@pytest.mark.parametrize(("offset", "unit"), [(2000, 1), (0, 2**-10), (0, 4096), (60, 8)])
@pytest.mark.parametrize("rows", [5, 20])
def test_penalised_raw_terms_match_exact_arithmetic(offset, unit, rows):
    x, y = offset + unit * np.arange(rows, dtype=float), np.arange(rows) ** 2 % 7
    terms = np.array([[Fraction(value) ** power for power in range(7)] for value in x])
    result = fit(x, y, model="linear", degree=6, lam=1, scale=False)
    assert_allclose(result.predict(x), exact_ridge(terms, y.astype(object), 1), atol=1e-7)


def test_the_middle_class_of_three_in_a_row_gets_a_flat_score():
    result = fit(np.arange(1, 10), np.repeat([0, 1, 2], 3), lam=1, scale=False)
    expected = [(4.028744, -1.159294), (-0.693147, 0), (-7.564198, 1.159294)]
    assert_allclose(result.theta, expected, atol=1e-6)


@pytest.mark.parametrize(
    ("X", "y", "options", "words"),
    [
        ([], [], {}, "one or more rows"),
        ([1, 2], [0, 1, 1], {}, "one value of y"),
        ([1, np.nan], [0, 1], {}, "missing or infinite"),
        ([1, 2], [0, np.nan], {}, "y has missing"),
        (["a", "b"], [0, 1], {}, "numbers only"),
        ([1, 2], [1, 1], {}, "second class"),
        (*A, {"lam": -1}, "λ must be"),
        (*A, {"degree": 13}, "1 to 12"),
        (*A, {"optimizer": "adam"}, "Choose one of"),
        (*A, {"optimizer": "normal"}, "linear regression only"),
        (np.eye(30), [0, 1] * 15, {"degree": 12}, "limit of 2,000"),
        (np.arange(60), np.arange(60), {}, "limit of 50"),
        (np.zeros((900_000, 4)), [0, 1] * 450_000, {"degree": 12}, "GB"),
        ([1e30, 2e30], [0, 1], {"degree": 12, "scale": False}, "Scale the features"),
        (
            make_moons(60, noise=0.4, random_state=0)[0] + 1e6,
            [0, 1] * 30,
            {"degree": 6, "lam": 1, "scale": False},
            "too far from zero",
        ),
    ],
)
def test_what_cannot_be_fitted_is_refused_with_its_cause(X, y, options, words):
    with pytest.raises(InputError, match=words):
        fit(X, y, **options)


@pytest.mark.parametrize("seed", [15, 18])
def test_rare_categories_that_are_separable_in_a_sample_do_not_strand_a_large_fit(seed):
    random = np.random.default_rng(seed)
    X = np.column_stack([random.normal(size=(5000, 3)), random.random((5000, 25)) < 0.003])
    y = (X[:, :3].sum(axis=1) - 2 + random.logistic(size=5000) > 0).astype(int)
    result = fit(X, y)
    assert result.status == "converged"
    assert_allclose(result.theta, sm.Logit(y, sm.add_constant(X)).fit(disp=0).params, rtol=1e-6)
