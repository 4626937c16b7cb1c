"""Verdicts in words, and their remedies."""

import json

import numpy as np
import pytest

from logreg_gui.experiment.data.dataset import Input, Source, make_dataset
from logreg_gui.experiment.examples import EXAMPLES, empty_canvas, example, first_example
from logreg_gui.experiment.experiment import Experiment, Settings
from logreg_gui.experiment.reports.report import report_of
from logreg_gui.experiment.runs.training import train
from tests.model.test_fit import A, B


def experiment(X, y, **settings):
    X = np.reshape(X, (len(y), -1))
    inputs = tuple(Input(name) for name in "abc"[: X.shape[1]])
    dataset = make_dataset(inputs, X, "y", y, ("0", "1"), Source("test"))
    return Experiment(dataset, Settings(**{"scale": False, **settings}))


@pytest.mark.parametrize(
    ("case", "status", "words", "changed"),
    [
        (experiment(*B), "separable", "split perfectly", "lam"),
        (experiment(*B, optimizer="gd"), "separable", "split perfectly", "lam"),
        (
            experiment(*B, optimizer="gd", alpha=0.1, lam=1000),
            "diverged",
            "1 − αλ/m = −15.7",
            "alpha",
        ),
        (experiment(*A, optimizer="gd", alpha=5), "diverged", "α = 5 overshoots", "alpha"),
        (
            experiment(A[0], [0, 1, 1, 1], optimizer="gd", alpha=1, lam=1e10),
            "diverged",
            "below −1",
            "optimizer",
        ),
        (
            experiment(np.column_stack([A[0], A[0]]), A[1]),
            "underdetermined",
            "b is constant or follows",
            "lam",
        ),
        (
            experiment(*A, optimizer="gd", alpha=1e-4),
            "iteration_limit",
            "above its minimum",
            "alpha",
        ),
        (
            experiment(*A, optimizer="newton", max_iterations=1),
            "iteration_limit",
            "1 iteration.",
            "max_iterations",
        ),
        (experiment(A[0] + 2000, A[1], optimizer="gd"), "iteration_limit", "0.11 above", "scale"),
    ],
)
def test_the_verdict_names_the_cause_and_its_remedy_converges(case, status, words, changed):
    run = train(case)
    assert run.fit.status == status
    assert words in report_of(run)["message"]
    assert changed in run.remedy.changes
    assert train(case.with_settings(**run.remedy.changes)).fit.status == "converged"


@pytest.mark.parametrize(
    ("case", "words"),
    [
        (empty_canvas(), "no points"),
        (experiment([1], [0]), "second class"),
        (experiment([1, 2, 3], [1, 1, 1]), "second class"),
        (experiment([1, 2, 3, 4, 5], [0, 0, 0, 0, 1], held_out=0.6), "hold fewer out"),
        (experiment([1, 2], [0, 1], held_out=0.9), "Every point is held out"),
    ],
)
def test_too_little_data_is_a_hint(case, words):
    run = train(case)
    assert not run.refused
    assert words in report_of(run)["message"]
    assert report_of(run)["status"] is None


def test_two_classes_on_one_spot_get_even_odds():
    run = train(experiment([(1, 1), (1, 1)], [0, 1], lam=0.1))
    assert run.fit.status == "converged"
    assert run.fit.predict_proba([1, 1]) == pytest.approx(0.5)


def test_the_two_local_minima_trap_gradient_descent_in_the_worse_one():
    trapped = train(example("hollows")).fit
    freed = train(example("hollows").with_start(1, {(): -4, (0,): 1})).fit
    assert trapped.status == freed.status == "converged"
    assert freed.cost < 0.7 * trapped.cost


@pytest.mark.parametrize("key", sorted(EXAMPLES.keys() - {"hollows"}))
def test_every_example_repeats_and_fits_well(key):
    report = report_of(train(example(key)))
    assert json.dumps(report, allow_nan=False) == json.dumps(report_of(train(example(key))))
    assert report["status"] == "converged"
    assert report["fault"] is None
    if report["classes"]:
        assert report["accuracy"] > 0.85
        assert not report["rows_held_out"] or report["held_out_accuracy"] > 0.8
    else:
        assert report["rmse"] < example(key).dataset.y.std() / 3


def test_the_first_example_converges_by_gradient_descent_before_its_limit():
    fit = train(first_example().with_settings(optimizer="gd")).fit
    assert (fit.options.optimizer, fit.status) == ("gd", "converged")
    assert 100 < fit.iterations[-1] < fit.options.max_iterations


def test_the_measured_examples_have_their_published_counts():
    assert example("iris").dataset.class_sizes.tolist() == [50, 50, 50]
    assert example("penguins").dataset.class_sizes.tolist() == [151, 68, 123]


def test_the_result_does_not_hang_on_when_progress_was_reported(monkeypatch):
    def last_held_out_loss(experiment, seconds):
        monkeypatch.setattr("logreg_gui.model.fitting.loop.SECONDS_BETWEEN_REPORTS", seconds)
        return train(experiment).fit.held_out_costs[0, -1]

    for limit in range(100, 140):
        experiment = first_example().with_settings(optimizer="gd", degree=7, max_iterations=limit)
        assert last_held_out_loss(experiment, 0) == last_held_out_loss(experiment, 1e9)
