"""The bar at the foot of the stage has the tools, the pen, the curtain and Find."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from slt_gui.playground.toolbar import Tools
from slt_gui.stage.buttons import CommandButton
from slt_gui.state.staged_controls import CANVAS
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import row, with_role
from slt_gui.widgets.visibility import while_shown

PRESENTING = (
    *("pen", "pointer", "wipe_ink", "undo"),
    *("clicker_back", "clicker_next", "curtain", "cover", "find", "present"),
)
_LABEL_SHARES = {"clicker_next": 10, "curtain": 10, "cover": 11, "find": 5}
"""The commands that show their names divide the spare width in these proportions."""


class StageBar(QWidget):
    """It has a button for each named command of the window, and room at its `end` for more."""

    def __init__(self, workspace: Workspace, window: QWidget, names: tuple[str, ...]) -> None:
        super().__init__()
        self._staged, self._all_tools = workspace.staged, False
        self.tools = Tools(workspace.store, workspace.tool_state)
        self._store, self._px = workspace.store, current_theme().px
        self.buttons: dict[str, CommandButton] = {}
        self.end = row(spacing=3)
        layout = row(self.tools, spacing=3, margins=(6, 3))
        for name in names:
            if name == "present":  # the way out keeps to the far end, whatever else is shown
                layout.addStretch(1)
            if command := window.findChild(QAction, name):
                self.buttons[name] = CommandButton(command, labelled=name in _LABEL_SHARES)
                layout.addWidget(self.buttons[name], 100 * _LABEL_SHARES.get(name, 0))
        if "present" not in names:
            layout.addStretch(1)
        layout.addLayout(self.end)
        self.setLayout(layout)
        with_role(self, "panel")
        while_shown(self, self._show, self._staged.changed)
        while_shown(self, self._make_room_for_classes, self._store.changed)

    def offer_all_tools(self, offered: bool) -> None:
        """Shows the tools even in a step that does not name them."""
        self._all_tools = offered
        self._show()

    def _show(self) -> None:
        offered = self._all_tools or ("tools" in self._staged.names and not self._staged.locked)
        self.tools.setVisible(offered and CANVAS in self._staged.panes)

    def _make_room_for_classes(self) -> None:
        """The labelled buttons give up the width, so that no class's button is cut off."""
        classes = len(self._store.scene.class_names)
        self.tools.chips.setMinimumWidth(self._px(max(84, 20 * classes + 24)))
