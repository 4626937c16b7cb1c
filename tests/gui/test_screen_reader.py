"""The window as Qt hands it to a screen reader."""

import re

from PySide6.QtGui import QAccessible, Qt
from PySide6.QtWidgets import QSlider, QWidget

from logreg_gui.ui.look.plain_formulas import plain_formula, with_plain_formulas
from logreg_gui.ui.widgets.common import tooltip

Text = QAccessible.Text
MARKUP = re.compile(r"</?[a-z][^<>]*>|&#?\w+;|\\[a-z]{2,}|\$.+\$")


def heard(widget, kind=Text.Value):
    return QAccessible.queryAccessibleInterface(widget).text(kind)


def all_that_is_heard(window):
    """Of every widget, with the entries of menus, the tabs and the first cells of tables."""
    for widget in window.findChildren(QWidget):
        whole = QAccessible.queryAccessibleInterface(widget)
        for part in filter(None, (whole, *map(whole.child, range(min(whole.childCount(), 40))))):
            yield from map(part.text, (Text.Name, Text.Description, Text.Value, Text.Help))


def test_a_slider_gives_its_value_and_not_its_position(start):
    app = start("--lambda", "0.1", "--alpha", "0.37")
    app.push("toEnd")
    app.wait_until(lambda: app.moment.step == -1)
    last = app.settle()["fits"][0]["iterations"]
    expected = {
        "degreeSlider": ("3", 3),
        "lambdaSlider": ("0.1", 0.1),
        "alphaSlider": ("0.37", 0.37),  # between two stops
        "heldOutSlider": ("25 %", 0.25),
        "thresholdSlider": ("0.5", 0.5),
        "sampleSizeSlider": ("150", 150),
        "sampleNoiseSlider": ("0.25", 0.25),
        "timeline": (f"iteration {last:,} of {last:,}", last),
        "maxIterationsSlider": ("2000", 2000),
        "brushSize": ("30", 30),
    }
    for slider in app.window.findChildren(QSlider):
        assert heard(slider, Text.Name)
        if slider.objectName() != "heldValueSlider":
            number = QAccessible.queryAccessibleInterface(slider).valueInterface().currentValue()
            assert (heard(slider), number) == expected[slider.objectName()]
    slider = app.find("lambdaSlider")
    slider.setFocus()
    app.press("Right")
    assert float(heard(slider)) == app.settings.lam > 0.1  # at once, before the fit
    QAccessible.queryAccessibleInterface(slider).valueInterface().setCurrentValue(10)
    assert app.settle()["settings"]["lambda"] == 10


def test_the_slice_gives_the_value_of_the_held_input(start):
    app = start("resources/examples/iris.csv", "--lambda", "1", "--target", "species")
    app.push("switchHero")
    app.settle()
    app.slide("heldValueSlider", 0.5, 1)
    app.settle()
    ((position, _),) = app.moment.experiment.slice.held
    assert float(heard(app.find("heldValueSlider"))) == app.dataset.X[:, position].max()


def test_the_canvas_gives_a_sentence_on_the_fit_unless_that_is_hidden(start):
    app = start()
    app.push("toEnd")
    app.wait_until(lambda: app.moment.step == -1)
    report = app.settle()
    assert heard(app.canvas, Text.Description) == (
        f"Logistic regression of degree 3 with λ = 1 is right on {100 * report['accuracy']:.1f} % "
        f"of the training points and {100 * report['held_out_accuracy']:.1f} % "
        "of the held-out ones."
    )
    app.push("guess")
    app.settle()
    assert heard(app.canvas, Text.Description).startswith("The fit is hidden.")


def test_nothing_is_heard_as_markup(start):
    app = start()
    texts = set()
    for view in app.views:
        app.show(view.name, settle=False)
    for action in ("checkCode", "checkNumbers", "lesson-sigmoid", "showEquation", "about"):
        app.push(action)
        app.settle()
        texts |= set(all_that_is_heard(app.window))
    assert any("Too small an α crawls" in " ".join(text.split()) for text in texts)
    assert [text for text in texts if MARKUP.search(text)] == []
    assert "LGPL" in app.text("aboutQt")


def test_a_formula_is_heard_as_it_would_be_typed():
    note = (
        r"For \$5: $\theta_j - \alpha\frac{1}{1 + e^{-\frac{z}{2}}}$, $\sum_{i=1}^m \log x^{(i)}$."
    )
    assert with_plain_formulas(note) == "For $5: θ_j - α 1/(1 + e^(- z/2)), ∑_(i=1)^m log x^(i)."
    assert plain_formula("{" * 4000 + "x").endswith("x")


def test_a_users_name_in_a_tooltip_is_not_taken_for_markup():
    for name in ("<b>dose</b>", "<img src=x>", "a &lt; b", "<!DOCTYPE html>", "<?xml ?><p>"):
        assert not Qt.mightBeRichText(tooltip(name))
        assert tooltip(name).replace("\N{WORD JOINER}", "") == name
