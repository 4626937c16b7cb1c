"""Looking changes nothing, and a change is plain to see."""

from pathlib import Path

import pytest

from logreg_gui.files.lessons.folder import lesson_files
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.pausing import finish
from logreg_gui.ui.classroom.note import typesetting
from logreg_gui.ui.look.notation import note_in_w_and_b
from tests.gui.driver import RIGHT
from tests.gui.test_documents import do, restarted

POINTS = "a,b,y\n" + "".join(f"{i % 5},{i // 5},{i % 3 == 0:d}\n" for i in range(20))


def panels(app):
    """From left to right."""
    canvases = [app.find(name) for name in ("leftCanvas", "canvas", "rightCanvas")]
    return sorted(canvases, key=lambda each: each.mapTo(app.window, each.pos()).x())


@pytest.mark.parametrize(
    ("action", "setting", "values"),
    [
        ("V", "degree", [1, 3, 12]),
        ("compare-lam", "lam", [0, 1, 100]),
        ("compare-alpha", "alpha", [0.01, None, 30]),
    ],
)
def test_side_by_side_changes_no_setting_and_one_press_leaves(
    start, table, action, setting, values
):
    app = start(table(POINTS))
    before = app.settle()
    assert do(app, action).settle() == before
    assert [getattr(each.moment.settings, setting) for each in panels(app)] == values
    assert do(app, "V").settle() == before
    assert (app.moment.viewing.comparison, app.find("undo").isEnabled()) == (None, False)


def test_side_by_side_keeps_weights_set_by_hand_and_goes_through_the_settings(start, table):
    app = start(table(POINTS))
    before, seen = app.set_weight("θ₀", 2), []
    for key in ("V", "Shift+V", "Shift+V", "Shift+V"):
        assert do(app, key).settle() == before
        seen.append(app.moment.viewing.comparison.setting)
    assert seen == ["degree", "lam", "alpha", "degree"]


def test_a_stray_click_on_a_table_is_marked_and_one_click_takes_it_back(start, table):
    app = start(path := table(POINTS))
    before = app.settle()
    assert not app.find("edits").isVisible()
    app.draw("C", (1.5, 1.5))
    app.type("degree", 2)
    Path(path).unlink()
    app = restarted(app, start)
    assert (app.text("edits"), app.find("edits").isVisible()) == ("1 point added", True)
    assert (len(do(app, "revertButton").dataset), app.settings.degree) == (20, 2)
    assert not app.find("edits").isVisible()
    app.type("degree", 1)
    assert app.settle() == before


def test_every_kind_of_edit_is_counted_and_reverted(start, table):
    app = start(table(POINTS))
    before = do(app, "K").settle()
    app.click(4, 3, RIGHT)
    app.click(0, 0, RIGHT)
    app.click(1.5, 1.5)
    app.drag((2, 2), (2.5, 2.5))
    app.drag((1.5, 1.5), (0.5, 0.5))
    app.settle()
    app = restarted(app, start)
    assert app.text("edits") == "1 point added · 1 point changed · 2 points deleted"
    assert do(app, "revertButton").settle() == before
    assert len(app.moment.viewing.pins_for(app.dataset)) == 1
    assert len(do(app, "undo").dataset) == 19


def test_reverting_asks_if_the_file_is_another_by_now(start, table):
    app = start(table(POINTS))
    app.click(0, 0, RIGHT)
    app.settle()
    table(POINTS.replace("4,3,", "9,9,"))
    do(app, "revertButton")
    assert (len(app.dataset), "differ" in app.text("previewMessage")) == (19, True)


def test_a_table_of_many_inputs_opens_with_the_probe(start, table):
    rows = "".join(f"{i % 5},{i * i % 7},{i % 4},{i % 3 == 0:d}\n" for i in range(30))
    app = start(table("a,b,c,y\n" + rows), "--target", "y")
    app.push("switchHero")
    app.settle()
    app.click(1.5, 1.5)
    assert (app.settle()["rows"], app.find("probeTool").isChecked()) == (30, True)
    assert do(app, "example-xor").find("pointTool").isChecked()


def test_the_notation_is_the_persons_and_notes_follow_it(start, tmp_path):
    app = start()
    app.pick_file("save", path := tmp_path / "in theta.logreg")
    do(app, "W", "lesson-line")
    assert "f = b + w_1 x" in app.find("note").accessibleDescription()
    for step in ("PgDown", "0", "leaveLesson", path):
        assert do(app, step).find("notation").isChecked()
    assert restarted(app, start).find("notation").isChecked()


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        (r"$h_\theta(x) = g(\theta^T x)$", r"$f_{w,b}(x) = g(w \cdot x + b)$"),
        (r"$J(\theta)$ at $\theta = (0, 1)$", "$J(w, b)$ at $(b, w) = (0, 1)$"),
        (r"${-\log}\,h + \text{5 h}\,\alpha$", r"${-\log}\,f + \text{5 h}\,\alpha$"),
        ("After 5 h, θ₁ costs $5 or $10", "After 5 h, w₁ costs $5 or $10"),
    ],
)
def test_a_note_in_the_other_notation(note, expected):
    assert note_in_w_and_b(note) == expected


@pytest.mark.parametrize("key", lesson_files())
def test_every_note_can_be_typeset_in_the_other_notation(key):
    for scene in read_lesson(lesson_files()[key]).scenes:
        done = scene.task.done if scene.task else ""
        for text in (scene.note, scene.answer, done, *scene.derivation):
            other = note_in_w_and_b(text)
            assert "theta" not in other
            typeset = {each.strip("$") for each in finish(typesetting(other, "#000"))}
            assert typeset == set(other.replace("$$", "$").split("$")[1::2])
