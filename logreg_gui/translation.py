"""The one way in which text that a person reads is translated, in every layer.

A message is a whole sentence or label with named fields, so that a language can reorder it.
"""

import re
from collections.abc import Iterator
from gettext import NullTranslations

from logreg_gui.catalogues import ENGLISH, catalogue_of, languages

_FULL_WIDTH_STOPS = tuple("。！？；：，）")  # which have their own space after them

_language = ENGLISH
_catalogue = NullTranslations()


def language() -> str:
    return _language


def use_language(code: str) -> None:
    """One of `languages()`, before a window is built."""
    global _language, _catalogue
    if code != _language:
        _language, _catalogue = code, catalogue_of(code)


def tr(message: str, /, **fields: object) -> str:
    """Such as `tr("Saved “{name}”.", name=path.name)`."""
    translated = _catalogue.gettext(message) if message else ""  # "" would give the header
    return translated.format(**fields) if fields else translated


def tr_in(context: str, message: str, /) -> str:
    """For a word that means something else elsewhere, such as `tr_in("axis", "Up")`."""
    return _catalogue.pgettext(context, message)


def plural(one: str, many: str, n: int, /, **fields: object) -> str:
    """Such as `plural("{n:,} row", "{n:,} rows", len(rows))`."""
    return _catalogue.ngettext(one, many, n).format(n=n, **fields)


def mark(message: str) -> str:
    """For a table that is made on import: the message is extracted, and `tr` is called at use."""
    return message


def paragraph(*sentences: str) -> str:
    """Of those that are not empty, spaced as their language does."""
    text = ""
    for sentence in filter(None, sentences):
        is_spaced = not text or text.removesuffix("</b>").endswith(_FULL_WIDTH_STOPS)
        text += sentence if is_spaced else f" {sentence}"
    return text


def without_mnemonic(text: str) -> str:
    """Of "&Open", and of "打开(&O)" in a language whose words lack the key's letter."""
    return re.sub(r"\(&\w\)", "", text).replace("&", "")


def in_every_language(message: str) -> Iterator[str]:
    """English first. For a name that may have been saved in any of them."""
    return (catalogue_of(code).gettext(message) for code in languages())
