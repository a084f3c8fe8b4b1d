"""These functions make the colours and pens that plots draw with."""

import functools

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from slt_core.common.arrays import Floats, Pixels
from slt_core.figure import Colour
from slt_core.regions.pixels import Stroke
from slt_gui.style.theme import Theme


def tint(colour: Colour, theme: Theme, opacity: float = 1.0) -> QColor:
    tinted = theme.colour(colour)
    tinted.setAlphaF(opacity)
    return tinted


def paper_tint(theme: Theme, opacity: float) -> QColor:
    """Returns the colour of a veil that fades what lies under it."""
    paper = QColor(theme.paper)
    paper.setAlphaF(opacity)
    return paper


def blend(colour: QColor, shares: Floats, theme: Theme) -> Pixels:
    """Returns the paper's colour with each share of another mixed in, as 0xAARRGGBB."""
    paper, full = np.array(QColor(theme.paper).getRgb()), np.array(colour.getRgb())
    mixed = (paper + shares[:, None] * (full - paper)).round()
    pixels: Pixels = (mixed @ [1 << 16, 1 << 8, 1, 1 << 24]).astype(np.uint32)
    return pixels


@functools.lru_cache(maxsize=256)
def pen_of(stroke: Stroke, theme: Theme) -> QPen:
    """The pen is shared, so it must be copied before it is changed."""
    pen = QPen(QColor.fromRgba(stroke.colour), stroke.width * theme.zoom)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if stroke.gap:
        pen.setDashPattern([stroke.dash / stroke.width, stroke.gap / stroke.width])
    return pen
