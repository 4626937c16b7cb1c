"""The teacher's side of homework, in the window."""

import csv
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from logreg_gui.files.saved.decoding import reading_document
from logreg_gui.pausing import finish
from logreg_gui.ui.layout.toolbar import ToolBar
from tests.course.classwork import all_right, homework, save, trying
from tests.gui.driver import LEFT, NO_KEYS

LAMBDA = "Cure the overfit"


@pytest.fixture
def marked(start, tmp_path):
    lesson, folder = homework(), tmp_path / "in"
    save(all_right(lesson, "<b>A</b>"), folder / "a.logreg")
    wrong = trying(all_right(lesson, "B"), LAMBDA, lambda e: e.with_settings(lam=1000))
    save(wrong, folder / "b.logreg")
    (folder / "c.logreg").write_text("{")
    app = start(str(save(lesson, folder / "lesson.logreg")))
    app.pick_file("markHandIns", folder)
    return app


def rows(app):
    model = app.find("marksTable").model()
    columns = range(model.columnCount())
    return [[model.index(row, c).data() for c in columns] for row in range(model.rowCount())]


def click_mark(app, row, column):
    table = app.find("marksTable")
    spot = table.visualRect(table.model().index(row, column)).center()
    QTest.mouseClick(table.viewport(), LEFT, NO_KEYS, spot)
    app.settle()


def test_the_marks_and_the_hardest_task(marked):
    first, second, damaged = rows(marked)
    assert first == ["<b>A</b>", "12", *"✓" * 10, "…"]
    assert second == ["B", "10", *"✓" * 7, "✗", "✓", "✓", "…"]
    assert (damaged[0], "damaged" in damaged[1]) == ("c.logreg", True)
    assert marked.text("marksSummary").startswith("2 hand-ins were marked. 1 file could not be.")
    hardest = (marked.window.findChildren(QLabel, name)[0] for name in ("hardTitle", "hardCount"))
    assert [label.text() for label in hardest] == [f"8. {LAMBDA}", "1 of 2 right"]


def test_a_click_opens_the_students_scene_which_agrees_with_the_mark(marked):
    click_mark(marked, 1, 9)
    lesson = marked.moment.viewing.lesson
    assert (lesson.student, lesson.scene.title, marked.settings.lam) == ("B", LAMBDA, 1000)
    reason = marked.find("markAccount").toPlainText().splitlines()[1]
    assert reason.startswith("Not yet")
    assert reason in marked.text("taskProgress")
    click_mark(marked, 0, 9)
    assert (marked.settings.lam, "Done" in marked.text("taskProgress")) == (0.3, True)
    click_mark(marked, 2, 0)
    assert marked.moment.viewing.lesson.student == "<b>A</b>"


def test_a_task_is_whole_in_the_narrow_column_beside_the_marks(marked):
    marked.window.resize(1200, 768)
    click_mark(marked, 0, 8)
    QApplication.processEvents()
    label = marked.find("taskProgress")
    assert label.height() >= label.heightForWidth(label.width()) > 2 * label.fontMetrics().height()


def test_the_room_never_sees_the_marks(marked):
    for is_visible in (False, True):
        marked.push("present")
        marked.settle()
        assert marked.find("marks").isVisible() == is_visible


def test_marks_are_not_shown_beside_exercises_that_they_are_not_for(marked, tmp_path):
    def edit_points(points):
        marked.push("editLesson")
        marked.settle()
        marked.type("editPoints", points)
        for name in ("closeEditor", "allControls"):
            marked.push(name)
            marked.settle()
        return marked.find("marks").isVisible()

    assert [edit_points(points) for points in (1, 5)] == [True, False]
    marked.pick_file("markHandIns", tmp_path / "in")
    assert (marked.find("marks").isVisible(), rows(marked)[0][1]) == (True, "16")
    marked.push("lesson-overfitting")
    marked.settle()
    assert not marked.find("marks").isVisible()


