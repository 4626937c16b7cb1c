"""A lesson: a sequence of scenes, as an immutable value."""

from dataclasses import dataclass, replace

from logreg_gui.experiment.documents.display import Display, Snapshot
from logreg_gui.experiment.documents.questions import Question
from logreg_gui.experiment.documents.tasks import Task
from logreg_gui.experiment.experiment import Experiment, Settings
from logreg_gui.experiment.settings import SETTINGS
from logreg_gui.model import InputError
from logreg_gui.translation import mark, tr

MOST_SCENES = 200
LONGEST_NOTE = 4000
LONGEST_NAME = 100
MOST_POINTS = 1000
MOST_LINES = 8  # of a derivation: more would not be in large type
# What a scene can show beside its hero. A control goes by its object name.
CONTROLS = {
    **{s.control: s.title for s in SETTINGS.values() if s.section},
    "sampleSize": mark("Number of points"),
    "sampleNoise": mark("Noise"),
    "sampleButtons": mark("Another sample"),
    "timeline": mark("Timeline"),
    "costPlot": mark("Cost plot"),
    "view": mark("The open tab"),
    "canvas": mark("A small canvas"),
    "cost": mark("The value of J"),
    "scores": mark("Accuracy or RMSE"),
    "equation": mark("Equation"),
    "verdict": mark("Verdict"),
    "tools": mark("Toolbar"),
}
BASICS = ("lambda", "cost", "scores", "equation", "verdict", "tools")
# With what each thing that a task may allow is changed.
_CHANGED_WITH = {
    **{setting.key: setting.control for setting in SETTINGS.values()},
    "terms": "view",
    "weights": "view",
    "points": "tools",
}


def usual_controls(settings: Settings) -> tuple[str, ...]:
    """What a presentation needs where no scene says."""
    if settings.by_hand:
        return (*BASICS, "degree", "view")
    if settings.optimizer == "gd":  # the timeline takes the equation's room
        basics = (name for name in BASICS if name != "equation")
        return (*basics, "degree", "costPlot", "alpha", "timeline")
    return (*BASICS, "degree", "costPlot")


