"""This module holds a drop-down list whose options may come and go."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QComboBox, QStyle, QStyleOptionComboBox, QStylePainter

from slt_gui.widgets.build import described


class Chooser(QComboBox):
    """This drop-down list calls its `action` only for the user's own choices."""

    def __init__(
        self, name: str, help: str, action: Callable[[], object], options: Mapping[Any, str] = {}
    ) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._options: dict[Any, str] = {}
        described(self, name, help).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.wanted: tuple[object, ...] = ()
        """What was last chosen, which may not be on offer yet."""
        self.offer(options)
        self.activated.connect(lambda: self.choose(self.value))
        self.activated.connect(lambda: action())
        self.currentIndexChanged.connect(self.updateGeometry)

    def minimumSizeHint(self) -> QSize:
        """It may shrink to its present choice. Cut any shorter, 10,000 could read as 10."""
        width = self.fontMetrics().horizontalAdvance
        spare = max(map(width, self._options.values()), default=0) - width(self.currentText())
        return self.sizeHint() - QSize(spare, 0)

    @property
    def shown_text(self) -> str:
        """This is the present choice, with an ellipsis if the box is too narrow for it."""
        self.initStyleOption(option := QStyleOptionComboBox())
        part = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(*part, self).width()
        text, metrics = self.currentText(), self.fontMetrics()
        fits = metrics.horizontalAdvance(text) <= room
        return text if fits else metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)

    def paintEvent(self, _event: QPaintEvent) -> None:
        self.initStyleOption(option := QStyleOptionComboBox())
        option.currentText = self.shown_text
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.sizeHint().width())
        super().showPopup()

    @property
    def value(self) -> Any:
        return self.currentData()

    def choose(self, *values: object) -> None:
        """The first of these that is on offer, or else the first option."""
        self.wanted = values
        self.setCurrentIndex(next((self.findData(v) for v in values if v in self._options), 0))

    def offer(self, options: Mapping[Any, str]) -> None:
        """The last choice comes back whenever it is on offer."""
        if list(options.items()) != list(self._options.items()):
            self._options = dict(options)
            self.clear()
            for value, title in options.items():
                self.addItem(title, value)
            self.choose(*self.wanted)
