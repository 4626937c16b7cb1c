"""Moving through a lesson. Each scene keeps what was done in it until it is reset."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from logreg_gui.experiment.documents.display import CANVAS
from logreg_gui.experiment.documents.document import Document
from logreg_gui.experiment.documents.history import History
from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.translation import paragraph, tr
from logreg_gui.ui.classroom.progress import forget_progress, not_done, progress_in
from logreg_gui.ui.documents.workspace import Workspace
from logreg_gui.ui.state.session import Session


class LessonPlayer(QObject):
    handout_ended = Signal(str)  # the notice. Its bar knows what is still open

    def __init__(self, session: Session, workspace: Workspace) -> None:
        super().__init__(session)
        self._session = session
        self._workspace = workspace
        self._tool = "point"  # from before a guess

    @property
    def lesson(self) -> Lesson | None:
        """With all that has been done in it up to now."""
        return self._workspace.follow().lesson

    def show(self, lesson: Lesson) -> None:
        """Enter its present scene."""
        self._workspace.open_lesson(self._workspace.present, Document.of_lesson(lesson))
        self.cue()

    def go_to(self, index: int) -> None:
        if lesson := self.lesson:
            self.show(lesson.at(index))

    def go_on(self) -> None:
        """As a clicker does: through any derivation, to the answer, and to the next scene."""
        lesson = self.lesson
        if lesson and lesson.has_next_line:
            self._session.look(lesson=replace(lesson, lines=lesson.lines_shown + 1))
        elif self._session.viewing.can_reveal or (lesson and lesson.is_asking):
            self.reveal()
        elif lesson and lesson.index + 1 < len(lesson.scenes):
            self.go_to(lesson.index + 1)
        elif lesson and lesson.recap:
            self._session.look(lesson=replace(lesson, at_recap=True))
        elif lesson:
            self._end(lesson)

    def go_back(self) -> None:
        lesson = self.lesson
        if lesson and lesson.at_recap:
            self._session.look(lesson=replace(lesson, at_recap=False))
        elif lesson and lesson.revealed:
            self.show(replace(lesson, revealed=False))
        elif lesson and lesson.lines_shown:
            self._session.look(lesson=replace(lesson, lines=lesson.lines_shown - 1))
        elif lesson:
            self.go_to(max(lesson.index - 1, 0))

    def reset(self, every_scene: bool = False) -> None:
        """Undo, in a scene, brings its points and settings back. A reply goes only with all."""
        if (lesson := self.lesson) is None:
            return
        if every_scene:
            self._workspace.set_aside(self._workspace.present)
            forget_progress(self._workspace.present.origin)
        scenes, histories = list(lesson.scenes), self._workspace.present.histories
        for index in range(len(scenes)) if every_scene else [lesson.index]:
            scene = scenes[index]
            if scene.latest.experiment != scene.experiment:
                history = histories.setdefault(index, History(scene.latest.experiment))
                history.push(scene.experiment, tr("Reset"))
            scenes[index] = scene.untried() if every_scene else replace(scene, attempt=None)
        self.show(replace(lesson, scenes=tuple(scenes)).at(0 if every_scene else lesson.index))

    def show_solution(self) -> None:
        """The scene remembers that, unless its task had been solved."""
        lesson = self.lesson
        if lesson and lesson.scene.task and (solution := lesson.scene.task.solution):
            if lesson.index not in progress_in(self._workspace.present.origin).of(lesson).solved:
                marked = replace(lesson.scene, solution_shown=True)
                self._workspace.replace_lesson(lesson.with_scene(marked))
            self._session.edit(tr("Show a solution"), lambda _: solution)

    def toggle_guess(self) -> None:
        viewing = self._session.viewing
        if viewing.hides_fit:
            return self.reveal()
        self._tool = viewing.tool if viewing.tool != "sketch" else "point"
        return self._session.look(hides_fit=True, sketch=(), tool="sketch", probe=None)

    def reveal(self) -> None:
        session, lesson = self._session, self.lesson
        session.look(hides_fit=False)
        if session.viewing.sketch:  # which is judged where it was drawn
            session.look(hero=CANVAS)
        if session.viewing.tool == "sketch":
            session.look(tool=self._tool)
        if lesson and (lesson.is_asking or lesson.scene.display.hides_fit):
            if lesson.scene.question and lesson.is_asking and not lesson.scene.earns_tick:
                lesson = lesson.with_scene(replace(lesson.scene, solution_shown=True))
            session.look(lesson=replace(lesson, revealed=True))
            self.cue()

    def cue(self) -> None:
        """Put the playhead where the scene wants it. It plays only once the fit is shown."""
        playhead, viewing = self._session.playhead, self._session.viewing
        if lesson := viewing.lesson:
            plays = lesson.scene.plays and not (viewing.hides_fit or lesson.is_asking)
            (playhead.play if plays else playhead.cue)(lesson.scene.iteration)

    def _end(self, lesson: Lesson) -> None:
        notices, origin = self._session.notices, self._workspace.present.origin
        text = tr("That is the end of “{title}”.", title=lesson.title)
        if lesson.is_handout:
            return self.handout_ended.emit(text)
        is_learner = origin and not (lesson.edited or self._session.viewing.presenting)
        left = not_done(progress_in(origin).of(lesson).open_exercises) if is_learner else []
        return (notices.warn if left else notices.tell)(paragraph(text, *left))
