"""Views laid out for a slide: on white, without buttons, and saying what they show."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFrame,
    QHBoxLayout,
    QLayout,
    QSizePolicy,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from logreg_gui.experiment.documents.display import CANVAS, Pin
from logreg_gui.experiment.reports.coefficients import tabulated
from logreg_gui.experiment.reports.forest import forests_of
from logreg_gui.experiment.reports.verdict import verdict_of
from logreg_gui.model import InputError, Status
from logreg_gui.translation import mark, paragraph, tr
from logreg_gui.ui.canvas.captions import how_it_did, how_to_read, panel_title
from logreg_gui.ui.canvas.fit_plot import FitPlot, Pictured
from logreg_gui.ui.canvas.legend import Legend
from logreg_gui.ui.canvas.tilting import is_tilted
from logreg_gui.ui.look.theme import PRINT, Theme
from logreg_gui.ui.plotting.plot import Plot
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.views.cost_plot import CostPlot
from logreg_gui.ui.views.equation import Equation
from logreg_gui.ui.views.forest.figure import ForestFigure
from logreg_gui.ui.views.forest.wording import wording_of
from logreg_gui.ui.views.metrics.roc_figure import RocFigure
from logreg_gui.ui.views.view import PanelView
from logreg_gui.ui.widgets.common import (
    caption,
    em,
    fix_lines,
    heading,
    plain_label,
    scaled_font,
    stacked,
)

if TYPE_CHECKING:
    from logreg_gui.ui.views.pictures.view import PicturesView

MOST_EXTRA_ROWS = 40  # by which a figure grows to show all of a table


@contextmanager
def canvas_figure(subjects: Sequence[Pictured]) -> Iterator[QWidget]:
    """One fit under its equation, or several side by side."""
    plots = [_plot_of(subject) for subject in subjects]
    row = QFrame()
    moment = plots[len(plots) // 2].moment
    legend = Legend(PRINT)
    note = caption()
    legend.show_moment(plots[0].shown)
    note.setText(paragraph(*_remarks(moment, how_to_read(moment))))
    row.setLayout(stacked(QHBoxLayout, *map(_titled, plots)))
    size = QSize(em(50), em(36)) if len(plots) == 1 else QSize(em(58), em(29))
    with _sheet(size, row, legend, note, grows=row) as sheet:
        yield sheet


def _plot_of(subject: Pictured) -> FitPlot:
    moment = _unpointed(subject.moment)
    if moment.viewing.shown_hero != CANVAS:  # nobody has seen the probe's card
        moment = replace(moment, viewing=replace(moment.viewing, probe=None))
    plot = FitPlot(moment, PRINT)
    plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    plot.set_theme(PRINT)
    plot.layers.resamples = subject.resamples
    plot.take(moment)
    plot.show_edges(subject.edges)
    if is_tilted(moment):
        from logreg_gui.ui.three_d.cover import Cover  # which start-up does without
        from logreg_gui.ui.three_d.sources import CanvasSource

        Cover(plot, CanvasSource(plot), moment.viewing.angle)
    return plot


def _titled(plot: FitPlot) -> QLayout:
    if (comparison := plot.moment.viewing.comparison) is None:
        (equation := Equation(PRINT)).show_moment(plot.moment)
        return stacked(QVBoxLayout, equation, plot, grows=plot)
    title = plain_label(panel_title(plot.moment, comparison.setting), size=1.3)
    score = plain_label(how_it_did(plot.moment))
    fix_lines(score, 3)
    for label in (title, score):
        label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return stacked(QVBoxLayout, title, plot, score, grows=plot)


@contextmanager
def cost_figure(moment: Moment) -> Iterator[QWidget]:
    plot = CostPlot(PRINT)
    note = caption()
    plot.set_theme(PRINT)
    plot.show_moment(moment)
    note.setText(paragraph(*_remarks(moment)))
    title = heading(moment.say(tr("COST J(θ)")))
    with _sheet(QSize(em(36), em(22)), title, plot, note, grows=plot) as sheet:
        yield sheet


@contextmanager
def forest_figure(moment: Moment, every_class: bool = False) -> Iterator[QWidget]:
    """Of several classes it is that of the chosen one, or of all under one another."""
    forests = list(forests_of(moment.run, moment.step))
    if not forests:
        raise InputError(moment.run.obstacle or tr("There is no fit yet."))
    chosen = range(len(forests)) if every_class else [moment.classifier]
    wording = wording_of([forests[k] for k in sorted({tabulated(moment.fit, k) for k in chosen})])
    yield ForestFigure(wording, paragraph(*_remarks(moment)))


@contextmanager
def roc_figure(moment: Moment, every_class: bool = False) -> Iterator[QWidget]:
    """Of several classes it is that of the chosen one, or of all together."""
    plot = RocFigure(moment, every_class)
    note = caption()
    note.setText(paragraph(plot.remark, *_remarks(moment)))
    label = plain_label(plot.heading)
    label.setFont(scaled_font(1.15, bold=True))
    label.setWordWrap(True)
    with _sheet(QSize(em(30), em(33)), label, plot, note, grows=plot) as sheet:
        yield sheet


@contextmanager
def pictures_figure(moment: Moment, shown: "PicturesView | None" = None) -> Iterator[QWidget]:
    """With what is on the pad of the view that is `shown`."""
    from logreg_gui.ui.views.pictures.view import PicturesView  # which start-up does without

    if not moment.dataset.pixels:
        raise InputError(tr("The inputs are no square of pixels. Choose another figure."))
    if moment.fit is None:
        raise InputError(moment.run.obstacle or tr("There is no fit yet."))
    view = PicturesView(PRINT, is_figure=True)
    view.show_moment(moment)
    if shown and shown.isVisible():
        view.take(shown.subject)
    note = caption()
    note.setText(paragraph(*_remarks(moment)))
    with _sheet(QSize(em(52), em(37)), view, note, grows=view) as sheet:
        yield sheet


FIGURES: dict[str, Callable[[Moment], AbstractContextManager[QWidget]]] = {
    "cost": cost_figure,
    "forest": forest_figure,
    "roc": roc_figure,
}


@contextmanager
def view_figure(view: PanelView, moment: Moment) -> Iterator[QWidget]:
    """The live view, which holds the results of its analyses, restyled for an instant."""
    with ExitStack() as undo:
        undo.callback(_restyle, view, moment, view.theme, "", view.size())
        _restyle(view, _unpointed(moment), PRINT, PRINT.style_sheet(), QSize(em(40), em(23)))
        for button in filter(QWidget.isVisible, view.findChildren(QAbstractButton)):
            button.hide()
            undo.callback(button.show)
        tables = list(filter(QWidget.isVisible, view.findChildren(QTableView)))
        _lay_out(view)
        view.resize(view.width(), view.height() + _height_to_add(view, tables))
        _lay_out(view)
        yield view


def _height_to_add(view: PanelView, tables: list[QTableView]) -> int:
    """So that tables show their rows. One that stands alone gives up the room it does not need."""
    lacks = [table.verticalHeader().length() - table.viewport().height() for table in tables]
    lacks = [lack if lack <= em(1.2 * MOST_EXTRA_ROWS) else 0 for lack in lacks]
    stands_alone = len(tables) == 1 and not view.findChildren(Plot)
    return lacks[0] + 2 if stands_alone else sum(max(lack, 0) for lack in lacks)


def _restyle(view: PanelView, moment: Moment, theme: Theme, sheet: str, size: QSize) -> None:
    view.setPalette(theme.palette() if sheet else QPalette())
    view.setStyleSheet(sheet and f"{sheet} QWidget {{ color: {theme.ink}; }}")
    view.setContentsMargins(*[em(0.6) if sheet else 0] * 4)
    view.set_theme(theme)
    view.resize(size)
    view.show_moment(moment)


def _unpointed(moment: Moment) -> Moment:
    return replace(moment, viewing=replace(moment.viewing, row=None, term=None))


def _remarks(moment: Moment, how: str = "") -> list[str]:
    """A figure travels without the window, so it carries its settings and any warning."""
    label, source = Pin(moment.run, moment.step).label, moment.dataset.source
    if moment.viewing.comparison:
        text = mark("{title}. Where no title says otherwise: {settings}.")
        return [tr(text, title=source.title, settings=label), how, source.credit]
    doubtful = moment.fit and moment.fit.status not in (Status.CONVERGED, Status.MANUAL)
    verdict = str(verdict_of(moment.run)) if doubtful else ""
    return [
        tr("{title}: {settings}.", title=source.title, settings=label),
        how,
        verdict,
        source.credit,
    ]


@contextmanager
def _sheet(size: QSize, *parts: QWidget, grows: QWidget) -> Iterator[QWidget]:
    sheet = QWidget()
    sheet.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    sheet.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
    sheet.setPalette(PRINT.palette())
    sheet.setStyleSheet(PRINT.style_sheet())
    column = QVBoxLayout(sheet)
    for part in parts:
        part.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        column.addWidget(part, part is grows)
    sheet.setFixedSize(size)
    sheet.setUpdatesEnabled(False)
    sheet.show()
    _lay_out(sheet)
    try:
        yield sheet
    finally:
        sheet.hide()
        sheet.deleteLater()


def _lay_out(widget: QWidget) -> None:
    """Now, and not at the next turn of the event loop."""
    size, layout = widget.size(), widget.layout()
    for _ in range(2):  # a plot's axes ask for room only once they have their size
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        widget.resize(size)
        if layout:
            layout.activate()
