"""These functions give each kind of layer its pen, symbol or colours, and its legend entry."""

import functools

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from slt_core.common.arrays import Floats, Pixels
from slt_core.common.formatting import format_number
from slt_core.figure import (
    Band,
    Bars,
    Colour,
    Curve,
    Dash,
    Dots,
    Guide,
    Heat,
    Layer,
    Regions,
    Shapes,
)
from slt_gui.plots.legend import ColourScale, Entry, Key, Swatch, class_scale
from slt_gui.plots.pens import blend, tint
from slt_gui.style.markers import Marker, Symbol, disc
from slt_gui.style.theme import Theme

_BAND_OPACITY, _PALE_LEVEL = 0.18, 64
_ON_DARK_PAPER = 1.9
"""A pale grey needs this many times the strength to be seen on dark paper."""
_PATTERNS: dict[Dash, list[float]] = {
    True: [3, 3],
    "dotted": [0.1, 2.2],
    "long": [6, 3],
    "dash-dot": [4, 2.4, 0.1, 2.4],
}
"""The lengths of dashes and gaps, in widths of the pen."""


@functools.lru_cache(maxsize=256)
def line_pen(colour: Colour, width: float, dash: Dash, theme: Theme, opacity: float = 1.0) -> QPen:
    pen = QPen(tint(colour, theme, opacity), width * theme.zoom)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dash:
        pen.setDashPattern(_PATTERNS[dash])
    return pen


def dot_symbol(dots: Dots, size: float, opacity: float, theme: Theme) -> Symbol:
    radius = size * theme.zoom / 2
    if dots.shape == "dot":
        fill = fill_colour(dots, theme)
        fill.setAlphaF(opacity)
        return disc(0.9 * radius, fill.rgba())
    if dots.shape == "circle":
        outline = tint(dots.colour, theme, opacity).rgba()
        return disc(0.9 * radius, 0, outline, 1.8 * theme.zoom)
    label = dots.colour if isinstance(dots.colour, int) else 0
    return Marker("holdout" if dots.shape == "hollow" else dots.shape, label).symbol(radius, theme)


def fill_colour(layer: Layer, theme: Theme) -> QColor:
    is_grey = layer.colour in ("line", "muted")
    strength = _ON_DARK_PAPER if is_grey and QColor(theme.paper).lightnessF() < 0.5 else 1.0
    if isinstance(layer, Bars | Dots) and layer.colour == "line":
        # These are the background to other marks, so they stay pale even where lines are dark.
        return QColor(int(_ramp("muted", theme)[round(strength * _PALE_LEVEL)]))
    if isinstance(layer, Band):
        return tint(layer.colour, theme, strength * _BAND_OPACITY)
    return tint(layer.colour, theme, layer.opacity if isinstance(layer, Shapes) else 1.0)


@functools.lru_cache(maxsize=32)
def _ramp(colour: Colour, theme: Theme) -> Pixels:
    return blend(theme.colour(colour), np.linspace(0, 1, 256), theme)


def heat_pixels(heat: Heat, values: Floats, theme: Theme) -> Pixels:
    """Returns the colour that the layer gives to each value. A NaN is transparent."""
    shares = (values - heat.levels[0]) / (heat.levels[1] - heat.levels[0] or 1)
    steps = (np.nan_to_num(shares).clip(-1, 1) * 255).astype(int)
    pixels: Pixels = _ramp(heat.colour, theme)[steps.clip(0)]
    if heat.below is not None:
        pixels = np.where(steps < 0, _ramp(heat.below, theme)[abs(steps)], pixels)
    pixels[np.isnan(shares)] = 0
    return pixels


def _heat_scale(heat: Heat, theme: Theme) -> ColourScale:
    if heat.ends:
        (low, low_text), (high, high_text) = heat.ends
    else:
        low, high = sorted(heat.levels)
        if heat.below is not None:
            low = 2 * low - high
        # Leave out the shades that no cell has, down to zero and up to the largest value.
        known = heat.values[np.isfinite(heat.values)]
        least, most = float(known.min(initial=0)), float(known.max(initial=0))
        if max(low, least) < min(high, most):
            low, high = max(low, least), min(high, most)
        low_text, high_text = format_number(low, 2), format_number(high, 2)
    colours = heat_pixels(heat, np.linspace(low, high, 33), theme)
    return ColourScale((tuple(colours.tolist()),), low_text, high_text)


def _regions_scale(regions: Regions, theme: Theme) -> ColourScale:
    present = np.flatnonzero(np.bincount(regions.classes.ravel() + 1)[1:])
    classes = tuple((present % len(theme.classes)).tolist()) or (0,)
    if regions.full is None:
        return class_scale(classes, "low", "high", theme, signed=False)
    full, signed = format_number(regions.full, 2), len(classes) == 2
    return class_scale(classes, f"−{full}" if signed else "0", full, theme, signed=signed)


def key_of(layer: Layer, theme: Theme) -> Key:
    match layer:
        case Dots():
            return dot_symbol(layer, min(max(layer.size, 7), 9), 1.0, theme)
        case Curve():
            return line_pen(layer.colour, min(max(layer.width, 1.5), 4), layer.dashed, theme)
        case Guide():
            return line_pen(layer.colour, 1.5, layer.dashed, theme)
        case Heat():
            return _heat_scale(layer, theme)
        case Regions() if layer.measure:
            return _regions_scale(layer, theme)
    return Swatch(fill_colour(layer, theme).rgba())


def scale_entries(layers: list[Layer], theme: Theme) -> list[Entry]:
    """Returns the colour scales of the shaded layers that have no name, one for each measure."""
    shaded = {
        layer.measure: layer
        for layer in layers
        if not layer.name
        and (isinstance(layer, Heat) or (isinstance(layer, Regions) and layer.measure))
    }
    return [Entry(measure, key_of(layer, theme)) for measure, layer in shaded.items()]
