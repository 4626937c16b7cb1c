"""The preview's choices of how a file is read."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from logreg_gui.files.tables.request import FileFormat
from logreg_gui.translation import mark, tr, without_mnemonic
from logreg_gui.ui.widgets.choice import Choice
from logreg_gui.ui.widgets.common import (
    check_box,
    em,
    plain_label,
    shortened,
    show_checked,
    stacked,
)

ENCODINGS = {
    "utf_8": mark("UTF-8"),
    "utf_16": mark("UTF-16"),
    "utf_16_le": mark("UTF-16 LE"),
    "cp1252": mark("Western (1252)"),
    "mac_roman": mark("Western (Mac)"),
    "cp850": mark("Western (DOS)"),
    "cp1250": mark("Central European"),
    "cp1251": mark("Cyrillic"),
    "cp1253": mark("Greek"),
    "cp1254": mark("Turkish"),
    "cp1255": mark("Hebrew"),
    "cp1256": mark("Arabic"),
    "cp874": mark("Thai"),
    "gb18030": mark("Chinese (GBK)"),
    "cp950": mark("Chinese (Big5)"),
    "cp932": mark("Japanese"),
    "cp949": mark("Korean"),
}


class ReadingBar(QWidget):
    """Shows only the choices that apply to the file."""

    def __init__(self, change: Callable[[str, str | bool], None]) -> None:
        """`change` is called with a field of the request and its new value."""
        super().__init__()
        separators = {",": tr("Comma"), ";": tr("Semicolon"), "\t": tr("Tab"), " ": tr("Spaces")}
        self._entries = {
            "sheet": {},
            "encoding": {key: tr(title) for key, title in ENCODINGS.items()},
            "separator": separators | {"|": tr("Bar"), ":": tr("Colon")},
            "decimal": {".": tr("Point: 1.5"), ",": tr("Comma: 1,5")},
        }
        texts = {
            "sheet": (tr("&Sheet"), tr("The sheet, or the pair of variables, to read.")),
            "encoding": (tr("&Encoding"), tr("Choose another if letters look wrong.")),
            "separator": (tr("Sepa&rator"), tr("What stands between two cells.")),
            "decimal": (tr("&Decimal mark"), tr("Settles numbers such as 25.461 and 1,234.")),
        }
        self._parts: dict[str, tuple[QWidget, Choice]] = {}
        row = stacked(QHBoxLayout)
        row.setSpacing(em(0.9))
        tip = tr("Whether the table's first row names the columns. If not, it is a row of data.")
        self._header = check_box("previewHeader", tr("Header row"), tip, partial(change, "header"))
        self._header.setText(tr("&Header row"))
        row.addWidget(self._header)
        for field, (title, tip) in texts.items():
            name = f"preview{field.title()}"
            choice = Choice(name, without_mnemonic(title), tip, {}, partial(change, field))
            choice.setMinimumWidth(em(9 if field in ("sheet", "encoding") else 7))
            label = plain_label(title)
            part = QWidget()
            label.setBuddy(choice)
            part.setLayout(stacked(QHBoxLayout, label, choice))
            row.addWidget(part)
            self._parts[field] = part, choice
        self.setLayout(row)

    def show_format(self, file_format: FileFormat, is_pasted: bool) -> None:
        show_checked(self._header, bool(file_format.header))
        self._header.setVisible(file_format.header is not None)
        self._entries["sheet"] = {name: shortened(name, 40) for name in file_format.sheets}
        for field, (part, choice) in self._parts.items():
            key = getattr(file_format, field)
            entries = self._entries[field]
            is_other = key and key not in entries
            choice.set_entries(entries | {key: shortened(key, 20)} if is_other else entries)
            choice.show_key(key)
            applies = bool(file_format.sheets if field == "sheet" else key)
            part.setVisible(applies and not (is_pasted and field == "encoding"))
