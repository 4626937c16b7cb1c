"""The controls that vary a generated example."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from logreg_gui.experiment.examples import MAX_SIZE, MIN_SIZE, Generated
from logreg_gui.experiment.numbers import parse_whole
from logreg_gui.ui.controls.number_control import NumberControl, Scale, ladder
from logreg_gui.ui.controls.section import Section
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets import named, small_button, stacked

SIZES = Scale([int(size) for size in ladder(1, 5)], parse_whole)
NOISES = Scale([n / 100 for n in range(101)])


class SampleSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        tr = self.tr
        tip = tr("How many points to generate. The new sample replaces any that you drew.")
        self._size = NumberControl(
            session, "sampleSize", tr("Points"), tip, SIZES, partial(self._vary, "size")
        )
        tip = tr("How far the generated points scatter from their shape.")
        self._noise = NumberControl(
            session, "sampleNoise", tr("Noise"), tip, NOISES, partial(self._vary, "noise")
        )
        tip = tr("New points of the same shape. See how much the fit moves.")
        another = small_button("anotherSampleButton", tr("Another"), tip)
        another.clicked.connect(self.another_sample)
        tip = tr("Keep these points, and draw as many more from the same source.")
        more = small_button("morePointsButton", tr("More points"), tip)
        for button in (another, more):
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        more.clicked.connect(self.more_points)
        buttons = named(QWidget(), "sampleButtons")
        buttons.setLayout(stacked(QHBoxLayout, another, more))
        self.lay_out(tr("GENERATED DATA"), self._size, self._noise, buttons)

    def show_moment(self, moment: Moment) -> None:
        recipe = moment.dataset.source.recipe
        self.setVisible(isinstance(recipe, Generated))
        if isinstance(recipe, Generated):
            self._size.show_value(len(moment.dataset))
            self._noise.show_value(recipe.noise)

    def another_sample(self) -> None:
        recipe = self.session.experiment.dataset.source.recipe
        if isinstance(recipe, Generated):
            self._vary("seed", recipe.seed + 1)

    def more_points(self) -> None:
        recipe = self.session.experiment.dataset.source.recipe
        if isinstance(recipe, Generated):
            self.session.edit_data(self.tr("More points"), recipe.extended)

    def _vary(self, field: str, value: Any) -> None:
        recipe = self.session.experiment.dataset.source.recipe
        if isinstance(recipe, Generated):
            size = min(max(len(self.session.experiment.dataset), MIN_SIZE), MAX_SIZE)
            changes: dict[str, Any] = {"size": size, field: value}
            self.session.edit_data(
                self.tr("New sample"), lambda _: replace(recipe, **changes).dataset()
            )
