"""The bytes of a text file to UTF-8."""

import re

import charset_normalizer

from logreg_gui.files.tables.spelling import quoted
from logreg_gui.model.limits import InputError

# Among all that it knows, the library takes seconds and picks a rare one for a short file.
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_ENCODINGS = [*_UNICODE, "cp1252", "cp1251", "gb18030", "cp932"]
_NOT_A_TABLE = re.compile(
    r"\s*(\{\s*\"|\[\s*[\[{]|<(\?xml|!doctype|html|table)|%PDF)", re.IGNORECASE
)
_CONTROL = re.compile(r"[\0-\x08\x0e-\x19]")


def to_utf8(data: bytes, encoding: str | None) -> tuple[bytes, tuple[str, ...]]:
    """The text as UTF-8 with plain line ends, and a note if its encoding was a guess."""
    text, used = _decode(data, encoding)
    start = text[:4096]
    if 20 * len(_CONTROL.findall(start)) > len(start) or _NOT_A_TABLE.match(start):
        raise _not_a_table()
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\0", "")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    note = f"The text was read as {used}. If letters look wrong, choose another encoding."
    return text.encode(errors="replace"), () if encoding or used in _UNICODE else (note,)


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    if not encoding:
        matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1)
        # The ranking is made for prose: it puts UTF-8 last for a true minus sign among digits.
        match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
        if match is None:
            raise _not_a_table()
        return str(match), match.encoding
    try:
        return data.decode(encoding), encoding
    except LookupError:
        raise InputError(
            f"There is no encoding {quoted(encoding)}. Try utf-8, cp1252, utf-16 or gbk."
        ) from None
    except ValueError:
        raise InputError(
            f"The file is not {quoted(encoding)} text. Choose another encoding."
        ) from None


def _not_a_table() -> InputError:
    return InputError(
        "The file is not a table in plain text. Save it as CSV or xlsx, or choose its encoding."
    )
