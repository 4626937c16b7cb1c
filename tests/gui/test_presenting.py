import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QDialog, QWidget
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from logreg_gui.ui.look.theme import PROJECTOR


def presented(app):
    app.press("F5")
    app.settle()
    assert app.window.isFullScreen()
    app.window.resize(1024, 768)  # the least of projectors
    QApplication.processEvents()
    app.settle()
    return app


def sizes(app):
    for _ in range(3):  # a layout hears of a change one turn after the layout within it
        QApplication.processEvents()
    widgets = [each for each in app.window.findChildren(QWidget) if each.isVisible()]
    return [(each.objectName(), each.size(), each.font().pointSizeF()) for each in widgets]


def test_f5_enlarges_the_essentials_and_escape_puts_everything_back(start):
    app = start("--optimizer", "gd", size=(1200, 700))
    app.push("toEnd")
    app.type("degree", 2)
    app.settle()
    app.canvas.setFocus()
    before, font = sizes(app), app.find("lambda").font().pointSizeF()
    presented(app)
    assert app.canvas.theme.ink == PROJECTOR.ink
    assert (larger := app.find("lambda").font().pointSizeF()) > font
    shown = {name: app.find(name).isVisible() for name in ("costPlot", "alpha", "heldOut", "tabs")}
    assert shown == {"costPlot": True, "alpha": True, "heldOut": False, "tabs": False}
    app.press(">")
    assert app.find("lambda").font().pointSizeF() > larger
    app.press("T")
    app.settle()
    assert app.find("heldOut").isVisible()
    assert app.find("lambda").font().pointSizeF() < larger  # to make room
    app.press("Esc")
    app.settle()
    assert not app.window.isFullScreen()
    assert [each for each in sizes(app) if each not in before] == []


def test_everything_stays_live_and_the_pointer_ring_follows(start):
    app = start("--present", size=None)
    assert app.window.isFullScreen()
    app.click(0, 0)
    app.slide("lambdaSlider", 0.4, 0.6)
    report = app.settle()
    assert (report["rows"], report["settings"]["lambda"] > 1) == (151, True)
    app.hover(app.window, QPoint(200, 300))
    ring = app.find("pointerRing")
    assert ring.isVisible()
    assert (ring.geometry().center() - QPoint(200, 300)).manhattanLength() <= 2


def test_a_slider_that_moves_away_hands_the_keys_to_the_canvas(start):
    app = start("--present", size=None)
    app.slide("lambdaSlider", 0.4, 0.6)
    app.press("V")
    app.settle()
    assert (app.canvas.hasFocus(), app.canvas.keys.is_shown) == (True, False)


def test_no_dialog_interrupts(start, table):
    rows = "".join(f"{i % 5},{i * i % 7},{i % 4},{i % 3 == 0:d}\n" for i in range(30))
    app = start(table("a,b,c,y\n" + rows), "--present", size=None)
    assert app.settle()["rows"] == 30
    for action in (
        "open",
        "save",
        "columns",
        "canvasFigure",
        "showEquation",
        "guide",
        "editLesson",
    ):
        app.push(action)
        app.settle()
        assert "Esc" in app.text("verdict"), action
        assert not any(map(QDialog.isVisible, app.window.findChildren(QDialog))), action


def test_a_lesson_is_chosen_without_leaving_and_its_canvas_holds_still_at_a_reveal(start):
    app = start("--present", size=None)
    app.press("Alt+L")
    for key in ("1", "Return"):
        app.press(key)
    app.settle()
    assert (app.text("sceneTitle"), app.window.isFullScreen()) == ("A yes-or-no question", True)
    views = []
    for _ in ("question", "answer"):
        app.press("PgDown")
        app.settle()
        sizes(app)  # lets the nested layouts come to rest
        views.append(app.canvas.view)
    assert views[0] == views[1]
    assert app.canvas.width() == app.window.width()
    assert not app.find("cost").isVisible()
    app.press("Esc")
    app.press("T")
    app.settle()
    assert app.find("costPlot").isVisible()
    assert app.find("heldOutScore").isVisible()


