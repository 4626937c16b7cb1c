"""A Python file or notebook as its definitions, constants and imports. Nothing is run."""

import ast
import json
import re
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from logreg_gui.homework.code import Place

_NOT_PYTHON_3 = re.compile(r"^(\s*)(?:[%!?]\s*[a-zA-Z%].*|print\s+[^\s(=].*|\w[\w.]*\?+)$")
_STARTS_STATEMENT = re.compile(r"[^\s#)\]}]")
_CONTINUES = re.compile(r"(else|elif|except|finally)\b")
_HARMLESS_CALLS = {
    *("finfo", "float", "float32", "float64", "int", "exp", "log", "sqrt", "pow"),
    *("vectorize", "partial", "namedtuple", "TypeVar", "getLogger", "default_rng", "RandomState"),
}


class Cell(NamedTuple):
    number: int | None
    lines: list[str]


@dataclass(eq=False)
class Statement:
    node: ast.stmt
    cell: Cell
    index: int


class Unreadable(NamedTuple):
    name: str
    start: Place
    fault: Place
    line: str
    reason: str


@dataclass(eq=False)
class Source:
    path: Path
    statements: list[Statement] = field(default_factory=list)
    unreadable: list[Unreadable] = field(default_factory=list)
    text: str = ""

    @cached_property
    def bindings(self) -> dict[str, list[Statement]]:
        found: dict[str, list[Statement]] = {}
        for statement in self.statements:
            for name in _bound_names(statement.node):
                found.setdefault(name, []).append(statement)
        return found

    @cached_property
    def star_imports(self) -> list[ast.ImportFrom]:
        nodes = (statement.node for statement in self.bindings.get("*", ()))
        return [node for node in nodes if isinstance(node, ast.ImportFrom)]

    @cached_property
    def is_excerpt(self) -> bool:
        """Cells copied out of a notebook leave all its imports behind."""
        return not any(isinstance(s.node, ast.Import | ast.ImportFrom) for s in self.statements)

    def binding(self, name: str, seen_from: int) -> Statement | None:
        """A notebook's second part may define a name anew, with more parameters. A function of the
        first part then keeps the first definition."""
        every = self.bindings.get(name, [])
        definitions = [s for s in every if is_definition(s.node)]
        imports = [s for s in every if isinstance(s.node, ast.Import | ast.ImportFrom)]
        if not (options := definitions or imports[:1] or every):
            return None
        found = next((s for s in reversed(options) if s.index <= seen_from), options[0])
        for later in definitions:
            if later.index > found.index and _arity(later.node) == _arity(found.node):
                found = later
        return found

    def is_data(self, statement: Statement, depth: int = 0) -> bool:
        """Whether it would take real work, such as loading or training, to get its value."""
        node = statement.node
        if is_definition(node) or isinstance(node, ast.Import | ast.ImportFrom):
            return False
        if not isinstance(node, ast.Assign | ast.AnnAssign) or not node.value or depth > 8:
            return True
        for part in ast.walk(node.value):
            if isinstance(part, ast.Call):
                if ast.unparse(part.func).rpartition(".")[2] not in _HARMLESS_CALLS:
                    return True
            elif isinstance(part, ast.List | ast.Tuple) and len(part.elts) > 3:
                return True
            elif isinstance(part, ast.Name):
                used = self.binding(part.id, statement.index - 1)
                if used and self.is_data(used, depth + 1):
                    return True
        return False


class Library:
    """Files, each read once."""

    def __init__(self) -> None:
        self.sources: dict[Path, Source] = {}

    def read(self, path: Path) -> Source:
        if path not in self.sources:
            self.sources[path] = _read(path)
        return self.sources[path]

    def beside(self, source: Source, module: str | None) -> Source | None:
        """The student's own module of this name."""
        parts = (module or "").split(".")
        if not module or parts[0] in {*sys.stdlib_module_names, "numpy", "scipy", "pandas"}:
            return None
        for folder in source.path.parents[:2]:
            base = folder.joinpath(*parts)
            for path in (base.with_suffix(".py"), base / "__init__.py"):
                if path.is_file() and path != source.path:
                    return self.read(path)
        return None


