"""The bounds that would slow a drag. They are computed once it has ended."""

import operator
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from slt_core.pipeline import Result
from slt_gui.state.jobs import JobContext
from slt_gui.state.messages import Messages
from slt_gui.state.runner import Runner
from slt_gui.state.scene_job import SceneJob


class CostlyBounds(QObject):
    changed = Signal()
    """There is a new frame, or its costly bounds have arrived."""

    def __init__(
        self,
        runner: Runner,
        jobs: JobContext,
        messages: Messages,
        parent: QObject,
        wanted: Callable[[str], bool] = bool,
    ) -> None:
        """`wanted` says, from a bound's name, whether it is on show."""
        super().__init__(parent)
        self._runner, self._wanted = runner, wanted
        self.result: Result | None = None
        """The latest frame's, as complete as it has become."""
        self.job = SceneJob(jobs, self, gives_way=True, same=operator.is_)
        self.job.yielded.connect(self._take)
        self.job.failed.connect(messages.show)

    def follow(self) -> None:
        if not (frame := self._runner.frame):
            return
        result = frame.result
        # Panning gives a new result with the very same verdicts.
        if self.job.is_for(result.verdicts):
            return
        self.job.reset()
        self.result = result
        pending = (verdict.bound.name for verdict in result.verdicts if verdict.pending)
        if not frame.request.dragging and any(map(self._wanted, pending)):
            self.job.start_for(result.verdicts, lambda checkpoint: [result.completed(checkpoint)])
        self.changed.emit()

    def _take(self, result: Result) -> None:
        self.result = result
        self.changed.emit()
