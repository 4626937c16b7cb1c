"""Moving through a lesson, and back to one's own work."""

from collections.abc import Callable
from dataclasses import replace
from importlib.resources.abc import Traversable

from PySide6.QtCore import QObject

from logreg_gui.experiment.lesson import Lesson, Place
from logreg_gui.experiment.work import Work, refitting_lesson
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.ui.state.session import Session
from logreg_gui.worker import Job


class Teacher(QObject):
    def __init__(self, session: Session, snapshot: Callable[[], Work]) -> None:
        super().__init__(session)
        self._session, self.snapshot = session, snapshot
        self._own: Work | None = None  # from before the lesson
        self._begun: object = None  # the identity of that lesson
        self._tool = "point"  # from before a guess

    @property
    def place(self) -> Place | None:
        return self._session.viewing.place

    def start(self, title: str, file: Traversable) -> None:
        self._session.load(title, _reading(file), self.begin)

    def begin(self, lesson: Lesson, own: Work | None = None) -> None:
        place = self.place
        is_visiting = place and place.lesson.identity is self._begun and not place.lesson.edited
        if own or not is_visiting:
            self._own = own or self.snapshot()
        self._begun = lesson.identity
        self.go_to(Place(lesson))

    def leave(self) -> None:
        own, self._own = self._own, None
        if own and self.place and self.place.lesson.identity is self._begun:
            self._session.resume(own)
        else:
            self._session.look(place=None, hides_fit=False, comparison=None)

    def go_to(self, place: Place) -> None:
        scene = place.scene
        self._session.resume(Work(scene.experiment, scene.display, place), label=self.tr("Scene"))
        self._cue(place, plays=not scene.display.hides_fit and not scene.answer)

    def go_on(self) -> None:
        """As a clicker does: first to the answer, then to the next scene."""
        place = self.place
        if self._session.viewing.hides_fit or (place and place.is_asking):
            self.reveal()
        elif place and place.index + 1 < len(place.lesson.scenes):
            self.go_to(Place(place.lesson, place.index + 1))
        elif place:
            self._session.tell(self.tr("That is the end of “{}”.").format(place.lesson.title))

    def go_back(self) -> None:
        if place := self.place:
            self.go_to(Place(place.lesson, max(place.index - (not place.revealed), 0)))

    def reset(self) -> None:
        if place := self.place:
            self.go_to(replace(place, revealed=False))

    def show_solution(self) -> None:
        task = self.place.scene.task if self.place else None
        if task and (solution := task.solution):
            self._session.edit(self.tr("Show a solution"), lambda _: solution)

    def toggle_guess(self) -> None:
        viewing = self._session.viewing
        if viewing.hides_fit:
            return self.reveal()
        self._tool = viewing.tool if viewing.tool != "sketch" else "point"
        return self._session.look(hides_fit=True, sketch=(), tool="sketch", probe=None)

    def reveal(self) -> None:
        session, place = self._session, self.place
        session.look(hides_fit=False)
        if session.viewing.tool == "sketch":
            session.look(tool=self._tool)
        if place and (place.is_asking or place.scene.display.hides_fit):
            session.look(place=replace(place, revealed=True))
            self._cue(place, plays=True)

    def _cue(self, place: Place, plays: bool) -> None:
        playhead, scene = self._session.playhead, place.scene
        (playhead.play if plays and scene.plays else playhead.cue)(scene.iteration)


def _reading(file: Traversable) -> Job:
    yield None
    return (yield from refitting_lesson(read_lesson(file)))
