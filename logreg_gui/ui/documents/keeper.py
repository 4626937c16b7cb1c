"""Opening and saving, and knowing whether the present work is in a file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary, ref

from PySide6.QtCore import QObject

from logreg_gui.experiment.dataset import Dataset, Source
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.work import Work, refitting_pins
from logreg_gui.files.saved.schema import SUFFIX
from logreg_gui.files.saved.store import is_saved_work, opening_work, saving, tables_of
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.files.writing import safe_stem
from logreg_gui.ui.documents.autosave import Autosave
from logreg_gui.ui.documents.chooser import TABLES, Chooser
from logreg_gui.ui.documents.drafts import Draft, free_drafts
from logreg_gui.ui.documents.recent import note_recent
from logreg_gui.ui.importing.importer import Importer
from logreg_gui.ui.state.session import Session
from logreg_gui.worker import Job


@dataclass(frozen=True)
class Document:
    """A file of the person's, and what it held when we last read or wrote it."""

    path: Path
    changed: int | None
    # Weakly, or the document would keep its own key alive, and with it all the rows.
    experiment: Callable[[], Experiment | None]


class Keeper(QObject):
    def __init__(
        self, session: Session, importer: Importer, chooser: Chooser, snapshot: Callable[[], Work]
    ) -> None:
        super().__init__(session)
        self._session, self._importer, self._chooser = session, importer, chooser
        self._snapshot = snapshot
        self._documents: WeakKeyDictionary[Source, Document] = WeakKeyDictionary()
        self._noted = snapshot()
        self._is_untouched, self._has_warned = True, False
        self.autosave = Autosave(self, snapshot)
        self.autosave.failed.connect(session.complain)

    @property
    def document(self) -> Document | None:
        return self._documents.get(self._session.experiment.dataset.source)

    @property
    def is_saved(self) -> bool:
        return bool(self.document and self.document.experiment() == self._session.experiment)

    def choose_file(self) -> None:
        self._chooser.to_open(self.tr("Open"), f"*{SUFFIX} {TABLES}", self.open_path)

    def open_path(self, path: Path) -> None:
        self.open(TableRequest(path), {})

    def open(self, request: TableRequest, settings: Mapping[str, Any], first: bool = False) -> None:
        if is_saved_work(request.path):
            job = _with_pins(opening_work(request, settings), request.path)
            then = partial(self._opened, request.path, bool(settings), first)
            self._session.load(request.path.name, job, then)
        else:
            self._importer.open(request, settings, first)

    def restore(self, path: Path | None = None) -> bool:
        """Open a draft: the latest, at the start. Say whether there is one."""
        drafts = [Draft(path)] if path else (Draft(each.path) for each in free_drafts())
        if (draft := next(filter(Draft.claim, drafts), None)) is None:
            return False
        job = _with_pins(opening_work(TableRequest(draft.path), {}, private=True), draft.path)
        self._session.load(self.tr("your last work"), job, partial(self._restored, draft, not path))
        return True

    def save(self) -> None:
        """Asks first if the file is not as we left it: another window may have saved there."""
        document = self.document
        if document and document.changed == _changed(document.path):
            self._save_to(document.path)
        else:
            self.save_as()

    def save_as(self) -> None:
        kinds = {SUFFIX: self.tr("Logistic Lab work")}
        self._chooser.to_write(self.tr("Save"), self.stem, kinds, self._save_to)

    @property
    def title(self) -> str:
        if self.document is None:
            return self._session.experiment.dataset.source.title
        return self.document.path.name + ("" if self.is_saved else self.tr(" (changed)"))

    @property
    def stem(self) -> str:
        """A name to suggest for a file."""
        document, source = self.document, self._session.experiment.dataset.source
        is_file = isinstance(source.recipe, TableRequest)
        title = Path(source.title).stem if is_file else source.title
        return document.path.stem if document else safe_stem(title)

    def follow(self) -> None:
        """Whenever the work may have changed. The app's own start is not worth keeping."""
        work, before = self._snapshot(), self._noted
        self._is_untouched &= work.experiment == before.experiment
        if work == before or self._is_untouched:
            return
        self._noted, dataset = work, work.experiment.dataset
        if dataset.source is not before.experiment.dataset.source and not self.document:
            for path in filter(Path.is_file, tables_of(dataset)):
                note_recent(path)
        self.autosave.note(work, _is_own(dataset) and not self.is_saved)

    def may_close(self) -> bool:
        """Finishes all writing. Where work would be lost, it says so, once."""
        self.follow()
        is_safe = self._session.writer.flush() & self.autosave.flush()
        if is_safe or self._has_warned:
            return True
        self._has_warned = True
        self._session.complain(
            self.tr("Not everything could be written. Save elsewhere, or close again to lose it.")
        )
        return False

    def _opened(self, path: Path, is_varied: bool, first: bool, result: tuple[Work, int]) -> None:
        work, changed = result
        content = (lambda: None) if is_varied else ref(work.experiment)
        self._documents[work.experiment.dataset.source] = Document(path, changed, content)
        note_recent(path)
        self._session.resume(work, first)

    def _restored(self, draft: Draft, first: bool, result: tuple[Work, int]) -> None:
        self.autosave.resume(draft, result[0])
        self._session.resume(result[0], first)

    def _save_to(self, path: Path) -> None:
        work = self._snapshot()
        self._session.write(
            path.name, partial(saving, work, path), partial(self._saved, work, path)
        )

    def _saved(self, work: Work, path: Path, _: None) -> None:
        document = Document(path, _changed(path), ref(work.experiment))
        self._documents[work.experiment.dataset.source] = document
        note_recent(path)
        self._session.tell(self.tr("Saved “{}”.").format(path.name))


def _with_pins(opening: Job, path: Path) -> Job:
    changed = _changed(path)
    work = yield from opening
    return (yield from refitting_pins(work)), changed


def _changed(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


def _is_own(dataset: Dataset) -> bool:
    """Whether these rows cannot be had again from an example or a table."""
    is_table = isinstance(dataset.source.recipe, TableRequest)
    return dataset.edited or (is_table and not any(tables_of(dataset)))
