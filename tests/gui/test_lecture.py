"""One journey for each idea of the lecture. Each asserts the effect that a student should see."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget
from scipy.special import expit

A = "1,0\n2,1\n3,0\n4,1\n"
TWO_HOLLOWS = "1,0\n2,0\n3,0\n4,1\n5,0\n6,1\n7,1\n8,1\n30,0\n"


def example(start, key, **typed):
    app = start()
    app.push(f"example-{key}")
    app.settle()
    for name, text in typed.items():
        app.type(name.rstrip("_"), text)
    app.settle()
    return app


def theta(app):
    return np.array(app.settle()["fits"][0]["theta"])


def numbers(text):
    return [float(n.replace("−", "-")) for n in re.findall(r"−?\d+\.?\d*(?:e[-−]?\d+)?", text)]


def probe(app):
    app.settle()
    return app.canvas.layers.probe(app.moment).lines()


def test_an_outlier_drags_the_line_but_not_the_sigmoid(start):
    app = start()
    app.push("newOneInput")
    app.settle()
    app.draw("1", (-1.0, 0), (-0.9, 0), (-0.8, 0))
    app.draw("2", (-0.7, 1), (-0.6, 1), (-0.5, 1))
    app.type("lambda", 0)
    app.choose("model", "linear")
    assert app.settle()["accuracy"] == 1
    assert app.boundary()[0, 0] == pytest.approx(-0.75, abs=0.005)
    app.click(-0.3, 1)
    app.drag((-0.3, 1), (1.1, 1))
    assert app.settle()["accuracy"] < 1
    assert app.boundary()[0, 0] > -0.7
    app.choose("model", "logistic")
    app.type("lambda", 0.01)
    assert app.settle()["accuracy"] == 1
    assert app.boundary()[0, 0] == pytest.approx(-0.75, abs=0.005)


def test_the_tumours_leave_room_for_an_outlier(start):
    app = example(start, "tumours")
    app.choose("model", "linear")
    app.settle()
    crossing, top = app.boundary()[0, 0], app.canvas.view.top
    for _ in range(6):
        app.press("-")
    app.draw("2", (16, 1))
    app.settle()
    assert app.canvas.view.top == top
    assert app.boundary()[0, 0] > crossing + 0.4


def test_the_worked_crossings_of_a_line_through_labels(start, table):
    rows = "1,0\n2,0\n3,0\n4,1\n5,1\n6,1\n"
    line = ("--model", "linear")
    assert start(table(rows), *line).boundary()[0, 0] == pytest.approx(3.5)
    app = start(table(rows + "30,1\n"), *line)
    assert app.boundary()[0, 0] == pytest.approx(4.4955, abs=1e-4)
    assert np.flatnonzero(app.moment.outcome.wrong).tolist() == [3]
    app = start(table(rows + "30,1\n"), "--lambda", 1, "--no-scale")
    assert app.boundary()[0, 0] == pytest.approx(3.5, abs=1e-4)


def test_the_probe_goes_from_x_to_the_prediction(start, table):
    app = start(table(A))
    app.push("probeToolButton")
    app.type("probeSpot", "3")
    assert probe(app) == [
        "x = 3",
        "z = θᵀx = −2.27 + 0.9082·3 = 0.4541",
        "h = g(z) = 0.612",
        "P(y = 1) = 0.612,  P(y = 0) = 0.388",
        "h ≥ 0.5, so predict y = 1",
    ]
    app.hover(*app.on_plot("canvas", 1.5, 0.5))
    assert numbers(probe(app)[2]) == pytest.approx([expit(-2.270461 + 0.908184 * 1.5)], abs=0.002)
    assert probe(app)[-1].endswith("predict y = 0")
    app.click(2, 0.5)
    assert len(app.dataset) == 4


def test_the_probe_on_the_exam_scores_of_the_course(start, reference_data):
    app = start(reference_data / "course/ex2data1.txt")
    app.press("Q")
    app.type("probeSpot", "(45, 85)")
    assert "h = g(z) = 0.776" in probe(app)


def test_the_threshold_moves_the_confusion_counts_with_no_refit(start, table):
    app = start(table(A))
    app.show("metrics")
    fit = app.moment.fit
    assert app.cells("trainingConfusion") == [["is 0", "1", "1"], ["is 1", "1", "1"]]
    app.type("threshold", 0.7)
    app.settle()
    assert app.cells("trainingConfusion") == [["is 0", "2", "0"], ["is 1", "1", "1"]]
    assert app.moment.fit is fit


def test_weights_by_hand_make_a_line_and_a_circle_with_no_points(blank):
    for term, value in (("θ₀", -3), ("x₁", 1), ("x₂", 1)):
        report = blank.set_weight(term, value)
    assert (report["status"], report["fits"][0]["theta"]) == ("manual", [-3, 1, 1])
    assert len(blank.boundary()) > 50
    assert blank.boundary().sum(axis=1) == pytest.approx(3)
    assert not blank.find("hint").isVisible()
    blank.type("degree", 2)
    assert theta(blank).tolist() == [-3, 1, 1, 0, 0, 0]
    for term, value in (("θ₀", -1), ("x₁", 0), ("x₂", 0), ("x₁²", 1), ("x₂²", 1)):
        blank.set_weight(term, value)
    assert np.hypot(*blank.boundary().T) == pytest.approx(1, abs=1e-3)


def test_drag_a_weight_against_the_best_cost_then_train_on(start, table):
    app = start(table(A), "--optimizer", "gd", "--no-scale")
    best, bar = theta(app), app.weight_cell("x₁", 1).center()
    app.sweep(app.find("weights").viewport(), bar, bar + QPoint(30, 0))
    dragged = theta(app)
    assert dragged[0] == best[0]
    assert dragged[1] > best[1] + 0.2
    h = expit(dragged[0] + dragged[1] * np.arange(1, 5))
    cost = -np.mean(np.log([1 - h[0], h[1], 1 - h[2], h[3]]))
    assert numbers(app.text("verdict"))[:2] == pytest.approx([cost, 0.5869], abs=1e-3)
    app.push("remedy")
    assert theta(app) == pytest.approx(best, abs=1e-4)
    assert app.moment.fit.thetas_at(0)[0].tolist() == dragged.tolist()
    app.press("Ctrl+Z")
    app.press("Ctrl+Z")
    assert theta(app).tolist() == best.tolist()


def test_weights_by_hand_stay_with_their_classes(start):
    app = example(start, "three")
    thetas = {fit["positive"]: fit["theta"] for fit in app.settle()["fits"]}
    app.push("byHand")
    app.push("removeClass")
    assert theta(app).tolist() == thetas["2"]
    app.push("swapPositive")
    assert (-theta(app)).tolist() == thetas["2"]


def test_a_fit_that_the_datas_units_cannot_hold_is_not_taken_in_hand(start, table):
    rows = "".join(f"{2000 + x},{np.sin(x)}\n" for x in range(11))
    app = start(table(rows), "--degree", 6)
    app.push("byHand")
    assert app.settle()["rmse"] == pytest.approx(0.026889, abs=1e-6)
    assert "too far from zero" in app.text("verdict")


def test_every_point_lies_on_its_loss_curve_and_can_be_sized_by_it(start, table):
    app = start(table(A))
    chart = app.show("loss").chart
    h = expit(-2.270461 + 0.908184 * np.arange(1, 5))
    likelihoods = np.array([1 - h[0], h[1], 1 - h[2], h[3]])
    assert chart.spots == pytest.approx(np.array([h, -np.log(likelihoods)]), abs=1e-5)
    assert f"is {likelihoods.prod():.3g}" in app.text("lossCaption")
    assert [curve.title for curve in chart.curves if curve.title][-1] == "½(h − y)²"
    app.push("sizeByLoss")
    app.settle()
    points = app.canvas.layers.points(app.moment, app.canvas.view, app.canvas.theme)()
    easy, hard, *_ = points.sizes(app.moment)
    assert hard > 1.4 * easy


def test_pointing_at_a_point_or_a_term_lights_it_in_the_other_views(start, table):
    app = start(table(A))
    equation = app.find("equation")
    app.hover(equation, equation.boxes()[2][1].center())
    assert [row.row() for row in app.find("weights").selectionModel().selectedRows()] == [1]
    plain = equation.grab().toImage()
    app.hover(app.find("weights").viewport(), app.weight_cell("θ₀", 0).center())
    assert app.moment.viewing.term == ()
    assert equation.grab().toImage() != plain
    chart = app.show("loss").chart
    app.hover(*app.on_plot("canvas", 4, 1))
    assert chart.lit == 3
    beside = 1 + 13 / (app.pixel(2, 0) - app.pixel(1, 0)).x()
    assert app.colour_at(beside, 0).lightness() > 150
    app.hover(*app.on_plot("lossPlot", *chart.spots[:, 0]))
    assert app.colour_at(beside, 0).lightness() < 100


@pytest.mark.parametrize("optimizer", ["gd", "auto"])
def test_two_starts_end_apart_with_squared_error_and_together_with_log_loss(
    start, table, optimizer
):
    app = start(table(TWO_HOLLOWS), "--model", "logistic-squared", "--optimizer", optimizer)
    chart = app.show("costMap").chart
    assert "All of J" in app.text("costMapCaption")
    assert "2 separate hollows" in app.text("costMapCaption")

    def ends():
        for spot in ((-1, -1), (3, 6)):
            app.click_plot("costMap", *spot)
            assert chart.path[0] == pytest.approx(spot, abs=0.1)
            yield theta(app)

    near, far = ends()
    assert near == pytest.approx([-0.044, -0.023], abs=1e-3)
    assert far == pytest.approx([-4.131, 0.918], abs=1e-3)
    app.choose("model", "logistic")
    app.settle()
    chart.zoomed.emit(0.4)
    app.settle()
    near, far = ends()
    assert near == pytest.approx(far, abs=1e-4)


def test_a_map_of_two_among_many_parameters_is_marked_as_a_slice(start):
    app = start()
    chart = app.show("costMap").chart
    app.choose("mapUp", "6")
    app.settle()
    assert "slice" in app.text("costMapCaption")
    assert chart.path[-1] == pytest.approx(app.moment.fit.weights_at()[0, [0, 6]])


def test_the_present_step_in_numbers(start, table):
    app = start(table(A), "--no-scale", "--lambda", 2)
    app.show("step")
    app.push("useGradientDescent")
    app.settle()
    app.type("alpha", 0.1)
    app.settle()
    app.push("rewind")
    app.push("step")
    app.wait_until(lambda: app.moment.step == 1)
    app.settle()
    x, y = np.arange(1, 5), np.array([0, 1, 0, 1])
    gradient = np.mean((expit(0.025 * x) - y) * x)
    assert numbers(app.text("stepRule"))[-1] == 0.95
    shown = numbers(" ".join(app.cells("stepTable")[1][1:]))
    assert shown == pytest.approx([0.025, gradient, 0.025 * 0.95 - 0.1 * gradient], rel=1e-4)


def test_alpha_crawls_or_diverges_and_scaling_turns_the_valley_into_a_bowl(start, table):
    app = start(table("101,0\n102,1\n103,0\n104,1\n"), "--optimizer", "gd", "--no-scale")
    chart = app.show("costMap").chart

    def elongation():
        low = np.argwhere(chart.map.heights < 0.25)
        narrow, wide = np.sqrt(np.linalg.eigvalsh(np.cov(low.T)))
        return wide / narrow

    assert app.settle()["status"] == "iteration_limit"
    assert elongation() > 10
    app.push("scale")
    assert app.settle()["status"] == "converged"
    assert elongation() < 1.3
    for alpha, status in ((0.001, "iteration_limit"), (30, "diverged")):
        app.type("alpha", alpha)
        assert app.settle()["status"] == status


def test_newton_wins_the_race_and_gradient_descent_comes_last(start):
    app = start()
    chart = app.show("race").chart
    rows = app.cells("raceTable")
    assert [row[2] for row in rows] == ["converged"] * 5
    steps = {row[0]: int(row[1].replace(",", "")) for row in rows}
    assert (min(steps, key=steps.get), max(steps, key=steps.get)) == ("Newton", "Gradient descent")
    assert len({round(curve.y[0], 9) for curve in chart.curves}) == 1
    assert all(curve.y[-1] < -11 for curve in chart.curves)
    app.choose("raceMeasure", "evaluations")
    assert int(app.cells("raceTable")[1][1]) > 1.3 * steps["Conjugate gradient"]
    app.choose("raceMeasure", "seconds")
    assert app.cells("raceTable")[0][1].endswith(" ms")
    app.type("alpha", 200)
    app.settle()
    assert app.cells("raceTable")[0][2] == "diverged"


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
    assert app.text("trainingScore") == "66.7%"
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
    app.push("resampleButton")
    grid = np.random.default_rng(0).uniform((-1.3, -0.8), (2.3, 1.4), (2000, 2))

    def disagreement():
        app.settle()
        _, fits = app.canvas.layers.resamples
        assert len(fits) == 20
        return np.var([fit.predict(grid) for fit in fits], axis=0).mean()

    steady = disagreement()
    app.type("degree", 10)
    assert disagreement() > 1.5 * steady
    app.push("resampleButton")
    app.settle()
    (pin,) = app.canvas.layers.pins(app.moment)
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
    with qtbot.waitSignal(view.analyst.updated, check_params_cb=lambda: len(view.trials) > 1):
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
    app.push("rawTerms")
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
    assert r"h_\theta" in app.find("formulas").accessibleDescription()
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
