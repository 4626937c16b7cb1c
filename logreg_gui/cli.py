"""logreg-fit: what the window would show, as a summary or as JSON."""

import io
import json
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from threadpoolctl import threadpool_limits

from logreg_gui.arguments import Parser, given_settings, table_request
from logreg_gui.experiment.numbers import counted, format_number
from logreg_gui.experiment.report import report_of
from logreg_gui.experiment.training import train
from logreg_gui.files.opening import open_experiment
from logreg_gui.model import InputError
from logreg_gui.model.losses import MODELS
from logreg_gui.model.optimizers import OPTIMIZERS


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows' code pages have no θ or λ
    parser = Parser("logreg-fit", "Fit a table, and print what the window would show.")
    parser.add_argument("file", metavar="FILE", help="a delimited text file or a workbook")
    parser.add_argument("--json", action="store_true", help="print strict JSON")
    arguments = parser.parse_args(argv)
    try:
        experiment = open_experiment(table_request(arguments), given_settings(arguments))
    except InputError as error:
        parser.error(str(error))
    with threadpool_limits(1):  # as in the window, so that both give the same bits
        run = train(experiment)
    if run.fit is None:
        parser.error(run.obstacle)
    report = report_of(run)
    print(json.dumps(report, allow_nan=False) if arguments.json else "\n".join(_summary(report)))
    return 0


def _summary(report: dict[str, Any]) -> Iterator[str]:
    settings = report["settings"]
    held_out = f" ({report['rows_held_out']:,} held out)" if report["rows_held_out"] else ""
    yield f"{MODELS[settings['model']].title} of {report['target']}"
    yield f"{counted(report['rows'], 'row')}{held_out}, {_recipe(settings)}"
    yield from report["notes"]
    for fit in report["fits"]:
        yield ""
        yield from _coefficients(report, fit)
    yield ""
    for key, rows in (("accuracy", "training"), ("held_out_accuracy", "held out")):
        if report[key] is not None:
            yield f"Right, {rows}: {100 * report[key]:.1f} %"
    yield report["message"]
    if report["remedy"]:
        yield f"{report['remedy']}."
    if settings["scale"] and settings["lambda"] > 0:
        yield "λ acts on scaled terms. For raw terms, as in the course, add --no-scale."


def _recipe(settings: dict[str, Any]) -> str:
    alpha = f" with α = {format_number(settings['alpha'])}" if settings["alpha"] else ""
    return (
        f"degree {settings['degree']}, λ = {format_number(settings['lambda'])}, "
        f"{'scaled' if settings['scale'] else 'raw'} terms, "
        f"{OPTIMIZERS[settings['optimizer']].title}{alpha}"
    )


def _coefficients(report: dict[str, Any], fit: dict[str, Any]) -> Iterator[str]:
    if fit["positive"] is not None:
        yield f"y = 1 where {report['target']} is {fit['positive']}"
    columns = {"θ": fit["theta"], "standard error": fit["standard_errors"]}
    shown = {title: values for title, values in columns.items() if values}
    width = max(map(len, report["terms"]))
    yield f"  {'term':<{width}}" + "".join(f"{title:>16}" for title in shown)
    for term, *values in zip(report["terms"], *shown.values(), strict=True):
        cells = ("overflow" if value is None else format_number(value, 7) for value in values)
        yield f"  {term:<{width}}" + "".join(f"{cell:>16}" for cell in cells)
    yield f"J(θ) = {format_number(fit['cost'])}"


if __name__ == "__main__":
    sys.exit(main())
