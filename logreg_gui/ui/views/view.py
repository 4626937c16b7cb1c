"""What the views in the right panel have in common."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QTabWidget, QVBoxLayout, QWidget

from logreg_gui.translation import mark, tr
from logreg_gui.ui.jobs.query import AFTER_THE_BOUNDARY_MS, Query
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import Plot
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import (
    caption,
    fix_lines,
    keep_room_when_hidden,
    named,
    shortened,
    small_button,
    stacked,
)
from logreg_gui.ui.widgets.pane import Pane
from logreg_gui.worker import Job


class PanelView(QWidget):
    """A view computes and draws only while it can be seen."""

    name: ClassVar[str]
    title: ClassVar[str]  # translated where it is shown

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self.session = session
        self.theme = theme
        self.caption = caption(f"{self.name}Caption")
        self.setObjectName(f"{self.name}View")

    def show_moment(self, moment: Moment) -> None:
        raise NotImplementedError

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        for plot in self.findChildren(Plot):
            plot.set_theme(theme)

    def showEvent(self, event: QShowEvent) -> None:
        self.show_moment(self.session.moment)


def classifier_note(moment: Moment) -> str:
    """Where there are several, the sentence that names the classifier shown."""
    if not moment.is_multiclass:
        return ""
    name = shortened(moment.run.positives[moment.classifier].name, 14)
    message = mark("“{name}” against the rest.")
    return tr(message if moment.is_one_vs_all else mark("The weights of “{name}”."), name=name)


def objective_note(moment: Moment) -> str:
    """The same for a view of J, which the classes of a joint fit share."""
    return classifier_note(moment) if moment.is_one_vs_all else ""


class AnalysisView(PanelView):
    """A view of work that is done on a worker. It draws as that goes, and can be cancelled."""

    wait: ClassVar[int] = AFTER_THE_BOUNDARY_MS
    caption_lines: ClassVar[int] = 3

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__(session, theme)
        self.query = session.enlist(Query(self, self.wait))
        self.query.updated.connect(self.refresh)
        self._button = small_button(f"{self.name}Cancel", tr("Cancel"))
        self._button.clicked.connect(self._cancel_or_resume)
        if self.wait:
            keep_room_when_hidden(self._button)
            session.data_changed.connect(self._give_way)
        fix_lines(self.caption, self.caption_lines)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)

    def question(self, moment: Moment) -> tuple[object, Callable[[], Job]]:
        """A value that differs whenever the answer would, and the work that finds the answer."""
        raise NotImplementedError

    def show_answer(self, moment: Moment) -> str:
        """Draw `query.result`, which may be None, and give the caption."""
        raise NotImplementedError

    def lay_out(self, *parts: QWidget | QLayout, grows: object) -> None:
        footer = stacked(QHBoxLayout, self.caption, self._button, grows=self.caption)
        self.setLayout(stacked(QVBoxLayout, *parts, footer, grows=grows))

    def show_moment(self, moment: Moment) -> None:
        self.query.ask(*self.question(moment))
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.query.rest()

    def refresh(self) -> None:
        query = self.query
        text = self.show_answer(self.session.moment)
        self.caption.setText(tr("Cancelled.") if query.cancelled else query.error or text)
        self._button.setText(tr("Run") if query.cancelled else tr("Cancel"))
        self._button.setVisible(bool(self.wait) and (query.busy or query.cancelled))

    def _give_way(self) -> None:
        """Work on the old data would only slow the fit of the new."""
        if self.query.busy:
            self.query.restart()

    def _cancel_or_resume(self) -> None:
        if self.query.cancelled:
            self.query.restart()
            self.refresh()
        else:
            self.query.cancel()


class ViewPane(Pane):
    """A view's tab. It makes the view when first needed, and says when that is the hero."""

    def __init__(self, kind: type[PanelView], session: Session, theme: Theme) -> None:
        super().__init__()
        self.kind = kind
        self._session, self._theme = session, theme
        self._view: PanelView | None = None

    def view(self) -> PanelView:
        if self._view is None:
            self._view = self.kind(self._session, self._theme)
            self._view.set_theme(self._theme)
            self.hold(self._view)
        return self._view

    def lend(self, layout: QBoxLayout) -> None:
        """The view stands elsewhere for a while."""
        layout.addWidget(self.view(), 1)
        self.view().show()

    def take_back(self) -> None:
        self.hold(self.view())

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        if self._view:
            self._view.set_theme(theme)

    def show_moment(self, moment: Moment) -> None:
        if self._view and self._view.isVisible():
            self._view.show_moment(moment)

    def minimumSizeHint(self) -> QSize:
        """One that is out of sight takes no height from the cost plot."""
        least = super().minimumSizeHint()
        return least if self.isVisible() else QSize(least.width(), 0)

    def showEvent(self, event: QShowEvent) -> None:
        self.view()
        self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.is_lent:
            with QPainter(self) as painter:
                painter.setPen(self.palette().placeholderText().color())
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(
                    self.rect(), flags, tr("This view is in the middle of the window.")
                )


Page = type[PanelView] | tuple[str, Sequence[type[PanelView]]]


def open_pane(panel: QWidget) -> ViewPane:
    """The one on top of the panel's tabs."""
    page = panel.findChild(QTabWidget, "tabs") or panel
    while isinstance(page, QTabWidget):
        page = page.currentWidget()
    assert isinstance(page, ViewPane)
    return page


def pane_of(panel: QWidget, name: str) -> ViewPane | None:
    """The page of the view of this name, which may have lent it."""
    return next((pane for pane in panel.findChildren(ViewPane) if pane.kind.name == name), None)


def all_views(panel: QWidget) -> list[PanelView]:
    """This makes those that have not been needed yet."""
    return [pane.view() for pane in panel.findChildren(ViewPane)]


def reveal(panel: QWidget, name: str) -> None:
    """Bring the view of this name to the top, if there is one."""
    pane = pane_of(panel, name)
    for tabs in panel.findChildren(QTabWidget):
        for index in range(tabs.count()):
            if pane and (page := tabs.widget(index)) and page.isAncestorOf(pane):
                tabs.setCurrentIndex(index)


def tabs_of(name: str, pages: Sequence[Page], session: Session, theme: Theme) -> QTabWidget:
    """A tab for each view, or for each titled group of views."""
    tabs = named(QTabWidget(), name)
    tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
    for page in pages:
        if isinstance(page, tuple):
            inner = tabs_of(f"{page[0].lower()}Tabs", page[1], session, theme)
            for widget in (inner, inner.tabBar()):
                widget.setProperty("role", "inner")
            tabs.addTab(inner, tr(page[0]))
        else:
            tabs.addTab(ViewPane(page, session, theme), tr(page.title))
    return tabs
