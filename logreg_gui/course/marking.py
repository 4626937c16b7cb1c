"""Marking a folder of hand-ins. Only the student's name, settings, points and replies are read."""

from collections import Counter
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic

from logreg_gui.course.hand_ins import hand_in_files, reading_hand_in
from logreg_gui.course.handouts import as_set
from logreg_gui.course.judging import judging
from logreg_gui.course.matching import with_work_of
from logreg_gui.experiment.documents.lesson import Lesson, Scene, start_alike
from logreg_gui.experiment.documents.questions import Question
from logreg_gui.experiment.documents.tasks import TaskProgress
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.limits import InputError
from logreg_gui.pausing import relayed
from logreg_gui.translation import tr

PATIENCE_S = 10  # for one task of one student


@dataclass(frozen=True)
class Mark:
    """For one exercise."""

    points: float | None  # None where the teacher must judge
    reason: str  # or the reply
    is_right: bool = False
    needs_look: bool = False  # it is not simply right or wrong
    is_answered: bool = True


@dataclass(frozen=True)
class HandIn:
    file: str  # within the folder
    work: Lesson | None = None  # the teacher's, with the student's attempts and replies
    marks: tuple[Mark, ...] = ()  # one for each exercise
    remarks: tuple[str, ...] = ()  # on the file as a whole; without work, why there is none

    @property
    def name(self) -> str:
        return " ".join(self.work.student.split()) if self.work else ""

    @property
    def points(self) -> float | None:
        return total(mark.points or 0 for mark in self.marks) if self.work else None


@dataclass(frozen=True)
class Marking:
    lesson: Lesson
    hand_ins: tuple[HandIn, ...]

    @property
    def out_of(self) -> float:
        """Written answers are the teacher's to mark, and are not in it."""
        scenes = self.lesson.exercises.values()
        return total(scene.points for scene in scenes if is_marked(scene))

    def successes(self) -> dict[int, tuple[int, int]]:
        """By scene, the hardest first: how many got its points, and of how many."""
        marked = [each.marks for each in self.hand_ins if each.work]
        counts = {
            index: (sum(marks[place].is_right for marks in marked), len(marked))
            for place, (index, scene) in enumerate(self.lesson.exercises.items())
            if is_marked(scene)
        }
        return dict(sorted(counts.items(), key=lambda item: item[1]))


def is_marked(scene: Scene) -> bool:
    return scene.question is None or scene.question.is_marked


def are_marked_alike(one: Lesson, other: Lesson) -> bool:
    """Whether they set the same exercises, so that marks by one hold for the other."""
    ours, theirs = one.exercises, other.exercises
    return ours.keys() == theirs.keys() and all(
        _rules(scene) == _rules(theirs[index])
        and (scene.task is None or start_alike(scene.experiment, theirs[index].experiment))
        for index, scene in ours.items()
    )


def _rules(scene: Scene) -> object:
    return scene.task and replace(scene.task, solution=None, done=""), scene.question, scene.points


def marking(
    lesson: Lesson, folder: Path, spare: Path | None = None
) -> Generator[float, None, Marking]:
    """Yields the share done. The file to `spare`, the lesson's own, may lie in the folder."""
    lesson = as_set(lesson)
    if not lesson.exercises:
        raise InputError(
            tr("“{title}” has no task or question. Add one in the editor.", title=lesson.title)
        )
    paths = hand_in_files(folder, spare)
    marker = _Marker(lesson)
    hand_ins: list[HandIn] = []
    for path in paths:
        work = marker.marking(path, _name(path, folder))
        hand_ins.append((yield from relayed(work, lambda _: len(hand_ins) / len(paths))))
    return Marking(lesson, _with_remarks_on_names(hand_ins))


def _name(path: Path, folder: Path) -> str:
    """An archive from another system may leave names that are no text."""
    return path.relative_to(folder).as_posix().encode(errors="replace").decode()


class _Marker:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._judged: dict[object, Mark] = {}  # most of a class finds the same few settings

    def marking(self, path: Path, name: str) -> Generator[object, None, HandIn]:
        try:
            hand_in = yield from reading_hand_in(path, self._lesson)
            work, missing = with_work_of(hand_in, self._lesson)
        except InputError as error:
            return HandIn(name, remarks=(str(error).encode(errors="replace").decode(),))
        marks = []
        for index, scene in work.exercises.items():
            if index in missing:
                marks.append(Mark(0, tr("The file lacks this scene."), needs_look=True))
            elif scene.question:
                marks.append(_of_reply(scene.question, scene))
            else:
                marks.append((yield from self._of_attempt(index, scene)))
        return HandIn(name, work, tuple(marks))

    def _of_attempt(self, index: int, scene: Scene) -> Generator[None, None, Mark]:
        tried = scene.latest.experiment
        key = index, tried.dataset, tried.settings
        if key not in self._judged:
            self._judged[key] = yield from _of_task(scene, tried)
        return self._judged[key]


def _of_task(scene: Scene, tried: Experiment) -> Generator[None, None, Mark]:
    task, start = scene.task, scene.experiment
    assert task
    if others := task.forbidden_changes(start, tried):
        reason = tr(
            "More was changed than {settings}: {others}.", settings=task.allowed, others=others
        )
        return Mark(0, reason, needs_look=True)
    progress = yield from _within_patience(judging(task, start, tried))
    if progress is None:
        reason = tr("Its fit takes over {n} seconds. Mark it by hand.", n=PATIENCE_S)
        return Mark(None, reason, needs_look=True)
    is_tried = (tried.dataset, tried.settings) != (start.dataset, start.settings)
    points = scene.points * progress.is_done
    return Mark(points, progress.text, progress.is_done, is_answered=is_tried)


def _within_patience(
    work: Generator[None, None, TaskProgress],
) -> Generator[None, None, TaskProgress | None]:
    end = monotonic() + PATIENCE_S
    with closing(work):
        while monotonic() < end:
            try:
                yield next(work)
            except StopIteration as stop:
                progress: TaskProgress = stop.value
                return progress
    return None


def _of_reply(question: Question, scene: Scene) -> Mark:
    if not scene.reply.strip():
        return Mark(0 if question.is_marked else None, tr("Not answered."), is_answered=False)
    if not question.is_marked:
        return Mark(None, scene.reply)
    try:
        is_right = question.accepts(scene.reply)
    except InputError:
        return Mark(0, tr("The answer cannot be read as one number."), needs_look=True)
    return Mark(scene.points * is_right, scene.reply, is_right)


def _with_remarks_on_names(hand_ins: list[HandIn]) -> tuple[HandIn, ...]:
    counts = Counter(each.name.casefold() for each in hand_ins)

    def remarked(each: HandIn) -> HandIn:
        if each.work and not each.name:
            return replace(each, remarks=(tr("It has no name."),))
        if each.work and counts[each.name.casefold()] > 1:
            return replace(each, remarks=(tr("Another file has the same name in it."),))
        return each

    return tuple(map(remarked, hand_ins))


def total(points: Iterable[float]) -> float:
    """0.1 and 0.2 make 0.3."""
    return round(sum(points), 6)
