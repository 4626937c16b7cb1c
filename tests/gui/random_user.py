"""Someone who does anything to the window, in any order, and never waits for it."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout, suppress

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QSlider,
)

from logreg_gui import cli
from logreg_gui.course.handouts import handout_of
from logreg_gui.experiment.documents.document import Document
from logreg_gui.files.lessons.library import lesson_files, read_lesson
from logreg_gui.files.saved.store import saving
from logreg_gui.pausing import finish
from logreg_gui.ui.three_d.cover import Cover
from logreg_gui.ui.views.view import PanelView, reveal
from tests.gui.driver import LEFT, NO_KEYS, RIGHT, Driver

# These end the window, open a menu that blocks, or ask for minutes of training.
LEFT_ALONE = (
    *("quit", "newMenuButton", "allClasses", "qt_", "paste", "morePoints"),
    *("maxIterations", "sampleSize", "language-"),
)
TEXTS = ("0", "1", "2", "3", "7", "12", "0,3", "0.001", "25", "90", "-1", "1e9", "1e-300", "", "x")
any_one = st.integers(0, 996)
spots = st.tuples(*[st.integers(0, 20).map(lambda n: n / 20)] * 2)
buttons = st.sampled_from([LEFT, LEFT, LEFT, RIGHT, Qt.MouseButton.MiddleButton])


class OpenWindow:
    """The window, and the work with which it opened. It may outlast many meddlers."""

    def __init__(self, folder):
        self.folder, self.actions, self.comparisons = folder, 0, 0
        self.open()

    def open(self):
        self.app = Driver()
        self.app.settle()
        self.start = self.app.window.session.experiment
        self.began_in_a_lesson = self.app.moment.viewing.lesson is not None

    def close(self):
        assert self.app.window.close()
        self.app.window.deleteLater()
        self.app = None
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class RandomUser(RuleBasedStateMachine):
    def __init__(self, window, faults):
        """`faults` gives the exceptions and warnings so far."""
        super().__init__()
        self.window, self.faults, self.held = window, faults, None

    @property
    def app(self):
        return self.window.app

    def pick(self, kind, number, prefix=""):
        """One of those that a person could use now, if there is any."""
        usable = [
            each
            for each in self.app.window.findChildren(kind)
            if (name := each.objectName())
            and name.startswith(prefix)
            and not name.startswith(LEFT_ALONE)
            and each.isEnabled()
            and each.isVisible()
            and each.parent().isVisible()
        ]
        usable.sort(key=kind.objectName)
        return [usable[number % len(usable)]] if usable else []

    @rule(spot=spots, button=buttons)
    def click(self, spot, button):
        self.let_go()
        viewport = self.app.canvas.viewport()
        QTest.mouseClick(viewport, button, NO_KEYS, _at(viewport, spot))

    @rule(number=any_one, start=spots, end=spots, button=buttons)
    def drag_on_any_plot_or_table(self, number, start, end, button):
        self.let_go()
        for area in self.pick(QAbstractScrollArea, number):
            viewport = area.viewport()
            self.app.sweep(viewport, _at(viewport, start), _at(viewport, end), button)

    @rule(action=st.sampled_from(["threeD", "lift"]), start=spots, end=spots)
    def tilt_and_turn(self, action, start, end):
        self.let_go()
        self.app.find(action).trigger()
        QApplication.processEvents()
        for cover in filter(Cover.isVisible, self.app.window.findChildren(Cover)):
            self.app.sweep(cover, _at(cover, start), _at(cover, end))

    @rule(number=any_one, start=spots, end=spots, on_canvas=st.booleans())
    def drag_and_hold_on(self, number, start, end, on_canvas):
        self.let_go()
        for widget in [self.app.canvas.viewport()] if on_canvas else self.pick(QSlider, number):
            QTest.mousePress(widget, LEFT, NO_KEYS, _at(widget, start))
            QTest.mouseMove(widget, _at(widget, end))
            self.held = widget, _at(widget, end)

    def let_go(self):
        if self.held:
            (widget, pixel), self.held = self.held, None
            QTest.mouseRelease(widget, LEFT, NO_KEYS, pixel)

    @rule(spot=spots, notches=st.sampled_from([-40, -3, -1, 1, 3, 40]))
    def turn_the_wheel(self, spot, notches):
        viewport = self.app.canvas.viewport()
        pixel, turn = QPointF(_at(viewport, spot)), QPoint(0, 120 * notches)
        still = Qt.MouseButton.NoButton, NO_KEYS, Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(viewport, QWheelEvent(pixel, pixel, QPoint(), turn, *still))

    @rule(number=any_one, text=st.sampled_from(TEXTS))
    def type_a_setting(self, number, text):
        self.let_go()
        for field in self.pick(QLineEdit, number):
            _enter(field, text)

    @rule(size=st.sampled_from([4, 30, 300, 300, 6000, 31_000]))
    def ask_for_a_sample(self, size):
        self.let_go()
        self.app.find("generatedData").setChecked(True)
        if (field := self.app.find("sampleSize")).isVisible():
            _enter(field, str(size))

    @rule(number=any_one, steps=st.integers(-3, 3))
    def choose(self, number, steps):
        for box in self.pick(QComboBox, number):
            for _ in range(abs(steps)):
                QTest.keyClick(box, Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)

    @rule(number=any_one)
    def push_a_button(self, number):
        self.let_go()
        for button in self.pick(QAbstractButton, number):
            QTest.mouseClick(button, LEFT, NO_KEYS, QPoint(8, button.height() // 2))

    @rule(number=any_one)
    def take_any_action(self, number):
        for action in self.pick(QAction, number):
            action.trigger()

    @rule(
        number=any_one,
        kind=st.sampled_from(["undo", "redo", "example-", "lesson-", "nextScene", "new", "export"]),
    )
    def take_a_usual_action(self, number, kind):
        for action in self.pick(QAction, number, kind):
            action.trigger()

    @rule()
    def open_a_handout(self):
        self.let_go()
        if not (path := self.window.folder / "handout.logreg").exists():
            handout = handout_of(read_lesson(lesson_files()["homework"]))
            finish(saving(Document.of_lesson(handout), path))
        self.app.window.opener.open_path(path)

    @rule(number=any_one)
    def open_a_tab(self, number):
        self.let_go()
        views = self.app.window.findChildren(PanelView)
        self.app.show(views[number % len(views)].name, settle=False)

    @rule(key=st.sampled_from(["Left", "Down", "Return", "Delete", "Space", "Tab", "Esc", "5"]))
    def press_a_key(self, key):
        if (
            not (self.app.window.focusWidget() or self.app.window)
            .objectName()
            .startswith(LEFT_ALONE)
        ):
            self.app.press(key)

    @rule(size=st.sampled_from([(1024, 700), (1366, 768), (1920, 1080)]))
    def resize(self, size):
        self.app.window.resize(*size)

    @rule(chance=st.integers(0, 5))
    def close_and_come_back(self, chance):
        if chance == 3:
            self.let_go()
            left = self.app.window.session.experiment
            self.window.close()
            self.window.open()
            assert _essence(self.window.start) == _essence(left)

    @invariant()
    def nothing_has_gone_wrong(self):
        self.window.actions += 1
        QApplication.processEvents()
        while popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in self.app.window.findChildren(QDialog):
            if dialog.isModal() and dialog.isVisible():
                dialog.reject()
        assert not self.faults(), self.faults()

    def teardown(self):
        """The result is that of a fresh fit, and undoing everything gives back the start."""
        app = self.app
        self.let_go()
        assert not app.window.session.is_dragging
        app.window.presenter.leave()
        app.window.session.playhead.go_to_end()
        app.window.session.look(comparison=None, resample=False)  # which may take minutes
        reveal(app.window, "weights")
        app.wait_until(lambda: not app.moment.playing)
        report = app.settle()
        (path := self.window.folder / "work.logreg").unlink(missing_ok=True)
        app.pick_file("saveAs", path)
        fresh, shown = _fit_afresh(path), report if report["fits"] else {}
        both = {key: (shown.get(key), fresh.get(key)) for key in shown | fresh}
        assert shown == fresh, {key: pair for key, pair in both.items() if pair[0] != pair[1]}
        self.window.comparisons += 1
        session = app.window.session
        if app.moment.viewing.lesson:
            app.push("leaveLesson")
            app.settle()
        while app.moment.undo_label:
            _undo(app)
        assert self.window.began_in_a_lesson or session.experiment == self.window.start
        self.window.start, self.window.began_in_a_lesson = session.experiment, False
        assert not self.faults(), self.faults()


def _undo(app):
    before, session = app.moment, app.window.session
    app.push("undo")
    app.wait_until(lambda: app.moment is not before and app.moment.experiment is session.experiment)


def _enter(field, text):
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def _essence(experiment):
    dataset = experiment.dataset
    return dataset.X.tolist(), dataset.y.tolist(), dataset.classes, experiment.settings


def _fit_afresh(path):
    out, errors = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(errors), suppress(SystemExit):
        cli.main([str(path), "--json"])
    assert "damaged" not in errors.getvalue(), errors.getvalue()
    return json.loads(out.getvalue() or "{}")


def _at(widget, spot):
    return QPoint(round(spot[0] * (widget.width() - 1)), round(spot[1] * (widget.height() - 1)))
