"""This tab shows the histogram of the training points' margins."""

from PySide6.QtGui import QResizeEvent

from slt_core.charts.margins import describe_geometry
from slt_gui.playground.tabs.base import Tab
from slt_gui.plots.plane.frames import Frame
from slt_gui.state.pointing import Pointing
from slt_gui.state.runner import Runner
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, column, described, row
from slt_gui.widgets.chart_view import ChartView
from slt_gui.widgets.readout import Readout

_LARGE_WIDTH, _LARGE_HEIGHT = 600, 300


class MarginsTab(Tab):
    """It shows the histogram that comes with each frame, linked to the canvas's points."""

    def __init__(self, runner: Runner, pointing: Pointing) -> None:
        super().__init__(runner)
        help = "Each training point's own score less the best other. Errors lie left of 0."
        help += " Point at a bar to light its points on the canvas."
        self.view = described(ChartView(), "Histogram of the margins", help)
        self.view.link_through(pointing)
        self.geometry_line = described(
            Readout(current_theme().font(12), current_theme().muted),
            "Geometric margin",
            "In feature space: ρ is the least y·f(x) / ‖w‖, and R the largest norm of a point.",
        )
        self._in_the_chart, self._above = (
            row(self.geometry_line, margins=(52, 4)),
            row(margins=(12, 0)),
        )
        self.view.has_legend = False
        self.view.setLayout(column(self._in_the_chart, STRETCH))
        self.setLayout(column(self._above, self.view, spacing=0))
        self.view.pointed.connect(self._make_way_for_the_card)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        """A small chart has no legend, and lends its top row to the line about the geometry."""
        px = current_theme().px
        is_large = self.width() >= px(_LARGE_WIDTH) and self.height() >= px(_LARGE_HEIGHT)
        if is_large != self.view.has_legend:
            self.view.has_legend = is_large
            (self._above if is_large else self._in_the_chart).addWidget(self.geometry_line)
            self._make_way_for_the_card()

    def _make_way_for_the_card(self) -> None:
        self.geometry_line.setVisible(self.view.has_legend or self.view.crosshair is None)

    def show_frame(self, frame: Frame) -> None:
        if frame.margins:
            self.view.show_chart(frame.margins)
        self.geometry_line.show_text(describe_geometry(frame.result.geometry))
