"""A view that is out of sight does no work, and catches up when it is shown."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, SignalInstance
from PySide6.QtWidgets import QWidget


def while_shown(view: QWidget, refresh: Callable[[], object], *signals: SignalInstance) -> None:
    """Calls `refresh` now, and after any of the signals once the view can be seen.

    Showing or hiding a widget can change the scene, and so send one of the signals in the middle
    of `refresh`. The next call then waits until that one has finished.
    """
    follower = _Follower(view, refresh)
    for signal in signals:
        signal.connect(follower.follow)
    follower.refresh()


class _Follower(QObject):
    """This refreshes a view at once if it can be seen, and otherwise when it is next shown."""

    def __init__(self, view: QWidget, refresh: Callable[[], object]) -> None:
        super().__init__(view)
        self._view, self._refresh = view, refresh
        self._is_busy = self._is_due = False

    def refresh(self) -> None:
        self._is_due = True
        if self._is_busy:
            return
        self._is_busy = True
        try:
            while self._is_due:
                self._is_due = False
                self._refresh()
        finally:
            self._is_busy = False

    def follow(self) -> None:
        if self._view.isVisible():
            self.refresh()
        else:
            self._view.installEventFilter(self)  # only while behind: a filter slows every event

    def eventFilter(self, view: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            view.removeEventFilter(self)
            self.refresh()
        return False
