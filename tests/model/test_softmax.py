import os
import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from scipy.special import log_softmax, softmax
from sklearn.datasets import load_digits, load_iris, make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from logreg_gui.model import InputError, fit
from logreg_gui.model.analysis.cost_map import landscape
from logreg_gui.model.analysis.cross_validation import folds_of, sweep
from logreg_gui.model.analysis.descent_step import descent_step
from logreg_gui.model.analysis.race import race
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.fitting.preparation import Problem, Rows
from logreg_gui.model.softmax import separation
from logreg_gui.model.softmax.family import Softmax
from logreg_gui.pausing import finish

PROBLEMS = int(os.environ.get("LOGREG_RANDOM_PROBLEMS", "40"))
X, Y = make_classification(90, 3, n_informative=3, n_redundant=0, n_classes=3, random_state=2)
ROWS = Rows(X, Y, np.arange(3))
RAW = Options("softmax", lam=2.0, scale=False)


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def cost(theta, X, y, lam):
    losses = -log_softmax(with_ones(X) @ theta.T, axis=1)[np.arange(len(y)), y]
    return losses.mean() + lam / (2 * len(y)) * (theta[:, 1:] ** 2).sum()


def gradient(theta, X, y, lam):
    moves = 1e-6 * np.eye(theta.size).reshape(-1, *theta.shape)
    rises = [cost(theta + move, X, y, lam) - cost(theta - move, X, y, lam) for move in moves]
    return np.reshape(rises, theta.shape) / 2e-6


def peer(X, y, lam):
    model = LogisticRegression(C=1 / lam if lam else np.inf, solver="newton-cholesky", tol=1e-12)
    with warnings.catch_warnings(action="ignore"):
        model.set_params(max_iter=500).fit(X, y)
        # Where the Hessian is badly conditioned, that solver gives way to one that stops short.
        # Conjugate gradients come close enough for it to finish.
        model.set_params(solver="newton-cg", warm_start=True).fit(X, y)
        return model.set_params(solver="newton-cholesky").fit(X, y)


def theta_of(model):
    theta = np.column_stack([model.intercept_, model.coef_])
    return theta - theta.mean(axis=0)


def can_be_split(X, y):
    """By a linear program: some θ lowers no example's lead over any class, and raises one."""
    k, X = y.max() + 1, with_ones(StandardScaler().fit_transform(X))
    leads = np.eye(k)[y][:, None] - np.eye(k)
    gains = (leads[..., None] * X[:, None, None]).reshape(len(X) * k, -1)
    found = linprog(-gains.sum(axis=0), A_ub=-gains, b_ub=np.zeros(len(gains)), bounds=(-1, 1))
    return -found.fun > 1e-6


def random_problem(seed):
    random = np.random.default_rng(seed)
    k, inputs = random.integers(3, 8), random.integers(1, 5)
    m = int(np.exp(random.uniform(np.log(4 * k), np.log(1500))))
    y = np.r_[np.arange(k), random.choice(k, m - k, p=random.dirichlet(np.full(k, 3)))]
    X = random.normal(size=(k, inputs))[y] * random.choice([0.3, 1, 3])
    X = X + random.normal(size=(m, inputs))
    X = (X + random.choice([0, 0, 3], inputs)) * 10.0 ** random.integers(-1, 2, inputs)
    settings = {
        "degree": int(random.choice([1, 1, 2])),
        "lam": float(random.choice([0, 0, 1e-3, 0.1, 1, 100])),
        "scale": bool(random.integers(2)),
        "optimizer": str(random.choice(["auto", "auto", "newton"])),
    }
    return X, y, settings


