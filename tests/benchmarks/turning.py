"""Frames a second while a picture in three dimensions is turned, presented at 1920 × 1080."""

import time

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.benchmarks.stage import window_on
from tests.benchmarks.timing import row, table

FRAMES = 60
PICTURES = {
    "Surface": {"hero": "canvas", "lift": False},
    "Lift": {"hero": "canvas", "lift": True},
    "Cost map": {"hero": "costMap", "lift": False},
}


def run():
    title = "Frames a second of a turn at 1920 × 1080 (and by the thread's own processor time)"
    table(title, "Points", *PICTURES)
    for points in (150, 1000, 100_000, 1_000_000):
        with window_on(points) as (app, _):
            app.push("present")
            app.window.showNormal()
            app.window.resize(1920, 1080)
            row(f"{points:,}", *(_turn(app, looks) for looks in PICTURES.values()))


def _turn(app, looks):
    app.window.session.look(three_d=True, **looks)
    app.settle()
    motion = app.find("tiltMotion")
    motion.setCurrentTime(motion.duration())
    QApplication.processEvents()
    app.settle()
    cover = app.find(f"{looks['hero']}InThreeD")
    assert cover.isVisible()
    began = np.array([time.perf_counter(), time.thread_time()])
    with app.holding(cover, QPoint(20, 20)) as move:
        for frame in range(1, FRAMES + 1):  # once around
            move(QPoint(20 + 20 * frame, 20))
            QApplication.processEvents()
    return "{:.0f} ({:.0f})".format(*FRAMES / ([time.perf_counter(), time.thread_time()] - began))
