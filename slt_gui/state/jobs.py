"""Long work beside the fits: imports, exports, simulations. It streams, and can be cancelled."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, Signal, SignalInstance

from slt_core.common.errors import Cancelled, InputError
from slt_core.common.progress import Checkpoint
from slt_gui.diagnostics import failure_notice
from slt_gui.state.gc_policy import GcPolicy
from slt_gui.state.store import Store

log = logging.getLogger(__name__)

Work = Callable[[Checkpoint], Iterable[object]]
"""Runs on a worker, and yields ever more complete results. It must not touch a widget."""


@dataclass(frozen=True)
class JobContext:
    """This is all that a job needs from its window."""

    store: Store
    """It says whether the user is dragging."""
    gc_policy: GcPolicy
    closing: SignalInstance
    """The window is closing, so all work must end."""


@dataclass(eq=False)
class _Run:
    work: Work
    latest: tuple[object] | None = None
    has_yielded: bool = False
    cancelled: bool = False
    over: bool = False
    failure: str = ""


class Job(QObject):
    """One piece of work at a time. If results come faster than they are shown, some are skipped."""

    yielded = Signal(object)
    finished = Signal()
    """It ran to its end, and nothing waits."""
    failed = Signal(str)
    _news = Signal(object)

    _close_seconds = 1.0
    """Closing waits this long for a worker to reach its next checkpoint."""

    def __init__(self, context: JobContext, parent: QObject, *, gives_way: bool = False) -> None:
        """A job that `gives_way` rests at its checkpoints while the user drags."""
        super().__init__(parent)
        self._context, self._gives_way = context, gives_way
        self._run: _Run | None = None
        self._waiting: Work | None = None
        self._threads: list[threading.Thread] = []
        self._lock = threading.Lock()
        self._news.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        context.closing.connect(self.close)

    @property
    def running(self) -> bool:
        return self._run is not None

    def start(self, work: Work, *, in_a_drag: bool = False) -> None:
        """Replaces what is running; `in_a_drag`, only once that has had something to show."""
        if in_a_drag and self._run and not self._run.has_yielded:
            self._waiting = work
            return
        self.cancel()
        self._run = _Run(work)
        thread = threading.Thread(target=self._work, args=(self._run,), name="job", daemon=True)
        self._threads = [*(old for old in self._threads if old.is_alive()), thread]
        thread.start()

    def cancel(self) -> None:
        with self._lock:
            if self._run:
                self._run.cancelled = True
        self._run = self._waiting = None

    def close(self) -> None:
        self.cancel()
        for thread in self._threads:
            thread.join(timeout=self._close_seconds)

    def _work(self, run: _Run) -> None:
        def checkpoint() -> None:
            while self._gives_way and self._context.store.dragging and not run.cancelled:
                time.sleep(0.02)
            if run.cancelled:
                raise Cancelled

        try:
            for result in run.work(checkpoint):
                self._announce(run, (result,))
                checkpoint()
        except Cancelled:
            return
        except InputError as error:
            run.failure = str(error)
        except Exception as error:
            log.exception("A job failed")
            run.failure = failure_notice(error)
        self._announce(run, None)

    def _announce(self, run: _Run, result: tuple[object] | None) -> None:
        with self._lock:
            announced = run.latest is not None
            run.latest, run.over = result or run.latest, result is None
            if not run.cancelled and not announced:
                self._news.emit(run)

    def _deliver(self, run: _Run) -> None:
        with self._lock:
            latest, run.latest, over = run.latest, None, run.over
        if run is not self._run:
            return
        self._context.gc_policy.expect_garbage()
        run.has_yielded, waiting = True, self._waiting
        if waiting:
            self.start(waiting)
        elif over:
            self._run = None
        if latest:
            self.yielded.emit(latest[0])
        if over and not waiting and run.failure:
            self.failed.emit(run.failure)
        elif over and not self.running:
            self.finished.emit()


def close_jobs(owner: QObject) -> None:
    """Before deleting widgets whose workers would otherwise report to nobody."""
    for job in owner.findChildren(Job):
        job.close()
