"""What the panels, the tabs and the canvas are all to point out. It is no part of the scene."""

from PySide6.QtCore import QObject, Signal

from slt_core.experiments.trials import Trials
from slt_gui.plots.plane.trial_overlays import GhostImage


class Highlights(QObject):
    bound_changed = Signal()
    ghosts_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.chosen = ""
        """The name of the bound that the user last asked for."""
        self.bound = ""
        """That of the bound whose card is showing: the chosen one, or else the tightest."""
        self.ghosts: GhostImage | None = None
        self.trials: Trials | None = None
        """The last run, for a tab that is built anew in another theme or for presenting."""

    def choose_bound(self, name: str) -> None:
        self.chosen = name
        self.show_bound(name)

    def show_bound(self, name: str) -> None:
        if name != self.bound:
            self.bound = name
            self.bound_changed.emit()

    def show_ghosts(self, ghosts: GhostImage | None) -> None:
        if ghosts is not self.ghosts:
            self.ghosts = ghosts
            self.ghosts_changed.emit()
