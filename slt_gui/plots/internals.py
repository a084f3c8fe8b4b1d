"""This module holds every use of pyqtgraph's private or undocumented attributes.

They avoid Python work for each point or bar in a drag. The version of pyqtgraph is pinned for
their sake, and the tests of rendered pixels show whether a newer one still suits them.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.PlotCurveItem import arrayToLineSegments
from PySide6.QtGui import QPainter

from slt_core.common.arrays import Floats, Ints
from slt_gui.style.markers import Symbol


def write_bars(item: pg.BarGraphItem, rectangles: Floats) -> None:
    """Replaces the bars by rows of x, y, width and height, at half the cost of `setOpts`."""
    item._rectarray.resize(len(rectangles))
    item._rectarray.ndarray()[:] = rectangles


def border_of(box: pg.ViewBox) -> Any:
    """Returns the `QGraphicsRectItem` that frames a view box."""
    return box.borderRect


class Segments:
    """The segments between successive finite points, in an array that Qt draws in one call."""

    def __init__(self, xs: Floats, ys: Floats) -> None:
        self._array = arrayToLineSegments(xs, ys, connect="finite", finiteCheck=True)

    def draw(self, painter: QPainter) -> None:
        if len(self._array):
            painter.drawLines(*self._array.drawargs())


class SpotStyles:
    """One styled spot for each symbol, from which a scatter item's spots are copied."""

    def __init__(self, item: pg.ScatterPlotItem, symbols: Sequence[Symbol], ratio: float) -> None:
        item.fragmentAtlas.setDevicePixelRatio(ratio)
        item.fragmentAtlas.clear()
        # Each sprite, with the pixel that pyqtgraph adds, is as small as an even side can be.
        sides = [2 * math.ceil(symbol.reach * ratio) for symbol in symbols]
        sizes = [max(side / ratio - 1.001, 0.5) for side in sides]
        shrunk = [symbol.scaled(1 / size) for symbol, size in zip(symbols, sizes, strict=True)]
        item.setData(
            pos=np.zeros((len(symbols), 2)),
            size=sizes,
            symbol=[symbol.path for symbol in shrunk],
            pen=[symbol.pen for symbol in shrunk],
            brush=[symbol.brush for symbol in shrunk],
        )
        self._spots, self._ratio = item.data, ratio
        cells = item.data["sourceRect"].tolist()
        self._fragments = np.array([(0, 0, *cell, 1 / ratio, 1 / ratio, 0, 1) for cell in cells])

    def write_spots(self, item: pg.ScatterPlotItem, xs: Floats, ys: Floats, which: Ints) -> None:
        """Gives the item these spots, for its own `paint` to draw as shapes."""
        item.data = self._spots.take(which)
        item.data["x"], item.data["y"] = xs, ys

    def draw_sprites(
        self, item: pg.ScatterPlotItem, painter: QPainter, xs: Floats, ys: Floats, which: Ints
    ) -> None:
        """Copies a sprite from the item's atlas to each place, given in pixels."""
        fragments, ratio = item._pixmapFragments, self._ratio
        fragments.resize(len(xs))
        table = fragments.ndarray()
        self._fragments.take(which, 0, table, "clip")
        table[:, 0] = np.rint(xs * ratio) / ratio
        table[:, 1] = np.rint(ys * ratio) / ratio
        arguments: Any = *fragments.drawargs(), item.fragmentAtlas.pixmap
        painter.drawPixmapFragments(*arguments)
