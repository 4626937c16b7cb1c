"""The window against a plain model of documents, over random steps.

Quick and seeded. With LOGREG_RANDOM_MINUTES set it goes on at random for that long.
"""

import os
import shutil
import time
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.gui.driver import RIGHT, Driver, wait_for
from tests.gui.test_documents import close_editor, do, in_lesson, rows_in
from tests.gui.test_saving import entries

MINUTES = float(os.environ.get("LOGREG_RANDOM_MINUTES", 0))
ROUND = settings(
    max_examples=4,
    stateful_step_count=40,
    derandomize=not MINUTES,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
LESSONS = {"first": 100, "second": 200}  # where their rows begin
SCENES = 3


@dataclass(frozen=True)
class Screen:
    """Rows are told apart by their first input."""

    rows: frozenset
    lam: float = 0
    pins: int = 0


@dataclass(eq=False)
class Paper:
    """Own work has one screen, and a lesson one for each scene."""

    starts: list
    screens: list
    is_lesson: bool = False
    index: int = 0
    file: Path | None = None
    origin: object = None  # the lesson or file whose attempts these are
    is_edited: bool = False  # since it was saved
    is_authored: bool = False  # since it was opened
    undo: dict = field(default_factory=dict)

    @classmethod
    def of(cls, screens, **more):
        return cls(list(screens), list(screens), **more)

    @property
    def is_changed(self):
        return self.is_edited or self.screens != self.starts


def four_rows(first):
    return [[first + i, i % 2] for i in range(4)]


def screen_of(rows):
    return Screen(frozenset(float(x) for x, _ in rows))


class Person(RuleBasedStateMachine):
    def __init__(self, folder, monkeypatch):
        super().__init__()
        self.folder, self.numbers = Path(mkdtemp(dir=folder)), count(1)
        self.home = self.folder / "home"
        monkeypatch.setenv("LOGREG_HOME", str(self.home))
        self.own = self.lesson = self.own_lesson = None
        self.papers, self.attempts, self.files = [], {}, {}
        self.visits = {key: [] for key in LESSONS}  # the scenes that were shown, in order
        self.last_edited = None  # a paper or, once that has no changes, its file
        self.launch()
        self.open_a_table()

    def launch(self):
        self.app = Driver()
        self.app.settle()

    def quit(self):
        assert self.app.window.close()
        self.app.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def paper(self):
        return self.lesson or self.own

    @property
    def expected(self):
        return self.paper.screens[self.paper.index]

    def seen(self):
        app = self.app
        rows = frozenset(app.dataset.X[:, 0].tolist())
        return Screen(rows, app.settings.lam, len(app.moment.viewing.pins_for(app.dataset)))

    def change(self, undoable=True, **changes):
        paper = self.paper
        if undoable and replace(self.expected, **changes) != self.expected:
            paper.undo.setdefault(paper.index, []).append(self.expected)
        paper.screens[paper.index] = replace(self.expected, **changes)

    def show(self, paper):
        if paper not in self.papers:
            self.papers.append(paper)
        if self.lesson and self.lesson is not paper:
            self.lesson.undo = {}
        self.lesson = paper if paper.is_lesson else None
        if not paper.is_lesson:
            self.own = paper
        elif paper.is_authored:
            self.own_lesson = paper

    def show_lesson(self, origin, screens, index=0, file=None):
        fresh = Paper.of(screens, is_lesson=True, origin=origin, file=file)
        paper = self.attempts.setdefault(origin, fresh)
        paper.index, paper.is_authored = index, False
        self.show(paper)

    def copy(self, paper):
        """What a lesson's origin is left with, as the lesson goes on under another."""
        if paper.origin:
            left = replace(paper, starts=[*paper.starts], screens=[*paper.screens], undo={})
            self.papers.append(left)
            self.attempts[paper.origin], paper.origin = left, None

    @rule()
    def open_a_table(self):
        rows = four_rows(1000 * (number := next(self.numbers)))
        path = self.folder / f"table {number}.csv"
        path.write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in rows))
        do(self.app, path)
        self.show(Paper.of([screen_of(rows)]))

    @precondition(lambda self: self.files)
    @rule(number=st.integers(0, 99))
    def open_a_saved_file(self, number):
        path, (screens, index) = list(self.files.items())[number % len(self.files)]
        do(self.app, path)
        if index is None:
            self.show(Paper.of(screens, file=path))
        else:
            self.show_lesson(path, screens, index, path)

    @rule(key=st.sampled_from(sorted(LESSONS)))
    def start_a_lesson(self, key):
        do(self.app, f"lesson-{key}")
        scenes = (four_rows(LESSONS[key] + 10 * scene) for scene in range(SCENES))
        visits = self.visits[key]
        left_off = visits[-1] if 0 < len(set(visits)) < SCENES else 0
        self.show_lesson(key, list(map(screen_of, scenes)), left_off)

    @rule(share=st.floats(0.1, 0.9))
    def add_a_point(self, share):
        view = self.app.canvas.view
        self.app.click(view.left + share * (view.right - view.left), 0.5)
        self.app.settle()
        x = self.app.dataset.X[-1, 0]
        if len(self.app.dataset) > len(rows := self.expected.rows | {x}):  # twice on one pixel
            do(self.app, "undo")
        else:
            self.change(rows=rows)

    @precondition(lambda self: len(self.expected.rows) > 2)
    @rule()
    def delete_a_point(self):
        do(self.app, "fitToData")
        self.app.click(self.app.dataset.X[0, 0], self.app.dataset.y[0], RIGHT)
        self.app.settle()
        (gone,) = self.expected.rows - self.seen().rows
        self.change(rows=self.expected.rows - {gone})

    @rule()
    def set_lambda(self):
        self.app.type("lambda", lam := next(self.numbers))
        self.app.canvas.setFocus()
        self.change(lam=lam)

    @precondition(lambda self: self.expected.pins < 3 and self.app.moment.fit)
    @rule()
    def pin(self):
        do(self.app, "pinFit")
        self.change(undoable=False, pins=self.expected.pins + 1)

    @precondition(lambda self: self.lesson or self.own.undo.get(0))
    @rule()
    def undo(self):
        steps = self.paper.undo.get(self.paper.index)
        assert self.app.find("undo").isEnabled() == bool(steps)
        if steps:
            do(self.app, "undo")
            self.change(undoable=False, rows=steps[-1].rows, lam=steps.pop().lam)

    @precondition(lambda self: self.lesson)
    @rule(pages=st.sampled_from([1, 1, -1]))
    def page(self, pages):
        do(self.app, "nextScene" if pages > 0 else "previousScene")
        self.lesson.index = min(max(self.lesson.index + pages, 0), len(self.lesson.screens) - 1)

    @precondition(lambda self: self.lesson)
    @rule()
    def reset(self):
        do(self.app, "resetScene")
        start = self.lesson.starts[self.lesson.index]
        self.change(rows=start.rows, lam=start.lam)
        self.change(undoable=False, pins=start.pins)

    @precondition(lambda self: self.lesson)
    @rule()
    def leave(self):
        do(self.app, "leaveLesson")
        self.show(self.own)

    @rule()
    def add_a_scene(self):
        screen = self.expected
        close_editor(do(self.app, "addScene"))
        paper = self.lesson or self.own_lesson
        if paper is None:
            last = self.last_edited or Paper([], [], is_lesson=True)
            paper = last if isinstance(last, Paper) else self.attempts[last]
            paper.index = len(paper.screens) - 1
        self.copy(paper)
        if self.lesson:
            paper.screens[paper.index] = paper.starts[paper.index]
        paper.index, paper.is_edited, paper.undo = paper.index + 1, True, {}
        paper.is_authored = True
        for screens in (paper.starts, paper.screens):
            screens.insert(paper.index, screen)
        self.show(paper)

    @rule(anew=st.booleans())
    def save(self, anew):
        app, paper = do(self.app, "saveAs" if anew else "save"), self.paper
        if any(map(QFileDialog.isVisible, app.window.findChildren(QFileDialog))):
            app.pick_file(None, path := self.folder / f"saved {next(self.numbers)}.logreg")
        else:
            path = paper.file
        assert f"Saved “{path.name}”" in app.text("verdict")
        assert set(rows_in(path)) == set().union(*(screen.rows for screen in paper.screens))
        if paper.is_lesson:
            if paper.origin != path:
                self.copy(paper)
            self.attempts[path], paper.origin = paper, path
        paper.file, paper.starts, paper.is_edited = path, list(paper.screens), False
        first = 0 if paper.is_authored else paper.index
        self.files[path] = list(paper.screens), first if paper.is_lesson else None

    @rule(killed=st.booleans())
    def restart(self, killed):
        """A kill leaves the folder as it was once autosave had had its half second."""
        autosave, frozen = self.app.window.workspace.autosave, self.folder / "frozen"
        if killed:
            wait_for(autosave.kept, lambda: autosave.is_kept)
            shutil.copytree(self.home, frozen, ignore=shutil.ignore_patterns("*.lock"))
        self.quit()
        if killed:
            shutil.rmtree(self.home)
            frozen.rename(self.home)
        self.launch()
        self.own_lesson = None
        for paper in self.papers:
            paper.undo = {}
        self.show(self.paper)

    @invariant()
    def the_screen_is_as_the_model_says(self):
        self.app.settle()
        assert (self.seen(), in_lesson(self.app)) == (self.expected, bool(self.lesson))
        if self.paper.origin in LESSONS:
            self.visits[self.paper.origin].append(self.paper.index)
        if (own := self.own_lesson) and own.is_authored:
            self.last_edited = own if own.is_changed else own.file

    def teardown(self):
        """Whatever was made and is in no file can be reached through Earlier work."""
        app, reached = self.app, []
        try:
            do(app, "new")
            for entry in entries(app, "earlierWork"):
                entry.trigger()
                reached.append(self.every_screen())
            made = [paper.screens for paper in self.papers if paper.is_changed]
            assert [screens for screens in made if screens not in reached] == []
        finally:
            self.quit()

    def every_screen(self):
        app = self.app
        app.settle()
        scenes = int(app.text("sceneCount").split()[2].strip(",")) if in_lesson(app) else 1
        do(app, *["previousScene"] * (scenes - 1))
        screens = [self.seen()]
        for _ in range(scenes - 1):
            do(app, "nextScene")
            screens.append(self.seen())
        return screens


def lesson_file(folder, key):
    text = f'title = "{key}"\n'
    for scene in range(SCENES):
        text += f'[data.d{scene}]\ninputs = ["x"]\nrows = {four_rows(LESSONS[key] + 10 * scene)}\n'
    text += "".join(f'[[scene]]\ndata = "d{scene}"\n' for scene in range(SCENES))
    (path := folder / f"{key}.toml").write_text(text)
    return path


def test_nothing_is_lost_and_no_file_holds_more_than_it_shows(qtbot, tmp_path, monkeypatch):
    files = {key: lesson_file(tmp_path, key) for key in LESSONS}
    for module in ("menus.lessons", "controls.ways_in"):
        monkeypatch.setattr(f"logreg_gui.ui.{module}.lesson_files", lambda: files)
    end = time.monotonic() + 60 * MINUTES
    run_state_machine_as_test(lambda: Person(tmp_path, monkeypatch), settings=ROUND)
    while time.monotonic() < end:
        run_state_machine_as_test(lambda: Person(tmp_path, monkeypatch), settings=ROUND)
