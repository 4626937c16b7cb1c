"""From a click on the canvas to the final boundary on the screen."""

import time
from functools import partial

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.stage import SIZE, Pulse, Timed, drain, scratch, window_on
from tests.benchmarks.timing import moons, row, table, turn_about
from tests.benchmarks.tuned_loop import TunedLoop
from tests.gui.driver import LEFT, NO_KEYS, wait_for


def run():
    application = QApplication.instance() or QApplication([])
    title = f"Click to boundary painted, degree 6, λ = 1, {application.platformName()} (ms)"
    table(title, "Points", "Ours, median", "Ours, 95th", "Tuned loop, median", "Ratio")
    for points in (118, 1000, 10_000, 100_000):
        with window_on(points) as (app, _):
            peer = TunedLoop(*moons(points), SIZE)
            peer.move(SIZE[0] + 10, 0)
            ours, theirs = race(app, peer, rounds=60 if points < 50_000 else 15)
            peer.close()
        median, peer_median = np.median(ours), np.median(theirs)
        figures = (f"{ms:.1f}" for ms in (median, np.percentile(ours, 95), peer_median))
        row(f"{points:,}", *figures, f"{peer_median / median:.1f}×")
    _time_views()
    _time_settings()


def race(app, peer, rounds):
    spots = iter(np.random.default_rng(0).uniform((-1, -0.5), (2, 1), (2 * rounds + 2, 2)))

    def ours():
        elapsed = _until_painted(app, _click(app, next(spots)))
        app.settle()
        drain()
        return elapsed

    def theirs():
        began = time.perf_counter()
        peer.add_point(*next(spots))
        elapsed = time.perf_counter() - began
        drain()
        return elapsed

    return turn_about([ours, theirs] if peer else [ours], rounds)


def _click(app, spot):
    return partial(QTest.mouseClick, app.canvas.viewport(), LEFT, NO_KEYS, app.pixel(*spot))


def _until_painted(app, act):
    """Seconds from an edit to the painting of its final boundary."""
    painted = []

    def note():
        run = app.canvas.moment.run
        if run.experiment is app.window.session.experiment and run.fit and run.fit.diagnoses:
            painted.append(time.perf_counter())

    connection = app.canvas.fit_painted.connect(note)
    began = time.perf_counter()
    act()
    wait_for(app.canvas.fit_painted, lambda: painted)
    QObject.disconnect(connection)
    return painted[0] - began


def _time_views():
    """Clicks come ten times a second, so that an analysis may be under way."""
    sizes, cells = (118, 10_000), {}
    for points in sizes:
        with window_on(points) as (app, _):
            spots = iter(np.random.default_rng(0).uniform((-1, -0.5), (2, 1), (999, 2)))
            for view in app.views:
                app.show(view.name, settle=False)
                app.pause(100)
                times = []
                with Pulse() as pulse:
                    for _ in range(7):
                        times.append(1000 * _until_painted(app, _click(app, next(spots))))
                        app.pause(100)
                cell = f"{np.median(times):.1f} ({pulse.stall:.0f})"
                cells.setdefault(view.title, []).append(cell)
    title = "Click to boundary with each view open: median (and the longest stall), in ms"
    table(title, "View", *(f"{points:,} points" for points in sizes))
    for title, figures in cells.items():
        row(title, *figures)


def _time_settings():
    lambdas = (10, 1, 0.01, 1e-4, 1e-8, 0)
    title = "From a new λ (and a new degree) to the minimum painted, on the first screen (ms)"
    table(title, "Degree", *(f"λ = {lam:g}" for lam in lambdas))
    with scratch():
        app = Timed("--optimizer", "auto", size=SIZE)
        app.window.session.playhead.go_to_end()
        for degree in (2, 6, 9, 12):
            row(degree, *(_time_setting(app, degree, lam) for lam in lambdas))
        app.window.close()
        app.window.deleteLater()


def _time_setting(app, degree, lam):
    change = partial(app.window.session.change_settings, "")

    def arrive_from(**before):
        change(**{"degree": degree, "lam": lam} | before)
        app.settle()
        drain()
        return _until_painted(app, partial(change, degree=degree, lam=lam))

    ways = partial(arrive_from, lam=100), partial(arrive_from, degree=1)
    return "{:.1f} ({:.1f})".format(*np.median(turn_about(ways, 3), axis=1))
