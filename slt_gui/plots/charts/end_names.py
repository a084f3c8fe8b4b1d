"""Curves that reach the right of a chart are named at their ends, in a margin of their own."""

import functools
import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPen

from slt_core.figure import Chart, Curve, Guide, Layer
from slt_gui.plots.area import Range
from slt_gui.plots.charts.axes import ChartAxes, is_graph, placed
from slt_gui.plots.charts.keys import key_of
from slt_gui.plots.legend import HIDDEN_OPACITY, Entry, paint_key
from slt_gui.plots.text import FALLBACK_FONT_WIDTH, TEXT_SIZE, text_width
from slt_gui.style.legibility import text_colour
from slt_gui.style.theme import Theme

_ROW, _LEADER, _KEY, _WIDTH_STEP = 15, 8, 24, 8
_LARGEST_SHARE, _NARROWEST_PLOT = 0.36, 260


def named_at_ends(
    chart: Chart, named: dict[str, Layer], x_range: Range, room: QSizeF, theme: Theme
) -> tuple[dict[str, Layer], int]:
    """Chooses among the `named` layers, and returns them with the width that their names need."""
    px = theme.px
    widest = min(_LARGEST_SHARE * room.width(), room.width() - px(_NARROWEST_PLOT))
    widths = {
        name: px(_LEADER + _KEY + 2) + FALLBACK_FONT_WIDTH * text_width(name, theme)
        for name, layer in named.items()
        if not chart.equal and _reaches_the_right(layer, chart, x_range)
    }
    chosen = {name: named[name] for name, width in widths.items() if width <= widest}
    # A margin is not worth its room for a few of the names.
    if 2 * len(chosen) <= len(widths) or len(chosen) * px(_ROW) > room.height():
        return {}, 0
    # In steps, so that the plot stays still while a number in a name changes.
    steps = math.ceil(max(widths[name] for name in chosen) / px(_WIDTH_STEP))
    return chosen, steps * px(_WIDTH_STEP)


def _reaches_the_right(layer: Layer, chart: Chart, x_range: Range) -> bool:
    if isinstance(layer, Guide):
        return not layer.vertical
    if not isinstance(layer, Curve) or not is_graph(layer):
        return False
    xs = placed(layer.x, chart.x)[np.isfinite(placed(layer.y, chart.y))]
    return bool((xs >= x_range[0] + 0.8 * (x_range[1] - x_range[0])).any())


@dataclass(frozen=True)
class EndName:
    """This is one curve's name, with the height at which it is written."""

    entry: Entry
    colour: int
    y: float
    """The height of the name's middle, in pixels from the top of the widget."""
    curve_y: float | None
    """That of the curve's end, if it is in view."""


@dataclass(frozen=True)
class EndNames:
    """This panel holds the names. It begins at the plot's right edge and the widget's top."""

    names: tuple[EndName, ...]
    size: QSizeF
    theme: Theme

    @functools.cached_property
    def cells(self) -> dict[str, QRectF]:
        px, width = self.theme.px, self.size.width()
        return {
            name.entry.text: QRectF(px(_LEADER), name.y - px(_ROW) / 2, width, px(_ROW))
            for name in self.names
        }

    def paint(self, painter: QPainter) -> None:
        theme, px = self.theme, self.theme.px
        painter.setFont(theme.font(TEXT_SIZE))
        for name in self.names:
            painter.save()
            if name.entry.hidden:
                painter.setOpacity(HIDDEN_OPACITY)
            elif name.curve_y is not None:
                painter.setPen(QPen(QColor(theme.faint), 1))
                painter.drawLine(QLineF(px(2), name.curve_y, px(_LEADER), name.y))
            painter.translate(px(_LEADER), name.y)
            paint_key(painter, name.entry.key, theme)
            painter.setPen(QColor.fromRgba(name.colour))
            painter.drawText(QPointF(px(_KEY), px(4.4)), name.entry.text)
            painter.restore()


def is_in_view(layer: Layer, axes: ChartAxes) -> bool:
    """Says whether any part of a graph or a level guide lies within the axes."""
    (left, right), (bottom, top) = axes.area.x_range, axes.area.y_range
    if isinstance(layer, Guide):
        return bool(bottom <= axes.ys(layer.value) <= top)
    assert isinstance(layer, Curve)
    xs, ys = axes.xs(layer.x), axes.ys(layer.y)
    xs, ys = xs[known := np.isfinite(xs + ys)], ys[known]
    if not len(xs) or xs[-1] < left or xs[0] > right:
        return False
    heights = np.append(ys[(left <= xs) & (xs <= right)], np.interp([left, right], xs, ys))
    return bool(heights.min() <= top and heights.max() >= bottom)


def end_names(
    named: dict[str, Layer], hidden: frozenset[str], axes: ChartAxes, width: int, theme: Theme
) -> EndNames:
    rect, row = axes.rect, theme.px(_ROW)
    ends = {name: _height_at_end(layer, axes) for name, layer in named.items()}
    order = sorted(named, key=ends.__getitem__)
    top = max(rect.top(), theme.px(25) + row / 2)  # clear of the buttons in the corner
    heights = _apart([ends[name] for name in order], top, rect.bottom(), row)
    names = tuple(
        EndName(
            Entry(name, key_of(named[name], theme), name in hidden),
            text_colour(named[name].colour, theme).rgba(),
            round(y),
            round(ends[name]) if rect.top() - 1 <= ends[name] <= rect.bottom() + 1 else None,
        )
        for name, y in zip(order, heights, strict=True)
    )
    return EndNames(names, QSizeF(width, rect.bottom() + row), theme)


def _height_at_end(layer: Layer, axes: ChartAxes) -> float:
    """Returns the pixel row at which it leaves the view on the right, or else ends."""
    if isinstance(layer, Curve):
        xs, ys = axes.xs(layer.x), axes.ys(layer.y)
        known = np.isfinite(xs + ys)
        value = np.interp(axes.area.x_range[1], xs[known], ys[known]) if known.any() else np.nan
    else:
        assert isinstance(layer, Guide)
        value = axes.ys(layer.value)
    return float(np.nan_to_num(axes.area.to_pixels(0, value)[1], nan=axes.rect.bottom() + 2))


def _apart(wanted: list[float], top: float, bottom: float, gap: float) -> list[float]:
    """Moves ascending heights as little as will leave a gap between each and the next."""
    runs: list[list[float]] = []  # names that touch; each holds where its members want it to start

    def start(run: list[float]) -> float:
        return min(max(sum(run) / len(run), top), bottom - gap * (len(run) - 1))

    for height in wanted:
        run = [min(max(height, top), bottom)]
        while runs and start(runs[-1]) + gap * len(runs[-1]) > start(run):
            above = runs.pop()
            run = above + [each - gap * len(above) for each in run]
        runs.append(run)
    return [start(run) + gap * k for run in runs for k in range(len(run))]
