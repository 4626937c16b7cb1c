import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.datasets import make_moons
from sklearn.preprocessing import PolynomialFeatures

from logreg_gui.model import fit
from tests.model.test_fit import OPTIMIZERS, A, B


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_separable_with_every_optimizer(optimizer):
    result = fit(*B, scale=False, optimizer=optimizer)
    assert result.status == "separable"
    assert result.diagnoses[0].standard_errors is None
    assert result.predict(B[0]).tolist() == B[1]


def test_a_partial_split_names_the_term():
    X = np.column_stack([[*A[0], 2, 3], [0, 0, 0, 0, 1, 1]])
    result = fit(X, [*A[1], 1, 1])
    assert (result.status, result.diagnoses[0].terms) == ("separable", (2,))
    assert_allclose(result.theta[:2], [-2.270461, 0.908184], atol=1e-6)


def can_be_split(X, y, degree):
    terms = PolynomialFeatures(degree).fit_transform(X) * (2 * y - 1)[:, None]
    return -linprog(-terms.sum(axis=0), -terms, np.zeros(len(y)), bounds=(-1, 1)).fun > 1e-6


def test_separation_agrees_with_a_linear_program():
    random, seen = np.random.default_rng(0), set()
    for seed in range(150):
        X, y = make_moons(int(random.integers(6, 80)), noise=0.4, random_state=seed)
        X, degree = X.round(seed % 3), int(random.integers(1, 5))  # ties make partial splits
        result = fit(X, y, degree=degree)
        assert (result.status == "separable") == can_be_split(X, y, degree), seed
        seen.add((result.status, bool(result.diagnoses[0].terms)))
    assert {("separable", True), ("separable", False), ("converged", False)} <= seen


def test_a_far_outlier_on_its_own_side_is_not_separation():
    result = fit([*A[0], 1e7], [*A[1], 1])
    assert result.status == "converged"
    assert_allclose(result.theta, [-2.270461, 0.908184], atol=1e-5)


@pytest.mark.parametrize("extra", [np.full(4, 0.1), A[0], 3 * A[0] + 2])
@pytest.mark.parametrize("scale", [True, False])
def test_a_constant_or_copied_column_is_named(extra, scale):
    X = np.column_stack([A[0], extra])
    result = fit(X, A[1], scale=scale)
    assert (result.status, result.diagnoses[0].terms) == ("underdetermined", (2,))
    assert result.cost == pytest.approx(0.586872, abs=1e-6)
    assert fit(X, A[1], scale=scale, lam=0.1).status == "converged"


@pytest.mark.parametrize("offset", [1e5, 1e7, 1.7e9])
def test_a_copy_far_from_zero_is_not_fitted_to_its_rounding(offset):
    X, y = make_moons(60, noise=0.4, random_state=0)
    result = fit(np.column_stack([X[:, 0], X[:, 0] + offset]), y)
    assert result.status == "underdetermined"
    assert result.cost == pytest.approx(fit(X[:, 0], y).cost, rel=1e-6)


def test_too_few_rows_give_the_smallest_solution():
    options = {"model": "linear", "degree": 3, "scale": False}
    result = fit([1, 2], [1, 3], **options)
    assert result.status == "underdetermined"
    assert_allclose(result.theta, np.linalg.pinv(np.vander([1, 2], 4, increasing=True)) @ [1, 3])
    penalised = fit([1, 2], [1, 3], lam=1, **options)
    assert_allclose(penalised.theta, [0.672131, 0.032787, 0.098361, 0.229508], atol=1e-6)


@pytest.mark.parametrize(("alpha", "lam"), [(0.1, 1000), (5, 1), (1e10, 1e10)])
def test_divergence_leaves_finite_numbers(alpha, lam):
    result = fit(*B, scale=False, optimizer="gd", alpha=alpha, lam=lam)
    assert result.status == "diverged"
    assert np.isfinite(result.costs).all()
    assert np.isfinite(result.theta).all()


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("model", ["logistic", "logistic-squared", "linear"])
def test_the_default_alpha_always_descends(scale, model):
    X, y = make_moons(50, noise=0.3, random_state=0)
    for degree in (1, 5, 12):
        for lam in (0, 1e-6, 1, 1e4, 1e10):
            options = {"degree": degree, "lam": lam, "scale": scale, "model": model}
            result = fit(30 * X, y, optimizer="gd", max_iterations=40, **options)
            assert (np.diff(result.costs[0]) <= 1e-15).all()
            assert result.status != "diverged"


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimizer_keeps_to_its_limit_and_says_how_far_it_is(optimizer):
    result = fit(*B, lam=1, scale=False, optimizer=optimizer, max_iterations=1)
    assert (result.status, result.iterations.tolist()) == ("iteration_limit", [0, 1])
    assert result.diagnoses[0].gap == pytest.approx(result.cost - 0.520302, abs=1e-6)


def test_the_worst_class_decides_under_one_vs_all():
    result = fit([1, 2, 5, 6, 7, 8], [0, 0, 1, 2, 1, 2])
    assert [each.status for each in result.diagnoses] == ["separable", "converged", "converged"]
    assert result.status == "separable"
