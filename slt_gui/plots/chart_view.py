"""Draws any chart description."""

import html
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent

from slt_core.figure import Chart, Scale
from slt_gui.plots.chart_layers import Update, make_item, placed, style_of
from slt_gui.style.theme import Theme, theme


class _Axis(pg.AxisItem):  # type: ignore[misc]
    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.logMode:
            return [f"{10.0**value:,.6g}" for value in values]
        texts: list[str] = super().tickStrings([value + 0.0 for value in values], scale, spacing)
        return [text.replace("-", "−") for text in texts]

    def logTickValues(self, low: float, high: float, size: float, _plain: Any) -> Any:
        """Powers of ten, with 2 and 5 between them where there is room."""
        decades = np.arange(np.floor(low), np.ceil(high) + 1)
        between = np.log10([1, 2, 5] if size > 130 * (high - low) or high - low < 1.5 else [1])
        stride = int(np.ceil((high - low) * 22 / max(size, 1))) or 1
        places = (decades[::stride, None] + between).ravel()
        return [(1.0, places[(places >= low - 1e-9) & (places <= high + 1e-9)].tolist())]


class ChartView(pg.PlotWidget):  # type: ignore[misc]
    clicked = Signal(float, float)
    """In the chart's own units."""

    def __init__(self, look: Theme | None = None) -> None:
        self._theme = look = look or theme()
        axes = {side: _Axis(side, maxTickLength=-4) for side in ("left", "bottom")}
        super().__init__(background=look.paper, axisItems=axes, enableMenu=False)
        self.chart: Chart | None = None
        self._styles: list[object] = []
        self._updates: list[Update] = []
        for axis in axes.values():
            axis.setPen(pg.mkPen(look.line, cosmetic=False))
            axis.setTextPen(look.muted)
            axis.setStyle(tickFont=look.font(12), maxTickLevel=0, hideOverlappingLabels=False)
            axis.enableAutoSIPrefix(False)
            axis.label.setFont(look.font(12))
        axes["left"].setWidth(look.px(58))
        axes["bottom"].setHeight(look.px(36))
        self.plotItem.layout.setContentsMargins(2, look.px(9), look.px(18), 2)
        self.plotItem.hideButtons()
        self.plotItem.setMouseEnabled(False, False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        paper = QColor(look.paper)
        paper.setAlphaF(0.85)
        self._legend = self.plotItem.addLegend(
            offset=(-1, 1), labelTextColor=look.ink, brush=paper, verticalSpacing=-8
        )
        self._legend.setFlag(self._legend.GraphicsItemFlag.ItemIgnoresTransformations, False)
        self.plotItem.titleLabel.item.setFont(look.font(13, bold=True))

    def show_chart(self, chart: Chart) -> None:
        last, self.chart = self.chart, chart
        if (styles := [style_of(layer) for layer in chart.layers]) != self._styles:
            self._styles = styles
            self._rebuild(chart)
        for update, layer in zip(self._updates, chart.layers, strict=True):
            update(layer, chart)
        for side, scale, old in (
            ("bottom", chart.x, last.x if last else None),
            ("left", chart.y, last.y if last else None),
        ):
            if scale != old:
                self._set_scale(side, scale, old)
        if chart.title != (last.title if last else ""):
            title = html.escape(chart.title) or None
            self.plotItem.setTitle(title, color=self._theme.ink, size=f"{self._theme.px(13)}px")

    def _rebuild(self, chart: Chart) -> None:
        self.plotItem.clear()
        self._legend.clear()
        self._updates = []
        for layer in chart.layers:
            item, update = make_item(layer, self._theme)
            self.plotItem.addItem(item)
            self._updates.append(update)
            if layer.name:
                self._legend.addItem(item, html.escape(layer.name))
        for _, label in self._legend.items:
            label.item.setFont(self._theme.font(12))
            label.setText(label.text, size=f"{self._theme.px(12)}px")
        self._legend.updateSize()
        self._legend.setVisible(bool(self._legend.items))

    def _set_scale(self, side: str, scale: Scale, old: Scale | None) -> None:
        axis, box = self.plotItem.getAxis(side), self.plotItem.vb
        if not old or (old.title, old.log) != (scale.title, scale.log):
            axis.setLabel(html.escape(scale.title), color=self._theme.muted)
            axis.logMode, axis.picture = scale.log, None
        if scale.limits:
            limits = [float(placed(limit, scale)) for limit in scale.limits]
            box.setRange(**{"xRange" if side == "bottom" else "yRange": limits}, padding=0)
        else:
            box.enableAutoRange("x" if side == "bottom" else "y")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position, box = self.mapToScene(event.position().toPoint()), self.plotItem.vb
        if self.chart and box.sceneBoundingRect().contains(position):
            place = box.mapSceneToView(position)
            pairs = ((place.x(), self.chart.x), (place.y(), self.chart.y))
            self.clicked.emit(*(10**value if scale.log else value for value, scale in pairs))
