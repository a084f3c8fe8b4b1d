"""This module sets the weight of a mixture's blob. Its place and shape are set on the canvas."""

from PySide6.QtWidgets import QWidget

from slt_core.edits import mixture_edits
from slt_core.generators.mixture import WEIGHTS
from slt_core.scene import Scene
from slt_core.spec import Control
from slt_gui.state.store import Store
from slt_gui.state.tool_state import Tool, ToolState
from slt_gui.widgets.build import button, column, row
from slt_gui.widgets.form import bound_slider
from slt_gui.widgets.visibility import while_shown

_WEIGHT = Control(
    "Blob's weight", "How many points it gives, against the others.", WEIGHTS, (0.05, 20), log=True
)


class BlobPanel(QWidget):
    """This panel weighs or removes the chosen blob."""

    def __init__(self, store: Store, tool_state: ToolState) -> None:
        super().__init__()
        self._store, self._tool_state = store, tool_state
        self.weight = bound_slider(_WEIGHT, store, self._weigh)
        self.shape = button(
            "Edit blobs  G", Tool.BLOBS.help, lambda: tool_state.choose_tool(Tool.BLOBS)
        )
        self.remove = button(
            "Remove blob",
            "Remove the chosen blob (Delete).",
            lambda: store.apply(
                "Remove blob", lambda s: mixture_edits.remove_blob(s, tool_state.blob)
            ),
        )
        self.setLayout(column(row(self.shape, self.remove), self.weight, spacing=5))
        while_shown(self, self._show, store.changed, tool_state.changed)

    def _weigh(self, scene: Scene, weight: float) -> Scene:
        return mixture_edits.change_blob(scene, self._tool_state.blob, weight=weight)

    def _show(self) -> None:
        blobs = mixture_edits.blobs_of(self._store.scene)
        editing = self._tool_state.tool == Tool.BLOBS
        self.weight.setVisible(editing)
        self.remove.setEnabled(editing)
        if self._tool_state.blob < len(blobs):
            self.weight.show_value(blobs[self._tool_state.blob].weight)
