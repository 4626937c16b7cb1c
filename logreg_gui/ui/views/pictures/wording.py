"""What is written around the pictures."""

from logreg_gui.experiment.reports.pictures import PicturedFit, PicturedRows
from logreg_gui.translation import mark, paragraph, tr
from logreg_gui.ui.widgets.common import shortened


def weights_title(fit: PicturedFit | None) -> str:
    is_scaled = fit and fit.outcome.fit.options.scale
    return tr("Weights on scaled pixels") if is_scaled else tr("Weights")


def pad_title(rows: PicturedRows, row: int, is_painted: bool, invites: bool) -> str:
    if is_painted:
        return tr("Painted by hand")
    text = mark("Row {row:,}: paint on it") if invites else mark("Row {row:,}")
    return tr(text, row=rows.dataset.numbers_in_file[row])


def reading(rows: PicturedRows, row: int | None, predicted: int | None) -> str:
    """A painted picture has no row, and so no actual class."""
    actual = "" if row is None else shortened(rows.actual(row), 12)
    if predicted is None:
        return actual and tr("Actual {actual}", actual=actual)
    text = mark("Predicted {name}, actual {actual}") if actual else mark("Predicted {name}")
    return tr(text, actual=actual, name=shortened(rows.names[predicted], 12))


def tip(rows: PicturedRows, row: int, predicted: int | None, is_held_out: bool) -> str:
    text = (
        mark("Row {row:,}, held out. {reading}.")
        if is_held_out
        else mark("Row {row:,}. {reading}.")
    )
    return tr(text, row=rows.dataset.numbers_in_file[row], reading=reading(rows, row, predicted))


def how_to_read(rows: PicturedRows, fit: PicturedFit | None) -> str:
    zero = tr("The label 10 is shown as 0.") if rows.ten_is_zero else ""
    if fit is None:
        return zero
    has_products = any(len(factors) > 1 for factors in fit.outcome.fit.basis.terms.factors)
    return paragraph(
        tr("Ink on orange raises a class's score, and ink on blue lowers it.")
        if fit.grid.full > fit.grid.blank
        else tr("Ink on blue raises a class's score, and ink on orange lowers it."),
        tr("Products of pixels are not shown.") if has_products else "",
        tr("Held-out rows have green labels.") if fit.held_out.any() else "",
        zero,
    )
