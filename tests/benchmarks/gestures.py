"""Frames a second while a hand moves, with the pointer reporting 125 times a second."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, Qt, QTimer

from tests.benchmarks.stage import Pulse, window_on
from tests.benchmarks.timing import row, table

SECONDS = 1.5


class Frames(QObject):
    """Counts the canvas's paints that show something new, and those that show a new boundary."""

    def __init__(self, canvas):
        super().__init__()
        self._canvas, self._last, self.count, self.boundaries = canvas, (None,) * 4, 0, 0
        canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            moment = self._canvas.moment
            shown = moment.fit, moment.step, moment.dataset, self._canvas.view
            self.count += shown != self._last
            self.boundaries += shown[:2] != self._last[:2]
            self._last = shown
        return False


def run():
    title = "Frames a second (of them, new boundaries), and the longest stall in ms"
    table(title, "Points", *GESTURES)
    for points in (1000, 10_000, 100_000, 1_000_000):
        with window_on(points) as (app, _):
            row(f"{points:,}", *(gesture(app) for gesture in GESTURES.values()))


def _measure(app, at_each_tick):
    frames, loop, began = Frames(app.canvas), QEventLoop(), time.perf_counter()
    timer = QTimer(interval=8, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: at_each_tick(time.perf_counter() - began))
    with Pulse() as pulse:
        timer.start()
        QTimer.singleShot(round(1000 * SECONDS), loop.quit)
        loop.exec()
        timer.stop()
    rates = (round(1000 * count / pulse.total) for count in (frames.count, frames.boundaries))
    return "{} ({}), {:.0f}".format(*rates, pulse.stall)


def _circling(key):
    def gesture(app):
        app.press(key)
        centre = app.pixel(*app.dataset.X[np.hypot(*(app.dataset.X - (0.5, 0.7)).T).argmin()])
        with app.holding(app.canvas.viewport(), centre) as move:
            result = _measure(
                app, lambda t: move(centre + QPoint(int(90 * np.sin(5 * t)), int(90 * t)))
            )
        app.press("F")
        app.settle()
        return result

    return gesture


def _dragging_lambda(app):
    slider = app.find("lambdaSlider")
    spot = QPoint(slider.width() * 2 // 5, slider.height() // 2)
    with app.holding(slider, spot) as move:
        result = _measure(app, lambda t: move(spot + QPoint(int(abs(t * 140 % 80 - 40)) - 10, 0)))
    app.type("lambda", 1)
    app.settle()
    return result


def _playing(app):
    """From where each frame has an iteration of its own."""
    app.window.session.change_settings("", optimizer="gd", max_iterations=300)
    app.settle()
    app.window.session.playhead.play(65)
    return _measure(app, lambda _: None)


GESTURES = {
    "Dragging a point": _circling("P"),
    "Spraying": _circling("S"),
    "Panning": _circling("H"),
    "Dragging λ": _dragging_lambda,
    "Playing": _playing,
}
