"""This module holds a drop-down list whose options may come and go."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from slt_gui.widgets.build import described


class Chooser(QComboBox):
    """This drop-down list calls its `action` only for the user's own choices."""

    def __init__(
        self, name: str, help: str, action: Callable[[], object], options: Mapping[Any, str] = {}
    ) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._options: dict[Any, str] = {}
        described(self, name, help).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._wanted: tuple[object, ...] = ()
        self.offer(options)
        self.activated.connect(lambda: self.choose(self.value))
        self.activated.connect(lambda: action())

    @property
    def value(self) -> Any:
        return self.currentData()

    def choose(self, *values: object) -> None:
        """The first of these that is on offer, or else the first option."""
        self._wanted = values
        self.setCurrentIndex(next((self.findData(v) for v in values if v in self._options), 0))

    def offer(self, options: Mapping[Any, str]) -> None:
        """The last choice comes back whenever it is on offer."""
        if list(options.items()) != list(self._options.items()):
            self._options = dict(options)
            self.clear()
            for value, title in options.items():
                self.addItem(title, value)
            self.choose(*self._wanted)
