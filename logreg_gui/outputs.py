"""The files that `logreg-fit` can write."""

import argparse
import os
import sys
from dataclasses import replace
from functools import reduce
from pathlib import Path

from logreg_gui import desktop
from logreg_gui.experiment.documents.display import CANVAS, FOREST, PICTURES, Snapshot
from logreg_gui.experiment.documents.document import Document
from logreg_gui.experiment.runs.run import Run
from logreg_gui.files.exports import exporting, predicting_to
from logreg_gui.files.saved.schema import SUFFIX
from logreg_gui.files.saved.store import saving, tables_of
from logreg_gui.files.writing import writing
from logreg_gui.model import InputError
from logreg_gui.pausing import finish
from logreg_gui.translation import mark, tr

OUTPUTS = {
    "figure": ((".png", ".svg", ".pdf"), mark("the canvas, or what --plot names")),
    "script": ((".py", ".m"), mark("a script that repeats the fit, in NumPy or Octave")),
    "predictions": ((".csv",), mark("what the fit says of each row")),
    "coefficients": ((".csv",), mark("the weights, with their tests and intervals")),
    "save": ((SUFFIX,), mark("the data and settings, for either program to open")),
}


def add_outputs(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(tr("files to write")).add_argument
    for name, (suffixes, what) in OUTPUTS.items():
        metavar = "OUT" + "|".join(suffixes).replace("|.", "|")
        add(f"--{name}", metavar=metavar, type=Path, help=tr(what))
    plots = (CANVAS, FOREST, PICTURES, "roc")
    add("--plot", choices=plots, default=CANVAS, help=tr("what the figure shows"))
    add("--axes", metavar="A,B", help=tr("of the figure: two inputs, one, or z for all at once"))
    add("--sklearn", action="store_true", help=tr("write the Python script with scikit-learn"))
    add("--new-rows", metavar="FILE", type=Path, help=tr("predict this table's rows instead"))


def check_outputs(arguments: argparse.Namespace) -> None:
    """Before a fit that may take long."""
    paths = {name: path for name in OUTPUTS if (path := getattr(arguments, name))}
    for name, path in paths.items():
        if path.suffix.lower() not in (suffixes := OUTPUTS[name][0]):
            ends = reduce(lambda one, other: tr("{one} or {other}", one=one, other=other), suffixes)
            raise InputError(
                tr("The name after --{option} must end in {suffixes}.", option=name, suffixes=ends)
            )
        if not path.parent.is_dir():
            raise InputError(
                tr("There is no folder “{folder}”. Make it, or choose another.", folder=path.parent)
            )
    taken = [*paths.values(), *filter(None, [arguments.new_rows])]
    if len({os.path.realpath(path) for path in taken}) < len(taken):
        raise InputError(tr("One file is named twice. Give each its own name."))
    if arguments.new_rows and not arguments.predictions:
        raise InputError(tr("Add --predictions OUT.csv, to say where those of the new rows go."))
    if arguments.plot != CANVAS and not arguments.figure:
        raise InputError(tr("--plot is for a figure. Add --figure OUT.png."))
    if arguments.sklearn and (arguments.script or Path()).suffix.lower() != ".py":
        raise InputError(tr("--sklearn is for a Python script. Add --script OUT.py."))


def with_axes(document: Document, axes: str | None) -> Document:
    if axes is None:
        return document
    names = [each.name for each in document.experiment.dataset.inputs]
    wanted = [axes] if axes in names else [name.strip() for name in axes.split(",")]
    along_z = axes == "z" and axes not in names
    if not along_z and not (len(set(wanted) & set(names)) == len(wanted) <= 2):
        raise InputError(
            tr("--axes takes z, or one or two of the inputs: {names}.", names=", ".join(names[:20]))
        )
    positions = () if along_z else tuple(map(names.index, wanted))
    experiment = document.experiment.with_slice(axes=positions, along_z=along_z)
    return document.showing(
        Snapshot(experiment, replace(document.display, frame=None, hero=CANVAS))
    )


def write_outputs(arguments: argparse.Namespace, document: Document, run: Run) -> tuple[str, ...]:
    """Gives what there is to say of the new rows."""
    notes: tuple[str, ...] = ()
    if arguments.new_rows:
        notes = finish(predicting_to(run, arguments.new_rows, arguments.predictions))
    elif arguments.predictions:
        finish(exporting("predictions", run, arguments.predictions))
    if arguments.coefficients:
        finish(exporting("coefficients", run, arguments.coefficients))
    if path := arguments.script:
        python = "sklearn" if arguments.sklearn else "numpy"
        finish(exporting("octave" if path.suffix.lower() == ".m" else python, run, path))
    if arguments.save:
        notes += tuple(finish(saving(document, arguments.save)))
    if arguments.figure:
        _write_figure(arguments.figure, arguments.plot, document, run)
    return notes


def _write_figure(path: Path, plot: str, document: Document, run: Run) -> None:
    if sys.platform == "linux" and (missing := desktop.missing_libraries("offscreen")):
        raise InputError(desktop.advice(missing))
    from logreg_gui.ui.documents.headless import figure_of  # only now is Qt known to load

    chunks = figure_of(document, run, plot, path.suffix.lower())
    finish(writing(path, chunks, tables_of(document.experiment.dataset)))
