"""The bounds that are on the stage: a few bars, and perhaps one formula."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QSizePolicy, QWidget

from slt_core import staging
from slt_core.scene import Provenance
from slt_gui.panels.bound_card import BoundCard
from slt_gui.panels.bound_list import BoundAxis, BoundList
from slt_gui.panels.risk import DELTA, leading, rank
from slt_gui.state.costly import CostlyBounds
from slt_gui.state.workspace import Workspace
from slt_gui.widgets.build import column, label
from slt_gui.widgets.form import bound_slider

_MOST_UNNAMED = 3


class StagedBounds(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._costly = workspace, CostlyBounds(workspace, self)
        self._staged: Sequence[str] = ()
        self._order: list[str] = []
        self.delta = bound_slider(DELTA, workspace.store, lambda s, delta: replace(s, delta=delta))
        self.warning = label("No guarantee: points placed by hand", "error", wrap=True)
        self.list, self.card = BoundList(), BoundCard()
        self.list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._axis = BoundAxis(self.list)
        self.setLayout(
            column(self.delta, self.warning, self.list, self._axis, self.card, spacing=3)
        )
        self.list.chosen.connect(workspace.spotlight.choose_bound)
        for signal in (
            self._costly.changed,
            workspace.spotlight.bound_changed,
            workspace.status_changed,
        ):
            signal.connect(self._show)

    def show_only(self, staged: Sequence[str]) -> None:
        self._staged, self._order = staged, []
        self._show()

    def _show(self) -> None:
        workspace, result, staged = self._workspace, self._costly.result, self._staged
        self.delta.setVisible("delta" in staged)
        self.delta.show_value(workspace.scene.delta)
        verdicts = {v.bound.name: v for v in result.verdicts} if result else {}
        if not workspace.store.dragging or not self._order:
            applying = [v for v in verdicts.values() if v.certificate and "bounds" in staged]
            tightest = leading(sorted(applying, key=rank), "")[:_MOST_UNNAMED]
            names = *staging.items(staged, "bound"), *(v.bound.name for v in tightest)
            self._order = list(dict.fromkeys(names))
        shown = [] if workspace.curtain or not verdicts else [verdicts[n] for n in self._order]
        self.warning.setVisible(bool(shown) and workspace.scene.provenance == Provenance.HAND)
        self.list.setVisible(bool(shown))
        self._axis.setVisible(bool(shown))
        self.card.setVisible(bool(shown) and "card" in staged)
        if result and shown:
            chosen, stale = workspace.spotlight.chosen, workspace.runner.stale
            current = chosen if chosen in self._order else self._order[0]
            self.list.show_verdicts(shown, current, stale=stale)
            self.list.setMinimumHeight(self.list.maximumHeight())
            if "card" in staged:
                self.card.show_verdict(verdicts[current], result.scene.delta, stale=stale)
            if self.isVisible():
                workspace.spotlight.show_bound(current)