@dataclass(frozen=True)
class Scene(Snapshot):
    """Its experiment and display are those that it starts from, and Reset returns to."""

    title: str = ""
    note: str = ""  # plain text, with formulas in LaTeX between dollar signs
    answer: str = ""  # where the note asks for a prediction
    task: Task | None = None
    controls: tuple[str, ...] = ()  # of `CONTROLS`
    derivation: tuple[str, ...] = ()  # its lines, each written like a note
    iteration: int | None = None  # under the playhead; None for the last
    plays: bool = False  # the training, as soon as the fit is shown
    attempt: Snapshot | None = None  # as a person left it
    speaker_note: str = ""  # for the teacher's display alone
    solution_shown: bool = False  # before the task was solved. Undo and Reset leave it
    question: Question | None = None
    points: float = 1.0  # for its task or its question
    reply: str = ""  # to the question, as a person gave it

    def __post_init__(self) -> None:
        if unknown := set(self.controls) - set(CONTROLS):
            raise InputError(
                tr(
                    "There is no control “{name}”. Choose {names}.",
                    name=min(unknown),
                    names=", ".join(CONTROLS),
                )
            )
        if max(map(len, (self.title, self.note, self.answer, self.speaker_note))) > LONGEST_NOTE:
            raise InputError(
                tr("A note has {most:,} characters at most. Make two scenes.", most=LONGEST_NOTE)
            )
        if len(self.reply) > LONGEST_NOTE:
            raise InputError(tr("An answer has {most:,} characters at most.", most=LONGEST_NOTE))
        if self.task and self.question:
            raise InputError(tr("A scene has a task or a question, not both. Make two scenes."))
        if not 0 <= self.points <= MOST_POINTS:
            raise InputError(tr("A scene is worth 0 to {most:,} points.", most=MOST_POINTS))
        if len(self.derivation) > MOST_LINES or len("".join(self.derivation)) > LONGEST_NOTE:
            raise InputError(
                tr("A derivation has {most} short lines at most. Make two scenes.", most=MOST_LINES)
            )

    @property
    def shown(self) -> tuple[str, ...]:
        """What it names, and the controls that its task needs."""
        needed = (_CHANGED_WITH[name] for name in (self.task.change if self.task else ()))
        return tuple(dict.fromkeys((*self.controls, *needed)))

    @property
    def displays(self) -> tuple[str, ...]:
        """What it names, but for the controls that change the settings or the data."""
        changing = {*_CHANGED_WITH.values(), "sampleSize", "sampleNoise", "sampleButtons"}
        return tuple(name for name in self.controls if name == "view" or name not in changing)

    @property
    def heading(self) -> str:
        """What to call it in a list."""
        return " ".join((self.title or self.note).split()) or tr("Untitled")

    @property
    def is_exercise(self) -> bool:
        return bool(self.task or self.question)

    @property
    def is_answered(self) -> bool:
        return bool(self.question and self.question.can_read(self.reply))

    @property
    def is_right(self) -> bool:
        """Whether its reply is, as far as the question can tell."""
        return bool(self.question and self.is_answered and self.question.accepts(self.reply))

    @property
    def has_answer(self) -> bool:
        """To reveal."""
        return bool(self.answer or (self.question and self.question.is_marked))

    @property
    def earns_tick(self) -> bool:
        """By its reply, which must have come before the answer was revealed."""
        is_marked = self.question and self.question.is_marked
        return (self.is_right if is_marked else self.is_answered) and not self.solution_shown

    def continuing(self, earlier: "Scene") -> "Scene":
        """The earlier one may be in another language."""
        attempt, reply = earlier.attempt, self.reply_of(earlier)
        if not self.is_exercise:  # an exercise that was reset stays so
            attempt = attempt or self.attempt
        if attempt and attempt.experiment.dataset is earlier.experiment.dataset:
            experiment = replace(attempt.experiment, dataset=self.experiment.dataset)
            attempt = replace(attempt, experiment=experiment)
        return replace(self, attempt=attempt, reply=reply, solution_shown=earlier.solution_shown)

    def reply_of(self, other: "Scene") -> str:
        """A choice that is worded otherwise here is known by its position."""
        asked, shown, reply = self.question, other.question, other.reply
        if not (asked and shown) or reply in asked.choices:
            return reply
        pairs = zip(shown.choices, asked.choices, strict=False)
        return next((new for old, new in pairs if old == reply and new not in shown.choices), reply)

    def untried(self) -> "Scene":
        return replace(self, attempt=None, reply="", solution_shown=False)

    @property
    def latest(self) -> Snapshot:
        return self.attempt or Snapshot(self.experiment, self.display)

    def asking(self, display: Display) -> Display:
        """The display as the scene is entered, with any question still to be answered."""
        tools = display.tool, self.display.tool
        tool = self.display.tool if "sketch" in tools else display.tool
        return replace(display, hides_fit=self.display.hides_fit, tool=tool)

    def starting_from(self, shown: Snapshot) -> "Scene":
        display = self.asking(shown.display)
        return replace(self, experiment=shown.experiment, display=display, attempt=None)


