"""A whole chart: its title, legend, axes and layers. The screen and the exports share this."""

import functools

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from slt_core.figure import Chart, Dots
from slt_gui.plots.chart_axes import Plot, Span, Ticks, span_of, ticks_of
from slt_gui.plots.chart_layers import Easel, paint_key, paint_layer
from slt_gui.style.theme import Theme

_FONT, _TITLE, _ROW, _KEY = 12, 13.5, 17, 22


@functools.lru_cache(maxsize=2048)
def _width(text: str, theme: Theme) -> float:
    return QFontMetricsF(theme.font(_FONT)).horizontalAdvance(text)


def paint_chart(chart: Chart, area: QRectF, easel: Easel) -> Plot:
    theme, px = easel.theme, easel.theme.px
    easel.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    across, up = span_of(chart, upright=False), span_of(chart, upright=True)
    top = _paint_heading(chart, area.adjusted(px(10), px(4), -px(6), 0), easel) + px(7)
    bottom = area.bottom() - px(6 + 15 * (chart.x.ticks != ()) + 16 * bool(chart.x.title))
    y_ticks = ticks_of(chart.y, up, max(int((bottom - top) / px(34)), 3))
    # In steps, so that the axes stay still while their numbers change.
    digits = max([px(28), *(_width(text, theme) for _, text in y_ticks)]) if y_ticks else 0
    left = area.left() + px(10 + 17 * bool(chart.y.title)) - digits // -px(7) * px(7)
    right = area.right() - px(10 if chart.x.ticks == () else 18)
    rect = QRectF(left, top, max(right - left, 8), max(bottom - top, 8))
    plot = Plot(_fitted(rect, across, up) if chart.equal else rect, chart, across, up)
    x_ticks = ticks_of(chart.x, across, max(int(plot.rect.width() / px(58)), 3))
    _paint_axes(plot, x_ticks, y_ticks, digits, easel)
    _paint_layers(plot, easel)
    return plot


def paint_sketch(chart: Chart, area: QRectF, easel: Easel) -> None:
    """The layers alone, for a thumbnail."""
    easel.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    across, up = span_of(chart, upright=False), span_of(chart, upright=True)
    rect = _fitted(area, across, up) if chart.equal else QRectF(area)
    rect.moveCenter(area.center())
    _paint_layers(Plot(rect, chart, across, up), easel)


def _fitted(room: QRectF, across: Span, up: Span) -> QRectF:
    width, height = across[1] - across[0], up[1] - up[0]
    unit = min(room.width() / width, room.height() / height)
    return QRectF(room.center().x() - unit * width / 2, room.top(), unit * width, unit * height)


def _paint_layers(plot: Plot, easel: Easel) -> None:
    for layer in plot.chart.layers:
        easel.painter.save()
        if not isinstance(layer, Dots):  # a dot on the edge is drawn whole
            inside = plot.rect.adjusted(-1, -1, 1, 1).toAlignedRect()
            easel.painter.setClipRect(inside, Qt.ClipOperation.IntersectClip)
        paint_layer(layer, plot, easel)
        easel.painter.restore()


def _paint_heading(chart: Chart, area: QRectF, easel: Easel) -> float:
    """The title and then the legend, where they hide no data. Returns where they end."""
    painter, theme, px = easel.painter, easel.theme, easel.theme.px
    x, y = area.left(), area.top()
    if chart.title:
        painter.setFont(theme.font(_TITLE, bold=True))
        painter.setPen(QColor(theme.ink))
        room, wrap = QRectF(x, y, area.width(), px(60)), Qt.TextFlag.TextWordWrap
        painter.drawText(room, wrap, chart.title)
        y += painter.boundingRect(room, wrap, chart.title).height() + px(3)
    named = {layer.name: layer for layer in chart.layers if layer.name}
    painter.setFont(theme.font(_FONT))
    for name, layer in named.items():
        width = px(_KEY) + _width(name, theme)
        if x > area.left() and x + width > area.right():
            x, y = area.left(), y + px(_ROW)
        paint_key(layer, QPointF(x + px(9), y + px(_ROW) / 2), easel)
        painter.setPen(QColor(theme.ink))
        painter.drawText(QPointF(x + px(_KEY), y + px(13)), name)
        x += width + px(11)
    return y + px(_ROW) * bool(named)


def _paint_axes(plot: Plot, x_ticks: Ticks, y_ticks: Ticks, digits: float, easel: Easel) -> None:
    painter, theme, px, rect = easel.painter, easel.theme, easel.theme.px, plot.rect
    columns = [(round(float(plot.xs(value))) + 0.5, text) for value, text in x_ticks]
    rows = [(round(float(plot.ys(value))) + 0.5, text) for value, text in y_ticks]
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(easel.pen("line", 1 / theme.zoom, opacity=0.5))
    for y, _ in rows if columns and not plot.chart.equal else ():
        painter.drawLine(QLineF(rect.left(), y, rect.right(), y))
    painter.setPen(easel.pen("line", 1 / theme.zoom))
    if columns and plot.chart.equal:
        painter.drawRect(rect)
    elif columns:
        painter.drawLine(QLineF(rect.bottomLeft(), rect.bottomRight()))
    for x, _ in columns:
        painter.drawLine(QLineF(x, rect.bottom(), x, rect.bottom() + px(4)))
    painter.setFont(theme.font(_FONT))
    painter.setPen(QColor(theme.muted))
    clear_of, edge = -1e9, rect.right() + px(16)
    for x, text in columns:
        if (start := min(x - _width(text, theme) / 2, edge - _width(text, theme))) > clear_of:
            painter.drawText(QPointF(start, rect.bottom() + px(17)), text)
            clear_of = start + _width(text, theme) + px(5)
    for y, text in rows:
        painter.drawText(QPointF(rect.left() - px(6) - _width(text, theme), y + px(4)), text)
    across, up = plot.chart.x.title, plot.chart.y.title
    start = rect.center().x() - _width(across, theme) / 2
    painter.drawText(QPointF(start, rect.bottom() + px(32 if columns else 17)), across)
    painter.save()
    painter.translate(rect.left() - digits - px(12), rect.center().y())
    painter.rotate(-90)
    painter.drawText(QPointF(-_width(up, theme) / 2, 0), up)
    painter.restore()
