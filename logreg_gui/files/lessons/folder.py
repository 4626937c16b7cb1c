"""The app's lessons and their scenes: where they are, and their words in the chosen language."""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

from logreg_gui.translation import tr

_FOLDER = files("logreg_gui.resources") / "lessons"
_TEXTS = ("title", "note", "answer", "done", "derivation", "speaker_note", "choices", "recap")
_NAMES = ("inputs", "target", "classes")


class ScenePlace(NamedTuple):
    key: str  # of its lesson
    file: Traversable
    position: int
    title: str  # in English


def lesson_files() -> dict[str, Traversable]:
    """By key, in order: "03-boundaries.toml" has the key "boundaries"."""
    found = sorted(_FOLDER.iterdir(), key=lambda f: f.name)
    lessons = (file for file in found if file.name.endswith(".toml"))
    return {file.name.removesuffix(".toml").lstrip("0123456789-"): file for file in lessons}


def number_of(file: Traversable) -> int | None:
    """Its place in the course. A deck has none."""
    number = file.name.partition("-")[0]
    return int(number) if number.isdecimal() else None


def title_of(file: Traversable) -> str:
    """Without parsing the rest, since the menu needs them all at the start."""
    try:
        return str(tables_in(file, file.read_text("utf-8").partition("\n[")[0])["title"])
    except (ValueError, KeyError):
        return file.name  # opening it will say what is wrong


def tables_in(file: Traversable, text: str) -> Any:
    """The app's own lessons are translated. A person's text stays as it was written."""
    return translated(tomllib.loads(text), tr if file in _FOLDER.iterdir() else str)


def translated(value: Any, translate: Callable[[str], object], key: str = "") -> Any:
    """Of a lesson's file or any part of it. Each text is put on one line first."""
    if isinstance(value, dict):
        return {name: translated(part, translate, name) for name, part in value.items()}
    if isinstance(value, list):
        return [translated(part, translate, key) for part in value]
    if key in _TEXTS + _NAMES and isinstance(value, str):
        return translate(" ".join(value.split()))
    return value


def find_scene(reference: str) -> ScenePlace:
    """By its lesson's key and its own id: "sigmoid/shape"."""
    key, _, name = reference.partition("/")
    return _places(key)[name]


@cache
def _places(key: str) -> dict[str, ScenePlace]:
    file = lesson_files()[key]
    scenes = enumerate(tomllib.loads(file.read_text("utf-8"))["scene"])
    return {s["id"]: ScenePlace(key, file, i, s["title"]) for i, s in scenes if "id" in s}
