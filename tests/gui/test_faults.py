"""Unexpected errors, and the About box that shows their log."""

import sys

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from logreg_gui import __version__
from logreg_gui.ui.safety_net import SafetyNet


@pytest.fixture
def netted(blank, monkeypatch, caplog):
    """Gives the app under its net, with a function that takes the errors logged so far."""

    def take():
        errors = [record.exc_info[1] for record in caplog.records]
        caplog.clear()
        return errors

    def install():
        net = SafetyNet(blank.window.session, blank.window.keeper)
        monkeypatch.setattr(sys, "excepthook", net.catch)
        return blank, take

    return install


def broken(*_):
    raise RuntimeError("on purpose")


def wait_for_the_apology(app):
    app.wait_until(lambda: app.moment.notice is not None)
    return app.text("verdict")


def test_an_error_keeps_the_work_and_names_the_log_without_a_dialog(netted, logreg_fit, home):
    app, logged = netted()
    app.draw("1", (-0.5, 0))
    app.draw("2", (0.5, 0.2))
    QTimer.singleShot(0, broken)
    said = wait_for_the_apology(app)
    assert "Your work is kept" in said
    assert str(home / "log.txt") in said
    assert [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()] == [
        app.window
    ]
    (draft,) = home.glob("autosave/*.logreg")
    assert logreg_fit(draft)["rows"] == 2
    assert [str(error) for error in logged()] == ["on purpose"]


def test_a_view_that_always_fails_is_logged_once_and_autosave_goes_on(
    netted, monkeypatch, qtbot, logreg_fit, home
):
    app, logged = netted()
    with monkeypatch.context() as patch:
        patch.setattr(app.window._results, "show_moment", broken)
        app.draw("1", (-0.5, 0))
        assert "fault in Logistic Lab" in wait_for_the_apology(app)
        app.settle()  # so the message does not set off one fault after another
        with qtbot.waitSignal(app.window.keeper.autosave.kept):
            app.draw("2", (0.5, 0.2))
        assert "fault in Logistic Lab" in wait_for_the_apology(app)
    (draft,) = home.glob("autosave/*.logreg")
    assert logreg_fit(draft)["rows"] == 2
    assert len(logged()) == 1


def test_work_that_cannot_be_kept_is_not_said_to_be(netted, home):
    app, logged = netted()
    (home / "autosave").write_text("in the way")
    app.draw("1", (-0.5, 0))
    QTimer.singleShot(0, broken)
    assert "Save your work now" in wait_for_the_apology(app)
    assert len(logged()) == 1
    (home / "autosave").unlink()


def test_about_shows_the_version_the_credits_and_the_log(blank, home):
    (home / "log.txt").write_text("<b>the last error</b>")
    blank.push("about")
    assert blank.text("aboutVersion") == f"Logistic Lab {__version__}"
    for expected in ("LGPL-3.0", "Kristen Gorman", "<b>the last error</b>"):
        assert expected in blank.find("aboutText").toPlainText()
        QTest.keyClick(blank.find("aboutPages"), Qt.Key.Key_Down)
    assert str(home / "log.txt") in blank.find("aboutText").toPlainText()
