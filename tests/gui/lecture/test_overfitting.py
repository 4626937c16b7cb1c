"""The lecture at the window: more classes, overfitting, its remedies and regression."""

import re

import numpy as np
import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget
from scipy.special import expit

from tests.gui.lecture.board import example, numbers, probe, theta


def test_one_class_against_the_greyed_rest(start, table):
    rows = "".join(f"{x},{'abc'[(x - 1) // 3]}\n" for x in range(1, 10))
    app = start(table(rows), "--lambda", 1, "--no-scale")
    assert len(np.unique(app.boundary()[:, 0].round(2))) == 2
    app.press("2")
    app.push("againstRestButton")
    app.press("Q")
    app.type("probeSpot", 5)
    scores = [numbers(line)[-1] for line in probe(app)[1:4]]
    assert scores == pytest.approx(
        [expit(4.028744 - 5.79647), 1 / 3, expit(-7.564198 + 5.79647)], abs=1e-3
    )
    app.press("P")
    app.settle()
    assert app.boundary("curve")[:, 1] == pytest.approx(1 / 3)
    assert float(app.text("cost")) == pytest.approx(np.log(3) - 2 / 3 * np.log(2), abs=1e-6)
    assert app.cells("weights")[0][2] == "−0.6931"
    assert app.text("trainingScore") == "66.7 %"
    theme = app.canvas.theme
    assert [app.colour_at(x, y).name() for x, y in ((1, 0), (5, 0.5))] == [
        theme.faint,
        theme.classes[1],
    ]


def test_the_verdict_names_bias_and_variance_only_on_evidence(start):
    app = example(start, "microchips", sampleSize=200, heldOut=50, degree=1)
    assert "High bias" in app.text("verdict")
    app.type("degree", 2)
    assert app.settle()["fault"] is None
    app.type("degree", 12)
    app.type("lambda", "1e-6")
    overfit = app.settle()
    assert "High variance" in app.text("verdict")
    assert overfit["accuracy"] > overfit["held_out_accuracy"] + 0.1
    app.type("heldOut", 0)
    assert app.settle()["fault"] is None


