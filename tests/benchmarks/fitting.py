"""`model.fit` against scikit-learn at its fastest that reaches the same J, terms included."""

import os
import time
import warnings
from functools import partial

import numpy as np
from sklearn import datasets
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from threadpoolctl import ThreadpoolController

from logreg_gui.model import fit
from tests.benchmarks.timing import moons, row, table, turn_about

SOLVERS = ("newton-cholesky", "newton-cg", "lbfgs")
TOLERANCES = (1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-10)
POOLS = ThreadpoolController()


def cases():
    """Title, X, y, degree and λ."""
    for size in (118, 1000, 10_000, 100_000, 1_000_000):
        yield "Moons", *moons(size), 6, 1
    for size, degree in ((400, 4), (5000, 8), (300_000, 3)):
        rings = datasets.make_circles(size, noise=0.2, factor=0.5, random_state=7)
        yield "Rings", *rings, degree, 0.1
    yield "Nested shells", *datasets.make_hastie_10_2(n_samples=30_000, random_state=7), 2, 10
    yield "Rare class", *datasets.make_classification(60_000, weights=[0.98], random_state=7), 1, 1
    yield "Unpenalised", *datasets.make_classification(50_000, n_redundant=0, random_state=7), 1, 0
    yield "Wide", *datasets.make_classification(20_000, 200, random_state=0), 1, 1
    alike = {"n_informative": 60, "n_redundant": 100, "random_state": 7}
    yield "Wide, correlated", *datasets.make_classification(8000, 200, **alike), 1, 1
    ten = {"n_informative": 12, "n_classes": 10, "random_state": 7}
    yield "Ten classes", *datasets.make_classification(20_000, 20, **ten), 1, 1
    yield "Digits, ten classes", *datasets.load_digits(return_X_y=True), 1, 1
    yield "Breast cancer", *datasets.load_breast_cancer(return_X_y=True), 1, 1
    yield "Iris, three classes", *datasets.load_iris(return_X_y=True), 3, 1


def run():
    compare("A fit", cases(), "logistic")
    headers = "Data", "Size", "Model", "λ = 1", "λ = 0", "Times as long"
    table("Where classes can be split, with the proof of that (median ms)", *headers)
    for title, X, y, model in separable_cases():
        contenders = [timed(partial(fit, X, y, model=model, lam=lam)) for lam in (1, 0)]
        held, free = np.median(turn_about(contenders, 2), axis=1)
        figures = f"{held:.0f}", f"{free:.0f}", f"{free / held:.1f}×"
        row(title, f"{len(X):,} × {X.shape[1]}", model, *figures)


def separable_cases():
    for model in ("logistic", "softmax"):
        yield "Digits, ten classes", *datasets.load_digits(return_X_y=True), model
    ten = {"n_informative": 40, "n_redundant": 0, "n_classes": 10, "random_state": 7}
    apart = {"n_clusters_per_class": 1, "class_sep": 1.5}
    yield "Ten classes", *datasets.make_classification(2500, 200, **ten, **apart), "logistic"
    X, y = datasets.make_classification(3000, 50, **ten)
    levels = np.random.default_rng(7).zipf(1.4, len(X)).clip(1, 100)
    X = np.column_stack([X, levels[:, None] == np.unique(levels)[1:]])
    yield "Ten classes, rare levels", X, y, "logistic"


def compare(subject, cases, model):
    title = f"{subject}, ours on one thread as in the window (median ms)"
    table(
        title, "Data", "Size", "Degree", "λ", "Ours", "scikit-learn", "Its solver, threads", "Ratio"
    )
    with POOLS.limit(limits=1), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for title, X, y, degree, lam in cases:
            ours = partial(fit, X, y, model=model, degree=degree, lam=lam)
            way, peer = _fastest_peer(X, y, degree, lam, ours())
            rounds = 25 if X.size < 20_000 else 5 if len(X) < 500_000 else 2
            mine, theirs = np.median(turn_about([timed(ours), peer], rounds), axis=1)
            figures = f"{mine:.2f}", f"{theirs:.2f}", way, f"{theirs / mine:.1f}×"
            row(title, f"{len(X):,} × {X.shape[1]}", degree, lam, *figures)


def timed(work, threads=1):
    """A contender for `turn_about` whose time leaves out the setting of its threads."""

    def contender():
        with POOLS.limit(limits=threads):
            began = time.perf_counter()
            work()
            return time.perf_counter() - began

    return contender


def scaled_terms(X, degree):
    terms = StandardScaler().fit_transform(X)
    if degree > 1:
        terms = PolynomialFeatures(degree, include_bias=False).fit_transform(terms)
        terms = StandardScaler(copy=False).fit_transform(terms)
    return terms


def on_best_threads(work):
    """The thread count at which it is faster, one or all, and the contender."""
    tries = 3 if timed(work)() < 0.1 else 1
    seconds = {n: min(timed(work, n)() for _ in range(tries)) for n in {1, os.cpu_count()}}
    threads = min(seconds, key=seconds.get)
    return threads, timed(work, threads)


def _fastest_peer(X, y, degree, lam, ours):
    """Each solver at the loosest tolerance that gets J to within 1e-8, on one thread or on all."""
    terms, classes = scaled_terms(X, degree), np.unique(y)
    targets = [y == label for label in (classes if len(classes) > 2 else classes[1:])]
    targets, best = [y] if ours.family.joint else targets, ours.cost
    fastest = np.inf, None
    # On millions of terms the others take a minute to show that they are far behind.
    for solver in SOLVERS if terms.size < 10**7 else SOLVERS[:1]:
        for tolerance in TOLERANCES:
            solve = partial(_fit_peer, targets, lam, solver, tolerance)
            began = time.perf_counter()
            models = solve(terms)
            seconds = time.perf_counter() - began
            if seconds < 0.02:  # too short for one try to be fair
                seconds = min(timed(partial(solve, terms))() for _ in range(3))
            if _cost(models, terms, targets, lam) <= best * (1 + 1e-8):
                fastest = min(fastest, (seconds, solve), key=lambda pair: pair[0])
                break
            if seconds > 2 * fastest[0]:
                break
    solve = fastest[1]
    threads, peer = on_best_threads(lambda: solve(scaled_terms(X, degree)))
    return f"{solve.args[2]}, {threads}", peer


def _fit_peer(targets, lam, solver, tolerance, terms):
    settings = {"C": 1 / lam if lam else np.inf, "solver": solver, "tol": tolerance}
    return [LogisticRegression(max_iter=1000, **settings).fit(terms, y) for y in targets]


def _losses(z, y):
    if z.ndim == 1:
        return np.logaddexp(0, (1 - 2 * y) * z)
    return np.logaddexp.reduce(z, axis=1) - z[np.arange(len(y)), y]


def _cost(models, terms, targets, lam):
    costs = [
        _losses(model.decision_function(terms), y).sum() + lam * (model.coef_**2).sum() / 2
        for model, y in zip(models, targets, strict=True)
    ]
    return np.mean(costs) / len(terms)
