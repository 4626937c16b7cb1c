"""The recap, the way to the next lesson, and what the list remembers."""

from pathlib import Path

import pytest
from PySide6.QtTest import QTest

from logreg_gui.files.lessons.folder import lesson_files
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.pausing import finish
from logreg_gui.ui.classroom.note import typesetting
from tests.gui.test_decks import do, listed, restarted
from tests.gui.test_own_lessons import LESSON


@pytest.fixture
def course(start, table, monkeypatch):
    """The app in the first of two lessons, each with a question and then a task."""
    files = {
        key: Path(table('recap = ["Mind $h$."]' + LESSON.replace("Trial", key), f"{n}-{key}.toml"))
        for n, key in enumerate(("One", "Two"), 1)
    }
    for module in ("menus.lessons", "controls.ways_in"):
        monkeypatch.setattr(f"logreg_gui.ui.{module}.lesson_files", lambda: files)
    return push(start(), "lesson-One")


def push(app, *names):
    for name in names:
        app.push(name)
        app.settle()
    return app


def states(app):
    """Of each lesson, in which the overview and the menu agree."""
    found = list(listed(do(app, "Ctrl+G")).values())
    do(app, "Esc").find("lessonsMenu").aboutToShow.emit()
    assert [app.find(f"lesson-{key}").text().partition("\t")[2] for key in ("One", "Two")] == found
    return found


def test_each_lesson_of_the_course_has_a_recap_of_three_lines():
    for file in list(lesson_files().values())[:15]:
        recap = read_lesson(file).recap
        text = " ".join(recap)
        assert len(recap) == 3
        assert set(finish(typesetting(text, "#000"))) == set(text.split("$")[1::2])


def test_a_recap_leads_to_the_next_lesson_and_to_the_task_that_is_left(course):
    app = do(course, "PgDown", "PgDown", "PgDown")
    assert app.find("recap").toPlainText() == "Mind \ufffc"  # the stop is in the picture
    assert (app.text("recapTask"), app.text("nextLesson")) == ("1 task left", "Next: 2. Two")
    assert app.find("recapLeave").isVisible()
    assert push(app, "recapTask").moment.viewing.lesson.index == 1
    app.type("lambda", 1)
    app.settle()
    assert not do(app, "PgDown").find("recapTask").isVisible()
    assert do(app, "Return").text("sceneTitle") == "Two"
    assert states(app) == ["✓ done", "at 1 of 2"]


def test_the_list_goes_on_where_one_left_off_after_a_restart(start):
    app = do(push(start(), "lesson-line"), "PgDown", "PgDown", "PgDown")
    app = restarted(push(app, "leaveLesson"), start)
    assert listed(do(app, "Ctrl+G"))["1. Why not a straight line?"] == "at 3 of 5"
    assert push(app, "lesson-line").moment.viewing.lesson.index == 2
    assert listed(do(push(app, "resetLesson"), "Ctrl+G"))["1. Why not a straight line?"] == (
        "at 1 of 5"
    )


def test_a_shown_solution_earns_another_mark_whatever_is_done_next(course, start):
    app = push(do(course, "PgDown", "PgDown"), "showSolution")
    assert app.text("taskProgress").startswith("◇")
    app = push(restarted(push(app, "undo", "resetScene", "leaveLesson"), start), "lesson-One")
    do(app, "PgDown", "PgDown").type("lambda", 1)
    app.settle()
    assert app.text("taskProgress").startswith("◇")
    assert states(app) == ["◇ solution shown", ""]


def test_a_task_that_was_solved_keeps_its_tick_when_a_solution_is_shown(course):
    app = do(course, "PgDown", "PgDown")
    app.type("lambda", 2)
    app.settle()
    assert push(app, "showSolution").text("taskProgress").startswith("✓")
    assert states(push(app, "resetScene")) == ["✓ done", ""]


def test_a_task_that_its_author_solved_opens_unsolved(course, start, tmp_path, monkeypatch):
    app = push(do(course, "PgDown", "PgDown"), "editLesson")
    QTest.keyClicks(app.find("editTitle"), "Mine")
    push(app, "showSolution").pick_file("save", tmp_path / "mine.logreg")
    monkeypatch.setenv("LOGREG_HOME", str(tmp_path / "student"))
    student = do(start(tmp_path / "mine.logreg"), "PgDown", "PgDown")
    assert "Not yet" in student.text("taskProgress")
    student.type("lambda", 1)
    student.settle()
    assert student.text("taskProgress").startswith("✓")
