"""The controls that vary a generated example."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from logreg_gui.experiment.examples import Generated
from logreg_gui.experiment.text.numbers import Scale, ladder, parse_whole
from logreg_gui.translation import tr, tr_in
from logreg_gui.ui.controls.number_control import NumberControl
from logreg_gui.ui.controls.section import Section
from logreg_gui.ui.state.example_edits import another_sample, more_points, vary_sample
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import fold_button, named, run_button, scaled_font, stacked

SIZES = Scale([int(size) for size in ladder(1, 5)], parse_whole)
NOISES = Scale([n / 100 for n in range(101)])


class SampleSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        vary = partial(vary_sample, session)
        tip = tr("How many points to generate. The new sample replaces any that you drew.")
        self._size = NumberControl(
            session, "sampleSize", tr_in("data", "Points"), tip, SIZES, partial(vary, "size")
        )
        tip = tr("How far the generated points scatter from their shape.")
        self._noise = NumberControl(
            session, "sampleNoise", tr("Noise"), tip, NOISES, partial(vary, "noise")
        )
        tip = tr("New points of the same shape. See how much the fit moves.")
        another = run_button(
            "anotherSampleButton", tr("Another"), tip, partial(another_sample, session)
        )
        tip = tr("Keep these points, and draw as many more from the same source.")
        more = run_button("morePointsButton", tr("More points"), tip, partial(more_points, session))
        for button in (another, more):
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        buttons = named(QWidget(), "sampleButtons")
        buttons.setLayout(stacked(QHBoxLayout, another, more))
        controls = QWidget()
        controls.setLayout(stacked(QVBoxLayout, self._size, self._noise, buttons))
        title, tip = tr("GENERATED DATA"), tr("The number of points, their noise, and new samples.")
        self._fold = fold = fold_button("generatedData", (title, title), tip, controls)
        fold.setFont(scaled_font(0.85, bold=True))
        self.setLayout(stacked(QVBoxLayout, fold, controls))

    def show_moment(self, moment: Moment) -> None:
        recipe = moment.dataset.source.recipe
        self.setVisible(isinstance(recipe, Generated))
        if isinstance(recipe, Generated):
            self._size.show_value(len(moment.dataset))
            self._noise.show_value(recipe.noise)
        lesson = moment.viewing.lesson
        if lesson and any(name.startswith("sample") for name in lesson.scene.controls):
            self._fold.setChecked(True)
