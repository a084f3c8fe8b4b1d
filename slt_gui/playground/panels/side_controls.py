"""This module arranges the controls of the data above those of the learner."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, column, holder, rule, scrolling, with_role

_MARGIN, _SCROLL_BAR = 10, 9
_DATA_HEIGHTS = 449, 541
"""These are room for three settings of the generator, and for the most that any has."""
_LEARNER_HEIGHTS = 252, 330
"""These are room for three settings of the learner, and for four with the fit's summary."""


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
        pairs = zip(_DATA_HEIGHTS, _LEARNER_HEIGHTS, strict=True)
        shares = [min(px(data), height - px(learner)) for data, learner in pairs]
        self._upper.setFixedHeight(max(*shares, height // 2))
        for panel in self._panels:  # a scroll bar comes and goes without moving anything
            panel.setFixedWidth(self.width() - _SCROLL_BAR)
