import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.driver import LEFT, NO_KEYS, RIGHT


def test_two_clicks_give_an_upright_boundary(blank):
    assert "add a point" in blank.text("hint")
    blank.draw("1", (-1, 0))
    blank.settle()
    assert "another class" in blank.text("hint")
    blank.draw("2", (1, 0.01))
    assert not blank.window.is_settled()
    assert blank.settle()["status"] == "converged"
    boundary = blank.boundary()
    assert np.abs(boundary[:, 0]).max() < 0.02
    assert np.ptp(boundary[:, 1]) > 2
    left, right = blank.colour_at(-0.9, -0.7), blank.colour_at(0.9, -0.7)
    assert left.blue() > left.red() + 20
    assert right.red() > right.blue() + 20
    assert not blank.find("hint").isVisible()


def test_a_click_on_a_point_adds_another_and_a_drag_moves_it_in_one_step(blank):
    blank.draw("1", (0.5, 0.5), (0.5, 0.5))
    assert pytest.approx(np.full((2, 2), 0.5), abs=0.01) == blank.dataset.X
    view, before = blank.canvas.view, blank.dataset
    blank.drag((0.5, 0.5), (-0.5, 0.2))
    assert pytest.approx(np.array([[0.5, 0.5], [-0.5, 0.2]]), abs=0.01) == blank.dataset.X
    blank.settle()
    assert blank.canvas.view == view
    blank.press("Ctrl+Z")
    assert blank.dataset is before


def test_a_right_click_deletes_only_the_point_under_it(blank):
    blank.draw("1", (0, 0), (0.5, 0))
    blank.click(-0.5, 0, RIGHT)
    blank.click(0.5, 0.01, RIGHT)
    assert pytest.approx(np.zeros((1, 2)), abs=0.01) == blank.dataset.X


def test_spray_stays_within_the_brush_and_erase_takes_all_on_its_path(blank):
    blank.push("sprayToolButton")
    blank.slide("brushSize", 0.2, 0.5)
    radius = blank.canvas.brush_radius / (blank.pixel(1, 0) - blank.pixel(0, 0)).x()
    assert blank.canvas.brush_radius > 50
    with blank.holding(blank.canvas.viewport(), blank.pixel(0, 0)):
        blank.wait_until(lambda: len(blank.dataset) >= 12)
    assert radius / 2 < np.hypot(*blank.dataset.X.T).max() < radius * 1.03
    sprayed = blank.dataset
    blank.press("E")
    blank.press("]")
    with blank.holding(blank.canvas.viewport(), blank.pixel(-1, 0)) as move:
        move(blank.pixel(1, 0))
    assert len(blank.dataset) == 0
    blank.press("Ctrl+Z")
    assert blank.dataset is sprayed
    blank.press("Ctrl+Z")
    assert len(blank.dataset) == 0


def test_classes_can_be_added_renamed_and_removed(blank):
    blank.draw("1", (-1, 0))
    blank.draw("2", (1, 0))
    blank.push("addClassButton")
    blank.click(0, 1)
    assert [fit["positive"] for fit in blank.settle()["fits"]] == ["0", "1", "2"]
    assert not blank.find("threshold").isEnabled()
    fit, green = blank.moment.fit, blank.colour_at(0, 1)
    QTest.mouseDClick(blank.find("class3"), LEFT)
    blank.type("className", "<b>&x</b>")
    assert blank.settle()["classes"] == ["0", "1", "<b>&x</b>"]
    assert blank.moment.fit is fit
    blank.press("F2")
    blank.type("className", "0")
    blank.settle()
    assert "already" in blank.text("verdict")
    blank.push("class1")
    blank.push("removeClass")
    assert blank.settle()["classes"] == ["1", "<b>&x</b>"]
    assert blank.colour_at(0, 1) == green


def test_erasing_a_whole_class_leaves_the_others_as_they_were(blank):
    blank.press("C")
    for key, point in (("1", (-1, 0)), ("2", (1, 0)), ("3", (0, 1))):
        blank.draw(key, point)
    blank.settle()
    orange = blank.colour_at(1, 0)
    blank.click(-1, 0, RIGHT)
    QTest.mouseMove(blank.canvas.viewport(), blank.pixel(0.2, 0.2))
    assert [fit["positive"] for fit in blank.settle()["fits"]] == ["2"]
    assert blank.colour_at(1, 0) == orange


def test_swapping_the_positive_class_mirrors_theta(start):
    app = start("--optimizer", "auto")
    theta = np.array(app.settle()["fits"][0]["theta"])
    app.push("swapPositive")
    (fit,) = app.settle()["fits"]
    assert (fit["positive"], fit["theta"]) == ("0", pytest.approx(-theta))
    assert app.find("equation").parts()[0].startswith("P(y = 0)")


def test_held_out_points_are_hollow_and_wrong_ones_ringed(blank):
    blank.draw("1", (-1, 0.5), (-1, 0), (-0.8, -0.5), (0.9, -0.8))
    blank.draw("2", (1, 0.5), (0.8, -0.2), (0.8, -1), (1.1, -0.6))
    blank.type("lambda", 2)
    blank.type("heldOut", "25")
    blank.settle()
    assert blank.colour_at(-1, 0.5).name() == blank.canvas.theme.classes[0]
    assert blank.colour_at(-0.8, -0.5).name() == blank.canvas.theme.paper
    ring = 11 / (blank.pixel(1, 0) - blank.pixel(0, 0)).x()
    redness = [blank.colour_at(x + ring, y).green() for x, y in ((0.9, -0.8), (1, 0.5))]
    assert redness[0] < 150 < redness[1]


def scroll(app, at, angle, pixels=None):
    phase = Qt.ScrollPhase.ScrollUpdate if pixels else Qt.ScrollPhase.NoScrollPhase
    spot = QPointF(app.pixel(*at))
    event = QWheelEvent(spot, spot, pixels or QPoint(), angle, Qt.NoButton, NO_KEYS, phase, False)
    QApplication.sendEvent(app.canvas.viewport(), event)


def test_the_wheel_zooms_about_the_pointer_and_fit_comes_back(start):
    app = start()
    home, spot = app.canvas.view, app.pixel(1, 0.5)
    scroll(app, (1, 0.5), QPoint(0, 240))
    assert app.canvas.view.right - app.canvas.view.left == pytest.approx(
        (home.right - home.left) / 1.44
    )
    assert (app.pixel(1, 0.5) - spot).manhattanLength() <= 1
    app.press("F")
    assert app.canvas.view == home


def test_a_trackpad_pans_and_pinches(start):
    app = start()
    spot = app.pixel(0, 0)
    scroll(app, (1, 0.5), QPoint(60, -40), pixels=QPoint(30, -20))
    assert app.pixel(0, 0) - spot == QPoint(30, -20)
    unit, at = app.pixel(1, 0) - app.pixel(0, 0), QPointF(spot)
    device = QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(Qt.ZoomNativeGesture, device, 2, at, at, at, 1.0, QPointF())
    QApplication.sendEvent(app.canvas.viewport(), pinch)
    assert (app.pixel(1, 0) - app.pixel(0, 0)).x() == pytest.approx(2 * unit.x(), abs=2)


def test_the_pan_tool_moves_the_view_and_no_point(start):
    app = start()
    dataset, target = app.dataset, app.pixel(1, 0.5)
    app.push("panToolButton")
    app.drag((0, 0), (1, 0.5))
    assert (app.pixel(0, 0) - target).manhattanLength() <= 1
    assert app.dataset is dataset
