"""A titled group of controls in the left panel."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets import em, heading


class Section(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def lay_out(self, title: str, *widgets: QWidget) -> None:
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(em(0.3))
        for widget in (heading(title), *widgets):
            column.addWidget(widget)

    def show_moment(self, moment: Moment) -> None:
        raise NotImplementedError
