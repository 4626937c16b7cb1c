"""Opening and saving, and knowing whether the present work is in a file."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary, ref

from PySide6.QtCore import QObject, Signal

from logreg_gui.experiment.dataset import Dataset
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.lesson import Lesson, Place
from logreg_gui.experiment.work import Home, Work, refitting_pins
from logreg_gui.files.saved.schema import SUFFIX
from logreg_gui.files.saved.store import is_saved_work, opening_work, saving, tables_of
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.files.writing import safe_stem
from logreg_gui.model import InputError
from logreg_gui.ui.documents.autosave import Autosave
from logreg_gui.ui.documents.chooser import TABLES, Chooser
from logreg_gui.ui.documents.drafts import Draft, free_drafts
from logreg_gui.ui.documents.recent import note_recent
from logreg_gui.ui.importing.importer import Importer
from logreg_gui.ui.state.session import Session
from logreg_gui.worker import Job


@dataclass
class Document:
    """A file of the person's, and what it held when we last read or wrote it.

    Work and its versions with other columns share one.
    """

    path: Path
    changed: int | None
    # Weakly, or the document would keep its own key alive, and with it all the rows.
    content: Callable[[], Experiment | Lesson | None]


class Keeper(QObject):
    lesson_opened = Signal(object, object)  # to be begun, and the work that came with it

    def __init__(
        self, session: Session, importer: Importer, chooser: Chooser, snapshot: Callable[[], Work]
    ) -> None:
        super().__init__(session)
        self._session, self.importer, self.chooser = session, importer, chooser
        self._snapshot = snapshot
        self._documents: WeakKeyDictionary[object, Document] = WeakKeyDictionary()
        self._noted = snapshot()
        self._is_untouched, self._has_warned = True, False
        importer.file_pasted.connect(self.open_path)
        importer.revising.connect(self._hand_on)
        self.autosave = Autosave(self, lambda: self._with_home(snapshot()))
        self.autosave.failed.connect(session.complain)

    @property
    def document(self) -> Document | None:
        return self._documents.get(self._noted.identity)

    @property
    def is_saved(self) -> bool:
        home = self._with_home(self._noted).home
        return bool(home and home.is_up_to_date)

    def choose_file(self) -> None:
        self.chooser.to_open(self.tr("Open"), f"*{SUFFIX} {TABLES}", self.open_path)

    def open_path(self, path: Path) -> None:
        self.open(TableRequest(path), {})

    def open(self, request: TableRequest, settings: Mapping[str, Any], first: bool = False) -> None:
        if is_saved_work(request.path):
            self.importer.dismiss()
            then = partial(self._opened, request.path, bool(settings), first)
            self._session.load(request.path.name, _opening(request, settings), then)
        else:
            self.importer.open(request, settings, first)

    def restore(self, path: Path | None = None) -> bool:
        """Open a draft: the latest that is whole, at the start. Say whether there is one."""
        paths = [path] if path else [each.path for each in free_drafts()]
        drafts = filter(Draft.may_open, map(Draft, paths))
        if (latest := next(drafts, None)) is None:
            return False
        job = _first_whole(chain([latest], drafts))
        self._session.load(self.tr("your last work"), job, partial(self._restored, not path))
        return True

    def save(self) -> None:
        """Asks first if the file is not as we left it: another window may have saved there."""
        self.follow()
        document = self.document
        if document and document.changed and document.changed == _changed(document.path):
            self._save_to(document.path)
        else:
            self.save_as()

    def save_as(self) -> None:
        kinds = {SUFFIX: self.tr("Logistic Lab work")}
        self.chooser.to_write(self.tr("Save"), self.stem, kinds, self._save_to)

    @property
    def title(self) -> str:
        if self.document is None:
            return self._noted.title
        return self.document.path.name + ("" if self.is_saved else self.tr(" (changed)"))

    @property
    def stem(self) -> str:
        """A name to suggest for a file."""
        document, work = self.document, self._noted
        is_file = any(tables_of(work.experiment.dataset)) and not work.lesson
        title = Path(work.title).stem if is_file else work.title
        return document.path.stem if document else safe_stem(title)

    def follow(self) -> None:
        """Whenever the work may have changed. The app's own start is not worth keeping."""
        work, before = self._snapshot(), self._noted
        self._is_untouched &= work.experiment == before.experiment and not work.place
        if work == before or self._is_untouched:
            return
        self._noted, dataset = work, work.experiment.dataset
        if dataset.source is not before.experiment.dataset.source and not self.document:
            for path in filter(Path.is_file, tables_of(dataset)):
                note_recent(path)
        self._keep()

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

    def _keep(self) -> None:
        work = self._with_home(self._noted)
        is_own = _is_own(work.experiment.dataset) or bool(work.lesson and work.lesson.edited)
        self.autosave.note(work, is_own and not (self.is_saved and not work.lesson))

    def _with_home(self, work: Work) -> Work:
        if (document := self._documents.get(work.identity)) is None:
            return work
        is_up_to_date = document.content() == _content(work)
        return replace(work, home=Home(document.path, document.changed, is_up_to_date))

    def _hand_on(self, dataset: Dataset) -> None:
        if document := self._documents.get(self._session.experiment.dataset.source):
            self._documents[dataset.source] = document

    def _opened(self, path: Path, is_varied: bool, first: bool, result: tuple[Work, int]) -> None:
        work, changed = result
        is_fresh = work.lesson and work.lesson.edited  # from its author, so nobody has begun it
        if work.lesson and is_fresh:
            own, work = (
                replace(work, place=None),
                replace(work, place=Place(replace(work.lesson, edited=False))),
            )
        content = (lambda: None) if is_varied else ref(_content(work))
        self._documents[work.identity] = Document(path, changed, content)
        note_recent(path)
        self._session.resume(work, first)
        if is_fresh:
            self.lesson_opened.emit(work.lesson, own)

    def _restored(self, first: bool, result: tuple[Draft, Work, bool]) -> None:
        draft, work, is_latest = result
        if home := work.home:
            is_saved = home.is_up_to_date and home.changed == _changed(home.path)
            content = ref(_content(work)) if is_saved else lambda: None
            self._documents[work.identity] = Document(home.path, home.changed, content)
        self.autosave.resume(draft, work)
        self._session.resume(work, first)
        if not is_latest:
            text = self.tr("Your last work could not be read. This is the work before it.")
            self._session.complain(text)

    def _save_to(self, path: Path) -> None:
        work = self._snapshot()
        self._session.write(
            path.name, partial(saving, work, path), partial(self._saved, work, path)
        )

    def _saved(self, work: Work, path: Path, _: None) -> None:
        state = path, _changed(path), ref(_content(work))
        document = self._documents.setdefault(work.identity, Document(*state))
        document.path, document.changed, document.content = state
        self._is_untouched = False
        self._keep()
        note_recent(path)
        self._session.tell(self.tr("Saved “{}”.").format(path.name))


def _opening(request: TableRequest, settings: Mapping[str, Any]) -> Job:
    changed = _changed(request.path)
    work = yield from opening_work(request, settings)
    return (yield from refitting_pins(work)), changed


def _first_whole(drafts: Iterable[Draft]) -> Job:
    errors: list[InputError] = []
    for draft in drafts:
        try:
            work = yield from opening_work(TableRequest(draft.path), {}, private=True)
            return draft, (yield from refitting_pins(work)), not errors
        except InputError as error:
            errors.append(error)
            draft.release()
    raise errors[0]


def _content(work: Work) -> Experiment | Lesson:
    """What must be the same for work to count as saved. Playing a lesson is no change."""
    return work.lesson or work.experiment


def _changed(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


def _is_own(dataset: Dataset) -> bool:
    """Whether these rows cannot be had again from an example or a table."""
    is_table = isinstance(dataset.source.recipe, TableRequest)
    return dataset.edited or (is_table and not any(tables_of(dataset)))
