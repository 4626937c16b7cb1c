"""The right panel: J(θ), the three numbers, and a tab for each further view."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.theme import Theme
from logreg_gui.ui.views.cost_plot import CostPlot
from logreg_gui.ui.views.figures import Figures
from logreg_gui.ui.views.weights import WeightsView
from logreg_gui.ui.widgets import em, heading, named

TABS = (WeightsView,)


class ResultPanel(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.cost_plot, self.figures = CostPlot(theme), Figures()
        self._moment: Moment | None = None
        self._views = [view(theme) for view in TABS]
        self._tabs = named(QTabWidget(), "tabs")
        self._tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for view in self._views:
            self._tabs.addTab(view, self.tr(view.title))
        self._tabs.currentChanged.connect(self._show_in_open_tab)
        column = QVBoxLayout(self)
        column.setContentsMargins(em(0.5), em(0.7), em(0.6), em(0.4))
        column.setSpacing(em(0.15))
        column.addWidget(heading(self.tr("COST J(θ)")))
        column.addWidget(self.cost_plot, 4)
        column.addSpacing(em(0.3))
        column.addWidget(self.figures)
        column.addWidget(self._tabs, 5)
        self.setMinimumWidth(em(19))

    def set_theme(self, theme: Theme) -> None:
        self.cost_plot.set_theme(theme)
        for view in self._views:
            view.set_theme(theme)

    def show_moment(self, moment: Moment) -> None:
        self._moment = moment
        self.cost_plot.show_moment(moment)
        self.figures.show_moment(moment)
        self._show_in_open_tab()

    def _show_in_open_tab(self) -> None:
        """Only a view that can be seen computes anything."""
        if self._moment:
            self._views[self._tabs.currentIndex()].show_moment(self._moment)
