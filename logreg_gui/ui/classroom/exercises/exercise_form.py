"""The part of the editor that makes a scene plain, a task or a question."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QRadioButton, QVBoxLayout, QWidget

from logreg_gui.course.handouts import finding_flaw
from logreg_gui.experiment.documents.lesson import Lesson, Scene, start_alike
from logreg_gui.experiment.documents.questions import WRITTEN, Question
from logreg_gui.experiment.documents.tasks import Task
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.limits import InputError
from logreg_gui.translation import mark, tr
from logreg_gui.ui.classroom.author import LessonAuthor
from logreg_gui.ui.classroom.exercises.fields import line_field, remark, say, show_text, tick_only
from logreg_gui.ui.classroom.exercises.question_form import QuestionForm
from logreg_gui.ui.classroom.exercises.task_form import TaskForm
from logreg_gui.ui.classroom.exercises.typed import TypedQuestion, TypedTask, read_points, refusal
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import check_box, named, plain_label, show_checked, stacked

PLAIN, TASK, QUESTION = range(3)
_KINDS = (
    ("plainScene", mark("Plain scene"), mark("It shows something, or asks for a prediction.")),
    ("taskScene", mark("Task"), mark("Students change the model until it meets a goal.")),
    ("questionScene", mark("Question"), mark("The note asks it, and students type or choose.")),
)


class Typed(NamedTuple):
    """All that the form holds for one scene, be it unfinished or of a kind that was left."""

    kind: int
    task: TypedTask
    question: TypedQuestion
    points: str

    @classmethod
    def of(cls, scene: Scene) -> "Typed":
        kind = TASK if scene.task else QUESTION if scene.question else PLAIN
        return cls(kind, TypedTask.of(scene), TypedQuestion.of(scene), format_number(scene.points))

    def exercise(self) -> Task | Question | None:
        if self.kind == PLAIN:
            return None
        return self.task.read() if self.kind == TASK else self.question.read()


class ExerciseForm(QWidget):
    """The scene takes each change that can be read. What cannot stays here, with the reason."""

    def __init__(self, session: Session, author: LessonAuthor) -> None:
        super().__init__()
        self._session = session
        self._author = author
        self._place: object = None
        self._key: object = None
        self._left: dict[object, Typed] = {}  # in other scenes
        self._checker = session.enlist(Query(self))
        self._checker.updated.connect(self._show_verdict)
        self._kinds = QButtonGroup(self)
        for number, (name, title, tip) in enumerate(_KINDS):
            self._kinds.addButton(named(QRadioButton(tr(title)), name, tr(title), tr(tip)), number)
        self._kinds.idClicked.connect(lambda: self._write())
        self._task, self._question = TaskForm(author), QuestionForm()
        for form in (self._task, self._question):
            form.edited.connect(self._write)
        self._verdict, self._no_points = remark("exerciseVerdict"), remark("pointsRefusal")
        self._points = line_field("editPoints", tr("Points"), self._write, 3)
        tip = tr("The scene then opens without its fit, until that is revealed.")
        self._hides = check_box("hidesFit", tr("Hide the fit at first"), tip, author.hide_fit)
        self._shared = QWidget()
        parts = self._hides, plain_label(tr("Points")), self._points
        row = stacked(QHBoxLayout, *parts, grows=self._hides)
        self._shared.setLayout(stacked(QVBoxLayout, self._verdict, row, self._no_points))
        kinds = stacked(QHBoxLayout, *self._kinds.buttons())
        self.setLayout(stacked(QVBoxLayout, kinds, self._task, self._question, self._shared))

    def show_lesson(self, lesson: Lesson) -> None:
        scene = lesson.scene
        key = scene.experiment, scene.title, scene.note, _exercise(scene)
        if _place(lesson) != self._place:
            self._left[self._key] = self._typed
            self._show_typed(self._left.pop(key, Typed.of(scene)))
        self._place, self._key = _place(lesson), key
        show_checked(self._hides, scene.display.hides_fit)
        task = scene.task and replace(scene.task, done="")
        self._checker.ask((scene.experiment, task, scene.question), partial(finding_flaw, scene))
        self._show_verdict()

    @property
    def _typed(self) -> Typed:
        forms = self._task.typed, self._question.typed
        return Typed(self._kinds.checkedId(), *forms, self._points.text())

    def _show_typed(self, typed: Typed) -> None:
        tick_only(self._kinds, typed.kind)
        self._task.show_typed(typed.task)
        self._question.show_typed(typed.question)
        show_text(self._points, typed.points)
        say(self._no_points, refusal(partial(read_points, typed.points)))
        self._task.setHidden(typed.kind != TASK)
        self._question.setHidden(typed.kind != QUESTION)
        self._shared.setHidden(typed.kind == PLAIN)

    def _write(self) -> None:
        author, typed = self._author, self._typed
        self._show_typed(typed)
        with suppress(InputError):
            author.set_exercise(typed.exercise())
        with suppress(InputError):
            points = read_points(typed.points)
            author.rewrite(lambda scene: replace(scene, points=points))
        if lesson := author.lesson:
            self._place = _place(lesson)
            self.show_lesson(lesson)

    def _show_verdict(self) -> None:
        lesson, checker = self._author.lesson, self._checker
        if lesson is None or refusal(self._typed.exercise):
            text = tr("Until that is mended, the scene stays as it was before.")
            say(self._verdict, text, "caution")
        elif checker.busy and checker.result is None:
            say(self._verdict, tr("Checking…"), "quiet")
        elif flaw := checker.result or checker.error or self._other_flaw(lesson.scene):
            say(self._verdict, flaw, "caution")
        else:
            say(self._verdict, "✓ " + _readiness(lesson.scene), "good")

    def _other_flaw(self, scene: Scene) -> str:
        if not scene.note.strip():
            return tr("Write in the note what students are to do.")
        if scene.question and not start_alike(scene.experiment, self._session.experiment):
            return tr("The window differs from what students get. “Take again” gives them this.")
        return ""


def _readiness(scene: Scene) -> str:
    if scene.task:
        return tr("Ready. The solution meets the goal; the start does not.")
    if scene.question and scene.question.kind == WRITTEN:
        return tr("Ready. You will read and mark the answers yourself.")
    return tr("Ready. It marks itself.")


def _exercise(scene: Scene) -> object:
    return scene.task, scene.question, scene.points


def _place(lesson: Lesson) -> object:
    """It differs for another scene, and stays while this one's words or start change."""
    return lesson.index, len(lesson.scenes), _exercise(lesson.scene)
