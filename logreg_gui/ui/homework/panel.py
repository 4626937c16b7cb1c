"""The panel beside the canvas, with a page for each way to check homework."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from logreg_gui.translation import tr
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.homework.code import CodeCheck
from logreg_gui.ui.homework.numbers import NumbersCheck
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.common import em, named, run_button


class HomeworkPanel(QWidget):
    closed = Signal()
    scene_wanted = Signal(object)

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        session = canvas.session
        self.setObjectName("homework")
        self.code = CodeCheck(canvas)
        self.code.scene_wanted.connect(self.scene_wanted)
        self.closed.connect(self.code.checker.end)
        self.numbers = NumbersCheck(session, canvas.theme)
        self.numbers.scene_wanted.connect(self.scene_wanted)
        self.code.numbers_wanted.connect(lambda: self.turn_to(self.numbers))
        self._tabs = tabs = named(QTabWidget(), "homeworkTabs")
        tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tabs.addTab(self.code, tr("Check my code"))
        tabs.addTab(self.numbers, tr("Check my numbers"))
        tip = tr("End the check, and bring the cost plot and the views back.")
        close = run_button("closeHomework", "✕", tip, self.closed.emit)
        close.setAccessibleName(tr("Close"))
        tabs.setCornerWidget(close)
        tabs.currentChanged.connect(lambda: self.show_moment(session.moment))
        column = QVBoxLayout(self)
        column.setContentsMargins(em(0.5), em(0.4), em(0.6), em(0.4))
        column.addWidget(tabs)

    def turn_to(self, page: QWidget) -> None:
        self._tabs.setCurrentWidget(page)
        page.setFocus()

    def take_over(self, other: "HomeworkPanel") -> None:
        """The page, and all that was typed. Code is run only when a person chooses it."""
        self.numbers.take_over(other.numbers)
        self._tabs.setCurrentIndex(other._tabs.currentIndex())

    def set_theme(self, theme: Theme) -> None:
        self.code.set_theme(theme)
        self.numbers.set_theme(theme)

    def show_moment(self, moment: Moment) -> None:
        self.code.show_moment(moment)
        self.numbers.show_moment(moment)
