"""What a person asks of a table. Cheap to import, unlike the code that reads one."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class TableRequest:
    """A file, how to read it, and the roles of its columns. What is not given is guessed.

    A column is named by its header or, failing that, by its position from 1.
    """

    path: Path
    target: str | None = None
    features: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    positive: str | None = None
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    model: str | None = None  # "logistic", "logistic-squared" or "linear"
