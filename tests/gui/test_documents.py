"""Own work and a lesson are separate things: neither is lost, and neither leaks into the other."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtTest import QTest

from logreg_gui.experiment.data.edits import rename_class
from tests.gui.driver import RIGHT
from tests.gui.test_saving import A, drawn, entries

SAVED = Path(__file__).parents[1] / "files/saved"
PRIVATE = "salary,left\n" + "".join(f"{77_001 + i},{i % 3 == 0:d}\n" for i in range(40))


def do(app, *steps):
    """Each step is a key, an action's name or a file to open."""
    for step in steps:
        if isinstance(step, Path):
            app.pick_file("open", step)
        elif step[0].islower():
            app.push(step)
        else:
            app.press(step)
        app.settle()
    return app


def in_lesson(app):
    return app.find("noteBar").isVisible()


def rows_in(path):
    """The first input of every row in the file, read without the app."""
    data = json.loads(path.read_text("utf-8"))["data"]
    return [x for each in data for block in each["blocks"] for x in block["X"][0]]


def restarted(app, start):
    assert app.window.close()
    return start()


def close_editor(app):
    app.find("lessonEditor").close()
    app.window.activateWindow()
    assert QTest.qWaitForWindowActive(app.window)


def page_to(app, number):
    while not app.text("sceneCount").startswith(f"{number} "):
        do(app, "PgDown")
    return app


@pytest.fixture
def own_lesson(start, tmp_path):
    """A file of one scene with three points."""
    app, path = do(drawn(start()), "addScene"), tmp_path / "L.logreg"
    app.pick_file("save", path)
    app.window.close()
    return path


def test_a_table_opened_after_a_lesson_is_not_saved_in_its_file(start, own_lesson, table):
    before, app = own_lesson.read_bytes(), do(start(own_lesson), Path(table(PRIVATE)))
    assert (in_lesson(app), len(app.dataset)) == (False, 40)
    do(app, "Ctrl+S")
    assert own_lesson.read_bytes() == before
    app.pick_file(None, theirs := own_lesson.with_name("table.logreg"))
    assert (len(rows_in(theirs)), "lesson" in json.loads(theirs.read_bytes())) == (40, False)


def test_own_work_is_not_saved_with_a_lesson(start, table, tmp_path):
    app = do(start(table(PRIVATE)), "lesson-line")
    app.pick_file("save", path := tmp_path / "lesson.logreg")
    assert max(rows_in(path)) < 77_000


@pytest.mark.parametrize("other", ["example-xor", "new", "table", "saved"])
def test_opening_anything_else_closes_the_lesson(start, table, other):
    files = {"table": Path(table(A)), "saved": SAVED / "version_1.logreg"}
    app = do(drawn(start()), "lesson-line", files.get(other, other))
    assert (in_lesson(app), app.find("leaveLesson").isEnabled()) == (False, False)
    assert len(do(app, "undo").dataset) == 3


def test_version_1_opens_whole_and_tells_of_hidden_work(start, tmp_path, logreg_fit):
    shutil.copy(SAVED / "version_1_hidden_work.logreg", path := tmp_path / "L.logreg")
    report = logreg_fit(path)
    assert (report["rows"], "does not show" in report["notes"][-1]) == (40, True)
    app = start(path)
    assert (in_lesson(app), len(app.dataset)) == (True, 3)
    assert "also holds “private.csv”" in app.text("verdict")
    do(app, "save")
    assert len(rows_in(path)) == 3
    app = do(restarted(app, start), "leaveLesson")
    assert (len(app.dataset), app.settings.degree) == (40, 2)


def test_version_1_keeps_points_that_were_drawn_in_a_scene(start):
    app = start(SAVED / "version_1_drawn_in_scene.logreg")
    assert (in_lesson(app), len(app.dataset)) == (True, 5)
    assert len(do(app, "0").dataset) == 3


