"""Which of a handout's exercises are done, as they stand now and as they will be marked."""

from collections.abc import Generator, Mapping
from functools import partial

from PySide6.QtCore import QObject

from logreg_gui.course.judging import judging
from logreg_gui.experiment.documents.lesson import Lesson, Scene
from logreg_gui.ui.jobs.query import Query


class Standing(Query):
    """Each task is fitted to its end here, whatever the window was showing when it was left."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._met: dict[object, bool] = {}

    def of(self, lesson: Lesson) -> dict[int, bool | None]:
        """By position; None while it is being judged. Ask again when `updated` is emitted."""
        tasks = {_key(scene): scene for scene in lesson.scenes if scene.task}
        known = self._met | (self.result or {})
        self._met = {key: known[key] for key in tasks if key in known}
        if unknown := {key: scene for key, scene in tasks.items() if key not in known}:
            self.ask(tuple(tasks), partial(_judging, unknown))
        elif self._question:
            self.rest()
        return {
            index: self._met.get(_key(scene)) if scene.task else scene.is_answered
            for index, scene in lesson.exercises.items()
        }


def _key(scene: Scene) -> object:
    tried = scene.latest.experiment
    return scene.task, scene.experiment, tried.dataset, tried.settings


def _judging(scenes: Mapping[object, Scene]) -> Generator[object, None, dict[object, bool]]:
    met: dict[object, bool] = {}
    for key, scene in scenes.items():
        assert scene.task
        progress = yield from judging(scene.task, scene.experiment, scene.latest.experiment)
        met = met | {key: progress.is_done}
        yield met
    return met
