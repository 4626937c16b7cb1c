"""What one file or draft holds: a person's own work or a lesson, and never both."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from logreg_gui.experiment.documents.display import Display, Pin, Snapshot
from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.runs.training import training
from logreg_gui.pausing import relayed

Step = Callable[[Snapshot], Generator[None, None, Display]]


@dataclass(frozen=True)
class FileLink:
    """The file that a document was last saved in, which only a draft keeps."""

    path: Path
    changed: int | None  # when the file last was, as we knew it
    is_up_to_date: bool = True


@dataclass(frozen=True)
class Document(Snapshot):
    """In a lesson, the experiment and display are those of the present scene as it stands."""

    lesson: Lesson | None = None
    link: FileLink | None = None
    hidden: Snapshot | None = None  # other work, which a lesson of format 1 may hold

    @classmethod
    def of_lesson(cls, lesson: Lesson) -> "Document":
        """As its present scene is entered."""
        latest = lesson.scene.latest
        return cls(latest.experiment, lesson.scene.asking(latest.display), lesson)

    @property
    def title(self) -> str:
        return self.lesson.title if self.lesson else self.experiment.dataset.source.title

    @property
    def content(self) -> object:
        return self.lesson.content if self.lesson else super().content

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.experiment, self.display)

    def showing(self, shown: Snapshot) -> "Document":
        lesson = self.lesson and self.lesson.keeping(shown)
        return replace(self, experiment=shown.experiment, display=shown.display, lesson=lesson)

    def as_shown(self) -> "Document":
        """Each scene now starts as it stands, so that Reset has no other rows to bring back.

        An exercise keeps its start, from which it is judged, and so does all of a handout.
        """
        if self.lesson is None or self.lesson.is_handout:
            return self
        scenes = tuple(
            scene if scene.is_exercise or not scene.attempt else scene.starting_from(scene.attempt)
            for scene in self.lesson.scenes
        )
        return replace(self, lesson=replace(self.lesson, scenes=scenes))


def with_displays(document: Document, step: Step) -> Generator[None, None, Document]:
    """With each of its displays replaced by what `step` makes of it."""

    def changed(shown: Snapshot | None) -> Generator[None, None, Snapshot | None]:
        return shown and replace(shown, display=(yield from step(shown)))

    lesson = document.lesson
    scenes = []
    for scene in lesson.scenes if lesson else ():
        attempt = yield from changed(scene.attempt)
        scenes.append(replace(scene, display=(yield from step(scene)), attempt=attempt))
    return replace(
        document,
        display=(yield from step(document)),
        lesson=lesson and replace(lesson, scenes=tuple(scenes)),
        hidden=(yield from changed(document.hidden)),
    )


def fitting_pins(
    pins: tuple[Pin, ...], known: Mapping[Experiment, Run] | None = None
) -> Generator[None, None, tuple[Pin, ...]]:
    """A pin is saved as its experiment, which gives the same fit again. Those with none go."""
    runs, fitted = dict(known or {}), []
    for pin in pins:
        experiment = pin.run.experiment
        if not pin.run.fit and experiment not in runs:
            run = yield from relayed(training(experiment), lambda _: None)
            runs[experiment] = replace(run, outcome=None)
        run = runs.get(experiment, pin.run)
        if run.fit:
            step = pin.step if pin.step < len(run.fit.iterations) else -1
            fitted.append(replace(pin, run=run, step=step))
    return tuple(fitted)
