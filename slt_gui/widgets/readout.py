"""Text that changes with every frame. Unlike a QLabel, it never makes the window lay out again."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from slt_gui.style.theme import STALE_OPACITY

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
CENTRE = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Readout(QWidget):
    def __init__(
        self, font: QFont, colour: str, *, lines: int = 1, align: Qt.AlignmentFlag = LEFT
    ) -> None:
        super().__init__()
        self.text, self.stale = "", False
        self._font, self._colour, self._lines, self._align = font, QColor(colour), lines, align
        self.setFixedHeight(QFontMetrics(font).lineSpacing() * lines + 1)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_text(self, text: str, *, stale: bool = False) -> None:
        if (text, stale) != (self.text, self.stale):
            self.text, self.stale = text, stale
            self.setAccessibleDescription(text)
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        text = self.text
        if self._lines == 1:
            metrics = QFontMetrics(self._font)
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.setOpacity(STALE_OPACITY if self.stale else 1.0)
            painter.setFont(self._font)
            painter.setPen(self._colour)
            painter.drawText(self.rect(), self._align | Qt.TextFlag.TextWordWrap, text)
