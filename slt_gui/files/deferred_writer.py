"""Autosaves, lessons and the work on their steps reach the disk through this module."""

import logging
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from slt_core.common.errors import InputError

log = logging.getLogger(__name__)

_DELAY_MS = 700
_LOCK_WAIT_MS = 3000
_RETRY_SECONDS = 5


@dataclass
class _Write:
    """This is a write that has not yet succeeded."""

    run: Callable[[], str | None]
    warning: str
    failed_at: float | None = None


class DeferredWriter(QObject):
    """This writes files in the background, a little after they have changed.

    Of many versions in quick succession it writes the last, and it tries a failed write again
    until that succeeds. It has a thread of its own because a `Job` is cancelled by the next one
    and by the window's closing, whereas writes must all happen, and in order.
    """

    noticed = Signal(str)
    """A write failed, or found something that the user should know."""

    def __init__(self, name: str, parent: QObject, lock_path: Path | None = None) -> None:
        """`name` is that of the thread. Each write holds the lock file, if one is given."""
        super().__init__(parent)
        self.last_error = ""
        self._due: dict[Hashable, _Write] = {}
        self._guard = threading.Lock()
        self._lock_path = lock_path
        self._prepare: Callable[[], None] | None = None
        self._writer = ThreadPoolExecutor(1, name)
        self._round: Future[None] | None = None
        self._timer = QTimer(self, interval=_DELAY_MS)
        self._timer.timeout.connect(self._begin_round)

    @property
    def unwritten(self) -> set[Hashable]:
        """The keys of the writes that are waiting, are under way or have failed."""
        with self._guard:
            return set(self._due)

    def schedule(self, key: Hashable, write: Callable[[], str | None], warning: str) -> None:
        """Have `write` called in place of any earlier one with this key. It may return a notice."""
        with self._guard:
            self._due[key] = _Write(write, warning)
        if not self._timer.isActive():
            self._timer.start()

    def before_next_round(self, prepare: Callable[[], None], extra_ms: int = 0) -> None:
        """Have `prepare` called on the GUI thread once the delay, plus `extra_ms`, has passed.

        It can then schedule a write of things as they are at that time, and that round runs it.
        """
        if not self._prepare:
            self._timer.start(_DELAY_MS + extra_ms)
        self._prepare = prepare

    def skip_delay(self) -> None:
        """Begin the scheduled writes now, without waiting for them to end."""
        self._round = self._writer.submit(self._write_all, _RETRY_SECONDS)

    def cancel(self, key: Hashable) -> None:
        with self._guard:
            self._due.pop(key, None)

    def flush(self) -> None:
        """Try every write now, and wait until that is done."""
        if self.unwritten or (self._round and not self._round.done()):
            self._writer.submit(self._write_all, 0).result()

    def close(self) -> None:
        self._timer.stop()
        self.flush()
        self._writer.shutdown()

    def _begin_round(self) -> None:
        prepare, self._prepare = self._prepare, None
        if prepare:
            prepare()
        if not self.unwritten:
            self._timer.stop()
        elif not self._round or self._round.done():
            self.skip_delay()

    def _write_all(self, retry_seconds: float) -> None:
        with self._guard:
            due = list(self._due.items())
        for key, write in due:
            if write.failed_at is None or time.monotonic() >= write.failed_at + retry_seconds:
                with self._locked():
                    self._write(key, write)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Keep other windows from writing between a check of a file and its replacement."""
        if not self._lock_path:
            yield
            return
        lock = QLockFile(str(self._lock_path))
        # Where the lock cannot be had, as on a full disk, the write is still worth trying.
        lock.tryLock(_LOCK_WAIT_MS)
        try:
            yield
        finally:
            lock.unlock()

    def _write(self, key: Hashable, write: _Write) -> None:
        try:
            notice = write.run()
        except Exception as error:
            if not isinstance(error, InputError):
                log.exception("A write to the app's folder failed")
            notice = f"{write.warning}: {error}" if write.failed_at is None else ""
            write.failed_at, self.last_error = time.monotonic(), str(error)
        else:
            with self._guard:
                if self._due.get(key) is write:
                    del self._due[key]
        if notice:
            self.noticed.emit(notice)
