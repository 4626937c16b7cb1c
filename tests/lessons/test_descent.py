import numpy as np
import pytest
from scipy.special import expit as g

from tests.gui.test_three_d import line_of
from tests.lessons.blackboard import (
    curvatures,
    is_done,
    log_cost,
    log_losses,
    path_of,
    points,
    slope,
)


def gradient(theta, X, y, hypothesis=g):
    return X.T @ (hypothesis(X @ theta) - y) / len(y)


def follows_the_rule(fit, X, y, hypothesis=g):
    path = path_of(fit)[:10]
    steps = [theta - fit.alpha * gradient(theta, X, y, hypothesis) for theta in path[:-1]]
    return path[1:] == pytest.approx(np.array(steps))


def test_gradient_descent_and_the_learning_rate(attend):
    room = attend("descent")
    app = room.app

    report = room.scene("Walk downhill")
    first, (X, y) = app.moment.fit, points(app)
    start = first.thetas_at(0)[0]
    room.says(r"\theta \coloneq \theta - \alpha \nabla J", "They shrink")
    uphill = np.array([slope(lambda t, e=e: log_cost(start + t * e, X, y), 0) for e in np.eye(2)])
    assert first.thetas_at(1)[0] == pytest.approx(start - first.alpha * uphill)
    assert (np.diff(np.hypot(*np.diff(path_of(first), axis=0).T)) < 0).all()
    assert report["status"] == "converged"
    room.says("the bottom of the bowl")
    *path, height = line_of(room.tilted("costMap"), "path")
    assert pytest.approx(np.array([start, first.theta]), abs=1e-3) == np.array(path)[:, [0, -1]].T
    assert height[-1] == pytest.approx(first.cost, abs=0.01)

    room.scene("Where the gradient comes from")
    z = X @ start
    h = g(z)
    room.says(r"\frac{h - y}{h\,(1 - h)} \cdot h\,(1 - h) \cdot x_j", r"= (h - y)\,x_j")
    assert slope(lambda h: log_losses(h, y), h) == pytest.approx((h - y) / (h * (1 - h)))
    assert slope(first.family.hypothesis, z) == pytest.approx(h * (1 - h))
    room.says(r"{-\nabla J} = \frac{1}{m}\sum (y - h)\,x", "the pulls cancel")
    assert uphill == pytest.approx([np.mean((h - y) * x) for x in X.T])
    assert app.moment.step == -1
    assert gradient(app.moment.fit.theta, X, y) == pytest.approx(0, abs=1e-5)
    room.says("the chain closes: every point still pulls")
    assert app.canvas.explainer.card().result == "−∇J ≈ (0, 0)"
    assert np.abs(app.canvas.explainer.explanation.pulls.of_rows[:, 0]).min() > 1e-4
    app.push("rewind")
    app.wait_until(lambda: app.moment.step == 0)
    assert app.canvas.explainer.explanation.total == pytest.approx(-uphill)

    room.scene("Have we seen this before?")
    linear, logistic = (panel.fit for panel in room.panels)
    room.says("the very same rule", r"$\theta^T x$ on the left, $g(\theta^T x)$ on the right")
    assert follows_the_rule(linear, X, y, lambda z: z)
    assert follows_the_rule(logistic, X, y)
    room.says(r"from the same start and with the same $\alpha$", "No, because $h$ differs")
    assert (linear.alpha, *linear.thetas_at(0)[0]) == (logistic.alpha, *logistic.thetas_at(0)[0])
    assert linear.status == logistic.status == "converged"
    assert np.abs(linear.theta - logistic.theta).min() > 1

    room.scene("One step by hand")
    room.says(r"$\alpha = 2$", "½, −½, ½, −½, −½", "(−0.1, −0.4)", r"\theta = (0.2, 0.8)")
    assert (0.5 - app.dataset.y).tolist() == [0.5, -0.5, 0.5, -0.5, -0.5]
    assert (app.canvas.explainer.card().result, app.moment.fit.alpha) == ("−∇J = (0.1, 0.4)", 2)
    room.says("full stop (.) to take the step")
    app.press(".")
    app.wait_until(lambda: app.moment.step == 1)
    assert app.moment.fit.thetas_at(app.moment.step)[0] == pytest.approx([0.2, 0.8])

    report = room.scene("All weights at once")
    fit, (X2, y2) = app.moment.fit, points(app)
    room.says(r"\theta - \frac{\alpha}{m} X^T (g(X\theta) - y)")
    assert follows_the_rule(fit, X2, y2)
    assert report["status"] == "converged"
    room.says(r"if you changed $\theta_0$ first, $\theta_1$ would see another $h$")
    old, new = path_of(fit)[1:3]
    too_soon = old - fit.alpha * gradient(np.r_[new[0], old[1:]], X2, y2)
    assert too_soon[1] != pytest.approx(new[1], rel=1e-4)
    room.says("Press Space")
    app.press("Space")
    app.wait_until(lambda: app.moment.step not in (0, 1))

    report = room.scene("Is a longer step faster?")
    fit = app.moment.fit
    room.says(r"$\alpha = 1$ took about 150 steps", r"$\alpha = 20$")
    assert (first.alpha, fit.alpha, first.iterations[-1]) == (1, 20, pytest.approx(150, abs=10))
    room.says("We never arrive", "overshoot the bottom and land higher than they began")
    assert fit.alpha * curvatures(first.theta, X)[-1] > 2  # so the minimum repels
    assert (np.diff(fit.costs[0]) > 0.5).sum() >= 4
    overshoot = app.find("costMap").overshoot
    assert app.find("costMap").isVisible()
    assert overshoot.card().note == "It overshoots the bottom, and lands higher than it began."
    assert report["status"] == "diverged"

    report = room.scene("Your turn: tune the rate")
    room.tilted("costMap")
    room.says("safe but slow", "within 60 steps")
    assert (report["status"], report["fits"][0]["iterations"] > 1000) == ("converged", True)
    assert room.solve()["fits"][0]["iterations"] <= 60
    room.says("factors of about 3", "Too small crawls, and too large never settles")
    for alpha, works in ((1, False), (3, True), (6, True), (10, False)):
        app.type("alpha", alpha)
        assert is_done(app) == works
    assert app.settle()["status"] == "diverged"
    assert app.moment.run.remedy is not None
    assert not app.find("remedy").isVisible()  # it would name an α that works
