"""The buttons that lead from the playground's panels to its experiments."""

from PySide6.QtCore import QObject

from slt_core.experiments.candidates import sweepable
from slt_core.lessons.step_controls import TabId
from slt_gui.playground.dock import Dock
from slt_gui.playground.panels.learner import LearnerPanel
from slt_gui.playground.panels.risk import RiskPanel
from slt_gui.playground.tabs import build_experiment
from slt_gui.playground.tabs.trials import TrialsTab
from slt_gui.playground.tabs.tune import TuneDialog, Tuner
from slt_gui.state.workspace import Workspace
from slt_gui.widgets.build import button
from slt_gui.widgets.visibility import while_shown

_SAMPLES = 1000


class ExperimentLinks(QObject):
    def __init__(
        self, workspace: Workspace, learner: LearnerPanel, risk: RiskPanel, dock: Dock
    ) -> None:
        super().__init__(dock)
        self._workspace, self._dock = workspace, dock
        self._offered_for: object = None
        self.dialog: TuneDialog | None = None
        help = "Choose a setting by hold-out, by cross-validation or by the least bound."
        self.tune = button("Tune…", help, self._tune)
        learner.actions_row.insertWidget(0, self.tune)
        help = "Refit on fresh samples, and count how often this bound is wrong."
        self.test = button(f"Test it on {_SAMPLES:,} samples", help, self._test)
        risk.card.actions_row.addWidget(self.test)
        risk.card.applies_changed.connect(self.test.setVisible)
        while_shown(learner, self._offer_tuning, workspace.store.changed, workspace.curtain.changed)

    def close_dialog(self) -> None:
        if self.dialog:
            self.dialog.close()

    def _tune(self) -> None:
        if not self.dialog:
            tuner = build_experiment(Tuner, self._workspace)
            self.dialog = TuneDialog(tuner, self._dock)
            self._workspace.closing.connect(self.dialog.close)
        self.dialog.show()
        self.dialog.activateWindow()

    def _test(self) -> None:
        tab = self._dock.open(TabId.TRIALS)
        assert isinstance(tab, TrialsTab)
        tab.run(_SAMPLES)

    def _offer_tuning(self) -> None:
        """Behind the curtain, its table would give the truth away."""
        learner, curtain = self._workspace.scene.learner, self._workspace.curtain.drawn
        if (learner, curtain) != self._offered_for:
            self._offered_for = learner, curtain
            self.tune.setEnabled(not curtain and bool(sweepable(learner)))
            if curtain:
                self.close_dialog()
