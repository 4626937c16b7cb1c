"""Opens tables, at once or through the preview, and changes the roles of their columns."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from logreg_gui.experiment.data import edits
from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.files.opening import (
    can_revert,
    experiment_of,
    has_only_additions,
    previewed,
    revised,
)
from logreg_gui.files.tables.preview.proposal import Proposal
from logreg_gui.files.tables.progress import Reading, in_steps
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.translation import tr
from logreg_gui.ui.state.file_jobs import FileJobs
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.term_menus import Chosen

if TYPE_CHECKING:
    from logreg_gui.ui.importing.preview import Preview


class Importer(QObject):
    file_pasted = Signal(object)  # a path, of a table or of saved work
    opened = Signal(object, bool)  # an experiment, and whether it is the window's first

    def __init__(self, window: QWidget, session: Session, files: FileJobs) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._files = files
        self._preview: Preview | None = None  # made when it is first needed

    def open(self, request: TableRequest, settings: Mapping[str, Any], first: bool = False) -> None:
        self.dismiss()
        then = partial(self._opened, settings, first)
        self._files.read(request.path.name, in_steps(_opening(request)), then)

    def paste(self) -> None:
        """Cells from a spreadsheet, or a file from a file manager."""
        data = QApplication.clipboard().mimeData()
        paths = [url.toLocalFile() for url in data.urls() if url.isLocalFile()] if data else []
        text = data.text() if data else ""
        if paths:
            self.file_pasted.emit(Path(paths[0]))
        elif re.search(r"[\r\n]\s*\S", text):
            self.open(TableRequest(Path(tr("Pasted cells")), content=text), {})
        else:
            self._session.notices.complain(
                tr("The clipboard holds no table. Copy two or more rows of cells first.")
            )

    def revise(self) -> None:
        self._read_again(None, self._offer)

    def retarget(self, column: str) -> None:
        """Asks only where that fails, would drop edits, or the file is not what it was."""
        self._read_again(column, self._offer)

    def revert(self) -> None:
        """Drop the edits of a table's rows. Rows that were only added need no file for that."""
        dataset = self._session.experiment.dataset
        if not can_revert(dataset):
            return
        if has_only_additions(dataset):
            self._session.edit_data(tr("Revert to the table"), edits.without_added)
        else:
            self._read_again(None, self._offer_to_revert, files_rows=True)

    def dismiss(self) -> None:
        """Close the preview, if it is open."""
        if self._preview:
            self._preview.reject()

    def _opened(self, settings: Mapping[str, Any], first: bool, result: Dataset | Proposal) -> None:
        def accept(dataset: Dataset, request: TableRequest, terms: Chosen) -> None:
            with self._session.notices.refusals():
                self.opened.emit(previewed(dataset, request, {**settings, **terms}), first)

        if isinstance(result, Dataset):
            with self._session.notices.refusals():
                self.opened.emit(experiment_of(result, settings), first)
        elif self._session.viewing.presenting and result.dataset is not None:
            accept(result.dataset, result.request, {})  # no dialog may open, so the guess must do
        else:
            if not result.is_in_doubt:
                self._session.notices.complain(result.problem or result.caution)
            self._show(result, None, accept, given=settings)

    def _read_again(
        self,
        target: str | None,
        then: Callable[[Dataset, str | None, Proposal], None],
        files_rows: bool = False,
    ) -> None:
        self.dismiss()
        present = self._session.experiment.dataset
        job = in_steps(_revising(present, target, files_rows))
        self._files.read(present.source.title, job, partial(then, present, target))

    def _offer(self, present: Dataset, target: str | None, proposal: Proposal) -> None:
        is_safe = self._is_safe(present, proposal) and not proposal.drops_edits
        if proposal.dataset is not None and proposal.request.target == target and is_safe:
            self._apply(proposal.dataset, proposal.request, {})
        else:
            self._show(proposal, present, self._apply)

    def _offer_to_revert(self, present: Dataset, _: str | None, proposal: Proposal) -> None:
        dataset = proposal.dataset
        if dataset is None or not self._is_safe(present, proposal):
            return self._offer_files_rows(present, None, proposal)
        if len(dataset) == present.source.rows:  # so that pins and the frame stay
            dataset = replace(dataset, source=present.source)
        return self._session.edit(tr("Revert to the table"), partial(revised, dataset=dataset))

    def _offer_files_rows(self, present: Dataset, _: str | None, proposal: Proposal) -> None:
        self._show(proposal, present, self._apply, keeps_edits=False)

    def _is_safe(self, present: Dataset, proposal: Proposal) -> bool:
        return present is self._session.experiment.dataset and not proposal.file_differs

    def _apply(self, dataset: Dataset, _: TableRequest, terms: Chosen) -> None:
        self._session.edit(tr("Choose columns"), lambda e: revised(e, dataset).with_given(terms))

    def _show(
        self,
        proposal: Proposal,
        present: Dataset | None,
        then: "Preview.Then",
        keeps_edits: bool = True,
        given: Mapping[str, Any] | None = None,
    ) -> None:
        if self._session.viewing.presenting and proposal.problem:
            self._session.notices.complain(proposal.problem)
        elif self._session.may_ask():
            if self._preview is None:
                from logreg_gui.ui.importing.preview import Preview  # which start-up does without

                self._preview = Preview(self._window, self._session)
                self._preview.file_wanted.connect(
                    lambda target: self._read_again(target, self._offer_files_rows, files_rows=True)
                )
            if given is None:
                self._preview.terms.begin(self._session.experiment.term_choices, in_use=True)
            else:
                self._preview.terms.begin(given)
            self._preview.present(proposal, present, then, keeps_edits)


# pandas is slow to import, and a generator does so on the worker.
def _opening(request: TableRequest) -> Reading[Dataset | Proposal]:
    from logreg_gui.files.tables.preview.proposing import opening

    return (yield from opening(request))


def _revising(present: Dataset, target: str | None, files_rows: bool) -> Reading[Proposal]:
    from logreg_gui.files.tables.preview.proposing import rereading, revising

    return (yield from (rereading if files_rows else revising)(present, target))
