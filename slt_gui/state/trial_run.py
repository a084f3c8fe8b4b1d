"""This module keeps the trials going while the widgets that show them are replaced."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, Signal

from slt_core.common.memo import Memo
from slt_core.common.progress import Checkpoint
from slt_core.edits.mixture_fit import to_distribution
from slt_core.experiments.trials import Trials, stream_trials, trial_inputs
from slt_core.scene import Scene
from slt_gui.plots.plane.trial_overlays import GhostImage, render_ghosts
from slt_gui.state.experiment_run import sentence, spare_threads
from slt_gui.state.jobs import Job, JobContext
from slt_gui.state.scene_job import SceneJob
from slt_gui.state.store import Store
from slt_gui.style.theme import current_theme

_IMAGES_KEPT = 3  # the worker may be ahead of the trials that are on show
_INVITATION = (
    "Draw fresh samples from this distribution, refit on each, "
    "and count how often each bound is wrong."
)
_INVITATION_TO_TEST = (
    "Draw fresh test sets for this one classifier, "
    "and count how often each bound falls below its true risk."
)
_NO_DISTRIBUTION = "Trials draw fresh samples, so they need a distribution. These points have none."


def _invitation(scene: Scene) -> str:
    if not scene.generator:
        return _NO_DISTRIBUTION
    return _INVITATION if scene.learner.learns else _INVITATION_TO_TEST


def _inputs(scene: Scene) -> object:
    return trial_inputs(scene), scene.seed


class TrialRun(QObject):
    """This holds a run of trials, and drops it once the scene no longer matches it.

    Every copy of the Trials tab shows this one run, so a change of page, theme or display loses
    no trial, and does not stop those that are under way.
    """

    changed = Signal()

    def __init__(self, store: Store, jobs: JobContext, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self.trials: Trials | None = None
        self.invalid_chosen = False
        """The user has chosen the row of the formula that is not a bound."""
        self._images = Memo[GhostImage](_IMAGES_KEPT)
        self._count_once_converted = 0
        self.notice = ""
        """Why there are no trials to show."""
        self.job, self._converter = SceneJob(jobs, self, gives_way=True), Job(jobs, self)
        self.job.yielded.connect(self._take)
        self.job.finished.connect(self.changed)
        self._converter.yielded.connect(self._use_distribution)
        for job in (self.job, self._converter):
            job.failed.connect(self._refuse)
        store.changed.connect(self._follow)
        self._follow()

    @property
    def ghosts(self) -> GhostImage | None:
        """These are the trials' boundaries, painted in the present theme."""
        return self._ghosts_of(self.trials) if self.trials else None

    def _ghosts_of(self, trials: Trials) -> GhostImage | None:
        if not trials.scene.learner.learns:
            return None
        key = trials.ghosts, current_theme()
        return self._images.get(key, partial(render_ghosts, *key))

    def start(self, count: int) -> None:
        scene, self.invalid_chosen = self._store.scene, False
        if scene.generator:
            self.job.start_for(_inputs(scene), partial(self._stream, scene, count))
            self._drop("Drawing the first samples…")

    def _stream(self, scene: Scene, count: int, checkpoint: Checkpoint) -> Iterator[Trials]:
        for trials in stream_trials(
            scene, count, ghosts=True, threads=spare_threads(), checkpoint=checkpoint
        ):
            self._ghosts_of(trials)  # painted on the worker, so that the GUI thread need not
            yield trials

    def stop(self) -> None:
        """The trials so far stay."""
        self.job.cancel()
        self.notice = _invitation(self._store.scene)
        self.changed.emit()

    def make_distribution(self, count: int) -> None:
        """Fits a distribution to the points, and then starts that many trials on it."""
        scene, self._count_once_converted = self._store.scene, count
        self._converter.start(lambda checkpoint: [to_distribution(scene, checkpoint)])
        self._drop("Fitting a mixture to each class…")

    def _use_distribution(self, scene: Scene) -> None:
        self._store.apply("Make a distribution", lambda _: scene)
        self.start(self._count_once_converted)

    def _follow(self) -> None:
        scene, trials = self._store.scene, self.trials
        starting = self.job.running and self.job.is_for(_inputs(scene))
        still_valid = trials.describes(scene) if trials else starting
        if not still_valid:
            self.job.reset()
            self._converter.cancel()
            self._drop(_invitation(scene))
        elif not self._store.dragging:
            self.changed.emit()  # another trial's sample may be on the canvas

    def _take(self, trials: Trials) -> None:
        self.trials = trials
        self.changed.emit()

    def _refuse(self, reason: str) -> None:
        self._drop(sentence(reason))

    def _drop(self, notice: str) -> None:
        self.trials, self.notice = None, notice
        self._images.clear()
        self.changed.emit()