def test_a_scene_keeps_its_points_until_reset(start):
    app = do(start(), "lesson-line")
    rows = len(app.dataset)
    app.click(5, 0.5)
    do(app, "K", "PgDown")
    assert "changes" not in app.text("sceneCount")
    for come_back in (
        lambda app: do(app, "PgUp"),
        lambda app: restarted(app, start),
        lambda app: do(app, "leaveLesson", "lesson-line"),
        lambda app: do(restarted(do(app, "new"), start), "lesson-line"),
    ):
        app = come_back(app)
        assert (len(app.dataset), len(app.moment.viewing.pins)) == (rows + 1, 1)
        assert "with your changes" in app.text("sceneCount")
    assert (len(do(app, "0").dataset), app.moment.viewing.pins) == (rows, ())
    assert len(do(app, "undo").dataset) == rows + 1
    do(app, "PgDown", "resetLesson")
    assert len(do(restarted(app, start), "lesson-line").dataset) == rows


def test_a_solved_task_stays_solved(start):
    app = do(start(), "lesson-line")
    while not app.find("taskProgress").isVisible():
        do(app, "PgDown")
    number = int(app.text("sceneCount").split()[0])
    do(app, "showSolution", "PgDown", "PgUp")
    assert "Done" in app.text("taskProgress")
    app = restarted(app, start)
    assert "Done" in app.text("taskProgress")
    app = do(restarted(do(app, "leaveLesson"), start), "lesson-line")
    assert "Done" in page_to(app, number).text("taskProgress")


def test_what_is_done_in_a_teachers_file_comes_back_with_it(start, own_lesson):
    app, before = start(own_lesson), own_lesson.read_bytes()
    app.click(0.9, 0.9)
    do(app, "example-xor").window.close()
    app = start(own_lesson)
    assert (len(app.dataset), own_lesson.read_bytes()) == (4, before)
    assert "L.logreg (changed)" in app.window.windowTitle()


def test_a_lesson_is_saved_as_it_is_on_the_screen(start, own_lesson, monkeypatch, tmp_path):
    app = start(own_lesson)
    app.draw("2", *((x, -0.7) for x in np.linspace(-0.9, 0.9, 20)))
    app.click(-0.5, 0.1, button=RIGHT)
    shown = do(app, "Ctrl+S").dataset.X[:, 0].tolist()
    assert (len(shown), rows_in(own_lesson)) == (22, shown)
    assert "changed" not in app.window.windowTitle()
    monkeypatch.setenv("LOGREG_HOME", str(tmp_path / "a student"))
    assert do(start(own_lesson), "0").dataset.X[:, 0].tolist() == shown


def test_a_new_scene_leaves_the_one_before_as_it_was_taken(start, tmp_path):
    app = do(drawn(start()), "addScene")
    close_editor(app)
    app.click(0.9, 0.9)
    do(app, "addScene")
    close_editor(app)
    assert [len(app.dataset), len(do(app, "PgUp").dataset)] == [4, 3]
    do(app, "leaveLesson", "newLesson")
    assert app.text("sceneCount").strip() == "1 of 1"


def test_own_work_comes_back_after_lessons_and_restarts(start, table):
    app = start(table(PRIVATE))
    app.type("degree", 3)
    do(app, "toEnd", "K")
    for key in ("line", "sigmoid", "boundaries", "likelihood", "descent"):
        app = restarted(do(app, f"lesson-{key}"), start)
    do(app, "leaveLesson")
    assert (len(app.dataset), app.settings.degree, len(app.moment.viewing.pins)) == (40, 3, 1)
    assert not in_lesson(restarted(app, start))


@pytest.mark.parametrize("source", ["saved", "table"])
def test_changed_settings_and_pins_go_under_earlier_work(start, table, tmp_path, source):
    app = start(table(A))
    if source == "saved":
        app.pick_file("save", tmp_path / "mine")
    app.type("lambda", 7)
    do(app, "toEnd", "K", "example-xor")
    for _ in range(4):
        assert app.window.close()
        app = start(table(PRIVATE, "other.csv"))
    (entry,) = (each for each in entries(app, "earlierWork") if "table.csv" in each.text())
    entry.trigger()
    app.settle()
    assert (app.settings.lam, len(app.moment.viewing.pins)) == (7, 1)


def test_undo_stays_within_its_scene(start):
    app = do(drawn(start()), "lesson-line")
    first = app.dataset
    app.click(5, 0.5)
    do(app, "PgDown")
    assert not app.find("undo").isEnabled()
    do(app, "PgUp", "Ctrl+Z", "Ctrl+Z")
    assert (app.dataset is first, app.find("undo").isEnabled()) == (True, False)
    assert len(do(app, "leaveLesson", "Ctrl+Z").dataset) == 2


