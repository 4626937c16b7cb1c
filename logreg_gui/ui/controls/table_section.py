"""The controls that vary what is taken from an opened table."""

from dataclasses import replace

from logreg_gui.files.tables.request import TableRequest
from logreg_gui.ui.controls.choice import Choice
from logreg_gui.ui.controls.section import Section
from logreg_gui.ui.importing.importer import Importer
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets import shortened


class TableSection(Section):
    def __init__(self, session: Session, importer: Importer) -> None:
        super().__init__(session)
        self._importer = importer
        tip = self.tr("The column to predict. Choosing another reads the table again.")
        self._target = Choice("target", self.tr("Target"), tip, {}, self._retarget)
        self.lay_out(self.tr("COLUMN TO PREDICT"), self._target)

    def show_moment(self, moment: Moment) -> None:
        source = moment.dataset.source
        self.setVisible(isinstance(source.recipe, TableRequest))
        self._target.set_entries({name: shortened(name, 40) for name in source.columns})
        self._target.show_key(moment.dataset.target)

    def _retarget(self, column: str) -> None:
        request = self.session.experiment.dataset.source.recipe
        if isinstance(request, TableRequest):
            request = replace(request, target=column, features=(), positive=None, model=None)
            self._importer.open(request, {})
