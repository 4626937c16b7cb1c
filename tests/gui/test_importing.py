import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6 import QtGui
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.linear_model import LogisticRegression

from logreg_gui.experiment.data.edits import delete_points, rename_class
from logreg_gui.files.tables.request import without_roles
from tests.gui.driver import LEFT, NO_KEYS
from tests.gui.test_opening import SMALL, drop
from tests.test_cli import check_published

ROLES = ["target", "number", "category", "left out"]
TRIAL = "id,won,age,grade,town\n" + "".join(
    f"{i},{i * i % 7 < 2:d},{'' if i % 10 == 3 else 20 + i * 7 % 13},"
    f"{1 + i % 3},{'uvw'[i // 2 % 3]}\n"
    for i in range(30)
)


def cell(app, name, column):
    model = app.find("previewColumns").model()
    names = [model.index(row, 0).data() for row in range(model.rowCount())]
    return model.index(names.index(name), column)


def roles(app):
    """As a screen reader would hear them."""
    model, spoken = app.find("previewColumns").model(), Qt.ItemDataRole.AccessibleTextRole
    return {
        model.index(row, 0).data(): role
        for row in range(model.rowCount())
        for column, role in enumerate(ROLES, 1)
        if model.index(row, column).data(spoken).endswith(", chosen")
    }


def give(app, name, role, settle=True):
    view, index = app.find("previewColumns"), cell(app, name, 1 + ROLES.index(role))
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), LEFT, NO_KEYS, view.visualRect(index).center())
    if settle:
        app.settle()


def pick(app, name, key):
    app.choose(name, key)
    app.settle()


def key(app, key):
    """Pressed in the preview."""
    preview = app.find("preview")
    assert preview.isVisible()
    QTest.keyClick(preview.focusWidget() or preview, key)
    return app.settle()


def enter(app):
    report = key(app, Qt.Key.Key_Return)
    assert not asks(app)
    return report


def asks(app):
    return any(
        w.objectName() == "preview" and w.isVisible() for w in QApplication.topLevelWidgets()
    )


def revise(app):
    app.push("columns")
    app.settle()


def test_published_answers(start, reference_data, subtests):
    for case in json.loads((reference_data / "expected.json").read_text("utf-8")):
        with subtests.test(case["name"]):
            app = start(reference_data / case["file"], *case["options"])
            assert not asks(app)
            check_published(case, app.window.report())
            app.window.close()


@pytest.mark.parametrize(
    ("file", "target", "category"),
    [("wild/titanic_train.csv", "Survived", "Pclass"), ("published/binary.csv", "admit", "rank")],
)
def test_one_click_in_the_preview_gives_the_published_fit(
    start, reference_data, file, target, category
):
    app = start(reference_data / file)
    assert (roles(app)[target], roles(app)[category]) == ("target", "number")
    give(app, category, "category")
    cases = json.loads((reference_data / "expected.json").read_text("utf-8"))
    check_published(next(case for case in cases if case["file"] == file), enter(app))


def test_the_preview_guesses_explains_and_counts(start, table, logreg_fit):
    app = start(table(TRIAL))
    guesses = ["left out", "target", "number", "number", "category"]
    assert list(roles(app).values()) == guesses
    assert "identifiers" in cell(app, "id", 6).data()
    assert cell(app, "age", 5).data() == "3"
    assert app.find("previewRows").model().index(1, 2).data() == "27"
    assert app.text("previewCount").startswith("27 of 30 rows")
    assert "Skipped 3 rows with no value for “age”" in app.text("previewNotes")
    give(app, "age", "left out", settle=False)
    assert not app.window.is_settled()
    app.settle()
    assert app.text("previewCount").startswith("30 rows")
    give(app, "grade", "category")
    pick(app, "previewPositive", "0")
    options = "--target won --features grade,town --categorical grade --positive 0"
    assert enter(app) == logreg_fit(table(TRIAL), *options.split())
    assert not app.find("undo").isEnabled()


def test_the_keyboard_is_enough_and_enter_waits_for_the_last_choice(start, table):
    app = start(table(TRIAL), "--lambda", 2)
    for name in ("Down", "Down", "Right", "Down", "Right", "Return"):
        QTest.keyClick(app.find("previewColumns"), getattr(Qt.Key, f"Key_{name}"))
    assert app.settle()["terms"] == ["intercept", "age", "grade=2", "grade=3"]
    assert app.settings.lam == 2


