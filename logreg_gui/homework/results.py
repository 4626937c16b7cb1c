"""What a check finds."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from logreg_gui.files.lessons.folder import find_scene
from logreg_gui.homework.code import Place, Program
from logreg_gui.homework.conventions import Convention
from logreg_gui.homework.formulas import Role
from logreg_gui.homework.mistakes import Mistake
from logreg_gui.homework.readings import Reading

Status = Literal["right", "wrong", "crashed", "too_slow", "unfinished"]


@dataclass(frozen=True)
class Usage:
    """How a function is called, and where each of its results is found."""

    program: Program
    convention: Convention
    readings: dict[Role, Reading]
    penalises: bool  # whether it is meant to use λ


@dataclass(frozen=True)
class Result:
    name: str
    roles: tuple[Role, ...]  # two for a function that gives both the cost and the gradient
    place: Place
    status: Status
    message: str
    mistakes: tuple[Mistake, ...] = ()
    usage: Usage | None = field(default=None, repr=False, compare=False)

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(mistake.key for mistake in self.mistakes))

    @property
    def scene(self) -> str | None:
        """The one that explains the first mistake."""
        return self.mistakes[0].scene if self.mistakes else None

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "role": self.roles[0],
            "roles": list(self.roles),
            "file": str(self.place.path),
            "cell": self.place.cell,
            "line": self.place.line,
            "status": self.status,
            "mistakes": self.keys,
            "message": self.message,
            "scene": self.scene and _scene_json(self.scene),
        }


def _scene_json(scene: str) -> dict[str, str]:
    place = find_scene(scene)
    return {"lesson": place.file.name.removesuffix(".toml"), "title": place.title}


@dataclass(frozen=True)
class Report:
    results: tuple[Result, ...] = ()
    notes: tuple[str, ...] = ()  # on what could not be checked, and why
    files: tuple[Path, ...] = ()  # all that were read: a change to one calls for a new check

    @property
    def is_right(self) -> bool:
        return all(result.status == "right" for result in self.results)
