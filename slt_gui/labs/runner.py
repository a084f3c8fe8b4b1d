"""Keeps the open lab's outcome in step with the scene, while somebody is looking."""

import time
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, Signal

from slt_core.common.progress import Checkpoint
from slt_core.labs import Context, Lab, Outcome, lab_of
from slt_core.scene import Scene
from slt_gui.state.jobs import JobContext
from slt_gui.state.lab_readouts import LabReadouts, lab_inputs
from slt_gui.state.scene_job import SceneJob
from slt_gui.state.store import Store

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
        self.stopped = False
        self._asked: Scene | None = None
        self._view: tuple[str, str] | None = None
        self._job = SceneJob(jobs, self)
        self._job.yielded.connect(self._take)
        self._job.failed.connect(self._fail)
        self._job.went_stale.connect(self.changed)

    @property
    def running(self) -> bool:
        return self._job.running

    @property
    def stale(self) -> bool:
        return self._job.stale

    def follow(self) -> Lab | None:
        """Starts the scene's lab, unless that very run has been started."""
        scene, lab = self._store.scene, lab_of(self._store.scene)
        inputs = lab_inputs(scene)
        if self._job.is_for(inputs):
            return lab
        self._asked, self.stopped = scene, False
        view = (lab.name, lab.view) if lab else None
        if view != self._view:
            self._view, self.outcome, self.failure = view, None, ""
            self._job.reset()
        if lab:
            self._job.start_for(inputs, partial(_outcomes, lab, scene))
            self._job.expect_result()
        self.changed.emit()
        return lab

    def pause(self) -> None:
        """Abandons unfinished work, which the next `follow` starts again."""
        self._job.pause()

    def stop_or_restart(self) -> None:
        if self.stopped:
            self._job.reset()
            self.follow()
        elif self.running:
            self._job.cancel()
            self.stopped = True
            self.changed.emit()

    def _take(self, news: tuple[Scene, Outcome]) -> None:
        asked, self.outcome = news
        self.failure = ""
        self._job.mark_fresh()
        if asked is not self._asked:
            self._job.expect_result()
        self.changed.emit()
        self._readouts.update(asked, self.outcome.numbers, final=self.outcome.progress == 1)

    def _fail(self, reason: str) -> None:
        self._job.mark_fresh()
        self.outcome, self.failure = None, reason
        self.changed.emit()
        if self._asked:
            self._readouts.update(self._asked, (), final=True)
