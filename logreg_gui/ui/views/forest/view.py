"""The forest plot in the middle of the window, with its title and a sentence on each row."""

from collections.abc import Generator
from dataclasses import dataclass
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from logreg_gui.experiment.reports.coefficients import tabulated
from logreg_gui.experiment.reports.forest import forests_of
from logreg_gui.experiment.runs.run import Run
from logreg_gui.model.features.terms import Factors
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.forest.plot import ForestPlot
from logreg_gui.ui.views.forest.wording import Wording, wording_of
from logreg_gui.ui.views.weights.coefficient_lines import lines_of
from logreg_gui.ui.widgets.common import (
    caption,
    em,
    fix_lines,
    plain_label,
    scaled_font,
    stacked,
    tooltip,
)


@dataclass(frozen=True, eq=False)
class _Answer:
    wording: Wording
    readings: dict[Factors | None, str]


class ForestView(QWidget):
    """It reads the fit that there is, and trains nothing."""

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("forestView")
        self._session = session
        self._query = session.enlist(Query(self, wait=0))
        self._query.updated.connect(self._refresh)
        self._title = plain_label(name="forestTitle")
        self._title.setFont(scaled_font(1.15, bold=True))
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._title.setWordWrap(True)
        self._title.setIndent(em(0.3))
        self._plot = plot = ForestPlot(theme)
        plot.pointed.connect(lambda term: session.look(term=term))
        self._caption = caption("forestCaption")
        self._caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(stacked(QVBoxLayout, self._title, plot, self._caption, grows=plot))
        self.setFocusProxy(plot)

    def set_theme(self, theme: Theme) -> None:
        self._plot.theme = theme

    def show_moment(self, moment: Moment) -> None:
        run, step, index = moment.run, moment.step, tabulated(moment.fit, moment.classifier)
        question = run.fit, run.outcome is None, run.is_final, run.experiment.dataset, step, index
        self._query.ask(question, lambda: _answering(run, step, index))
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.show_moment(self._session.moment)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._query.rest()

    def _refresh(self) -> None:
        moment, answer = self._session.moment, self._query.result
        term = moment.viewing.term
        self._title.setText(answer.wording.title if answer else "")
        text = answer.wording.caption if answer else self._query.error or moment.run.obstacle
        if answer and answer.wording.has_estimates:
            self._plot.show_wording(answer.wording, term)
        else:
            self._plot.show_message(text)
            text = ""
        self._caption.setToolTip(text and tooltip(text))
        # Its room does not follow the pointer, or the rows would move under it.
        metrics = self._caption.fontMetrics()
        needed = metrics.boundingRect(self.rect(), Qt.TextFlag.TextWordWrap, text).height()
        fix_lines(self._caption, min(max(round(needed / metrics.lineSpacing()), 2), 5))
        self._caption.setText((answer and term and answer.readings.get(term)) or text)


def _answering(run: Run, step: int, classifier: int) -> Generator[None, None, _Answer | None]:
    yield None
    forest = next(islice(forests_of(run, step), classifier, None), None)
    if forest is None or run.fit is None:
        return None
    lines = []
    if step == -1 and not forest.table.is_blank:
        lines = lines_of(forest.table, run.experiment.dataset, run.fit.basis.terms)
    return _Answer(wording_of([forest]), {line.term: line.reading for line in lines})
