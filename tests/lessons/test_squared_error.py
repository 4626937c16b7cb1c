import numpy as np
import pytest
from PySide6.QtTest import QTest
from scipy.special import expit as g

from tests.gui.driver import LEFT, NO_KEYS
from tests.gui.test_explanations import ORANGE, has
from tests.gui.test_three_d import pixel_of, surface_of
from tests.lessons.blackboard import is_done, log_cost, log_losses, points, slope

GUESS = [-3, -3]


def click_surface(app, theta, cost):
    cover = app.tilted("costMap")
    QTest.mouseClick(cover, LEFT, NO_KEYS, pixel_of(cover, *theta, cost(np.array(theta))))


def test_why_not_squared_error(attend):
    room = attend("squared-error")
    app = room.app

    report = room.scene("Borrow the old cost")
    stuck, (X, y) = app.moment.fit, points(app)
    on_the_right = (X[:, 1] > 1) & (y == 1)

    def cost(theta):
        return np.mean((g(X @ theta) - y) ** 2) / 2

    room.says(r"mean of $\frac{1}{2}(h - y)^2$", "a backwards guess", "“Converged”")
    assert stuck.cost == pytest.approx(cost(stuck.theta))
    assert stuck.thetas_at(0)[0] == pytest.approx(GUESS)
    assert app.moment.viewing.pins[0].run.fit.theta == pytest.approx(GUESS)
    assert report["message"].startswith("Converged")
    room.says("still backwards, and all four triangles on the right are wrong")
    assert stuck.theta[1] < 0
    assert stuck.predict(X[on_the_right, 1:]).tolist() == [0] * 4
    room.says(r"No small change of $\theta$ lowers $J$")
    turns = np.exp(2j * np.pi * np.arange(360) / 360) / 10
    assert min(cost(stuck.theta + np.array([t.real, t.imag])) for t in turns) > stuck.cost

    room.scene("Your turn: find the global minimum")
    room.says("a local minimum", "not the lowest", "about half the $J$", "not convex")
    assert app.find("costMap").map.land.minima[1] == pytest.approx(stuck.theta, abs=0.01)
    assert room.solve()["status"] == "converged"
    better = app.moment.fit
    assert better.cost == pytest.approx(stuck.cost / 2, rel=0.05)
    assert "2 local minima. Click" in app.text("costMapCaption")
    far_and_near = (
        np.random.default_rng(0).normal(size=(5000, 2)) * np.geomspace(1, 1e3, 5000)[:, None]
    )
    assert min(map(cost, far_and_near)) > better.cost
    between = np.linspace(stuck.theta, better.theta, 50)
    assert max(map(cost, between)) > stuck.cost  # a ridge, which no convex J has
    room.says("The height is $J$")
    first, second, height = surface_of(room.tilted("costMap"))[:, ::97]
    assert height == pytest.approx(list(map(cost, np.c_[first, second])), abs=1e-3)
    room.says("Click the map")
    for spot, works in (((-5, -2), False), ((1, 2), True), ((-1, 1), True)):
        click_surface(app, spot, cost)
        assert is_done(app) == works
        assert app.moment.fit.cost == pytest.approx((better if works else stuck).cost)

    room.scene("Too wrong to care")
    z = app.moment.fit.scores(X[:, 1:]).ravel()
    h, (_, slopes) = g(z), app.moment.fit.family(y).values_and_slopes(z)
    room.says(r"$(y - h)\,h\,(1 - h)$", r"Where $h \approx 0$", "hardly pull at all")
    assert h[on_the_right] == pytest.approx(0, abs=1e-3)
    assert slopes == pytest.approx((h - y) * h * (1 - h))
    assert slopes == pytest.approx(slope(lambda z: (g(z) - y) ** 2 / 2, z), abs=1e-8)
    assert slopes[on_the_right] == pytest.approx(0, abs=1e-3)
    room.says("Each arrow is a point’s pull", r"${-\nabla J}$, is 0")
    assert app.canvas.explainer.card().result == "−∇J ≈ (0, 0)"
    (near,) = np.flatnonzero(X[:, 1] == -2.5)
    spots = [(-2.5, h[near] - slopes[near] / 2), (-2.5, 0.8), *((x, 0.5) for x in (2, 3.5, 6))]
    assert [has(app, ORANGE, *spot) for spot in spots] == [True, False, False, False, False]

    report = room.scene("A cost that keeps pulling")
    squared, logged = (panel.fit for panel in room.panels)
    room.says(r"${-\log}\,h$ if $y = 1$", r"${-\log}(1 - h)$ if $y = 0$")
    assert logged.cost == pytest.approx(log_cost(logged.theta, X, y))
    room.says("the same backwards guess", "log loss, on the right", "turns the curve round")
    assert [*squared.thetas_at(0)[0], *logged.thetas_at(0)[0]] == pytest.approx(GUESS * 2)
    assert squared.theta == pytest.approx(stuck.theta, abs=0.01)
    assert logged.theta[1] > 0
    assert squared.status == logged.status == "converged"
    room.says("is just $y - h$, so the worst mistakes pull hardest")
    _, slopes = logged.family(y).values_and_slopes(z)
    assert slopes == pytest.approx(h - y)
    assert slopes == pytest.approx(slope(lambda z: log_losses(g(z), y), z), abs=1e-5)

    room.scene("One bowl")
    room.says("no other local minimum", r"Every path ends at the same $\theta$")
    assert len(app.find("costMap").map.land.minima) == 1
    room.tilted("costMap")
    for spot in ((-0.9, 1), (1.1, 1), (1.1, -0.6)):
        assert app.click_plot("costMap", *spot)["status"] == "converged"
        assert app.moment.fit.thetas_at(0)[0] == pytest.approx(spot, abs=0.05)
        assert app.moment.fit.theta == pytest.approx(logged.theta, abs=1e-4)
