"""This module holds the notice that a window shows for a few seconds."""

from PySide6.QtCore import QObject, QTimer, Signal

_SHOWN_MS = 8000


class Messages(QObject):
    """This holds the latest notice for the user, and clears it after a few seconds."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.text = ""
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(lambda: self.show(""))

    def show(self, text: str) -> None:
        self.text = text
        if text:
            self._timer.start()
        self.changed.emit()

    def close(self) -> None:
        self._timer.stop()
