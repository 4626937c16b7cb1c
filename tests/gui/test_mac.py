"""What differs on a Mac, simulated after Qt's Cocoa plugin."""

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QWindowStateChangeEvent
from PySide6.QtWidgets import QApplication, QTextBrowser

from logreg_gui.ui.classroom import full_screen
from logreg_gui.ui.widgets import keys

Key, Modifier = Qt.Key, Qt.KeyboardModifier


@pytest.fixture
def app(start, monkeypatch):
    monkeypatch.setattr(keys, "ON_MAC", True)
    monkeypatch.setattr(full_screen, "LONGEST_ANIMATION_MS", 10**6)
    return start()


def is_claimed(widget, key, modifiers=Modifier.NoModifier):
    """Whether the widget keeps the key from the menus, which ask without its text."""
    (offer := QKeyEvent(QEvent.Type.ShortcutOverride, key, modifiers)).ignore()
    QApplication.sendEvent(widget, offer)
    return offer.isAccepted()


def test_tables_claim_what_is_typed_into_them(app):
    app.show("data")
    for key in (Key.Key_0, Key.Key_C):
        assert is_claimed(app.find("dataTable"), key)
    assert not is_claimed(app.find("dataTable"), Key.Key_S, Modifier.ControlModifier)
    assert not is_claimed(app.find("dataTable"), Key.Key_F5)
    app.show("weights")
    assert is_claimed(app.find("weights"), Key.Key_0)
    assert not is_claimed(app.find("weights"), Key.Key_C)


def test_the_edit_menu_acts_on_the_text_being_typed(app):
    actions = [app.find(f"edit{name}") for name in ("SelectAll", "Cut", "Paste", "Copy")]
    assert [action.text() for action in actions] == ["Select All", "Cut", "Paste", "Copy"]
    assert {action.menuRole() for action in actions} == {QAction.MenuRole.TextHeuristicRole}
    select_all, cut, paste, copy = (action.trigger for action in actions)
    field = app.find("lambda")
    field.setFocus()
    field.setText("12")
    for step in (select_all, cut, paste, paste, select_all, copy):
        step()
    assert field.text() == QApplication.clipboard().text() == "1212"


def test_paste_elsewhere_opens_a_table(app):
    QApplication.clipboard().setText("x\ty\n1\t0\n2\t1\n3\t0\n4\t1")
    app.find("canvas").setFocus()
    app.press("Ctrl+V")
    assert app.settle()["rows"] == 4


def test_command_m_minimises_and_the_help_says_so(app):
    app.press("Ctrl+M")
    assert app.window.isMinimized()
    assert app.moment.viewing.lesson is None
    assert app.find("addScene").shortcut().toString() == "Ctrl+Shift+M"
    app.push("guide")
    assert "⌘Z" in app.window.findChild(QTextBrowser, "manualText").toPlainText()
    assert keys.with_native_keys("Ctrl+M, Alt+L or Ctrl+/") == "⇧⌘M, ⌥L or ⌘/"


class Cocoa(QObject):
    """Reports the window's state only when an animation ends, and drops requests until then."""

    def __init__(self, app):
        super().__init__(app.window)
        self.window, self.handle = app.window, app.window.windowHandle()
        self.is_full, self.is_animating, self.is_reporting, self.dropped = False, False, False, 0
        QApplication.instance().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() != QEvent.Type.WindowStateChange:
            return False
        if watched is self.window and watched.isFullScreen() != self.is_full:
            self.dropped += self.is_animating
            self.is_full, self.is_animating = not self.is_full, True
        return watched is self.handle and not self.is_reporting

    def green_button(self):
        self.is_full, self.is_animating = not self.is_full, True
        (self.handle.showFullScreen if self.is_full else self.handle.showNormal)()

    def finish(self):
        QApplication.processEvents()
        while self.is_animating:
            self.is_animating, self.is_reporting = False, True
            QApplication.sendEvent(self.handle, QWindowStateChangeEvent(self.handle.windowStates()))
            self.is_reporting = False
            QApplication.processEvents()
        QApplication.processEvents()
        assert not self.dropped
        return self.is_full


@pytest.mark.parametrize("presses", [1, 2, 3])
def test_presenting_waits_for_each_animation(app, presses):
    cocoa, before = Cocoa(app), app.window.geometry()
    app.press("F5")
    assert cocoa.finish()
    for _ in range(presses):
        app.press("F5")
    assert cocoa.finish() == app.moment.viewing.presenting == (presses % 2 == 0)
    assert cocoa.is_full or app.window.size() == before.size()


def test_leaving_before_the_screen_is_filled(app):
    cocoa = Cocoa(app)
    app.press("F5")
    app.press("Esc")
    assert not cocoa.finish()


def test_the_green_button_before_and_during_a_presentation(app):
    cocoa = Cocoa(app)
    cocoa.green_button()
    assert cocoa.finish()
    app.press("F5")
    assert cocoa.finish()
    assert app.moment.viewing.presenting
    cocoa.green_button()
    assert not cocoa.finish()
    assert not app.moment.viewing.presenting
    assert app.window.menuBar().isVisible()
