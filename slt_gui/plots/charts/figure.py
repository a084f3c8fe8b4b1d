"""These functions draw a chart off screen: as a figure for a slide or a page, or in miniature."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QPixmap

from slt_core.figure import Chart
from slt_gui.plots.charts.chart import draw_chart
from slt_gui.plots.charts.layers import draw_layers
from slt_gui.plots.charts.layout import bare_axes, lay_out
from slt_gui.plots.charts.state import WHOLE_CHART, ChartState
from slt_gui.plots.export import Figure
from slt_gui.plots.recording import record, thumbnails
from slt_gui.style.theme import LIGHT, Theme

if TYPE_CHECKING:
    from slt_gui.plots.view import PlotView


def chart_figure(
    chart: Chart,
    width: int = 640,
    height: int = 420,
    *,
    state: ChartState = WHOLE_CHART,
    theme: Theme = LIGHT,
    legend: bool = True,
) -> Figure:
    """The theme's zoom sets the size of text and lines. A view's `state` gives what it shows."""
    layout = lay_out(chart, QSizeF(width, height), theme, state, legend=legend, list_hidden=False)
    return record(
        QSize(width, height), lambda view: draw_chart(view.plots(1, theme)[0], layout, theme)
    )


def chart_thumbnails(
    charts: Iterable[Chart], size: QSize, ratio: float, theme: Theme
) -> list[QPixmap]:
    """Returns each chart's layers alone, with `ratio` device pixels to a pixel."""

    def draw(chart: Chart, view: PlotView) -> None:
        axes = bare_axes(chart, QRectF(2, 2, size.width() - 4, size.height() - 4))
        (plot,) = view.plots(1, theme)
        plot.place(axes.area, theme, bleed=1)
        with plot.contents as pool:
            draw_layers(pool, list(chart.layers), axes, theme)

    return thumbnails(size, ratio, (partial(draw, chart) for chart in charts))