def test_undoing_an_opening_brings_back_the_file_and_the_pins(start, tmp_path):
    app = do(drawn(start()), "K")
    app.pick_file("save", tmp_path / "mine")
    do(app, "example-xor", "undo")
    assert app.window.windowTitle().startswith("mine.logreg –")
    assert len(app.moment.viewing.pins) == 1


@pytest.mark.parametrize("example", ["moons", "three", "houses"])
def test_a_pin_does_not_carry_erased_rows_into_the_file(start, tmp_path, example):
    app = do(start(), f"example-{example}")
    app.click(*app.dataset.X[0], *app.dataset.y[:1][: example == "houses"])
    app.settle()
    if example == "three":
        do(app, "addClass")
    (pin,) = do(app, "K", "clearPoints").moment.viewing.pins
    app.pick_file("save", path := tmp_path / "pinned.logreg")
    assert rows_in(path) == []
    (back,) = start(path).moment.viewing.pins
    assert back.label == pin.label
    assert back.run.fit.thetas_at() == pytest.approx(pin.run.fit.thetas_at(), rel=1e-12)


def numbered(rows, shift=0):
    return "dose,b,y\n" + "".join(f"{i + shift},{i % 2},{i % 3 == 0:d}\n" for i in range(rows))


@pytest.fixture
def beside(start, table, tmp_path):
    """Saves 400 rows of data.csv, puts another file of that name beside them, and reopens them."""

    def beside(text):
        app = start(table(numbered(400), "data.csv"))
        app.pick_file("save", path := tmp_path / "A.logreg")
        app.window.close()
        table(text, "data.csv")
        app = start(path)
        app.choose("target", "b")
        app.settle()
        return app

    return beside


@pytest.mark.parametrize("other", [numbered(150), numbered(400, shift=1)], ids=["fewer", "others"])
def test_another_table_of_the_same_name_is_asked_about(beside, other):
    app = beside(other)
    assert "differ from the 400 in use" in app.text("previewMessage")
    assert (len(app.dataset), app.dataset.target) == (400, "y")
    do(app, "previewOpen")
    assert (app.dataset.X[:, 0].tolist(), app.dataset.target) == (list(range(400)), "b")


def test_the_other_table_can_be_chosen(beside):
    app = do(beside(numbered(150)), "previewUseFile")
    assert (len(app.dataset), "These are the file's" in app.text("previewMessage")) == (400, True)
    assert (len(do(app, "previewOpen").dataset), app.dataset.target) == (150, "b")
    assert len(do(app, "undo").dataset) == 400


def test_the_same_table_saved_again_is_not_asked_about(beside):
    app = beside(numbered(400).replace(",", ";").replace("\n", "\r\n"))
    assert (app.dataset.target, len(app.dataset)) == ("b", 400)


def test_version_1_does_not_take_another_drawing_for_a_scene(start, tmp_path):
    file = json.loads((SAVED / "version_1_drawn_in_scene.logreg").read_bytes())
    file["data"][0]["blocks"][0]["X"][0] = [0.11, 0.12, 0.13, 0.14, 0.15]
    (path := tmp_path / "L.logreg").write_text(json.dumps(file))
    app = start(path)
    assert (len(app.dataset), "also holds" in app.text("verdict")) == (3, True)
    assert len(do(app, "leaveLesson").dataset) == 5


def test_a_draft_of_version_1_goes_under_earlier_work(start, home):
    (home / "autosave").mkdir()
    text = (SAVED / "version_1.logreg").read_text("utf-8")
    (home / "autosave/four 1.logreg").write_text(text.replace('"edited": true', '"edited": false'))
    app = do(start(), "example-xor")
    assert ["four" in each.text() for each in entries(app, "earlierWork")] == [True]


