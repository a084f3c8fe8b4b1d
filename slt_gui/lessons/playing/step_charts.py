"""This module fits the stage's charts, which all steps share, to the step that is on show."""

from PySide6.QtCore import QObject

from slt_gui.lessons.session.session import LessonSession
from slt_gui.plots.charts.state import WHOLE_CHART
from slt_gui.stage.panes import PaneArea
from slt_gui.widgets.chart_display import ChartDisplay


class StepCharts(QObject):
    """This opens each step with whole charts, whatever was zoomed in the step before."""

    def __init__(self, session: LessonSession, panes: PaneArea) -> None:
        super().__init__(panes)
        self._session, self._panes = session, panes
        self._place = self._present_place()
        session.changed.connect(self._follow_step)

    def _present_place(self) -> tuple[str, str] | None:
        lesson, step = self._session.lesson, self._session.step
        return (lesson.name, step.name) if lesson and step else None

    def _follow_step(self) -> None:
        before, self._place = self._place, self._present_place()
        if self._place != before:
            for chart in self._panes.findChildren(ChartDisplay):
                if chart.state != WHOLE_CHART:
                    chart.set_state(WHOLE_CHART)
