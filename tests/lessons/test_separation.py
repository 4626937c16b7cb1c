import numpy as np
import pytest
from scipy.special import expit

from logreg_gui.model import fit
from tests.lessons.blackboard import is_done


def mean_loss(dataset, theta):
    z = theta[0] + dataset.X @ theta[1:]
    return np.logaddexp(0, (1 - 2 * dataset.y) * z).mean()


def test_separation(attend):
    room = attend("separation")
    app = room.app

    report = room.scene("The easiest data there is")
    room.says("Eight ice cubes", "No exceptions", "steepen towards a step", "has not converged")
    x, y, first = app.dataset.X[:, 0], app.dataset.y, app.moment.fit
    assert (report["rows"], report["status"]) == (8, "separable")
    assert (y == (x > 0)).all()
    assert (np.diff(first.path(0, [1])[:, 0]) > 0).all()
    assert first.predict_proba(x) == pytest.approx(y, abs=0.01)
    room.says(r"when the iterations run out, $\theta_1$ is still growing")
    assert first.iterations[-1] == app.settings.max_iterations

    report = room.scene("You be the optimizer")
    room.says(r"g(\theta_1 x)$ with $\theta_1 = 1$", "already on the right side", "below 0.005")
    assert app.moment.fit.predict_proba(x) == pytest.approx(expit(x))
    assert report["accuracy"] == 1
    assert "J has no minimum" in app.text("verdict")
    assert room.solve()["fits"][0]["cost"] < 0.005
    room.says("the boundary stays", "each $h$ moves nearer its $y$", "It never reaches 0")
    for _ in range(2):
        before = app.moment.fit
        app.set_weight("x", 2 * before.theta[1])
        after = app.moment.fit
        assert after.predict_proba([0]) == pytest.approx(0.5)
        assert (after.scores(x)[:, 0] * np.sign(x) > np.abs(before.scores(x)[:, 0])).all()
        assert 0 < after.cost < before.cost

    room.scene("One exception")
    room.says(
        "Add a single cube", "past a cube of the other class", "no boundary gets every cube right"
    )
    app.draw("1", (-2.5, 0))
    assert app.settle()["status"] == "separable"
    app.draw("1", (2.5, 0))
    assert (app.settle()["status"], is_done(app)) == ("converged", False)  # that took two
    app.press("0")
    app.settle()
    report = room.solve()
    assert (report["rows"], report["status"]) == (9, "converged")
    assert report["accuracy"] < 1
    room.says("Its pull holds", "the chain closes")
    assert app.canvas.explainer.card().result == "−∇J ≈ (0, 0)"
    assert app.canvas.explainer.explanation.pulls.of_rows[-1, 1] < 0
    room.says("the steeper the curve, the more a wrong cube costs")
    costs = [mean_loss(app.dataset, times * app.moment.fit.theta) for times in (1, 2, 4)]
    assert costs[0] < costs[1] < costs[2]

    room.scene("The honest cure")
    room.says(r"\frac{\lambda}{2m} \theta_1^2", "as small as 0.1", r"Any $\lambda > 0$")
    none, light, heavy = (panel.fit for panel in room.panels)
    assert (none.status, light.status, heavy.status) == ("separable", "converged", "converged")
    penalty = 0.1 / (2 * len(x)) * light.theta[1] ** 2
    assert light.cost == pytest.approx(mean_loss(app.dataset, light.theta) + penalty)
    assert fit(x, y, lam=1e-6, scale=False).status == "converged"
    room.says("The boundary stays at 0 °C; only the confidence changes")
    assert [each.theta[0] for each in (none, light, heavy)] == pytest.approx([0] * 3, abs=1e-3)
    assert none.theta[1] > light.theta[1] > heavy.theta[1] > 0

    report = room.scene("It can hide in one column")
    room.says("Fourteen", "No line splits", "the three who carry a rare marker are all ill")
    assert (report["rows"], report["status"]) == (14, "separable")
    assert "split off perfectly by marker" in report["message"]
    assert report["accuracy"] < 1
    assert app.dataset.y[app.dataset.X[:, 1] == 1].tolist() == [1, 1, 1]
    room.says("so it grows for ever", "watch it come down")
    theta = app.moment.fit.theta
    costs = [mean_loss(app.dataset, np.array([*theta[:2], weight])) for weight in (1, 5, 10, 20)]
    assert (np.diff(costs) < 0).all()
    app.type("lambda", 0.1)
    report = app.settle()
    assert report["status"] == "converged"
    assert report["fits"][0]["theta"][2] < theta[2] / 2
