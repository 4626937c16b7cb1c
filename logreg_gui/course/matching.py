"""From a hand-in, the student's work and nothing else, put into the teacher's own lesson."""

from collections.abc import Callable
from dataclasses import replace

from logreg_gui.experiment.documents.display import Snapshot
from logreg_gui.experiment.documents.lesson import Lesson, Scene, start_alike
from logreg_gui.experiment.documents.tasks import are_same_data
from logreg_gui.limits import InputError
from logreg_gui.translation import tr


def with_work_of(hand_in: Lesson, lesson: Lesson) -> tuple[Lesson, set[int]]:
    """Also gives the positions of the exercises that the hand-in lacks."""
    found = _counterparts(hand_in, lesson)
    if 2 * len(found) <= len(lesson.exercises):
        raise InputError(tr("It is for other homework, “{title}”.", title=hand_in.title))
    scenes = tuple(
        _with_work(scene, found[index]) if index in found else scene
        for index, scene in enumerate(lesson.scenes)
    )
    return replace(lesson, scenes=scenes, student=hand_in.student), {*lesson.exercises} - {*found}


def _have_same_words(ours: Scene, theirs: Scene) -> bool:
    return (ours.title, ours.note) == (theirs.title, theirs.note)


def _have_same_title(ours: Scene, theirs: Scene) -> bool:
    return bool(ours.title) and ours.title == theirs.title


def _have_same_start(ours: Scene, theirs: Scene) -> bool:
    return start_alike(ours.experiment, theirs.experiment)


# The surest first. After handing out, a teacher may mend some words or reorder the scenes.
_LIKENESSES: tuple[tuple[Callable[[Scene, Scene], bool], ...], ...] = (
    (_have_same_words, _have_same_start),
    (_have_same_title, _have_same_start),
    (_have_same_words,),
    (_have_same_start,),
)


def _counterparts(hand_in: Lesson, lesson: Lesson) -> dict[int, Scene]:
    free = dict(hand_in.exercises)
    found: dict[int, Scene] = {}
    for tests in _LIKENESSES:
        for index, ours in lesson.exercises.items():
            alike = (
                place
                for place, theirs in free.items()
                if _kind(ours) == _kind(theirs) and all(test(ours, theirs) for test in tests)
            )
            if index not in found and (place := next(alike, None)) is not None:
                found[index] = free.pop(place)
    return found


def _kind(scene: Scene) -> str:
    return scene.question.kind if scene.question else "task"


def _with_work(ours: Scene, theirs: Scene) -> Scene:
    experiment = theirs.latest.experiment
    if are_same_data(experiment.dataset, ours.experiment.dataset):
        experiment = replace(experiment, dataset=ours.experiment.dataset)
    display = replace(ours.display, hides_fit=False, pins=(), sketch=())
    if experiment.dataset is not ours.experiment.dataset:
        display = replace(theirs.latest.display, pins=())
    return replace(ours, attempt=Snapshot(experiment, display), reply=ours.reply_of(theirs))