def is_definition(node: ast.stmt) -> bool:
    return isinstance(node, ast.ClassDef) or function_in(node) is not None


def function_in(node: ast.stmt) -> ast.FunctionDef | ast.Lambda | None:
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
        return node.value
    return node if isinstance(node, ast.FunctionDef) else None


def alias_for(name: str, node: ast.Import | ast.ImportFrom) -> ast.alias:
    return next(alias for alias in node.names if _imported_name(alias) == name)


def _imported_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _arity(node: ast.stmt) -> int:
    function = function_in(node)
    return len(function.args.args) if function else -1


def _bound_names(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.Import | ast.ImportFrom):
        return list(map(_imported_name, node.names))
    names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    return list({name.id for name in names if isinstance(name.ctx, ast.Store)})


def _read(path: Path) -> Source:
    text = path.read_text("utf-8-sig", errors="replace")  # only comments are beyond ASCII
    cells = (
        list(_cells(text)) if path.suffix.lower() == ".ipynb" else [Cell(None, text.split("\n"))]
    )
    source = Source(path, text="\n".join(line for cell in cells for line in cell.lines))
    for cell in cells:
        for node in _top_level(_parsed(cell, source)):
            source.statements.append(Statement(node, cell, len(source.statements)))
    return source


def _cells(text: str) -> Iterator[Cell]:
    try:
        notebook = json.loads(text)
        cells = notebook["cells"] if "cells" in notebook else notebook["worksheets"][0]["cells"]
        for number, cell in enumerate(cells, 1):
            if cell["cell_type"] == "code":
                yield Cell(number, "".join(cell.get("source") or cell.get("input", "")).split("\n"))
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(error) from error


def _parse(lines: list[str], skipped: int = 0) -> list[ast.stmt]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # such as for "\theta" in a label
        try:
            return ast.parse("\n" * skipped + "\n".join(lines).replace("\0", "")).body
        except (MemoryError, RecursionError):  # the parser's two words for it
            raise SyntaxError("too deeply nested") from None


def _parsed(cell: Cell, source: Source) -> list[ast.stmt]:
    """A syntax error costs only the statement that holds it."""
    try:
        return _parse(cell.lines)
    except SyntaxError:
        lines = [_NOT_PYTHON_3.sub(r"\1pass", _modernised(line)) for line in cell.lines]
    starts = [
        index
        for index, line in enumerate(lines)
        if not index or (_STARTS_STATEMENT.match(line) and not _CONTINUES.match(line))
    ]
    nodes, done = [], 0
    for position, start in enumerate(starts):
        if start >= done:
            # A string or a bracket may run on over lines that look like statements.
            ends = [*starts[position + 1 :], len(lines)][:40]
            found, done = _first_that_parses(lines, start, ends, cell, source)
            nodes += found
    return nodes


def _modernised(line: str) -> str:
    if line.startswith("%pylab"):
        return "import numpy as np; from numpy import *"
    return line.expandtabs()  # Python 2 let tabs and spaces mix


def _first_that_parses(
    lines: list[str], start: int, ends: list[int], cell: Cell, source: Source
) -> tuple[list[ast.stmt], int]:
    errors = []
    for end in ends:
        try:
            return _parse(lines[start:end], start), end
        except SyntaxError as error:
            errors.append(error)
            if not re.search("never closed|unterminated triple|unexpected EOF", error.msg):
                break
    fault = min(errors[0].lineno or start + 1, len(lines))
    headers = [
        (header[1], index + 1)
        for index in range(start, max(fault, start + 1))
        if (header := re.match(r"\s*def\s+(\w+)", lines[index]))
    ]
    for name, line in headers[-1:]:
        places = (Place(source.path, number, cell.number) for number in (line, fault))
        source.unreadable.append(
            Unreadable(name, next(places), next(places), lines[fault - 1].strip(), errors[0].msg)
        )
    return [], ends[0]


def _top_level(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in nodes:
        if isinstance(node, ast.If | ast.Try):
            yield from _top_level(node.body)
        else:
            yield node
