"""The folder of autosaved work. A window holds a lock on each draft that it writes to."""

import hashlib
import os
import time
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QLockFile

from logreg_gui.files.saved.schema import SUFFIX
from logreg_gui.files.writing import safe_stem
from logreg_gui.ui.process.places import data_folder


class Worth(Enum):
    """What would be lost with a draft. The value is the suffix of an empty file beside it."""

    DATA = ".own"  # rows or scenes that are in no other file
    NOTHING = ".unchanged"
    SETTINGS = ".none"  # which has no such file


MOST_KEPT = {Worth.DATA: 100, Worth.SETTINGS: 50, Worth.NOTHING: 3}


@dataclass(frozen=True)
class ListedDraft:
    path: Path
    changed: float

    @property
    def title(self) -> str:
        return self.path.stem.rpartition(" ")[0]


class Draft:
    """Its name is a title, then the origin of its lesson if there is one, then a random part."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Qt takes over an old lock, such as a damaged one or another computer's, but never one
        # that a living process holds.
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._released_at: int | None = None  # when the file had last changed by then

    @classmethod
    def new(cls, title: str, origin: str = "") -> "Draft":
        tag = f"{origin}-" * bool(origin) + uuid4().hex[:12]
        return cls(_folder() / f"{safe_stem(title)} {tag}{SUFFIX}")

    @property
    def origin(self) -> str:
        return self.path.stem.rpartition(" ")[2].rpartition("-")[0]

    def is_named(self, title: str, origin: str) -> bool:
        return (self.path.stem.rpartition(" ")[0], self.origin) == (safe_stem(title), origin)

    def is_overtaken_by(self, other: "Draft") -> bool:
        """Whether `other` was written after this window had let go of this one."""
        return not self._lock.isLocked() and (modified(other.path) or 0) > (self._released_at or 0)

    def claim(self) -> bool:
        try:
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        except OSError:  # the write will say why
            return False
        return self._lock.isLocked() or self._lock.tryLock(0)

    def reclaim(self) -> bool:
        """Unless another window has it now, or has written to it since this one let go."""
        is_unchanged = self._lock.isLocked() or modified(self.path) in (self._released_at, None)
        return is_unchanged and self.claim()

    def may_open(self) -> bool:
        """On a full or read-only disk no lock can be made or taken over. Then a copy opens."""
        return self.claim() or not Draft.new("").claim()

    def release(self) -> None:
        if self._lock.isLocked():
            self._released_at = modified(self.path)
            self._lock.unlock()

    @property
    def worth(self) -> Worth:
        marked = (each for each in Worth if self.path.with_suffix(each.value).exists())
        return next(marked, Worth.SETTINGS)

    def mark(self, worth: Worth) -> None:
        for each in (Worth.DATA, Worth.NOTHING):
            marker = self.path.with_suffix(each.value)
            with suppress(OSError):
                (marker.touch if each is worth else marker.unlink)()

    def stamp(self) -> None:
        """The latest draft opens at the start, and a system's own stamps can be too coarse."""
        with suppress(OSError):
            os.utime(self.path, ns=(time.time_ns(),) * 2)

    def discard(self) -> None:
        self.mark(Worth.SETTINGS)
        with suppress(OSError):
            self.path.unlink()
        self.release()


def origin_of(lesson: str | Path) -> str:
    """Stands for one of the app's lessons, given its key, or for a lesson's file."""
    name = os.path.realpath(lesson) if isinstance(lesson, Path) else lesson
    return hashlib.sha256(os.fsencode(name)).hexdigest()[:10]


def modified(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


def free_drafts() -> list[ListedDraft]:
    """Those that no window is writing to, the latest first."""
    listed = []
    for path in _folder().glob(f"*{SUFFIX}"):
        if (draft := Draft(path)).may_open():
            with suppress(OSError):
                listed.append(ListedDraft(path, path.stat().st_mtime))
            draft.release()
    return sorted(listed, key=lambda each: -each.changed)


def drop_oldest() -> None:
    drafts = [Draft(each.path) for each in free_drafts()]
    worths = [draft.worth for draft in drafts]
    for worth, most in MOST_KEPT.items():
        alike = [draft for draft, each in zip(drafts, worths, strict=True) if each is worth]
        for draft in filter(Draft.claim, alike[most:]):
            draft.discard()


def _folder() -> Path:
    return data_folder() / "autosave"
