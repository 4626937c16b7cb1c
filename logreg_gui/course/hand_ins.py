"""Finding and reading the files that students hand in."""

from collections.abc import Generator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.files.saved.decoding import reading_document
from logreg_gui.files.saved.store import is_saved_work
from logreg_gui.limits import InputError
from logreg_gui.translation import tr

MOST_FILES = 5_000
_LITTER = ("__macosx", "thumbs.db", "desktop.ini")  # that archives and file managers leave
_ROOM_BYTES = 10**7  # for drawn points, sketches and replies
_BYTES_PER_VALUE = 200  # some 25 digits, in the start, the attempt and six pins


def hand_in_files(folder: Path, spare: Path | None) -> list[Path]:
    """Course sites give each student a folder, so those are searched too."""
    if not folder.is_dir():
        raise InputError(
            tr("There is no folder “{name}”. If it is an archive, unpack it.", name=folder.name)
        )
    found = list(islice(folder.rglob("*"), 4 * MOST_FILES))
    paths = [path for path in found if _is_handed_in(path, folder, spare)]
    if len(paths) > MOST_FILES or len(found) == 4 * MOST_FILES:
        message = tr(
            "“{name}” holds over {most:,} files. Choose the folder of one homework.",
            name=folder.name,
            most=MOST_FILES,
        )
        raise InputError(message)
    if not paths:
        raise InputError(
            tr("“{name}” holds no files. Choose the folder of the hand-ins.", name=folder.name)
        )
    return sorted(paths, key=lambda path: str(path).casefold())


def _is_handed_in(path: Path, folder: Path, spare: Path | None) -> bool:
    parts = path.relative_to(folder).parts
    if any(part.startswith(".") or part.casefold() in _LITTER for part in parts):
        return False
    with suppress(OSError):  # reading it will say what is wrong
        return not (path.is_dir() or (spare and path.samefile(spare)))
    return True


def reading_hand_in(path: Path, lesson: Lesson) -> Generator[float, None, Lesson]:
    if not any(is_saved_work(Path(f"any{suffix}")) for suffix in path.suffixes):
        raise InputError(tr("It is not a .logreg file. If it is an archive, unpack it."))
    _require_size(path, lesson)
    hand_in = (yield from reading_document(path)).lesson
    if hand_in is None or not hand_in.is_handout:
        raise InputError(tr("It was not made from a handout. Ask for the saved handout."))
    return hand_in


def _require_size(path: Path, lesson: Lesson) -> None:
    datasets = (scene.experiment.dataset for scene in lesson.scenes)
    values = sum(len(each) * (len(each.inputs) + 3) for each in datasets)
    most = _ROOM_BYTES + _BYTES_PER_VALUE * values
    with suppress(OSError):
        if (size := path.stat().st_size) > most:
            raise InputError(
                tr(
                    "It has {size:,.0f} MB, and this homework needs {most:,.0f} MB at most.",
                    size=size / 1e6,
                    most=most / 1e6,
                )
            )
