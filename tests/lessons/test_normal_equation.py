import numpy as np
import pytest


def design(app):
    return np.vander(app.dataset.X[:, 0], app.settings.degree + 1, increasing=True)


def normal_equation(app):
    X = design(app)
    L = np.diag([0] + [1] * app.settings.degree)
    return np.linalg.inv(X.T @ X + app.settings.lam * L) @ X.T @ app.dataset.y


def test_normal_equation(attend):
    room = attend("normal-equation")
    app = room.app

    report = room.scene("The same penalty, for a curve")
    room.says("degree 12", "13 weights", r"\frac{1}{2m}", r"\lambda \sum_{j=1}^{n} \theta_j^2")
    assert (app.settings.degree, len(report["terms"])) == (12, 13)
    assert [panel.settings.lam for panel in room.panels] == [0, 1, 100]
    training = ~app.moment.experiment.held_out
    X, y = app.dataset.X[training], app.dataset.y[training]
    for panel in room.panels:
        penalty = panel.settings.lam * np.sum(panel.fit.parameters_at()[0, 1:] ** 2)
        squares = np.sum((panel.fit.predict(X) - y) ** 2)
        assert panel.fit.cost == pytest.approx((squares + penalty) / (2 * len(y)))
    room.says("$\\lambda = 0$ wins in training", "$\\lambda = 1$ wins on the held-out")
    wild, right, flat = (panel.outcome for panel in room.panels)
    assert wild.training.rmse < right.training.rmse < flat.training.rmse
    assert 2 * right.held_out.rmse < min(wild.held_out.rmse, flat.held_out.rmse)
    room.says("swings wildly between the points", "too flat")
    assert wild.fit.predict([235]) < y.min()
    assert np.ptp(flat.fit.predict(X)) < 0.6 * np.ptp(y)

    room.scene("Shrink, then step")
    room.says(r"\theta_j (1 - \alpha \frac{\lambda}{m})", "to 0.9 of their size", "never shrunk")
    X, y, descent, alpha = design(app), app.dataset.y, app.moment.fit, app.settings.alpha
    assert 1 - alpha * app.settings.lam / len(y) == pytest.approx(0.9)
    old, new = descent.thetas_at(3)[0], descent.thetas_at(4)[0]
    assert new == pytest.approx(old * [1, 0.9] - alpha * X.T @ (X @ old - y) / len(y))
    room.says("No, at 1", "put 0.1 back", "it would reach 1.4")
    assert descent.theta[1] == pytest.approx(1)
    assert -alpha * np.mean((X @ descent.theta - y) * X[:, 1]) == pytest.approx(0.1)
    room.says("the pulls cancel", r"\frac{1}{m} \sum_i (h - y)\,x_j + \frac{\lambda}{m} \theta_j")
    pulls = app.canvas.explainer.explanation.pulls
    assert [pulls.of_rows[:, 1].sum(), pulls.of_penalty[1]] == pytest.approx([1, -1], abs=1e-4)
    app.type("lambda", 0)
    assert app.settle()["fits"][0]["theta"][1] == pytest.approx(1.4)

    (solved,) = room.scene("Or solve it in one go")["fits"]
    room.says(r"(X^T X + \lambda L)^{-1} X^T y", "= 4 + x$", "no loop", r"\frac{14}{10 + \lambda}")
    assert solved["theta"] == pytest.approx(normal_equation(app))
    room.says(r"[X^T (X\theta - y) + \lambda L \theta] = 0")
    theta = np.array(solved["theta"])
    assert X.T @ (X @ theta - y) + 4 * theta * [0, 1] == pytest.approx(0, abs=1e-9)
    assert (solved["theta"], solved["iterations"]) == (pytest.approx([4, 1]), 1)
    assert app.moment.viewing.pins[0].run.fit.theta == pytest.approx([4, 1], abs=1e-4)
    app.type("lambda", 25)
    assert app.settle()["fits"][0]["theta"] == pytest.approx([4, 14 / (10 + 25)])

    report = room.scene("Two points, four weights")
    room.says("A, B and C", "all have $J = 0$, as do the bold curve", "$X^T X$ is singular")
    pins, X, y = app.moment.viewing.pins, design(app), app.dataset.y
    exact = np.array([app.moment.fit.theta, *(pin.run.fit.theta for pin in pins)])
    assert [pin.label for pin in pins] == ["A", "B", "C"]
    assert len(np.unique(exact.round(3), axis=0)) == 4
    assert exact @ X.T == pytest.approx(np.tile(y, (4, 1)))
    assert (np.linalg.matrix_rank(X.T @ X), report["status"]) == (2, "underdetermined")

    room.scene("Your turn: break the tie")
    room.says("at most 0.01", r"Any $\lambda > 0$", r"least $\theta_1^2 + \theta_2^2 + \theta_3^2$")
    assert room.solve()["rmse"] <= 0.01
    for lam in (100, 1e-6):
        app.type("lambda", lam)
        report = app.settle()
        assert report["status"] == "converged"
        assert report["fits"][0]["theta"] == pytest.approx(normal_equation(app), rel=1e-5)
    # With θ₀ free, only the difference between the two points constrains the other weights.
    least = np.linalg.pinv(np.diff(X[:, 1:], axis=0)) @ np.diff(y)
    assert app.moment.fit.theta[1:] == pytest.approx(least, rel=1e-5)
