"""These functions read a chart's values at a place, for the crosshair. They draw nothing."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF

from slt_core.common.arrays import Floats
from slt_core.common.formatting import counted, format_number
from slt_core.figure import (
    Band,
    Bars,
    Colour,
    Curve,
    Dots,
    Guide,
    Heat,
    Labels,
    Layer,
    Regions,
    Scale,
)
from slt_gui.plots.charts.axes import ChartAxes, is_graph, placed, unplaced

_REACH, _SNAP = 8, 40
"""The pixels within which a dot or a line is read, and within which x snaps to a vertex."""


@dataclass(frozen=True)
class Value:
    """A value is one row of the crosshair's card."""

    name: str
    text: str
    colour: Colour = "ink"
    y: float | None = None
    """Where on the y axis the crosshair marks it, if anywhere."""


@dataclass(frozen=True)
class ChartReading:
    """A reading holds all that the crosshair says about one place."""

    x: float
    y: float
    """Where the crosshair is, as places along the axes."""
    heading: str
    values: tuple[Value, ...]

    @property
    def sentence(self) -> str:
        """The same in words, for a screen reader."""
        return "; ".join([self.heading, *(f"{v.name} {v.text}".strip() for v in self.values)])


def read_chart(layers: list[Layer], axes: ChartAxes, point: QPointF) -> ChartReading | None:
    """Reads the layers at a pixel. Returns None where a diagram without axes has no value."""
    chart, (x, y) = axes.chart, axes.area.from_pixels(point.x(), point.y())
    dot = _nearest_dot(layers, axes, point)
    graphs = [each for each in layers if isinstance(each, Curve) and _is_read_by_x(each, axes)]
    x, y = dot[1:] if dot else (_snapped(x, graphs, axes), y)
    values = [*_cells_at(layers, axes, x, y)]
    spatial = bool(values) or chart.equal  # then y says as much about the place as x
    # An untitled axis with ticks of its own only keeps rows apart, so a height on it means nothing.
    in_rows = not (spatial or chart.y.title or chart.y.ticks is None)
    if dot:
        text = "" if spatial or in_rows else _number(y, chart.y)
        values.insert(0, Value(_name_of(dot[0], "point"), text, dot[0].colour, y))
    values += _values_at_x(layers, graphs, axes, x)
    lines = _lines_near([each for each in layers if each not in graphs], axes, point)
    # Among numbers, a bare name would look like a row whose number is missing.
    among_numbers = not spatial and any(value.text for value in values)
    values += [line for line in lines if line.text or not among_numbers]
    if chart.x.ticks == () and chart.y.ticks == ():
        values = [value for value in values if value.text]
        heading = _matrix_heading(layers, axes, x, y) or "Here"
        return ChartReading(x, y, heading, tuple(values)) if values else None
    heading = f"{chart.x.title or 'x'} = {_x_text(layers, axes, x, on_dot=bool(dot))}"
    heading = _bar_heading(layers, axes, x) or heading
    y_text = _place_text(y, chart.y, _cell_span(layers, axes, y, vertical=True))
    if spatial or not (values or in_rows):
        heading += f", {chart.y.title or 'y'} = {y_text}"
    elif marked := [value.y for value in values if value.y is not None and not dot]:
        low, high = axes.area.y_range
        y = min(
            (each for each in marked if low <= each <= high), key=lambda v: abs(v - y), default=y
        )
    distinct = {(value.name, value.text): value for value in values}  # a dot may lie on its curve
    return ChartReading(x, y, heading, tuple(distinct.values()))


def stops(layers: list[Layer], axes: ChartAxes, *, vertical: bool) -> Floats:
    """Returns the places along an axis that hold data, at which the arrow keys stop."""
    along, found = axes.ys if vertical else axes.xs, [np.empty(0)]
    for layer in layers:
        if isinstance(layer, Dots) or (isinstance(layer, Curve) and _is_read_by_x(layer, axes)):
            found.append(along(layer.y if vertical else layer.x))
        elif isinstance(layer, Bars) and not vertical:
            edges = along(layer.edges)
            found.append((edges[:-1] + edges[1:]) / 2)
        elif isinstance(layer, Heat):
            extent, count = axes.extent(layer.extent), layer.values.shape[not vertical]
            found.append(
                np.linspace(*(extent[2:] if vertical else extent[:2]), 2 * count + 1)[1::2]
            )
    places = np.unique(np.concatenate(found))
    return places[np.isfinite(places)]


def _is_read_by_x(curve: Curve, axes: ChartAxes) -> bool:
    return not axes.chart.equal and is_graph(curve)


def _name_of(layer: Layer, otherwise: str) -> str:
    return layer.name or layer.measure or otherwise


def _number(place: float, scale: Scale) -> str:
    value = unplaced(place, scale)
    if scale.counts and value.is_integer():
        return counted(int(value), scale.counts)
    return format_number(float(f"{value:.12g}"), 4) if math.isfinite(value) else "∞"


