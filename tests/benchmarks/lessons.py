"""Opening a lesson of 200 scenes with six pins each on 5,000 points, and looking through it."""

import time

from PySide6.QtWidgets import QApplication

from logreg_gui.experiment.documents.document import Document
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.files.saved.store import saving
from logreg_gui.pausing import finish
from tests.benchmarks.stage import SIZE, Pulse, Timed, scratch
from tests.benchmarks.timing import row, table
from tests.gui.driver import wait_for
from tests.lessons.long_lesson import long_lesson

CASES = {
    "Equal": {},
    "All different": {"step": 0.01},
    "All different, and other points in each scene": {"step": 0.01, "adds_points": True},
}


def run():
    QApplication.instance() or QApplication([])
    headers = "The first scene", "With its pins", "The next, with its pins", "Overview: stall"
    table("A lesson of 200 scenes (ms)", "Pins", "File", *headers)
    for name, options in CASES.items():
        with scratch() as folder:
            written, saved = folder / "long.toml", folder / "long.logreg"
            written.write_text(long_lesson(200, 5000, **options), "utf-8")
            finish(saving(Document.of_lesson(read_lesson(written)), saved))
            for path in (written, saved):
                with scratch():
                    row(name, path.suffix, *(f"{ms:.0f}" for ms in _times(path)))


def _times(path):
    app = Timed("--degree", "1", size=SIZE)
    app.settle()
    app.press("L")
    canvas, began = app.canvas, time.perf_counter()

    def shows_the_scene():
        return canvas.moment.fit and len(canvas.moment.run.experiment.dataset) >= 5000

    app.window.opener.open_path(path)
    wait_for(canvas.fit_painted, shows_the_scene)
    times = [time.perf_counter() - began, _until_pinned(app, 0) - began]
    app.settle()
    began = time.perf_counter()
    app.press("PgDown")
    times.append(_until_pinned(app, 1) - began)
    app.settle()
    with Pulse() as pulse:
        app.push("overview")
        app.settle()
    app.window.close()
    app.window.deleteLater()
    return [1000 * each for each in times] + [pulse.stall]


def _until_pinned(app, index):
    def has_pins():
        viewing = app.moment.viewing
        return viewing.lesson.index == index and len(viewing.pins_for(app.dataset)) == 6

    app.wait_until(has_pins)
    return time.perf_counter()
