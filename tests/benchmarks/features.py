"""Every feature at three sizes: how long it takes, and how long it holds the window up."""

from functools import partial

from logreg_gui.ui.views.descent.race import RaceView
from logreg_gui.ui.views.tuning import TrialsView
from tests.benchmarks.stage import Pulse, drain, window_on
from tests.benchmarks.timing import row, table
from tests.gui.driver import wait_for

SIZES = (100, 10_000, 1_000_000)


def run():
    results = {}
    for points in SIZES:
        with window_on(points) as (app, folder):
            for name, feature in _features(app, folder):
                with Pulse() as pulse:
                    feature()
                    app.settle()
                results.setdefault(name, []).append(f"{pulse.total:,.0f} ({pulse.stall:.0f})")
    table("Until settled (and the longest stall), in ms", "", *(f"{n:,} rows" for n in SIZES))
    for name, cells in results.items():
        row(name, *cells)


def _first_trial(app, view):
    app.show(view.name, settle=False)
    wait_for(view.query.updated, lambda: getattr(view, "trials", view.query.result))
    view.query.cancel()


def _first_resample(app):
    app.push("resample")
    wait_for(app.canvas.resampler.updated, lambda: app.canvas.layers.resamples[1])
    app.push("resample")


def _features(app, folder):
    autosave = app.window.workspace.autosave
    yield "Add a point", partial(app.click, 0, 0)
    yield "Undo", partial(app.push, "undo")
    yield "Hold a quarter out", partial(app.type, "heldOut", 25)
    yield "Move the threshold", partial(app.type, "threshold", 0.6)
    for view in app.views:
        is_sweep = isinstance(view, TrialsView | RaceView)
        show = partial(_first_trial, app, view) if is_sweep else partial(app.show, view.name)
        yield f"View: {view.title}" + ", first result" * is_sweep, show
    app.show("weights")
    yield "Resample, first fit", partial(_first_resample, app)
    yield "z against the label", partial(app.push, "alongZ")
    app.push("alongZ")
    app.settle()
    yield "Autosave", partial(wait_for, autosave.kept, lambda: autosave.is_kept)
    for name, action, file in (
        ("Figure as PNG", "canvasFigure", "f.png"),
        ("Figure as PDF", "canvasFigure", "f.pdf"),
        ("Script", "export-numpy", "s.py"),
        ("Predictions", "export-predictions", "p.csv"),
        ("Save", "save", "w.logreg"),
        ("Open saved work", "open", "w.logreg"),
        ("Open a table", "open", "moons.csv"),
    ):
        app.push(action)
        drain()
        yield name, partial(app.pick_file, None, folder / file)
