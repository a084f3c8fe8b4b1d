"""The tools, the classes, undo and the overlays; and the actions behind them, for the menus."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from slt_core import sources
from slt_core.limits import MAX_CLASSES
from slt_core.scene import OVERLAYS
from slt_gui.panels.classes import ClassChips
from slt_gui.panels.data import resample
from slt_gui.state.gestures import zoomed
from slt_gui.state.workspace import Tool, Workspace
from slt_gui.style.theme import theme
from slt_gui.widgets.actions import action
from slt_gui.widgets.build import described, row

_KEYS = QKeySequence.StandardKey


class Toolbar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        store, self.chips = workspace.store, ClassChips(workspace)
        group = QActionGroup(self)
        self.tools = {tool: group.addAction(self._tool_action(tool)) for tool in Tool}
        self.clear = action(self, "Clear", "C", lambda: store.apply("Clear", sources.clear))
        self.undo = action(self, "Undo", _KEYS.Undo, store.undo)
        self.redo = action(self, "Redo", ["Ctrl+Shift+Z", "Ctrl+Y"], store.redo)
        self.reset_view = action(self, "Reset view", "V", lambda: store.set_view(None))
        self.overlays = QMenu("Overlays", self)
        self.overlay_actions = {name: self._overlay_action(name) for name in OVERLAYS}
        self.edit_actions = [
            self.undo,
            self.redo,
            None,
            *self.tools.values(),
            None,
            action(self, "Resample", "R", lambda: store.apply("Resample", resample)),
            self.clear,
            None,
            action(self, "Add class", "N", self.chips.add_class),
            action(self, "Rename class…", "F2", self.chips.rename_class),
            action(self, "Remove class", [], self.chips.remove_class),
        ]
        self.view_actions = [
            action(self, "Zoom in", ["+", "="], self._zoom(1.5)),
            action(self, "Zoom out", "-", self._zoom(1 / 1.5)),
            self.reset_view,
            self.overlays.menuAction(),
        ]
        for position in range(MAX_CLASSES):
            choose = self._class_chooser(position)
            action(self, f"Class {position + 1}", str((position + 1) % 10), choose)
        self._lay_out()
        store.history.canUndoChanged.connect(self.undo.setEnabled)
        store.history.canRedoChanged.connect(self.redo.setEnabled)
        self.undo.setEnabled(store.history.canUndo())
        self.redo.setEnabled(store.history.canRedo())
        store.changed.connect(self._show)
        workspace.hand_changed.connect(self._show)
        self._show()

    def _lay_out(self) -> None:
        self.buttons = {tool: _button(each, tool.help) for tool, each in self.tools.items()}
        overlays = _button(self.overlays.menuAction(), "Choose what the canvas shows.")
        overlays.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        clear = _button(self.clear, "Remove all the points and start a drawing.")
        bar = row(*self.buttons.values(), clear, spacing=3)
        bar.addSpacing(theme().px(8))
        bar.addWidget(self.chips, 1)
        bar.addWidget(_button(self.undo, "Take back the last step."))
        bar.addWidget(_button(self.redo, "Do it again."))
        bar.addWidget(overlays)
        self.setLayout(bar)

    def _tool_action(self, tool: Tool) -> QAction:
        made = action(self, tool.title, tool.key, lambda: self._workspace.choose_tool(tool))
        made.setCheckable(True)
        return made

    def _overlay_action(self, name: str) -> QAction:
        made = self.overlays.addAction(OVERLAYS[name])
        made.setCheckable(True)
        made.triggered.connect(lambda shown: self._workspace.store.set_overlay(name, shown))
        return made

    def _class_chooser(self, position: int) -> Callable[[], None]:
        return lambda: self.chips.choose_nth(position)

    def _zoom(self, factor: float) -> Callable[[], None]:
        store = self._workspace.store
        return lambda: store.set_view(zoomed(store.scene, factor))

    def _show(self) -> None:
        scene = self._workspace.scene
        self.tools[self._workspace.tool].setChecked(True)
        self.reset_view.setEnabled(scene.view is not None)
        for name, each in self.overlay_actions.items():
            each.setChecked(name in scene.overlays)


def _button(shown: QAction, help: str) -> QToolButton:
    made, key = QToolButton(), shown.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    described(made, shown.text(), f"{help} ({key})" if key else help)
    shown.setToolTip(made.toolTip())
    made.setDefaultAction(shown)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setFixedHeight(theme().px(28))
    return made
