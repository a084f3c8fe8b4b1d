"""This module keeps an experiment going while the widgets that show it are replaced."""

from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from slt_core.experiments.parallel import cores
from slt_gui.state.jobs import JobContext, Work
from slt_gui.state.scene_job import SceneJob

_FINISHED_KEPT = 3


def spare_threads() -> int:
    """One core is left to the window."""
    return max(cores() - 1, 1)


def sentence(text: str) -> str:
    return text[0].upper() + text[1:].rstrip(".") + "."


class ExperimentRun(QObject):
    """This holds the job and the outcome of one kind of experiment, such as the learning curve.

    The playground, a lesson and the projector each have their own copy of the experiment's tab.
    All of them watch this one run, so a change of page, theme or display loses no work.
    """

    changed = Signal()

    def __init__(self, jobs: JobContext, parent: QObject) -> None:
        super().__init__(parent)
        self.outcome: Any = None
        """This is the latest that the work has yielded. It has a `progress` from 0 to 1."""
        self.current = False
        """The outcome belongs to the inputs that were last asked for."""
        self.refusal = ""
        """This says why the last run gave no outcome."""
        self._inputs: object = None
        self._finished: list[tuple[object, object]] = []
        self._watchers: set[int] = set()  # ids, since references would keep closed tabs alive
        self.job = SceneJob(jobs, self, gives_way=True)
        self.job.yielded.connect(self._take)
        self.job.finished.connect(self._keep)
        self.job.failed.connect(self._refuse)
        # The next copy of the tab is shown before this fires, if there is to be one.
        self._unwatched = QTimer(self, singleShot=True, interval=0)
        self._unwatched.timeout.connect(self._rest)

    def is_for(self, inputs: object) -> bool:
        return self._inputs is not None and inputs == self._inputs

    def start(self, inputs: object, work: Work) -> None:
        """Runs the work, unless a run with the same inputs was finished a short while ago."""
        self.job.reset()
        self._inputs, self.refusal = inputs, ""
        known = [outcome for earlier, outcome in self._finished if earlier == inputs]
        self.current = bool(known)
        if known:
            self.outcome = known[0]
        else:
            self.job.start_for(inputs, work)
        self.changed.emit()

    def drop(self) -> None:
        """Cancels the work, and marks the outcome as out of date."""
        self.job.reset()
        self._inputs, self.current = None, False
        self.changed.emit()

    def watch(self, view: QObject) -> None:
        self._watchers.add(id(view))

    def stop_watching(self, view: QObject) -> None:
        self._watchers.discard(id(view))
        self._unwatched.start()

    def _rest(self) -> None:
        if not self._watchers and self.job.running:
            self.drop()

    def _take(self, outcome: object) -> None:
        self.outcome, self.current = outcome, True
        self.changed.emit()

    def _keep(self) -> None:
        self._finished = [(self._inputs, self.outcome), *self._finished][:_FINISHED_KEPT]
        self.changed.emit()

    def _refuse(self, reason: str) -> None:
        self.outcome, self.current, self.refusal = None, False, reason
        self.changed.emit()
