"""The pictures that explain: what each shows, and that it follows the rest of the window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from scipy.special import expit as g
from sklearn.calibration import calibration_curve

from logreg_gui.ui.canvas.captions import panel_title
from logreg_gui.ui.look.theme import LIGHT
from tests.gui.lecture.board import numbers
from tests.gui.test_exporting import texts_in

x = np.array([1, 1.5, 2, 4, 4.5, 5, 7, 7.5, 8.0])
y = np.array([0, 0, 1, 0, 1, 1, 1, 0, 1])
X = np.column_stack([np.ones(9), x])
BLUE, ORANGE = (LIGHT.class_colour(style) for style in (0, 1))
WHITE = QColor("white")


def csv(x, y):
    return "x,y\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True))


@pytest.fixture
def opened(start, table):
    def opened(*options, rows=(x, y)):
        app = start(table(csv(*rows)), "--no-scale", *options)
        app.push("lightTheme")
        return app

    return opened


def card(app):
    app.settle()
    return app.canvas.explainer.card()


def rewind(app):
    app.settle()
    app.push("rewind")
    app.wait_until(lambda: app.moment.step == 0)
    app.settle()


def has(app, colour, *spot, plot="canvas"):
    """Whether that colour is within two pixels of a spot."""
    viewport, pixel = app.on_plot(plot, *spot)
    image = viewport.grab().toImage()
    around = (pixel + QPoint(across, down) for across in range(-2, 3) for down in range(-2, 3))
    found = np.array([image.pixelColor(p * image.devicePixelRatio()).getRgb() for p in around])
    return np.abs(found - colour.getRgb()).max(axis=1).min() < 40


def test_stems_reach_the_curve_and_the_product_follows_theta_by_hand(opened):
    app = opened("--theta=-2,0.5", rows=(x[:8], y[:8]))
    app.push("explainLikelihood")
    h = g(-2 + x[:8] / 2)
    assert numbers(card(app).result) == pytest.approx([np.where(y[:8], h, 1 - h).prod()], rel=5e-3)
    assert has(app, ORANGE, 2, 0.9)  # the stem, from the point at 1
    assert has(app, ORANGE, 2.05, h[2] / 2)  # the wide bar, from the curve to 0
    assert not has(app, ORANGE, 2.15, 0.6)
    assert has(app, BLUE, 7.55, (1 + h[7]) / 2)
    app.set_weight("x", 0)
    h = g(-2)
    assert numbers(card(app).result) == pytest.approx([(h * (1 - h)) ** 4], rel=5e-3)
    width = app.canvas.view.width
    app.push("explainLikelihood")
    assert card(app) is None
    assert not has(app, ORANGE, 2, 0.6)
    assert app.canvas.view.width > 1.4 * width


def test_the_pulls_of_the_training_points_and_the_penalty_follow_the_timeline(opened):
    app = opened("--optimizer", "gd", "--alpha", 0.2, "--lambda", 3)
    app.type("heldOut", 25)
    app.push("explainGradient")
    assert card(app).result == "−∇J ≈ (0, 0)"
    rewind(app)
    app.push("step")
    app.wait_until(lambda: app.moment.step == 1)
    kept = ~app.moment.experiment.held_out
    (theta,) = app.moment.fit.thetas_at(1)
    pull = ((y - g(X @ theta))[kept] @ X[kept] - [0, 3 * theta[1]]) / kept.sum()
    assert 0 < kept.sum() < 9
    assert numbers(card(app).result) == pytest.approx(pull, rel=5e-3)
    for row in range(9):
        middle = x[row], (y[row] + g(X[row] @ theta)) / 2
        assert has(app, ORANGE if y[row] else BLUE, *middle) == kept[row]


def test_each_group_is_filled_to_its_observed_share(opened):
    app = opened()
    app.push("explainCalibration")
    h = g(X @ app.settle()["fits"][0]["theta"])
    observed, predicted = calibration_curve(y, h, n_bins=3, strategy="quantile")
    assert numbers(card(app).result) == [round(np.abs(observed - predicted).mean(), 2)]
    for left, share in zip((1, 4, 7), observed, strict=True):
        assert has(app, ORANGE, left - 0.1, share)
        below, above = (app.colour_at(left - 0.1, level) for level in (0.1, 0.9))
        assert (below.hslSaturation() > 100, above.hslSaturation() > 100) == (True, False)


def test_a_step_that_raises_the_cost_is_red_and_is_seen_from_the_side(opened, tmp_path):
    app = opened("--optimizer", "gd", "--alpha", 2, "--max-iterations", 6)
    app.push("overshoot")
    rewind(app)
    chart = app.find("costMap")
    new = 2 * X.T @ (y - 0.5) / 9
    after = np.mean(np.logaddexp(0, X @ new) - y * (X @ new))
    assert numbers(chart.overshoot.card().result) == pytest.approx([np.log(2), after], rel=5e-3)
    assert "lands higher" in chart.overshoot.card().note
    assert has(app, QColor(LIGHT.wrong), *0.6 * new, plot="costMap")
    app.pick_file("viewFigure", tmp_path / "f.svg")
    assert {chart.overshoot.card().result, "α = 2"} <= set(texts_in(tmp_path / "f.svg"))
    app.type("alpha", 0.05)
    rewind(app)
    assert "stops short" in chart.overshoot.card().note
    app.choose("optimizer", "newton")
    app.settle()
    assert "Choose gradient descent" in chart.overshoot.card().note


def test_the_grid_stands_on_the_ticks(blank):
    blank.push("lightTheme")
    blank.settle()
    assert blank.colour_at(0, -0.63) == WHITE
    blank.push("grid")
    blank.settle()
    assert has(blank, QColor("#999999"), 0, -0.63)
    assert blank.colour_at(0.27, -0.63) == WHITE


def test_it_is_saved_exported_and_hidden_with_the_fit(opened, start, tmp_path):
    app = opened()
    for name in ("grid", "overshoot", "explainCalibration"):
        app.push(name)
    shown = card(app)
    app.pick_file("canvasFigure", tmp_path / "f.svg")
    assert {shown.result, "2 of 3", "observed share"} <= set(texts_in(tmp_path / "f.svg"))
    app.pick_file("saveAs", tmp_path / "f.logreg")
    app.press("G")
    assert (card(app).result, card(app).figure, app.canvas.explainer.explanation) == (
        "?",
        None,
        None,
    )
    app = start(tmp_path / "f.logreg")
    assert card(app).result == shown.result
    assert all(app.find(name).isChecked() for name in ("grid", "overshoot", "explainCalibration"))


def test_a_scene_that_asks_keeps_the_result_back(start):
    app = start()
    app.push("lesson-likelihood")
    assert card(app).result == "?"
    blue = app.canvas.theme.class_colour(0)
    assert (has(app, blue, 2, 0.1), has(app, blue, 2, 0.65)) == (True, False)
    app.press("PgDown")
    assert card(app).result == "L = 0.08"
    assert has(app, blue, 2, 0.65)


def test_other_data_gets_its_own_picture_or_a_reason(start):
    app = start()
    app.push("example-iris")
    app.settle()
    app.choose("model", "softmax")
    app.settle()
    app.push("explainLikelihood")
    kept = ~app.moment.experiment.held_out
    h = app.moment.fit.predict_proba(app.dataset.X)[kept, app.dataset.y[kept].astype(int)]
    assert numbers(card(app).result) == pytest.approx([h.prod()], rel=5e-3, abs=0)
    app.push("explainCalibration")
    assert "Press Z" in card(app).note
    app.push("alongZ")
    assert "Press Z" not in card(app).note
    app.push("example-houses")
    assert "no probabilities" in card(app).note
    app.push("new")
    assert "no points yet" in card(app).note


def test_many_rows_are_summed_on_a_worker(opened):
    random = np.random.default_rng(0)
    x = random.normal(size=26_000).round(3)
    y = (random.random(len(x)) < g(x)).astype(int)
    app = opened("--theta=1,-1", "--held-out", 0, rows=(x, y))
    app.push("explainGradient")
    errors = y - g(1 - x)
    assert numbers(card(app).result) == pytest.approx(
        [errors.mean(), errors @ x / len(x)], rel=5e-3
    )
    assert "sums several" in card(app).note


def go_to(app, key, index):
    app.push(f"lesson-{key}")
    app.settle()
    while app.moment.viewing.lesson.index < index:
        app.press("PgDown")
        app.settle()


@pytest.mark.parametrize(("key", "index"), [("descent", 5), ("scaling", 2), ("optimizers", 0)])
def test_a_question_about_descent_shows_the_ground_and_the_start_alone(start, key, index):
    app = start()
    go_to(app, key, index)
    chart, costs = app.find("costMap"), app.find("costPlot")
    assert chart.isVisible()
    assert chart.path.tolist() == app.moment.fit.thetas_at(0).tolist()
    assert (app.text("verdict"), app.find("remedy").isVisible()) == ("", False)
    assert not (app.find("iteration").isVisible() and "1,567" in app.text("iteration"))
    assert chart.overshoot.card().result == "?" if chart.overshoot else len(costs.curves[0].x) == 1
    app.press("PgDown")
    app.settle()
    assert len(chart.path) == len(app.moment.fit.iterations) > 10
    assert app.text("verdict")


def test_the_spot_that_a_question_is_about_is_marked_while_the_fit_is_hidden(start):
    app = start()
    app.push("lightTheme")
    go_to(app, "softmax", 0)
    assert app.moment.fit is None
    view = app.canvas.view
    assert has(app, QColor(LIGHT.ink), 5 * (view.right - view.left) / view.width, 0)


def test_a_panel_is_called_one_vs_all_before_its_fit_is_revealed(start):
    app = start()
    go_to(app, "softmax", 2)
    assert app.moment.fit is None
    assert panel_title(app.find("leftCanvas").moment, "model").endswith("one-vs-all")
    assert panel_title(app.moment, "model") == "Softmax regression"