def _place_text(place: float, scale: Scale, span: tuple[float, float] | None = None) -> str:
    """A tick that the chart itself names, such as a class, stands for the cell that holds it."""
    low, high = span or (place, place)
    named = [text for value, text in scale.ticks or () if low <= placed(value, scale) <= high]
    return named[0] if len(named) == 1 else _number(place, scale)


def _x_text(layers: list[Layer], axes: ChartAxes, x: float, *, on_dot: bool) -> str:
    scale = axes.chart.x
    bars = [each for each in layers if isinstance(each, Bars) and not on_dot]
    for layer in bars:
        if (k := bar_at(layer, axes, x)) is None:
            continue
        low, high = axes.xs(layer.edges[k : k + 2]).tolist()
        if high - low == 1 and low % 1 == 0.5:  # a bar for a whole number
            return _place_text(low + 0.5, scale, (low, high))
        if scale.ticks and (text := _place_text(x, scale, (low, high))) != _number(x, scale):
            return text
        return f"{_number(low, scale)} to {_number(high, scale)}"
    return _place_text(x, scale, _cell_span(layers, axes, x, vertical=False))


def nearest_place(
    layers: Sequence[Dots | Labels], axes: ChartAxes, point: QPointF
) -> tuple[Dots | Labels, int] | None:
    """Returns the layer and the position of the nearest dot or label within reach of a pixel."""
    best, least = None, math.inf
    for layer in layers:
        if len(layer.x):
            columns, rows = axes.area.to_pixels(axes.xs(layer.x), axes.ys(layer.y))
            gaps = np.nan_to_num(np.hypot(columns - point.x(), rows - point.y()), nan=np.inf)
            k = int(gaps.argmin())
            wins = gaps[k] < least or (gaps[k] == least and bool(layer.name))
            if wins and gaps[k] <= max(_REACH, layer.size / 2):
                best, least = (layer, k), gaps[k]
    return best


def _nearest_dot(
    layers: list[Layer], axes: ChartAxes, point: QPointF
) -> tuple[Layer, float, float] | None:
    nearest = nearest_place([each for each in layers if isinstance(each, Dots)], axes, point)
    if not nearest:
        return None
    dots, k = nearest
    return dots, float(axes.xs(dots.x[k])), float(axes.ys(dots.y[k]))


def _snapped(x: float, graphs: list[Curve], axes: ChartAxes) -> float:
    """Returns the nearest x at which a curve was computed. The corners of steps are not such."""
    sampled = (axes.xs(g.x) for g in graphs if len(g.x) > 2 and np.diff(g.x).all())
    vertices = np.concatenate([np.empty(0), *sampled])
    low, high = axes.area.x_range
    vertices = vertices[(vertices >= low) & (vertices <= high)]
    if not len(vertices):
        return x
    nearest = float(vertices[abs(vertices - x).argmin()])
    return nearest if abs(nearest - x) <= _SNAP * axes.area.pixel_size[0] else x


def _height_at(xs: Floats, values: Floats, scale: Scale, x: float) -> float | None:
    """Returns where a graph is at x, along the y axis, or None where it is not drawn."""
    ys = placed(values, scale)
    if len(exact := np.flatnonzero((xs == x) & np.isfinite(ys))):
        return float(ys[exact[-1]])
    for k in np.flatnonzero((xs[:-1] < x) & (x < xs[1:]))[:1]:
        if np.isfinite(ys[k : k + 2]).all():
            return float(np.interp(x, xs[k : k + 2], ys[k : k + 2]))
    return None


def bar_at(bars: Bars, axes: ChartAxes, x: float) -> int | None:
    k = int(axes.xs(bars.edges).searchsorted(x)) - 1
    return k if 0 <= k < len(bars.tops) and np.isfinite(bars.tops[k]) else None


def _values_at_x(
    layers: list[Layer], graphs: list[Curve], axes: ChartAxes, x: float
) -> list[Value]:
    """Reads curves, bands, bars and level guides, and lists them from the highest down."""
    scale, values = axes.chart.y, []
    unnamed = scale.title or "value"
    heights: dict[tuple[str, Colour], list[float]] = {}
    for layer in layers:
        name = _name_of(layer, unnamed)
        if isinstance(layer, Curve) and layer in graphs:
            if (y := _height_at(axes.xs(layer.x), layer.y, scale, x)) is not None:
                heights.setdefault((name, layer.colour), []).append(y)
        elif isinstance(layer, Guide) and layer.name and not layer.vertical:
            if np.isfinite(y := float(placed(layer.value, scale))):
                heights.setdefault((name, layer.colour), []).append(y)
        elif isinstance(layer, Bars) and (k := bar_at(layer, axes, x)) is not None:
            height = float(layer.tops[k] - layer.bottoms[k])
            top = float(axes.ys(layer.tops[k])) if height else None
            values.append(Value(name, format_number(height, 4), layer.colour, top))
    for (name, colour), ys in heights.items():  # curves that share a name give their range
        texts = dict.fromkeys(_number(y, scale) for y in (min(ys), max(ys)))
        values.append(Value(name, " to ".join(texts), colour, ys[0] if len(texts) == 1 else None))
    values.sort(key=lambda value: math.inf if value.y is None else -value.y)
    return values + list(_bands_at(layers, graphs, axes, x))


