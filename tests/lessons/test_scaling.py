import numpy as np
import pytest
from scipy.special import expit as g
from sklearn.linear_model import LogisticRegression

from tests.lessons.blackboard import curvatures, is_done, path_of, points


def standardised(X):
    return np.column_stack([X[:, 0], (X[:, 1:] - X[:, 1:].mean(axis=0)) / X[:, 1:].std(axis=0)])


def test_feature_scaling(attend):
    room = attend("scaling")
    app = room.app

    report = room.scene("An easy problem?")
    fit, (loans, repaid) = app.moment.fit, points(app)
    room.says(
        "incomes run up to 80,000 and years up to 10", "2,000 steps", "too small to overshoot"
    )
    assert loans[:, 1:].max(axis=0) == pytest.approx([80_000, 10], rel=0.06)
    assert (fit.iterations[-1], report["status"]) == (2000, "iteration_limit")
    assert np.diff(fit.costs[0]).max() < 0
    assert " 0 x" not in "".join(app.find("equation").parts())  # these weights are merely small
    room.says("none in sight: it says that everyone repays", "$J$ looks settled")
    assert (len(app.boundary()), report["confusion"]) == (0, [[0, 12], [0, 12]])
    assert np.ptp(fit.costs[0, 10:]) < 1e-4
    room.says("A straight line would do well")
    Z = standardised(loans)[:, 1:]
    best = LogisticRegression(C=1e12, tol=1e-10).fit(Z, repaid)
    assert best.score(Z, repaid) > 0.8

    report = room.scene("A narrow valley")
    slow, (X, _) = app.moment.fit, points(app)
    room.says("one input, up to 10", "steep one way and flat the other", "then creeps")
    room.tilted("costMap")
    flat, steep = curvatures(slow.theta, X)
    assert (9 < X[:, 1].max() <= 10, steep > 100 * flat) == (True, True)
    strides = np.hypot(*np.diff(path_of(slow)[:20], axis=0).T)
    assert strides[-1] < strides[0] / 3
    assert report["status"] == "converged"

    report = room.scene("Just take longer steps?")
    room.says(r"over 4,000 steps at $\alpha = 0.1$", r"$\alpha = 1$?")
    assert (slow.iterations[-1] > 4000, slow.alpha, app.moment.fit.alpha) == (True, 0.1, 1)
    room.says("from wall to wall, and never settles", "the steepest direction limits it")
    room.tilted("costMap")
    assert app.moment.viewing.angle == (-75, 35)  # as before, though the question hid the valley
    moves = np.sign(np.diff(path_of(app.moment.fit)[:, 1]))
    assert (moves[1:] != moves[:-1]).mean() > 0.6
    assert slow.alpha < 2 / steep < 1
    assert report["status"] == "diverged"

    report = room.scene("Reshape the valley")
    fit, Z = app.moment.fit, standardised(X)
    room.says(r"$(x - \mu)/\sigma$", "nearly round bowl", r"$\alpha = 1$", "about 100 steps")
    room.tilted("costMap")
    weights = fit.parameters_at()[0]
    assert Z @ weights == pytest.approx(X @ fit.theta)
    flat, steep = curvatures(weights, Z)
    assert steep < 2 * flat
    assert (fit.alpha, fit.iterations[-1], fit.status) == (
        1,
        pytest.approx(100, abs=10),
        "converged",
    )

    room.scene("Your turn: rescue the loans")
    room.says("within 500 steps", r"See how far $\alpha$ alone gets you")
    for alpha in (3e-9, 1e-5, 3):
        app.type("alpha", alpha)
        assert not is_done(app)
    app.push("scale")
    assert is_done(app)
    app.press("0")
    app.settle()
    room.solve()
    room.says("the years count at last")
    assert app.moment.fit.parameters_at()[0, 1:] == pytest.approx(best.coef_[0], rel=1e-3)
    assert best.coef_[0, 1] > 1

    report = room.scene("Did we change the answer?")
    scaled, raw = (panel.fit for panel in room.panels)
    room.says("the same curve and the same $J$", "changed the journey")
    assert (raw.options.scale, scaled.options.scale, scaled.options.lam) == (False, True, 0)
    assert raw.status == scaled.status == "converged"
    assert g(X @ raw.theta) == pytest.approx(g(X @ scaled.theta), abs=1e-4)
    assert raw.cost == pytest.approx(scaled.cost)
    app.press("L")
    app.wait_until(lambda: app.moment.step == -1)
    assert app.text("middleScore").endswith(f"step {raw.iterations[-1]:,}")
    assert app.text("iteration").endswith(f"of {raw.iterations[-1]:,}")
    assert raw.iterations[-1] > 50 * scaled.iterations[-1]
