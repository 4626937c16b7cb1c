import numpy as np
import pytest

from tests.lessons.blackboard import crossing, h_at, is_done, slope


def test_the_sigmoid_probability_and_the_threshold(attend):
    room = attend("sigmoid")
    app = room.app

    room.scene("From any number to a probability")
    room.says("$g(z) = 1/(1 + e^{-z})$", "$g(0) = 0.5$", "you see $g$ itself")
    z = np.arange(-6, 7)
    assert h_at(app.moment.fit, *z) == pytest.approx(1 / (1 + np.exp(-z)))
    assert app.canvas.view.left < -6 < 6 < app.canvas.view.right

    room.scene("Double the weights")
    before, after = app.moment.viewing.pins[0].run.fit, app.moment.fit
    room.says("g({-5} + x)", "g({-10} + 2x)", "Still at 5 hours", "twice as steep there")
    assert [*before.theta, *after.theta] == pytest.approx([-5, 1, -10, 2])
    assert [*h_at(before, 5), *h_at(after, 5)] == pytest.approx([0.5, 0.5])
    assert slope(lambda x: h_at(after, x), 5) == pytest.approx(
        2 * slope(lambda x: h_at(before, x), 5)
    )

    report = room.scene("What does 0.8 mean?")
    hours, passed = app.dataset.X[:, 0], app.dataset.y
    assert report["status"] == "converged"
    room.says("$h = 0.8$ at 8 hours")
    assert h_at(app.moment.fit, 8, 2, 5) == pytest.approx([0.8, 0.2, 0.5], abs=0.01)
    room.says("studied for 8 hours failed", "four of those five")
    assert passed[hours == 8].tolist() == [0]
    groups = (passed[abs(hours - middle) < 1] for middle in (8, 2, 5))
    assert [(group.sum(), len(group)) for group in groups] == [(4, 5), (1, 5), (2, 4)]
    room.says("In every group the share that passed meets the curve")
    drawn = app.canvas.explainer.explanation.training
    assert [*zip(drawn.positives, drawn.sizes, strict=True)] == [(1, 5), (2, 4), (4, 5)]
    assert drawn.observed == pytest.approx(h_at(app.moment.fit, *drawn.spans.mean(0)), abs=0.01)

    room.scene("From a probability to a decision")
    room.says(
        "demand 0.8, or settle for 0.2", r"Only the boundary. All three have the same $\theta$"
    )
    assert [panel.settings.threshold for panel in room.panels] == [0.2, 0.5, 0.8]
    for panel in room.panels:
        assert panel.fit.theta == pytest.approx(app.moment.fit.theta)
    passes = [panel.outcome.training.confusion[:, 1].sum() for panel in room.panels]
    assert passes[0] > passes[1] > passes[2]
    assert app.boundary()[:, 0] == pytest.approx(crossing(app.moment.fit), abs=0.01)

    report = room.scene("Your turn: miss no cancer")
    room.says("at least 65 %", "No cancer is missed", "four false alarms instead of one")
    assert report["confusion"] == [[9, 1], [2, 7]]
    assert room.solve()["confusion"] == [[6, 4], [0, 9]]
    for threshold, works in ((0.05, False), (0.12, True), (0.19, True), (0.25, False)):
        app.type("threshold", threshold)
        assert is_done(app) == works
        assert not works or app.settle()["confusion"][0][1] == 4
