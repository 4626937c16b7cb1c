"""The edits of a lesson."""

from collections.abc import Callable
from dataclasses import replace
from weakref import WeakKeyDictionary

from logreg_gui.experiment.documents.document import Document
from logreg_gui.experiment.documents.lesson import Lesson, Scene, start_alike, usual_controls
from logreg_gui.experiment.documents.questions import Question
from logreg_gui.experiment.documents.tasks import Task
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.model import InputError
from logreg_gui.translation import tr
from logreg_gui.ui.classroom.player import LessonPlayer
from logreg_gui.ui.documents.open_document import OpenDocument
from logreg_gui.ui.documents.workspace import Workspace
from logreg_gui.ui.state.session import Session


class LessonAuthor:
    def __init__(self, session: Session, workspace: Workspace, player: LessonPlayer) -> None:
        self._session = session
        self._workspace = workspace
        self._player = player
        # Each lesson as it was at a scene that was then deleted or taken again.
        self._lost: WeakKeyDictionary[OpenDocument, list[Lesson]] = WeakKeyDictionary()

    @property
    def lesson(self) -> Lesson | None:
        return self._session.viewing.lesson

    @property
    def last_lesson(self) -> Lesson | None:
        """The one that gets the next scene: the open one, or else the person's last."""
        opened = self._workspace.own_lesson
        return self.lesson or (opened.document.lesson if opened else None)

    @property
    def can_restore(self) -> bool:
        return bool(self._lost.get(self._workspace.present))

    def add(self) -> None:
        """What is on the screen becomes a scene, after the present one."""
        scene, lesson = self._present_scene(), self._player.lesson
        if lesson:  # what was done in the present scene moves to the new one
            lesson = lesson.with_scene(replace(lesson.scene, attempt=None))
        if lesson := lesson or self.last_lesson:
            self._change(lambda _: lesson.inserting(scene, lesson.index + 1), enters=True)
        else:
            self.begin()

    def begin(self) -> None:
        """What is on the screen becomes the first scene of a new lesson."""
        lesson = Lesson(tr("My lesson"), (self._present_scene(),), edited=True)
        self._workspace.open(OpenDocument(Document.of_lesson(lesson)))
        self._player.cue()

    def take_up(self) -> None:
        """The open lesson becomes the one that is edited, or else the last such opens."""
        workspace = self._workspace
        if workspace.lesson:
            workspace.own_lesson = workspace.lesson
        elif workspace.own_lesson:
            workspace.open(workspace.own_lesson)

    def retake(self) -> None:
        """Its words and its exercise stay."""
        if lesson := self._player.lesson:
            now, old = self._present_scene(), replace(lesson.scene, attempt=None)
            self._note_lost(lesson.with_scene(old))
            start = {name: getattr(now, name) for name in ("experiment", "display", "iteration")}
            hides = now.display.hides_fit or bool(old.answer)
            taken = _hiding(
                replace(old, **start), old.display.hides_fit if old.is_exercise else hides
            )
            self.rewrite(lambda _: taken)

    def rewrite(self, change: Callable[[Scene], Scene]) -> None:
        def rewritten(lesson: Lesson) -> Lesson:
            old, scene = lesson.scene, change(lesson.scene)
            if (_predicts(scene), scene.is_exercise) != (_predicts(old), old.is_exercise):
                scene = _hiding(scene, _predicts(scene))
            return lesson.with_scene(scene)

        self._change(rewritten)

    def set_exercise(self, exercise: Task | Question | None) -> None:
        task = exercise if isinstance(exercise, Task) else None
        question = exercise if isinstance(exercise, Question) else None
        if (lesson := self.lesson) and (task, question) != (
            lesson.scene.task,
            lesson.scene.question,
        ):
            self.rewrite(lambda scene: replace(scene, task=task, question=question, reply=""))
            if exercise and not lesson.scene.is_exercise:
                self.hide_fit(False)

    def hide_fit(self, hides: bool) -> None:
        self.rewrite(lambda scene: _hiding(scene, hides))
        self._session.look(hides_fit=hides)

    def take_solution(self) -> Experiment | None:
        """What is on the screen, which goes back to the start so as to give nothing away."""
        lesson, solution = self.lesson, self._session.experiment
        if lesson is None or start_alike(lesson.scene.experiment, solution):
            return None
        self._player.reset()
        return solution

    def try_solution(self, solution: Experiment) -> None:
        self._session.edit(tr("Show a solution"), lambda _: solution)

    def rename(self, title: str) -> None:
        self._change(lambda lesson: replace(lesson, title=title))

    def move(self, places: int) -> None:
        self._change(lambda lesson: lesson.moving(places))

    def choose(self, index: int) -> None:
        if index >= 0:
            self._player.go_to(index)

    def delete(self) -> None:
        if (lesson := self._player.lesson) and len(lesson.scenes) > 1:
            self._note_lost(lesson)
            self._change(Lesson.deleting, enters=True)

    def restore(self) -> None:
        if self.can_restore:
            lost = self._lost[self._workspace.present].pop()
            self._change(lambda lesson: lesson.inserting(lost.scene, lost.index), enters=True)

    def _note_lost(self, lesson: Lesson) -> None:
        self._lost.setdefault(self._workspace.present, []).append(lesson)

    def _present_scene(self) -> Scene:
        shown, moment = self._workspace.follow(), self._session.moment
        controls = usual_controls(shown.experiment.settings)
        if shown.display.view != "weights" or shown.experiment.settings.by_hand:
            controls = (*(name for name in controls if name != "costPlot"), "view")
        fit = moment.fit
        iteration = int(fit.iterations[moment.step]) if fit and moment.step != -1 else None
        return Scene(shown.experiment, shown.display, controls=controls, iteration=iteration)

    def _change(self, change: Callable[[Lesson], Lesson], enters: bool = False) -> None:
        """If it `enters` another scene, that is shown."""
        workspace = self._workspace
        workspace.follow()
        opened = workspace.lesson or workspace.own_lesson
        if opened is None or (before := opened.document.lesson) is None:
            return None
        try:
            lesson = replace(change(before), edited=True).checked()
        except InputError as error:
            return self._session.notices.complain(str(error))
        workspace.set_origin(opened, "")
        if enters or lesson.index != before.index:  # undo histories go by the scenes' positions
            opened.histories = {} if enters else {lesson.index: self._session.history}
        if not enters:
            return workspace.replace_lesson(lesson)
        workspace.open_lesson(opened, Document.of_lesson(lesson))
        return self._player.cue()


def _predicts(scene: Scene) -> bool:
    """Only a plain scene hides its fit for having an answer."""
    return bool(scene.answer) and not scene.is_exercise


def _hiding(scene: Scene, hides_fit: bool) -> Scene:
    return replace(scene, display=replace(scene.display, hides_fit=hides_fit))
