"""A report as readable text."""

from collections.abc import Iterator, Sequence
from operator import add
from typing import Any
from unicodedata import east_asian_width

from logreg_gui.experiment.reports.report import MEASURES
from logreg_gui.experiment.settings import SETTINGS
from logreg_gui.experiment.text.names import joined, shown_terms
from logreg_gui.experiment.text.numbers import format_number, percent
from logreg_gui.model import Status
from logreg_gui.model.losses import MODELS
from logreg_gui.model.optimizers import OPTIMIZERS
from logreg_gui.translation import mark, plural, tr


def summary(report: dict[str, Any]) -> Iterator[str]:
    settings = report["settings"]
    yield tr(
        "{model} of {target}", model=tr(MODELS[settings["model"]].title), target=report["target"]
    )
    yield joined(_rows_and_settings(report))
    yield from _other_settings(settings)
    yield from report["notes"]
    for fit in report["fits"]:
        yield ""
        yield from _coefficients(report, fit)
    yield ""
    yield from _scores(report)
    yield report["message"]
    if report["remedy"]:
        yield tr("{remedy}.", remedy=report["remedy"])
    if settings["scale"] and settings["lambda"] > 0:
        yield tr("λ acts on scaled terms. For raw terms, as in the course, add --no-scale.")


def _rows_and_settings(report: dict[str, Any]) -> Iterator[str]:
    settings = report["settings"]
    rows = plural("{n:,} row", "{n:,} rows", report["rows"])
    held_out = report["rows_held_out"]
    if report["held_out_from"]:
        yield tr("{rows} (and {n:,} held out)", rows=rows, n=held_out)
    else:
        yield tr("{rows} ({n:,} held out)", rows=rows, n=held_out) if held_out else rows
    yield tr("degree {degree}", degree=settings["degree"])
    yield f"λ = {format_number(settings['lambda'])}"
    yield tr("scaled terms") if settings["scale"] else tr("raw terms")
    if all(fit["status"] == Status.MANUAL for fit in report["fits"]):
        yield tr("θ as given")
        return
    name = tr(OPTIMIZERS[settings["optimizer"]].title)
    alpha = settings["alpha"]
    yield tr("{name} with α = {alpha}", name=name, alpha=format_number(alpha)) if alpha else name


def _other_settings(settings: dict[str, Any]) -> Iterator[str]:
    """Those that the lines above do not state, where they are not as usual."""
    stated = ("model", "degree", "lambda", "scale", "optimizer", "alpha", "held_out")
    for setting in SETTINGS.values():
        if setting.key not in stated and settings[setting.key] not in (setting.default, []):
            words, number = setting.caption(settings[setting.key])
            yield words if number is None else f"{words} {format_number(number, 8)}"


def _coefficients(report: dict[str, Any], fit: dict[str, Any]) -> Iterator[str]:
    compared = fit["reference"] not in (None, fit["positive"])
    if compared:
        message = mark("{target} is {label}; the tests and the odds are against {reference}")
        yield tr(
            message, target=report["target"], label=fit["positive"], reference=fit["reference"]
        )
    elif fit["reference"] is not None:
        yield tr("{target} is {label}", target=report["target"], label=fit["positive"])
    elif fit["positive"] is not None:
        yield tr("y = 1 where {target} is {label}", target=report["target"], label=fit["positive"])
    ends = "odds_" if fit["odds_ratios"] else ""
    columns = [
        ("θ", "theta", 7),
        *[(tr("less the reference's"), "coefficients", 7)] * compared,
        (tr("standard error"), "standard_errors", 7),
        (MODELS[report["settings"]["model"]].statistic, "statistics", 4),
        ("p", "p_values", 3),
        (tr("odds ratio"), "odds_ratios", 6),
        (tr("95 % from"), ends + "lower", 6),
        (tr("to"), ends + "upper", 6),
    ]
    if fit["status"] == Status.MANUAL:
        columns.insert(1, (tr("gradient"), "gradient", 7))
    kinds = fit["not_estimable"] or [None] * len(report["terms"])
    shown = [
        [title, *(_cell(x, digits, kind) for x, kind in zip(fit[key], kinds, strict=True))]
        for title, key, digits in columns
        if fit[key]
    ]
    if any(kinds):
        shown.append(["", *(tr(kind) if kind else "" for kind in kinds)])
    yield from _aligned(list(zip([tr("term"), *shown_terms(report["terms"])], *shown, strict=True)))
    yield f"J(θ) = {_number(fit['cost'], 6)}"
    if fit["obstacle"]:
        yield fit["obstacle"]
    if fit["aic"] is None:
        return
    if fit["residual_sd"] is None:
        deviance, null, aic = (_number(fit[key], 6) for key in ("deviance", "null_deviance", "aic"))
        message = mark("Deviance {deviance} ({null} with the intercept alone), AIC {aic}")
        yield tr(message, deviance=deviance, null=null, aic=aic)
    else:
        yield plural(
            "Residual standard deviation {sd} on {n:,} degree of freedom, AIC {aic}",
            "Residual standard deviation {sd} on {n:,} degrees of freedom, AIC {aic}",
            fit["degrees_of_freedom"],
            sd=_number(fit["residual_sd"], 6),
            aic=_number(fit["aic"], 6),
        )


def _cell(value: float | None, digits: int, not_estimable: str | None) -> str:
    return tr("overflow") if value is None and not not_estimable else _number(value, digits)


def _scores(report: dict[str, Any]) -> Iterator[str]:
    for side, rows in (("", tr("training")), ("held_out_", tr("held out"))):
        if report[side + "rmse"] is not None:
            r2, rmse = (_number(report[side + key], 6) for key in ("r_squared", "rmse"))
            yield tr("R², {rows}: {r2} (RMSE {rmse})", rows=rows, r2=r2, rmse=rmse)
        if (accuracy := report[side + "accuracy"]) is not None:
            yield tr("Accuracy, {rows}: {percent}", rows=rows, percent=percent(accuracy))
            if (baseline := report[side + "baseline_accuracy"]) is not None:
                message = mark("Baseline, always predicting the commonest class: {percent}")
                yield tr(message, percent=percent(baseline))
            yield from _confusion(report, side)
            yield ""


def _confusion(report: dict[str, Any], side: str) -> Iterator[str]:
    """The counts, and beside them the measures of each class that has a classifier."""

    def measures(source: dict[str, Any] | None) -> list[str]:
        return [_number(source[side + key], 4, pad=True) if source else "" for key in MEASURES]

    classes = report["classes"]
    fits = {fit["positive"]: fit for fit in report["fits"]}
    predicted = (tr("predicted {name}", name=name) for name in classes)
    rows = [["", *predicted, tr("precision"), tr("recall"), "F1", "AUC"]]
    for name, counts in zip(classes, report[side + "confusion"], strict=True):
        cells = *(f"{count:,}" for count in counts), *measures(fits.get(name))
        rows.append([tr("actual {name}", name=name), *cells])
    if len(fits) > 1:
        rows.append([tr("mean"), *[""] * len(classes), *measures(report)])
    yield from _aligned(rows)


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        pads = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        yield "  ".join(["", row[0] + pads[0], *map(add, pads[1:], row[1:])]).rstrip()


def _width(text: str) -> int:
    """In a terminal, where a Chinese letter takes two places."""
    return len(text) + sum(east_asian_width(letter) in ("W", "F") for letter in text)


def _number(value: float | None, digits: int, pad: bool = False) -> str:
    return "–" if value is None else format_number(value, digits, pad)
