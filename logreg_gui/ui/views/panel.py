"""The right panel: J(θ), the three numbers, and a tab for each further view."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from logreg_gui.translation import mark, tr
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.cost_plot import CostPlot
from logreg_gui.ui.views.data.view import DataView
from logreg_gui.ui.views.descent.cost_map import CostMapView
from logreg_gui.ui.views.descent.race import RaceView
from logreg_gui.ui.views.descent.step import StepView
from logreg_gui.ui.views.loss import LossView
from logreg_gui.ui.views.metrics.view import MetricsView
from logreg_gui.ui.views.scores import ScoreRow
from logreg_gui.ui.views.tuning import DegreeSweepView, LambdaSweepView, LearningCurveView
from logreg_gui.ui.views.view import Page, ViewPane, tabs_of
from logreg_gui.ui.views.weights.bars import WeightsView
from logreg_gui.ui.views.weights.coefficients import CoefficientsView
from logreg_gui.ui.views.weights.tools import WeightTools
from logreg_gui.ui.widgets.common import em, heading, plain_label, small_button
from logreg_gui.ui.widgets.pane import Pane

PAGES: tuple[Page, ...] = (
    (mark("Weights"), (WeightsView, CoefficientsView)),
    LossView,
    (mark("Descent"), (CostMapView, StepView, RaceView)),
    (mark("Tuning"), (LambdaSweepView, DegreeSweepView, LearningCurveView)),
    MetricsView,
    DataView,
)


class ResultPanel(QWidget):
    enlarged = Signal(bool)

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self._heading = heading("")
        self._cost_plot = CostPlot(theme)
        self._scores = ScoreRow()
        self._cost_plot.scrubbed.connect(session.playhead.go_to)
        self._scores.raw_terms_wanted.connect(
            lambda: session.change_settings(tr("Scale features"), scale=False)
        )
        self._tabs = tabs = tabs_of("tabs", PAGES, session, theme)
        self._scores_pane = Pane(self._scores)
        self._is_large = False
        self._only: tuple[str, ...] | None = None
        self._hides_fit = False
        self._question = plain_label("?", "quiet", "question", size=6)
        self._question.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._panes = tabs.findChildren(ViewPane)
        self._weight_tools = WeightTools(session)
        (weights,) = tabs.findChildren(QTabWidget, "weightsTabs")
        weights.setCornerWidget(self._weight_tools)
        enlarge = small_button("enlarge", "↔", tr("Enlarge this view to stand beside the canvas."))
        enlarge.setAccessibleName(tr("Enlarge"))
        enlarge.setCheckable(True)
        enlarge.toggled.connect(self._enlarge)
        enlarge.toggled.connect(lambda large: session.look(enlarged=large))
        tabs.setCornerWidget(enlarge)
        column = QVBoxLayout(self)
        column.setContentsMargins(em(0.5), em(0.7), em(0.6), em(0.4))
        column.setSpacing(em(0.15))
        column.addWidget(self._heading)
        column.addWidget(self._cost_plot, 1)
        column.addWidget(self._scores_pane)
        column.addWidget(tabs, 2)
        column.addWidget(self._question, 1)

    def set_theme(self, theme: Theme) -> None:
        self._cost_plot.set_theme(theme)
        for pane in self._panes:
            pane.set_theme(theme)

    def show_moment(self, moment: Moment) -> None:
        self._heading.setText(moment.say(tr("COST J(θ)")))
        self._cost_plot.show_moment(moment)
        self._scores.show_moment(moment)
        self._weight_tools.show_moment(moment)
        for pane in self._panes:
            pane.show_moment(moment)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The tabs close up where the panel is narrow, so that none is scrolled out of sight."""
        bar = self._tabs.tabBar()
        titles = sum(
            bar.fontMetrics().horizontalAdvance(bar.tabText(n)) for n in range(bar.count())
        )
        spare = self._tabs.width() - self._tabs.cornerWidget().sizeHint().width() - titles
        padding = min(max(spare // (2 * bar.count()) - 1, 0), em(0.5))
        sheet = f"QTabBar::tab {{ padding-left: {padding}px; padding-right: {padding}px; }}"
        if sheet != bar.styleSheet():
            bar.setStyleSheet(sheet)

    def show_only(self, names: tuple[str, ...] | None, hides_fit: bool) -> None:
        """The cost plot and the open view where they are named, and no tabs. None is for all."""
        self._only = names
        self._hides_fit = hides_fit
        # An analysis would give the hidden fit away.
        self._tabs.setVisible(not hides_fit and (names is None or "view" in names))
        for each in (self._tabs, *self._tabs.findChildren(QTabWidget)):
            each.tabBar().setVisible(names is None)
            if corner := each.cornerWidget():
                corner.setVisible(names is None)
        asks = hides_fit and bool({"costPlot", "view", "canvas"} & set(names or ()))
        self._question.setVisible(asks)
        has_scores = names is None or bool({"cost", "scores"} & set(names))
        self._scores_pane.setVisible(has_scores and not asks)
        self.setVisible(has_scores or asks or bool({"costPlot", "view"} & set(names or ())))
        self._show_cost_plot()

    def _show_cost_plot(self) -> None:
        if self._only is None:
            shown = self._hides_fit or not self._is_large
        else:
            shown = "costPlot" in self._only and not self._hides_fit
        for widget in (self._heading, self._cost_plot):
            widget.setVisible(shown)

    def _enlarge(self, large: bool) -> None:
        self._is_large = large
        self._show_cost_plot()
        self.enlarged.emit(large)
