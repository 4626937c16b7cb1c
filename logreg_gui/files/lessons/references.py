"""A scene of the app's lessons, found by its lesson's key and its own id: "sigmoid/shape"."""

import tomllib
from functools import cache
from importlib.resources.abc import Traversable
from typing import NamedTuple

from logreg_gui.files.lessons.library import lesson_files


class ScenePlace(NamedTuple):
    key: str  # of its lesson
    file: Traversable
    position: int
    title: str  # in English


def find_scene(reference: str) -> ScenePlace:
    key, _, name = reference.partition("/")
    return _places(key)[name]


@cache
def _places(key: str) -> dict[str, ScenePlace]:
    file = lesson_files()[key]
    scenes = enumerate(tomllib.loads(file.read_text("utf-8"))["scene"])
    return {s["id"]: ScenePlace(key, file, i, s["title"]) for i, s in scenes if "id" in s}
