"""The Data view, by keyboard and pointer."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from logreg_gui.experiment.data.dataset import Input, Source, make_dataset
from logreg_gui.experiment.experiment import Experiment, Settings
from logreg_gui.ui.views.data.columns import DataColumn
from tests.gui.driver import LEFT, NO_KEYS

FOUR = "x,y\n1,0\n2,1\n3,0\n4,1\n"  # θ = (−2.270461, 0.908184)
MIXED = "x,=kind,y\n0.1234567890123,a,0\n2.5,=1+1,1\n3.5,a,1\n4.5,=1+1,0\n5.5,a,0\n6.5,=1+1,1\n"


class Table:
    """A person at the Data view."""

    def __init__(self, app):
        self.app = app
        app.show("data")
        self.view = app.find("dataTable")
        self.model = self.view.model()

    def index(self, name):
        return [column.name for column in self.model.columns].index(name)

    def column(self, name, most=10):
        places = range(min(self.model.rowCount(), most))
        if name == "Row":
            return [int(self.model.headerData(at, Qt.Orientation.Vertical)) for at in places]
        return [self.model.index(at, self.index(name)).data() for at in places]

    def spot(self, place, name):
        index = self.model.index(place, self.index(name))
        self.view.scrollTo(index)
        return self.view.visualRect(index).center()

    def click(self, place, name, keys=NO_KEYS):
        QTest.mouseClick(self.view.viewport(), LEFT, keys, self.spot(place, name))

    def press(self, *keys, settle=True):
        for key in keys:
            self.app.press(key)
            QApplication.sendPostedEvents()  # an editor is committed by a queued call
        if settle:
            self.app.settle()

    def type(self, text):
        for character in text:
            QTest.keyClicks(self.app.window.focusWidget(), character)

    def enter(self, place, name, text, settle=True):
        self.click(place, name)
        self.type(text)
        self.press("Return", settle=settle)

    def sort(self, name):
        spot = QPoint(self.spot(0, name).x(), 5)
        QTest.mouseClick(self.view.horizontalHeader().viewport(), LEFT, NO_KEYS, spot)
        self.app.settle()


@pytest.fixture
def four(start, table):
    return Table(start(table(FOUR)))


@pytest.fixture
def mixed(start, table):
    return Table(start(table(MIXED), "--target", "y"))


@pytest.fixture
def large(start):
    """Enough rows that sorting and editing go to the workers."""
    app, random = start(), np.random.default_rng(0)
    X = random.normal(size=(110_000, 2))
    y = X[:, 0] + random.logistic(size=len(X)) > 0
    dataset = make_dataset((Input("a"), Input("b")), X, "y", y, ("0", "1"), Source("Large"))
    app.window.workspace.open_experiment(Experiment(dataset, Settings()))
    app.settle()
    return Table(app)


def test_the_columns_say_what_the_fit_says_at_the_playhead(four):
    h = 1 / (1 + np.exp(2.270461 - 0.908184 * np.arange(1, 5)))
    assert four.column("Row") == four.app.dataset.row_numbers.tolist()
    assert four.column("h") == [f"{value:.3f}" for value in h]
    assert four.column("Loss") == [f"{-np.log(p):.3f}" for p in np.where([0, 1, 0, 1], h, 1 - h)]
    assert (four.column("Fit"), four.column("Right")) == (list("0011"), list("✓✗✗✓"))
    four.app.push("rewind")
    four.app.wait_until(lambda: four.app.moment.step == 0)
    assert four.column("h") == ["0.500"] * 4


def test_a_quantity_has_fitted_values_and_residuals(start, table):
    rows = Table(start(table("x,y\n0,0.5\n1,3.5\n2,2.5\n3,5.5\n"), "--model", "linear"))
    assert rows.column("h") == ["0.9", "2.3", "3.7", "5.1"]
    assert rows.column("h − y") == ["0.4", "−1.2", "1.2", "−0.4"]


def test_of_three_classes_the_winning_score_is_shown(start, table):
    text = "x,y\n" + "".join(f"{x + 1},{'abc'[x // 3]}\n" for x in range(9))
    rows = Table(start(table(text), "--lambda", "1", "--no-scale"))
    x = np.arange(1, 10)
    z = np.array([4.028744 - 1.159294 * x, np.full(9, -0.693147), -7.564198 + 1.159294 * x])
    assert rows.column("h") == [f"{h:.3f}" for h in 1 / (1 + np.exp(-z.max(axis=0)))]
    assert rows.column("Fit") == ["abc"[winner] for winner in z.argmax(axis=0)]


def test_an_old_fit_speaks_only_of_the_rows_that_it_saw(four):
    h = four.column("h")
    four.click(1, "x")
    four.app.find("dataDeleteRows").trigger()  # no event is handled, so no new fit can arrive
    four.app.find("dataAddRow").trigger()
    assert four.column("h") == [h[0], h[2], h[3], "–"]


def test_held_out_rows_are_named(start, table):
    rows = Table(start(table(MIXED), "--target", "y", "--held-out", "0.3"))
    held_out = rows.app.moment.experiment.held_out
    assert held_out.any()
    assert rows.column("Held out") == ["yes" if each else "no" for each in held_out]


def test_a_header_sorts_up_then_down_then_not_and_changes_nothing(mixed):
    before, numbers = mixed.app.moment.experiment, mixed.column("Row")
    for expected in ("000111", "111000", "011001"):
        mixed.sort("y")
        assert mixed.column("y") == list(expected)
    mixed.app.push("dataRowHeader")
    assert mixed.column("Row") == numbers[::-1]
    mixed.app.push("dataFileOrder")
    assert mixed.column("Row") == numbers
    assert mixed.app.window.session.experiment is before


def test_rows_keep_their_places_through_edits_and_undo(four):
    four.click(0, "x")
    four.press("Alt+Down")
    four.enter(0, "x", "-0,5")
    assert four.column("x") == ["−0.5", "3", "2", "1"]
    assert four.app.dataset.X[:, 0].tolist() == [1, 2, 3, -0.5]
    assert "before the last change" in four.app.text("dataCaption")
    four.press("Down", "Shift+Down", "Del")
    assert four.app.dataset.X[:, 0].tolist() == [1, -0.5]
    four.press("Ctrl+Z")
    assert four.column("x") == ["−0.5", "3", "2", "1"]
    four.sort("x")
    assert four.column("x") == ["3", "2", "1", "−0.5"]


def test_an_editor_that_is_only_opened_changes_nothing(mixed):
    before = mixed.app.dataset
    mixed.click(0, "x")
    mixed.press("F2")
    assert mixed.app.text("dataEditor") == "0.1234567890123"
    mixed.press("Return")
    assert mixed.app.dataset is before


@pytest.mark.parametrize(("text", "reason"), [("cake", "not a number"), ("1e200", "The limit")])
def test_a_bad_entry_gives_the_reason_and_fires_no_shortcut(four, text, reason):
    before = four.app.dataset
    four.enter(0, "x", text)
    assert reason in four.app.text("verdict")
    four.enter(0, "h", "c2")
    assert four.app.dataset is before
    assert four.app.moment.chosen_class == 0


def test_classes_and_categories_come_from_a_list(mixed):
    mixed.enter(0, "y", "1")
    assert (mixed.app.dataset.y[0], mixed.app.moment.undo_label) == (1, "Edit cell")
    mixed.click(0, "=kind")
    mixed.press("F2")
    listed = mixed.view.editor.view()
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Return):
        QTest.keyClick(listed, key)
    mixed.app.settle()
    assert mixed.column("=kind")[0] == "=1+1"
    assert mixed.view.editor is None


def test_an_open_editor_writes_nothing_after_an_undo_or_an_open(four):
    four.click(0, "x")
    four.press("Del")
    for action in ("undo", "new"):
        four.click(0, "x")
        four.type("9")
        editor = four.view.editor
        four.app.push(action)
        before = four.app.dataset
        four.view.commitData(editor)  # even before the view has heard of it
        four.app.settle()
        assert four.view.editor is None
        assert four.app.dataset is before


def test_points_can_be_added_to_an_empty_canvas_by_keyboard(blank):
    rows = Table(blank)
    rows.view.setFocus()
    for values in (("-1", "0", "0"), ("1", "0.5", "1")):
        rows.press("Ins")
        for value, key in zip(values, ("Tab", "Tab", "Return"), strict=True):
            rows.type(value)
            rows.press(key)
    assert (blank.dataset.X.tolist(), blank.dataset.y.tolist()) == ([[-1, 0], [1, 0.5]], [0, 1])
    assert rows.column("Right") == ["✓", "✓"]
    rows.press("Ctrl+A", "Del")
    assert len(blank.dataset) == 0


def test_copied_rows_have_every_digit_and_no_formula(mixed):
    mixed.click(0, "x")
    mixed.press("Shift+Down", "Ctrl+C")
    header, *lines = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    copied = dict(zip(header, zip(*lines, strict=True), strict=True))
    assert (copied["x"], copied["'=kind"]) == (("0.1234567890123", "2.5"), ("a", "'=1+1"))


def test_pasting_fills_cells_in_one_step_or_not_at_all(mixed):
    before = mixed.app.dataset
    mixed.click(4, "x")
    for text in ("1\ta\n2\tb\n", "1\n2\n3\n", FOUR, "", "1\ta\t0.3"):
        QApplication.clipboard().setText(text)
        mixed.press("Ctrl+V")
        assert mixed.app.moment.notice
        assert mixed.app.dataset is before
    QApplication.clipboard().setText("7,5\t=1+1\r\n8\ta\r\n")
    mixed.press("Ctrl+V")
    assert (mixed.column("x")[4:], mixed.column("=kind")[4:]) == (["7.5", "8"], ["=1+1", "a"])
    mixed.press("Ctrl+Z")
    assert mixed.app.dataset is before


def test_rows_and_points_light_each_other(start):
    app = start()
    app.push("toEnd")
    rows = Table(app)
    rows.sort("x1")
    order = np.argsort(app.dataset.X[:, 0])
    app.hover(rows.view.viewport(), rows.spot(2, "x1"))
    assert app.moment.viewing.row == order[2]
    rows.click(2, "x1")
    rows.press("Down")
    assert app.moment.viewing.row == order[3]
    app.hover(app.canvas.viewport(), app.pixel(*app.dataset.X[order[-1]]))
    assert rows.view.highlighted == len(order) - 1
    assert 0 <= rows.view.rowViewportPosition(rows.view.highlighted) < rows.view.viewport().height()


def test_many_rows_are_sorted_and_edited_on_workers(large):
    before = large.app.dataset
    large.app.push("dataMistakes")
    large.app.settle()
    theta = np.array(large.app.window.report()["fits"][0]["theta"])
    worst = np.argsort((2 * before.y - 1) * (theta[0] + before.X @ theta[1:]))[:10]
    assert large.column("Row") == (worst + 1).tolist()
    large.enter(0, "a", "7", settle=False)
    large.enter(1, "b", "8")
    assert (large.app.dataset.X[worst[0], 0], large.app.dataset.X[worst[1], 1]) == (7, 8)
    large.press("Del")
    assert large.column("Row", 9) == np.delete(worst + 1, 1).tolist()
    large.click(0, "a")
    large.press("Del", settle=False)
    large.app.push("new")
    large.app.settle()
    assert (len(large.app.dataset), large.app.moment.undo_label) == (0, "New")


def test_only_the_cells_in_sight_are_worked_out(large, monkeypatch):
    seen, brief = [], DataColumn.brief
    monkeypatch.setattr(DataColumn, "brief", lambda *given: seen.append(1) or brief(*given))
    large.click(0, "a")
    large.press("Ctrl+End", "Ctrl+A")
    large.view.grab()
    assert 0 < len(seen) < 1000
    large.app.show("weights")
    seen.clear()
    large.app.type("lambda", "1")
    large.app.settle()
    assert not seen


def test_a_key_right_after_enter_finds_the_cell_written(four):
    four.click(0, "x")
    four.type("7")
    editor = four.app.window.focusWidget()
    QTest.keyClick(editor, Qt.Key.Key_Return)
    four.press("Escape")
    assert four.app.dataset.X[0, 0] == 7


@pytest.mark.parametrize(
    ("form", "wrong", "right", "value"),
    [
        ("{} mm", "6 cm", "60mm", 60),
        ("{}%", "60", "60 %", 0.6),
        ("{}", "60%", "60", 60),
        ("${}", "€60", "$60", 60),
    ],
)
@pytest.mark.parametrize("name", ["x", "y"])
def test_a_cell_takes_only_the_unit_of_its_column(start, table, name, form, wrong, right, value):
    lines = (f"{form.format(x)},{form.format(x * x)}\n" for x in (2, 3, 5, 7))
    rows = Table(start(table("x,y\n" + "".join(lines))))
    before = rows.app.dataset
    rows.click(0, name)
    QApplication.clipboard().setText(wrong)
    rows.press("Ctrl+V")
    assert rows.app.dataset is before
    assert f"“{wrong}”" in rows.app.text("verdict")
    assert "The column" in rows.app.text("verdict")
    if wrong.isascii():  # which is all that QTest can type
        rows.enter(0, name, wrong)
        assert rows.app.dataset is before
    rows.enter(0, name, right)
    assert {"x": rows.app.dataset.X[0, 0], "y": rows.app.dataset.y[0]}[name] == value


def test_a_cell_that_is_still_being_typed_is_saved(four, tmp_path):
    four.click(0, "x")
    four.type("9")
    four.app.pick_file("save", tmp_path / "mine.logreg")
    assert '"X":[[9.0,' in (tmp_path / "mine.logreg").read_text("utf-8")


def test_the_columns_are_as_wide_after_a_presentation_as_before(start):
    app = start("resources/examples/iris.csv", "--target", "species")
    app.show("data")
    table = app.find("dataTable")
    widths = [table.columnWidth(0)]
    for actions in (("present", "allControls", *["largerType"] * 5), ("present",)):
        for action in actions:
            app.push(action)
            app.settle()
        widths.append(table.columnWidth(0))
    assert widths[0] == widths[2] < widths[1]