def test_the_full_equation_says_that_the_fit_is_hidden(start):
    app = start()
    app.push("guess")
    app.settle()
    app.push("showEquation")
    assert app.find("fullEquationText").toPlainText().startswith("The fit is hidden.")


def test_a_guess_hides_the_fit_and_is_scored_against_it(blank):
    app = blank
    app.draw("1", (-0.8, 0.5), (-0.6, -0.5), (-0.4, 0), (0.1, 0.1))
    app.draw("2", (0.4, 0.5), (0.6, -0.5), (0.8, 0))
    app.settle()
    app.press("G")
    assert app.settle()["status"] == "converged"
    assert (len(app.boundary()), app.text("cost"), app.find("equation").parts()) == (0, "–", [])
    app.drag((-0.1, -0.3), (-0.1, 0.3))  # too far left by one point, and too short
    assert app.settle()["rows"] == 7
    assert app.text("judgement") == ""
    app.press("G")
    app.settle()
    assert len(app.boundary())
    assert app.text("judgement") == "Of 7 training points, the sketch gets 6 right, the fit 7."
    app.click(0.9, 0.9)
    assert app.settle()["rows"] == 8


def peers_cost(dataset, rows, degree, lam):
    steps = StandardScaler(), PolynomialFeatures(degree, include_bias=False), StandardScaler()
    X, y = make_pipeline(*steps).fit_transform(dataset.X[rows]), dataset.y[rows]
    peer = LogisticRegression(C=1 / lam, solver="newton-cholesky", tol=1e-12).fit(X, y)
    z = peer.decision_function(X)
    return np.mean(np.logaddexp(0, z) - y * z) + lam * (peer.coef_**2).sum() / (2 * len(y))


def test_side_by_side_all_three_follow_an_edit_in_any(start, tmp_path, logreg_fit):
    app = start("--optimizer", "auto")
    app.press("V")
    app.settle()
    viewport, pixel = app.on_plot("rightCanvas", 0, 0)
    app.sweep(viewport, pixel, pixel)
    app.type("lambda", 2)
    app.type("leftValue", 2)
    assert app.settle()["rows"] == 151
    training = ~app.moment.experiment.held_out
    for name, degree in (("leftCanvas", 2), ("canvas", 3), ("rightCanvas", 12)):
        expected = peers_cost(app.dataset, training, degree, 2)
        assert app.find(name).moment.fit.cost == pytest.approx(expected, rel=1e-8)
    app.push("zoomOut")
    assert app.find("leftCanvas").view.left == app.canvas.view.left
    app.pick_file("canvasFigure", tmp_path / "three.svg")
    app.pick_file("save", tmp_path / "three.logreg")
    logreg_fit(tmp_path / "three.logreg", "--figure", tmp_path / "again.svg")
    for name in ("three.svg", "again.svg"):
        assert "Degree 12" in (tmp_path / name).read_text("utf-8")
    app.push("twoFits")
    app.settle()
    assert not app.find("rightCanvas").isVisible()
    app.push("oneFit")
    app.settle()
    assert app.find("costPlot").isVisible()


def test_a_long_verdict_is_shown_to_its_last_word(start):
    app = start("--present", size=None)
    verdict = app.find("verdict")
    usual = verdict.font().pointSizeF()
    app.press("T")
    for name, value in (("degree", 12), ("lambda", 0)):
        app.type(name, value)
    app.choose("optimizer", "auto")
    app.press("T")
    app.settle()
    sizes(app)
    assert "Separable" in app.text("verdict")
    assert "High variance" in app.text("verdict")
    assert verdict.heightForWidth(verdict.width()) <= verdict.height() + 2  # blank leading
    app.type("lambda", 1)
    app.settle()
    sizes(app)
    assert verdict.font().pointSizeF() == pytest.approx(usual)
