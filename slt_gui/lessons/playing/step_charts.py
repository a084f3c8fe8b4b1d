"""This module fits the stage's charts, which all steps share, to the step that is on show."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from slt_gui.lessons.session.session import LessonSession
from slt_gui.plots.charts.state import WHOLE_CHART
from slt_gui.stage.panes import PaneArea
from slt_gui.widgets.build import holder, row
from slt_gui.widgets.chart_display import ChartDisplay


class StepCharts(QObject):
    """This opens each step with whole charts, and offers a lab's theorem only if the step does."""

    def __init__(self, session: LessonSession, panes: PaneArea) -> None:
        super().__init__(panes)
        self._session, self._panes = session, panes
        self._place = self._present_place()
        self._theorem_holder: QWidget | None = None
        session.changed.connect(self._follow_step)
        session.flow.changed.connect(self._offer_theorem)
        session.live_values.changed.connect(self._offer_theorem)  # the lab's pane is built late

    def _present_place(self) -> tuple[str, str] | None:
        lesson, step = self._session.lesson, self._session.step
        return (lesson.name, step.name) if lesson and step else None

    def _follow_step(self) -> None:
        before, self._place = self._place, self._present_place()
        if self._place != before:
            for chart in self._panes.findChildren(ChartDisplay):
                if chart.state != WHOLE_CHART:
                    chart.set_state(WHOLE_CHART)
        self._offer_theorem()

    def _offer_theorem(self) -> None:
        """The lab shows and hides its button for reasons of its own, so this hides a holder."""
        lab, step = self._panes.lab, self._session.flow.step
        if not (lab and (layout := lab.layout())):
            return
        if not self._theorem_holder:
            self._theorem_holder = holder(inside := row())
            layout.replaceWidget(lab.theorem, self._theorem_holder)
            inside.addWidget(lab.theorem)
        offered = not step or step.display.theorem
        self._theorem_holder.setVisible(offered)
        if not offered and lab.theorem.isChecked():
            lab.theorem.click()
