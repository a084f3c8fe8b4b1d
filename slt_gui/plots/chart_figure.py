"""A chart for a slide or a page."""

from PySide6.QtCore import QRectF, QSize

from slt_core.figure import Chart
from slt_gui.export.figures import Figure, PagePainter
from slt_gui.plots.chart_layers import Easel
from slt_gui.plots.chart_painting import paint_chart
from slt_gui.style.theme import LIGHT


def chart_figure(chart: Chart, width: int = 640, height: int = 420) -> Figure:
    def paint(painter: PagePainter) -> None:
        paint_chart(chart, QRectF(0, 0, width, height), Easel(painter, LIGHT, vector=True))

    return Figure(QSize(width, height), paint)