@pytest.mark.parametrize("seed", range(PROBLEMS))
def test_random_problems_equal_scikit_learn(seed):
    X, y, settings = random_problem(seed)
    ours, lam = fit(X, y, model="softmax", **settings), settings["lam"]
    scaled = settings["scale"] or not lam
    terms = StandardScaler().fit_transform(X) if scaled else X
    terms = PolynomialFeatures(settings["degree"], include_bias=False).fit_transform(terms)
    terms = StandardScaler(with_std=scaled).fit_transform(terms)  # centring changes no J
    if not lam and can_be_split(terms, y):
        assert ours.status == "separable"
        return
    theirs = peer(terms, y, lam)
    assert ours.status == "converged"
    assert ours.cost == pytest.approx(cost(theta_of(theirs), terms, y, lam), rel=1e-8)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(terms), atol=1e-6)
    assert_allclose(ours.theta.sum(axis=0), 0, atol=1e-12 * np.abs(ours.theta).max())


@pytest.mark.parametrize("optimizer", ["auto", "newton", "gd", "cg", "bfgs", "lbfgs"])
def test_every_optimizer_reaches_the_minimum_or_says_separable(optimizer):
    ours = fit(X, Y, model="softmax", lam=2, scale=False, optimizer=optimizer)
    assert ours.status == "converged"
    assert_allclose(ours.theta, theta_of(peer(X, Y, 2)), atol=2e-5)
    assert (ours.costs == ours.costs[0]).all()
    assert fit(*load_iris(return_X_y=True), model="softmax", optimizer=optimizer).status == (
        "separable"
    )


@pytest.mark.parametrize(
    ("data", "lam"),
    [
        (load_digits(return_X_y=True), 1),
        (make_classification(12_000, 6, n_informative=4, n_classes=4, random_state=0), 3),
    ],
)
def test_the_shortcuts_for_large_problems_end_at_the_same_minimum(data, lam):
    terms = StandardScaler().fit_transform(data[0])
    ours = fit(*data, model="softmax", lam=lam)
    assert_allclose(ours.weights_at(), theta_of(peer(terms, data[1], lam)), atol=1e-5)


def test_gradient_descent_takes_the_steps_of_the_board():
    theta = np.zeros((3, 4))
    for _ in range(3):
        theta -= 0.5 * gradient(theta, X, Y, 2)
    settings = {"lam": 2, "scale": False, "optimizer": "gd", "max_iterations": 3}
    ours = fit(X, Y, model="softmax", alpha=0.5, **settings)
    assert_allclose(ours.theta, theta, atol=1e-8)
    assert ours.status == "iteration_limit"
    assert fit(X, Y, model="softmax", lam=1000, alpha=1, optimizer="gd").status == "diverged"


def test_the_hessian_and_its_root_are_the_gradient_s_derivative(monkeypatch):
    problem = Problem(ROWS, RAW)
    (objective,) = problem.objectives(problem.textbook)
    theta = np.random.default_rng(0).normal(size=objective.size)
    moves = 1e-6 * np.eye(objective.size)
    rises = [objective.at(theta + d).gradient - objective.at(theta - d).gradient for d in moves]
    root = objective.hessian_root(objective.at(theta))
    for hessian in (objective.hessian(objective.at(theta)), root.T @ root):
        assert_allclose(hessian, np.array(rises) / 2e-6, atol=1e-8)
    monkeypatch.setattr("logreg_gui.model.softmax.objective.LARGEST_WHOLE", 0)
    largest = np.linalg.eigvalsh(np.array(rises) / 2e-6)[-1]
    assert objective.largest_curvature(objective.at(theta)) == pytest.approx(largest)


def test_far_scores_keep_their_loss_and_their_odds():
    z = np.array([[0.0, 800, -800], [40, 0, 0], [5, 5, 5]])
    loss = Softmax(np.eye(3)[[2, 1, 0]])
    expected = [1600, 40, np.log(3)]
    assert_allclose(loss.values_and_slopes(z.T)[0], expected)
    assert_allclose(Softmax.example_losses(list(loss.y.T), Softmax.own_scores(z))[0], expected)
    assert_allclose(Softmax.own_scores(z)[0], [-800, 800, -1600])
    assert_allclose(Softmax.hypothesis(Softmax.own_scores(z)), softmax(z, axis=1), atol=1e-300)