def test_another_target_and_its_kind(start, table):
    app = start(table(TRIAL))
    give(app, "grade", "target")
    assert (roles(app)["won"], app.find("previewKind").currentData()) == ("number", "classes")
    pick(app, "previewKind", "quantity")
    assert not app.find("previewPositive").isEnabled()
    assert (enter(app)["target"], app.settings.model, app.dataset.classes) == (
        "grade",
        "linear",
        (),
    )
    revise(app)
    pick(app, "previewTarget", "town")
    pick(app, "previewPositive", "v")
    assert (enter(app)["classes"], app.settings.model) == (["not v", "v"], "logistic")
    dataset = app.dataset
    revise(app)
    enter(app)
    assert (app.dataset.classes, app.dataset.inputs) == (dataset.classes, dataset.inputs)


def test_escape_leaves_the_work_and_so_does_a_draft_that_fails(start, table):
    app = start()
    before = app.window.session.experiment
    drop(app, table(TRIAL))
    app.settle()
    app.push("previewNone")
    key(app, Qt.Key.Key_Return)
    assert "no input" in app.text("previewMessage")
    assert not app.find("previewOpen").isEnabled()
    key(app, Qt.Key.Key_Escape)
    assert not asks(app)
    assert app.window.session.experiment is before


@pytest.mark.parametrize(
    ("content", "options", "cause", "choice"),
    [
        (SMALL.replace(",", ":"), (), "only one column", ("previewSeparator", ":")),
        (SMALL + "1,1,né\n", ("--encoding", "ascii"), "not “ascii”", ("previewEncoding", "utf_8")),
        (SMALL, ("--target", "z"), "no column “z”", ("previewTarget", "kind")),
    ],
    ids=["separator", "encoding", "target"],
)
def test_what_the_preview_can_mend_opens_it_with_the_cause(
    start, table, content, options, cause, choice
):
    app = start(table(content), *options)
    assert cause in app.text("previewMessage")
    assert cause in app.text("verdict")
    pick(app, *choice)
    assert enter(app)["terms"] == ["intercept", "a", "b"]


def test_another_sheet_and_another_decimal_mark(start, table):
    app = start(Path(__file__).parents[1] / "files/tables/samples/trial.ods", "--sheet", "Notes")
    assert not app.find("previewSeparator").isVisible()
    pick(app, "previewSheet", "Trial")
    assert roles(app)["cured"] == "target"
    pick(app, "previewSheet", "Other")
    assert enter(app)["terms"] == ["intercept", "z"]
    drop(app, table("x;y\n1.500;0\n2.500;1\n"))
    app.settle()
    revise(app)
    pick(app, "previewDecimal", ",")
    enter(app)
    assert app.dataset.X.tolist() == [[1500], [2500]]


def test_a_few_columns_are_picked_from_thousands(start, table):
    rows = np.random.default_rng(0).normal(size=(8, 2100)).round(2)
    lines = [[f"gene{j}" for j in range(2100)], *rows]
    app = start(table("".join(",".join(map(str, line)) + "\n" for line in lines)))
    assert "limit is 2,000" in app.text("previewMessage")
    assert app.find("preview").minimumSizeHint().width() < 1000
    app.push("previewNone")
    QTest.keyClicks(app.find("previewSearch"), "GENE1234")
    app.push("previewGuess")
    assert enter(app)["terms"] == ["intercept", "gene1234"]


def test_pasted_cells_and_a_pasted_file(start, table):
    app, clipboard = start(), QApplication.clipboard()
    clipboard.setText("hello\n")
    app.press("Ctrl+V")
    app.settle()
    assert "holds no table" in app.text("verdict")
    clipboard.setText(TRIAL.replace(",", "\t"))
    app.press("Ctrl+V")
    app.settle()
    assert enter(app)["rows"] == 27
    pick(app, "target", "town")
    assert app.window.report()["classes"] == ["u", "v", "w"]
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(table(SMALL))])
    clipboard.setMimeData(data)
    app.push("paste")
    assert app.settle()["rows"] == 6
    clipboard.clear()


