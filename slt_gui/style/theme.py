"""This module defines the themes. Widgets read the current one as they are built."""

import functools
from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QColor, QFont, QFontDatabase

from slt_core.figure import Colour
from slt_core.regions.pixels import Palette, Stroke
from slt_resources import FOLDER

STALE_OPACITY = 0.35
_SHADE_LEVELS = 128


@dataclass(frozen=True)
class Theme:
    """A theme gives the colours and the scale of everything on screen."""

    paper: str = "#ffffff"
    panel: str = "#f6f7f9"
    line: str = "#d9dce5"
    track: str = "#e4e6ed"
    groove: str = "#d9dce5"
    """The unfilled part of a slider."""
    ink: str = "#1b1f2e"
    muted: str = "#5d667e"
    faint: str = "#9299ab"
    """For what is disabled, and for scroll bars."""
    risk: str = "#4b3bd4"
    """Also the accent of the controls."""
    selected: str = "#ebe9fc"
    bound: str = "#b3aaee"
    bayes: str = "#007a50"
    error: str = "#b3123c"
    holdout: str = "#8a5a00"
    notice: str = "#fff6dc"
    pen: str = "#cf1596"
    """The lecturer's ink and pointer, in a colour that nothing else has."""
    # Okabe and Ito's colours, then three of Paul Tol's.
    classes: tuple[str, ...] = (
        "#0072b2",
        "#e69f00",
        "#cc79a7",
        "#009e73",
        "#d55e00",
        "#56b4e9",
        "#f0e442",
        "#332288",
        "#999999",
        "#882255",
    )
    depth: float = 0.28
    """How much of a class's colour a full lead adds to its region."""
    boldness: float = 1.0
    """Of the lines on the canvas."""
    zoom: float = 1.0
    smallest_text: int = 0
    """No text is set in fewer pixels than this, so that the back row can read a projector."""

    def px(self, length: float) -> int:
        return round(length * self.zoom)

    def text_px(self, size: float) -> int:
        return max(self.px(size), self.smallest_text)

    def colour(self, colour: Colour) -> QColor:
        if isinstance(colour, int):
            return QColor(self.classes[colour % len(self.classes)])
        return QColor(getattr(self, colour))

    def font(self, size: float = 13, *, bold: bool = False) -> QFont:
        return _font(self.text_px(size), bold)

    @functools.cached_property
    def rival_strokes(self) -> tuple[Stroke, ...]:
        """For pinned learners: told apart by their dashes as well as their colours."""
        styles = (self.risk, 9.0, 6.0), (self.error, 3.0, 6.0), (self.holdout, 18.0, 6.0)
        return tuple(Stroke(QColor(c).rgba(), 2.6, dash, gap) for c, dash, gap in styles)

    @functools.cached_property
    def palette(self) -> Palette:
        strength = 0.1 + self.depth * np.sin(np.linspace(0, np.pi / 2, _SHADE_LEVELS))[:, None]
        paper = _channels(self.paper)
        mixed = np.array([paper + strength * (_channels(c) - paper) for c in self.classes])
        shades = mixed.round() @ [1 << 16, 1 << 8, 1] + 0xFF000000
        ink = QColor(self.ink).rgba()
        return Palette(
            paper=QColor(self.paper).rgba(),
            shades=shades.astype(np.uint32),
            hatching=QColor(self.error).rgba(),
            strokes={
                "fine_bayes": Stroke(QColor(self.bayes).rgba(), 0.5 * self.boldness),
                "margins": Stroke(ink, 1.2 * self.boldness, dash=4.0, gap=4.0),
                "boundary": Stroke(ink, 2.6 * self.boldness),
                "bayes": Stroke(
                    QColor(self.bayes).rgba(),
                    2.8 * self.boldness,
                    dash=0.6,
                    gap=6.0 * self.boldness,
                ),
            },
        )


def _channels(name: str) -> np.ndarray:
    colour = QColor(name)
    return np.array([colour.red(), colour.green(), colour.blue()], float)


@functools.cache
def _family() -> str:
    identifiers = [QFontDatabase.addApplicationFont(str(f)) for f in FOLDER.glob("fonts/*.otf")]
    return QFontDatabase.applicationFontFamilies(identifiers[0])[0]


@functools.cache
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(_family())
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


LIGHT = Theme()
DARK = Theme(
    paper="#14161f",
    panel="#1c1f2b",
    line="#3a3f52",
    track="#2d3142",
    groove="#3a3f52",
    ink="#eceef5",
    muted="#a5adc4",
    faint="#666d85",
    risk="#aaa0ff",
    selected="#2d2a55",
    bound="#6157b8",
    bayes="#4fd6a3",
    error="#ff8098",
    holdout="#e8b84f",
    notice="#433716",
    pen="#ff5ccd",
    classes=("#3d9fe0", *LIGHT.classes[1:7], "#8878f0", "#aaaaaa", "#c4508c"),
    depth=0.22,
)
CONTRAST = Theme(
    panel="#ffffff",
    line="#555555",
    track="#d0d0d0",
    groove="#b4b4b4",
    ink="#000000",
    muted="#262626",
    faint="#808080",
    risk="#5a12b8",
    selected="#e7daff",
    bound="#a07ae6",
    bayes="#005a38",
    error="#980028",
    holdout="#654000",
    depth=0.38,
    boldness=1.45,
)

_current = LIGHT


def current_theme() -> Theme:
    return _current


def set_theme(new: Theme) -> None:
    global _current
    _current = new
