import numpy as np
import pytest

from tests.lessons.blackboard import crossing, h_at, is_done, points


def test_why_not_a_straight_line(attend):
    room = attend("line")
    app = room.app

    report = room.scene("A yes-or-no question")
    first, (X, y) = app.moment.fit, points(app)
    room.says("Ten made-up tumours", "falls at 3.5 cm, and all ten are right")
    assert first.theta == pytest.approx(np.linalg.lstsq(X, y)[0])
    assert crossing(first, 0.5) == pytest.approx(3.5, abs=0.01)
    assert (report["rows"], report["accuracy"], report["status"]) == (10, 1, "converged")

    report = room.scene("Two easy cases")
    room.says("14 and 16 cm. Both are malignant, just as our rule says")
    assert (app.dataset.X[10:, 0].tolist(), app.dataset.y[10:].tolist()) == ([14, 16], [1, 1])
    assert h_at(first, 14, 16).min() > 0.5
    room.says("moves right, past 5 cm, and two malignant tumours (ringed) are now called benign")
    assert 5 < crossing(app.moment.fit, 0.5) < 5.2
    assert report["confusion"] == [[6, 0], [2, 4]]
    assert app.moment.viewing.pins[0].run.fit.theta == pytest.approx(first.theta)

    room.scene("Punished for being too right")
    fit, (X, y) = app.moment.fit, points(app)
    room.says(r"At 14 cm the first line says $h \approx 3$", "a miss of 2, in red")
    assert (len(y), app.dataset.classes) == (12, ())  # a number has its residuals drawn
    assert app.canvas.view.top > h_at(fit, 16)
    assert fit.theta == pytest.approx(first.theta, abs=1e-3)
    assert h_at(fit, 14) == pytest.approx([3], abs=0.1)
    room.says(r"mean of $\frac{1}{2}(h - y)^2$", "over 90 % of $J$")
    losses = (X @ fit.theta - y) ** 2 / 2
    assert fit.cost == pytest.approx(losses.mean())
    assert losses[10:].sum() > 0.9 * losses.sum()

    room.scene("Your turn: patch it")
    room.says("all 12 tumours right", "at 16 cm it is above 1")
    assert room.solve()["confusion"] == [[6, 0], [0, 6]]
    assert h_at(app.moment.fit, 16) > 1
    room.says("only just")
    for threshold, works in ((0.36, False), (0.38, True), (0.42, True), (0.44, False)):
        app.type("threshold", threshold)
        assert is_done(app) == works

    report = room.scene("Bend the line")
    line, bent = (panel.fit for panel in room.panels)
    room.says("stays between 0 and 1", "all but 1, so they cost next to nothing")
    assert (report["accuracy"], report["status"]) == (1, "converged")
    assert h_at(bent, -100, 14, 16, 100) == pytest.approx([0, 1, 1, 1], abs=1e-9)
    assert [app.text(name) for name in ("leftScore", "middleScore")] == [
        "83.3 % right, training",  # and no J, by which the line would seem the better
        "100 % right, training",
    ]
    room.says("the line follows it, and the S stays put")
    app.drag((16, 1), (9, 1))
    app.settle()
    assert crossing(room.panels[0].fit, 0.5) < crossing(line, 0.5) - 0.2
    assert room.panels[1].fit.theta == pytest.approx(bent.theta, rel=1e-4)
