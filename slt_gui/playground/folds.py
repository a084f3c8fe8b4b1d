"""This module holds which parts of the playground are folded away to give the pictures room."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from slt_gui.preferences import preferences
from slt_gui.style.icons import icon
from slt_gui.widgets.actions import action


class Folds(QObject):
    """This has a checkable command for each part that folds, and remembers them between runs."""

    changed = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.left = self._command("fold_left", "Fold the data and the learner", "F6")
        self.chart = self._command("fold_bottom", "Fold the chart below the canvas", "F7")
        self.right = self._command("fold_right", "Fold the bounds", "F8")
        self.commands = self.left, self.chart, self.right
        self.set_enabled(False)

    def set_enabled(self, enabled: bool) -> None:
        for command in self.commands:
            command.setEnabled(enabled)

    def _command(self, name: str, text: str, key: str) -> QAction:
        command = action(self._window, text, key, lambda: None)
        command.setObjectName(name)
        command.setIcon(icon(name))
        command.setIconVisibleInMenu(False)  # the menu shows a tick in its place
        command.setCheckable(True)
        command.setChecked(preferences().value(name) == "folded")
        command.toggled.connect(partial(self._remember, name))
        return command

    def _remember(self, name: str, folded: bool) -> None:
        preferences().setValue(name, "folded" if folded else "open")
        self.changed.emit()
