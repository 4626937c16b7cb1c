import numpy as np
import pytest
from PySide6.QtCore import QPoint
from scipy.special import expit

from logreg_gui.ui.canvas.grid import grid_lines
from tests.gui.test_three_d import line_of, points_of, surface_of
from tests.lessons.blackboard import is_done


def normal_of(line):
    """The direction across a drawn line, which must be straight."""
    _, spreads, axes = np.linalg.svd(line - line.mean(axis=0), full_matrices=False)
    assert spreads[1] < 1e-3 * spreads[0]
    return axes[1] * np.sign(axes[1, 0])


def test_boundaries_straight_and_curved(attend):
    room = attend("boundaries")
    app = room.app

    report = room.scene("Where does the model change its mind?")
    room.says("z = {-2} + x_1 + 2x_2", "line $x_1 + 2x_2 = 2$", "(0, 1) and (2, 0)", "no data")
    assert report["rows"] == 0
    assert app.moment.viewing.grid
    assert {0, 2} <= set(grid_lines(app.canvas, "bottom"))
    assert {0, 1} <= set(grid_lines(app.canvas, "left"))
    assert app.canvas.edges == room.place.scene.display.frame  # the reveal did not move it
    assert len(app.boundary()) > 1
    assert app.boundary() @ [1, 2] == pytest.approx(2, abs=0.01)
    assert app.moment.fit.predict_proba([[0, 1], [2, 0]]).ravel() == pytest.approx(0.5)
    assert app.moment.fit.predict([[3, 3], [0, 0]]).tolist() == [1, 0]

    room.scene("The boundary is a cut through a ramp")
    room.says("a ramp from 0 to 1", "the plane at 0.5 cuts it along our line")
    ramp = room.tilted()
    x1, x2, h = surface_of(ramp)
    assert h == pytest.approx(expit(-2 + x1 + 2 * x2), abs=0.01)
    x1, x2, h = line_of(ramp, "boundary")
    assert (x1 + 2 * x2, h) == (pytest.approx(2, abs=0.01), pytest.approx(0.5))
    room.says("Drag the picture to turn it", "U lays it flat")
    cover, angle = app.tilted(), app.moment.viewing.angle
    app.sweep(cover, cover.rect().center(), cover.rect().center() + QPoint(80, 0))
    assert (app.settle()["rows"], app.moment.viewing.angle != angle) == (0, True)
    app.press("U")
    assert not app.tilted().isVisible()

    report = room.scene("Your turn: steer the line")
    room.says("badly placed", "90 %")
    assert report["accuracy"] < 0.6
    room.says(r"$\theta_1$ and $\theta_2$ turn the line, and $\theta_0$ slides it without turning")
    slant = normal_of(app.boundary())
    app.set_weight("θ₀", 0)
    assert normal_of(app.boundary()) == pytest.approx(slant, abs=1e-3)
    app.set_weight("x₂", 1)
    assert normal_of(app.boundary()) == pytest.approx(np.array([2, 1]) / 5**0.5, abs=1e-3)
    assert is_done(app)
    app.press("0")
    app.settle()
    assert room.solve()["accuracy"] > 0.9

    report = room.scene("No line will do")
    room.says("about half of the points are wrong. More training cannot help", "a straight line")
    assert report["accuracy"] == pytest.approx(0.5, abs=0.06)
    assert report["status"] == "converged"
    assert np.ptp(app.boundary() @ normal_of(app.boundary())) < 0.01
    ring = app.dataset

    room.scene("Feed it squares")
    room.says("z = 9 - x_1^2 - x_2^2", "of radius 3, and $y = 1$ is inside")
    assert np.ptp(app.boundary(), axis=0) == pytest.approx([6, 6], abs=0.05)
    assert np.hypot(*app.boundary().T) == pytest.approx(3, abs=0.01)
    assert app.moment.fit.predict([[0, 0], [3, 3]]).tolist() == [1, 0]

    report = room.scene("Let training find the curve")
    room.says("Back to the ring", "Training chose the two squares", "a loop")
    assert app.dataset is ring
    _, x1, x2, square1, product, square2 = report["fits"][0]["theta"]
    assert max(square1, square2) < -5 * np.abs([x1, x2, product]).max()
    assert product**2 < 4 * square1 * square2  # an ellipse
    assert (report["status"], report["accuracy"] > 0.95) == ("converged", True)
    room.says("lift each point by its curved terms", "rise into a bowl", "a plane cuts it")
    lift = room.tilted()
    a, b, height = points_of(lift)
    assert height == pytest.approx(-(square1 * a**2 + product * a * b + square2 * b**2))
    x, y, z = (scale.share(each) for scale, each in zip(lift.scales, (a, b, height), strict=True))
    assert np.mean((z < lift.plane.heights_at(x, y)) == ring.y[ring.X[:, 0].argsort()]) > 0.95

    room.scene("Your turn: one missing term")
    room.says("One of the three unticked terms is enough to get 90 % right", "product $x_1 x_2$")
    for term in ("x₁²", "x₂²", "x₁x₂"):
        app.switch_term(term)
        assert is_done(app) == (term == "x₁x₂")
        app.switch_term(term)
    for term in ("x₁²", "x₂²", "x₁x₂"):  # ticking them all does not find the one
        app.switch_term(term)
        assert not is_done(app)
    assert room.solve()["status"] == "converged"
    room.says("opposite corners share a class")
    assert app.moment.fit.predict([[1, 1], [-1, -1], [1, -1], [-1, 1]]).tolist() == [0, 0, 1, 1]
