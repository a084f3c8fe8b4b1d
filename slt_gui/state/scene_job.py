"""Some results must keep up with the scene: a lab's outcome, an experiment, the live numbers.

Each is computed by a `SceneJob`. When the scene changes, the job's owner works out the inputs on
which its result depends. Unless the job `is_for` those already, the owner calls `start_for`, or
`reset` if the work has to wait. A view that is being hidden calls `pause`.
"""

import operator
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from slt_gui.state.jobs import Job, JobContext, Work

STALE_AFTER_MS = 120
"""For this long, an old result may pass for the present one."""
READING_SECONDS = 0.04
"""Nobody can read numbers that change faster, and painting them would slow the dragged picture."""


class SceneJob(Job):
    """This is a job that knows which inputs its result is for, and whether it is overdue."""

    went_stale = Signal()

    def __init__(
        self,
        context: JobContext,
        parent: QObject,
        *,
        gives_way: bool = False,
        same: Callable[[object, object], bool] = operator.eq,
    ) -> None:
        """`same` says whether two inputs lead to the same result."""
        super().__init__(context, parent, gives_way=gives_way)
        self._same = same
        self._inputs: object = None
        self.stale = False
        """The result on show is an old one, and the new one is overdue."""
        self._timer = QTimer(self, singleShot=True, interval=STALE_AFTER_MS)
        self._timer.timeout.connect(self._go_stale)

    def is_for(self, inputs: object) -> bool:
        """Says whether the latest run had these inputs, even if it has ended or was cancelled."""
        return self._inputs is not None and self._same(inputs, self._inputs)

    def start_for(self, inputs: object, work: Work) -> None:
        """Replaces what is running. In a drag, that may first give one result to show."""
        self._inputs = inputs
        self.start(work, in_a_drag=self._context.store.dragging and not self._gives_way)

    def reset(self) -> None:
        """Cancels the work and forgets its inputs, so that it will be started again."""
        self.cancel()
        self._inputs = None

    def pause(self) -> None:
        """Resets the job if its work is unfinished. A finished result stays valid."""
        if self.running:
            self.reset()

    def expect_result(self) -> None:
        """Makes the job go stale soon, unless `mark_fresh` comes first."""
        if not self._timer.isActive():
            self._timer.start()

    def mark_fresh(self) -> None:
        self._timer.stop()
        self.stale = False

    def _go_stale(self) -> None:
        self.stale = True
        self.went_stale.emit()
