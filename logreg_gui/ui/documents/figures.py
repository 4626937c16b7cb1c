"""Views laid out for a slide: on white, without buttons, and saying what they show."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLayout,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from logreg_gui.experiment.documents.display import Pin
from logreg_gui.experiment.reports.coefficients import tabulated
from logreg_gui.experiment.reports.forest import forests_of
from logreg_gui.experiment.reports.verdict import verdict_of
from logreg_gui.model import InputError, Status
from logreg_gui.translation import mark, paragraph, tr
from logreg_gui.ui.canvas.captions import how_to_read
from logreg_gui.ui.canvas.fit_plot import Pictured
from logreg_gui.ui.documents.panels import Panels, unpointed
from logreg_gui.ui.look.theme import PRINT, Theme
from logreg_gui.ui.plotting.plot import Plot
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.views.cost_plot import CostPlot
from logreg_gui.ui.views.forest.figure import ForestFigure
from logreg_gui.ui.views.forest.wording import wording_of
from logreg_gui.ui.views.metrics.roc_figure import RocFigure
from logreg_gui.ui.views.view import PanelView
from logreg_gui.ui.widgets.common import (
    caption,
    em,
    heading,
    plain_label,
    scaled_font,
)

if TYPE_CHECKING:
    from logreg_gui.ui.views.pictures.view import PicturesView

MOST_EXTRA_ROWS = 40  # by which a figure grows to show all of a table


@contextmanager
def canvas_figure(subjects: Sequence[Pictured]) -> Iterator[QWidget]:
    """One fit under its equation, or several side by side."""
    panels, moment = Panels(subjects), subjects[len(subjects) // 2].moment
    note = caption()
    note.setText(paragraph(*remarks(moment, how_to_read(moment))))
    size = QSize(em(50), em(36)) if len(subjects) == 1 else QSize(em(58), em(29))
    with sheet_of(size, panels, note, grows=panels) as sheet:
        yield sheet


@contextmanager
def cost_figure(moment: Moment, size: QSize | None = None) -> Iterator[QWidget]:
    """With a `size` it is to stand beside another figure, whose caption serves for both."""
    plot = CostPlot(PRINT)
    note = caption()
    plot.set_theme(PRINT)
    plot.show_moment(moment)
    note.setText(paragraph(*remarks(moment)) if size is None else "")
    title = heading(moment.say(tr("COST J(θ)")))
    with sheet_of(size or QSize(em(36), em(22)), title, plot, note, grows=plot) as sheet:
        yield sheet


@contextmanager
def forest_figure(moment: Moment, every_class: bool = False) -> Iterator[QWidget]:
    """Of several classes it is that of the chosen one, or of all under one another."""
    forests = list(forests_of(moment.run, moment.step))
    if not forests:
        raise InputError(moment.run.obstacle or tr("There is no fit yet."))
    chosen = range(len(forests)) if every_class else [moment.classifier]
    wording = wording_of([forests[k] for k in sorted({tabulated(moment.fit, k) for k in chosen})])
    yield ForestFigure(wording, paragraph(*remarks(moment)))


@contextmanager
def roc_figure(moment: Moment, every_class: bool = False) -> Iterator[QWidget]:
    """Of several classes it is that of the chosen one, or of all together."""
    plot = RocFigure(moment, every_class)
    note = caption()
    note.setText(paragraph(plot.remark, *remarks(moment)))
    label = plain_label(plot.heading)
    label.setFont(scaled_font(1.15, bold=True))
    label.setWordWrap(True)
    with sheet_of(QSize(em(30), em(33)), label, plot, note, grows=plot) as sheet:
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
    note.setText(paragraph(*remarks(moment)))
    with sheet_of(QSize(em(52), em(37)), view, note, grows=view) as sheet:
        yield sheet


FIGURES: dict[str, Callable[[Moment], AbstractContextManager[QWidget]]] = {
    "cost": cost_figure,
    "forest": forest_figure,
    "roc": roc_figure,
}


@contextmanager
def view_figure(view: PanelView, moment: Moment, size: QSize | None = None) -> Iterator[QWidget]:
    """The live view, which holds the results of its analyses, restyled for an instant."""
    with ExitStack() as undo:
        undo.callback(_restyle, view, moment, view.theme, "", view.size())
        size = size or QSize(em(40), em(23))
        _restyle(view, unpointed(moment), PRINT, PRINT.style_sheet(), size)
        for button in filter(QWidget.isVisible, view.findChildren(QAbstractButton)):
            button.hide()
            undo.callback(button.show)
        tables = list(filter(QWidget.isVisible, view.findChildren(QTableView)))
        lay_out(view)
        view.resize(view.width(), view.height() + _height_to_add(view, tables))
        lay_out(view)
        yield view


def _height_to_add(view: PanelView, tables: list[QTableView]) -> int:
    """So that tables show their rows. One that stands alone gives up the room it does not need."""
    lacks = [table.verticalHeader().length() - table.viewport().height() for table in tables]
    lacks = [lack if lack <= em(1.2 * MOST_EXTRA_ROWS) else 0 for lack in lacks]
    stands_alone = len(tables) == 1 and not view.findChildren(Plot)
    return lacks[0] + 2 if stands_alone else sum(max(lack, 0) for lack in lacks)


def _restyle(view: PanelView, moment: Moment, theme: Theme, sheet: str, size: QSize) -> None:
    view.setPalette(theme.palette() if sheet else QPalette())
    view.setStyleSheet(sheet and _in_ink(sheet))
    view.setContentsMargins(*[em(0.6) if sheet else 0] * 4)
    view.set_theme(theme)
    view.resize(size)
    view.show_moment(moment)


def _in_ink(style_sheet: str) -> str:
    """Under a style sheet, text would take the application's colour, which may be a light one."""
    return f"{style_sheet} QWidget {{ color: {PRINT.ink}; }}"


