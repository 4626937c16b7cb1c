import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSlider, QApplication, QCheckBox, QComboBox, QLineEdit

from logreg_gui.ui.look.theme import DARK, LIGHT
from logreg_gui.ui.widgets.common import em


def test_the_theme_follows_the_system_until_a_person_chooses(blank):
    system = QApplication.styleHints().colorSchemeChanged
    system.emit(Qt.ColorScheme.Dark)
    assert blank.colour_at(0, 0).name() == DARK.paper
    system.emit(Qt.ColorScheme.Light)
    assert blank.colour_at(0, 0).name() == LIGHT.paper
    blank.push("darkTheme")
    system.emit(Qt.ColorScheme.Light)
    assert blank.colour_at(0, 0).name() == DARK.paper


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)])
def test_the_canvas_keeps_over_half_of_the_width(start, size):
    app = start(size=size)
    assert app.window.size().toTuple() == size
    assert app.canvas.width() > size[0] / 2


def test_every_control_has_a_name_and_says_what_it_means(start):
    app = start("--optimizer", "gd")
    app.push("generatedData")
    window = app.window
    kinds = (QLineEdit, QComboBox, QCheckBox, QAbstractSlider)
    controls = [c for kind in kinds for c in window.findChildren(kind) if c.isVisible()]
    controls = [control for control in controls if not control.inherits("QScrollBar")]
    assert len(controls) > 15
    assert [c for c in controls if not (c.objectName() and c.toolTip())] == []


def test_no_key_has_two_meanings(start):
    actions = start().window.findChildren(QAction)
    keys = [key.toString() for action in actions for key in action.shortcuts()]
    assert len(keys) == len(set(keys)) > 25


def test_space_plays_and_pauses(start):
    app = start()
    app.press("Space")
    app.wait_until(lambda: not app.moment.playing)
    app.press("Space")
    app.wait_until(lambda: app.moment.playing)


def test_help_opens_the_manual_and_follows_its_links(start):
    app = start()
    app.press("F1")
    text, pages = app.find("manualText"), app.find("manualPages")
    assert "Right-click" in text.toPlainText()
    QTest.keyClick(pages, Qt.Key.Key_End)
    for _ in range(20):  # Tab goes from link to link
        QTest.keyClick(text, Qt.Key.Key_Tab)
        if text.textCursor().selectedText() == "Installing":
            break
    QTest.keyClick(text, Qt.Key.Key_Return)
    assert pages.currentItem().text() == "Installing"
    assert text.verticalScrollBar().value() > 0


@pytest.mark.parametrize("size", [(1024, 700), (1366, 768)])
def test_nothing_is_pushed_out_of_the_toolbar_or_the_left_panel(start, size):
    app = start(size=size)
    panel = app.find("degreeSlider").parentWidget().parentWidget().parentWidget()
    assert panel.width() <= panel.parentWidget().width()
    app.push("example-penguins")
    app.settle()
    app.push("pinFit")
    app.press("Q")
    app.settle()
    QApplication.sendPostedEvents()
    assert app.find("pinFitButton").isVisible()


def test_new_and_open_have_their_words_at_the_default_width(start):
    app = start(size=(em(86), 740))
    for name in ("newMenuButton", "openButton"):
        assert app.find(name).toolButtonStyle() == Qt.ToolButtonStyle.ToolButtonTextBesideIcon


def test_the_long_menus_are_grouped_and_leave_out_what_does_not_apply(start):
    def entries(title):
        (menu,) = (each.menu() for each in app.window.menuBar().actions() if each.text() == title)
        return [each for each in menu.actions() if each.isVisible() and each.text()]

    app = start()
    assert all(each.isEnabled() for each in entries("&Lessons"))
    assert app.find("nextScene") not in entries("&Lessons")
    app.push("lesson-overfitting")
    app.settle()
    assert app.find("nextScene") in entries("&Lessons")
    assert max(len(entries(title)) for title in ("&Lessons", "&View", "Ex&port")) <= 12


@pytest.mark.parametrize("example", ["moons", "houses"])
def test_the_tabs_stay_under_the_pointer_whichever_is_opened(start, example):
    app = start(size=(1280, 690))
    app.push(f"example-{example}")
    app.push("toEnd")
    app.settle()
    tops = set()
    for view in app.views:
        app.show(view.name)
        QApplication.processEvents()
        tops.add(app.find("tabs").y())
    assert len(tops) == 1


def test_a_ticked_box_stands_out_in_the_dark(start):
    app = start()
    app.push("darkTheme")
    picture = app.find("scale").grab().toImage()
    box = [picture.pixelColor(x, y).name() for x in range(16) for y in range(picture.height())]
    assert box.count(DARK.muted) > 40  # its frame
    assert "#ffffff" in box  # its tick


def test_an_enlarged_view_has_room_for_the_names_of_the_weights(start, tmp_path):
    path = tmp_path / "long.csv"
    rows = "".join(f"{i % 7},{i % 5},{i % 3},{i % 2}\n" for i in range(30))
    path.write_text(f"years of schooling completed,age,siblings,y\n{rows}")
    app = start(str(path), "--target", "y", size=(1920, 1080))
    app.push("enlarge")
    app.settle()
    QApplication.processEvents()
    table = app.find("weights")
    assert table.columnWidth(0) >= table.sizeHintForColumn(0) > em(9)


def test_the_controls_follow_other_data_before_they_can_be_used_again(start):
    app = start("--alpha", "1e-6", "--max-iterations", "1e7", settle=False)
    app.wait_until(lambda: app.moment.playing)
    app.push("newOneInputNumber")
    app.find("addClass").trigger()  # sooner than a person could
    assert app.dataset.classes == ()
    QApplication.processEvents()
    assert not app.find("addClass").isEnabled()


def test_a_fault_in_a_picture_is_reported_once_and_spares_the_rest(start, qtbot, monkeypatch):
    app = start()
    app.push("toEnd")
    with monkeypatch.context() as patch, qtbot.captureExceptions() as caught:
        patch.setattr(app.canvas.layers, "draw", lambda *_: 1 / 0)
        app.canvas.viewport().grab()
    assert [kind for kind, *_ in caught] == [ZeroDivisionError]


def test_a_key_that_comes_before_the_menus_have_caught_up_pins_nothing(start):
    app = start()
    app.push("new")
    app.settle()
    app.find("pinFit").triggered.emit()
    app.settle()
    assert app.moment.viewing.pins == ()


def test_weights_by_hand_are_drawn_though_the_squares_of_their_terms_overflow(start, table):
    rows = "".join(f"{i}e60,{i % 2}\n" for i in range(1, 9))
    app = start(table("x,y\n" + rows), "--degree", 3, "--theta", "zeros")
    assert [row[2] for row in app.cells("weights")] == ["0"] * 4
