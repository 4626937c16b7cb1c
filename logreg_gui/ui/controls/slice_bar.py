"""Under the canvas, where it cannot show every input: its axes, and where the rest are held."""

from typing import Any

import numpy as np
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLineEdit, QSizePolicy, QWidget

from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.text.numbers import format_number, parse_number
from logreg_gui.model.arrays import fixed_sample
from logreg_gui.translation import tr, tr_in
from logreg_gui.ui.canvas.projection import Projection
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.choice import Choice
from logreg_gui.ui.widgets.common import em, named, plain_label, shortened, stacked, when_typed
from logreg_gui.ui.widgets.slider import Slider

Z, TARGET = "z", "target"  # keys, beside the positions of the inputs
STOPS = 60


class SliceBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self._position = 0  # of the held input that is being moved
        self._stops: list[float] = []
        tip = tr("The horizontal axis. Along z, each point stands where the whole model puts it.")
        self._across = Choice("across", tr("Across"), tip, {}, self._set_across)
        self._up = Choice("up", tr_in("axis", "Up"), tr("The upright axis."), {}, self._set_up)
        tip = tr("The inputs that are no axis, and their values. Choose one to move it.")
        self._input = Choice("heldInput", tr("Held input"), tip, {}, self._choose_input)
        title, tip = tr("Held at"), tr("Move the slice. The fit does not change.")
        self._level = Choice("heldLevel", title, tip, {}, self._hold_typed)
        self._slider = Slider("heldValueSlider", title, tip)
        self._slider.valueChanged.connect(lambda stop: self._hold_typed(repr(self._stops[stop])))
        self._slider.sliderPressed.connect(session.begin_gesture)
        self._slider.sliderReleased.connect(session.end_gesture)
        self._field = named(QLineEdit(), "heldValue", title, tip)
        self._field.setFixedWidth(em(3.8))
        when_typed(self._field, self._hold_typed)
        self._value = QWidget()
        self._value.setLayout(stacked(QHBoxLayout, self._level, self._slider, self._field))
        self._lay_out((tr("Across"), tr_in("axis", "Up"), tr("Held input"), title))

    def show_moment(self, moment: Moment) -> None:
        dataset, part = moment.dataset, moment.experiment.slice
        wanted = len(dataset.inputs) > 2 or part.along_z or len(part.axes) == 1
        self.setVisible(wanted or (len(dataset.inputs) == 2 and any(dataset.levels)))
        if self.isHidden() or (shown := (dataset, part, self._position)) == self._shown:
            return
        self._shown = shown
        projection = Projection(dataset, part)
        self._show_axes(projection)
        held = {} if part.along_z else projection.held_values()
        for widget in (self._input, self._value, *self._titles[2:]):
            widget.setEnabled(bool(held))
        self._input.set_entries({str(p): shortened(text, 50) for p, text in held.items()})
        self._position = self._position if self._position in held else next(iter(held), 0)
        self._input.show_key(str(self._position))
        self._show_value(projection, bool(held))

    def _lay_out(self, titles: tuple[str, ...]) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(em(0.9), 0, em(0.9), 0)
        grid.setVerticalSpacing(1)
        self._titles = [plain_label(title, "quiet", size=0.85) for title in titles]
        for column, widget in enumerate((self._across, self._up, self._input, self._value)):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(self._titles[column], 0, column)
            grid.addWidget(widget, 1, column)
            grid.setColumnStretch(column, 3 + column // 2)

    def _show_axes(self, projection: Projection) -> None:
        dataset, axes, along_z = projection.dataset, projection.axes, projection.slice.along_z
        inputs = {str(p): shortened(each.name, 40) for p, each in enumerate(dataset.inputs)}
        self._across.set_entries({Z: tr("z, of all inputs")} | inputs)
        self._across.show_key(Z if along_z else str(axes[0]))
        self._up.set_entries({TARGET: shortened(dataset.target, 40)} | inputs)
        self._up.show_key(str(axes[1]) if axes[1:] and not along_z else TARGET)

    def _show_value(self, projection: Projection, is_held: bool) -> None:
        dataset, value = projection.dataset, projection.held[self._position]
        levels = dataset.inputs[self._position].levels if is_held else ()
        self._level.setVisible(bool(levels) or not is_held)
        self._level.set_entries({str(code): shortened(n, 40) for code, n in enumerate(levels)})
        for widget in (self._slider, self._field):
            widget.setVisible(is_held and not levels)
        if levels:
            self._level.show_key(str(int(value)))
        elif is_held:
            # The stops are values that occur, so the slider never leaves the data.
            values = np.unique(dataset.X[fixed_sample(len(dataset), 5000), self._position])
            places = np.unique(np.linspace(0, len(values) - 1, STOPS).round().astype(np.intp))
            self._stops = values[places].tolist() if len(values) else [0.0]
            self._slider.set_stops(self._stops)
            self._slider.show_number(value, format_number(value))
            self._field.setText(format_number(value))
            self._field.setCursorPosition(0)

    def _set_across(self, key: str) -> None:
        if key == Z:
            return self._change(along_z=True)
        first, *rest = self._axes()
        return self._change(along_z=False, axes=(int(key), *_other_than(int(key), rest, first)))

    def _set_up(self, key: str) -> None:
        first, *rest = self._axes()
        if key == TARGET:
            return self._change(axes=(first,))
        spare = rest[0] if rest else int(key == "0")
        axes = (*_other_than(int(key), [first], spare), int(key))
        return self._change(along_z=False, axes=axes[-len(self._session.moment.dataset.inputs) :])

    def _axes(self) -> tuple[int, ...]:
        experiment = self._session.experiment
        return Projection(experiment.dataset, experiment.slice).axes

    def _change(self, **changes: Any) -> None:
        self._shown = None
        self._session.edit(tr("Axes"), lambda before: before.with_slice(**changes))

    def _choose_input(self, key: str) -> None:
        self._position = int(key)
        self.show_moment(self._session.moment)

    def _hold_typed(self, text: str) -> None:
        def hold(before: Experiment) -> Experiment:
            held = dict(before.slice.held) | {self._position: parse_number(text)}
            return before.with_slice(held=tuple(held.items()))

        self._shown = None
        self._session.edit(tr("Move the slice"), hold)


def _other_than(taken: int, axes: list[int], spare: int) -> list[int]:
    """An input that is chosen for one axis gives up the other."""
    return [spare if axis == taken else axis for axis in axes]
