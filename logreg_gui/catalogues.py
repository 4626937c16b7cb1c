"""The languages. Each is a folder of gettext's PO files, which are read as they are written."""

import json
import re
from collections.abc import Iterator
from functools import cache
from gettext import NullTranslations, c2py
from importlib.resources import files
from importlib.resources.abc import Traversable

ENGLISH = "en"

_FIELD = re.compile(r'^(msg\S+) ((?:".*"\n?)+)', re.MULTILINE)


def languages_folder() -> Traversable:
    """Not found on import: the launcher imports this before the resources are installed."""
    return files("logreg_gui.resources") / "languages"


@cache
def languages() -> tuple[str, ...]:
    return ENGLISH, *sorted(each.name for each in languages_folder().iterdir() if each.is_dir())


@cache
def catalogue_of(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    parts = (each for each in (languages_folder() / code).iterdir() if each.name.endswith(".po"))
    return Catalogue(*(part.read_text("utf-8") for part in parts))


class Catalogue(NullTranslations):
    """A message stays English if it has no translation, or one of an earlier wording."""

    def __init__(self, *texts: str) -> None:
        super().__init__()
        self._forms = {message: forms for text in texts for message, forms in _entries(text)}
        rule = re.search("plural=([^;]+)", self._forms.pop("", [""])[0])
        self._form_for = c2py(rule[1] if rule else "n != 1")

    def gettext(self, message: str) -> str:
        return self._forms.get(message, [message])[0]

    def pgettext(self, context: str, message: str) -> str:
        return self._forms.get(f"{context}\x04{message}", [message])[0]

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        forms = self._forms.get(msgid1)
        return forms[self._form_for(int(n))] if forms else super().ngettext(msgid1, msgid2, n)


def _entries(text: str) -> Iterator[tuple[str, list[str]]]:
    for entry in text.split("\n\n"):
        fields = {key: _unquoted(lines) for key, lines in _FIELD.findall(entry)}
        forms = [value for key, value in fields.items() if key.startswith("msgstr")]
        if forms and all(forms) and not re.search("^#,.* fuzzy", entry, re.MULTILINE):
            yield "\x04".join(fields[key] for key in ("msgctxt", "msgid") if key in fields), forms


def _unquoted(lines: str) -> str:
    return str(json.loads(lines.replace('"\n"', ""), strict=False))
