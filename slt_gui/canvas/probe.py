"""The probe tells what the fit says at one place. It follows the pointer unless it is pinned."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from slt_core.charts.probe import Reading, probe
from slt_core.common.arrays import Floats
from slt_core.curtain import parts
from slt_gui.state.jobs import Job, JobContext
from slt_gui.state.runner import Runner
from slt_gui.state.tool_state import Tool, ToolState
from slt_gui.widgets.visibility import while_shown


class Probe(QObject):
    """It has a worker read the fit at the probed place, and keeps the latest reading."""

    changed = Signal()

    def __init__(
        self, runner: Runner, tool_state: ToolState, jobs: JobContext, view: QWidget
    ) -> None:
        super().__init__(view)
        self._runner, self._tool_state = runner, tool_state
        self._hover: Floats | None = None
        self.reading: Reading | None = None
        self._job = Job(jobs, self)
        self._job.yielded.connect(self._take)
        while_shown(view, self._ask, runner.finished, runner.forgotten, tool_state.changed)

    def hover(self, place: Floats | None) -> None:
        self._hover = place
        if self._tool_state.tool == Tool.PROBE and self._tool_state.probed is None:
            self._ask()

    def _ask(self) -> None:
        tool_state, frame = self._tool_state, self._runner.frame
        place = tool_state.probed
        if place is None and tool_state.tool == Tool.PROBE:
            place = self._hover
        fit = frame.result.fit if frame and not frame.request.hidden.hides(parts.BOUNDARY) else None
        if place is not None and frame and fit:
            scene = frame.result.scene
            if frame.request.hidden.hides(parts.BAYES_BOUNDARY):  # the true η would locate it
                scene = replace(scene, generator=None)
            self._job.start(lambda _: [probe(scene, fit, place)], in_a_drag=True)
        elif self.reading or self._job.running:
            self._job.cancel()
            self._take(None)

    def _take(self, reading: Reading | None) -> None:
        self.reading = reading
        self.changed.emit()
