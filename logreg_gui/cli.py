"""logreg-fit: what the window would show, as a summary, as JSON, or in files."""

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from logreg_gui import program
from logreg_gui.arguments import Parser, given_settings, table_request
from logreg_gui.experiment.documents.display import Display
from logreg_gui.experiment.documents.document import Document
from logreg_gui.experiment.reports.report import report_of
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.runs.training import train
from logreg_gui.files.opening import first_display, open_experiment, with_options
from logreg_gui.files.saved.store import is_document, opening_document
from logreg_gui.files.summary import summary
from logreg_gui.locales import language_option
from logreg_gui.model import InputError
from logreg_gui.outputs import add_outputs, check_outputs, with_axes, write_outputs
from logreg_gui.pausing import finish
from logreg_gui.translation import paragraph, tr


@program.entry_point
def main(argv: Sequence[str] | None) -> int:
    language = language_option(argv, "--json", "--predictions", "--coefficients")
    description = tr("Fit a table, and print what the window would show.")
    parser = Parser("logreg-fit", description, language)
    parser.add_argument("file", metavar="FILE", help=tr("a table, or saved work (.logreg)"))
    parser.add_argument("--json", action="store_true", help=tr("print strict JSON"))
    add_outputs(parser)
    arguments = parser.parse_args(argv)
    try:
        print(_fit(arguments))
    except InputError as error:
        parser.error(str(error))
    except MemoryError:
        parser.error(
            tr("The computer ran out of memory. Use fewer rows or inputs, or a lower degree.")
        )
    return 0


def _fit(arguments: argparse.Namespace) -> str:
    check_outputs(arguments)
    document, notes = _open(arguments)
    document = with_axes(document, arguments.axes)
    run = train(document.experiment)
    if run.fit is None:
        raise InputError(_obstacle(run))
    report = report_of(run)
    report["notes"] += (*notes, *write_outputs(arguments, document, run))
    return json.dumps(report, allow_nan=False) if arguments.json else "\n".join(summary(report))


def _obstacle(run: Run) -> str:
    dataset = run.experiment.dataset
    if len(dataset.classes) != 1:
        return run.obstacle
    hint = tr("Or, if “{name}” is not the target, name that with --target.", name=dataset.target)
    return paragraph(run.obstacle, hint)


def _open(arguments: argparse.Namespace) -> tuple[Document, list[str]]:
    """With notes on it."""
    request = table_request(arguments)
    settings = given_settings(arguments)
    if not is_document(Path(arguments.file)):
        experiment = open_experiment(request, settings)
        return Document(experiment, first_display(experiment.dataset, Display())), []
    document = finish(opening_document(request))
    notes = []
    if hidden := document.hidden:
        document = Document(hidden.experiment, hidden.display)
        notes.append(tr("The file holds a lesson, and this other work that it does not show."))
    experiment = with_options(document.experiment, settings)
    return document.showing(replace(document.snapshot, experiment=experiment)), notes


if __name__ == "__main__":
    sys.exit(main())
