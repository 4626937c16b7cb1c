"""Outside lessons too, what is on the screen at one time agrees."""

import numpy as np
import pytest

from tests.gui.lecture.board import A, example, numbers

ONE_STEP_IS_BEST = "-3,0\n-2,0\n-1.5,0\n-1,0\n0.5,0\n-3.5,1\n-2.5,1\n2,1\n3.5,1\n4.5,1\n6,1\n"


def bars(app):
    """The size of each weight that has a bar, and the length of that bar."""
    app.settle()
    rows = app.find("weights").rows
    return np.abs([(row.number, row.length) for row in rows]).T


@pytest.mark.parametrize("switch", [None, "scale", "scaledWeights"])
@pytest.mark.parametrize("key", ["microchips", "houses"])
def test_a_shorter_bar_is_a_smaller_weight_whatever_lambda_is(start, key, switch):
    app = example(start, key)
    if switch:
        app.push(switch)
    seen = []
    for lam in (0.001, 0.1, 10, 1000, 0.1):
        app.type("lambda", lam)
        seen.append(bars(app))
    assert seen[-1].tolist() == seen[1].tolist()  # reached from above or from below
    weights, lengths = np.hstack(seen[:-1])
    order = np.argsort(weights)
    is_larger = np.diff(weights[order]) > 1e-9
    assert (np.diff(lengths[order])[is_larger] > 0).all()
    assert lengths.max() > 0.2


def guess(app, points):
    app.press("G")
    app.settle()
    app.sketch(points)
    app.press("G")
    app.settle()
    return app.text("judgement").splitlines()


def test_a_sketched_curve_is_scored_on_training_and_held_out_points_apart(start):
    app = example(start, "houses", degree=8)
    x, y, held = app.dataset.X[:, 0], app.dataset.y, app.moment.experiment.held_out
    lines = guess(app, [(x.min(), y.mean()), (x.max(), y.mean())])
    curve = np.polynomial.Polynomial.fit(x[~held], y[~held], 8)
    for line, rows in zip(lines, (~held, held), strict=True):
        errors = [np.sqrt(np.mean((h - y)[rows] ** 2)) for h in (y.mean(), curve(x))]
        assert numbers(line) == pytest.approx([rows.sum(), *errors], rel=0.02)
    label = app.find("judgement")
    assert label.height() >= 2 * label.fontMetrics().height()


@pytest.mark.parametrize(
    ("points", "right"),
    [
        ([(1, 0.1), (4, 0.9)], 2),
        ([(1, 0.1), (1.5, 0.5), (4, 0.9)], 3),
        ([(1, 0.9), (1.5, 0.5), (4, 0.1)], 1),
        ([(1.5, 0.1), (1.5, 0.9)], 3),
    ],
)
def test_over_one_input_a_sketch_is_the_curve_of_h_or_an_upright_boundary(
    start, table, points, right
):
    (line,) = guess(start(table(A)), points)
    assert f"the sketch gets {right} right" in line


def test_the_verdict_counts_the_mistakes_under_the_playhead(start, table):
    app = start(table("1,0\n2,0\n3,0\n4,1\n5,0\n6,1\n7,1\n"), "--optimizer", "gd")
    assert "iterations. 2 of 7 training points" in app.text("verdict")
    app.push("rewind")
    app.wait_until(lambda: app.moment.step == 0)
    app.settle()
    assert "Back at iteration 0: 4 of 7" in app.text("verdict")  # h = 0.5 predicts 1


def test_the_map_owns_up_to_a_plateau_below_its_minima(start, table):
    app = start(table(ONE_STEP_IS_BEST), "--model", "logistic-squared", "--no-scale")
    app.show("costMap")
    assert "2 local minima. J is lower still on a plateau" in app.text("costMapCaption")


def test_side_by_side_across_lambda_gives_the_loss_without_the_penalty(start):
    app = start()
    app.push("lesson-normal-equation")
    app.settle()
    app.press("PgDown")
    app.settle()
    for name in ("leftScore", "middleScore", "rightScore"):
        rmse, _, loss = numbers(app.text(name))
        assert loss == pytest.approx(rmse**2 / 2, rel=5e-3)


def test_a_point_that_is_enlarged_by_its_loss_does_not_hide_its_ring(start, table):
    app = start(table("".join(f"{x},{x > 10 or x == 1:d}\n" for x in range(21))))
    app.show("loss")
    app.push("sizeByLoss")
    app.settle()
    image, centre = app.canvas.viewport().grab().toImage(), app.pixel(1, 1)
    points = app.canvas.layers.points(app.moment, app.canvas.view, app.canvas.theme)()
    mark = points.sizes(app.moment).max()
    outside = range(mark * 2 // 3, mark)
    colours = [image.pixelColor(centre.x() + away, centre.y()) for away in outside]
    assert any(colour.red() > 2 * colour.green() for colour in colours)
