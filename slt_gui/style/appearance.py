"""This module keeps the user's choice of theme and zoom, which all the windows share."""

import functools
import math
from dataclasses import replace

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from slt_gui.preferences import preferences
from slt_gui.style.theme import CONTRAST, DARK, LIGHT, Theme, current_theme, set_theme

SCHEMES = {
    "system": "Follow the system",
    "light": "Light",
    "dark": "Dark",
    "contrast": "High contrast, for projectors",
}
ZOOMS = (0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0)
_PROJECTOR_ZOOM, _SMALLEST_TEXT = 1.25, 16


class Appearance(QObject):
    """This remembers the chosen colours and size, and announces each new theme."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.scheme, self.zoom = "system", 1.0
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def load(self) -> None:
        stored = preferences()
        scheme, zoom = str(stored.value("theme")), str(stored.value("zoom"))
        self.scheme = scheme if scheme in SCHEMES else "system"
        self.zoom = next((each for each in ZOOMS if str(each) == zoom), 1.0)
        self._apply()

    def choose_scheme(self, scheme: str) -> None:
        preferences().setValue("theme", scheme)
        self.load()

    def step_zoom(self, steps: int) -> None:
        """0 steps is back to the usual size."""
        position = min(max(ZOOMS.index(self.zoom) + steps, 0), len(ZOOMS) - 1)
        preferences().setValue("zoom", str(ZOOMS[position] if steps else 1.0))
        self.load()

    def _colours(self) -> Theme:
        dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        themes = {"light": LIGHT, "dark": DARK, "contrast": CONTRAST}
        return themes.get(self.scheme, DARK if dark else LIGHT)

    def everyday_theme(self) -> Theme:
        """Zoomed no further than lets every page fit the largest screen."""
        sizes = [screen.size() for screen in QGuiApplication.screens()]
        largest = max(sizes, key=lambda size: size.height())
        most = max(min(largest.width() / 920, largest.height() / 620), 1.0)
        return replace(self._colours(), zoom=round(min(self.zoom, most), 2))

    def projector_theme(self, width: int, height: int) -> Theme:
        """Text has at least 16 pixels at 1024 × 768, and everything grows with the screen.

        The user's zoom can enlarge it further, as far as the screen's width allows.
        """
        scale = min(width / 1024, height / 768)
        scale = min(scale * max(self.zoom, 1.0), width / 1024, height / 640)
        zoom, smallest = round(_PROJECTOR_ZOOM * scale, 2), math.ceil(_SMALLEST_TEXT * scale)
        return replace(self._colours(), zoom=zoom, smallest_text=smallest)

    def _apply(self) -> None:
        wanted = self.everyday_theme()
        if wanted != current_theme():
            set_theme(wanted)
        self.changed.emit()


@functools.cache
def appearance() -> Appearance:
    return Appearance()
