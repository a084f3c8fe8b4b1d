"""These functions find the linked marks under a chart's crosshair, and light those of points."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF

from slt_core.charts.links import LitPoints, marks_of_points, points_of_marks
from slt_core.common.arrays import Floats, Ints
from slt_core.figure import Bars, Dots, Heat, Labels, Layer
from slt_gui.plots.charts.axes import ChartAxes
from slt_gui.plots.charts.keys import line_pen
from slt_gui.plots.charts.readout import bar_at, cell_at, nearest_place
from slt_gui.plots.pens import tint
from slt_gui.style.markers import disc
from slt_gui.style.theme import Theme

if TYPE_CHECKING:
    from slt_gui.plots.view import ItemPool

_MOST_STRIPES = 8
"""With more lit points than this, their rows and columns would hide a matrix."""


def points_at(layers: list[Layer], axes: ChartAxes, point: QPointF) -> LitPoints | None:
    """Returns the points that the marks at a pixel stand for. Stacked bars count together."""
    linked = [layer for layer in layers if layer.link]
    if nearest := nearest_place(linked_places(linked), axes, point):
        return points_of_marks([nearest])
    x, y = axes.area.from_pixels(point.x(), point.y())
    pointed: list[tuple[Layer, int]] = []
    for layer in linked:
        if isinstance(layer, Bars) and (bar := bar_at(layer, axes, x)) is not None:
            pointed.append((layer, bar))
        elif isinstance(layer, Heat) and (cell := cell_at(layer, axes, x, y)):
            (row, column), (rows, columns) = cell, layer.values.shape
            pointed.append((layer, (rows - 1 - row) * columns + column))
    return points_of_marks(pointed)


def linked_places(layers: list[Layer]) -> list[Dots | Labels]:
    return [layer for layer in layers if layer.link and isinstance(layer, Dots | Labels)]


def draw_lit_marks(
    pool: ItemPool, layers: list[Layer], lit: LitPoints, axes: ChartAxes, theme: Theme
) -> None:
    for layer in layers:
        if not len(marks := marks_of_points(layer, lit)):
            continue
        if isinstance(layer, Dots | Labels):
            radius = (layer.size / 2 + 5) * theme.zoom
            fill, edge = tint("risk", theme, 0.15).rgba(), theme.colour("ink").rgba()
            ring = disc(radius, fill, edge, 2.2 * theme.zoom)
            pool.markers(axes.xs(layer.x[marks]), axes.ys(layer.y[marks]), (ring,), clipped=False)
        elif isinstance(layer, Bars):
            left, right = axes.xs(layer.edges[marks]), axes.xs(layer.edges[marks + 1])
            floor, ceiling = axes.area.y_range
            # A bar may be a pixel high, so its whole column is tinted too.
            _fill(pool, _boxes(left, right, floor, ceiling), theme)
            bottoms = np.nan_to_num(axes.ys(layer.bottoms[marks]), nan=floor)
            _outline(pool, _boxes(left, right, bottoms, axes.ys(layer.tops[marks])), 2, theme)
        elif isinstance(layer, Heat):
            boxes = _cell_boxes(layer, marks, axes)
            _fill(pool, boxes, theme)
            _outline(pool, boxes, 1.2 if layer.link and layer.link.pairs else 2.5, theme)


def _boxes(*sides: Floats | float) -> Floats:
    """Returns one row of left, right, bottom and top for each box."""
    return np.column_stack(np.broadcast_arrays(*sides))


def _cell_boxes(heat: Heat, marks: Ints, axes: ChartAxes) -> Floats:
    left, right, bottom, top = axes.extent(heat.extent)
    row_count, column_count = heat.values.shape
    xs, ys = np.linspace(left, right, column_count + 1), np.linspace(top, bottom, row_count + 1)
    if heat.link and heat.link.pairs:
        marks = marks[:_MOST_STRIPES]
        whole_rows = _boxes(left, right, ys[marks + 1], ys[marks])
        return np.vstack([whole_rows, _boxes(xs[marks], xs[marks + 1], bottom, top)])
    rows, columns = np.divmod(marks, column_count)
    return _boxes(xs[columns], xs[columns + 1], ys[rows + 1], ys[rows])


def _fill(pool: ItemPool, boxes: Floats, theme: Theme) -> None:
    left, right, bottom, top = boxes.T
    rectangles = np.column_stack([left, bottom, right - left, top - bottom])
    pool.bars(rectangles, tint("risk", theme, 0.15))


def _outline(pool: ItemPool, boxes: Floats, width: float, theme: Theme) -> None:
    left, right, bottom, top = boxes.T
    gap = np.full(len(boxes), np.nan)
    xs = np.column_stack([left, right, right, left, left, gap]).ravel()
    ys = np.column_stack([bottom, bottom, top, top, bottom, gap]).ravel()
    pool.curve(xs, ys, line_pen("ink", width, False, theme))