def test_a_pinned_fit_stays_and_resamples_spread_with_the_degree(start):
    app = example(start, "moons", degree=1, lambda_=0.01)
    line = app.boundary()
    app.push("pinFitButton")
    app.push("resample")
    grid = np.random.default_rng(0).uniform((-1.3, -0.8), (2.3, 1.4), (2000, 2))

    def disagreement():
        app.settle()
        _, fits = app.canvas.layers.resamples
        assert len(fits) == 20
        return np.var([fit.predict(grid) for fit in fits], axis=0).mean()

    steady = disagreement()
    app.type("degree", 10)
    assert disagreement() > 1.5 * steady
    app.push("resample")
    app.settle()
    (pin,) = app.moment.viewing.pins_for(app.dataset)
    assert pin.label.startswith("degree 1, λ = 0.01")
    spot = line[len(line) // 8]
    purple = app.colour_at(*spot)
    assert purple.green() < 140 < purple.blue()
    app.push("clearPinsButton")
    app.settle()
    assert app.colour_at(*spot) != purple


def test_more_data_closes_the_gap(start):
    app = example(start, "microchips", sampleSize=60, lambda_=0.01)
    chart, before = app.show("learningCurve").chart, app.dataset.X

    def gap():
        training, validation = chart.curves
        return validation.y[-1] - training.y[-1]

    wide = gap()
    for _ in range(4):
        app.push("morePointsButton")
    assert app.settle()["rows"] == 960
    assert np.array_equal(app.dataset.X[:60], before)
    assert len(np.unique(app.dataset.X, axis=0)) == 960
    assert gap() < wide / 4


def test_terms_and_inputs_switch_off_and_the_degree_sweep_finds_two(start):
    app = example(start, "xor", degree=2)
    assert app.settle()["accuracy"] > 0.9
    without = app.switch_term("x₁x₂")
    assert "x1*x2" not in without["terms"]
    assert without["accuracy"] < 0.7
    app.switch_term("x₁x₂")
    menu = app.find("inputs").menu()
    menu.aboutToShow.emit()
    menu.actions()[1].trigger()
    assert app.settle()["terms"] == ["intercept", "x1", "x1^2"]
    app.press("Ctrl+Z")
    app.type("degree", 1)
    app.show("degreeSweep")
    assert "degree 2." in app.text("degreeSweepCaption")
    assert app.click_plot("degreeSweepPlot", 2.1, 0.3)["settings"]["degree"] == 2


def test_lambda_shrinks_the_weights_and_the_sweep_has_a_best_between_the_ends(start):
    app = example(start, "microchips", lambda_=0.01)
    app.push("scaledWeights")
    sizes = []
    for end in (0.3, 0.4, 0.5):
        app.slide("lambdaSlider", end - 0.05, end)
        app.settle()
        sizes.append(np.linalg.norm(app.moment.fit.weights_at()[0, 1:]))
        cost, loss, penalty = numbers(app.text("weightsCaption"))
        assert penalty == pytest.approx(
            app.settings.lam / (2 * app.moment.outcome.training.rows) * sizes[-1] ** 2, rel=1e-3
        )
        assert cost == pytest.approx(loss + penalty, abs=2e-4)
    assert sizes[0] > sizes[1] > sizes[2] < sizes[0] / 3
    view = app.show("lambdaSweep")
    training, validation = view.chart.curves
    best, trials = validation.marked, view.trials
    assert validation.y[0] > 2 * validation.y[best] < validation.y[-1]
    assert training.y[0] < training.y[best] < training.y[-1]
    assert len(view.paths.curves) == 27
    adopted = app.click_plot("lambdaSweepPlot", validation.x[best], 0.3)
    assert adopted["settings"]["lambda"] == trials[best].value
    assert view.trials is trials
    app.type("lambda", "1e10")
    negatives, positives = np.bincount(app.dataset.y[~app.moment.experiment.held_out].astype(int))
    assert theta(app) == pytest.approx([np.log(positives / negatives)] + [0] * 27, abs=1e-6)
    assert len(app.boundary()) == 0
    assert "Only the intercept is left" in app.text("verdict")


def test_a_sweep_draws_as_it_goes_and_can_be_cancelled(start, qtbot):
    app = example(start, "moons", sampleSize=20_000, degree=6)
    view = app.find("lambdaSweepView")
    with qtbot.waitSignal(view.query.updated, check_params_cb=lambda: len(view.trials) > 1):
        app.show("lambdaSweep", settle=False)
    app.push("lambdaSweepCancel")
    app.settle()
    assert 1 < len(view.chart.curves[0].x) < len(view.values)
    assert app.text("lambdaSweepCaption") == "Cancelled."


def test_penalising_the_intercept_matters_on_raw_inputs_only(start):
    app = example(start, "exams", lambda_=1)
    app.push("moreModel")

    def change():
        before = app.moment.fit.predict_proba(app.dataset.X)
        app.push("penaliseIntercept")
        app.settle()
        after = app.moment.fit.predict_proba(app.dataset.X)
        app.push("penaliseIntercept")
        app.settle()
        return np.abs(after - before).max()

    assert change() < 0.02
    app.push("scale")
    app.settle()
    assert change() > 0.3


@pytest.mark.parametrize("optimizer", ["gd", "cg", "bfgs", "lbfgs", "newton", "normal"])
def test_house_prices_by_every_optimizer_match_the_normal_equation(start, optimizer):
    app = example(start, "houses", lambda_=1, heldOut=0)
    app.choose("optimizer", optimizer)
    assert app.settle()["status"] == "converged"
    x, y = app.dataset.X[:, 0], app.dataset.y
    u = (x - x.mean()) / x.std()
    X = np.column_stack([np.ones_like(u), u, (u**2 - 1) / np.std(u**2)])
    expected = np.linalg.inv(X.T @ X + np.diag([0, 1, 1])) @ X.T @ y
    assert app.moment.fit.weights_at()[0] == pytest.approx(expected, rel=1e-5)
    worst = np.abs(X @ expected - y).argmax()
    halfway = app.colour_at(x[worst], (y[worst] + X[worst] @ expected) / 2)
    assert halfway.red() > halfway.green() + 30


def test_two_drawn_points_cannot_fix_a_cubic_until_lambda_does(start):
    app = start()
    app.push("newOneInputNumber")
    app.settle()
    app.click(-0.5, 0)
    app.click(0.5, 1)
    assert theta(app) == pytest.approx([0.5, 1], abs=0.01)
    app.type("degree", 3)
    assert app.settle()["status"] == "underdetermined"
    assert "XᵀX is singular (rank 2 of 4)" in app.text("verdict")
    app.push("remedy")
    assert (app.settle()["status"], app.settings.lam) == ("converged", 1)


def test_a_number_can_be_drawn_over_two_inputs(start):
    app = start()
    app.push("newTwoInputsNumber")
    app.settle()
    app.click(0, 0)
    app.type("newValue", 3)
    app.click(1, 0)
    app.click(0, 1)
    assert theta(app) == pytest.approx([1, 2, 2], abs=0.02)


def test_one_switch_changes_the_notation_everywhere(start):
    app = start()
    app.push("showEquation")
    app.push("probeTool")
    app.settle()
    assert "h_θ" in app.find("formulas").accessibleDescription()
    assert all(picture.isValid() for _, picture in app.find("formulas").pictures)
    assert len(app.find("formulas").pictures) == 4
    app.push("notation")
    texts = probe(app)
    for name in ("loss", "costMap", "step", "race", "lambdaSweep", "metrics", "weights"):
        app.show(name)
    texts += [row[0] for row in app.cells("weights")] + [app.find("fullEquationText").toPlainText()]
    texts += [c.title for plot in ("costPlot", "lossPlot") for c in app.find(plot).curves]
    texts += [app.find("mapAcross").currentText(), app.find("formulas").accessibleDescription()]
    for kind in (QLabel, QAbstractButton, QAction):
        texts += [each.text() for each in app.window.findChildren(kind)]
    texts += [each.toolTip() for each in app.window.findChildren(QWidget)]
    assert [text for text in texts if re.search(r"θ|theta|\bh\b", text)] == []
    assert {"COST J(w, b)", "Penalise b"} <= set(texts)