def test_roles_change_later_and_settings_stay_where_they_apply(start, table):
    options = "--target won --features age,grade --categorical grade --positive 0 --lambda 3"
    app = start(table(TRIAL), *options.split(), "--held-out", 0.2)
    session = app.window.session
    bare = without_roles(app.dataset.source.recipe)  # all that saved work keeps
    session.edit_data("", lambda data: replace(data, source=replace(data.source, recipe=bare)))
    session.change_settings("", terms_off=frozenset({(1,)}), start=((0, (((), 1.0),)),))
    before = session.experiment
    app.push("columnsButton")
    app.settle()
    assert list(roles(app).values()) == ["left out", "target", "number", "category", "left out"]
    give(app, "age", "left out")
    report = enter(app)
    assert (report["rows"], report["fits"][0]["positive"]) == (30, "0")
    assert app.settings == replace(before.settings, terms_off=frozenset(), start=())
    app.push("undo")
    assert session.experiment is before


def test_edits_stay_unless_the_file_is_needed_and_then_that_is_said(start, table):
    app = start(
        table(TRIAL), "--target", "won", "--features", "age,grade", "--lambda", 1, "--no-scale"
    )
    revise(app)
    app.window.session.edit_data("", lambda data: delete_points(data, np.arange(5)))
    edited = app.dataset
    app.settle()
    assert app.text("previewCount").startswith("22 of 25 rows")
    give(app, "grade", "left out")
    assert not app.find("previewMessage").isVisible()
    peer = LogisticRegression(C=1, tol=1e-12, solver="newton-cg").fit(edited.X[:, :1], edited.y)
    assert enter(app)["fits"][0]["theta"] == pytest.approx([*peer.intercept_, *peer.coef_[0]])
    assert np.array_equal(app.dataset.split_keys, edited.split_keys)
    pick(app, "target", "age")
    assert (asks(app), app.dataset.target, app.dataset.edited) == (False, "age", True)
    assert np.array_equal(app.dataset.row_numbers, edited.row_numbers)
    pick(app, "target", "town")
    assert "drops your edits. Undo" in app.text("previewMessage")
    assert (app.dataset.target, app.find("target").currentData()) == ("age", "age")
    assert enter(app)["rows"] == 27


def test_a_renamed_class_is_an_edit_too(start, table):
    app = start(table(SMALL))
    app.window.session.edit_data("", lambda data: rename_class(data, 1, "cured"))
    revise(app)
    give(app, "b", "left out")
    assert enter(app)["classes"] == ["no", "cured"]


def test_without_a_file_the_columns_in_use_are_offered(start, table):
    path = table(TRIAL)
    app = start(path, "--target", "won")
    Path(path).unlink()
    revise(app)
    assert "is gone" in app.text("previewMessage")
    assert list(roles(app)) == ["age", "grade", "town", "won"]
    give(app, "grade", "category")
    assert "grade=3" in enter(app)["terms"]
    revise(app)
    app.push("example-moons")
    app.settle()
    assert not asks(app)
    moons = app.dataset
    revise(app)
    give(app, moons.inputs[0].name, "left out")
    enter(app)
    assert np.array_equal(app.dataset.X, moons.X[:, 1:])
    app.push("new")
    revise(app)
    assert "no columns to choose" in app.text("verdict")


def test_markup_in_the_preview_stays_text(start, table):
    app = start(table(TRIAL.replace("id,won,age", "id,<b>won</b>,<i>age")))
    assert "“<i>age”" in app.text("previewNotes")
    assert app.find("previewNotes").textFormat() == Qt.TextFormat.PlainText
    tip = cell(app, "<b>won</b>", 0).data(Qt.ItemDataRole.ToolTipRole)
    assert (tip.replace("\N{WORD JOINER}", ""), QtGui.Qt.mightBeRichText(tip)) == (
        "<b>won</b>",
        False,
    )


def test_a_header_that_was_chosen_holds_in_saved_work(start, table, tmp_path, logreg_fit):
    path = table("10,20,30,40\n" + "".join(f"{i % 5},{i % 3},{i % 7},{i % 2}\n" for i in range(20)))
    app = start(path)
    assert not app.find("previewHeader").isChecked()
    app.push("previewHeader")
    app.settle()
    assert list(roles(app)) == ["10", "20", "30", "40"]
    assert enter(app) == logreg_fit(path, "--header")
    app.pick_file("save", tmp_path / "work.logreg")
    revise(again := start(tmp_path / "work.logreg"))
    assert again.find("previewHeader").isChecked()
    assert again.text("previewCount").startswith("20 rows")