def is_asking(moment: Moment) -> bool:
    lesson = moment.viewing.lesson
    return bool(lesson and not lesson.revealed and (lesson.scene.answer or lesson.scene.question))


def remarks(moment: Moment, how: str = "", warns: bool = True) -> list[str]:
    """A figure travels without the window, so it carries its settings and any warning."""
    label, source = Pin(moment.run, moment.step).label, moment.dataset.source
    if is_asking(moment):  # and either might be the answer
        return [tr("{title}.", title=source.title), how, source.credit]
    if moment.viewing.comparison:
        text = mark("{title}. Where no title says otherwise: {settings}.")
        return [tr(text, title=source.title, settings=label), how, source.credit]
    doubtful = moment.fit and moment.fit.status not in (Status.CONVERGED, Status.MANUAL)
    verdict = str(verdict_of(moment.run)) if doubtful and warns else ""
    return [
        tr("{title}: {settings}.", title=source.title, settings=label),
        how,
        verdict,
        source.credit,
    ]


@contextmanager
def sheet_of(size: QSize, *parts: QWidget, grows: QWidget) -> Iterator[QWidget]:
    sheet = QWidget()
    sheet.setPalette(PRINT.palette())
    sheet.setStyleSheet(_in_ink(PRINT.style_sheet()))
    column = QVBoxLayout(sheet)
    for part in parts:
        part.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        column.addWidget(part, part is grows)
    show_unseen(sheet, size)
    lay_out(sheet)
    try:
        yield sheet
    finally:
        sheet.hide()
        sheet.deleteLater()


def show_unseen(window: QWidget, size: QSize) -> None:
    """It is laid out as if it were on the screen, and never painted there."""
    window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
    window.setUpdatesEnabled(False)
    if layout := window.layout():
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
    window.resize(size)
    window.show()


def lay_out(widget: QWidget) -> None:
    """Now, and not at the next turn of the event loop."""
    size, layout = widget.size(), widget.layout()
    for _ in range(2):  # a plot's axes ask for room only once they have their size
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        widget.resize(size)
        if layout:
            layout.activate()
