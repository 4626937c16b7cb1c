"""The window's language: as the system is, unless a person chooses."""

from functools import cache

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication

from logreg_gui.catalogues import ENGLISH, languages
from logreg_gui.locales import language_for, system_locale
from logreg_gui.translation import language, tr, use_language
from logreg_gui.ui.process.places import preferences

SYSTEM = "system"


def chosen_language() -> str:
    code = str(preferences().value("language"))
    return code if code in languages() else SYSTEM


def choose_language(choice: str) -> None:
    preferences().setValue("language", choice)


def language_of(choice: str) -> str:
    """A Mac's apps learn the system's from Qt alone."""
    if choice != SYSTEM:
        return choice
    return language_for(system_locale() or QLocale.system().uiLanguages()[0])


def speak(code: str) -> str:
    """Qt's own dialogs too. Where English has to stay, this gives the reason."""
    QApplication.removeTranslator(_qt_translator())
    use_language(ENGLISH if missing_font(code) else code)
    if language() != ENGLISH and _qt_translator().load(qt_catalogue(language())):
        QApplication.installTranslator(_qt_translator())
    return missing_font(code)


def qt_catalogue(code: str) -> str:
    return f"{QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)}/qtbase_{code}.qm"


def name_of(code: str) -> str:
    """In its own words, and in English for someone who has strayed into it."""
    if code == ENGLISH:
        return "English"
    return f"{QLocale(code).nativeLanguageName()} ({_english_name(code)})"


def missing_font(code: str) -> str:
    """What to say if no font has its letters."""
    if code == ENGLISH or can_draw(QLocale(code).nativeLanguageName()):
        return ""
    return tr(
        "This computer has no font for {language}. Install one, such as fonts-noto-cjk, "
        "and start the app again.",
        language=_english_name(code),
    )


def can_draw(text: str) -> bool:
    metrics = QFontMetrics(QApplication.font())
    return all(metrics.inFontUcs4(ord(letter)) for letter in text)


def _english_name(code: str) -> str:
    return QLocale.languageToString(QLocale(code).language())


@cache
def _qt_translator() -> QTranslator:
    return QTranslator(QApplication.instance())
