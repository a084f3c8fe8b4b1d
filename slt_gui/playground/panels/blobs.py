"""The weight of a mixture's chosen blob; its place and shape are set on the canvas."""

from PySide6.QtWidgets import QWidget

from slt_core.edits import mixture_edits
from slt_core.generators.mixture import WEIGHTS
from slt_core.scene import Scene
from slt_core.spec import Control
from slt_gui.state.workspace import Tool, Workspace
from slt_gui.widgets.build import button, column, row
from slt_gui.widgets.form import bound_slider
from slt_gui.widgets.visibility import while_shown

_WEIGHT = Control(
    "Blob's weight", "How many points it gives, against the others.", WEIGHTS, (0.05, 20), log=True
)


class BlobPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, store = workspace, workspace.store
        self.weight = bound_slider(_WEIGHT, store, self._weigh)
        self.shape = button(
            "Edit blobs  G", Tool.BLOBS.help, lambda: workspace.choose_tool(Tool.BLOBS)
        )
        self.remove = button(
            "Remove blob",
            "Remove the chosen blob (Delete).",
            lambda: store.apply(
                "Remove blob", lambda s: mixture_edits.remove_blob(s, workspace.blob)
            ),
        )
        self.setLayout(column(row(self.shape, self.remove), self.weight, spacing=5))
        while_shown(self, self._show, store.changed, workspace.tool_state_changed)

    def _weigh(self, scene: Scene, weight: float) -> Scene:
        return mixture_edits.change_blob(scene, self._workspace.blob, weight=weight)

    def _show(self) -> None:
        blobs = mixture_edits.blobs_of(self._workspace.scene)
        editing = self._workspace.tool == Tool.BLOBS
        self.weight.setVisible(editing)
        self.remove.setEnabled(editing)
        if self._workspace.blob < len(blobs):
            self.weight.show_value(blobs[self._workspace.blob].weight)
