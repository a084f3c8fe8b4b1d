"""Joins the experiments to the rest of the playground."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QSplitter

from slt_gui.panels.dock import Dock
from slt_gui.panels.learner import LearnerPanel
from slt_gui.panels.risk import RiskPanel
from slt_gui.plots.canvas import Canvas
from slt_gui.plots.spotlight import paint_spotlight
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import theme
from slt_gui.tabs import SWEEP, TABS, TRIALS
from slt_gui.tabs.sweeps import SweepTab, setting_options
from slt_gui.tabs.trials import TrialsTab
from slt_gui.tabs.tune import TuneDialog
from slt_gui.widgets.build import button

_SAMPLES = 1000
_LARGEST_SHARE = 0.5  # of the height, that a tab may ask for


class ExperimentLinks(QObject):
    def __init__(
        self,
        workspace: Workspace,
        canvas: Canvas,
        learner: LearnerPanel,
        risk: RiskPanel,
        dock: Dock,
        splitter: QSplitter,
    ) -> None:
        super().__init__(dock)
        self._workspace, self._dock, self._splitter = workspace, dock, splitter
        self._sweep: SweepTab | None = None
        self._learner: object = None
        self._tunable = False
        self.dialog: TuneDialog | None = None
        help = "Choose a setting by hold-out, by cross-validation or by the least bound."
        self.tune = button("Tune…", help, self._tune)
        learner.actions_row.insertWidget(0, self.tune)
        help = "Refit on fresh samples, and count how often this bound is wrong."
        self.test = button(f"Test it on {_SAMPLES:,} samples", help, self._test)
        risk.card.actions_row.addWidget(self.test)
        canvas.decorations.insert(0, partial(paint_spotlight, workspace))
        workspace.spotlight.bound_changed.connect(canvas.update)
        workspace.spotlight.ghosts_changed.connect(canvas.update)
        workspace.store.changed.connect(self._follow)
        workspace.status_changed.connect(self._offer_tuning)
        dock.bar.currentChanged.connect(self._opened)
        self._follow()

    def _tune(self) -> None:
        self.dialog = self.dialog or TuneDialog(self._workspace, self._dock)
        self.dialog.show()
        self.dialog.activateWindow()

    def _test(self) -> None:
        tab = self._dock.open(TRIALS)
        assert isinstance(tab, TrialsTab)
        tab.run(_SAMPLES)
        self._opened()

    def _opened(self) -> None:
        tab, sizes = self._dock.current, self._splitter.sizes()
        if isinstance(tab, SweepTab) and not self._sweep:
            self._sweep = tab
            tab.retitled.connect(self._retitle)
        total = sum(sizes)
        wanted = min(theme().px(getattr(tab, "wanted_height", 0)), int(total * _LARGEST_SHARE))
        if sizes[1] < wanted:
            self._splitter.setSizes([total - wanted, wanted])

    def _follow(self) -> None:
        if (learner := self._workspace.scene.learner) is not self._learner:
            self._learner = learner
            self._retitle()

    def _retitle(self) -> None:
        options = setting_options(self._workspace.scene.learner)
        chosen = self._sweep.setting.value if self._sweep else None
        name = options.get(chosen or "") or next(iter(options.values()), "")
        # A longer name leans on the tab before it, or the bar would outgrow a small window.
        title = f"{'Risk vs' if len(name) == 1 else 'vs'} {name}" if name else SWEEP
        self._dock.bar.setTabText(list(TABS).index(SWEEP), title)
        self._tunable = bool(options)
        self._offer_tuning()

    def _offer_tuning(self) -> None:
        """Behind the curtain, its table would give the truth away."""
        self.tune.setEnabled(self._tunable and not self._workspace.curtain)
        if self.dialog and self._workspace.curtain:
            self.dialog.close()
