"""Settings of the interpreter that a window with worker threads needs, while one is open."""

import gc
import sys

from PySide6.QtCore import QObject, QTimer
from threadpoolctl import threadpool_limits

_FULL_EVERY = 240


class Interpreter(QObject):
    """Collects garbage on the GUI thread alone: on a worker, that can crash Qt."""

    _windows = 0
    _before = (True, 0.005)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        if not Interpreter._windows:
            Interpreter._before = gc.isenabled(), sys.getswitchinterval()
        Interpreter._windows += 1
        gc.disable()
        sys.setswitchinterval(0.0005)  # or Python code on a worker starves the GUI
        # The matrices are small, and spare BLAS threads would spin on the GUI's core.
        self._blas = threadpool_limits(1, "blas")
        self._rounds = 0
        self._timer = QTimer(self, singleShot=True, interval=250)
        self._timer.timeout.connect(self._collect)
        self.expect_garbage()

    def expect_garbage(self) -> None:
        """The timer stops when nothing is being made, so that an idle window sleeps."""
        if not self._timer.isActive():
            self._timer.start()

    def close(self) -> None:
        self._timer.stop()
        self._blas.restore_original_limits()
        Interpreter._windows -= 1
        if not Interpreter._windows:
            enabled, interval = Interpreter._before
            sys.setswitchinterval(interval)
            if enabled:
                gc.enable()

    def _collect(self) -> None:
        if gc.get_count()[0] > 100:
            self._rounds += 1
            gc.collect(1 if self._rounds % _FULL_EVERY else 2)
            self._timer.start()
