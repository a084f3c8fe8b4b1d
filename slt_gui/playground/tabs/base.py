"""A tab is one view below the canvas. It is brought up to date only while it can be seen."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from slt_core.curtain.charts import EMPTY_CHART
from slt_gui.plots.plane.frames import Frame
from slt_gui.plots.subjects import ChartSubject, Subject
from slt_gui.state.runner import Runner
from slt_gui.style.theme import current_theme
from slt_gui.widgets.chart_view import ChartView
from slt_gui.widgets.dimming import set_dimmed
from slt_gui.widgets.visibility import while_shown


class Tab(QWidget):
    """A subclass shows each frame, and this class dims it while the frame is out of date."""

    wanted_height = 0

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.runner = runner
        runner.finished.connect(self._refresh)
        runner.forgotten.connect(self.forget_frame)
        while_shown(self, self._dim, runner.stale_changed)

    def show_frame(self, frame: Frame) -> None:
        raise NotImplementedError

    def follow(self) -> None:
        """Catches up with what its controls say, if it can be seen."""
        self._refresh()

    def forget_frame(self) -> None:
        """Clears what came from the last frame, of which the curtain now hides some."""
        for view in self.findChildren(ChartView):
            if view.chart:
                view.show_chart(EMPTY_CHART)

    def figures(self) -> list[Subject]:
        """What exporting this tab writes."""
        views = [view for view in self.findChildren(ChartView) if view.isVisibleTo(self)]
        return [ChartSubject(v.chart, v.state, v.accessibleName()) for v in views if v.chart]

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.runner.frame and self.isVisible():
            self.show_frame(self.runner.frame)

    def _dim(self) -> None:
        set_dimmed(self, self.runner.stale, current_theme().paper)
