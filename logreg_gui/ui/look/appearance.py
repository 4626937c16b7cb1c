"""Light or dark: as the system is, unless a person chooses."""

from functools import cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from logreg_gui.ui.look.theme import DARK, LIGHT, PROJECTOR, Theme
from logreg_gui.ui.process.places import preferences

SMALLEST_POINT_SIZE = 10
THEMES = {"light": LIGHT, "dark": DARK}


class Appearance(QObject):
    changed = Signal(object)  # a Theme

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.chosen = str(preferences().value("theme"))  # any name but a theme's: the system's
        self.zoom: float | None = None  # while presenting
        hints = QApplication.styleHints()
        self._scheme = hints.colorScheme()
        hints.colorSchemeChanged.connect(self._follow_system)

    @property
    def theme(self) -> Theme:
        if self.zoom:
            return PROJECTOR.zoomed(self.zoom)
        known = {Qt.ColorScheme.Dark: DARK, Qt.ColorScheme.Light: LIGHT}
        return THEMES.get(self.chosen) or known.get(self._scheme, prepare_application())

    def choose(self, name: str) -> None:
        self.chosen = name
        preferences().setValue("theme", name)
        self.apply()

    def project(self, zoom: float | None) -> None:
        self.zoom = zoom
        self.apply()

    def apply(self) -> None:
        self.changed.emit(self.theme)

    def _follow_system(self, scheme: Qt.ColorScheme) -> None:
        self._scheme = scheme
        self.apply()


@cache
def prepare_application() -> Theme:
    """Set the style once. Gives the theme for a desktop that has a palette but names no scheme."""
    dark = QApplication.palette().window().color().lightness() < 128
    QApplication.setStyle("Fusion")
    font = QApplication.font()
    font.setPointSizeF(max(font.pointSizeF(), SMALLEST_POINT_SIZE))
    QApplication.setFont(font)
    return DARK if dark else LIGHT
