"""This module sets the interpreter up for a window with worker threads, while one is open."""

import ctypes
import gc
import platform
import sys
from contextlib import ExitStack

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from slt_gui.blas_threads import one_blas_thread

# Quarter seconds of work between full collections, which are long enough to be felt in a drag.
# While a mouse button is down, the wait is twice as long.
_FULL_AT_A_PAUSE, _FULL_REGARDLESS = 20, 240

# The first collection looks at all that the first fit has imported, so it waits for that fit.
_FIRST_WAIT_MS, _WAIT_MS = 1500, 250

# How long a thread waits for its turn. With the default of 5 ms, Python code on a worker starves
# the GUI. Windows rounds the wait down to whole milliseconds, so a shorter one would spin.
_SWITCH_SECONDS = 0.001

# glibc gives each thread a heap, and keeps each as large as it has ever been.
_GLIBC = ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] else None
_M_ARENA_MAX, _HEAPS = -8, 2


class GcPolicy(QObject):
    """This collects garbage on the GUI thread alone, since on a worker that can crash Qt."""

    _windows = 0
    _before = (True, 0.005)
    _blas_limit = ExitStack()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        if not GcPolicy._windows:
            GcPolicy._before = gc.isenabled(), sys.getswitchinterval()
            GcPolicy._blas_limit.enter_context(one_blas_thread())
        GcPolicy._windows += 1
        gc.disable()
        sys.setswitchinterval(_SWITCH_SECONDS)
        if _GLIBC:
            _GLIBC.mallopt(_M_ARENA_MAX, _HEAPS)
        self._rounds, self._asked = 0, False
        self._timer = QTimer(self, singleShot=True, interval=_FIRST_WAIT_MS)
        self._timer.timeout.connect(self._collect)
        self.expect_garbage()

    def expect_garbage(self) -> None:
        """The timer stops when nothing is being made, so that an idle window sleeps."""
        self._asked = True
        if not self._timer.isActive():
            self._timer.start()

    def close(self) -> None:
        self._timer.stop()
        GcPolicy._windows -= 1
        if not GcPolicy._windows:
            enabled, interval = GcPolicy._before
            sys.setswitchinterval(interval)
            GcPolicy._blas_limit.close()
            gc.unfreeze()
            if enabled:
                gc.enable()

    def _collect(self) -> None:
        busy = self._asked or gc.get_count()[0] > 100
        self._asked = False
        self._timer.setInterval(_WAIT_MS)
        if busy:
            self._rounds += 1
            gc.collect(1)
            self._timer.start()
        in_a_drag = busy and QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        if self._rounds >= (_FULL_REGARDLESS if busy else _FULL_AT_A_PAUSE) * (1 + in_a_drag):
            self._rounds = 0
            gc.collect()
            if not gc.get_freeze_count():
                # Most survivors are modules, and passing them over makes later pauses far shorter.
                gc.freeze()
            if _GLIBC:
                _GLIBC.malloc_trim(0)
