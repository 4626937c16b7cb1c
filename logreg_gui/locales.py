"""Which language a program speaks: that of --language, or else the system's."""

import argparse
import ctypes
import locale
import os
import re
import sys
from collections.abc import Sequence

from logreg_gui import __version__
from logreg_gui.catalogues import ENGLISH, languages
from logreg_gui.translation import mark, tr, use_language

# argparse asks gettext for these, and Python comes with no catalogue.
ARGPARSE = (
    mark("usage: "),
    mark("options"),
    mark("positional arguments"),
    mark("show this help message and exit"),
    mark("%(prog)s: error: %(message)s\n"),
    mark("the following arguments are required: %s"),
    mark("unrecognized arguments: %s"),
    mark("argument %(argument_name)s: %(message)s"),
    mark("expected one argument"),
    mark("invalid choice: %(value)r (choose from %(choices)s)"),
    mark("ambiguous option: %(option)s could match %(matches)s"),
)


def language_option(argv: Sequence[str] | None, *parsed: str) -> argparse.ArgumentParser:
    """Take up the language before any help is worded, and give the options of every program.

    What the `parsed` words ask for is read by programs, so it does not follow the system.
    """
    words = sys.argv[1:] if argv is None else argv
    is_parsed = any(_spells(word, option) for word in words for option in parsed)
    use_language(_given(words) or (ENGLISH if is_parsed else language_for(system_locale())))
    vars(argparse)["_"] = tr
    parent = argparse.ArgumentParser(add_help=False)
    parent.add_argument("--language", choices=languages(), help=tr("of all that a person reads"))
    version, what = f"Logistic Lab {__version__}", tr("show program's version number and exit")
    parent.add_argument("--version", action="version", version=version, help=what)
    return parent


def _given(words: Sequence[str]) -> str | None:
    """The program's own parser refuses a wrong one."""
    early = argparse.ArgumentParser(add_help=False)
    early.add_argument("--language", nargs="?")
    code = early.parse_known_args(words)[0].language
    return code if code in languages() else None


def _spells(word: str, option: str) -> bool:
    """As argparse reads it: perhaps shortened, or with its value."""
    name = word.partition("=")[0]
    return word == option or (name.startswith("--") and len(name) > 2 and option.startswith(name))


def system_locale() -> str:
    """By gettext's rules, where the environment names one. Empty if there is no telling."""
    if os.getenv("LC_ALL", "").partition(".")[0] in ("C", "POSIX"):
        return ENGLISH
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.getenv(name):
            return value.partition(":")[0]
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def language_for(name: str) -> str:
    """Ours for a locale such as zh_SG.UTF-8 or zh-Hans-HK."""
    base, *rest = re.split("[-_]", re.split("[.@]", name)[0])
    if base == "zh":  # whose two scripts have a catalogue each
        is_traditional = "Hans" not in rest and {"Hant", "TW", "HK", "MO"} & set(rest)
        wanted = ["zh_TW" if is_traditional else "zh_CN"]
    else:
        wanted = ["_".join([base, *rest[-1:]]), base]
    return next((code for code in wanted if code in languages()), ENGLISH)
