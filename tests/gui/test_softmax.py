from functools import partial

import numpy as np
import pytest
from scipy.special import log_softmax, softmax

from logreg_gui.experiment.data.edits import set_values


@pytest.fixture
def app(start):
    app = start()
    app.push("example-three")
    app.settle()
    app.choose("model", "softmax")
    app.settle()
    return app


def scores(report, X):
    theta = np.array([each["theta"] for each in report["fits"]])
    return theta[:, 0] + X @ theta[:, 1:].T


def test_it_is_offered_from_three_classes_on(start):
    app = start()
    assert (app.find("model").findData("softmax"), app.find("model").currentData()) == (
        -1,
        "logistic",
    )
    app.push("addClass")
    app.settle()
    assert app.find("model").findData("softmax") > 0


def test_with_two_classes_left_it_says_so_and_offers_logistic_regression(app):
    app.push("removeClass")
    assert app.settle()["fits"] == []
    assert "Softmax needs 3 classes" in app.text("verdict")
    app.push("undo")
    assert len(app.settle()["fits"]) == 3
    app.push("redo")
    app.settle()
    app.push("remedy")
    report = app.settle()
    assert (report["settings"]["model"], report["status"]) == ("logistic", "converged")


def test_every_view_shows_it_and_none_speaks_of_one_vs_all(app):
    app.choose("optimizer", "gd")
    for kind in app.views:
        view = app.show(kind.name)
        assert view.name == "metrics" or "the rest" not in view.caption.text(), view.name
    assert "".join(app.find("equation").parts()).startswith("P(y = 0) ∝ exp( ")


def test_the_tables_pass_over_the_reference_class(app):
    app.type("lambda", 0)
    assert "Odds of y = 1 rather than 0" in app.show("coefficients").caption.text()
    app.push("class3")
    app.push("forestHero")
    app.settle()
    assert app.text("forestTitle") == "Odds ratios for y = 2 rather than 0"


def test_against_the_rest_the_boundary_is_where_the_class_has_a_half(app):
    app.push("againstRest")
    report = app.settle()
    h = softmax(scores(report, app.boundary()), axis=1)[:, 0]
    assert h == pytest.approx(0.5, abs=0.02)
    app.push("alongZ")
    app.settle()
    h = softmax(scores(report, app.dataset.X), axis=1)[:, 0]
    assert app.canvas.shown.dataset.X[:, 0] == pytest.approx(np.log(h / (1 - h)), abs=1e-6)


def test_a_weight_by_hand_stays_as_typed_and_is_saved(app, start, tmp_path):
    app.type("lambda", 0)
    app.push("byHand")
    app.settle()
    report = app.set_weight("x₁", 3)
    assert (report["status"], report["fits"][0]["theta"][1]) == ("manual", 3)
    y, held_out = app.dataset.y.astype(int), app.moment.experiment.held_out
    losses = -log_softmax(scores(report, app.dataset.X), axis=1)[range(len(y)), y]
    for each in report["fits"]:
        assert each["cost"] == pytest.approx(losses[~held_out].mean())
        assert each["held_out_loss"] == pytest.approx(losses[held_out].mean())
    app.pick_file("saveAs", tmp_path / "a.logreg")
    assert start(str(tmp_path / "a.logreg")).settle()["fits"] == report["fits"]


def test_a_click_on_the_cost_map_is_where_descent_starts(app):
    app.choose("optimizer", "gd")
    app.show("costMap")
    app.click_plot("costMap", 1, -1)
    assert app.moment.fit.path(0, [0, 1])[0] == pytest.approx([1, -1], abs=0.1)


def test_a_class_that_is_wholly_held_out_has_no_probability_and_no_loss(start, table):
    training = table("x,y\n" + "".join(f"{i % 7},{'pqr'[i % 3]}\n" for i in range(30)))
    app = start(str(training), "--model", "softmax", "--lambda", "1", "--held-out", "0.2")
    rows = np.flatnonzero(app.moment.experiment.held_out)
    app.push("addClass")
    relabel = partial(set_values, rows=rows, values={None: np.full(len(rows), 3.0)})
    app.window.session.edit_data("Relabel", relabel)
    report = app.settle()
    assert (report["held_out_accuracy"], report["fits"][0]["held_out_loss"]) == (0, None)
    assert app.moment.fit.held_out_costs is None
    app.show("loss")
    assert not app.find("lossPlot").points[0, rows].any()
    assert "nan" not in app.find("lossView").caption.text()


def test_one_vs_all_stands_beside_it(app):
    app.push("compareSoftmax")
    app.settle()
    assert app.find("leftCanvas").moment.is_one_vs_all
    assert app.text("verdict").count("Softmax regression: Converged") == 1
