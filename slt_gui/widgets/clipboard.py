"""This module puts content on the clipboard in several formats at once."""

import atexit
import functools

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication


def copy_to_clipboard(content: QMimeData) -> None:
    QGuiApplication.clipboard().setMimeData(content)
    if QGuiApplication.platformName() in ("offscreen", "minimal"):
        _empty_at_exit()


@functools.cache
def _empty_at_exit() -> None:
    """Without a display, Qt frees the content after Python has shut down, and that crashes."""

    @atexit.register
    def empty() -> None:
        if QGuiApplication.instance():
            QGuiApplication.clipboard().clear()
