import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from logreg_gui import translation
from logreg_gui.experiment.documents.tasks import Task
from logreg_gui.experiment.examples import example
from logreg_gui.experiment.runs.rows import training_rows
from logreg_gui.experiment.runs.training import train
from logreg_gui.model.analysis.cross_validation import folds_of


def progress(experiment, **goals):
    return Task(("weights",), **goals).progress(experiment, train(experiment))


def test_a_run_that_diverged_or_stuck_does_no_task():
    diverged = example("blobs").with_settings(optimizer="gd", alpha=1000, lam=0.1)
    stuck = example("hollows").with_start(1, {(): -100, (0,): 100})
    for experiment, word in ((diverged, "diverged"), (stuck, "stuck on a plateau")):
        found = progress(experiment, at_least=(("accuracy", 0),))
        assert (found.is_done, word in found.text) == (False, True)


def test_each_forbidden_change_is_named_once():
    start = example("blobs")
    tried = start.with_start(1, {(): 1}).with_settings(lam=3, threshold=0.2, by_hand=True)
    found = Task(("lambda",), converged=True).progress(start, train(tried))
    assert found.text.startswith("Change only λ, not the weights and the threshold.")


def test_goals_and_percentages_have_the_punctuation_of_the_language():
    translation.use_language("zh_CN")
    try:
        text = progress(example("blobs"), at_least=(("accuracy", 0), ("recall", 0))).text
    finally:
        translation.use_language("en")
    assert "0%）、" in text


def test_a_near_miss_is_not_rounded_to_the_goal():
    experiment = example("blobs")
    found = progress(experiment, at_most=(("cost", train(experiment).fit.cost - 1e-7),))
    value, bound = found.text.removeprefix("Not yet: J ").removesuffix(").").split(" (goal ≤ ")
    assert float(value) > float(bound)


def test_the_cross_validated_goal_leaves_the_held_out_rows_alone():
    experiment = example("blobs").with_settings(degree=1, lam=2, scale=True, held_out=0.3)
    rows = training_rows(experiment)
    model = make_pipeline(StandardScaler(), LogisticRegression(C=1 / 2, tol=1e-10))
    folds = PredefinedSplit(np.argmax(folds_of(rows), axis=0))
    loss = -cross_val_score(model, rows.X, rows.y, cv=folds, scoring="neg_log_loss").mean()
    found = progress(experiment, at_most=(("cross_validated_loss", 1),))
    assert float(found.text.split()[3]) == pytest.approx(loss, rel=1e-3)
