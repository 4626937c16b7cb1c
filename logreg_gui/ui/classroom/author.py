"""The edits of a lesson."""

from collections.abc import Callable, Sequence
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
from logreg_gui.ui.documents.opener import Opener
from logreg_gui.ui.documents.recent import last_edited
from logreg_gui.ui.documents.workspace import Workspace
from logreg_gui.ui.state.session import Session

Then = Callable[[], None]  # to call once it is done, since a lesson may first have to be read


class LessonAuthor:
    def __init__(
        self, session: Session, workspace: Workspace, opener: Opener, player: LessonPlayer
    ) -> None:
        self._session = session
        self._workspace = workspace
        self._opener = opener
        self._player = player
        self._before_restart = last_edited()
        # Each lesson as it was at a scene that was then deleted or taken again.
        self._lost: WeakKeyDictionary[OpenDocument, list[Lesson]] = WeakKeyDictionary()

    @property
    def lesson(self) -> Lesson | None:
        return self._session.viewing.lesson

    @property
    def last_own(self) -> Lesson | None:
        """The one that was last edited in this window, which gets the next scene."""
        opened = self._workspace.own_lesson
        return opened.document.lesson if opened else None

    @property
    def last_own_title(self) -> str | None:
        """Of the lesson that was last edited, in this window or before it opened."""
        if opened := self._workspace.own_lesson:
            return opened.document.title
        return self._before_restart.title if self._before_restart else None

    @property
    def can_restore(self) -> bool:
        return bool(self._lost.get(self._workspace.present))

    def add(self, then: Then) -> None:
        """What is on the screen becomes a scene of the open lesson, or else of the last edited."""
        scene, lesson = self._present_scene(), self._player.lesson
        # What was done in the present scene moves to the new one.
        lesson = lesson.with_scene(replace(lesson.scene, attempt=None)) if lesson else self.last_own
        if lesson is None:
            return self.append([scene], then)
        self._change(lambda _: lesson.inserting(scene, lesson.index + 1), enters=True)
        return then()

    def append(self, scenes: Sequence[Scene], then: Then) -> None:
        """To the lesson that was last edited. Without one, they begin a new lesson."""

        def extended(lesson: Lesson) -> Lesson:
            return replace(lesson, scenes=(*lesson.scenes, *scenes)).at(len(lesson.scenes))

        def extend(is_open: bool) -> None:
            if is_open:
                self._change(extended, enters=True)
            else:
                self._begin(tr("My lesson"), scenes)
            then()

        self._open_last(extend)

    def begin(self, then: Then) -> None:
        """What is on the screen becomes the first scene of a new lesson."""
        self._begin(tr("My lesson"), [self._present_scene()])
        then()

    def begin_deck(self, scenes: Sequence[Scene], then: Then) -> None:
        self._begin(tr("My deck"), scenes)
        then()

    def take_up(self, then: Then) -> None:
        """The open lesson becomes the one that is edited, or else the last such opens."""

        def take(_: bool) -> None:
            self._workspace.own_lesson = self._workspace.lesson
            then()

        return take(True) if self._workspace.lesson else self._open_last(take)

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
            if task and not lesson.scene.task:  # it brings its own controls; any other fails it
                self.rewrite(lambda scene: replace(scene, controls=scene.displays))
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

    def write_recap(self, recap: tuple[str, ...]) -> None:
        self._change(lambda lesson: replace(lesson, recap=recap))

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

    def _begin(self, title: str, scenes: Sequence[Scene]) -> None:
        lesson = Lesson(title, tuple(scenes), edited=True)
        self._workspace.open(OpenDocument(Document.of_lesson(lesson)))
        self._player.cue()

    def _open_last(self, then: Callable[[bool], None]) -> None:
        """Tells `then` whether it is open. Another window may have it, or its file may be gone."""
        workspace, before = self._workspace, self._workspace.lesson
        if workspace.own_lesson:
            workspace.open(workspace.own_lesson)
            return then(True)
        if not (last := self._before_restart and last_edited()):
            return then(False)

        def opened() -> None:
            lesson = workspace.lesson
            is_its_file = bool(lesson and lesson.link and lesson.link.path == last.path)
            then(lesson is not None and (lesson is not before or is_its_file))

        return (self._opener.restore if last.is_draft else self._opener.open_path)(
            last.path, opened
        )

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
            lesson = replace(change(before), edited=True)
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
