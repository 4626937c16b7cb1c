"""The edits of a lesson."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject

from logreg_gui.experiment.lesson import Lesson, Place, Scene
from logreg_gui.model import InputError
from logreg_gui.ui.classroom.teacher import Teacher
from logreg_gui.ui.desk import usual_controls
from logreg_gui.ui.state.session import Session


class Author(QObject):
    def __init__(self, session: Session, teacher: Teacher) -> None:
        super().__init__(session)
        self._session, self._teacher = session, teacher
        self._lost: list[Place] = []  # each at a scene that was then deleted or taken again

    @property
    def place(self) -> Place | None:
        return self._session.viewing.place

    @property
    def can_restore(self) -> bool:
        return bool(self._lost)

    def add(self) -> None:
        """The present state, after the present scene."""
        scene, place = self._present_scene(), self.place
        if place is None:
            self._session.look(place=Place(Lesson(self.tr("My lesson"), (scene,), edited=True)))
        else:
            self._change(lambda place: place.inserting(scene, place.index + 1))

    def retake(self) -> None:
        if place := self.place:
            now, old = self._present_scene(), place.scene
            self._lost.append(place)
            task = old.task if now.experiment == old.experiment else None
            taken = replace(now, title=old.title, note=old.note, answer=old.answer, task=task)
            taken = _hiding(taken, now.display.hides_fit or bool(old.answer))
            self.rewrite(lambda _: replace(taken, controls=old.controls, plays=old.plays))

    def rewrite(self, change: Callable[[Scene], Scene]) -> None:
        def rewritten(place: Place) -> Place:
            scene = change(place.scene)
            if bool(scene.answer) != bool(place.scene.answer):
                scene = _hiding(scene, bool(scene.answer))
            return place.with_scene(scene)

        self._change(rewritten)

    def rename(self, title: str) -> None:
        self._change(lambda p: replace(p, lesson=replace(p.lesson, title=title, edited=True)))

    def move(self, places: int) -> None:
        self._change(lambda place: place.moving(places))

    def choose(self, index: int) -> None:
        if self.place and index >= 0:
            self._teacher.go_to(Place(self.place.lesson, index))

    def delete(self) -> None:
        if place := self.place:
            self._lost.append(place)
            if rest := place.deleting():
                self._teacher.go_to(replace(rest, revealed=False))
            else:
                self._session.look(place=None)

    def restore(self) -> None:
        lost = self._lost.pop()
        if self.place is None:
            self._session.look(place=lost.with_scenes([lost.scene], 0))
        else:
            self._change(lambda place: place.inserting(lost.scene, lost.index))
        self._teacher.reset()

    def _present_scene(self) -> Scene:
        work, moment = self._teacher.snapshot(), self._session.moment
        shown = moment.fit.iterations[moment.step] if moment.fit and moment.step != -1 else None
        controls = usual_controls(work.experiment.settings)
        if work.display.view != "weights" or work.experiment.settings.by_hand:
            controls = (*(name for name in controls if name != "costPlot"), "view")
        iteration = None if shown is None else int(shown)
        return Scene(work.experiment, work.display, controls=controls, iteration=iteration)

    def _change(self, change: Callable[[Place], Place]) -> None:
        try:
            self._session.look(place=change(self.place) if self.place else None)
        except InputError as error:
            self._session.complain(str(error))


def _hiding(scene: Scene, hides_fit: bool) -> Scene:
    return replace(scene, display=replace(scene.display, hides_fit=hides_fit))
