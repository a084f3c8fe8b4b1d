"""Where a chart's values go on the page, and the ticks that say so."""

import functools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from slt_core.arrays import Floats
from slt_core.figure import (
    RAISED,
    Band,
    Bars,
    Chart,
    Guide,
    Heat,
    Layer,
    Regions,
    Scale,
    round_step,
)

Ticks = tuple[tuple[float, str], ...]
Span = tuple[float, float]

_FAR = 30_000.0  # pixels; Qt draws wrongly beyond about 2¹⁵


def placed(values: Floats | float, scale: Scale) -> Any:
    """Where values go along an axis. A log axis leaves out those that are not positive."""
    if not scale.log:
        return np.asarray(values, float)
    return np.log10(np.where(np.asarray(values) > 0, values, np.nan))


@dataclass(frozen=True)
class Plot:
    """The rectangle inside a chart's axes. The spans are of `placed` values."""

    rect: QRectF
    chart: Chart
    across: Span
    up: Span

    def xs(self, values: Floats | float) -> Any:
        share = (placed(values, self.chart.x) - self.across[0]) / (self.across[1] - self.across[0])
        return (self.rect.left() + share * self.rect.width()).clip(-_FAR, _FAR)

    def ys(self, values: Floats | float) -> Any:
        share = (placed(values, self.chart.y) - self.up[0]) / (self.up[1] - self.up[0])
        return (self.rect.bottom() - share * self.rect.height()).clip(-_FAR, _FAR)

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(float(self.xs(x)), float(self.ys(y)))

    def values_at(self, point: QPointF) -> tuple[float, float]:
        """Of the nearest place inside the axes."""
        rect = self.rect
        shares = (
            (point.x() - rect.left()) / rect.width(),
            (rect.bottom() - point.y()) / rect.height(),
        )
        x, y = (
            low + (high - low) * min(max(share, 0), 1)
            for share, (low, high) in zip(shares, (self.across, self.up), strict=True)
        )
        return 10**x if self.chart.x.log else x, 10**y if self.chart.y.log else y


def span_of(chart: Chart, *, upright: bool) -> Span:
    scale = chart.y if upright else chart.x
    given = [scale.limits] if scale.limits else [_reach(each, upright) for each in chart.layers]
    values = placed(np.concatenate([np.empty(0), *map(np.ravel, given)]), scale)
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    if high - low <= 1e-12 * abs(high):
        room = 0.5 if scale.log else max(abs(low) / 10, 0.5)
        return low - room, high + room
    room = 0 if scale.limits else min(0.04 * (high - low), 1 if scale.log else math.inf)
    return (low if low == 0 and not scale.log else low - room), high + room


def _reach(layer: Layer, upright: bool) -> Any:
    match layer:
        case Bars():
            return np.append(layer.bottoms, layer.tops) if upright else layer.edges
        case Band() if upright:
            return np.append(layer.low, layer.high)
        case Heat() | Regions():
            return layer.extent[2:] if upright else layer.extent[:2]
        case Guide():
            return [layer.value] if layer.upright != upright else []
    return getattr(layer, "y" if upright else "x")


@functools.lru_cache(maxsize=128)
def ticks_of(scale: Scale, span: Span, most: int) -> Ticks:
    """At most about `most` values and their texts."""
    low, high = span
    if scale.ticks is not None:
        found = list(scale.ticks)
    elif scale.log and high - low >= 0.7:
        found = _log_ticks(low, high, most)
    else:
        first, last = (10**low, 10**high) if scale.log else span
        step = round_step((last - first) / most)
        values = [i * step for i in range(math.floor(first / step), math.ceil(last / step) + 1)]
        found = [(value, f"{value:,.8g}".replace("-", "−")) for value in values]
    slack = 1e-9 * (high - low)
    return tuple(tick for tick in found if low - slack <= placed(tick[0], scale) <= high + slack)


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
        for power in range(math.floor(low), math.ceil(high) + 1)
        for m in between
        if power % stride == 0
    ]
