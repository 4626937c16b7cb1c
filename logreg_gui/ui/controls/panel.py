"""The left panel: what a person chooses."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from logreg_gui.ui.controls.sample_section import SampleSection
from logreg_gui.ui.controls.settings_sections import (
    EvaluationSection,
    ModelSection,
    TrainingSection,
)
from logreg_gui.ui.controls.table_section import TableSection
from logreg_gui.ui.controls.ways_in import WaysIn
from logreg_gui.ui.importing.importer import Importer
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import em


class ControlPanel(QWidget):
    def __init__(self, session: Session, importer: Importer, commands: Commands) -> None:
        super().__init__()
        self._sections = [
            TableSection(session, importer),
            ModelSection(session),
            TrainingSection(session),
            EvaluationSection(session),
            SampleSection(session),
        ]
        column = QVBoxLayout(self)
        column.setContentsMargins(em(0.8), em(0.7), em(0.8), 0)
        column.setSpacing(em(0.9))
        for section in self._sections:
            column.addWidget(section)
        self._ways_in = WaysIn(commands)
        column.addWidget(self._ways_in, 1)

    def show_moment(self, moment: Moment) -> None:
        for section in self._sections:
            section.show_moment(moment)
        self._ways_in.show_moment(moment)
