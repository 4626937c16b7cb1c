"""The preview's choices of the files that come with a table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QWidget

from logreg_gui.files.tables.preview.proposal import Proposal
from logreg_gui.files.tables.request import TableRequest, without_roles
from logreg_gui.translation import tr, without_mnemonic
from logreg_gui.ui.importing.chooser import TABLES, Chooser
from logreg_gui.ui.widgets.choice import Choice
from logreg_gui.ui.widgets.common import em, plain_label, shortened, stacked

# Keys of entries. That of a sheet is its name.
_NONE, _FILE, _BROWSE = "", "\0file", "\0browse"


class PartsBar(QWidget):
    Change = Callable[[TableRequest], TableRequest]

    def __init__(self, chooser: Chooser, change: Callable[[Change], None]) -> None:
        super().__init__()
        self._chooser = chooser
        self._change = change
        self._proposal: Proposal
        self._parts: dict[str, tuple[QWidget, Choice]] = {}
        texts = {
            "labels": (tr("&Labels"), tr("Where the target is: in this table, or in a file.")),
            "test": (tr("Held-&out set"), tr("Rows that are never trained on, to test the fit.")),
            "test_labels": (tr("Its la&bels"), tr("Where the target of the held-out set is.")),
        }
        row = stacked(QHBoxLayout)
        row.setSpacing(em(0.9))
        for field, (title, tip) in texts.items():
            name = "preview" + field.title().replace("_", "")
            choice = Choice(name, without_mnemonic(title), tip, {}, partial(self._chosen, field))
            choice.setMinimumWidth(em(10))
            label = plain_label(title)
            label.setBuddy(choice)
            part = QWidget()
            part.setLayout(stacked(QHBoxLayout, label, choice))
            row.addWidget(part)
            self._parts[field] = part, choice
        row.addStretch()
        self.setLayout(row)

    def show_proposal(self, proposal: Proposal) -> None:
        self._proposal = proposal
        request, summary = proposal.request, proposal.summary
        self.setVisible(request.content is None and not (summary and summary.is_from_dataset))
        for field in ("labels", "test_labels"):
            self._offer(field, {_NONE: tr("In the table")}, _NONE)
        read = proposal.file_format
        sheets = {name: shortened(name, 30) for name in read.sheets if name != read.sheet}
        held_out = summary and summary.table.held_out
        sheet = held_out.title if held_out else request.test_sheet or _NONE
        self._offer("test", {_NONE: tr("None")} | sheets, sheet)
        has_own = bool(request.test or request.test_sheet)
        self._parts["test_labels"][0].setVisible(
            has_own and bool(request.labels or request.test_labels)
        )

    def _offer(self, field: str, entries: dict[str, str], otherwise: str) -> None:
        path: Path | None = getattr(self._proposal.request, field)
        if path:
            entries[_FILE] = shortened(path.name, 30)
        choice = self._parts[field][1]
        choice.set_entries(entries | {_BROWSE: tr("Choose a file…")})
        choice.show_key(_FILE if path else otherwise)

    def _chosen(self, field: str, key: str) -> None:
        if key == _BROWSE:
            self.show_proposal(self._proposal)  # the dialog may be cancelled
            title = self._parts[field][1].accessibleName()
            self._chooser.to_open(title, TABLES, partial(self._set, field, _NONE))
        else:
            self._set(field, key, getattr(self._proposal.request, field) if key == _FILE else None)

    def _set(self, field: str, sheet: str, path: Path | None) -> None:
        if field == "labels":  # which brings another target
            self._change(lambda request: replace(without_roles(request), labels=path))
        elif field == "test":
            sheet = "" if path else sheet
            self._change(partial(replace, test=path, test_sheet=sheet, test_labels=None))
        else:
            self._change(partial(replace, test_labels=path))
