"""A class on a laptop and a projector. It needs a process of its own, whose Qt has both."""

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tests.gui.driver import LEFT, wait_for


@pytest.fixture
def app(start):
    app = start("--present", size=None)
    app.push("lesson-class")
    app.settle()
    return app


def notes():
    shown = filter(QWidget.isVisible, QApplication.topLevelWidgets())
    return next((each for each in shown if each.objectName() == "speakerView"), None)


def said(name):
    part = notes().findChild(QWidget, name)
    return part.toPlainText() if hasattr(part, "toPlainText") else part.text()


def displays(app):
    """Of the presentation, and of the notes."""
    shown = filter(None, (app.window, notes()))
    return [QApplication.screenAt(each.geometry().center()).name() for each in shown]


def press(app, window, key):
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    QTest.keySequence(window.focusWidget() or window, QKeySequence(key))
    app.settle()


def test_the_laptop_has_the_notes_and_the_clicker_works_in_either_window(app):
    assert displays(app) == ["projector", "laptop"]
    assert (said("speakerNote")[:8], said("elapsed")[:2]) == ("Minute 0", "0:")
    press(app, notes(), "PgDown")
    scene, following = app.moment.viewing.lesson.scenes[1:3]
    assert (said("speakerAnswer"), said("nextTitle")) == (scene.answer, following.title)
    assert (app.moment.fit, said("speakerNext")) == (None, "Reveal")
    press(app, app.window, "PgDown")
    assert (app.moment.fit is not None, said("speakerNext")) == (True, "Next")
    QTest.mouseClick(notes().findChild(QWidget, "swapDisplays"), LEFT)
    app.settle()
    assert displays(app) == ["laptop", "projector"]
    press(app, notes(), "Esc")
    assert (notes(), app.window.isFullScreen()) == (None, False)


def test_unplugging_leaves_the_presentation_on_the_laptop(app, qapp, monkeypatch):
    laptop, projector = QApplication.screens()
    for screens, signal, expected in (
        ([laptop], qapp.screenRemoved, ["laptop"]),
        ([laptop, projector], qapp.screenAdded, ["projector", "laptop"]),
    ):
        monkeypatch.setattr(QApplication, "screens", lambda screens=screens: screens)
        app.window.setGeometry(laptop.geometry())  # as a desktop does
        signal.emit(projector)
        assert notes() is None
        wait_for(app.window.presenter.placed, lambda expected=expected: displays(app) == expected)
        app.settle()
