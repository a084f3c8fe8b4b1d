"""A chart's axes say where its values go, and which ticks are written to show that.

A place along an axis is a value itself, or its logarithm if the axis is logarithmic.
"""

import functools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from slt_core.common.arrays import Floats
from slt_core.figure import (
    RAISED,
    Band,
    Bars,
    Chart,
    Curve,
    Guide,
    Heat,
    Layer,
    Regions,
    Scale,
    round_step,
)
from slt_gui.plots.area import Extent, PlotArea, Range, Ticks

_FAR = 1e4
"""Places are kept within this many lengths of the axis, since Qt cannot draw to infinity."""


def placed(values: Floats | float, scale: Scale) -> Any:
    """Returns the places of values. A log axis leaves out those that are not positive."""
    if not scale.log:
        return np.asarray(values, float)
    return np.log10(np.where(np.asarray(values) > 0, values, np.nan))


def unplaced(place: float, scale: Scale) -> float:
    return float(10 ** min(max(place, -307), 307) if scale.log else place)


@functools.lru_cache(maxsize=64)
def is_graph(curve: Curve) -> bool:
    """Tells whether it runs from left to right, so that it has one value at each x."""
    known = np.isfinite(curve.x) & np.isfinite(curve.y)
    xs = np.where(known, curve.x, np.nan)
    return bool((xs[1:] > xs[:-1]).any() and (np.diff(xs[known]) >= 0).all())


@dataclass(frozen=True)
class ChartAxes:
    """It maps between a chart's values, their places along the axes, and pixels."""

    chart: Chart
    area: PlotArea
    whole: tuple[Range, Range]
    """The ranges that show the whole chart, whatever the zoom."""

    @property
    def rect(self) -> QRectF:
        return self.area.rect

    def xs(self, values: Floats | float) -> Any:
        return _near(placed(values, self.chart.x), self.area.x_range)

    def ys(self, values: Floats | float) -> Any:
        return _near(placed(values, self.chart.y), self.area.y_range)

    def extent(self, values: Extent) -> Extent:
        (left, right), (bottom, top) = self.xs(np.array(values[:2])), self.ys(np.array(values[2:]))
        return left, right, bottom, top

    def point(self, x: float, y: float) -> QPointF:
        """Returns the pixel of a pair of values."""
        return QPointF(*map(float, self.area.to_pixels(self.xs(x), self.ys(y))))

    def place_at(self, point: QPointF) -> tuple[float, float]:
        """Returns the place nearest to a pixel that is within the whole chart."""
        x, y = self.area.from_pixels(point.x(), point.y())
        (left, right), (bottom, top) = self.whole
        return min(max(x, left), right), min(max(y, bottom), top)

    def values_at(self, point: QPointF) -> tuple[float, float]:
        x, y = self.place_at(point)
        return unplaced(x, self.chart.x), unplaced(y, self.chart.y)


def _near(places: Any, shown: Range) -> Any:
    reach = min(_FAR * (shown[1] - shown[0]), 1e307)
    return np.minimum(np.maximum(places, shown[0] - reach), shown[1] + reach)


@functools.lru_cache(maxsize=4)
def whole_ranges(chart: Chart) -> tuple[Range, Range]:
    return _whole_range(chart, vertical=False), _whole_range(chart, vertical=True)


def _whole_range(chart: Chart, *, vertical: bool) -> Range:
    scale = chart.y if vertical else chart.x
    given = [scale.limits] if scale.limits else [_reach(each, vertical) for each in chart.layers]
    values = placed(np.concatenate([np.empty(0), *map(np.ravel, given)]), scale)
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    if high - low <= 1e-12 * abs(high):
        room = 0.5 if scale.log else max(abs(low) / 10, 0.5)
        return low - room, high + room
    room = 0 if scale.limits else min(0.04 * (high - low), 1 if scale.log else math.inf)
    return (low if low == 0 and not scale.log else low - room), high + room


def _reach(layer: Layer, vertical: bool) -> Any:
    match layer:
        case Bars():
            return np.append(layer.bottoms, layer.tops) if vertical else layer.edges
        case Band() if vertical:
            return np.append(layer.low, layer.high)
        case Heat() | Regions():
            return layer.extent[2:] if vertical else layer.extent[:2]
        case Guide():
            return [layer.value] if layer.vertical != vertical else []
    return getattr(layer, "y" if vertical else "x")


@functools.lru_cache(maxsize=128)
def ticks_of(scale: Scale, span: Range, most: int) -> Ticks:
    """Returns at most about `most` places, and their texts."""
    low, high = span
    if scale.ticks is not None:
        found = list(scale.ticks)
    elif scale.log and high - low >= 0.7:
        found = _log_ticks(low, high, most)
    else:
        first, last = unplaced(low, scale), unplaced(high, scale)
        step = round_step((last - first) / most)
        if math.floor(last / step) <= math.ceil(first / step):  # a lone tick gives no scale
            step = round_step(step / 3)
        values = [i * step for i in range(math.floor(first / step), math.ceil(last / step) + 1)]
        found = [(value, f"{value:,.8g}".replace("-", "−")) for value in values]
    slack = 1e-9 * (high - low)
    ticks = ((float(placed(value, scale)), text) for value, text in found)
    return tuple(tick for tick in ticks if low - slack <= tick[0] <= high + slack)


def _log_ticks(low: float, high: float, most: int) -> list[tuple[float, str]]:
    """Powers of ten, with 2 and 5 between them where there is room."""
    stride, plain = math.ceil((high - low) / (most + 1)), low >= -4.01 and high <= 5.5
    between = (1, 2, 5) if 3 * (high - low) <= most + 1 or high - low < 1.5 else (1,)
    return [
        (
            m * 10.0**power,
            f"{m * 10.0**power:,.6g}"
            if plain or power == 0
            else f"{m}·" * (m > 1) + "10" + str(power).translate(RAISED),
        )
        for power in range(max(math.floor(low), -307), min(math.ceil(high), 307) + 1)
        for m in between
        if power % stride == 0
    ]
