"""Highlights are what the panels, tabs and canvas point out. They are no part of the scene."""

from PySide6.QtCore import QObject, Signal

from slt_core.curtain import parts
from slt_core.rules.marks import Mark
from slt_gui.plots.plane.trial_overlays import GhostImage, HighlightSnapshot
from slt_gui.state.curtain import Curtain
from slt_gui.state.experiment_run import ExperimentRun
from slt_gui.state.pointing import Pointing
from slt_gui.state.trial_run import TrialRun


class Highlights(QObject):
    """This holds the bound, the ghosts and the marks that are to be pointed out."""

    bound_chosen = Signal()
    bound_changed = Signal()
    """Panels must not answer this: two that list other bounds would correct each other for ever."""
    ticks_changed = Signal()
    ghosts_changed = Signal()
    marks_changed = Signal()

    def __init__(self, curtain: Curtain, parent: QObject) -> None:
        super().__init__(parent)
        self.curtain = curtain
        self.chosen = ""
        """The name of the bound that the user last asked for."""
        self.bound = ""
        """That of the bound whose card is showing: the chosen one, or else the tightest."""
        self.ticked_bounds: frozenset[str] | None = None
        """The names of the bounds that the charts draw. With None they draw the card's alone."""
        self.pointing = Pointing(self)
        """It links the points on the canvas to the charts of the tabs."""
        self.ghosts: GhostImage | None = None
        """These are the trials' ghosts, which take the place of those that Resample leaves."""
        self._earlier_fits: GhostImage | None = None
        self.trial_run: TrialRun | None = None
        """All copies of the Trials tab share it. The first of them makes it."""
        self.experiments: dict[type, ExperimentRun] = {}
        """Each kind of tab that runs an experiment shares one run among all its copies."""
        self.marks: tuple[Mark, ...] = ()
        """What a tab lays over the plane, such as the cell of a tree's node."""

    def snapshot(self) -> HighlightSnapshot:
        """Returns what the canvas points out now, less what the curtain hides."""
        earlier = None if self.curtain.hides(parts.BOUNDARY) else self._earlier_fits
        if self.curtain.hides(parts.BOUNDS):
            return HighlightSnapshot(earlier)
        return HighlightSnapshot(self.ghosts or earlier, self.bound)

    def show_marks(self, marks: tuple[Mark, ...]) -> None:
        if marks or self.marks:
            self.marks = marks
            self.marks_changed.emit()

    def choose_bound(self, name: str) -> None:
        self.chosen = name
        self.show_bound(name)
        self.bound_chosen.emit()
        if self.ticked_bounds is not None:  # an empty name starts afresh, as a lesson's step does
            self.tick_bounds(self.ticked_bounds | {name} if name else None)

    def tick_bounds(self, names: frozenset[str] | None) -> None:
        self.ticked_bounds = names
        self.ticks_changed.emit()

    def show_bound(self, name: str) -> None:
        if name != self.bound:
            self.bound = name
            self.bound_changed.emit()

    def show_ghosts(self, ghosts: GhostImage | None) -> None:
        if ghosts is not self.ghosts:
            self.ghosts = ghosts
            self.ghosts_changed.emit()

    def show_earlier_fits(self, ghosts: GhostImage | None) -> None:
        self._earlier_fits = ghosts
        self.ghosts_changed.emit()
