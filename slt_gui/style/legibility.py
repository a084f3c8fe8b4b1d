"""These functions choose colours in which text can be read."""

import functools

from PySide6.QtGui import QColor

from slt_core.figure import Colour
from slt_gui.style.theme import Theme

_LEAST_CONTRAST = 4.5


@functools.lru_cache(maxsize=128)
def text_colour(colour: Colour, theme: Theme) -> QColor:
    """Returns the colour, mixed with as much ink as text needs to be legible on the paper.

    The result is shared, so it must be copied before it is changed.
    """
    own, ink = _channels(theme.colour(colour)), _channels(QColor(theme.ink))
    paper = _channels(QColor(theme.paper))
    for tenths in range(11):
        mixed = [a + (b - a) * tenths / 10 for a, b in zip(own, ink, strict=True)]
        if _contrast(mixed, paper) >= _LEAST_CONTRAST:
            break
    return QColor.fromRgbF(*mixed)


@functools.lru_cache(maxsize=128)
def colour_on(fill: Colour, theme: Theme) -> str:
    """Returns the paper's colour or the ink's, whichever is the more legible on this fill."""
    under = _channels(theme.colour(fill))
    return max(theme.paper, theme.ink, key=lambda each: _contrast(_channels(QColor(each)), under))


def _contrast(first: list[float], second: list[float]) -> float:
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _channels(colour: QColor) -> list[float]:
    return [colour.redF(), colour.greenF(), colour.blueF()]


def _luminance(channels: list[float]) -> float:
    weights = 0.2126, 0.7152, 0.0722
    return float(sum(weight * value**2.2 for weight, value in zip(weights, channels, strict=True)))