def _bands_at(
    layers: list[Layer], graphs: list[Curve], axes: ChartAxes, x: float
) -> Iterator[Value]:
    """A band without a name is read only if it is the spread about a curve, and no mere fill."""
    scale = axes.chart.y
    for band in (layer for layer in layers if isinstance(layer, Band)):
        edges = band.low, band.high
        owners = (
            f"{graph.name}, band"
            for graph in graphs
            if graph.name
            and graph.colour == band.colour
            and not any(np.array_equal(edge, graph.y, equal_nan=True) for edge in edges)
        )
        name = _name_of(band, next(owners, "") if np.any(band.low) else "")
        low, high = (_height_at(axes.xs(band.x), edge, scale, x) for edge in edges)
        if name and low is not None and high is not None:
            yield Value(name, f"{_number(low, scale)} to {_number(high, scale)}", band.colour)


def _cell_index(place: float, low: float, high: float, count: int) -> int | None:
    return (
        min(int((place - low) / (high - low) * count), count - 1) if low <= place <= high else None
    )


def _cell_span(
    layers: list[Layer], axes: ChartAxes, place: float, *, vertical: bool
) -> tuple[float, float] | None:
    """Returns the ends, along one axis, of the heat map's cell at a place."""
    for heat in (layer for layer in layers if isinstance(layer, Heat)):
        extent, count = axes.extent(heat.extent), heat.values.shape[not vertical]
        low, high = extent[2:] if vertical else extent[:2]
        if (k := _cell_index(place, low, high, count)) is not None:
            return low + k * (high - low) / count, low + (k + 1) * (high - low) / count
    return None


def cell_at(layer: Heat | Regions, axes: ChartAxes, x: float, y: float) -> tuple[int, int] | None:
    """Returns the row, counted from the bottom, and the column of the cell at a place."""
    rows, columns = (layer.values if isinstance(layer, Heat) else layer.classes).shape
    extent = axes.extent(layer.extent)
    row, column = _cell_index(y, *extent[2:], rows), _cell_index(x, *extent[:2], columns)
    return None if row is None or column is None else (row, column)


def _cells_at(layers: list[Layer], axes: ChartAxes, x: float, y: float) -> Iterator[Value]:
    for layer in layers:
        if not isinstance(layer, Heat | Regions) or not (cell := cell_at(layer, axes, x, y)):
            continue
        if isinstance(layer, Heat):
            value = (layer.values if layer.readings is None else layer.readings)[cell]
            if np.isfinite(value):
                yield Value(_name_of(layer, "value"), format_number(float(value), 4))
            if layer.link and (texts := layer.link.texts):
                yield Value("row's point", texts[-1 - cell[0]])
                yield Value("column's point", texts[cell[1]])
        elif layer.full and (label := int(layer.classes[cell])) >= 0:
            value = layer.measures()[cell]
            if np.isfinite(value):
                yield Value(layer.measure, format_number(float(value), 4), label)


def _matrix_heading(layers: list[Layer], axes: ChartAxes, x: float, y: float) -> str:
    """Names the cell at a place, if the chart is a matrix of pairs of points."""
    for layer in layers:
        if not (isinstance(layer, Heat) and layer.link and layer.link.pairs):
            continue
        if cell := cell_at(layer, axes, x, y):
            return f"Row {len(layer.values) - cell[0]}, column {cell[1] + 1}"
    return ""


def _bar_heading(layers: list[Layer], axes: ChartAxes, x: float) -> str:
    """Names the point that a bar stands for, if the x axis only keeps the bars apart."""
    for layer in layers if axes.chart.x.ticks == () else ():
        if isinstance(layer, Bars) and layer.link and (k := bar_at(layer, axes, x)) is not None:
            points = np.flatnonzero(layer.link.marks == layer.link.first + k)
            return f"Point {points[0] + 1:,}" if len(points) == 1 else counted(len(points), "point")
    return ""


def _lines_near(layers: list[Layer], axes: ChartAxes, point: QPointF) -> Iterator[Value]:
    """Names the lines that pass by the pointer and are not graphs, such as boundaries."""
    for layer in layers:
        if isinstance(layer, Guide) and layer.name and layer.vertical:
            place = float(axes.xs(layer.value))
            if abs(axes.area.to_pixels(place, 0)[0] - point.x()) <= _REACH:
                yield Value(layer.name, format_number(layer.value, 4), layer.colour)
        elif isinstance(layer, Curve) and (layer.name or layer.measure):
            columns, rows = axes.area.to_pixels(axes.xs(layer.x), axes.ys(layer.y))
            ends = columns - point.x() + 1j * (rows - point.y())
            starts, steps = ends[:-1], np.diff(ends)
            shares = (-(starts * steps.conj()).real / (abs(steps) ** 2 + 1e-12)).clip(0, 1)
            if (abs(starts + shares * steps) <= _REACH).any():
                yield Value(_name_of(layer, ""), "", layer.colour)
