"""This module lets views of the same points tell each other which are being pointed at."""

from PySide6.QtCore import QObject, Signal

from slt_core.charts.links import LitPoints


class Pointing(QObject):
    """It holds the points that one view's pointer is on, for the other views to light."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lit: LitPoints | None = None
        self._source = 0  # an id, since a reference would keep a closed view alive

    def lit_in(self, view: QObject) -> LitPoints | None:
        """Returns what a view should light. The one that is pointed at has its pointer instead."""
        return None if id(view) == self._source else self._lit

    def point_at(self, lit: LitPoints | None, view: QObject) -> None:
        """A view that points at nothing does not put out what another has lit."""
        if lit is None and id(view) != self._source:
            return
        if (lit, id(view)) != (self._lit, self._source):
            self._lit, self._source = lit, id(view)
            self.changed.emit()
