"""A report as readable text."""

from collections.abc import Iterator
from typing import Any

from logreg_gui.experiment.numbers import counted, format_number
from logreg_gui.model.losses import MODELS
from logreg_gui.model.optimizers import OPTIMIZERS


def summary(report: dict[str, Any]) -> Iterator[str]:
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
