"""This module holds the row of tools above the canvas."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QToolButton, QWidget

from slt_core.edits.mixture_edits import blobs_of
from slt_gui.playground.commands import Commands
from slt_gui.playground.panels.classes import ClassChips
from slt_gui.state.store import Store
from slt_gui.state.tool_state import Tool, ToolState
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import described, row
from slt_gui.widgets.visibility import while_shown


class Tools(QWidget):
    """This row has a button for each tool and for each class."""

    def __init__(self, store: Store, tool_state: ToolState) -> None:
        super().__init__()
        self._store, self._tool_state = store, tool_state
        self.chips = ClassChips(store, tool_state)
        self.buttons = {tool: _button(tool.title, tool.help, tool.key) for tool in Tool}
        for tool, each in self.buttons.items():
            each.setCheckable(True)
            each.clicked.connect(partial(self._choose, tool))
        self.bar = row(*self.buttons.values(), spacing=3)
        self.bar.addSpacing(current_theme().px(8))
        self.bar.addWidget(self.chips, 1)
        self.setLayout(self.bar)
        while_shown(self, self._show, store.changed, tool_state.changed)

    def _choose(self, tool: Tool, _checked: bool = False) -> None:
        self._tool_state.choose_tool(tool)

    def _show(self) -> None:
        self.buttons[Tool.BLOBS].setVisible(bool(blobs_of(self._store.scene)))
        for tool, each in self.buttons.items():
            each.setChecked(tool == self._tool_state.tool)


class Toolbar(Tools):
    """This is the playground's row of tools, which adds Clear, Undo, Redo and the overlays."""

    def __init__(self, store: Store, tool_state: ToolState, commands: Commands) -> None:
        super().__init__(store, tool_state)
        clear = command_button(commands.clear, "Remove all the points and start a drawing.")
        overlays = command_button(commands.overlays.menuAction(), "Choose what the canvas shows.")
        overlays.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.bar.insertWidget(len(self.buttons), clear)
        self.bar.addWidget(command_button(commands.undo, "Take back the last step."))
        self.bar.addWidget(command_button(commands.redo, "Do it again."))
        self.bar.addWidget(overlays)


def _button(title: str, help: str, key: str) -> QToolButton:
    made = described(QToolButton(), title, f"{help} ({key})" if key else help)
    made.setText(title)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setFixedHeight(current_theme().px(28))
    return made


def command_button(command: QAction, help: str) -> QToolButton:
    key = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    made = _button(command.text(), help, key)
    command.setToolTip(made.toolTip())
    made.setDefaultAction(command)
    return made
