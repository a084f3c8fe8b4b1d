"""This module defines the ways in which a check of the self-test fails."""

import logging
import sys
import time
import traceback
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

log = logging.getLogger(__name__)


def expect(holds: object, otherwise: object) -> None:
    if not holds:
        raise AssertionError(otherwise)


class Errors(logging.Handler):
    """This collects what goes wrong in a check, whether it is raised, logged or shown in a box."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._found: list[str] = []
        logging.getLogger("slt_gui").addHandler(self)
        sys.excepthook = lambda _kind, error, _trace: log.error("Uncaught", exc_info=error)
        self._watch = QTimer(interval=200)
        self._watch.timeout.connect(self._dismiss_box)
        self._watch.start()

    def emit(self, record: logging.LogRecord) -> None:
        self._found.append(self.format(record))

    def passes(self, name: str, check: Callable[[], object]) -> bool:
        start = time.monotonic()
        try:
            check()
        except Exception:
            self._found.append(traceback.format_exc())
        found, self._found = self._found, []
        headline = f"{'FAILED' if found else 'ok':<7}{name} ({time.monotonic() - start:.1f} s)"
        # A console may lack Greek letters.
        print("\n".join([headline, *found]).encode("ascii", "replace").decode(), flush=True)
        return not found

    def _dismiss_box(self) -> None:
        box = QApplication.activeModalWidget()
        if isinstance(box, QMessageBox):
            self._found.append(box.text())
            box.reject()
