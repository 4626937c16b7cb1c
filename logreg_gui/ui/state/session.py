"""The one way through: edit ─► history ─► trainer ─► playhead ─► `Moment` ─► views."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol, TypeVar

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.documents.display import Display, are_alike
from logreg_gui.experiment.documents.history import History
from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.model import InputError
from logreg_gui.translation import tr
from logreg_gui.ui.jobs.runner import Runner
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.notices import Notices, Wait
from logreg_gui.ui.state.playhead import Playhead
from logreg_gui.ui.state.scorer import Scorer, is_scored
from logreg_gui.ui.state.trainer import Trainer
from logreg_gui.ui.state.viewing import Viewing

WAIT_FOR_FIT_MS = 16  # a quick fit is painted together with its edit, in one frame and not two


class Background(Protocol):
    """Side work that has the signals `began` and `updated`."""

    began: Any
    updated: Any

    @property
    def busy(self) -> bool: ...
    def close(self) -> None: ...


AnyBackground = TypeVar("AnyBackground", bound=Background)


class Session(QObject):
    changed = Signal(object)  # a Moment
    settled = Signal()
    closed = Signal()
    data_changed = Signal()  # at once, long before the moment that shows it
    resumed = Signal(object)  # the Display of saved work, for the parts that keep their own state

    def __init__(self, experiment: Experiment, parent: QObject) -> None:
        super().__init__(parent)
        self.history = History(experiment)
        self._trainer = Trainer(experiment, self)
        self._scorer = Scorer(self)
        self.playhead = Playhead(self)
        self.notices = Notices(self)
        self.run = self._trainer.run  # the moment's, unless that hides its fit
        self.moment = Moment(experiment, self.run)
        self.is_settled = False
        self.viewing = Viewing()
        self._background: list[Background] = [self._trainer, self._scorer]
        self._is_new_data = False  # since the last moment
        self.resuming: Display | None = None  # until the window has taken it on
        self._gesture_edits: int | None = None  # counts them while a drag lasts
        self._soon = QTimer(self, singleShot=True)
        for signal in (self._soon.timeout, self._trainer.updated, self._scorer.updated):
            signal.connect(self._publish)
        for signal in (self.playhead.moved, self.notices.updated, self.notices.posted):
            signal.connect(self._publish_soon)
        self.notices.posted.connect(self._unsettle)
        self._scorer.failed.connect(self.notices.complain)
        self.notices.begin_waiting()

    @property
    def experiment(self) -> Experiment:
        return self.history.present

    @property
    def is_dragging(self) -> bool:
        return self._gesture_edits is not None

    def edit(self, label: str, change: Callable[[Experiment], Experiment]) -> None:
        """Make one undoable change. If it is refused, the reason is shown and nothing changes."""
        before = self.experiment
        try:
            experiment = change(before)
        except InputError as error:
            self.notices.complain(str(error))
            return
        if experiment != before:
            self.history.push(experiment, label, merge=bool(self._gesture_edits))
            if self._gesture_edits is not None:
                self._gesture_edits += 1
        self._follow()

    def edit_data(self, label: str, change: Callable[[Dataset], Dataset]) -> None:
        self.edit(label, lambda experiment: experiment.with_dataset(change(experiment.dataset)))

    def change_settings(self, label: str, **changes: Any) -> None:
        self.edit(label, lambda experiment: experiment.with_settings(**changes))

    def begin_gesture(self) -> None:
        """Until it ends, all edits are one step to undo."""
        self._gesture_edits = 0

    def end_gesture(self) -> None:
        self._gesture_edits = None
        self._trainer.hurry()

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def resume(self, history: History, display: Display, lesson: Lesson | None = None) -> None:
        """Show another document or scene, looking as it did. The notation is the person's."""
        self.end_gesture()
        self.history = history
        self._follow()
        self.resuming = replace(display, w_and_b=self.viewing.w_and_b)
        self.look(**vars(self.resuming), lesson=lesson, row=None, term=None)
        self.playhead.go_to_end()

    def stop(self) -> None:
        if experiment := self._trainer.stop():
            self.edit(tr("Stop"), lambda _: experiment)

    def apply_remedy(self) -> None:
        if self._trainer.is_current and (remedy := self._trainer.run.remedy):
            self.change_settings(remedy.label, **remedy.changes)

    def choose_class(self, index: int) -> None:
        if 0 <= index < len(self.experiment.dataset.classes):
            self.look(chosen_class=index)
        self._publish_soon()

    def look(self, **changes: Any) -> None:
        """Change how the experiment is viewed."""
        if (viewing := replace(self.viewing, **changes)) != self.viewing:
            self.viewing = viewing
            self.is_settled = False
            self._publish_soon()

    def enlist(self, work: AnyBackground) -> AnyBackground:
        """The window is not settled while it works, and it ends when the window closes."""
        self._background.append(work)
        work.began.connect(self._unsettle)
        # Queued, so that its view has shown the answer by then.
        work.updated.connect(self._settle, Qt.ConnectionType.QueuedConnection)
        if isinstance(work, Runner):
            work.dropped.connect(self._settle, Qt.ConnectionType.QueuedConnection)
        return work

    def may_ask(self) -> bool:
        """Whether a dialog may open. If not, the bar says why."""
        if self.viewing.presenting:
            self.notices.complain(
                tr("That needs a dialog. Press Esc to leave the presentation first.")
            )
        return not self.viewing.presenting

    def close(self) -> None:
        self.closed.emit()
        self.playhead.go_to_end()
        for work in self._background:
            work.close()
        self.notices.close()
        self._soon.stop()

    def _travel(self, move: Callable[[], None]) -> None:
        if not self.is_dragging:
            move()
            self._follow()

    def _follow(self) -> None:
        """Have the present experiment trained, and forget what spoke of the one before."""
        before = self._trainer.wanted
        experiment, dataset = self.experiment, self.experiment.dataset
        is_new = not are_alike(before.dataset, dataset)
        self._is_new_data |= is_new
        self.notices.notice = None
        self.is_settled = False
        chosen = max(min(self.viewing.chosen_class, len(dataset.classes) - 1), 0)
        self.viewing = replace(self.viewing, chosen_class=chosen)
        if is_new or experiment.slice.axes != before.slice.axes:
            self.viewing = replace(self.viewing, sketch=())
        if len(dataset) != len(before.dataset):
            self.viewing = replace(self.viewing, row=None)
        refits = self._trainer.follow(experiment, dragging=self.is_dragging and not is_new)
        if refits:
            self.notices.begin_waiting()
        self._publish_soon(WAIT_FOR_FIT_MS if refits and self._trainer.is_fitting else 0)
        if is_new:
            self._soon.start(0)  # before a control that speaks of the old data can be used
        if refits and dataset is not before.dataset:
            self.playhead.go_to_end()
            self.data_changed.emit()

    def _publish_soon(self, delay: int = 0) -> None:
        if not self._soon.isActive():
            self._soon.start(delay)

    def _publish(self) -> None:
        self._soon.stop()
        run = self._trainer.run
        self.playhead.own = run.fit.iterations if run.fit else np.zeros(0, np.intp)
        if run.obstacle and self.playhead.playing:
            self.playhead.go_to_end()
        last, shown = self._scorer.outcomes(run, self.playhead.own_step)
        self.run = replace(run, outcome=last)
        self.moment = Moment(
            self.experiment,
            self.run,
            self.playhead.own_step,
            shown,
            self.viewing,
            self.playhead.playing,
            self._wait(),
            self.notices.notice,
            self.history.undo_label,
            self.history.redo_label,
            self._is_new_data,
            self.is_dragging and not self._is_new_data,
        ).concealed()
        self._is_new_data = False
        self.notices.expires = run.fit is not None or self.viewing.presenting
        self.changed.emit(self.moment)
        if display := self.resuming:
            self.resuming = None
            self.resumed.emit(display)
        self._settle()

    def _unsettle(self) -> None:
        self.is_settled = False

    def _settle(self) -> None:
        working = self._soon.isActive() or any(work.busy for work in self._background)
        if not self.is_settled and not working and is_scored(self.run):
            self.notices.end_waiting()
            self.is_settled = True
            self.settled.emit()

    def _wait(self) -> Wait | None:
        if self.notices.is_patient:
            return None
        return self.notices.wait or (None if self._trainer.is_current else Wait(tr("Training…")))
