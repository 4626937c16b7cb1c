"""Everything can be done without a mouse, and has a name for a screen reader."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QGraphicsView,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QRadioButton,
    QSlider,
    QTabBar,
    QTableView,
    QTextEdit,
    QWidget,
)

CONTROLS = (
    *(QAbstractButton, QComboBox, QGraphicsView, QLineEdit, QListWidget),
    *(QPlainTextEdit, QSlider, QTabBar, QTableView, QTextEdit),
)


def check_controls(window, part=None):
    """Gives how many there are, or how many in that `part`."""
    QApplication.processEvents()
    controls = [each for each in window.findChildren(QWidget) if isinstance(each, CONTROLS)]
    controls = [c for c in controls if c.isVisible() and c.isEnabled() and c.window() is window]
    reached = []
    for _ in range(2 * len(controls)):
        QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_Tab, Qt.KeyboardModifier(0))
        reached.append(window.focusWidget())
    for control in controls:
        name = QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name)
        assert control.accessibleName() or any(map(str.isalpha, name)), control
        group = control.group() if isinstance(control, QRadioButton) else None  # arrows go on in it
        assert any(each in reached for each in (group.buttons() if group else [control])), control
    return sum((part or window).isAncestorOf(control) for control in controls)


def test_tab_reaches_every_control_and_each_has_a_name(start):
    app = start("--max-iterations", 30)
    app.push("toEnd")
    for name in ("moreModel", "moreTraining"):
        app.push(name)
    for view in [each.name for each in app.views]:
        app.show(view)
        assert check_controls(app.window) > 40
    for action in ("lesson-overfitting", "allControls", "sideBySide", "alongZ", "present"):
        app.push(action)
        app.settle()
        assert check_controls(app.window) > (8 if app.moment.viewing.is_staged else 30)
    app.push("present")
    app.settle()
    app.push("editLesson")
    editor = app.find("lessonEditor")
    for kind in ("questionScene", "taskScene"):
        app.push(kind)
        assert check_controls(app.window, editor) > 15
    app.find("sceneForm").setCurrentIndex(1)
    assert check_controls(app.window, editor) > 20


def test_points_are_added_moved_and_deleted_by_keyboard(blank):
    app = blank
    app.press("Return")
    assert app.settle()["rows"] == 0, "the first Enter only shows where it would go"
    for keys in ("Return", "2", "Right", "Right", "Right", "Return"):
        app.press(keys)
    assert app.settle()["status"] == "converged"
    first, second = app.dataset.X
    assert (second[0] > first[0], second[1]) == (True, first[1])
    for keys in ("Shift+Up", "Shift+Up"):
        app.press(keys)
    app.settle()
    assert app.dataset.X[1, 1] > first[1]
    app.press("Del")
    assert app.settle()["rows"] == 1


def test_a_chart_is_worked_by_keyboard_too(start):
    app = start("--optimizer", "auto")
    app.show("degreeSweep")
    app.find("degreeSweepPlot").setFocus(Qt.FocusReason.TabFocusReason)
    for keys in ("Right", "Return"):
        app.press(keys)
    assert app.settle()["settings"]["degree"] == 7


def test_progress_in_a_lesson_is_not_listed_as_a_key(start):
    app = start()
    app.push("lesson-line")
    app.settle()
    app.find("lessonsMenu").aboutToShow.emit()
    assert "at 1 of" in app.find("lesson-line").text()
    app.press("?")
    card = app.text("shortcutsCard")
    assert ("at 1 of" in card, "Play or pause" in card) == (False, True)


@pytest.mark.parametrize("key", ["?", "Ctrl+/"])
def test_one_key_shows_the_shortcuts_and_any_puts_them_away(start, key):
    app = start()
    app.press(key)
    assert all(words in app.text("shortcutsCard") for words in ("F5", "Guess first", "Ctrl+S"))
    assert app.window.rect().contains(app.find("shortcutsCard").geometry())
    app.press("G")
    app.settle()
    assert (app.find("shortcutsCard").isVisible(), app.moment.viewing.hides_fit) == (False, False)
