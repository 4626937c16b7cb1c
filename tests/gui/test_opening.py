import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from logreg_gui.experiment.examples import EXAMPLES
from tests.gui.driver import LEFT, NO_KEYS

SMALL = "a,b,kind\n1,2,no\n2,1,yes\n3,4,no\n4,4,yes\n2,3,yes\n3,1,no\n"


def drop(app, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    spot, rest = (
        app.canvas.mapTo(app.window, QPoint(200, 200)),
        (Qt.CopyAction, data, LEFT, NO_KEYS),
    )
    for event in (QDragEnterEvent(QPointF(spot), *rest), QDropEvent(QPointF(spot), *rest)):
        QApplication.sendEvent(app.window.windowHandle(), event)


@pytest.mark.parametrize("optimizer", ["auto", "gd", "cg", "bfgs", "lbfgs", "newton"])
def test_the_ring_of_the_course(start, reference_data, optimizer):
    options = ("--degree", 6, "--lambda", 1, "--no-scale", "--optimizer", optimizer)
    app = start(reference_data / "course/ex2data2.txt", *options)
    assert (app.text("cost"), app.text("trainingScore")) == ("0.529003", "83.1 %")
    assert app.window.report()["status"] == "converged"
    ring = app.boundary()
    assert np.array_equal(ring[0], ring[-1])
    assert np.hypot(*(ring - ring.mean(axis=0)).T) == pytest.approx(0.75, abs=0.2)


def test_the_exam_scores_of_the_course(start, reference_data):
    app = start(reference_data / "course/ex2data1.txt")
    assert app.window.report()["fits"][0]["theta"] == pytest.approx(
        [-25.161, 0.206, 0.201], abs=5e-4
    )
    assert app.text("cost") == "0.203498"
    app.push("equation")
    assert "−25.16133357" in app.find("fullEquationText").toPlainText()


@pytest.mark.parametrize(
    "options",
    [
        (),
        ("--degree", 2, "--lambda", 1, "--optimizer", "gd", "--held-out", 0.3, "--threshold", 0.4),
        ("--target", "a", "--model", "linear"),
        ("--features", "a", "--positive", "no"),
    ],
)
def test_the_window_reports_what_the_command_line_prints(start, table, logreg_fit, options):
    app = start(table(SMALL), *options)
    assert app.window.report() == logreg_fit(table(SMALL), *options)
    assert not app.find("undo").isEnabled()
    assert not app.window.grab().isNull()


def test_a_dropped_file_opens_and_undo_brings_the_drawing_back(blank, table):
    blank.draw("1", (0, 0))
    drawing = blank.dataset
    drop(blank, table(SMALL))
    assert blank.settle()["classes"] == ["no", "yes"]
    assert blank.canvas.view.left < 1 < 4 < blank.canvas.view.right
    blank.press("Ctrl+Z")
    blank.settle()
    assert blank.dataset is drawing


def test_the_menu_opens_a_file(start, table):
    app = start()
    app.push("open")
    name = app.window.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit")
    name.setText(table(SMALL))
    QTest.keyClick(name, Qt.Key.Key_Return)
    assert app.settle()["rows"] == 6


def test_a_file_that_fails_says_why_and_leaves_the_work(start, table):
    app = start()
    before = app.window.report()
    drop(app, table("", "empty.csv"))
    assert app.settle() == before
    assert "empty" in app.text("verdict")


def test_a_wide_table_says_what_it_skipped_and_takes_another_target(start, table):
    rows = [f"{i % 5},{i * i % 7},{'uv'[i % 2]},{i % 3 == 0:d}" for i in range(30)]
    app = start(table("\n".join(["a,b,c,y", *rows, "1,,u,0"])), "--target", "y")
    assert "1 row" in app.text("caption")
    app.draw("P", (2, 2.5))
    assert app.settle()["rows"] == 30
    assert "Data tab" in app.text("verdict")
    app.choose("target", "c")
    assert app.settle()["classes"] == ["u", "v"]


def test_markup_in_names_stays_text(start, table):
    app = start(table('<b>x</b>,=1+1,it\'s "x"\n1,5,<i>\n2,5,b\n3,5,<i>\n4,5,b\n'))
    assert "=1+1 is constant" in app.text("verdict")
    assert app.canvas.axes["bottom"].label.toPlainText().strip() == "x₁: <b>x</b>"
    app.push("equation")
    assert 'y is it\'s "x"' in app.find("fullEquationText").toPlainText()


def test_every_example_opens_from_its_menu(start):
    app = start()
    for key, entry in EXAMPLES.items():
        app.push(f"example-{key}")
        assert app.settle()["status"] == "converged"
        assert entry.title in app.window.windowTitle()
        if key == "digits":
            assert len(app.find("weightPictures").tiles()) == 10
        else:
            assert len(app.boundary()) + len(app.boundary("curve")) > 50
        assert getattr(entry, "credit", "") in app.text("caption")


def test_a_generated_example_takes_a_size_a_noise_and_another_sample(start):
    app = start()
    app.push("example-circles")
    app.settle()
    app.type("sampleSize", 40)
    app.type("sampleNoise", 0)
    assert app.settle()["rows"] == 40
    first = app.dataset.X
    assert set(np.hypot(*first.T).round(9)) == {0.45, 1}
    app.push("anotherSampleButton")
    assert app.dataset.X.shape == first.shape
    assert not np.allclose(app.dataset.X, first)


def test_the_axes_of_a_wide_table_stay_through_edits(start, table):
    rows = "".join(f"{i},{i % 21},{i * 7 % 23},{i % 2}\n" for i in range(23))
    app = start(table("a,b,c,y\n" + rows), "--target", "y", "--features", "a,b,c")
    app.press("E")
    app.drag((5, 5), (15, 15))
    assert app.settle()["rows"] < 15
    assert app.canvas.projection.axes == (0, 1)


def test_a_file_that_is_still_opening_does_not_replace_a_new_drawing(start, table):
    app = start()
    drop(app, table(SMALL))
    app.push("new")
    assert app.settle()["rows"] == 0
