"""Views laid out for a slide: on white, without buttons, and saying what they show."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFrame,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from logreg_gui.experiment.verdict import verdict_of
from logreg_gui.experiment.work import Edges, Pin
from logreg_gui.model import Status
from logreg_gui.ui.canvas.captions import how_to_read
from logreg_gui.ui.canvas.legend import Legend
from logreg_gui.ui.canvas.scene import Resamples
from logreg_gui.ui.canvas.scene_plot import ScenePlot
from logreg_gui.ui.plot import Plot
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.theme import PRINT, Theme
from logreg_gui.ui.views.cost_plot import CostPlot
from logreg_gui.ui.views.equation import Equation
from logreg_gui.ui.views.view import PanelView
from logreg_gui.ui.widgets import caption, em, heading

MOST_EXTRA_ROWS = 40  # by which a figure grows to show all of a table


@contextmanager
def canvas_figure(
    moment: Moment, edges: Edges | None, resamples: Resamples = (None, ())
) -> Iterator[QWidget]:
    moment = _unpointed(moment)
    equation, plot, legend = Equation(PRINT), ScenePlot(moment, PRINT), Legend(PRINT)
    equation.show_moment(moment)
    plot.set_theme(PRINT)
    plot.layers.resamples = resamples
    plot.take(moment)
    plot.show_edges(edges)
    legend.show_moment(plot.shown)
    note = caption()
    note.setText(" ".join(filter(None, _remarks(moment, how_to_read(moment)))))
    with _sheet(QSize(em(50), em(36)), equation, plot, legend, note, grows=plot) as sheet:
        yield sheet


@contextmanager
def cost_figure(moment: Moment) -> Iterator[QWidget]:
    plot, note = CostPlot(PRINT), caption()
    plot.set_theme(PRINT)
    plot.show_moment(moment)
    note.setText(" ".join(filter(None, _remarks(moment))))
    title = heading(moment.say(plot.tr("COST J(θ)")))
    with _sheet(QSize(em(36), em(22)), title, plot, note, grows=plot) as sheet:
        yield sheet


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
    doubtful = moment.fit and moment.fit.status not in (Status.CONVERGED, Status.MANUAL)
    verdict = str(verdict_of(moment.run)) if doubtful else ""
    return [f"{source.title}: {label}.", how, verdict, source.credit]


@contextmanager
def _sheet(size: QSize, *parts: QWidget, grows: QFrame) -> Iterator[QWidget]:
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
