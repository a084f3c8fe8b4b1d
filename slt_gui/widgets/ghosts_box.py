"""This module holds the tick box that turns the ghosts of earlier samples on and off."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from slt_core.edits.resampling import toggle_ghosts
from slt_gui.state.store import Store
from slt_gui.widgets.build import described
from slt_gui.widgets.visibility import while_shown


class GhostsBox(QCheckBox):
    """This tick box says whether Resample leaves the earlier fits on show."""

    def __init__(self, store: Store) -> None:
        super().__init__("Past fits")
        self._store = store
        help = (
            "Resample then leaves each earlier boundary on the canvas, and its true risk in the "
            "Variation tab. Unticking this forgets them (Shift+R)."
        )
        described(self, "Keep past fits", help).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        while_shown(self, self._show, store.changed)

    def nextCheckState(self) -> None:
        """The scene says whether it is ticked, since the edit may be refused."""
        self._store.apply("Past fits", toggle_ghosts)

    def _show(self) -> None:
        self.setChecked(self._store.scene.ghosts is not None)
