"""Asking for a file, without blocking the window."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from logreg_gui.files.tables.request import SUFFIXES
from logreg_gui.translation import mark, tr
from logreg_gui.ui.process.places import preferences
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import named

TABLES = " ".join(f"*{suffix}" for suffix in SUFFIXES)


class Chooser:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window = window
        self._session = session

    def to_open(self, title: str, patterns: str, then: Callable[[Path], None]) -> None:
        if not self._session.may_ask():
            return
        kinds = [tr("What can be opened") + f" ({patterns})", tr("All files") + " (*)"]
        dialog = self._dialog(title, kinds)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: then(_noted(Path(name))))
        dialog.open()

    def to_open_folder(self, title: str, then: Callable[[Path], None]) -> None:
        if not self._session.may_ask():
            return
        dialog = self._dialog(title, [])
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.fileSelected.connect(lambda name: then(_noted(Path(name))))
        dialog.open()

    def to_write(
        self, title: str, stem: str, kinds: Mapping[str, str], then: Callable[[Path], None]
    ) -> None:
        """`kinds` has the title of each suffix. The path that is handed on has one of them."""
        if not self._session.may_ask():
            return
        suffixes = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
        dialog = self._dialog(title, list(suffixes))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(next(iter(kinds)))
        dialog.selectFile(stem + next(iter(kinds)))
        dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(suffixes[kind]))

        def chosen(name: str) -> None:
            path = _noted(Path(name))
            if path.suffix.lower() not in kinds:
                path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
                if path.exists():  # and the dialog has not asked whether to replace it
                    text = mark("“{name}” exists already. Choose it in full, or another name.")
                    return self._session.notices.complain(tr(text, name=path.name))
            return then(path)

        dialog.fileSelected.connect(chosen)
        dialog.open()

    def _dialog(self, title: str, kinds: list[str]) -> QFileDialog:
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        folder = preferences().value("folder", QStandardPaths.writableLocation(documents))
        dialog = named(QFileDialog(self._window, title, str(folder)), "fileDialog")
        dialog.setNameFilters(kinds)
        # Qt's own catalogues lack these two.
        dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("&Look in:"))
        dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of &type:"))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return dialog


def _noted(path: Path) -> Path:
    preferences().setValue("folder", str(path.parent))
    return path
