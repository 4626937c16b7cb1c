"""Bring each language's catalogues up to date, and list what is left to translate."""

import argparse
import hashlib
import io
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from typing import Any

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from logreg_gui.catalogues import languages
from logreg_gui.files.lessons.folder import translated

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "resources/languages"
KEYWORDS: dict[str, Any] = {"tr": None, "mark": None, "plural": (1, 2), "tr_in": ((1, "c"), 2)}
FORMULA = r"\$\$[^$]+\$\$|\$[^$]+\$"
UNUSED_HEADERS = r'(?m)^"(Project|Report|POT?|Last|Language|Generated)-[\w-]+: .*\n'


def templates() -> dict[str, Catalog]:
    """By the name of their file. A text that the code and a lesson share is the code's."""
    code, lessons = Catalog(), Catalog()
    for path in sorted(ROOT.glob("logreg_gui/**/*.py")):
        for _, message, _, context in extract_from_file("python", path, KEYWORDS):
            _add(code, message, path, context)
    for path in sorted(ROOT.glob("resources/lessons/*.toml")):
        for text in _texts(tomllib.loads(path.read_text("utf-8"))):
            if text not in code:
                _add(lessons, text, path)
    return {"code.po": code, "lessons.po": lessons}


def _texts(lesson: dict[str, Any]) -> list[str]:
    """Those that the reader of lessons asks for, less bare formulas, numbers and symbols."""
    texts: list[str] = []
    translated(lesson, texts.append)
    return [t for t in texts if r"\text{" in t or re.search("[A-Za-z]{2}", re.sub(FORMULA, "", t))]


def _add(
    catalogue: Catalog, text: str | tuple[str, ...], path: Path, context: str | None = None
) -> None:
    catalogue.add(text, context=context, locations=[(path.relative_to(ROOT).as_posix(), 0)])


def catalogue_in(path: Path) -> Catalog:
    if not path.exists():
        return Catalog(path.parent.name, header_comment="", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(path: Path, template: Catalog) -> None:
    """A text whose English has changed keeps its translation, marked fuzzy, which is not shown."""
    catalogue = catalogue_in(path)
    for entry in template:
        if (old := catalogue.get(entry.id, entry.context)) and entry.id and old.id != entry.id:
            old.flags.add("fuzzy")  # only its plural has changed
    catalogue.update(template)
    for entry in catalogue:
        entry.flags &= {"fuzzy"}  # Babel takes "90 % of" and LaTeX's braces for fields
    buffer = io.BytesIO()
    write_po(buffer, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    text = re.sub(UNUSED_HEADERS, "", buffer.getvalue().decode())
    path.write_text(text.strip() + "\n", "utf-8", newline="\n")


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    for entry in template:
        if entry.id and (fault := fault_of(entry, catalogue.get(entry.id, entry.context))):
            yield f"{fault}: {_forms(entry.id)[0]}"


def fault_of(english: Message, entry: Message | None) -> str:
    if entry is None or not all(forms := _forms(entry.string or "")):
        return "missing"
    if entry.fuzzy or _forms(entry.id) != _forms(english.id):
        return "stale"
    is_code = english.locations[0][0].endswith(".py")  # a lesson's text has no fields
    checks = {"formulas": _formulas} | ({"fields": _fields, "markup": _markup} if is_code else {})
    for name, parts_of in checks.items():
        allowed = [parts_of(form) for form in _forms(english.id)]
        if parts_of(forms[-1]) != allowed[-1] or any(parts_of(f) not in allowed for f in forms):
            return f"other {name}"
    return ""


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def _formulas(text: str) -> Counter[str]:
    """In any order, and with their words translated."""
    return Counter(re.sub(r"\\text\{[^}]*\}", "", each) for each in re.findall(FORMULA, text))


def _fields(text: str) -> set[object]:
    plain = re.sub(rf"{FORMULA}|\\text\{{[^}}]*\}}", "", text)
    try:
        named = {field[1:] for field in Formatter().parse(plain) if field[1] is not None}
    except ValueError:
        return {text}
    return {*named, *re.findall(r"%\(\w+\)[sr]|%s\b", plain)}


def _markup(text: str) -> list[str]:
    """Tags, the & of a menu's key, and the tab before a shortcut."""
    return sorted(re.findall(r"</?[a-z][^<>]*>|&(?=\w)|\t", text))


def stamp_of(page: str) -> str:
    """The first line of a translated page, which tells what English it was made from."""
    english = (ROOT / "docs" / page).read_text("utf-8")
    return f"<!-- From docs/{page} at {hashlib.sha256(english.encode()).hexdigest()[:12]} -->"


def page_faults(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("*.md")):
        text = path.read_text("utf-8")
        if not text.startswith(stamp := stamp_of(path.name)):
            yield f"stale: {path.name}. Bring it up to date, then begin it with {stamp}"
        elif _outline(text) != _outline((ROOT / "docs" / path.name).read_text("utf-8")):
            yield f"other headings or links: {path.name}"


def _outline(page: str) -> tuple[list[str], list[str]]:
    """Links keep their English anchors, and find a heading by its position."""
    return re.findall("^#+ ", page, re.MULTILINE), sorted(re.findall(r"]\(([^)]*)\)", page))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", nargs="?", help="such as zh_CN; a new one is begun")
    asked = parser.parse_args().language
    left, wanted = [], templates()
    for folder in (FOLDER / code for code in ([asked] if asked else languages()[1:])):
        folder.mkdir(parents=True, exist_ok=True)
        for name, template in wanted.items():
            update(folder / name, template)
            found = faults(catalogue_in(folder / name), template)
            left += [f"{folder.name}/{name}: {fault}" for fault in found]
        left += [f"{folder.name}: {fault}" for fault in page_faults(folder)]
    print(*left, f"{len(left):,} left to translate or mend.", sep="\n")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
