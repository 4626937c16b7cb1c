"""A sheet of an Excel or OpenDocument workbook to cells."""

import io
import zipfile
from functools import partial

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from logreg_gui.files.tables.cells import Cells, check_size
from logreg_gui.files.tables.layout import find_layout
from logreg_gui.files.tables.spelling import (
    evident_decimal,
    label_key,
    listed,
    quoted,
    spell_number,
)
from logreg_gui.model.limits import MAX_FILE_BYTES, InputError

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_SAMPLE_ROWS = 500


def is_workbook(data: bytes) -> bool:
    """Judged by content, since many programs call their text exports .xls."""
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, sheet_name: str | None) -> Cells:
    try:
        _check_unpacked_size(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            sheet, notes = _choose_sheet(book, sheet_name)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(
            "The file is not a workbook, or is damaged or locked with a password. "
            "Save it again as xlsx or CSV."
        ) from error
    check_size(sheet.height - 1, sheet.width)
    rows = [[_plain(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    top = [[_text(cell) for cell in row] for row in rows[:_SAMPLE_ROWS]]
    layout = find_layout(top)
    body = np.array(rows, dtype=object)[layout.start :]
    typed_as_text = (cell for cell in body[:_SAMPLE_ROWS].flat if isinstance(cell, str))
    decimal = evident_decimal(typed_as_text) or "."
    return Cells(
        tuple(layout.header), tuple(body.T), layout.start + 1, decimal, notes + layout.notes
    )


def _check_unpacked_size(data: bytes) -> None:
    if not data.startswith(_ZIP):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
            raise InputError(
                f"The workbook unpacks to more than {MAX_FILE_BYTES / 1e9:g} GB. "
                "Save the one sheet as CSV."
            )


def _choose_sheet(
    book: CalamineWorkbook, name: str | None
) -> tuple[CalamineSheet, tuple[str, ...]]:
    """The named sheet or else the first with a table, hidden sheets last."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    names = [sheet.name for sheet in sheets]
    load = partial(book.get_sheet_by_name, load_merged_cells=False)
    if name is not None:
        matches = [other for other in names if label_key(other) == label_key(name)]
        if not matches:
            raise InputError(f"There is no sheet {quoted(name)}. Choose one of {listed(names)}.")
        return load(name if name in names else matches[0]), ()
    for sheet in map(load, names):
        if sheet.height > 1 and sheet.width > 1:
            others = [other for other in names if other != sheet.name]
            note = f"Read the sheet {quoted(sheet.name)}, not {listed(others)}."
            return sheet, (note,) if others else ()
    raise InputError("No sheet holds a table. Open one with two or more rows and columns.")


def _plain(cell: object) -> float | str:
    """A number, or else text: dates and TRUE are spelled out."""
    return (
        float(cell) if isinstance(cell, int | float) and not isinstance(cell, bool) else str(cell)
    )


def _text(cell: float | str) -> str:
    return cell.strip() if isinstance(cell, str) else spell_number(cell)
