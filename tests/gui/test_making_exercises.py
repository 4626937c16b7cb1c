"""A teacher makes tasks and questions with the editor alone."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from logreg_gui.experiment.documents.questions import Question
from logreg_gui.files.saved.decoding import reading_document
from logreg_gui.limits import InputError
from logreg_gui.pausing import finish
from logreg_gui.ui.classroom.exercises.typed import AT_LEAST, TypedGoal, TypedQuestion


@pytest.fixture
def teacher(start):
    """With the editor open on a scene of circles, which no line can part."""
    app = start()
    app.push("example-circles")
    app.settle()
    app.type("degree", 1)
    app.settle()
    app.push("addScene")
    app.settle()
    QTest.keyClicks(app.find("editNote"), "Do it.")
    return app


def scene(app):
    return app.window.session.viewing.lesson.scene


def verdict(app):
    app.settle()
    return app.text("exerciseVerdict")


def test_a_task_is_checked_whenever_its_goal_solution_or_start_changes(teacher, tmp_path):
    app = teacher
    app.push("taskScene")
    assert "no solution yet" in verdict(app)
    app.push("recordSolution")
    assert "still shows the start" in app.text("solutionRefusal")
    app.type("degree", 2)
    app.push("recordSolution")
    assert "Ready" in verdict(app)
    assert app.settings.degree == scene(app).experiment.settings.degree == 1
    app.type("goalBound-1", "10 %")
    assert "met before anything is changed" in verdict(app)
    app.type("goalBound-1", "0.9")
    app.push("addGoal")
    app.choose("goalMeasure-2", "terms")
    app.type("goalBound-2", 5)
    assert "terms 6 (goal ≤ 5)" in verdict(app)
    app.push("removeGoal-2")
    app.type("lambda", 0.5)
    app.push("retakeScene")
    assert "changes more than the degree: λ." in verdict(app)
    app.push("mayChange-lambda")
    assert "Ready" in verdict(app)
    app.type("editPoints", "2,5")
    app.type("editDone", "Round!")
    app.pick_file("save", tmp_path / "week.logreg")
    saved = finish(reading_document(tmp_path / "week.logreg")).lesson.scene
    task = saved.task
    assert (task.change, task.at_least) == (("degree", "lambda"), (("accuracy", 0.9),))
    assert (saved.points, task.done, task.solution.settings.degree) == (2.5, "Round!", 2)
    assert (saved.experiment.settings.lam, saved.display.hides_fit) == (0.5, False)


def test_a_task_offers_only_what_it_lets_be_changed(teacher, tmp_path):
    app = teacher
    app.push("taskScene")
    app.settle()
    app.find("shows-view").click()  # on another tab
    app.pick_file("handOut", tmp_path / "out.logreg")
    assert "Save your own copy too" in app.moment.notice.text
    app.pick_file("save", tmp_path / "own.logreg")
    app.pick_file("handOut", tmp_path / "again.logreg")
    assert "Save your own copy too" not in app.moment.notice.text
    app.window.opener.open_path(tmp_path / "out.logreg")
    app.settle()
    assert [app.find(name).isVisible() for name in ("degree", "lambda")] == [True, False]
    before = app.moment.experiment
    app.click(0.1, 0.1)
    app.switch_term("x₁")
    app.settle()
    assert app.moment.experiment == before


@pytest.mark.parametrize("width", [1290, 1366])
def test_the_editor_covers_nothing_and_shows_only_what_applies(start, width):
    app = start(size=(width, 740))
    for name in ("addScene", "taskScene"):
        app.push(name)
        app.settle()
    editor = app.find("lessonEditor")
    assert app.window.width() == width
    for name in ("weights", "nextSceneButton", "leaveLessonButton", "canvas", "recordSolution"):
        part = app.find(name)
        assert part.isVisible()
        right = part.mapToGlobal(part.rect().topRight()).x()
        assert (right < editor.mapToGlobal(QPoint()).x()) != editor.isAncestorOf(part)
    for area in editor.findChildren(QScrollArea):
        assert area.widget().minimumSizeHint().width() <= app.find("sceneForm").width()
    unused = "moveSceneUp", "deleteScene", "restoreScene", "seeSolution"
    assert not any(app.find(name).isVisible() for name in unused)
    app.push("closeEditor")
    assert editor.isHidden()
    for name in ("overview", "editLesson"):
        app.push(name)
        app.settle()
    assert (editor.isVisible(), app.find("overviewPage").isVisible()) == (True, False)
    app.press("Esc")
    app.press("Z")
    assert (editor.isHidden(), app.window.session.experiment.slice.along_z) == (True, True)


def test_on_a_small_screen_the_editor_does_not_widen_the_window(start):
    app = start(size=(1024, 700))
    app.push("addScene")
    app.settle()
    assert (app.window.width(), app.find("editTitle").isVisible()) == (1024, True)


def test_the_editor_comes_back_after_presenting_and_redo_stays_grey(teacher):
    for is_visible in (False, True):
        teacher.push("present")
        teacher.settle()
        assert teacher.find("lessonEditor").isVisible() == is_visible
    assert not teacher.find("redoButton").isEnabled()


def test_over_other_data_the_editor_lists_the_lesson_that_gets_the_next_scene(teacher):
    teacher.push("example-moons")
    teacher.settle()
    scenes = teacher.find("scenes")
    assert [scenes.item(row).text() for row in range(scenes.count())] == ["1. Do it."]
    assert not teacher.find("sceneForm").isVisible()
    teacher.push("addSceneEditor")
    teacher.settle()
    assert (scenes.count(), teacher.find("editTitle").hasFocus()) == (2, True)


def test_no_button_of_the_narrowest_editor_moves_or_is_cut_short(teacher):
    app = teacher
    app.window.resizeDocks([app.find("lessonEditor")], [1], Qt.Orientation.Horizontal)
    app.push("taskScene")
    app.settle()
    place = app.find("retakeScene").geometry()
    app.push("retakeScene")
    app.type("degree", 2)
    app.push("recordSolution")
    app.settle()
    assert (app.find("restoreScene").isVisible(), app.find("retakeScene").geometry()) == (
        True,
        place,
    )
    for button in map(app.find, ("recordSolution", "seeSolution", "retakeScene")):
        assert button.width() >= button.sizeHint().width()


def test_what_is_half_finished_stays_with_its_reason(teacher):
    app = teacher
    app.push("taskScene")
    app.type("goalBound-1", "most")
    app.push("addScene")
    app.settle()
    assert app.find("plainScene").isChecked()
    app.find("scenes").setCurrentRow(0)
    app.settle()
    assert app.text("goalBound-1") == "most"
    assert "not a number" in app.text("goalRefusal-1")
    app.type("goalBound-1", "85")
    for kind in ("questionScene", "plainScene", "taskScene"):
        app.push(kind)
        app.settle()
    assert scene(app).task.at_least == (("accuracy", 0.85),)
    app.find("editNote").insertPlainText("x" * 4000)
    app.type("editPoints", 3)
    app.settle()
    assert len(app.find("editNote").toPlainText()) == 4006
    assert "4,000 characters" in app.text("editNoteRefusal")


def test_a_question_hides_the_fit_only_if_that_is_ticked(teacher):
    app = teacher
    QTest.keyClicks(app.find("editAnswer"), "Because.")
    app.push("questionScene")
    assert "no right answer" in verdict(app)
    app.type("rightNumber", "0,3")
    app.type("tolerance", "0.01")
    assert "Ready" in verdict(app)
    assert scene(app).question == Question("number", solution=0.3, tolerance=0.01)
    assert not scene(app).display.hides_fit
    app.choose("questionKind", "choice")
    app.type("editChoice-3", "No")
    assert "different choices" in app.text("questionRefusal")
    app.type("editChoice-2", "")
    QTest.keyClick(app.find("rightChoice-3"), Qt.Key.Key_Space)
    assert scene(app).question == Question("choice", ("Yes", "No"), 1)
    app.push("hidesFit")
    app.push("retakeScene")
    app.settle()
    assert (scene(app).display.hides_fit, app.moment.fit) == (True, None)
    assert scene(app).question.solution == 1


@pytest.mark.parametrize(
    ("text", "share"), [("90 %", 0.9), ("0.9", 0.9), ("90", 0.9), ("1", 1), ("57.7%", 0.577)]
)
def test_a_share_is_typed_in_any_usual_way(text, share):
    assert TypedGoal("accuracy", AT_LEAST, text).read() == share


@pytest.mark.parametrize(("measure", "text"), [("recall", "120"), ("recall", ""), ("cost", "9 %")])
def test_a_goal_that_makes_no_sense_is_refused(measure, text):
    with pytest.raises(InputError):
        TypedGoal(measure, AT_LEAST, text).read()


@pytest.mark.parametrize(("number", "tolerance"), [("250", 5), ("80 %", 0.02)])
def test_a_tolerance_in_percent(number, tolerance):
    assert TypedQuestion("number", number, "2 %").read().tolerance == tolerance
