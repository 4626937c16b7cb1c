"""The canvas, and beside it up to two more of the same points with one setting varied."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSizePolicy, QVBoxLayout, QWidget

from logreg_gui.experiment.settings import SETTINGS
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.canvas.captions import compared_as, how_it_did
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.variant import Variant
from logreg_gui.ui.widgets.common import (
    em,
    fix_lines,
    named,
    plain_label,
    scaled_font,
    stacked,
    when_typed,
)


class ComparedCanvas(QWidget):
    """A canvas under the value that sets it apart, and over how it did."""

    def __init__(self, canvas: Canvas, side: str) -> None:
        super().__init__()
        self.canvas = canvas
        canvas.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._title = plain_label()
        self._head = QWidget()
        self.field = named(QLineEdit(), f"{side}Value", tr("The value in this panel"))
        self.field.setFixedWidth(em(4.5))
        for widget in (self._title, self.field):
            widget.setFont(scaled_font(1.15, bold=True))
        row = stacked(QHBoxLayout, self._title, self.field)
        row.setContentsMargins(0, em(0.4), 0, 0)
        row.insertStretch(0)
        row.addStretch()
        self._head.setLayout(row)
        self._score = plain_label(name=f"{side}Score")
        self._score.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        for each in (self._head, self._score):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(stacked(QVBoxLayout, self._head, canvas, self._score, grows=canvas))

    def show_moment(self, moment: Moment) -> None:
        comparison = moment.viewing.comparison
        for widget in (self._head, self._score):
            widget.setVisible(comparison is not None)
        if comparison:
            title, number = compared_as(moment, comparison.setting)
            self._title.setText(title)
            self._head.setFixedHeight(self.field.sizeHint().height() + em(0.4))  # also without it
            self.field.setVisible(number is not None)
            if number is not None and not self.field.isModified():
                self.field.setText(format_number(number, 4))
            fix_lines(self._score, 1 + moment.shows("scores") * (1 + moment.experiment.holds_out))
            self._score.setText(how_it_did(moment))


class SideBySide(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self.setObjectName("panels")
        self._session = canvas.session
        self._main = ComparedCanvas(canvas, "middle")
        self._others: list[tuple[ComparedCanvas, Variant]] = []  # made when they are first needed
        self._row = stacked(QHBoxLayout, self._main, grows=self._main)
        self.setLayout(self._row)
        self._connect(self._main, None)

    @property
    def canvases(self) -> list[Canvas]:
        """Those that are shown, from left to right."""
        others = [panel.canvas for panel, _ in self._others if not panel.isHidden()]
        comparison, own = self._session.viewing.comparison, self._main.canvas
        return comparison.in_order(own, others) if comparison else [own]

    def set_theme(self, theme: Theme) -> None:
        for panel, _ in self._others:
            panel.canvas.set_theme(theme)

    def show_moment(self, moment: Moment) -> None:
        self._main.show_moment(moment)
        comparison = moment.viewing.comparison
        values = comparison.others if comparison else ()
        while len(self._others) < len(values):
            self._add_panel()
        if comparison and self._row.indexOf(self._main) != comparison.position:
            self._row.removeWidget(self._main)
            self._row.insertWidget(comparison.position, self._main, 1)
        playhead, longest = self._session.playhead, np.zeros(0, np.intp)
        iteration = None if playhead.step == -1 else int(playhead.iterations[playhead.step])
        for index, (panel, variant) in enumerate(self._others):
            panel.setVisible(index < len(values))
            if comparison and index < len(values):
                changes = comparison.changes(values[index])
                varied = variant.moment_for(moment, changes, iteration)
                if varied.fit and varied.fit.iterations[-1] > longest.max(initial=0):
                    longest = varied.fit.iterations
                panel.canvas.show_moment(varied)
                panel.show_moment(varied)
            else:
                variant.rest()
        playhead.span(longest)
        self._share_view(self._main.canvas)

    def _add_panel(self) -> None:
        index, main = len(self._others), self._main.canvas
        side = ("left", "right")[index]
        canvas = named(Canvas(self._session, main.theme), f"{side}Canvas", main.accessibleName())
        canvas.set_theme(main.theme)
        variant = Variant(self)
        variant.updated.connect(lambda: self.show_moment(self._session.moment))
        self._others.append((panel := ComparedCanvas(canvas, side), self._session.enlist(variant)))
        self._row.addWidget(panel, 1)
        self._connect(panel, index)

    def _connect(self, panel: ComparedCanvas, index: int | None) -> None:
        when_typed(panel.field, partial(self._typed, index))
        panel.canvas.view_moved.connect(partial(self._share_view, panel.canvas))

    def _share_view(self, leader: Canvas) -> None:
        if not leader.moment.experiment.slice.along_z:  # there each fit has its own z
            for canvas in self.canvases:
                canvas.frame = leader.frame
                canvas.brush_radius = self._main.canvas.brush_radius
                canvas.set_view(leader.view)

    def _typed(self, index: int | None, text: str) -> None:
        session, comparison = self._session, self._session.viewing.comparison
        if comparison is None:
            return
        with session.notices.refusals():
            value = SETTINGS[comparison.setting].parse(text)
            if index is None:
                session.change_settings(tr("Side by side"), **comparison.changes(value))
            else:
                others = (*comparison.others[:index], value, *comparison.others[index + 1 :])
                session.look(comparison=replace(comparison, others=others))
