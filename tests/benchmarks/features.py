"""Every feature at three sizes: how long it takes, and how long it holds the window up."""

from functools import partial

import numpy as np

from logreg_gui.ui.views.descent.race import RaceView
from logreg_gui.ui.views.tuning import TrialsView
from tests.benchmarks.stage import Pulse, drain, window_on
from tests.benchmarks.timing import row, table
from tests.gui.driver import wait_for

SIZES = (100, 10_000, 1_000_000)
TABLES = ((200, 5), (5000, 60), (100_000, 20))  # rows and inputs


def run():
    _tabulate({f"{rows:,} rows": _times(rows, _features) for rows in SIZES})
    _tabulate({"{:,} × {}".format(*size): _times(100, _on_a_table, *size) for size in TABLES})
    _tabulate({"Built in": _times(100, _built_in)})


def _times(points, features, *arguments):
    cells = {}
    with window_on(points) as (app, folder):
        for name, feature in features(app, folder, *arguments):
            app.settle()
            drain()
            with Pulse() as pulse:
                feature()
                app.settle()
            cells[name] = f"{pulse.total:,.0f} ({pulse.stall:.0f})"
    return cells


def _tabulate(columns):
    table("Until settled (and the longest stall), in ms", "", *columns)
    for name in next(iter(columns.values())):
        row(name, *(cells[name] for cells in columns.values()))


def _first_trial(app, view):
    view = app.show(view.name, settle=False)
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
        is_sweep = issubclass(view, TrialsView | RaceView)
        show = partial(_first_trial, app, view) if is_sweep else partial(app.show, view.name)
        yield f"View: {view.title}" + ", first result" * is_sweep, show
    app.show("weights")
    yield "Resample, first fit", partial(_first_resample, app)
    for name in ("Likelihood", "Gradient", "Calibration"):
        yield f"Explain: {name}", partial(app.push, f"explain{name}")
    app.push("explainCalibration")
    yield "3-D, to its first frame", partial(app.push, "threeD")
    app.push("threeD")
    app.pause(700)  # while it lies down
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


def _on_a_table(app, folder, rows, inputs):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, inputs))
    y = X @ rng.normal(size=inputs) / inputs**0.5 + rng.logistic(size=rows) > 0
    path, names = folder / "wide.csv", ",".join([*(f"x{n}" for n in range(inputs)), "y"])
    np.savetxt(path, np.column_stack([X, y]), "%.5g", ",", header=names, comments="")
    yield "Open, to the preview", partial(app.window.opener.open_path, path)
    yield "Accept it, to the forest plot", partial(app.push, "previewOpen")
    app.window.activateWindow()
    assert app.find("forestView").isVisible()
    yield "Change λ under it", partial(app.type, "lambda", 3)
    yield "Pin, to the pin table", partial(app.push, "pinFit")
    yield "Change λ under both", partial(app.type, "lambda", 30)
    yield "Check my numbers: open", partial(app.push, "checkNumbers")
    yield "Check my numbers: a wrong J", partial(app.type, "yourNumbers", 0.4321)


def _built_in(app, _):
    yield "Digits, to the pictures", partial(app.push, "example-digits")
    yield "Change λ under them", partial(app.type, "lambda", 3)
    yield "Open the lesson on overfitting", partial(app.push, "lesson-overfitting")
    for step in range(1, 7):
        yield f"Page on, {step}", partial(app.push, "nextScene")
