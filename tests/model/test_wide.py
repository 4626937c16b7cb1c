"""Many terms: the shortcuts end where the plain methods do, and do less work on the way."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.datasets import load_digits, make_classification
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_info, threadpool_limits

from logreg_gui.model import fit
from logreg_gui.model.analysis.cross_validation import sweep
from logreg_gui.model.fitting import blas, loop
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.fitting.preparation import Problem, Rows
from logreg_gui.model.objective import singular_axes
from logreg_gui.model.softmax.objective import SoftmaxObjective
from logreg_gui.pausing import finish

X, Y = make_classification(900, 55, n_redundant=0, class_sep=0.4, random_state=0)
RARE = np.arange(900)[:, None] == np.flatnonzero(Y)[:3]  # three levels of one row each


def test_singular_values_keep_the_digits_that_the_gram_matrix_loses():
    random = np.random.default_rng(0)
    sizes = np.r_[np.geomspace(1, 1e-11, 28), 0, 0]
    left, right = (np.linalg.qr(random.normal(size=(m, 30)))[0] for m in (200, 30))
    weights = random.uniform(0.1, 1, 200)
    A = (left * sizes) @ right.T
    roots, axes = singular_axes(A / np.sqrt(weights)[:, None], weights)
    assert_allclose(roots, sizes, rtol=1e-9, atol=1e-15)
    assert_allclose(np.linalg.norm(A @ axes.T, axis=0), sizes, rtol=1e-9, atol=1e-15)


def test_with_rows_split_off_the_rest_are_fitted_as_if_alone():
    ours = fit(np.column_stack([X, RARE]), Y)
    rest = ~RARE.any(axis=1)
    theirs = sm.Logit(Y[rest], sm.add_constant(X[rest])).fit(disp=False, tol=1e-12)
    assert (ours.status, ours.diagnoses[0].terms) == ("separable", (56, 57, 58))
    assert ours.cost == pytest.approx(-theirs.llf / len(Y), rel=1e-13)
    assert_allclose(ours.theta[:56], theirs.params, atol=1e-9)
    assert ours.iterations[-1] < 25  # plain Newton steps would be over 30


def test_softmax_on_separable_pixels_does_without_the_whole_hessian(monkeypatch):
    monkeypatch.setattr(SoftmaxObjective, "hessian", None)
    assert fit(*load_digits(return_X_y=True), model="softmax").status == "separable"


def test_the_fit_comes_before_its_verdict(monkeypatch):
    monkeypatch.setattr(loop, "SECONDS_BETWEEN_REPORTS", 0)
    problem = Problem(Rows(np.column_stack([X, RARE]), Y, np.arange(2)), Options())
    shown = [pause.fit for pause in loop.fitting(problem) if pause]
    assert not any(each.diagnoses for each in shown)
    assert shown[-1].traces[0].finished
    assert (shown[-1].theta == fit(np.column_stack([X, RARE]), Y).theta).all()


def test_a_penalty_on_raw_pixels_equals_scikit_learns():
    pixels, digit = load_digits(return_X_y=True)
    ours = fit(pixels, digit == 8, lam=40, scale=False)
    theirs = LogisticRegression(C=1 / 40, solver="newton-cholesky", tol=1e-12)
    theirs.fit(pixels, digit == 8)
    assert_allclose(ours.theta, np.r_[theirs.intercept_, theirs.coef_[0]], atol=1e-8)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_a_sweep_of_least_squares_on_few_rows_equals_fits_to_them_all(penalty):
    rows, y = X[:, :8], 1e3 + X[:, :8] @ np.arange(8) + X[:, 9]
    held = np.arange(900) % 4 == 0
    options = Options("linear", penalty=penalty)
    for trial in finish(sweep(Rows(rows, y, None), options, "lam", [1, 30, 900], held)):
        lam = trial.value
        peer = Ridge(lam) if penalty == "l2" else Lasso(lam / (~held).sum(), tol=1e-14)
        theirs = make_pipeline(StandardScaler(), peer).fit(rows[~held], y[~held])
        losses = (theirs.predict(rows) - y) ** 2 / 2
        assert_allclose(trial.parameters[0, 1:], peer.coef_, atol=1e-10)
        assert trial.training == pytest.approx(losses[~held].mean(), rel=1e-10)
        assert trial.validation == pytest.approx(losses[held].mean(), rel=1e-10)


@pytest.mark.skipif(blas._switches()[1] is None, reason="NumPy's threads are out of reach")
def test_a_fit_has_one_thread_and_gives_the_others_back():
    def threads():
        return [pool["num_threads"] for pool in threadpool_info()]

    with threadpool_limits(2):
        before = threads()
        with blas.one_thread():
            assert sum(threads()) == sum(before) - 1
        fit(X, Y)
        assert threads() == before
