"""How far a person has come in each lesson. It is kept with the preferences."""

from collections.abc import Iterable
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from logreg_gui.experiment.documents.lesson import Lesson, Scene
from logreg_gui.experiment.text.names import all_of
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.translation import plural, tr
from logreg_gui.ui.classroom.task_checker import TaskChecker
from logreg_gui.ui.documents.workspace import Workspace
from logreg_gui.ui.process.places import preferences
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session


class Progress(msgspec.Struct, frozen=True):
    """Scenes are given by their positions."""

    scenes: int = 0
    exercises: frozenset[int] = frozenset()
    seen: frozenset[int] = frozenset()
    solved: frozenset[int] = frozenset()  # a question by a right reply or, where none can tell, any
    shown: frozenset[int] = frozenset()  # the solution, before the task was solved
    last: int = 0

    @property
    def open_exercises(self) -> frozenset[int]:
        return self.exercises - self.solved - self.shown

    @property
    def next_scene(self) -> int:
        """Where to go on: where one left off or, with all seen, at what is still to do."""
        return self.last if len(self.seen) < self.scenes else min(self.open_exercises, default=0)

    @property
    def summary(self) -> str:
        if not self.seen:
            return ""
        if len(self.seen) < self.scenes:
            return tr("at {number} of {count}", number=self.last + 1, count=self.scenes)
        if self.open_exercises:
            return plural("{n} task left", "{n} tasks left", len(self.open_exercises))
        return tr("◇ solution shown") if self.shown - self.solved else tr("✓ done")

    def of(self, lesson: Lesson) -> "Progress":
        """None yet, if it was made in a version with other scenes."""
        fresh = Progress(len(lesson.scenes), frozenset(lesson.exercises))
        return self if (self.scenes, self.exercises) == (fresh.scenes, fresh.exercises) else fresh


def progress_in(origin: str) -> Progress:
    with suppress(msgspec.MsgspecError):
        return msgspec.json.decode(str(preferences().value(f"progress/{origin}")), type=Progress)
    return Progress()


def note_solved(origin: str, handout: Lesson, solved: frozenset[int]) -> None:
    """In a handout only what is met now counts, since that is what is marked."""
    if origin:
        before = progress_in(origin).of(handout)
        _note(origin, replace(before, seen=before.seen | solved, solved=solved))


def worth_of(scene: Scene) -> str:
    count, points = 1 if scene.points == 1 else 2, format_number(scene.points)
    return plural("{points} point", "{points} points", count, points=points)


def not_done(indices: Iterable[int]) -> list[str]:
    """A sentence on these scenes, if there are any."""
    numbers = [str(index + 1) for index in sorted(indices)]
    text = plural(
        "Scene {numbers} is not done yet.",
        "Scenes {numbers} are not done yet.",
        len(numbers),
        numbers=all_of(numbers),
    )
    return [text] if numbers else []


def _note(origin: str, progress: Progress) -> None:
    preferences().setValue(f"progress/{origin}", msgspec.json.encode(progress).decode())


def forget_progress(origin: str) -> None:
    if origin:
        preferences().remove(f"progress/{origin}")


class ProgressKeeper:
    """Notes each scene that is shown, and each task that is met."""

    def __init__(self, session: Session, workspace: Workspace) -> None:
        self._session = session
        self._workspace = workspace
        self._noted: object = None
        session.resumed.connect(self._note_again)
        self._checker = TaskChecker.of(session)
        self._checker.updated.connect(lambda: self.show_moment(session.moment))

    def show_moment(self, moment: Moment) -> None:
        lesson, origin = self._session.viewing.lesson, self._workspace.present.origin
        if not (lesson and origin):
            self._noted = None
            return
        is_met = not (lesson.edited or lesson.is_handout) and self._is_met(lesson)
        event = origin, lesson.edited, lesson.index, is_met, lesson.scene.solution_shown
        if event == self._noted:
            return
        self._noted = event
        if lesson.edited:  # its author has just saved it
            forget_progress(origin)
        else:
            _note(origin, _after(progress_in(origin).of(lesson), lesson, is_met))

    def _note_again(self) -> None:
        """The same scene is entered anew when a lesson starts over."""
        self._noted = None
        self.show_moment(self._session.moment)

    def _is_met(self, lesson: Lesson) -> bool:
        scene, run = lesson.scene, self._session.run
        if scene.task is None:
            return scene.earns_tick
        if run.experiment != self._session.experiment or scene.solution_shown:
            return False  # the fit may still be that of another scene
        is_done = self._checker.progress(scene.task, scene.experiment, run).is_done
        return is_done and not (scene.task.is_slow and self._checker.busy)


def _after(before: Progress, lesson: Lesson, is_met: bool) -> Progress:
    here = frozenset({lesson.index})
    return replace(
        before,
        seen=before.seen | here,
        solved=before.solved | here if is_met else before.solved,
        shown=before.shown | here if lesson.scene.solution_shown else before.shown,
        last=lesson.index,
    )
