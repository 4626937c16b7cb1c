"""What a lesson says on slides or on a page, scene by scene, with or without its answers."""

from dataclasses import dataclass, replace

from logreg_gui.course.handouts import as_set
from logreg_gui.experiment.documents.goals import MEASURES
from logreg_gui.experiment.documents.lesson import Lesson, Scene
from logreg_gui.experiment.documents.questions import CHOICE, NUMBER, WRITTEN
from logreg_gui.experiment.documents.tasks import Task
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.settings import SETTINGS
from logreg_gui.experiment.text.names import joined
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.translation import mark, paragraph, plural, tr

WAYS = {
    NUMBER: mark("Answer with a number."),
    CHOICE: mark("Choose one."),
    WRITTEN: mark("Answer in your own words."),
}


@dataclass(frozen=True)
class Section:
    """Its texts are written like a note. None is a speaker note, which is for the teacher alone."""

    scene: Scene  # for its picture
    title: str
    note: str
    choices: tuple[str, ...]  # each after its letter
    exercise: str  # what is wanted, and what it is worth
    derivation: tuple[str, ...]
    answer: tuple[str, ...] = ()
    answered: Scene | None = None  # to picture with the answer, where that looks different


def sections_of(lesson: Lesson, with_answers: bool) -> list[Section]:
    if with_answers or not lesson.is_handout:
        lesson = as_set(lesson)
    sections = [_asked(scene.untried(), lesson.title) for scene in lesson.scenes]
    return list(map(_answered, sections)) if with_answers else sections


def recap_of(lesson: Lesson, with_answers: bool) -> tuple[str, ...]:
    """It sums up what the exercises ask, so a handout does without it too."""
    return lesson.recap if with_answers or not lesson.exercises else ()


def _asked(scene: Scene, lesson_title: str) -> Section:
    question = scene.question
    choices = question.lettered if question else ()
    wanted = _about_task(scene.task) if scene.task else tr(WAYS[question.kind]) if question else ""
    points, count = format_number(scene.points), 1 if scene.points == 1 else 2
    worth = plural("Worth {points} point.", "Worth {points} points.", count, points=points)
    exercise = wanted and paragraph(wanted, worth)
    title = scene.title or lesson_title
    return Section(scene, title, scene.note, choices, exercise, scene.derivation)


def _answered(section: Section) -> Section:
    scene, task = section.scene, section.scene.task
    answer = [scene.question.solution_text if scene.question else "", scene.answer]
    is_held_back = (scene.answer or scene.question) and (scene.plays or scene.display.explanation)
    answered = scene if scene.display.hides_fit or is_held_back else None
    if task:
        answer += [_about_solution(scene.experiment, task.solution), task.done]
    if task and task.solution:
        answered = replace(scene, experiment=task.solution, iteration=None)
    return replace(section, answer=tuple(filter(None, answer)), answered=answered)


def _about_task(task: Task) -> str:
    bounds = (("≥", task.at_least), ("≤", task.at_most))
    goals = [MEASURES[name].as_goal(sign, bound) for sign, each in bounds for name, bound in each]
    goals += [tr("converged")] * task.converged
    return tr("Change only {settings}. Goal: {goals}.", settings=task.allowed, goals=joined(goals))


def _about_solution(start: Experiment, solution: Experiment | None) -> str:
    if solution is None:
        return ""
    changes = []
    for field, setting in SETTINGS.items():
        value = getattr(solution.settings, field)
        if setting.section and value != getattr(start.settings, field):
            words, number = setting.caption(value)
            changes.append(words if number is None else f"{words} {format_number(number)}")
    if not changes:
        return tr("The picture shows a solution.")
    return tr("A solution: {settings}.", settings=joined(changes))
