"""A chart for a slide or a page."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QApplication, QStyleOptionGraphicsItem

from slt_core.figure import Chart
from slt_gui.export.figures import Figure, PagePainter
from slt_gui.plots.chart_view import ChartView
from slt_gui.style.theme import LIGHT


def chart_figure(chart: Chart, width: int = 640, height: int = 420) -> Figure:
    size = QSize(width, height)

    def paint(painter: PagePainter) -> None:
        view = ChartView(LIGHT)
        view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        view.resize(size)
        view.show_chart(chart)
        view.show()
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        view.grab()  # pyqtgraph settles its ranges as it paints
        # Export mode keeps markers as shapes; else they are pasted in as bitmaps.
        options = {"antialias": True, "painter": painter, "resolutionScale": painter.unit}
        plot = view.plotItem.vb
        # Item by item, since Qt's SVG keeps old clips when a whole scene is rendered.
        for item in view.scene().items(Qt.SortOrder.AscendingOrder):
            if hasattr(item, "setExportMode"):
                item.setExportMode(True, options)
            if isinstance(item, pg.PlotCurveItem):
                item.setSegmentedLineMode("off")
            if item.isVisible():
                painter.save()
                if plot.childGroup.isAncestorOf(item):
                    painter.setClipRect(plot.sceneBoundingRect())
                painter.setTransform(item.sceneTransform(), True)
                painter.setOpacity(item.effectiveOpacity())
                option = QStyleOptionGraphicsItem()
                option.exposedRect = item.boundingRect()
                item.paint(painter, option, None)
                painter.restore()
        view.close()

    return Figure(size, paint)
