"""These functions measure and shorten the plain text that plots show."""

import functools

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF

from slt_gui.style.theme import Theme

TEXT_SIZE = 12
FALLBACK_FONT_WIDTH = 1.08
"""How much wider text may be in a reader of SVG that lacks the app's font."""
ROW_HEIGHT = 17
"""Of a line in a legend or a card. Like every length here, it is multiplied by the zoom."""


@functools.lru_cache(maxsize=2048)
def text_width(text: str, theme: Theme, *, bold: bool = False) -> float:
    return QFontMetricsF(theme.font(TEXT_SIZE, bold=bold)).horizontalAdvance(text)


def elided(text: str, width: float, theme: Theme) -> str:
    if text_width(text, theme) <= width:
        return text
    return QFontMetricsF(theme.font(TEXT_SIZE)).elidedText(text, Qt.TextElideMode.ElideRight, width)
