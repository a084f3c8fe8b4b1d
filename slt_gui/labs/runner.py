"""Keeps the open lab's outcome in step with the scene, while somebody is looking."""

import time
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from slt_core.common.progress import Checkpoint
from slt_core.labs import Context, Lab, Outcome, lab_of
from slt_core.scene import Scene
from slt_gui.state.jobs import Job, JobContext
from slt_gui.state.lab_readouts import LabReadouts, lab_inputs
from slt_gui.state.store import Store

_PATIENCE_MS = 120  # for which an old outcome may pass for the present one
_PAUSE_SECONDS = 0.05


def _outcomes(lab: Lab, scene: Scene, checkpoint: Checkpoint) -> Iterator[tuple[Scene, Outcome]]:
    """A simulation pauses after its first picture, or it would compete with the painting of it
    for the interpreter. In a drag, the next move usually ends it there.
    """
    for position, outcome in enumerate(lab.run(Context(scene, checkpoint))):
        yield scene, outcome
        if not position and outcome.progress < 1:
            time.sleep(_PAUSE_SECONDS)
            checkpoint()


class LabRunner(QObject):
    changed = Signal()

    def __init__(
        self, store: Store, lab_readouts: LabReadouts, jobs: JobContext, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._store, self._readouts = store, lab_readouts
        self.outcome: Outcome | None = None
        self.failure = ""
        self.stale = False
        self.stopped = False
        self._asked: Scene | None = None
        self._view: tuple[str, str] | None = None
        self._job = Job(jobs, self)
        self._job.yielded.connect(self._take)
        self._job.failed.connect(self._fail)
        self._timer = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._timer.timeout.connect(self._go_stale)

    @property
    def running(self) -> bool:
        return self._job.running

    def follow(self) -> Lab | None:
        """Starts the scene's lab, unless that very run has been started."""
        scene, lab = self._store.scene, lab_of(self._store.scene)
        if self._asked and lab_inputs(self._asked) == lab_inputs(scene):
            return lab
        self._asked, self.stopped = scene, False
        if (view := (lab.name, lab.view) if lab else None) != self._view:
            self._view, self.outcome, self.failure = view, None, ""
            self._job.cancel()
        if lab:
            self._job.start(partial(_outcomes, lab, scene), in_a_drag=self._store.dragging)
            if not self._timer.isActive():
                self._timer.start()
        self.changed.emit()
        return lab

    def pause(self) -> None:
        """Abandons unfinished work, which the next `follow` starts again."""
        if self.running:
            self._job.cancel()
            self._asked = None

    def stop_or_restart(self) -> None:
        if self.stopped:
            self._asked = None
            self.follow()
        elif self.running:
            self._job.cancel()
            self.stopped = True
            self.changed.emit()

    def _take(self, news: tuple[Scene, Outcome]) -> None:
        asked, self.outcome = news
        self.failure, self.stale = "", False
        if asked is self._asked:
            self._timer.stop()
        else:
            self._timer.start()
        self.changed.emit()
        self._readouts.update(asked, self.outcome.numbers, final=self.outcome.progress == 1)

    def _fail(self, reason: str) -> None:
        self._timer.stop()
        self.outcome, self.failure, self.stale = None, reason, False
        self.changed.emit()
        if self._asked:
            self._readouts.update(self._asked, (), final=True)

    def _go_stale(self) -> None:
        self.stale = True
        self.changed.emit()
