"""Opening a table: file to cells, cells to typed columns, columns and roles to a data set."""

import stat
from pathlib import Path

from logreg_gui.experiment.dataset import Dataset
from logreg_gui.files.tables.assemble import assemble
from logreg_gui.files.tables.cells import Cells
from logreg_gui.files.tables.columns import read_columns
from logreg_gui.files.tables.delimited import read_delimited
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.files.tables.roles import assign_roles
from logreg_gui.files.tables.spelling import quoted
from logreg_gui.files.tables.workbook import is_workbook, read_workbook
from logreg_gui.model.limits import MAX_FILE_BYTES, InputError

_OTHER_KINDS = frozenset(
    {".arff", ".mat", ".npy", ".npz", ".rds", ".rda", ".rdata", ".sav", ".dta", ".parquet"}
    | {".json", ".jsonl", ".xml", ".html", ".pdf", ".doc", ".docx", ".numbers", ".png", ".jpg"}
    | {".zip", ".gz", ".bz2", ".xz", ".7z"}
)


def read_dataset(request: TableRequest) -> Dataset:
    """The rows that `request` asks for. Raises `InputError` where there are none to be had."""
    try:
        table = read_columns(read_cells(request))
        return assemble(table, assign_roles(table, request), request)
    except MemoryError:
        raise InputError("The table does not fit in memory. Open a sample of its rows.") from None


def read_cells(request: TableRequest) -> Cells:
    data = _read_bytes(request.path)
    if is_workbook(data):
        return read_workbook(data, request.sheet)
    if request.sheet is not None:
        raise InputError(f"{quoted(request.path.name)} is not a workbook. Choose no sheet.")
    return read_delimited(data, request.encoding, request.separator)


def _read_bytes(path: Path) -> bytes:
    name = quoted(path.name or str(path))
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError(f"{name} is a folder. Choose a file in it.")
        if not stat.S_ISREG(status.st_mode):
            raise InputError(f"{name} is not an ordinary file. Save the table to one first.")
        if path.suffix.casefold() in _OTHER_KINDS:
            raise InputError(
                f"{path.suffix} files cannot be opened. Save the table as CSV or xlsx."
            )
        if status.st_size > MAX_FILE_BYTES:
            raise InputError(
                f"{name} is larger than {MAX_FILE_BYTES / 1e9:g} GB. Open a sample of its rows."
            )
        if status.st_size == 0:
            raise InputError(f"{name} is empty. Open a file with rows of data.")
        return path.read_bytes()
    except FileNotFoundError:
        raise InputError(f"There is no file {name}. Check its name and folder.") from None
    except OSError as error:
        raise InputError(
            f"{name} cannot be read: {error.strerror}. Close it in other programs, or open a copy."
        ) from error
