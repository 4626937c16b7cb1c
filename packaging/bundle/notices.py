"""The licence of everything that the app carries, as one text file each for its About box."""

import json
import platform
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.utils import canonicalize_name

from bundle import HERE, BuildError
from bundle.contents import libraries

# Python for Windows and macOS brings these, as files or compiled in. Linux has its own.
WITH_PYTHON = ("bzip2", "Expat", "libffi", "liblzma", "zlib")
RULE = f"\n\n{'=' * 79}\n\n"


def write_notices(folder: Path) -> None:
    folder.mkdir(parents=True)
    # PyInstaller's loader is the program that starts.
    for library in (*libraries().values(), distribution("pyinstaller")):
        write(folder, library.name, library.version, texts_of(library))
    write(folder, "Python", platform.python_version(), texts_of_python())
    if sys.platform != "linux":
        write_kept(folder, WITH_PYTHON)


def write_kept(folder: Path, names: Iterable[str]) -> None:
    """For libraries that come with no licence, and state no version."""
    for name in names:
        write(folder, name, "", _kept_texts(name))


def write(folder: Path, name: str, version: str, texts: list[str]) -> None:
    (folder / f"{name}.txt").write_text(notice(name, version, texts), encoding="utf-8")


def notice(name: str, version: str, texts: list[str]) -> str:
    if not texts:
        raise BuildError(f"{name} comes without a licence. Put its text in {HERE / 'licences'}.")
    return RULE.join([f"{name} {version}".strip(), *(text.strip("\n") for text in texts)]) + "\n"


def texts_of_python() -> list[str]:
    homes = (sysconfig.get_path("stdlib"), sys.base_prefix)  # the second on Windows
    names = ("LICENSE.txt", "LICENSE_PYTHON.txt")  # the second is conda's
    return [_read(file) for home in homes for name in names for file in Path(home).glob(name)][:1]


def texts_of(library: Distribution) -> list[str]:
    """From `licences/` those that the wheel lacks, then its own.

    Some wheels of Qt bring only its commercial licence, which is not the one that we use.
    """
    names = ("licen", "copying", "notice", "authors")
    own = [
        Path(str(file.locate()))
        for file in sorted(library.files or (), key=lambda file: len(file.parts))
        if file.parts[0].endswith(".dist-info") and file.parts[1].lower().startswith(names)
        if "commercial" not in file.name.lower()
    ]
    texts = [*_kept_texts(library.name), *map(_read, own)]
    return texts and [*texts, *_compiled_in(library)]


def _kept_texts(name: str) -> list[str]:
    pattern = f"{canonicalize_name(name.replace(' ', '-'))}.*"
    return [_read(file) for file in sorted((HERE / "licences").glob(pattern), reverse=True)]


def _compiled_in(library: Distribution) -> Iterator[str]:
    """A library in Rust lists its crates in a bill of materials."""
    for file in library.files or ():
        if file.name.endswith(".cyclonedx.json"):
            lines = [
                f"{crate['name']} {crate['version']}: {terms.get('expression')}"
                for crate in json.loads(file.read_text("utf-8"))["components"]
                for terms in crate.get("licenses", ())
            ]
            yield "\n".join(["It is built from:", "", *lines])


def _read(file: Path) -> str:
    return file.read_text("utf-8", errors="replace")