@pytest.mark.parametrize("seed", range(12))
def test_the_test_of_separation_for_many_rows_agrees_with_a_linear_program(seed, monkeypatch):
    monkeypatch.setattr(separation, "MOST_WRITTEN_OUT", 0)
    X, y, _ = random_problem(seed)
    assert (fit(X, y, model="softmax").status == "separable") == can_be_split(X, y)


def test_a_copied_input_is_underdetermined_until_there_is_a_penalty():
    twice = np.column_stack([X, X[:, 0]])
    ours = fit(twice, Y, model="softmax")
    assert (ours.status, ours.diagnoses[0].terms) == ("underdetermined", (4,))
    assert_allclose(ours.predict_proba(twice), peer(X, Y, 0).predict_proba(X), atol=1e-7)
    assert fit(twice, Y, model="softmax", lam=1).status == "converged"


def test_years_on_raw_terms_give_the_same_probabilities():
    near, far = (fit(X + shift, Y, model="softmax", degree=2, scale=False) for shift in (0, 2000))
    assert_allclose(far.predict_proba(X + 2000), near.predict_proba(X), atol=1e-7)


def test_the_masked_middle_class_comes_back():
    x, y = np.arange(1.0, 10), np.repeat([0, 1, 2], 3)
    apart, ours = (fit(x, y, model=model, lam=1, scale=False) for model in ("logistic", "softmax"))
    assert_allclose(apart.predict_proba(x)[:, 1], 1 / 3)
    assert_allclose(ours.theta, theta_of(peer(x[:, None], y, 1)), atol=1e-8)
    assert ours.predict_proba(x)[3:6, 1].min() > 0.5
    assert (ours.predict(x) == y).all()


@pytest.mark.parametrize(
    ("y", "settings", "way_out"),
    [
        (Y > 0, {}, "For two, use logistic regression"),
        (Y, {"optimizer": "normal"}, "another optimizer"),
        (np.arange(90) % 45, {"degree": 7}, "Use fewer terms, or logistic regression"),
    ],
)
def test_what_it_cannot_fit_is_refused_with_the_way_out(y, settings, way_out):
    with pytest.raises(InputError, match=way_out):
        fit(X, y, model="softmax", **settings)


def test_the_sweep_equals_scikit_learn_s_folds():
    for trial in finish(sweep(ROWS, RAW, "lam", [10.0, 1.0, 0.1])):
        folds = [(peer(X[~f], Y[~f], trial.value), f) for f in folds_of(ROWS)]
        held_out = [log_loss(Y[f], model.predict_proba(X[f])) for model, f in folds]
        training = [log_loss(Y[~f], model.predict_proba(X[~f])) for model, f in folds]
        assert_allclose([trial.training, trial.validation], np.mean([training, held_out], axis=1))
        assert_allclose(trial.parameters, theta_of(peer(X, Y, trial.value)), atol=1e-7)


def test_the_cost_map_the_step_and_the_race_are_of_the_one_j():
    land, pair, spot = finish(landscape(ROWS, RAW, 1)), (0, 2), (1.5, -2.0)
    others = land.others_at(pair, spot)
    theta = np.array([others[0], land.theta_at(pair, spot), others[2]])
    assert_allclose(theta.sum(axis=0), 0, atol=1e-12)
    assert_allclose(finish(land.surface(pair, *np.array(spot)[:, None])), cost(theta, X, Y, 2))
    step = descent_step(ROWS, RAW, 2, theta + 1, 0.1)
    assert_allclose(step.gradient, gradient(theta + 1, X, Y, 2)[2], atol=1e-8)
    assert_allclose(step.of_loss, gradient(theta + 1, X, Y, 0)[2], atol=1e-8)
    lowest = cost(theta_of(peer(X, Y, 2)), X, Y, 2)
    assert_allclose([each.costs[-1] for each in finish(race(ROWS, RAW, 1))], [lowest] * 5)
