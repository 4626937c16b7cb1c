"""Reading and writing that a person asked for. The bar says if it takes long, or fails."""

from functools import partial

from PySide6.QtCore import QObject

from logreg_gui.translation import tr
from logreg_gui.ui.jobs.runner import JobFactory, Runner, Then
from logreg_gui.ui.process.memory import give_back_memory
from logreg_gui.ui.state.notices import Wait
from logreg_gui.ui.state.session import Session
from logreg_gui.worker import Job


class FileJobs(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._notices = session.notices
        self.reader = session.enlist(Runner(self))
        self.writer = session.enlist(Runner(self))
        # For what takes so long that saving must not wait for it. Closing drops it.
        self.renderer = session.enlist(Runner(self))
        self._runners = self.reader, self.writer, self.renderer
        for runner in (self.reader, self.renderer):
            runner.progressed.connect(partial(self._show_share, runner))
        for runner in self._runners:
            runner.began.connect(self._notices.begin_waiting)
            runner.began.connect(self._show_wait)
            runner.updated.connect(self._show_wait)
            runner.failed.connect(self._notices.complain)

    def read(self, name: str, job: Job, then: Then) -> None:
        """In place of any other reading. The job yields its share done."""
        self.reader.start(lambda: _tidily(job), then, tr("Opening {name}…", name=name))

    def write(self, name: str, work: JobFactory, then: Then) -> None:
        self.writer.queue(work, then, tr("Writing {name}…", name=name))

    def render(self, name: str, job: Job, then: Then) -> None:
        """The job yields its share done."""
        self.renderer.queue(lambda: _tidily(job), then, tr("Drawing {name}…", name=name))

    def cancel(self) -> None:
        self._spoken_of.cancel()

    @property
    def _spoken_of(self) -> Runner:
        """By the bar."""
        return next((runner for runner in self._runners if runner.busy), self.writer)

    def _show_share(self, runner: Runner, share: float) -> None:
        if runner is self._spoken_of:
            self._show_wait(share)

    def _show_wait(self, share: float | None = None) -> None:
        title = self._spoken_of.title
        self._notices.show_wait(Wait(title, True, share) if title else None)


def _tidily(job: Job) -> Job:
    result = yield from job
    give_back_memory()
    return result
