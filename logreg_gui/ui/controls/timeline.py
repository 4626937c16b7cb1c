"""Time, under the canvas: rewind, play, step, scrub and speed."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QWidget

from logreg_gui.translation import tr
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.playhead import Playhead
from logreg_gui.ui.widgets.choice import Choice
from logreg_gui.ui.widgets.common import action_button, em, plain_label
from logreg_gui.ui.widgets.slider import Slider

SPEEDS = {"0.25": "¼×", "0.5": "½×", "1": "1×", "2": "2×", "4": "4×"}


class Timeline(QWidget):
    def __init__(self, playhead: Playhead, actions: Sequence[QAction]) -> None:
        super().__init__()
        self.setObjectName("timelineBar")
        self._playhead = playhead
        self._slider = Slider(
            "timeline", tr("Iteration"), tr("Drag to see the fit at any iteration.")
        )
        self._slider.valueChanged.connect(playhead.go_to)
        self._label = plain_label(name="iteration")
        self._label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        tip = tr("How fast training is replayed.")
        self._speed = speed = Choice("speed", tr("Speed"), tip, SPEEDS, self._set_speed)
        speed.show_key("1")
        speed.setFixedWidth(em(3.4))
        row = QHBoxLayout(self)
        row.setContentsMargins(em(0.6), 0, em(0.9), em(0.3))
        for part in (*map(action_button, actions), self._slider, self._label, speed):
            row.addWidget(part, part is self._slider)

    def show_moment(self, moment: Moment) -> None:
        iterations = self._playhead.iterations.tolist() if moment.fit else []
        iterations, index = (iterations, self._playhead.step) if iterations else ([0], -1)
        text = tr("iteration {step:,} of {last:,}")
        step = iterations[index]
        self._label.setText(text.format(step=step, last=iterations[-1]) if moment.fit else "")
        self._slider.setEnabled(moment.fit is not None)
        self._slider.set_stops(iterations)
        self._slider.show_number(step, self._label.text(), index % len(iterations))
        # Automatic's few steps need no other pace.
        self._speed.setVisible(moment.settings.optimizer != "auto" or self._playhead.speed != 1)
        # Room for the longest text, or the slider would change its length under the hand.
        most = max(iterations[-1], 1000)
        width = self._label.fontMetrics().horizontalAdvance(text.format(step=most, last=most))
        self._label.setFixedSize(width + 4, em(1.2))  # so that a new text moves no layout

    def _set_speed(self, key: str) -> None:
        self._playhead.speed = float(key)
