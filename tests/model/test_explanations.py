"""The mathematics of the pictures that explain, against peers and finite differences."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime, minimize_scalar
from scipy.special import expit, log_expit, log_softmax
from sklearn.calibration import calibration_curve
from sklearn.metrics import log_loss
from statsmodels.stats.proportion import proportion_confint

from logreg_gui.experiment.text.numbers import power_of_ten
from logreg_gui.model import fit
from logreg_gui.model.analysis.calibration import calibration
from logreg_gui.model.analysis.cost_map import widened
from logreg_gui.model.analysis.likelihood import log_probabilities
from logreg_gui.model.analysis.line_profile import line_profile
from logreg_gui.model.analysis.pulls import pulls, tip_to_tail
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.fitting.preparation import Rows
from logreg_gui.pausing import finish

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(1, 2, (90, 2))
Y3 = (X @ [[1, 0, -1], [0, 1, 0]] + RANDOM.gumbel(size=(90, 3))).argmax(axis=1)
Y = (Y3 == 0).astype(int)
THETAS = RANDOM.normal(size=(3, 3))
THETAS -= THETAS.mean(axis=0)
LOSSES = {
    "logistic": lambda z, y: -log_expit((2 * y - 1) * z[:, 0]),
    "logistic-squared": lambda z, y: (expit(z[:, 0]) - y) ** 2 / 2,
    "linear": lambda z, y: (z[:, 0] - y) ** 2 / 2,
    "softmax": lambda z, y: -log_softmax(z, axis=1)[np.arange(len(y)), y],
}
CASES = [
    Options(model, lam=7, scale=scale, penalty=penalty)
    for model, scale, penalty in [
        ("logistic", False, "l2"),
        ("logistic", True, "l1"),
        ("logistic-squared", True, "l2"),
        ("linear", False, "l2"),
        ("softmax", False, "l2"),
    ]
]


def problem(options):
    """The rows and a θ for them, with each row's loss and J written out."""
    y, thetas = (Y3, THETAS) if options.model == "softmax" else (Y, THETAS[:1])
    terms = np.column_stack([np.ones(90), (X - X.mean(0)) / X.std(0) if options.scale else X])

    def losses(thetas):
        return LOSSES[options.model](terms @ thetas.reshape(-1, 3).T, y)

    def cost(thetas):
        weights = thetas.reshape(-1, 3)[:, 1:]
        penalty = np.abs(weights).sum() if options.penalty == "l1" else (weights**2).sum() / 2
        return losses(thetas).mean() + options.lam / 90 * penalty

    return Rows(X, y, np.unique(y), (0, 0)), thetas, losses, cost


@pytest.mark.parametrize("model", ["logistic", "logistic-squared", "softmax"])
def test_the_factors_multiply_to_the_likelihood(model):
    y = Y3 if model == "softmax" else Y
    found = fit(X, y, model=model, lam=1)
    logs = log_probabilities(found, y, found.scores(X), 0)
    assert -logs.sum() == pytest.approx(log_loss(y, found.predict_proba(X), normalize=False))


@pytest.mark.parametrize(
    ("power", "text"),
    [(np.log10(0.08), "0.08"), (-5000.5, "3.16e-5001"), (-4.00001, "1.00e-4"), (-np.inf, "0")],
)
def test_a_tiny_product_is_written_out(power, text):
    assert power_of_ten(power) == text


@pytest.mark.parametrize("options", CASES)
def test_each_pull_is_down_its_own_loss_and_with_the_penalty_they_sum_to_the_gradient(options):
    rows, thetas, losses, cost = problem(options)
    found = pulls(rows, options, 0, thetas, (0, 2))
    assert_allclose(
        -90 * found.of_rows, approx_fprime(thetas.ravel(), losses)[:, [0, 2]], atol=1e-5
    )
    gradient = approx_fprime(thetas.ravel(), cost)[[0, 2]]
    for most in (4, 100):
        chain = tip_to_tail(found.of_rows, Y > 0, most)
        assert len(chain.sides) == min(2 * most, 90)
        assert_allclose(chain.joints[-1] + found.of_penalty, -gradient, atol=1e-5)
        for link, step in enumerate(np.diff(chain.joints, axis=0)):
            assert_allclose(step, found.of_rows[chain.links == link].sum(axis=0), atol=1e-12)
            assert (Y[chain.links == link] == chain.sides[link]).all()