def test_a_value_that_is_still_being_typed_counts_where_it_was_typed(start, tmp_path, logreg_fit):
    def begin_typing(text):
        (field := app.find("lambda")).setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)

    app = start()
    app.pick_file("save", path := tmp_path / "mine.logreg")
    begin_typing("55")
    do(app, "Ctrl+S", "lesson-line")
    assert logreg_fit(path)["settings"]["lambda"] == 55
    begin_typing("7")
    assert (do(app, "PgDown").settings.lam, app.text("lambda")) == (0, "0")
    assert do(app, "PgUp").settings.lam == 7


def test_work_in_a_lesson_is_found_whichever_window_did_it(start):
    first, second, onlooker = start(), start(), start()
    rows = len(do(first, "lesson-line").dataset)
    first.click(5, 0.5)
    do(first, "leaveLesson")
    do(second, "lesson-line").click(6, 0.5)
    do(onlooker, "lesson-line")
    for each in (second, onlooker):
        each.window.close()
    assert len(do(first, "lesson-line").dataset) == rows + 2


def test_a_scene_does_not_join_a_lesson_that_was_only_looked_at(
    start, own_lesson, table, monkeypatch
):
    monkeypatch.setenv("LOGREG_HOME", str(own_lesson.parent / "student"))  # not its author
    app = do(start(own_lesson), Path(table(PRIVATE)), "addScene")
    assert app.text("sceneCount").strip() == "1 of 1"


def test_pins_outlast_other_columns_and_a_lesson(start, table):
    app = do(start(table(numbered(30))), "K")
    for target in ("b", "y"):
        app.choose("target", target)
        app.settle()
        do(app, "lesson-line", "leaveLesson")
    assert len(app.moment.viewing.pins_for(app.dataset)) == 1


def test_a_note_that_is_too_long_is_not_shown_as_if_it_were_kept(start):
    app = do(start(), "addScene")
    for text in ("Short.", "x" * 4500):
        app.find("editNote").setPlainText(text)
        app.settle()
    assert app.find("note").toPlainText() == "Short."
    assert "keeps its earlier text" in app.text("editNoteRefusal")


def test_a_scene_keeps_how_it_was_looked_at(start):
    app = do(start(), "lesson-line", "V", "Z", "PgDown", "PgUp")
    assert (app.find("sideBySide").isChecked(), app.find("alongZ").isChecked()) == (True, True)
    assert "changes" not in app.text("sceneCount")


def test_a_pin_does_not_carry_a_former_name_into_the_file(start, table, tmp_path):
    app = do(start(table("x,y\n1,Secret\n2,b\n3,Secret\n4,b\n")), "K")
    index = [label.name for label in app.dataset.classes].index("Secret")
    app.window.session.edit_data("Rename", lambda data: rename_class(data, index, "a"))
    app.pick_file("save", path := tmp_path / "mine.logreg")
    assert "Secret" not in path.read_text("utf-8")


def test_earlier_work_has_present_names_and_what_reset_took(start, tmp_path):
    app = drawn(start())
    app.pick_file("save", tmp_path / "thesis")
    app.click(0.9, 0.9)
    do(app, "lesson-line").click(5, 0.5)
    do(app, "resetLesson", "new")
    titles = {each.text().partition("\t")[0] for each in entries(app, "earlierWork")}
    assert titles == {"thesis (Drawing)", "Why not a straight line"}


def test_new_data_does_not_inherit_a_class_that_it_lacks(start):
    app = do(start(), "example-four", "4", "example-moons")
    app.click(0, 0)
    assert app.settle()["classes"] == ["0", "1"]
    app = restarted(do(app, "2", "example-houses"), start)
    assert (len(app.dataset), app.moment.chosen_class) == (32, 0)


def test_a_scene_joins_the_lesson_as_it_was_last_opened(start, tmp_path):
    app = do(drawn(start()), "addScene")
    app.pick_file("save", path := tmp_path / "L.logreg")
    close_editor(app)
    do(app, "leaveLesson", path).click(0.9, 0.9)
    close_editor(do(app, "leaveLesson", "addScene"))
    assert len(do(app, "PgUp").dataset) == 4


def test_a_reset_holds_when_the_lesson_is_chosen_again_at_once(start):
    app = do(start(), "lesson-line")
    rows = len(app.dataset)
    app.click(5, 0.5)
    assert len(do(app, "leaveLesson", "lesson-line", "0", "lesson-line").dataset) == rows
