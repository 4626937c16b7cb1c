"""What a newcomer sees, and what their first moves bring."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from tests.gui.driver import LEFT, NO_KEYS
from tests.gui.lecture.board import A, numbers

WAYS = ("firstLesson", "ownTable", "checkHomework")


def at_rest(start, *argv, **options):
    app = start(*argv, **options)
    app.push("toEnd")
    app.wait_until(lambda: app.moment.step == -1)
    return app


def key(app):
    app.settle()
    return [text for _, text in app.find("canvasKey").entries]


def weights(app):
    app.settle()
    return [numbers(row[2])[0] for row in app.cells("weights")]


def test_a_higher_degree_and_a_lower_lambda_reach_the_minimum_and_overfit(start):
    app = at_rest(start)
    first = app.settle()
    assert "overfitting" not in app.text("verdict")
    app.slide("degreeSlider", 0.2, 0.7)
    app.slide("lambdaSlider", 0.38, 0.1)
    last = app.settle()
    assert last["status"] == "converged"
    assert last["fits"][0]["iterations"] < 50
    assert last["accuracy"] > first["accuracy"]
    assert last["held_out_accuracy"] < first["held_out_accuracy"]
    assert "overfitting" in app.text("verdict")


def test_a_touch_of_alpha_selects_gradient_descent_and_is_one_step_to_undo(start):
    app = at_rest(start)
    before, slider = app.settings, app.find("alphaSlider")
    touches = {
        None: lambda: QTest.mouseClick(slider, LEFT, NO_KEYS, slider.rect().center()),
        0.03: lambda: app.type("alpha", 0.03),
        1000: lambda: app.slide("alphaSlider", 0.5, 1),
    }
    for alpha, touch in touches.items():
        assert (app.text("alpha"), app.find("speed").isVisible()) == ("", False)
        touch()
        app.settle()
        assert (app.settings.optimizer, app.settings.alpha) == ("gd", alpha)
        assert app.find("optimizer").currentData() == "gd"
        assert app.find("speed").isVisible()
        app.push("undo")
        app.settle()
        assert app.settings == before


def test_a_weight_has_the_equations_number_until_the_scaled_one_is_asked_for(start):
    app = at_rest(start, "--degree", "1")
    theta = app.settle()["fits"][0]["theta"]
    written = numbers("".join(app.find("equation").parts()[1:]).replace("− ", "−"))
    assert weights(app) == pytest.approx(theta, rel=1e-3)
    assert weights(app) == pytest.approx(written, rel=1e-2)
    rows = app.find("weights").rows
    assert [np.sign(row.length) for row in rows] == np.sign(theta).tolist()
    app.push("scaledWeights")
    X = app.dataset.X[~app.moment.experiment.held_out]
    scaled = [theta[0] + X.mean(axis=0) @ theta[1:], *(theta[1:] * X.std(axis=0))]
    assert weights(app) == pytest.approx(scaled, rel=1e-3)
    assert app.window.snapshot().display.scaled_weights
    app.set_weight("x₁", 2)  # what is typed is θ, and the column goes back to that
    assert weights(app) == pytest.approx([theta[0], 2, theta[2]], rel=1e-3)
    assert not app.moment.viewing.scaled_weights


def test_the_ticks_of_the_terms_come_with_the_pointer_and_stay_while_one_is_off(start):
    app = at_rest(start)
    table = app.find("weights")

    def shows_tick():
        spot = QPoint(app.weight_cell("x₂³", 0).left() + 6, app.weight_cell("x₂³", 0).center().y())
        image = table.viewport().grab().toImage()
        return image.pixelColor(spot).name() != app.canvas.theme.panel

    app.hover(app.canvas, QPoint(1, 1))
    assert not shows_tick()
    app.hover(table.viewport(), app.weight_cell("x₁", 1).center())
    assert shows_tick()
    app.switch_term("x₁")
    app.canvas.setFocus()
    app.hover(app.canvas, QPoint(1, 1))
    assert shows_tick()


def test_the_key_names_only_what_is_on_the_canvas(start):
    app = at_rest(start)
    height = app.canvas.height()
    assert key(app) == ["held out", "misclassified", "h = 0.1 and 0.9"]
    app.type("heldOut", 0)
    app.type("lambda", "1e6")
    assert key(app) == ["misclassified"]
    app.push("guess")
    assert key(app) == []
    assert app.canvas.height() == height or app.find("judgement").isVisible()
    app.push("guess")
    app.type("lambda", 1)
    app.settle()
    app.canvas.show_edges((-1.8, -1.6, 1.5, 1.7))  # a corner without points or lines
    app.push("notation")
    assert key(app) == []
    app.push("example-houses")
    assert key(app) == ["held out", "residual"]
    app.push("example-tumours")
    assert key(app)[-1] == "f = 0.5"


def test_many_rings_are_fainter_than_a_few(start):
    app = at_rest(start)

    def red_pixels():
        """Of nearly the ring's full colour, which no class has."""
        app.settle()
        image = app.canvas.viewport().grab().toImage()
        blue, green, red, _ = np.array(image.constBits()).reshape(-1, 4).T.astype(int)
        return int(((red > 170) & (green < 70) & (blue < 70)).sum())

    few = red_pixels()
    app.type("lambda", "1e6")
    assert red_pixels() < few / 10
    assert app.moment.outcome.wrong.sum() > 60


def test_each_way_in_leads_there_and_goes_for_good(start, tmp_path):
    def offered(app):
        app.settle()
        return [name for name in WAYS if app.find(name).isVisible()]

    (table := tmp_path / "a.csv").write_text(A)
    app = start(size=(1280, 650))
    assert offered(app) == list(WAYS)
    app.push("firstLesson")
    assert offered(app) == []
    assert app.moment.viewing.lesson.title in app.find("lesson-line").text()
    app.push("leaveLesson")
    assert offered(app) == ["ownTable", "checkHomework"]
    app.push("checkNumbers")
    assert offered(start("--degree", "2")) == ["ownTable"]
    app.window.activateWindow()
    app.pick_file("ownTable", table)
    assert len(app.dataset) == 4
    assert offered(app) == []


def test_the_link_to_raw_terms_and_the_baseline_are_for_real_data(start):
    app = start()
    assert not app.find("rawTerms").isVisible()
    assert not app.find("trainingBaseline").isVisible()
    app.push("example-iris")
    app.settle()
    assert app.find("trainingBaseline").isVisible()
    app.push("rawTerms")
    assert not app.settings.scale


def test_the_examples_menu_says_which_are_generated(start):
    app = start()
    (menu,) = (m for m in app.find("example-iris").associatedObjects() if m is not app.window)
    texts = [action.text() for action in menu.actions()]
    generated, real = texts.index("Generated data"), texts.index("Real data")
    assert generated < texts.index("Exam scores") < texts.index("Microchips") < real
    assert texts[real + 1 : real + 4] == ["Iris flowers", "Palmer penguins", "Handwritten digits"]


def test_the_controls_fit_beside_their_scroll_bar(start):
    app = start("--degree", "12", size=(1100, 560))
    for name in ("moreModel", "moreTraining", "generatedData"):
        app.push(name)
    app.settle()
    field = app.find("degree")
    (area,) = (a for a in app.window.findChildren(QScrollArea) if a.isAncestorOf(field))
    assert area.verticalScrollBar().isVisible()
    assert area.widget().minimumSizeHint().width() <= area.viewport().width()