@pytest.mark.parametrize("width", [1024, 1366])
def test_marking_from_the_editor_fits_the_window(start, tmp_path, width):
    lesson = homework()
    save(all_right(lesson, "A"), tmp_path / "in" / "a.logreg")
    app = start(str(save(lesson, tmp_path / "lesson.logreg")), size=(width, 740))
    app.push("editLesson")
    app.settle()
    app.pick_file("markHandIns", tmp_path / "in")
    for _ in range(2):
        QApplication.processEvents()
        assert (app.window.width(), app.find("lessonEditor").isVisible()) == (width, False)
        table = app.find("marksTable")
        assert table.horizontalHeader().length() <= table.viewport().width()
        for _ in range(2):
            app.push("allControls")
            app.settle()


def test_a_students_work_is_named_and_its_written_answer_shows_as_given(marked):
    click_mark(marked, 1, 9)
    assert [marked.find(f"exercise-{n}").text()[0] for n in (1, 8, 11)] == ["✓", "○", "●"]
    menu = marked.find("lessonsMenu")
    menu.aboutToShow.emit()
    assert f"{homework().title} – B" in [action.text() for action in menu.actions()]


def test_saving_the_marks_and_handing_out_from_a_students_scene(marked, tmp_path):
    click_mark(marked, 1, 9)
    marked.pick_file("saveMarks", tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        assert [row["points"] for row in csv.DictReader(file)] == ["12", "10", ""]
    marked.pick_file("handOut", tmp_path / "out.logreg")
    handout = finish(reading_document(tmp_path / "out.logreg")).lesson
    assert (handout.is_handout, handout.student) == (True, "")
    assert [(s.reply, s.latest.experiment) for s in handout.scenes] == [
        ("", s.experiment) for s in handout.scenes
    ]


def test_without_a_lesson_the_bar_says_what_to_open(start):
    app = start()
    app.push("markHandIns")
    app.settle()
    assert "open your own copy of the lesson" in app.text("verdict")


def test_the_marks_stay_under_the_pointer_whichever_scene_a_click_opens(start, tmp_path):
    lesson = homework()
    lesson = lesson.at(1).with_scene(replace(lesson.scenes[1], controls=("tools",))).at(0)
    save(all_right(lesson, "A"), tmp_path / "in" / "a.logreg")
    app = start(str(save(lesson, tmp_path / "lesson.logreg")))
    app.pick_file("markHandIns", tmp_path / "in")
    places = set()
    for column in (3, 2, 3):
        QApplication.processEvents()
        places.add(app.find("marksTable").mapTo(app.window, QPoint()).y())
        click_mark(app, 0, column)
        assert not app.find("presentIcon").isVisible()
    assert len(places) == 1
    click_mark(app, 0, 2)
    app.push("closeMarks")
    assert not app.window.findChild(ToolBar).isVisible()
    assert app.find("presentIcon").isVisible()


def test_the_marks_leave_most_of_the_window_to_the_scene(marked):
    QApplication.processEvents()
    assert marked.find("marks").width() < marked.window.width() / 3


def test_marking_again_from_a_students_scene_spares_the_lessons_own_file(marked, tmp_path):
    before = rows(marked)
    click_mark(marked, 1, 9)
    marked.pick_file("markHandIns", tmp_path / "in")
    assert rows(marked) == before


def test_a_students_scene_is_saved_over_neither_the_lesson_nor_the_hand_in(marked):
    click_mark(marked, 1, 9)
    marked.push("save")
    name = marked.window.findChild(QLineEdit, "fileNameEdit").text()
    assert name == f"{homework().title} - B, with the answers.logreg"


def test_the_overview_of_a_students_work_has_the_ticks_of_its_bar(marked):
    click_mark(marked, 1, 9)
    marked.push("overview")
    solved = [card.is_solved for card in marked.find("sceneGrid").cards]
    assert solved == [*[True] * 7, False, True, True, True]
