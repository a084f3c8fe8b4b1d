"""This module fades a widget whose content is out of date."""

from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsOpacityEffect, QWidget

from slt_gui.style.theme import STALE_OPACITY


def set_dimmed(widget: QWidget, dimmed: bool, background: str) -> None:
    """Fades a widget towards the colour of its background, or brings it back.

    The effect is switched off and never removed. Qt would delete it at once, and that crashes if
    Qt is just then going through the widget's children in order to show them.
    """
    if effect := widget.graphicsEffect():
        effect.setEnabled(dimmed)
    elif dimmed:
        widget.setGraphicsEffect(_Dimming(widget, background))


class _Dimming(QGraphicsOpacityEffect):
    """This effect fades a widget over a plain background.

    Qt paints no background under an opaque widget such as a chart, so with opacity alone whatever
    was on the screen before would show through.
    """

    def __init__(self, widget: QWidget, background: str) -> None:
        super().__init__(widget, opacity=STALE_OPACITY)
        self._background = QColor(background)

    def draw(self, painter: QPainter) -> None:
        painter.fillRect(self.sourceBoundingRect(), self._background)
        super().draw(painter)
