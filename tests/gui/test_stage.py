"""What a scene shows, and what is drawn over it."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QColor, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from logreg_gui.files.lessons.folder import lesson_files
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.pausing import finish
from logreg_gui.ui.classroom.note import append, typesetting
from logreg_gui.ui.look.notation import FORMULA
from tests.gui.driver import LEFT, NO_KEYS

PARTS = ("lambda", "degree", "cost", "trainingScore", "equation", "verdict", "costPlot", "toolbar")
LESSON = r"""
title = "Trial"
[data.six]
inputs = ["x"]
rows = [[0, 0], [1, 0], [2, 1], [3, 0], [4, 1], [5, 1]]

[[scene]]
note = 'Take $$z = \frac{a}{b}$$ and guess.'
derivation = ['$a + a$ Twice.', '$= 2a$ So.']
answer = "Two."

[[scene]]
controls = ["equation", "cost"]
settings = { model = "linear", optimizer = "gd", alpha = 0.1, scale = false }
task = { change = ["alpha"], at_most = { iterations = 5 }, solution = {}, done = "Quick." }
"""


def at_rest(app):
    for _ in range(3):  # a layout hears of a change one turn after the layout within it
        app.settle()
        QApplication.processEvents()


def press(app, *keys):
    for key in keys:
        app.press(key)
        at_rest(app)


def shown(app):
    return {name for name in PARTS if app.find(name).isVisible()}


def project(app, *size):
    app.window.resize(*size)
    at_rest(app)
    assert app.window.size().toTuple() == size


def open_scene(app, key, index):
    app.push(f"lesson-{key}")
    app.settle()
    app.window._player.go_to(index)
    at_rest(app)


@pytest.fixture
def trial(start, tmp_path, monkeypatch):
    (tmp_path / "trial.toml").write_text(LESSON)
    files = lesson_files() | {"trial": tmp_path / "trial.toml"}
    monkeypatch.setattr("logreg_gui.ui.menus.lessons.lesson_files", lambda: files)
    app = start()
    app.push("lesson-trial")
    at_rest(app)
    return app


def test_a_scene_shows_what_it_names_what_its_task_needs_and_any_failure(trial):
    app = trial
    assert shown(app) == set()
    app.push("allControlsIcon")
    at_rest(app)
    assert shown(app) == set(PARTS)
    press(app, "T", *["PgDown"] * 4)
    assert shown(app) == {"equation", "cost"}
    assert not app.find("cost").visibleRegion().isEmpty()
    view = app.canvas.view
    app.type("alpha", 5)
    at_rest(app)
    assert (shown(app), app.canvas.view) == ({"equation", "cost", "verdict"}, view)
    assert "diverged" in app.text("verdict")
    app.push("leaveLesson")
    at_rest(app)
    assert shown(app) == set(PARTS)


def test_a_derivation_comes_line_by_line_between_a_question_and_its_answer(trial):
    app, board, note = trial, trial.find("board"), trial.find("note")
    first = note.document().firstBlock()
    assert [first.text(), first.next().text()] == ["Take", "\ufffc"]  # on a line of its own
    inks = []
    for key in ("PgDown", "PgDown", "PgUp", "PgDown"):
        press(app, key)
        image = board.grab().toImage()
        pixels = np.frombuffer(image.constBits(), np.uint32)
        inks.append((pixels == QColor(app.canvas.theme.ink).rgb()).sum())
    assert 0 < inks[0] == inks[2] < inks[1] == inks[3]
    assert board.type_size > 2 * app.window.fontMetrics().height()
    assert app.moment.fit is None
    press(app, "PgDown")
    assert (board.isVisible(), note.toPlainText()) == (False, "Take\n\ufffc\nand guess.\nTwo.")
    press(app, "PgUp")
    assert (board.isVisible(), app.moment.viewing.lesson.lines_shown) == (True, 2)


@pytest.mark.parametrize("stop", [".", "),"])
def test_no_line_of_a_note_begins_with_a_formulas_punctuation(qapp, stop):
    text, font = f"So $x${stop} And $x$ too, 5 %.", qapp.font()
    document = QTextDocument()
    append(document, text, finish(typesetting(text, "#000")), font, "#000", 1)
    assert document.toRawText() == "So \ufffc And \ufffc too, 5\N{NO-BREAK SPACE}%."
    kind = QTextDocument.ResourceType.ImageResource
    with_stop, plain = (document.resource(kind, QUrl(name)) for name in ("f3", "f9"))
    stop = with_stop.copy(plain.width(), 0, with_stop.width() - plain.width(), plain.height())
    assert np.frombuffer(stop.constBits(), np.uint32).any()


def test_a_letter_in_a_note_has_the_colour_of_its_text_and_leaves_the_line_as_high(qapp):
    font = qapp.font()
    font.setPointSize(24)

    def document_of(text):
        document = QTextDocument()
        append(document, text, finish(typesetting(text, "#000")), font, "#0000ff", 1)
        return document

    plain, typeset = document_of("So x"), document_of(r"So $\lambda$")
    assert typeset.size().height() == pytest.approx(plain.size().height(), abs=1)
    picture = typeset.resource(QTextDocument.ResourceType.ImageResource, QUrl("f3"))
    pixels = np.frombuffer(picture.constBits(), np.uint32)
    assert set(pixels[pixels >> 24 == 255].tolist()) == {0xFF0000FF}


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("$$ a $$2 and $b$", ["$ a $", "b"]),
        ("$a$$b$", ["a", "b"]),
        (r"$5 or $10, \$$x$, and $$$", ["x"]),
    ],
)
def test_dollars_that_are_formulas(text, formulas):
    assert FORMULA.findall(text) == formulas


def test_the_pen_draws_over_anything_edits_nothing_and_goes_with_the_scene(trial):
    app, window = trial, trial.window
    before, red = app.dataset, QColor(app.canvas.theme.highlight)

    def is_inked(spot):
        return window.grab().toImage().pixelColor(spot) == red

    def click(spot):
        QTest.mouseClick(window.windowHandle(), LEFT, NO_KEYS, spot)
        at_rest(app)

    def middle(name):
        return app.find(name).mapTo(window, app.find(name).rect().center())

    press(app, "I")
    spots = middle("canvas"), middle("note")
    app.sweep(app.find("ink"), *spots)
    click(spots[0] + QPoint(50, 0))
    assert (all(map(is_inked, spots)), app.dataset) == (True, before)
    click(middle("wipeInkIcon"))
    assert not any(map(is_inked, spots))
    click(spots[0])
    press(app, "Esc")
    assert is_inked(spots[0])
    press(app, *["PgDown"] * 4)
    assert not app.find("ink").isVisible()
    press(app, "T")  # since this task keeps its points
    click(middle("canvas"))
    assert len(app.dataset) == len(before) + 1


def test_the_formulas_open_in_a_presentation_and_its_toolbar_keeps_the_way_out(start):
    app = start("--present", size=None)
    app.push("example-three")
    project(app, 1024, 768)
    press(app, "Ctrl+E")
    assert r"\frac" in app.find("board").accessibleDescription()
    assert not any(map(QDialog.isVisible, app.window.findChildren(QDialog)))
    press(app, "Esc", ">", ">", ">")
    assert (app.find("board").isVisible(), app.moment.viewing.presenting) == (False, True)
    assert app.find("presentButton").isVisible()
    assert app.find("presentButton").geometry().right() < 1024


def fullest_scenes():
    """For each layout, the scenes with the most bars across the screen, and with the most text."""
    found = {}
    for key, file in lesson_files().items():
        for index, scene in enumerate(read_lesson(file).scenes):
            display, names = scene.display, set(scene.shown)
            has_column = bool(names & {"costPlot", "view", "canvas"})
            bars = len(names & {"timeline", "equation", "verdict", "tools"})
            bars += (display.tool == "sketch") + (scene.is_exercise and not has_column)
            text = len(scene.note + scene.answer + (scene.task.done if scene.task else ""))
            for measure, size in enumerate([(bars, text), (text, bars)]):
                kind = measure, has_column, display.hero == "canvas" or not has_column
                found[kind] = max(found.get(kind, ()), (size, key, index))
    return sorted({each[1:] for each in found.values()})


def test_the_hero_has_three_fifths_of_the_screen(start):
    app, scenes = start("--present", size=None), fullest_scenes()
    for size in ((1024, 768), (1920, 1080)):
        project(app, *size)
        for key, index in scenes:
            open_scene(app, key, index)
            app.window._player.reveal()
            press(app, "L")
            hero = app.find("hero") if app.find("hero").isVisible() else app.find("panels")
            assert hero.width() * hero.height() >= 0.6 * size[0] * size[1], (key, index)
            assert app.find("note").verticalScrollBar().maximum() == 0, (key, index)


def test_the_timeline_runs_on_while_any_panel_does_and_each_has_a_scale(start):
    app = start()
    open_scene(app, "optimizers", 3)
    press(app, "PgDown")
    descent, own = app.find("leftCanvas"), app.moment.fit.iterations[-1]
    last = descent.moment.fit.iterations[-1]
    assert last > 10 * own
    app.slide("timeline", 0.9, 0.8)
    at_rest(app)
    reached = descent.moment.fit.iterations[descent.moment.step]
    assert (own < reached < last, app.moment.step) == (True, -1)
    assert app.text("iteration") == f"iteration {reached:,} of {last:,}"
    assert descent.axes["left"].labelText == app.canvas.axes["left"].labelText != ""


def test_the_key_for_a_figure_takes_the_hero(start, tmp_path):
    app = start()
    open_scene(app, "remedies", 6)
    assert app.find("lambdaSweepPlot").height() > 300
    app.press("Ctrl+Shift+E")
    app.pick_file(None, tmp_path / "hero.svg")
    assert "cross-validated" in (tmp_path / "hero.svg").read_text("utf-8")


def test_a_hint_is_whole_on_a_narrow_canvas(start):
    app = start(size=(980, 700))
    app.window.welcome()
    press(app, "L")
    hint = app.find("hint")
    assert hint.isVisible()
    assert app.canvas.rect().contains(hint.geometry())
    text = hint.fontMetrics().boundingRect(
        hint.contentsRect(), Qt.TextFlag.TextWordWrap, hint.text()
    )
    assert hint.contentsRect().contains(text)


def test_the_probes_card_leaves_every_point_of_three_classes_in_sight(start):
    app = start("--present", size=None)
    project(app, 1024, 768)
    open_scene(app, "one-vs-all", 3)
    press(app, "PgDown")
    assert app.moment.viewing.probe == (0, 0)
    image, theme = app.canvas.viewport().grab().toImage(), app.canvas.theme
    colours = {image.pixelColor(app.pixel(*x)).name() for x in app.dataset.X}
    assert colours >= set(theme.classes[:3])
    hidden = [x for x in app.dataset.X if is_blank(image, app.pixel(*x), theme.paper)]
    assert hidden == []


def is_blank(image, pixel, paper):
    """A neighbour's pale edge may cross a point, but would not fill it."""
    return all(image.pixelColor(pixel + QPoint(n, n)).name() == paper for n in (-3, 0, 3))
