"""Write the template of every message, from which a translation starts."""

import argparse
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from logreg_gui import __version__

ROOT = Path(__file__).resolve().parents[1]
KEYWORDS = {"tr": None, "mark": None, "plural": (1, 2)}
LESSON_TEXTS = ("title", "note", "answer", "done", "derivation", "speaker_note", "recap")


def template() -> Catalog:
    catalogue = Catalog(project="Logistic Lab", version=__version__, header_comment="")
    for path in sorted(ROOT.glob("logreg_gui/**/*.py")):
        for line, message, *_ in extract_from_file("python", path, KEYWORDS):
            catalogue.add(message, locations=[(path.relative_to(ROOT).as_posix(), line)])
    for path in sorted(ROOT.glob("resources/lessons/*.toml")):
        for text in filter(None, _texts(tomllib.loads(path.read_text("utf-8")))):
            entry = catalogue.add(text, locations=[(path.relative_to(ROOT).as_posix(), 0)])
            entry.flags.discard("python-brace-format")  # its braces are LaTeX's
    for entry in catalogue:
        entry.flags.discard("python-format")  # Babel takes "90 % of" for a field
    return catalogue


def _texts(table: dict[str, Any]) -> Iterator[str]:
    """At any depth, and on one line, as the reader of lessons asks for them."""
    for key, value in table.items():
        for part in value if isinstance(value, list) else [value]:
            if isinstance(part, dict):
                yield from _texts(part)
            elif key in LESSON_TEXTS:
                yield " ".join(part.split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", nargs="?", type=Path, default=Path("build/messages.pot"))
    out = parser.parse_args().out
    out.parent.mkdir(parents=True, exist_ok=True)
    catalogue = template()
    with out.open("wb") as file:
        write_po(file, catalogue)
    print(f"Wrote {len(catalogue):,} messages to {out}.")


if __name__ == "__main__":
    main()
