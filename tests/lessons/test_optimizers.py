import numpy as np
import pytest
from scipy.special import expit

from logreg_gui.experiment.settings import SETTINGS
from logreg_gui.model import fit


def derivatives(dataset, theta):
    X = np.column_stack([np.ones(len(dataset)), dataset.X])
    h = expit(X @ theta)
    return X.T @ (h - dataset.y) / len(X), X.T * (h * (1 - h)) @ X / len(X)


def cosine(one, other):
    return abs(one @ other) / np.linalg.norm(one) / np.linalg.norm(other)


def test_optimizers(attend):
    room = attend("optimizers")
    app = room.app

    report = room.scene("A long, narrow valley")
    room.says("Two weights", "twelve", r"starts at $\theta = 0$", "Over 1,000")
    descent, (X, y) = app.moment.fit, (app.dataset.X, app.dataset.y)
    assert (len(descent.theta), report["rows"], report["status"]) == (2, 12, "converged")
    assert not descent.thetas_at(0).any()
    assert descent.iterations[-1] > 1000
    room.tilted("costMap")
    room.says("points across it, not along it", r"force a small $\alpha$")
    (gentle, steep), axes = np.linalg.eigh(derivatives(app.dataset, descent.theta)[1])
    along, across = axes.T
    assert steep > 50 * gentle
    assert cosine(descent.thetas_at(1)[0], across) > 0.9
    assert fit(X, y, optimizer="gd", alpha=2, scale=False).status == "diverged"

    report = room.scene("Use the curvature too")
    room.says(r"\theta - H^{-1} \nabla J", "Fewer than ten", "along the valley from the start")
    gradient, hessian = derivatives(app.dataset, np.zeros(2))
    first = app.moment.fit.thetas_at(1)[0]
    assert first == pytest.approx(-np.linalg.solve(hessian, gradient))
    assert cosine(first, along) > 0.99
    assert report["fits"][0]["iterations"] < 10
    assert report["fits"][0]["theta"] == pytest.approx(descent.theta, rel=1e-4)
    room.tilted("costMap")
    room.says(r"no $\alpha$ to choose")
    assert (app.text("alpha"), app.find("alpha").placeholderText()) == ("", "unused")

    report = room.scene("Twenty steps each")
    room.says("36 weights", "at most 20 steps")
    assert len(report["terms"]) == 36
    assert [panel.settings.optimizer for panel in room.panels] == ["gd", "bfgs", "newton"]
    assert [panel.fit.iterations[panel.step] for panel in room.panels[:2]] == [20, 20]
    assert room.panels[2].fit.iterations[room.panels[2].step] <= 20
    slow, middling, fast = (panel.fit.costs[0, panel.step] for panel in room.panels)
    room.says("Only Newton converges in time")
    assert [panel.fit.status == "converged" for panel in room.panels] == [False, False, True]
    assert "BFGS: Stopped short after 20 iterations" in app.text("verdict")
    assert slow > 1.5 * middling > 2.25 * fast

    room.scene("Is faster also better?")
    room.says("until it has converged", "the same $J$, the same boundary")
    for panel in room.panels:
        assert panel.fit.status == "converged"
        assert panel.fit.cost == pytest.approx(app.moment.fit.cost)
        assert panel.outcome.z == pytest.approx(app.moment.outcome.z, abs=0.01)

    report = room.scene("The race")
    room.says("Conjugate gradient and L-BFGS", "Newton takes the fewest steps", "1,296 here")
    steps = {name: int(count.replace(",", "")) for name, count, _ in app.cells("raceTable")}
    assert {"Conjugate gradient", "L-BFGS", "BFGS"} < set(steps)
    assert min(steps, key=steps.get) == "Newton"
    assert len(report["terms"]) ** 2 == 1296

    report = room.scene("Your turn: beat the clock")
    room.says("30 steps", "down to 0.12", r"No $\alpha$ on the slider gets there")
    assert report["fits"][0]["iterations"] == 30
    X, y = app.dataset.X, app.dataset.y
    options = {"degree": 7, "lam": app.settings.lam, "optimizer": "gd", "max_iterations": 30}
    tries = {alpha: fit(X, y, alpha=alpha, **options) for alpha in SETTINGS["alpha"].scale.stops}
    assert min(each.cost for each in tries.values()) > 0.12
    room.says("a small one crawls, and a large one overshoots")
    assert (tries[0.1].status, tries[50].status) == ("iteration_limit", "diverged")
    assert room.solve()["fits"][0]["cost"] < 0.12
    room.says("even those that stop short")
    for optimizer in ("cg", "bfgs", "lbfgs"):
        app.choose("optimizer", optimizer)
        assert app.settle()["fits"][0]["cost"] < 0.12
        assert "Stopped short" in app.text("verdict")
