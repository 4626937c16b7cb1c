"""What students get of a lesson, and whether its exercises are fit to be set."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from logreg_gui.course.judging import judging
from logreg_gui.experiment.documents.document import Document
from logreg_gui.experiment.documents.lesson import Lesson, Scene
from logreg_gui.experiment.documents.questions import WRITTEN
from logreg_gui.files.saved.decoding import reading_document
from logreg_gui.files.saved.store import is_saved_work, saving
from logreg_gui.limits import InputError
from logreg_gui.translation import mark, tr


def as_set(lesson: Lesson) -> Lesson:
    """As the teacher means it, without what was tried in its exercises."""
    if lesson.is_handout:
        raise InputError(tr("This is a handout. Open the lesson that it was made from."))
    shown = Document.of_lesson(lesson).as_shown().lesson
    assert shown
    scenes = tuple(scene.untried() for scene in shown.scenes)
    return replace(shown, scenes=scenes, edited=False, student="").at(0)


def handout_of(lesson: Lesson) -> Lesson:
    """With no solution, answer or speaker note."""
    lesson = as_set(lesson)
    return Lesson(lesson.title, tuple(map(_for_students, lesson.scenes)), is_handout=True)


def saving_handout(lesson: Lesson, path: Path) -> Generator[object, None, list[str]]:
    """Gives what the teacher should know."""
    if not is_saved_work(path):
        raise InputError(
            tr("A handout's name ends in .logreg, and “{name}” does not.", name=path.name)
        )
    if (yield from _holds_work(path)):
        message = mark("“{name}” holds work that a handout would replace. Choose another name.")
        raise InputError(tr(message, name=path.name))
    flaws = yield from finding_flaws(as_set(lesson))
    return flaws + (yield from saving(Document.of_lesson(handout_of(lesson)), path))


def _holds_work(path: Path) -> Generator[float, None, bool]:
    """Such as the lesson itself, a hand-in, or a file that only a later release can read."""
    try:
        lesson = (yield from reading_document(path)).lesson
    except InputError:
        with suppress(OSError):  # writing it will say what is wrong
            return path.is_file() and path.stat().st_size > 0
        return False
    return lesson is None or not lesson.is_handout or lesson.is_begun


def _for_students(scene: Scene) -> Scene:
    task, question = scene.task, scene.question
    return replace(
        scene,
        answer="",
        speaker_note="",
        task=task and replace(task, solution=None, done=""),
        question=question and question.without_solution(),
    )


def finding_flaw(scene: Scene) -> Generator[None, None, str]:
    """Why its exercise is not ready to be set, if it is not."""
    if question := scene.question:
        is_ready = question.is_marked or question.kind == WRITTEN
        return "" if is_ready else tr("The question has no right answer yet.")
    if (task := scene.task) is None:
        return ""
    start = scene.experiment
    if (yield from judging(task, start, start)).is_done:
        return tr(
            "The goal is met before anything is changed. "
            "Make it harder, or take the scene again from another start."
        )
    if task.solution is None:
        return tr("The task has no solution yet, so it may be impossible.")
    if others := task.forbidden_changes(start, task.solution):
        return tr(
            "The solution changes more than {settings}: {others}. Allow more, or record another.",
            settings=task.allowed,
            others=others,
        )
    progress = yield from judging(task, start, task.solution)
    return "" if progress.is_done else tr("The solution fails. {reason}", reason=progress.text)


def finding_flaws(lesson: Lesson) -> Generator[None, None, list[str]]:
    flaws = []
    for index, scene in lesson.exercises.items():
        if flaw := (yield from finding_flaw(scene)):
            flaws.append(tr("Scene {number}: {text}", number=index + 1, text=flaw))
    return flaws
