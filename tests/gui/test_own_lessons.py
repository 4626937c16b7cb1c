"""Moving through a lesson, and making one."""

import re
from pathlib import Path

import pytest
from PySide6.QtTest import QTest

from logreg_gui.experiment.documents.document import Document
from logreg_gui.files.lessons.folder import lesson_files
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.files.saved.decoding import reading_document
from logreg_gui.files.saved.encoding import encoded
from logreg_gui.files.saved.store import saving
from logreg_gui.model import InputError
from logreg_gui.pausing import finish
from logreg_gui.ui.classroom.note import typesetting

LESSON = r"""
title = "Trial"
[data.four]
inputs = ["x"]
rows = [[1, 0], [2, 1], [3, 0], [4, 1]]
[[scene]]
note = 'Where is $h_\theta(x) = 0.5$?'
answer = "At 2.5."
[[scene]]
note = "Shrink the fit."
[scene.task]
change = ["lambda"]
at_least = { cost = 0.64 }
solution = { settings = { lambda = 1 } }
done = "Well shrunk."
"""


@pytest.fixture
def trial(start, table, monkeypatch):
    """The app with some drawn work, and a lesson that took no code."""
    files = lesson_files() | {"trial": Path(table(LESSON, "trial.toml"))}
    monkeypatch.setattr("logreg_gui.ui.menus.lessons.lesson_files", lambda: files)
    app = start()
    app.click(0, 0)
    app.settle()
    app.push("lesson-trial")
    app.settle()
    return app


def note(app):
    app.settle()
    return app.find("note").toPlainText()


def test_a_clicker_reveals_and_moves_on_and_one_key_resets(trial):
    app = trial
    assert (note(app), len(app.boundary())) == ("Where is \ufffc", 0)
    app.press("PgDown")
    assert note(app) == "Where is \ufffc\nAt 2.5."
    assert app.boundary()[:, 0] == pytest.approx(2.5)
    app.press("T")
    app.settle()
    start = app.window.snapshot()
    app.click(3.5, 0.5)
    app.type("degree", 4)
    for key in "KVZ-":
        app.press(key)
        app.settle()
    app.press("0")
    app.settle()
    app.press("PgDown")
    app.settle()
    assert app.window.snapshot() == start
    app.press("PgDown")
    assert note(app) == "Shrink the fit."
    app.press("PgUp")
    assert note(app) == "Where is \ufffc"


def test_a_task_is_checked_against_the_fit_and_its_rules(trial):
    app = trial
    for _ in range(2):
        app.press("PgDown")
        app.settle()
    assert "Not yet: J 0.5869" in app.text("taskProgress")
    app.type("lambda", 1)
    assert note(app) == "Shrink the fit.\nWell shrunk."
    assert "Done: J 0.6428" in app.text("taskProgress")
    app.click(1.5, 1)
    assert "Done: J 0.6428" in app.text("taskProgress")
    app.push("allControls")
    app.settle()
    app.click(1.5, 1)
    assert (note(app), "only λ" in app.text("taskProgress")) == ("Shrink the fit.", True)


def test_a_lesson_loses_nobodys_work(trial, start):
    app = trial
    app.press("PgDown")
    app.push("leaveLessonButton")
    assert app.settle()["rows"] == 151
    app.push("lesson-trial")
    app.settle()
    app.window.close()
    again = start()
    assert "Where is" in note(again)
    again.push("leaveLessonButton")
    assert again.settle()["rows"] == 151


def write(app, field, text):
    QTest.keyClicks(app.find(field), text)
    app.settle()


def test_a_teacher_makes_a_lesson_that_a_student_opens(start, tmp_path):
    app = start()
    for example, title in (("xor", "One"), ("circles", "Two"), ("three", "Three")):
        app.push(f"example-{example}")
        app.settle()
        app.push("pinFit")
        app.push("addScene")
        app.settle()
        write(app, "editTitle", title)
        write(app, "editNote", f"About {example}: $x^2$")
    write(app, "editAnswer", "Three regions.")
    app.push("moveSceneUp")
    app.find("scenes").setCurrentRow(0)
    app.push("deleteScene")
    app.settle()
    app.push("restoreScene")
    app.push("moveSceneDown")
    app.settle()
    app.pick_file("save", tmp_path / "week 3.logreg")
    student, seen = start(tmp_path / "week 3.logreg"), []
    for _ in range(4):
        text = note(student)
        seen.append((student.text("sceneTitle"), text, student.moment.fit is not None))
        student.press("PgDown")
    assert seen == [
        ("Three", "About three: \ufffc", False),
        ("Three", "About three: \ufffc\nThree regions.", True),
        ("One", "About xor: \ufffc", True),
        ("Two", "About circles: \ufffc", True),
    ]
    assert student.moment.viewing.pins[0].run.fit.status == "converged"


@pytest.mark.parametrize(
    "text",
    [
        '<img src="picture.png"> <a href="x">b</a> ![a](picture.png)',
        "It costs $5 or $10.",
        r"$\frac{1$ and $\hspace{9999em}x$",
        r"$\color{url(picture.png)} x$",
    ],
)
def test_a_note_is_text_and_formulas_only(start, text):
    app = start()
    app.push("addScene")
    app.settle()
    app.find("editNote").setPlainText(text)
    assert note(app) == text


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('["lambda"]', '["mood"]', "scene 2: A task lets"),
        ("[4, 1]", "[4, 7]", "class's position"),
        ("answer =", "anser =", "anser"),
        ("lambda = 1", "lambda = -1", "λ must be"),
        ("[[scene]]", "[[scene", "has a mistake"),
    ],
)
def test_a_mistake_in_a_lessons_file_is_named(table, old, new, words):
    with pytest.raises(InputError, match=words):
        read_lesson(Path(table(LESSON.replace(old, new), "trial.toml")))


def test_the_manuals_lesson_can_be_read(table):
    page = (Path(__file__).parents[2] / "docs/lessons.md").read_text("utf-8")
    (text,) = re.findall("```toml(.*?)```", page, re.DOTALL)
    (scene,) = read_lesson(Path(table(text, "outliers.toml"))).scenes
    assert len(scene.experiment.dataset) == len(scene.display.pins[0].run.experiment.dataset) + 1


@pytest.mark.parametrize("key", lesson_files())
def test_every_lesson_is_whole_after_saving_and_its_formulas_are_typeset(key, tmp_path):
    lesson = read_lesson(lesson_files()[key])
    assert 3 <= len(lesson.scenes) <= 7 or key in ("homework", "class")
    work = Document.of_lesson(lesson)
    finish(saving(work, tmp_path / "lesson.logreg"))
    back = finish(reading_document(tmp_path / "lesson.logreg"))
    assert list(encoded(back)) == list(encoded(work))
    for scene in lesson.scenes:
        done = scene.task.done if scene.task else ""
        for text in (scene.note, scene.answer, done, *scene.derivation):
            formulas = set(text.replace("$$", "$").split("$")[1::2])
            assert {each.strip("$") for each in finish(typesetting(text, "#000"))} == formulas
