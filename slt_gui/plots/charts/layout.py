"""A chart's layout says where its title, legend, names and axes go, so that none hides data."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF

from slt_core.figure import Chart, Scale
from slt_gui.plots.area import AxisLabels, PlotArea, Range
from slt_gui.plots.charts.axes import ChartAxes, ticks_of, whole_ranges
from slt_gui.plots.charts.end_names import end_names, is_in_view, named_at_ends
from slt_gui.plots.charts.keys import key_of, scale_entries
from slt_gui.plots.charts.state import ChartState
from slt_gui.plots.legend import Entry, Legend
from slt_gui.plots.panels import Panel, Paragraph
from slt_gui.plots.text import text_width
from slt_gui.style.theme import Theme

_TITLE_SIZE = 13.5
_SMALLEST_SIDE = 16
_CORNER_WIDTH, _CORNER_HEIGHT = 48, 26
"""The top right corner is left free for a view's buttons. A figure is laid out as its view is."""


@dataclass(frozen=True, eq=False)
class ChartLayout:
    """It holds the place of everything that is drawn round a chart's layers."""

    axes: ChartAxes
    state: ChartState
    x_labels: AxisLabels
    y_labels: AxisLabels
    panels: list[tuple[Panel, QPointF]]
    """The title, the legend and the names, each with its top left corner."""
    names: dict[str, QRectF]
    """Where each name that can be clicked is written, in reading order."""


def lay_out(
    chart: Chart,
    size: QSizeF,
    theme: Theme,
    state: ChartState,
    *,
    legend: bool = True,
    list_hidden: bool = True,
) -> ChartLayout:
    """Without `list_hidden`, as in a figure, hidden layers lose their names too."""
    px, panels, cells = theme.px, list[tuple[Panel, QPointF]](), {}
    whole = whole_ranges(chart)
    x_range, y_range = state.ranges or whole
    left, top, width = px(10), float(px(4)), size.width() - px(10 + _CORNER_WIDTH)
    below = px(6 + 15 * (chart.x.ticks != ()) + 16 * bool(chart.x.title))
    for text in filter(None, (chart.title, chart.caveat)):
        heading = Paragraph(text, width, theme, _TITLE_SIZE, bold=True)
        panels.append((heading, QPointF(left, top)))
        top += heading.size.height() + px(2)

    layers = (list(chart.layers) if list_hidden else state.shown_layers(chart)) if legend else []
    named = {layer.name: layer for layer in layers if layer.name}
    room = QSizeF(size.width(), size.height() - top - below - px(26))
    at_ends, margin = named_at_ends(chart, named, whole[0], room, theme)
    entries = [
        Entry(name, key_of(layer, theme), name in state.hidden)
        for name, layer in named.items()
        if name not in at_ends
    ]
    if chart.keyed:
        unnamed = (layer for layer in layers if layer.measure and not layer.name)
        entries += [Entry(layer.measure, key_of(layer, theme)) for layer in unnamed]
    if entries := entries + scale_entries(layers, theme):
        if panels:  # under a heading, it is clear of the corner's buttons
            width = size.width() - 2 * left
        flowing = Legend(tuple(entries), theme, max(int(width), 1), int(width / theme.zoom) - 25)
        panels.append((flowing, QPointF(left, top)))
        cells = {e.text: c.translated(left, top) for e, _, c in flowing.cells if e.text in named}
        top += flowing.size.height()

    top = max(top + px(7), px(_CORNER_HEIGHT))
    height = max(size.height() - below - top, _SMALLEST_SIDE)
    y_labels = _y_labels(chart.y, y_range, height, theme)
    right = size.width() - max(px(10 if chart.x.ticks == () else 18), margin)
    rect = QRectF(y_labels.thickness, top, max(right - y_labels.thickness, _SMALLEST_SIDE), height)
    rect = QRectF((_with_equal_units(rect, whole) if chart.equal else rect).toRect())
    axes = ChartAxes(chart, PlotArea(rect, x_range, y_range), whole)
    x_ticks = ticks_of(chart.x, x_range, max(int(rect.width() / px(58)), 3))
    if state.ranges:  # the margin stays, so that the plot does not jump during a zoom
        at_ends = {name: layer for name, layer in at_ends.items() if is_in_view(layer, axes)}
    if at_ends:
        names = end_names(at_ends, state.hidden, axes, margin, theme)
        panels.append((names, QPointF(rect.right(), 0)))
        cells |= {name: cell.translated(rect.right(), 0) for name, cell in names.cells.items()}
    x_labels = AxisLabels(x_ticks, chart.x.title, below)
    return ChartLayout(axes, state, x_labels, y_labels, panels, cells)


def _y_labels(scale: Scale, shown: Range, height: float, theme: Theme) -> AxisLabels:
    px, ticks = theme.px, ticks_of(scale, shown, max(int(height / theme.px(34)), 3))
    widths = [text_width(text, theme) for _, text in ticks]
    digits = 0 if scale.ticks == () else max([px(28), *widths])
    # In steps, so that the axes stay still while their numbers change.
    thickness = px(10 + 17 * bool(scale.title)) + math.ceil(digits / px(7)) * px(7)
    return AxisLabels(ticks, scale.title, thickness)


def bare_axes(chart: Chart, room: QRectF) -> ChartAxes:
    """Returns axes that fill the room with the layers alone, as in a thumbnail."""
    whole = whole_ranges(chart)
    rect = _with_equal_units(room, whole) if chart.equal else QRectF(room)
    rect.moveCenter(room.center())
    return ChartAxes(chart, PlotArea(QRectF(rect.toRect()), *whole), whole)


def _with_equal_units(room: QRectF, ranges: tuple[Range, Range]) -> QRectF:
    width, height = (high - low for low, high in ranges)
    unit = min(room.width() / width, room.height() / height)
    width, height = max(unit * width, 2), max(unit * height, 2)
    return QRectF(room.center().x() - width / 2, room.top(), width, height)
