"""What holds of every fit, on seeded problems of the kinds that break solvers."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose

from logreg_gui.model import InputError
from tests.model.problems import Case, can_be_split, lowest_cost, orthonormal, random_case

TOLERANCE = 1e-5  # of h, or of the target's size


@cache
def fitted(seeds=range(120), **kinds):
    """Cases with their fits. The few that are refused are left out."""
    pairs = []
    for seed in seeds:
        case = random_case(seed, **kinds)
        try:
            pairs.append((case, case.fit()))
        except InputError:
            continue
    assert len(pairs) >= 0.9 * len(seeds)
    return pairs


def converged(wanted=lambda case: True):
    pairs = [(case, fit) for case, fit in fitted() if fit.status == "converged" and wanted(case)]
    assert len(pairs) >= 30
    return pairs


def assert_same_h(case, fit, h):
    size = np.abs(case.rows.y).max()
    assert_allclose(h, fit.predict_proba(case.rows.X), rtol=0, atol=TOLERANCE * size)


def test_the_order_of_rows_changes_no_prediction():
    for case, fit in converged():
        order = np.random.default_rng(0).permutation(len(case.rows))
        other = Case(case.rows.take(order), case.options).fit()
        assert other.status == "converged"
        assert_same_h(case, fit, other.predict_proba(case.rows.X))


def test_units_and_offsets_change_no_prediction_with_scaling_or_without_a_penalty():
    for case, fit in converged(lambda case: case.options.scale or not case.options.lam):
        X, numeric = case.rows.X, np.array(case.rows.levels) == 0
        offsets = 0 if case.options.terms_off else 40 * X.std(axis=0)  # a switch fixes the zero
        moved = np.where(numeric, -370 * (X + offsets), X)
        other = Case(replace(case.rows, X=moved), case.options).fit()
        assert_same_h(case, fit, other.predict_proba(moved))


def test_swapping_the_labels_mirrors_theta():
    for case, fit in converged(lambda case: case.options.model == "logistic"):
        other = Case(replace(case.rows, y=1 - case.rows.y), case.options).fit()
        assert_allclose(-other.theta, fit.theta, rtol=1e-9)


def test_converged_is_said_only_at_the_minimum_and_separable_only_of_what_is():
    for case, fit in fitted():
        X, P = orthonormal(case)
        unbounded = case.options.model == "logistic" and not case.options.lam
        splits = unbounded and can_be_split(X, case.rows.y)
        assert (fit.status == "separable") == splits
        if not splits:
            assert fit.status in ("converged", "underdetermined")
            assert fit.cost <= lowest_cost(case, X, P) * (1 + 1e-7) + 1e-12 * fit.costs[0, 0]


@pytest.mark.parametrize("optimizer", ["gd", "cg", "bfgs", "lbfgs", "newton"])
def test_no_optimizer_shows_nan_or_claims_more_than_it_has_reached(optimizer):
    for case, best in fitted()[:25]:
        options = replace(case.options, optimizer=optimizer, max_iterations=25)
        fit = Case(case.rows, options).fit()
        (found,) = fit.diagnoses
        errors = () if found.standard_errors is None else found.standard_errors
        for shown in (fit.theta, fit.costs, fit.predict_proba(case.rows.X), found.gap, errors):
            assert np.isfinite(shown).all()
        assert (fit.status == "separable") == (best.status == "separable")
        if fit.status == "converged":
            assert fit.cost <= best.cost * (1 + 1e-7) + 1e-12 * fit.costs[0, 0]


def test_the_shortcuts_for_many_rows_end_where_newtons_method_does():
    for case, fit in fitted(range(12), sizes=(3000, 20_000), most_terms=50):
        plain = Case(case.rows, replace(case.options, optimizer="newton")).fit()
        assert fit.status == plain.status
        if fit.status == "converged":
            assert fit.cost == pytest.approx(plain.cost, rel=1e-9)
            assert_same_h(case, plain, fit.predict_proba(case.rows.X))
