"""This module draws the crosshair with its card of values, and steps it from datum to datum."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor

from slt_core.figure import Layer
from slt_gui.plots.charts.axes import ChartAxes
from slt_gui.plots.charts.keys import line_pen
from slt_gui.plots.charts.links import linked_places
from slt_gui.plots.charts.readout import ChartReading, stops
from slt_gui.plots.panels import CardRow, InfoCard
from slt_gui.style.legibility import text_colour
from slt_gui.style.markers import disc
from slt_gui.style.theme import Theme

if TYPE_CHECKING:
    from slt_gui.plots.view import ItemPool

_SHORTEST_STEP, _PLAIN_STEP = 2, 20
_SHARE_BESIDE_POINTER, _SHARE_AT_SIDE = 0.25, 0.4
"""A card that would cover more of the plot than the first share moves to a side of the widget,
and one that would cover more than the second even there is shortened."""
_FEWEST_ROWS = 2


def draw_crosshair(
    pool: ItemPool, readout: ChartReading, axes: ChartAxes, widget: QRectF, theme: Theme
) -> None:
    area, x, y = axes.area, readout.x, readout.y
    pen = line_pen("muted", 1 / theme.zoom, True, theme)
    # Each arm is a curve of its own, since dashes are drawn fastest along one straight line.
    pool.curve(np.array([x, x]), np.array(area.y_range), pen)
    pool.curve(np.array(area.x_range), np.array([y, y]), pen)
    if marked := [value for value in readout.values if value.y is not None]:
        paper, zoom = QColor(theme.paper).rgba(), theme.zoom
        colours = sorted({theme.colour(value.colour).rgba() for value in marked})
        symbols = tuple(disc(4.5 * zoom, colour, paper, 1.5 * zoom) for colour in colours)
        which = np.array([colours.index(theme.colour(value.colour).rgba()) for value in marked])
        heights = np.array([value.y for value in marked])
        pool.markers(np.full(len(marked), x), heights, symbols, which, clipped=False)
    room = widget.adjusted(2, 2, -2, -2)
    spot, gap = QPointF(*area.to_pixels(x, y)), theme.px(14)

    def corner_for(size: QSizeF) -> QPointF | None:
        return _clear_corner(size, spot, area.rect, room, gap)

    card = fitted_card(readout, room.size(), lambda size: corner_for(size) is not None, theme)
    corner = corner_for(card.size)
    pool.panel(card, _beside(card.size, spot, area.rect, room, gap) if corner is None else corner)


def fitted_card(
    readout: ChartReading, room: QSizeF, fits: Callable[[QSizeF], bool], theme: Theme
) -> InfoCard:
    """Returns a card of the values nearest the crosshair, with as many as let it fit."""
    values = readout.values
    # What lies under the pointer, such as a cell, is listed before any value that has a height.
    first_marked = next((k for k, value in enumerate(values) if value.y is not None), 0)
    gaps = [math.inf if value.y is None else abs(value.y - readout.y) for value in values]
    nearest = sorted(range(len(values)), key=lambda k: (k >= first_marked, gaps[k]))
    rows = [CardRow(v.name, v.text, text_colour(v.colour, theme).rgba()) for v in values]
    card = InfoCard(readout.heading, tuple(rows), room, theme)
    for count in range(len(rows) - 1, _FEWEST_ROWS - 1, -1):
        if fits(card.size):
            break
        kept = tuple(rows[k] for k in sorted(nearest[:count]))
        card = InfoCard(f"{readout.heading} (nearest {count} of {len(rows)})", kept, room, theme)
    return card


def _clear_corner(
    size: QSizeF, spot: QPointF, plot: QRectF, room: QRectF, gap: int
) -> QPointF | None:
    """Returns a place at which a card leaves enough of the plot in view, if there is one."""
    width, height, whole = size.width(), size.height(), plot.width() * plot.height()
    if width * height <= _SHARE_BESIDE_POINTER * whole:
        return _beside(size, spot, plot, room, gap)
    # At a side it lies partly over the names that it repeats, or over the axis.
    bottom = min(plot.bottom() + gap / 2, room.bottom())  # the lowest name hangs below the plot
    for left in (room.right() - width, room.left()):
        card = QRectF(QPointF(left, max(bottom - height, room.top())), size)
        hidden = card.intersected(plot)
        is_small = hidden.width() * hidden.height() <= _SHARE_AT_SIDE * whole
        if is_small and not left - gap < spot.x() < left + width + gap:
            return card.topLeft()
    return None


def _beside(size: QSizeF, spot: QPointF, plot: QRectF, widget: QRectF, gap: int) -> QPointF:
    """Puts a card above and to the right of the spot, or else wherever it fits."""
    width, height, room = size.width(), size.height(), QRectF(widget)
    room.setBottom(min(room.bottom(), plot.bottom()))  # spares the x axis
    if spot.x() - gap - width >= plot.left():
        room.setRight(min(room.right(), plot.right()))  # spares the names at the curves' ends
    x = spot.x() + gap if spot.x() + gap + width <= room.right() else spot.x() - gap - width
    y = spot.y() - gap - height
    if x < room.left():  # with no room beside the spot, it goes as high as it can, or else below
        y = room.top() if y >= room.top() else spot.y() + gap
    return QPointF(max(x, room.left()), max(min(y, room.bottom() - height), room.top()))


def stepped(
    layers: list[Layer], axes: ChartAxes, point: QPointF, x_step: int, y_step: int
) -> QPointF:
    """Returns the pixel that an arrow key moves the crosshair to: that of the next datum."""
    if (linked := _next_linked_point(layers, axes, point, x_step, y_step)) is not None:
        return linked
    area, rect, vertical = axes.area, axes.rect, bool(y_step)
    places = stops(layers, axes, vertical=vertical)
    if vertical:
        now, way, pixels = point.y(), -y_step, area.to_pixels(0, places)[1]
        low, high = rect.top(), rect.bottom()
    else:
        now, way, pixels = point.x(), x_step, area.to_pixels(places, 0)[0]
        low, high = rect.left(), rect.right()
    ahead = (pixels[(pixels >= low - 0.01) & (pixels <= high + 0.01)] - now) * way
    ahead = ahead[ahead >= _SHORTEST_STEP]
    target = min(max(now + way * (ahead.min() if len(ahead) else _PLAIN_STEP), low), high)
    return QPointF(point.x(), target) if vertical else QPointF(target, point.y())


def _next_linked_point(
    layers: list[Layer], axes: ChartAxes, point: QPointF, x_step: int, y_step: int
) -> QPointF | None:
    """Returns the pixel of the nearest linked point that lies in the direction of the key."""
    if not (linked := linked_places(layers)):
        return None
    xs = axes.xs(np.concatenate([layer.x for layer in linked]))
    ys = axes.ys(np.concatenate([layer.y for layer in linked]))
    columns, rows = axes.area.to_pixels(xs, ys)
    rightwards, upwards = columns - point.x(), point.y() - rows
    ahead = rightwards * x_step + upwards * y_step
    aside = abs(rightwards * y_step + upwards * x_step)
    candidates = np.flatnonzero((ahead > 0.01) & axes.area.contains(xs, ys))
    if not len(candidates):
        return None
    best = candidates[(ahead + 2 * aside)[candidates].argmin()]
    return QPointF(columns[best], rows[best])
