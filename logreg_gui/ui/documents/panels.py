"""The plots in a figure of the canvas. They can be shown one moment after another."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QVBoxLayout

from logreg_gui.experiment.documents.display import CANVAS
from logreg_gui.ui.canvas.captions import how_it_did, panel_title
from logreg_gui.ui.canvas.fit_plot import FitPlot, Pictured
from logreg_gui.ui.canvas.legend import Legend
from logreg_gui.ui.canvas.tilting import is_tilted
from logreg_gui.ui.look.theme import PRINT
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.views.equation import Equation
from logreg_gui.ui.widgets.common import fix_lines, plain_label, stacked

if TYPE_CHECKING:
    from logreg_gui.ui.three_d.cover import Cover

Policy = QSizePolicy.Policy


class Panels(QFrame):
    """One fit under its equation, or several side by side; and their key."""

    def __init__(self, subjects: Sequence[Pictured], has_equation: bool = True) -> None:
        super().__init__()
        self._panels = [_Panel(subject.moment, has_equation) for subject in subjects]
        self._legend = Legend(PRINT)
        row = stacked(QHBoxLayout, *self._panels)
        self.setLayout(stacked(QVBoxLayout, row, self._legend, grows=row))
        self.show_subjects(subjects)

    def show_subjects(self, subjects: Sequence[Pictured]) -> None:
        for panel, subject in zip(self._panels, subjects, strict=True):
            panel.show_subject(subject)
        self._legend.show_moment(self._panels[0].plot.shown)

    def close_up(self) -> None:
        """Keep no room for scores other than those that are there now."""
        lines = max(len(panel.score.text().splitlines()) for panel in self._panels)
        for panel in self._panels:
            fix_lines(panel.score, lines)


class _Panel(QFrame):
    def __init__(self, moment: Moment, has_equation: bool) -> None:
        super().__init__()
        self.plot = plot = FitPlot(moment, PRINT)
        plot.setSizePolicy(Policy.Ignored, Policy.Ignored)
        plot.set_theme(PRINT)
        self._cover = _cover_of(plot) if is_tilted(moment) else None
        self._equation = Equation(PRINT)
        self._title, self.score = labels = plain_label(size=1.3), plain_label()
        self.setLayout(
            stacked(QVBoxLayout, self._equation, self._title, plot, self.score, grows=plot)
        )
        is_alone = moment.viewing.comparison is None
        self._equation.setVisible(is_alone and has_equation)
        fix_lines(self.score, 3)
        for label in labels:
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            label.setSizePolicy(Policy.Ignored, Policy.Fixed)
            label.setVisible(not is_alone)

    def show_subject(self, subject: Pictured) -> None:
        moment = unpointed(subject.moment)
        if moment.viewing.shown_hero != CANVAS:  # nobody has seen the probe's card
            moment = replace(moment, viewing=replace(moment.viewing, probe=None))
        self.plot.layers.resamples = subject.resamples
        self.plot.take(moment)
        self.plot.show_edges(subject.edges)
        if self._cover:
            self._cover.angle = moment.viewing.angle
        if comparison := moment.viewing.comparison:
            self._title.setText(panel_title(moment, comparison.setting))
            self.score.setText(how_it_did(moment))
        else:
            self._equation.show_moment(moment)


def _cover_of(plot: FitPlot) -> "Cover":
    from logreg_gui.ui.three_d.cover import Cover  # which start-up does without
    from logreg_gui.ui.three_d.sources import CanvasSource

    return Cover(plot, CanvasSource(plot), None)


def unpointed(moment: Moment) -> Moment:
    return replace(moment, viewing=replace(moment.viewing, row=None, term=None))
