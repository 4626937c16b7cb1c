"""Someone who does anything to the window, in any order, and seldom waits for it."""

import io
import json
from collections import Counter, deque
from contextlib import redirect_stderr, redirect_stdout, suppress

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QListView, QMenu

from logreg_gui import cli
from logreg_gui.translation import language
from logreg_gui.ui.views.view import reveal
from tests.gui.driver import Driver
from tests.gui.random_errands import ERRANDS, RESTARTS
from tests.gui.random_files import Files
from tests.gui.random_gestures import GESTURES, LEFT_ALONE, let_go, operate


class RandomUser:
    def __init__(self, random, folder, faults):
        """`faults` gives the exceptions and warnings so far."""
        self.random, self.faults, self.files = random, faults, Files(folder)
        self.actions = self.comparisons = 0
        self.used, self.latest = Counter(), deque(maxlen=40)
        self.held = None
        self._to_do = []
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

    def meddle(self, steps):
        """They are dealt like cards, so that each has its turn soon."""
        try:
            for _ in range(steps):
                if not self._to_do:
                    self._deal()
                step = self._to_do.pop()
                self.note(step.__name__)
                step(self)
                self.look_up()
            self._check_the_work()
        except BaseException as error:
            error.add_note(f"The last steps: {', '.join(self.latest)}.\n{self.faults()}")
            raise

    def _deal(self):
        """After the first time a window is seldom replaced, which would hide what it leaks."""
        restarts = [each for each in RESTARTS if not self.actions or self.random.random() < 0.1]
        self._to_do = [*ERRANDS, *restarts, *GESTURES * 6]
        self.random.shuffle(self._to_do)

    def note(self, name):
        self.used[name] += 1
        self.latest.append(name)

    def usable(self, kinds, prefix="", within=None):
        """What a person could use now."""
        within = within or self.app.window
        found = [
            each
            for kind in kinds
            for each in within.findChildren(kind)
            if (name := each.objectName())
            and name.startswith(prefix)
            and not name.startswith(LEFT_ALONE)
            and _is_usable(each)
        ]
        return sorted(found, key=QObject.objectName)

    def pick(self, *kinds, prefix="", within=None):
        """One of those, if there is any. Half of the time it is one of the least used."""
        found = self.usable(kinds, prefix, within)
        if found and self.random.random() < 0.5:
            least = min(self.used[each.objectName()] for each in found)
            found = [each for each in found if self.used[each.objectName()] == least]
        return self.random.sample(found, min(len(found), 1))

    def named(self, name):
        """It alone, if it can be used now."""
        return list(filter(_is_usable, self.app.window.findChildren(QObject, name)))[:1]

    def use(self, *names, text=None, file=None):
        for name in names:
            for each in self.named(name):
                operate(self, each, text)
                self.look_up(file)

    def look_up(self, file=None):
        """Let the window answer, and deal with whatever it asks."""
        self.actions += 1
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as a real loop would
        while popup := QApplication.activePopupWidget():
            popup.close()
        while dialog := QApplication.activeModalWidget():
            if isinstance(dialog, QFileDialog) and (file or self.random.random() < 0.8):
                self._answer(dialog, file or self.files.answer_to(dialog, self.random))
            if dialog.isVisible():
                QDialog.reject(dialog)
            self.app.window.activateWindow()
        assert not self.faults(), "something went wrong"

    def _answer(self, dialog, path):
        self.note(f"*{path.suffix}")
        dialog.findChild(QListView, "listView").clearSelection()  # of the suggested file
        (field := dialog.findChild(QLineEdit, "fileNameEdit")).setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)

    def calm_down(self):
        """Stop whatever may take minutes, and wait for the rest."""
        app, session = self.app, self.app.window.session
        let_go(self)
        assert not session.is_dragging
        app.window.presenter.leave()
        session.playhead.go_to_end()
        session.look(comparison=None, resample=False)
        while (renderer := app.window.workspace.files.renderer).busy:
            renderer.cancel()
        reveal(app.window, "weights")
        app.wait_until(lambda: not app.moment.playing)
        app.settle()
        self.look_up()
        return app.settle()

    def _check_the_work(self):
        """The result is that of a fresh fit, and undoing everything gives back the start."""
        app, session = self.app, self.app.window.session
        self.calm_down()
        app.pick_file("saveAs", path := self.files.new(".logreg"))
        report = self.calm_down()  # saving enters what was half typed in a cell
        fresh, shown = _fit_afresh(path), report if report["fits"] else {}
        both = {key: (shown.get(key), fresh.get(key)) for key in shown | fresh}
        assert shown == fresh, {key: pair for key, pair in both.items() if pair[0] != pair[1]}
        self.comparisons += 1
        if app.moment.viewing.lesson:
            app.push("leaveLesson")
            app.settle()
        while app.moment.undo_label:
            _undo(app)
        assert self.began_in_a_lesson or session.experiment == self.start
        self.start, self.began_in_a_lesson = session.experiment, False
        assert not self.faults(), "something went wrong"


def _is_usable(each):
    is_control = isinstance(each, QAction) or each.isWidgetType()
    owner = each.parent().parent() if isinstance(each.parent(), QMenu) else each.parent()
    return is_control and each.isEnabled() and each.isVisible() and owner.isVisible()


def _undo(app):
    before, session = app.moment, app.window.session
    app.push("undo")
    app.wait_until(lambda: app.moment is not before and app.moment.experiment is session.experiment)


def _fit_afresh(path):
    out, errors = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(errors), suppress(SystemExit):
        cli.main([str(path), "--json", "--language", language()])
    assert "damaged" not in errors.getvalue(), errors.getvalue()
    return json.loads(out.getvalue() or "{}")
