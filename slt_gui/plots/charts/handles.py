"""These functions find, move and draw the handles by which the user edits a chart."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from slt_core.figure import Chart, Handles
from slt_gui.plots.charts.axes import ChartAxes
from slt_gui.plots.pens import tint
from slt_gui.style.markers import disc
from slt_gui.style.theme import Theme

if TYPE_CHECKING:
    from slt_gui.plots.view import ItemPool

_REACH = 16


@dataclass(frozen=True)
class Handle:
    """A handle is one of the places in a layer of handles."""

    layer: Handles
    index: int

    def point(self, axes: ChartAxes) -> QPointF:
        return axes.point(self.layer.x[self.index], self.layer.y[self.index])

    def nudged(self, axes: ChartAxes, x_steps: int, y_steps: int) -> tuple[float, float]:
        """Returns its values after so many presses of the arrow keys."""
        layer, rect = self.layer, axes.rect
        x, y = float(layer.x[self.index]), float(layer.y[self.index])
        if layer.moves == "x":  # any arrow moves it along its one axis
            x_steps, y_steps = x_steps + y_steps, 0
        elif layer.moves == "y":
            x_steps, y_steps = 0, x_steps + y_steps
        if layer.step:
            return axes.values_at(axes.point(x + x_steps * layer.step, y + y_steps * layer.step))
        shift = QPointF(x_steps * rect.width(), -y_steps * rect.height()) / 50
        return axes.values_at(axes.point(x, y) + shift)


def handles_of(chart: Chart) -> list[Handle]:
    layers = [layer for layer in chart.layers if isinstance(layer, Handles)]
    return [Handle(layer, index) for layer in layers for index in range(len(layer.x))]


def handle_at(handles: list[Handle], axes: ChartAxes, point: QPointF, theme: Theme) -> int | None:
    """Returns the position of the nearest handle in view, if one is within reach of a pixel."""
    in_view, near = axes.rect.adjusted(-2, -2, 2, 2), []
    for position, handle in enumerate(handles):
        spot = handle.point(axes)
        gap = math.hypot(spot.x() - point.x(), spot.y() - point.y())
        if gap <= theme.px(_REACH) and in_view.contains(spot):
            near.append((gap, position))
    return min(near)[1] if near else None


def draw_handles(pool: ItemPool, axes: ChartAxes, focused: Handle | None, theme: Theme) -> None:
    for layer in axes.chart.layers:
        if isinstance(layer, Handles) and layer.moves:
            _draw(pool, layer, slice(None), axes, theme, focused=False)
    if focused:
        chosen = slice(focused.index, focused.index + 1)
        _draw(pool, focused.layer, chosen, axes, theme, focused=True)


def _draw(
    pool: ItemPool, layer: Handles, chosen: slice, axes: ChartAxes, theme: Theme, *, focused: bool
) -> None:
    # A free handle is a halo, so that the point under it still shows.
    knob = layer.moves in ("x", "y")
    fill = QColor(theme.risk if focused else theme.paper) if knob else tint("risk", theme, 0.1)
    width = (2.5 if knob or focused else 1.2) * theme.zoom
    symbol = disc(theme.px(7 if knob else 12), fill.rgba(), QColor(theme.risk).rgba(), width)
    pool.markers(axes.xs(layer.x[chosen]), axes.ys(layer.y[chosen]), (symbol,), clipped=False)
