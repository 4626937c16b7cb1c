"""Fits at the edge of what rounding allows: each is right, or is refused."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_moons

from logreg_gui.experiment.examples import EXAMPLES
from logreg_gui.model import InputError, fit
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.fitting.preparation import Rows
from tests.model.problems import Case, lowest_cost, orthonormal, random_case


def switched_off(middle):
    random = np.random.default_rng(0)
    X = random.uniform(-1, 1, (60, 1))
    rows = Rows(middle + X, np.sin(5 * X[:, 0]) + random.normal(size=60), None, (0,))
    return Case(rows, Options("linear", 6, 1, scale=False, terms_off=frozenset({(0, 0)})))


@pytest.mark.parametrize("middle", [0, 5, 20])
def test_a_switch_on_raw_terms_gives_the_minimum(middle):
    case = switched_off(middle)
    result = case.fit()
    assert result.status == "converged"
    assert result.cost == pytest.approx(lowest_cost(case, *orthonormal(case)), rel=1e-7)


def test_a_switch_on_inputs_far_from_zero_is_refused():
    with pytest.raises(InputError, match="Switch it on again"):
        switched_off(2000).fit()


@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("stray", [1e13, 1e20, 9.97e36])
def test_a_value_that_wipes_out_the_other_rows_is_refused(stray, lam):
    with pytest.raises(InputError, match="too far from the rest"):
        fit([1, 2, 3, 4, stray], [0, 1, 0, 1, 1], lam=lam, scale=False)


def test_a_lesser_outlier_leaves_the_weights_their_digits():
    result = fit([1, 2, 3, 4, 1e9], [0, 1, 0, 1, 1])
    assert_allclose(result.theta, [-2.270461, 0.908184], atol=2e-6)


def test_inputs_of_many_magnitudes_are_fitted():
    x = np.geomspace(1e-40, 1, 400)
    assert fit(x, np.arange(400) % 3 == 0).status == "converged"


@pytest.mark.parametrize("seed", [464, 3639])
def test_a_minimum_beyond_the_digits_of_the_weights_is_not_said_to_be_reached(seed):
    assert random_case(seed).fit().status == "iteration_limit"


# The costs are those of Newton's method in 90 digits.
@pytest.mark.parametrize(("seed", "cost"), [(364, 0.134312105), (894, 0.286697722)])
def test_a_hessian_that_only_seems_sound_does_not_end_the_fit(seed, cost):
    assert random_case(seed).fit().cost == pytest.approx(cost, rel=1e-5)


def test_classes_that_only_a_faint_penalty_holds_are_fitted_in_few_steps():
    data = EXAMPLES["penguins"].dataset()
    case = Case(
        Rows(data.X, 1 * (data.y == 2), np.arange(2), (0, 0)), Options(degree=7, lam=1, scale=False)
    )
    result = case.fit()
    plain = Case(case.rows, replace(case.options, optimizer="newton")).fit()
    assert result.status == plain.status == "converged"
    assert result.cost == pytest.approx(plain.cost, rel=1e-7)
    assert result.iterations[-1] < plain.iterations[-1] * 2 / 3


@pytest.mark.parametrize("lam", [1e-7, 1e-8])
def test_a_high_degree_on_few_rows_is_overfitted_in_few_steps(lam):
    X, y = make_moons(80, noise=0.3, random_state=1)
    case = Case(Rows(X, y, np.arange(2), (0, 0)), Options(degree=10, lam=lam))
    result = case.fit()
    assert result.cost == pytest.approx(lowest_cost(case, *orthonormal(case)), rel=1e-8)
    assert (result.status, result.costs[0, 0]) == ("converged", pytest.approx(np.log(2)))
    assert result.iterations[-1] < 30


@pytest.mark.parametrize("seed", [7340, 8013])
@pytest.mark.parametrize("optimizer", ["auto", "newton"])
def test_penalties_of_very_unlike_sizes_do_not_spoil_the_step(seed, optimizer):
    case = random_case(seed)
    result = Case(case.rows, replace(case.options, optimizer=optimizer)).fit()
    assert result.cost == pytest.approx(lowest_cost(case, *orthonormal(case)), rel=1e-7)


@pytest.mark.parametrize("seed", [9172, 9902])
def test_a_level_of_one_class_is_found_among_badly_conditioned_terms(seed):
    assert random_case(seed).fit().status == "separable"
