"""Opens tables."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from logreg_gui.files.opening import open_experiment
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.model.pausing import at_once
from logreg_gui.ui.state.session import Session


class Importer(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._session = session

    def open(self, request: TableRequest, settings: Mapping[str, Any], first: bool = False) -> None:
        job = at_once(partial(open_experiment, request, settings))
        self._session.load(request.path.name, job, partial(self._session.adopt, first=first))

    def paste(self) -> None:
        self._session.complain(self.tr("Tables cannot be pasted yet."))

    def revise(self) -> None:
        self._session.complain(self.tr("Columns cannot be chosen yet."))
