"""A chart display shows any chart description, with a crosshair, a zoom and hidden names."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from slt_core.common.memo import Memo
from slt_core.figure import Chart, Layer
from slt_gui.plots.charts.axes import ChartAxes
from slt_gui.plots.charts.chart import draw_chart
from slt_gui.plots.charts.crosshair import draw_crosshair
from slt_gui.plots.charts.figure import chart_figure
from slt_gui.plots.charts.layout import ChartLayout, lay_out
from slt_gui.plots.charts.readout import ChartReading, read_chart
from slt_gui.plots.charts.state import WHOLE_CHART, ChartState
from slt_gui.plots.export import Figure
from slt_gui.plots.panels import HelpMark
from slt_gui.style.theme import Theme, current_theme
from slt_gui.widgets.build import button
from slt_gui.widgets.plot_widget import PlotWidget

if TYPE_CHECKING:
    from slt_gui.plots.view import ItemPool, PlotView


class ChartDisplay(PlotWidget):
    """It holds what is shown and draws it. `ChartView` adds the mouse and the keyboard."""

    pointed = Signal()
    """The crosshair has moved or gone, so `readout` has changed."""

    def __init__(self, own_theme: Theme | None = None) -> None:
        super().__init__()
        self.theme = own_theme or current_theme()
        self.chart: Chart | None = None
        self.state = WHOLE_CHART
        self.stale = False
        self.crosshair: QPointF | None = None
        """The pixel that is being read."""
        self.reset_button: QPushButton | None = None
        self._layout, self._contents = Memo[ChartLayout](), Memo[None]()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(600, 480)

    def show_chart(self, chart: Chart) -> None:
        before, self.chart = self.chart, chart
        self.set_state(self.state.carried_over(before, chart) if before else self.state)

    def set_stale(self, stale: bool) -> None:
        if stale != self.stale:
            self.stale = stale
            self.redraw()

    def set_state(self, state: ChartState) -> None:
        self.state = state
        if state.ranges and not self.reset_button:
            help = "Show the whole chart (V)."
            self.reset_button = button("Reset view", help, self.reset_view)
            self.reset_button.setFocusProxy(self)  # since V does the same
            self.reset_button.setParent(self)
            self.reset_button.adjustSize()
            self._place_reset_button()
        if self.reset_button:
            self.reset_button.setVisible(state.ranges is not None)
        self.redraw()

    def reset_view(self) -> None:
        self.set_state(replace(self.state, ranges=None))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_reset_button()

    def _place_reset_button(self) -> None:
        if reset := self.reset_button:
            reset.move(int(self.help_mark.left()) - reset.width() - 4, 2)

    def set_crosshair(self, point: QPointF | None) -> None:
        if point is not None or self.crosshair is not None:
            self.crosshair = point
            self.redraw()
            self.pointed.emit()

    @property
    def chart_layout(self) -> ChartLayout | None:
        if not (chart := self.chart):
            return None
        size, state = QSizeF(self.size()), self.state
        return self._layout.get(
            (chart, size, state), lambda: lay_out(chart, size, self.theme, state)
        )

    @property
    def plot(self) -> ChartAxes | None:
        """Where the present chart's values lie in the widget."""
        return layout.axes if (layout := self.chart_layout) else None

    @property
    def shown_layers(self) -> list[Layer]:
        return self.state.shown_layers(self.chart) if self.chart else []

    @property
    def readout(self) -> ChartReading | None:
        """What the crosshair reads. A stale chart is not read, as its numbers no longer hold."""
        if self.crosshair is None or self.stale or not (axes := self.plot):
            return None
        return read_chart(self.shown_layers, axes, self.crosshair)

    @property
    def help_mark(self) -> QRectF:
        size = HelpMark(self.theme).size
        return QRectF(QPointF(self.width() - size.width() - 2, 3), size)

    def figure(self, width: int = 640, height: int = 420) -> Figure:
        """Returns the chart for a file, zoomed as it is here and without what is hidden."""
        assert self.chart
        return chart_figure(self.chart, width, height, state=self.state)

    def draw(self, view: PlotView) -> None:
        if not (layout := self.chart_layout):
            view.plots(0, self.theme)
            return
        (plot,) = view.plots(1, self.theme)
        key = layout, self.stale, view.pixel_ratio
        self._contents.get(key, lambda: draw_chart(plot, layout, self.theme, stale=self.stale))
        with plot.overlay as pool:
            self.draw_overlay(pool, layout.axes)

    def draw_overlay(self, pool: ItemPool, axes: ChartAxes) -> None:
        """Draws what follows the pointer and the focus, over the chart."""
        pool.panel(HelpMark(self.theme), self.help_mark.topLeft())
        if readout := self.readout:
            draw_crosshair(pool, readout, axes, QRectF(self.rect()), self.theme)
