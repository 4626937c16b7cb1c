"""The largest place in the window, while it holds something other than the canvas."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QVBoxLayout, QWidget

from logreg_gui.experiment.documents.display import CANVAS, FOREST, PICTURES
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.panel import ResultPanel
from logreg_gui.ui.views.view import ViewPane, pane_of
from logreg_gui.ui.widgets.common import em
from logreg_gui.ui.widgets.pane import join_tab_order

if TYPE_CHECKING:
    from logreg_gui.ui.three_d.tilter import Tilter
    from logreg_gui.ui.views.forest.view import ForestView
    from logreg_gui.ui.views.pictures.view import PicturesView


class Hero(QWidget):
    """The forest plot, the pictures, or any view of the right panel, borrowed from its tab."""

    def __init__(self, session: Session, theme: Theme, results: ResultPanel) -> None:
        super().__init__()
        self.setObjectName("hero")
        self._session, self._theme = session, theme
        self._results = results
        self.pictures: PicturesView | None = None  # made when first wanted
        self._forest: ForestView | None = None  # likewise
        self._tilter: Tilter | None = None  # likewise
        self.name = CANVAS
        self._lender: ViewPane | None = None
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(em(0.9), em(0.2), em(0.9), 0)
        self.hide()

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        for view in (self._forest, self.pictures):
            if view:
                view.set_theme(theme)

    def hold(self, name: str) -> None:
        """With a name that is no view's, such as the canvas's, it hides."""
        self.name = name
        self.hide()
        if self._lender:
            self._lender.take_back()
        self._lender = pane_of(self._results, name)
        if self._lender:
            self._lender.lend(self._column)
        elif name == FOREST:
            self.make_forest()
        elif name == PICTURES:
            self.pictures = self.pictures or self._make_pictures()
        own = {FOREST: self._forest, PICTURES: self.pictures}
        for view in filter(None, own.values()):
            view.setVisible(view is own.get(name))
        if held := self._lender.view() if self._lender else own.get(name):
            self.setFocusProxy(held)
            self.show()

    def show_moment(self, moment: Moment) -> None:
        """The right panel goes on showing it to a view that it has lent."""
        if self._forest and self._forest.isVisible():
            self._forest.show_moment(moment)
        if self.pictures and self.name == PICTURES:
            self.pictures.show_moment(moment)

    def tilt(self, moment: Moment, canvases: Sequence[Canvas]) -> None:
        """Show whatever has the middle in three dimensions, or flat, as the moment says."""
        if moment.viewing.three_d and not self._tilter:
            from logreg_gui.ui.three_d.tilter import Tilter  # which start-up does without

            self._tilter = Tilter(self._session, self._results, self)
        if self._tilter:
            self._tilter.show_moment(moment, canvases)

    def make_forest(self) -> None:
        from logreg_gui.ui.views.forest.view import ForestView  # which start-up does without

        if self._forest is None:
            self._forest = ForestView(self._session, self._theme)
            self._forest.set_theme(self._theme)
            self._column.addWidget(self._forest, 1)
            self._forest.hide()
            join_tab_order(self)

    def _make_pictures(self) -> "PicturesView":
        from logreg_gui.ui.views.pictures.view import PicturesView  # which start-up does without

        session, view = self._session, PicturesView(self._theme)
        view.class_chosen.connect(session.choose_class)
        view.transposed.connect(lambda: session.look(transposed=not session.viewing.transposed))
        self._column.addWidget(view, 1)
        return view
