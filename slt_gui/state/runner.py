"""This module fits and paints off the GUI thread, so that the window never waits for a fit."""

import logging
import threading
import time
from dataclasses import replace
from functools import partial
from operator import attrgetter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from slt_core.common.errors import Cancelled
from slt_core.pipeline import fit_inputs
from slt_core.scene import Scene
from slt_gui.diagnostics import failure_notice
from slt_gui.plots.plane.frames import Frame, FrameMaker, Request
from slt_gui.state.drafts import Drafts
from slt_gui.state.scene_job import READING_SECONDS, STALE_AFTER_MS

log = logging.getLogger(__name__)

_SLOW_SECONDS = 0.8
_FRAMES_BETWEEN_READINGS = 4


class Runner(QObject):
    """This turns requests into frames. One request is running, and at most one is waiting."""

    pictured = Signal()
    """There is a new `pictured_frame`. The canvas shows every one."""
    finished = Signal(Frame)
    """There is a new frame for the numbers and charts, which may skip one in a quick drag."""
    stale_changed = Signal(bool)
    progressed = Signal()
    """Now and then, while the frame is stale."""
    forgotten = Signal()
    """The frame has been dropped, and there is none until the next has finished."""
    _landed = Signal()
    _compiled = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.frame: Frame | None = None
        """This is the latest frame that has all its numbers."""
        self.pictured_frame: Frame | None = None
        """This is the latest frame of all. In a quick drag it may be `picture_only`."""
        self.stale = False
        self.slow = False
        """The wait is long enough for the user to be offered a way out."""
        self.progress: float | None = None
        self._asked: list[tuple[Request, float]] = []
        self._wake = threading.Condition()
        self._waiting: Request | None = None
        self._running: Request | None = None
        self._done: list[Frame] = []
        self._overtaken = self._closed = False
        self._newest: Request | None = None
        self._last_finished, self._unread = 0.0, 0
        self.drafts: Drafts | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._check_age)
        self._landed.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._thread = threading.Thread(target=self._work, name="fits", daemon=True)
        self._thread.start()

    @property
    def idle(self) -> bool:
        """The frame answers the last request."""
        return self.frame is not None and not self._asked

    def draft_until_compiled(self, opening: Scene) -> None:
        """Lets scenes like this one be shown before their code has been compiled."""
        self.drafts = Drafts(opening, self._announce_compiled)
        self._compiled.connect(self._replace_draft, Qt.ConnectionType.QueuedConnection)

    def _announce_compiled(self) -> None:
        with self._wake:
            if not self._closed:
                self._compiled.emit()

    def _replace_draft(self) -> None:
        if self._asked:
            self.submit(replace(self._asked[-1][0]))
        elif self.frame:
            self.submit(replace(self.frame.request))

    def submit(self, request: Request) -> None:
        with self._wake:
            since = time.monotonic()
            if self._waiting:
                since = self._asked.pop()[1]
            self._asked.append((request, since))
            self._waiting = self._newest = request
            if self._running and _overtakes(request, self._running):
                self._overtaken = True
            self._wake.notify()
        self._check_age()

    def stop(self) -> None:
        """Give up what has been asked, and say so in place of a fit."""
        if self._asked:
            with self._wake:
                self._waiting, self._overtaken = None, True
                reason = "The fit was stopped. Any change starts it again."
                self._done = [Frame.failed(self._asked[-1][0], reason)]
            self._deliver()

    def forget(self) -> None:
        """Drop the frame and whatever is under way, so that neither is shown again."""
        with self._wake:
            self._waiting, self._done, self._overtaken = None, [], True
        self.frame, self.pictured_frame, self._asked = None, None, []
        self.forgotten.emit()

    def close(self) -> None:
        with self._wake:
            self._closed = self._overtaken = True
            self._wake.notify()
        self._timer.stop()
        self._thread.join(timeout=2)  # only a compilation takes longer to notice

    def _work(self) -> None:
        maker = FrameMaker()
        while request := self._next():
            will_be_read = partial(self._will_be_read, request)
            exact = partial(maker.make, request, self._checkpoint, self._report, will_be_read)
            try:
                frame = (
                    self.drafts.make(request, exact, self._checkpoint) if self.drafts else exact()
                )
            except Cancelled:
                continue
            except Exception as error:
                log.exception("The fit failed")
                maker.close()
                maker, frame = FrameMaker(), Frame.failed(request, failure_notice(error))
            with self._wake:
                if not self._overtaken:
                    self._done.append(frame)
                    self._landed.emit()
        maker.close()
        if self.drafts:
            self.drafts.close()

    def _next(self) -> Request | None:
        with self._wake:
            self._running = self.progress = None
            self._wake.wait_for(lambda: self._waiting or self._closed)
            if self._closed:
                return None
            self._running, self._waiting, self._overtaken = self._waiting, None, False
            return self._running

    def _checkpoint(self) -> None:
        if self._overtaken:
            raise Cancelled

    def _report(self, fraction: float) -> None:
        self.progress = fraction

    def _will_be_read(self, request: Request) -> bool:
        """Numbers are not shown if they have only just changed, and newer ones are on their way."""
        if not request.dragging or request is self._newest:
            return True
        # Where frames are slow, the numbers wait longer, so that the picture keeps up.
        wait = READING_SECONDS * (1 if self._unread >= _FRAMES_BETWEEN_READINGS else 2)
        return time.monotonic() - self._last_finished >= wait

    def _deliver(self) -> None:
        with self._wake:
            frames, self._done = self._done, []
        if frames and not self._closed:
            while self._asked.pop(0)[0] is not frames[-1].request:
                pass
            read = next((each for each in reversed(frames) if not each.picture_only), None)
            self.pictured_frame, self.frame = frames[-1], read or self.frame
            self._check_age()
            self.pictured.emit()
            if read and self._will_be_read(read.request):
                self._last_finished, self._unread = time.monotonic(), 0
                self.finished.emit(read)
            else:
                self._unread += len(frames)

    def _check_age(self) -> None:
        left = None  # the seconds until the frame is stale
        if self._asked:
            left = STALE_AFTER_MS / 1000 - (time.monotonic() - self._asked[0][1])
        stale = left is not None and left <= 0
        self.slow = left is not None and left < -_SLOW_SECONDS
        if left is None:
            self._timer.stop()
        else:
            self._timer.start(200 if stale else int(left * 1000) + 1)
        if stale != self.stale:
            self.stale = stale
            self.stale_changed.emit(stale)
        elif stale:
            self.progressed.emit()


def _overtakes(new: Request, running: Request) -> bool:
    """A drag shows every fit that finishes; anything else gives way to a different fit."""
    if new.dragging and running.dragging:
        return False
    return any(
        key(new.scene) != key(running.scene)
        for key in (fit_inputs, attrgetter("pinned", "pinned_scenes"))
    )