def test_at_a_minimum_with_l1_the_penalty_cancels_the_pull_on_a_zero():
    found = fit(X, Y, lam=17, penalty="l1")
    assert (found.theta[1:] == 0).tolist() == [False, True]
    rows = Rows(X, Y, np.arange(2), (0, 0))
    both = pulls(rows, found.options, 0, found.parameters_at(), (1, 2))
    assert np.abs(both.of_penalty).min() > 0.01
    assert_allclose(both.of_rows.sum(axis=0), -both.of_penalty, atol=1e-6)


@pytest.mark.parametrize(("rows", "groups", "decimals"), [(14, 3, 9), (997, 10, 9), (500, 7, 1)])
def test_calibration_is_scikit_learns(rows, groups, decimals):
    random = np.random.default_rng(rows)
    h = random.random(rows).round(decimals)
    y = (random.random(rows) < h**2).astype(float)
    found = calibration(h, y, h, groups)
    observed, predicted = calibration_curve(y, h, n_bins=groups, strategy="quantile")
    assert_allclose([found.observed, found.predicted], [observed, predicted])
    limits = proportion_confint(found.positives, found.sizes, method="wilson")
    assert_allclose(found.intervals, limits, atol=1e-12)
    inside = [((low <= h) & (h <= high)).sum() for low, high in found.spans.T]
    assert inside == found.sizes.tolist()
    assert found.mean_gap == pytest.approx(np.abs(observed - predicted) @ inside / rows)


def test_a_rare_value_among_few_is_a_group_of_its_own():
    keys = np.array([0.0] + [1.0] * 2 + [2.0] * 20)
    assert calibration(keys / 4, keys % 2, keys, 3).sizes.tolist() == [1, 2, 20]


@pytest.mark.parametrize("alpha", [0.1, 30])
@pytest.mark.parametrize("options", [CASES[0], CASES[3], CASES[4]])
def test_the_profile_is_the_cost_along_the_gradient_with_its_bottom(options, alpha):
    rows, thetas, _, cost = problem(options)
    gradient = approx_fprime(thetas.ravel(), cost)

    def after(alpha):
        return cost(thetas.ravel() - alpha * gradient)

    profile = finish(line_profile(rows, options, 0, thetas, alpha))
    assert profile.alphas[profile.taken] == alpha
    assert_allclose(profile.landing, thetas[0] - alpha * gradient[:3], rtol=1e-4)
    assert_allclose(profile.costs, [after(each) for each in profile.alphas], rtol=1e-4)
    assert profile.alphas[profile.lowest] == pytest.approx(minimize_scalar(after).x, rel=0.05)


def test_with_l1_the_profile_lands_where_descent_does():
    found = fit(X, Y, lam=25, penalty="l1", optimizer="gd", alpha=9, max_iterations=5)
    rows = Rows(X, Y, np.arange(2), (0, 0))
    profile = finish(line_profile(rows, found.options, 0, found.parameters_at(2), 9))
    assert_allclose(profile.costs[[0, profile.taken]], found.costs[0, 2:4])


def test_the_map_widens_to_hold_a_path_until_that_runs_away():
    (left, right), (bottom, top) = widened([(-2, 2), (-1, 1)], ((1, 9), (-5, 0), (1e9, 0), (20, 0)))
    assert left < -5 < 1 < right < 20
    assert bottom < 0 < 9 < top
    assert (right - left) / (top - bottom) == pytest.approx(2)
