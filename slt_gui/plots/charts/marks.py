"""These functions draw the marks whose size is in pixels: arrowheads, and labels in boxes."""

from __future__ import annotations

import functools
import math
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QColor, QFontMetrics, QPainterPath, QPen

from slt_core.figure import Colour, Curve, Dots, Labels, Layer
from slt_gui.plots.charts.axes import ChartAxes
from slt_gui.plots.pens import blend, tint
from slt_gui.style.legibility import colour_on, text_colour
from slt_gui.style.markers import Symbol
from slt_gui.style.theme import Theme

if TYPE_CHECKING:
    from slt_gui.plots.view import ItemPool

_SHIFTS = {"left": 0.5, "centre": 0.0, "right": -0.5}
"""How far a text's middle lies to the right of its place, in widths of the text."""


def draw_arrowheads(pool: ItemPool, curve: Curve, axes: ChartAxes, theme: Theme) -> None:
    """Puts a head on the last segment of each of the curve's lines, no longer than that segment."""
    places = np.column_stack([axes.xs(curve.x), axes.ys(curve.y)])
    known = np.isfinite(places).all(axis=1)
    ends = 1 + np.flatnonzero(known[:-1] & known[1:] & ~np.append(known[2:], False))
    pixel = np.asarray(axes.area.pixel_size)
    along = (places[ends] - places[ends - 1]) / pixel
    lengths = np.maximum(np.hypot(*along.T), 1e-9)[:, None]
    along *= np.minimum(theme.px(6 + 2 * curve.width), lengths) / lengths
    across = 0.45 * along[:, ::-1] * [-1, 1]
    corners = [0.25 * along, across - 0.85 * along, -across - 0.85 * along, np.nan * along]
    heads = (places[ends, None] + np.stack(corners, axis=1) * pixel).reshape(-1, 2)
    pool.polygons(heads[:, 0], heads[:, 1], tint(curve.colour, theme, curve.opacity))


def tallest_box(layers: list[Layer], axes: ChartAxes, theme: Theme) -> float:
    """Returns the height in pixels at which boxes that stand above each other stay apart."""
    boxed = [layer for layer in layers if isinstance(layer, Labels) and layer.box]
    if sum(len(each.texts) for each in boxed) < 2:
        return math.inf
    xs = axes.xs(np.concatenate([each.x for each in boxed]))
    ys = axes.ys(np.concatenate([each.y for each in boxed]))
    order = np.lexsort((ys, xs))
    steps = np.diff(ys[order])[np.diff(xs[order]) == 0] / axes.area.pixel_size[1]
    return max(float(steps[steps > 0].min(initial=math.inf)) - theme.px(2), theme.px(9))


def label_colour(labels: Labels, under: Layer | None, theme: Theme) -> QColor:
    """Returns a colour that is legible on the labels' box, or on the dots of the layer `under`."""
    if labels.box == "solid":
        return QColor(colour_on(labels.colour, theme))
    if isinstance(under, Dots) and under.x is labels.x and under.y is labels.y:
        return QColor(colour_on(under.colour, theme))
    return QColor(text_colour(labels.colour, theme))


def draw_labels(
    pool: ItemPool, labels: Labels, colour: QColor, tallest: float, axes: ChartAxes, theme: Theme
) -> None:
    if not labels.texts:
        return
    font = theme.font(labels.size, bold=labels.bold)
    xs, ys = axes.xs(labels.x), axes.ys(labels.y)
    if any(labels.shift):
        across, up = np.multiply(labels.shift, axes.area.pixel_size) * theme.zoom
        xs, ys = xs + across, ys + up
    if labels.box or labels.align != "centre":
        widths = list(map(QFontMetrics(font).horizontalAdvance, labels.texts))
        if labels.align != "centre":
            xs = xs + _SHIFTS[labels.align] * axes.area.pixel_size[0] * np.array(widths)
        if labels.box:
            width = max(*widths, theme.px(15)) + theme.px(10)
            height = int(min(font.pixelSize() + theme.px(6), tallest))
            box = _box(labels.box, labels.colour, width, height, theme)
            pool.markers(xs, ys, (box,), clipped=False)
    pool.texts(xs, ys, labels.texts, font, colour)


@functools.lru_cache(maxsize=128)
def _box(kind: str, colour: Colour, width: int, height: int, theme: Theme) -> Symbol:
    path = QPainterPath()
    path.addRoundedRect(QRectF(-width / 2, -height / 2, width, height), theme.px(5), theme.px(5))
    # It is opaque, so that no line runs through its text.
    share = np.array([1.0 if kind == "solid" else 0.15])
    fill = QColor.fromRgba(int(blend(theme.colour(colour), share, theme)[0]))
    if kind == "outline":
        pen = QPen(theme.colour(colour), 1.2 * theme.zoom)
        return Symbol(path, pen, QBrush(QColor(theme.paper)))
    return Symbol(path, QPen(QColor(0, 0, 0, 0), 1), QBrush(fill))
