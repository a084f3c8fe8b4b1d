"""Compiles or loads the fast code in the background, once the first picture is up."""

import logging
import threading

from PySide6.QtCore import QObject, Qt, Signal

from slt_core.learners import Learner
from slt_core.warmup import compilations, warm_up

log = logging.getLogger(__name__)


class Warmup(QObject):
    changed = Signal()
    _finished = Signal()

    _process_is_ready = False

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.ready = Warmup._process_is_ready
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None
        self._finished.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    def start(self, first: Learner) -> None:
        if not self.ready and not self._thread:
            self._thread = threading.Thread(
                target=self._work, args=(first,), name="preparation", daemon=True
            )
            self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if self._thread:
            self._thread.join(timeout=0.5)

    def _work(self, first: Learner) -> None:
        try:
            for _ in warm_up(first):
                if self._closed.is_set():
                    return
            log.info("Prepared; compiled %d functions", len(compilations()))
        except Exception:
            log.exception("Preparation failed; the rest is compiled when it is first used")
        if not self._closed.is_set():
            self._finished.emit()

    def _finish(self) -> None:
        self.ready = Warmup._process_is_ready = True
        self.changed.emit()
