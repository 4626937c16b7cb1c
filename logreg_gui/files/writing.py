"""The one way in which a file is written: whole, or not at all."""

import errno
import os
import re
import shutil
from collections.abc import Generator, Iterable
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep, time
from uuid import uuid4

from logreg_gui.limits import InputError
from logreg_gui.translation import paragraph, tr

_UNFINISHED = ".logreg-part"
_ABANDONED_S = 3600
_HELD_S = 1.0


def writing(
    path: Path, chunks: Iterable[bytes | str], spare: Iterable[Path] = ()
) -> Generator[None, None, None]:
    """Write beside `path`, then put that in its place. The files to `spare` are never replaced."""
    path = Path(os.path.realpath(path))  # so that a link stays a link
    draft = path.with_name(f".{uuid4().hex}{_UNFINISHED}")
    try:
        _check_replaceable(path, spare)
        _clear_abandoned(path.parent)
        with draft.open("xb") as file:
            if path.exists():
                with suppress(OSError):  # a USB stick may know no permissions
                    shutil.copymode(path, draft)
            for chunk in chunks:
                file.write(chunk.encode() if isinstance(chunk, str) else chunk)
                yield None
            file.flush()
            os.fsync(file.fileno())
        yield from _replacing(draft, path)
    except OSError as error:
        way_out = tr("Choose another folder or name, or close the file in other programs.")
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            way_out = tr("Make room on that disk, or choose another.")
        cause = error.strerror or error
        failure = tr("“{name}” was not written: {cause}.", name=path.name, cause=cause)
        raise InputError(paragraph(failure, way_out)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _replacing(draft: Path, path: Path) -> Generator[None, None, None]:
    """Windows refuses while a virus scanner or a sync client has either file open."""
    deadline = monotonic() + _HELD_S
    while True:
        yield None  # a write that was dropped while the disk was slow must not replace a later one
        try:
            draft.replace(path)
        except PermissionError:
            if monotonic() > deadline:
                raise
            sleep(0.02)
        else:
            return


def _check_replaceable(path: Path, spare: Iterable[Path]) -> None:
    if not path.exists():
        return
    if any(other.exists() and path.samefile(other) for other in spare):
        raise InputError(
            tr("“{name}” is where the data came from. Choose another name.", name=path.name)
        )
    if not path.is_file():
        raise InputError(
            tr("“{name}” is a folder or a device. Choose another name.", name=path.name)
        )
    if not os.access(path, os.W_OK):
        raise InputError(tr("“{name}” is read-only. Choose another name.", name=path.name))


def _clear_abandoned(folder: Path) -> None:
    """What a crash left half written."""
    with suppress(OSError):
        for path in folder.glob(f".*{_UNFINISHED}"):
            if path.stat().st_mtime < time() - _ABANDONED_S:
                path.unlink()


def safe_stem(title: str) -> str:
    """A title as the start of a file's name, on any system."""
    return re.sub(r"[^\w ().,+-]", "_", title)[:40].strip(" ._") or tr("work")
