"""The few controls that a scene shows. They are the panel's own, on loan."""

from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from logreg_gui.experiment.documents.lesson import CONTROLS
from logreg_gui.experiment.settings import SETTINGS
from logreg_gui.ui.widgets.common import em

ORDER = dict.fromkeys([*(setting.control for setting in SETTINGS.values()), *CONTROLS])


class QuickControls(QWidget):
    def __init__(self, panel: QWidget) -> None:
        super().__init__()
        self._panel = panel
        self._loans: list[tuple[QWidget, QLayout, QWidget, bool]] = []
        self._box = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)

    def borrow(self, names: tuple[str, ...] | None, direction: QBoxLayout.Direction) -> None:
        """Those of these names. None gives them all back."""
        self._give_back()
        is_row = direction == QBoxLayout.Direction.LeftToRight
        self._box.setDirection(direction)
        self._box.setSpacing(em(1.5 if is_row else 0.3))
        self._box.setContentsMargins(em(0.8), em(0.3), em(0.8), em(0.4))
        for name in ORDER:
            if name in (names or ()) and (control := self._control(name)):
                self._take(control)
        self.setVisible(bool(self._loans))

    def _control(self, name: str) -> QWidget | None:
        found = (self._panel.findChild(QWidget, each) for each in (f"{name}Control", name))
        return next(filter(None, found), None)

    def _take(self, control: QWidget) -> None:
        section = control.parentWidget()
        home = section and section.layout()
        stand_in = QWidget()
        assert home
        self._loans.append((control, home, stand_in, control.isHidden()))
        home.replaceWidget(control, stand_in)
        self._box.addWidget(control, 1)
        control.show()

    def _give_back(self) -> None:
        while self._loans:
            control, home, stand_in, was_hidden = self._loans.pop()
            self._box.removeWidget(control)
            home.replaceWidget(stand_in, control)
            control.setHidden(was_hidden)
            stand_in.hide()
            stand_in.deleteLater()
