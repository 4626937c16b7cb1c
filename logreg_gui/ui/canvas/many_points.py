"""Large data: a worker lays out the points, and their last picture is shown meanwhile."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPainter

from logreg_gui.pausing import at_once
from logreg_gui.ui.canvas.points import Points
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.plotting.plot import ViewRect
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session

MANY_POINTS = 30_000  # up to here, laying them out takes about a millisecond


class ManyPoints(QObject):
    updated = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._axes: object = None
        self.points: Points | None = None
        self._query = session.enlist(Query(self, wait=0))
        self._query.updated.connect(self._take)

    def ask(self, axes: object, question: object, lay_out: Callable[[], Points]) -> None:
        """A picture on other `axes` cannot stand in."""
        if axes != self._axes:
            self.rest()
        self._axes = axes
        self._query.ask(question, partial(at_once, lay_out))

    def rest(self) -> None:
        self._axes = self.points = None
        self._query.rest()

    def draw(self, painter: QPainter, moment: Moment, view: ViewRect) -> None:
        if self.points:
            self.points.stand_in(painter, moment, view)

    def _take(self) -> None:
        if self._query.result:
            self.points = self._query.result
            self.updated.emit()
        elif self._query.error:
            self._session.notices.complain(self._query.error)
