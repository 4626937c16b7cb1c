"""The right of the window: the results or, in their place, the check of a student's homework."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.classroom.player import LessonPlayer
from logreg_gui.ui.documents.opener import Opener
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.common import em, named, stacked

if TYPE_CHECKING:
    from logreg_gui.ui.homework.panel import HomeworkPanel


class Side(QWidget):
    """The check steps aside for a presentation, and for a lesson that is begun after it."""

    def __init__(self, canvas: Canvas, opener: Opener, player: LessonPlayer) -> None:
        super().__init__()
        self._canvas = canvas
        self._opener = opener
        self._player = player
        self.column = stacked(QVBoxLayout)  # for the results
        self._results = named(QWidget(), "sideColumn")
        self._results.setLayout(self.column)
        self._row = stacked(QHBoxLayout, self._results)
        self.setLayout(self._row)
        self._homework: HomeworkPanel | None = None
        self._is_checking = False
        self._gives_way = False
        opener.lesson_begun.connect(self._give_way)

    def check_code(self) -> None:
        panel = self._open_homework()
        panel.turn_to(panel.code)

    def check_numbers(self) -> None:
        panel = self._open_homework()
        panel.turn_to(panel.numbers)

    def take_over(self, other: "Side") -> None:
        """The check that a closed window had."""
        if other._homework:
            self._made_homework().take_over(other._homework)
            self._is_checking, self._gives_way = other._is_checking, other._gives_way
            self.show_moment(self._canvas.session.moment)

    def set_theme(self, theme: Theme) -> None:
        if self._homework:
            self._homework.set_theme(theme)

    def show_moment(self, moment: Moment) -> None:
        if self._homework is None:
            return
        viewing = self._canvas.session.viewing
        self._gives_way &= viewing.lesson is not None
        shown = self._is_checking and not (
            self._gives_way or viewing.presenting or viewing.is_staged
        )
        if not shown and self._homework.isAncestorOf(self.window().focusWidget()):
            self._canvas.setFocus()  # or Qt would pass it to a field, which would swallow the keys
        self._results.setVisible(not shown)
        self._homework.setVisible(shown)
        self._homework.show_moment(moment)

    def _open_homework(self) -> "HomeworkPanel":
        session, panel = self._canvas.session, self._made_homework()
        self._is_checking, self._gives_way = True, False
        session.look(comparison=None, shows_all=True)
        self.show_moment(session.moment)
        return panel

    def _made_homework(self) -> "HomeworkPanel":
        if self._homework is None:
            from logreg_gui.ui.homework.panel import HomeworkPanel
            from logreg_gui.ui.homework.scenes import open_scene

            self._homework = HomeworkPanel(self._canvas)
            self._homework.setMinimumWidth(em(23.5))
            self._homework.closed.connect(self._close_homework)
            self._homework.scene_wanted.connect(
                partial(open_scene, self._canvas.session, self._opener, self._player)
            )
            self._row.addWidget(self._homework)
        return self._homework

    def _give_way(self) -> None:
        self._gives_way = True

    def _close_homework(self) -> None:
        self._is_checking = False
        self.show_moment(self._canvas.session.moment)
