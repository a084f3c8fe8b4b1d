"""This module adds the buttons that lead from the playground's panels to its experiments."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from slt_core.bounds import BOUNDS
from slt_core.bounds.selection import is_left_out, with_pin
from slt_core.experiments.candidates import sweepable
from slt_core.lessons.step_controls import TabId
from slt_gui.playground.dock import Dock
from slt_gui.playground.panels.learner import LearnerPanel
from slt_gui.playground.panels.risk import RiskPanel
from slt_gui.playground.tabs import TABS, build_experiment
from slt_gui.playground.tabs.base import Tab
from slt_gui.state.workspace import Workspace
from slt_gui.widgets.build import button
from slt_gui.widgets.visibility import while_shown

if TYPE_CHECKING:
    from slt_gui.playground.tabs.tune import TunePanel

_SAMPLES = 1000


class ExperimentLinks(QObject):
    """This opens Tune from the learner's panel, and the trials from a bound's card."""

    tuning_changed = Signal()

    def __init__(
        self, workspace: Workspace, learner: LearnerPanel, risk: RiskPanel, dock: Dock
    ) -> None:
        super().__init__(dock)
        self._workspace, self._dock = workspace, dock
        self._offered_for: object = None
        self.tuning = False
        self.tune_panel: TunePanel | None = None
        """It is built when it is first wanted, and then keeps its sweep."""
        help = "Choose a setting by hold-out, by cross-validation or by the least bound."
        self.tune = button("Tune…", help, lambda: self._set_tuning(not self.tuning))
        self.tune.setCheckable(True)
        learner.actions_row.insertWidget(0, self.tune)
        help = "Refit on fresh samples, and count how often this bound is wrong."
        self.test = button(f"Test it on {_SAMPLES:,} samples", help, self._test)
        risk.card.actions_row.addWidget(self.test)
        risk.card.applies_changed.connect(self.test.setVisible)
        while_shown(learner, self._offer_tuning, workspace.store.changed, workspace.curtain.changed)

    def start_tuning(self) -> None:
        self._set_tuning(True)

    def stop_tuning(self) -> None:
        self._set_tuning(False)

    def tuner(self) -> Tab:
        if not self.tune_panel:
            from slt_gui.playground.tabs.tune import TunePanel, Tuner

            self.tune_panel = TunePanel(build_experiment(Tuner, self._workspace))
            self.tune_panel.close_wanted.connect(self.stop_tuning)
            self.tuning_changed.emit()  # the page then gives the panel its place
        return self.tune_panel.tuner

    def _set_tuning(self, tuning: bool) -> None:
        if tuning:
            self.tuner()
        if tuning != self.tuning:
            self.tuning = tuning
            self.tune.setChecked(tuning)
            self.tuning_changed.emit()

    def _test(self) -> None:
        from slt_gui.playground.tabs.trials import TrialsTab

        name, store = self._workspace.highlights.bound, self._workspace.store
        if name in BOUNDS and is_left_out(BOUNDS[name](), store.scene):
            store.apply("Pin a bound", lambda scene: with_pin(scene, name, True))
        tab = self._dock.open(TabId.TRIALS)
        assert isinstance(tab, TrialsTab)
        tab.run(_SAMPLES)

    def _offer_tuning(self) -> None:
        """Behind the curtain, its table would give the truth away."""
        learner = self._workspace.scene.learner
        curtain = TABS[TabId.SWEEP].is_behind(self._workspace.curtain)
        if (learner, curtain) != self._offered_for:
            self._offered_for = learner, curtain
            self.tune.setEnabled(not curtain and bool(sweepable(learner)))
            if curtain:
                self.stop_tuning()