@dataclass(frozen=True)
class Lesson:
    """The scenes, and where in them a person is."""

    title: str
    scenes: tuple[Scene, ...]
    edited: bool = False  # since it was opened. Its file then opens at the first scene
    index: int = 0
    revealed: bool = False  # the present scene's answer
    lines: int = 0  # of its derivation, that have been reached
    recap: tuple[str, ...] = ()  # the lines that follow the last scene
    at_recap: bool = False
    is_handout: bool = False  # it has no solutions, and is there to be handed in
    student: str = ""  # the name on a handout

    def __post_init__(self) -> None:
        if not 1 <= len(self.scenes) <= MOST_SCENES:
            raise InputError(tr("A lesson has from 1 to {most} scenes.", most=MOST_SCENES))
        if len("\n".join(self.recap)) > LONGEST_NOTE:
            raise InputError(tr("A recap has {most:,} characters at most.", most=LONGEST_NOTE))
        if len(self.student) > LONGEST_NAME:
            raise InputError(tr("A name has {most} characters at most.", most=LONGEST_NAME))

    @property
    def exercises(self) -> dict[int, Scene]:
        """The scenes with a task or a question, by their positions."""
        return {index: scene for index, scene in enumerate(self.scenes) if scene.is_exercise}

    @property
    def scene(self) -> Scene:
        return self.scenes[self.index]

    @property
    def is_handed_in(self) -> bool:
        """Whether it is a teacher's lesson with a student's work put into it."""
        return bool(self.student) and not self.is_handout

    @property
    def is_editable(self) -> bool:
        return not (self.is_handout or self.is_handed_in)

    @property
    def is_begun(self) -> bool:
        """Whether it holds a name, a reply or a changed experiment."""
        return bool(self.student) or any(
            scene.reply or not start_alike(scene.experiment, scene.latest.experiment)
            for scene in self.scenes
        )

    @property
    def is_asking(self) -> bool:
        return self.scene.has_answer and not self.revealed

    @property
    def lines_shown(self) -> int:
        """A derivation comes between the question and its answer, which brings the picture back."""
        return 0 if self.revealed else min(self.lines, len(self.scene.derivation))

    @property
    def has_next_line(self) -> bool:
        return not self.revealed and self.lines < len(self.scene.derivation)

    @property
    def content(self) -> object:
        """Equal unless a person has made something. Paging is no change."""
        scenes = [(replace(scene, attempt=None), scene.latest.content) for scene in self.scenes]
        return self.title, self.recap, self.student, scenes

    def at(self, index: int) -> "Lesson":
        return replace(self, index=index, revealed=False, lines=0, at_recap=False)

    def keeping(self, shown: Snapshot) -> "Lesson":
        """With what is on the screen as the present scene's attempt."""
        return self.with_scene(replace(self.scene, attempt=shown))

    def continuing(self, earlier: "Lesson") -> "Lesson | None":
        """With the attempts at an earlier copy, unless that started from other data or settings."""
        if (len(earlier.scenes), earlier.is_handout) != (len(self.scenes), self.is_handout):
            return None
        pairs = list(zip(self.scenes, earlier.scenes, strict=True))
        if not all(start_alike(new.experiment, old.experiment) for new, old in pairs):
            return None
        scenes = tuple(new.continuing(old) for new, old in pairs)
        return replace(self, scenes=scenes, student=earlier.student)

    def with_scene(self, scene: Scene) -> "Lesson":
        scenes = list(self.scenes)
        scenes[self.index] = scene
        return replace(self, scenes=tuple(scenes))

    def inserting(self, scene: Scene, index: int) -> "Lesson":
        scenes = list(self.scenes)
        scenes.insert(index, scene)
        return replace(self, scenes=tuple(scenes)).at(min(index, len(self.scenes)))

    def moving(self, places: int) -> "Lesson":
        scenes = list(self.scenes)
        index = min(max(self.index + places, 0), len(scenes) - 1)
        scenes.insert(index, scenes.pop(self.index))
        return replace(self, scenes=tuple(scenes), index=index)

    def deleting(self) -> "Lesson":
        scenes = self.scenes[: self.index] + self.scenes[self.index + 1 :]
        return replace(self, scenes=scenes).at(min(self.index, len(scenes) - 1))


def start_alike(one: Experiment, other: Experiment) -> bool:
    return one.settings == other.settings and one.dataset.has_same_rows(other.dataset)
