"""pyreadstat in a process of its own.

One wrong byte in an SPSS file can crash the library, which would take unsaved work with it.
"""

import codecs
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import numpy as np

from logreg_gui.files.tables.progress import Reading
from logreg_gui.limits import MAX_FILE_BYTES, MAX_ROWS

_FAULT, _DAMAGED = 1, 3  # exit statuses. The first is Python's own, for an exception


class Variable(msgspec.Struct):
    name: str
    values: bytes | list[str]  # doubles, with NaN for a gap; or texts
    labels: dict[float, str]


class Contents(msgspec.Struct):
    rows: int
    width: int
    row_size: int
    variables: list[Variable] = []  # none where the file states that it is too large


def loading(data: bytes, kind: str, encoding: str | None) -> Reading[Contents | None]:
    """`kind` is "sav" or "dta". None where the file is damaged."""
    start = ["--readstat"] if getattr(sys, "frozen", False) else ["-P", "-m", __name__]
    # Windows will not delete what a killed process, or a virus scanner, still has open.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source, result, log = (Path(folder, name) for name in ("source", "result", "log"))
        source.write_bytes(data)
        command = [sys.executable, *start, kind, str(source), str(result), encoding or ""]
        with log.open("wb") as errors, subprocess.Popen(command, stderr=errors) as process:
            try:
                while process.returncode is None:
                    yield 0
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(0.02)
            finally:
                process.kill()
        if process.returncode == _FAULT:
            raise RuntimeError(log.read_text(errors="replace"))
        if process.returncode:
            return None
        return msgspec.msgpack.decode(result.read_bytes(), type=Contents)


def main(kind: str, source: str, result: str, encoding: str) -> int:
    import pyreadstat

    read = getattr(pyreadstat, f"read_{kind}")
    try:
        contents = _contents(read, source, codecs.lookup(encoding).name if encoding else None)
    except Exception:  # its own two kinds, and those of decoding texts and dates
        return _DAMAGED
    Path(result).write_bytes(msgspec.msgpack.encode(contents))
    return 0


def _contents(read: Any, source: str, encoding: str | None) -> Contents:
    """Values that the file declares to be missing come as gaps."""
    options = {"encoding": encoding, "output_format": "dict"}  # which spares importing pandas
    _, about = read(source, metadataonly=True, **options)
    row_size = sum(max(8, width) for width in about.variable_storage_width.values())
    most = min(MAX_ROWS, MAX_FILE_BYTES // row_size)
    if (about.number_rows or 0) > most:
        return Contents(about.number_rows, about.number_columns, row_size)
    columns, about = read(source, row_limit=most + 1, **options)  # it need not state its rows
    variables = [
        _variable(name or "", values, about.variable_value_labels.get(name, {}))
        for name, values in columns.items()
    ]
    return Contents(max(map(len, columns.values())), len(variables), row_size, variables)


def _variable(name: str, values: Any, labels: dict[Any, str]) -> Variable:
    first = next((value for value in values if value is not None and value == value), 0)
    if isinstance(first, int | float | np.number):
        codes = {float(c): text for c, text in labels.items() if text and not isinstance(c, str)}
        return Variable(name, np.array(values, float).tobytes(), codes)
    texts = ["" if value is None else str(labels.get(value, value)) for value in values]
    return Variable(name, texts, {})


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
