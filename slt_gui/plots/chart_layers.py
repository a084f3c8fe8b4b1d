"""The pyqtgraph item for each kind of layer. Items are made once and then given new data."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QPen
from PySide6.QtWidgets import QGraphicsPolygonItem

from slt_core.arrays import Floats
from slt_core.figure import Band, Bars, Chart, Curve, Dots, Guide, Heat, Layer, Scale
from slt_gui.style.theme import Theme

Update = Callable[[Any, Chart], None]
"""Gives an item the data of a layer of the same style."""


def placed(values: Floats | float, scale: Scale) -> Any:
    """Where values go along an axis. A log axis leaves out those that are not positive."""
    if not scale.log:
        return values
    return np.log10(np.where(np.asarray(values) > 0, values, np.nan))


def style_of(layer: Layer) -> object:
    """Equal for two layers when one item can show both."""
    fixed = ("dashed", "width", "size", "upright")
    return type(layer), layer.name, layer.colour, [getattr(layer, key, None) for key in fixed]


def _pen(layer: Curve | Guide, width: float, theme: Theme) -> QPen:
    style = Qt.PenStyle.DashLine if layer.dashed else Qt.PenStyle.SolidLine
    pen: QPen = pg.mkPen(theme.colour(layer.colour), width=width * theme.zoom, style=style)
    return pen


@functools.singledispatch
def make_item(layer: Layer, theme: Theme) -> tuple[Any, Update]:
    raise TypeError(f"no item draws a {type(layer).__name__}")


@make_item.register
def _curve(layer: Curve, theme: Theme) -> tuple[Any, Update]:
    item = pg.PlotCurveItem(pen=_pen(layer, layer.width, theme), antialias=True, connect="finite")
    item.setSegmentedLineMode("off" if layer.dashed else "on")  # twenty times faster when thick

    def update(curve: Curve, chart: Chart) -> None:
        item.setData(placed(curve.x, chart.x), placed(curve.y, chart.y), connect="finite")

    return item, update


@make_item.register
def _dots(layer: Dots, theme: Theme) -> tuple[Any, Update]:
    item = pg.ScatterPlotItem(
        size=theme.px(layer.size), brush=theme.colour(layer.colour), pen=pg.mkPen(theme.paper)
    )

    def update(dots: Dots, chart: Chart) -> None:
        item.setData(placed(dots.x, chart.x), placed(dots.y, chart.y))

    return item, update


@make_item.register
def _bars(layer: Bars, theme: Theme) -> tuple[Any, Update]:
    item = pg.BarGraphItem(
        x0=[0], x1=[0], y0=[0], y1=[0], brush=theme.colour(layer.colour), pen=pg.mkPen(None)
    )

    def update(bars: Bars, chart: Chart) -> None:
        edges = placed(bars.edges, chart.x)
        gap = 0.08 * np.diff(edges)
        item.setOpts(x0=edges[:-1] + gap, x1=edges[1:] - gap, y0=bars.bottoms, y1=bars.tops)

    return item, update


@make_item.register
def _band(layer: Band, theme: Theme) -> tuple[Any, Update]:
    item, colour = QGraphicsPolygonItem(), theme.colour(layer.colour)
    colour.setAlphaF(0.18)
    item.setBrush(colour)
    item.setPen(pg.mkPen(None))

    def update(band: Band, chart: Chart) -> None:
        xs = placed(np.concatenate([band.x, band.x[::-1]]), chart.x)
        ys = placed(np.concatenate([band.low, band.high[::-1]]), chart.y)
        known = np.isfinite(xs + ys)
        item.setPolygon(pg.functions.arrayToQPolygonF(xs[known], ys[known]))

    return item, update


@make_item.register
def _heat(layer: Heat, theme: Theme) -> tuple[Any, Update]:
    shades = pg.ColorMap([0, 1], [theme.paper, theme.colour(layer.colour)])
    item = pg.ImageItem(axisOrder="row-major", lut=shades.getLookupTable(nPts=256))

    def update(heat: Heat, chart: Chart) -> None:
        left, right = placed(np.array(heat.extent[:2]), chart.x)
        bottom, top = placed(np.array(heat.extent[2:]), chart.y)
        item.setImage(heat.values, levels=heat.levels)
        item.setRect(left, bottom, right - left, top - bottom)

    return item, update


@make_item.register
def _guide(layer: Guide, theme: Theme) -> tuple[Any, Update]:
    pen = _pen(layer, 1.5 if layer.dashed else 2, theme)
    item = pg.InfiniteLine(angle=90 if layer.upright else 0, pen=pen)
    item.opts = {"pen": pen}  # what a legend draws its key from

    def update(guide: Guide, chart: Chart) -> None:
        item.setValue(float(placed(guide.value, chart.x if guide.upright else chart.y)))

    return item, update
