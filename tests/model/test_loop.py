import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_blobs, make_moons
from sklearn.metrics import log_loss

from logreg_gui.limits import MAX_ITERATIONS
from logreg_gui.model import fit
from logreg_gui.model.fitting.loop import fitting
from logreg_gui.model.fitting.options import Options
from logreg_gui.model.fitting.preparation import Problem, Rows
from logreg_gui.model.fitting.trace import MAX_KEPT, Recorder
from logreg_gui.pausing import finish
from tests.model.test_fit import OPTIMIZERS

X, y = make_moons(80, noise=0.3, random_state=0)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_training_can_be_dropped_at_any_pause_and_leaves_no_thread(optimizer):
    problem = Problem(Rows(X, y, np.arange(2)), Options(degree=3, lam=1, optimizer=optimizer))
    pauses, threads = sum(1 for _ in fitting(problem)), set(threading.enumerate())
    assert pauses >= 3
    for stop in range(1, pauses):
        work = fitting(problem)
        for _ in range(stop):
            next(work, None)
        work.close()
        assert set(threading.enumerate()) <= threads


def test_a_run_that_is_stopped_equals_one_with_that_limit():
    X, y = make_blobs(60, cluster_std=3, random_state=0)
    options = {"lam": 1, "optimizer": "gd", "alpha": 1e-5}
    work = fitting(Problem(Rows(X, y, np.arange(3)), Options(**options, max_iterations=10**6)))
    progress = next(p for p in work if p is not None and p.fit.iterations[-1] > 1500)
    work.close()
    stopped = finish(progress.conclude())
    fresh = fit(X, y, **options, max_iterations=int(stopped.iterations[-1]))
    assert_array_equal(stopped.theta, fresh.theta)
    assert_array_equal(stopped.costs, fresh.costs)
    assert stopped.diagnoses == fresh.diagnoses


def test_the_history_keeps_the_first_thousand_and_stays_small():
    theta = np.zeros(1)
    recorder = Recorder(((theta, 1.0) for _ in range(MAX_ITERATIONS + 1)), 0.0, lambda _: None)
    recorder.advance(MAX_ITERATIONS)
    kept = recorder.trace().iterations
    assert_array_equal(kept[:1001], np.arange(1001))
    assert kept[-1] == MAX_ITERATIONS
    assert len(kept) <= MAX_KEPT


@pytest.mark.parametrize("scale", [True, False])
def test_held_out_rows_are_scored_but_shape_nothing(scale):
    held = np.arange(80) % 4 == 0
    options = {"degree": 2, "lam": 1, "optimizer": "bfgs", "scale": scale}
    result = finish(fitting(Problem(Rows(X, y, np.arange(2)), Options(**options), held_out=held)))
    assert_allclose(result.theta, fit(X[~held], y[~held], **options).theta)
    expected = [np.log(2), log_loss(y[held], result.predict_proba(X[held]))]
    assert_allclose(result.held_out_costs[0, [0, -1]], expected)


def test_an_ordinary_fit_and_its_verdict_leave_scipy_unloaded():
    code = """
import sys, logreg_gui.cli
from logreg_gui.experiment.examples import first_example
from logreg_gui.experiment.runs.training import train
for changes in ({}, {"lam": 0.0}, {"degree": 6, "lam": 1.0}, {"model": "linear"}):
    assert train(first_example().with_settings(**changes)).fit
sys.exit("scipy" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)
