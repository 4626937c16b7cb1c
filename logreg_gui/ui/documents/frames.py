"""What each frame of an animation shows: of the training, a sweep or a turn."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from logreg_gui.experiment.documents.display import Angle, Snapshot
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.runs.training import fitting
from logreg_gui.limits import InputError
from logreg_gui.pausing import at_once, relayed
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.captions import panel_title
from logreg_gui.ui.canvas.fit_plot import Pictured
from logreg_gui.ui.documents.scene_pictures import moment_of, picturing
from logreg_gui.ui.views.tuning import DegreeSweepView, swept_lambdas

MOST_ITERATIONS = 48  # that are shown
TURN_FRAMES, TURN_MS = 60, 100
WHOLE_MS = 6000  # that a training or a sweep takes, if its frames last from:
BRIEFEST_MS, LONGEST_MS = 100, 700
FIRST_MS, LAST_MS = 900, 2000  # so that it is plain where the loop begins
USUAL_ANGLE: Angle = 30, 25


@dataclass(frozen=True)
class Frame:
    title: str
    subjects: list[Pictured]


@dataclass(frozen=True)
class Animation:
    """A frame is made when its turn comes, since it may hold a number for each row of the data."""

    frames: Sequence[Callable[[], Generator[None, None, Frame]]]
    is_round: bool = False  # its end meets its start

    def milliseconds(self, count: int) -> list[int]:
        if self.is_round:
            return [TURN_MS] * count
        each = min(max(round(WHOLE_MS / count, -1), BRIEFEST_MS), LONGEST_MS)
        return [FIRST_MS, *[int(each)] * (count - 2), LAST_MS][-count:]


def planning(kind: str, shown: Snapshot, run: Run, step: int) -> Generator[None, None, Animation]:
    """The `kind` is "training", "turn", or the setting to sweep."""
    if kind == "turn":
        iteration = int(run.fit.iterations[step]) if run.fit and step != -1 else None
        return _of_turn(shown, run, iteration)
    return _of_training(shown, run) if kind == "training" else _of_sweep(shown, kind)


def _of_training(shown: Snapshot, run: Run) -> Generator[None, None, Animation]:
    """As the timeline plays it: slowly at first, where most happens."""
    subjects = yield from picturing(shown, run=run)
    fits = (subject.moment.fit for subject in subjects)
    kept = max((fit.iterations for fit in fits if fit), key=lambda iterations: iterations[-1])
    wanted = np.geomspace(1, kept[-1] + 1, MOST_ITERATIONS).round() - 1
    chosen = kept if len(kept) <= MOST_ITERATIONS else kept[np.searchsorted(kept, wanted)]

    def frame(iteration: int) -> Frame:
        return Frame(
            tr("Iteration {n:,}", n=iteration),
            [
                each._replace(moment=moment_of(each.moment.run, each.moment.viewing, iteration))
                for each in subjects
            ],
        )

    return Animation([partial(at_once, partial(frame, n)) for n in np.unique(chosen).tolist()])


def _of_sweep(shown: Snapshot, setting: str) -> Generator[None, None, Animation]:
    """Through the values that the Tuning views try."""
    display = shown.display
    if shown.experiment.slice.along_z:  # each fit spreads the points in its own way
        display = replace(display, frame=None)

    def frame(value: float) -> Generator[None, None, Frame]:
        experiment = shown.experiment.with_settings(**{setting: value})
        own = yield from relayed(fitting(experiment), lambda _: None)
        if own.fit is None:
            raise InputError(own.obstacle)
        subjects = yield from picturing(Snapshot(experiment, display), run=own)
        return Frame(panel_title(moment_of(own, display), setting), subjects)

    yield None
    values = swept_lambdas(shown.experiment) if setting == "lam" else DegreeSweepView.values
    return Animation([partial(frame, value) for value in values])


def _of_turn(shown: Snapshot, run: Run, iteration: int | None) -> Generator[None, None, Animation]:
    """Once around, from where the picture stands."""
    subjects = yield from picturing(shown, iteration, run)
    start, elevation = shown.display.angle or USUAL_ANGLE

    def turned(subject: Pictured, degrees: float) -> Pictured:
        viewing = replace(subject.moment.viewing, angle=(start + degrees, elevation))
        return subject._replace(moment=replace(subject.moment, viewing=viewing))

    def frame(degrees: float) -> Frame:
        return Frame("", [turned(subject, degrees) for subject in subjects])

    turns = np.linspace(0, 360, TURN_FRAMES, endpoint=False).tolist()
    return Animation([partial(at_once, partial(frame, turn)) for turn in turns], is_round=True)
