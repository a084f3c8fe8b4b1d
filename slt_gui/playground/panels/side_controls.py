"""This module arranges the controls of the data above those of the learner."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, column, holder, rule, scrolling, with_role

_MARGIN, _SCROLL_BAR = 10, 9
_DATA_HEIGHT = 537
"""This is room for the generator that has the most settings."""
_LEARNER_HEIGHT = 252
"""This is room for the choice of learner and its first three settings."""


class SideControls(QWidget):
    """Each half has a place of its own and scrolls by itself.

    So the learner's controls stay where they are, however many settings the generator has.
    """

    def __init__(self, data: QWidget, learner: QWidget) -> None:
        super().__init__()
        self._panels = data, learner
        self._upper, lower = (
            scrolling(holder(column(panel, STRETCH, spacing=0, margins=(0, 6)), "panel"))
            for panel in self._panels
        )
        for panel in self._panels:
            panel.setContentsMargins(current_theme().px(_MARGIN), 0, 1, 0)
        self.setLayout(column(self._upper, rule(), lower, spacing=0))
        with_role(self, "panel")

    def resizeEvent(self, _event: QResizeEvent) -> None:
        px, height = current_theme().px, self.height()
        left_over = max(height - px(_LEARNER_HEIGHT), height // 2)
        self._upper.setFixedHeight(min(px(_DATA_HEIGHT), left_over))
        for panel in self._panels:  # a scroll bar comes and goes without moving anything
            panel.setFixedWidth(self.width() - _SCROLL_BAR)
