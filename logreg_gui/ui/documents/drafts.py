"""The folder of autosaved work. A window holds a lock on each draft that it writes to."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QLockFile

from logreg_gui.files.saved.schema import SUFFIX
from logreg_gui.files.writing import safe_stem
from logreg_gui.ui.process.places import data_folder

MOST_OWN, MOST_OTHERS = 100, 3  # drafts whose rows are in no other file, and the rest


@dataclass(frozen=True)
class Listed:
    path: Path
    changed: float

    @property
    def title(self) -> str:
        return self.path.stem.rpartition(" ")[0]


class Draft:
    def __init__(self, path: Path) -> None:
        self.path = path
        # Qt takes over an old lock, such as a damaged one or another computer's, but never one
        # that a living process holds.
        self._lock = QLockFile(str(path.with_suffix(".lock")))

    @classmethod
    def new(cls, title: str) -> "Draft":
        return cls(_folder() / f"{safe_stem(title)} {uuid4().hex[:12]}{SUFFIX}")

    def claim(self) -> bool:
        with suppress(OSError):  # the write will say why
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        return self._lock.isLocked() or self._lock.tryLock(0)

    def may_open(self) -> bool:
        """On a full or read-only disk no lock can be made or taken over. Then a copy opens."""
        return self.claim() or not Draft.new("").claim()

    def release(self) -> None:
        self._lock.unlock()

    @property
    def is_only_copy(self) -> bool:
        return self.path.with_suffix(".own").exists()

    def mark(self, is_only_copy: bool) -> None:
        marker = self.path.with_suffix(".own")
        with suppress(OSError):
            (marker.touch if is_only_copy else marker.unlink)()

    def discard(self) -> None:
        self.mark(False)
        with suppress(OSError):
            self.path.unlink()
        self.release()


def free_drafts() -> list[Listed]:
    """Those that no window is writing to, the latest first."""
    listed = []
    for path in _folder().glob(f"*{SUFFIX}"):
        if (draft := Draft(path)).may_open():
            with suppress(OSError):
                listed.append(Listed(path, path.stat().st_mtime))
            draft.release()
    return sorted(listed, key=lambda each: -each.changed)


def drop_oldest() -> None:
    drafts = [Draft(each.path) for each in free_drafts()]
    own = [draft for draft in drafts if draft.is_only_copy]
    others = [draft for draft in drafts if draft not in own]
    for draft in filter(Draft.claim, own[MOST_OWN:] + others[MOST_OTHERS:]):
        draft.discard()


def _folder() -> Path:
    return data_folder() / "autosave"
