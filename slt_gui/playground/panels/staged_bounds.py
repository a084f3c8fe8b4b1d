"""The bounds that are on the stage: a few bars, and perhaps one formula."""

from collections.abc import Sequence

from PySide6.QtWidgets import QSizePolicy

from slt_core.bounds import Verdict
from slt_core.lessons import step_controls
from slt_gui.playground.panels.bounds import BoundsPanel, leading
from slt_gui.state.workspace import Workspace
from slt_gui.widgets.build import column

_MOST_UNNAMED = 3


class StagedBounds(BoundsPanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._staged: Sequence[str] = ()
        self.list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setLayout(
            column(
                self.delta,
                self.premises,
                self.list,
                self._axis,
                self._covered,
                self.card,
                spacing=3,
            )
        )

    def show_only(self, staged: Sequence[str]) -> None:
        self._staged = staged
        self.delta.setVisible("delta" in staged)
        self._list_afresh()

    def _may_list(self, name: str) -> bool:
        return "bounds" in self._staged or name in step_controls.items(self._staged, "bound")

    def _listed(self, ranked: Sequence[Verdict]) -> list[str]:
        applying = [v for v in ranked if v.certificate and "bounds" in self._staged]
        names = *step_controls.items(self._staged, "bound"), *leading(applying, "")[:_MOST_UNNAMED]
        return list(dict.fromkeys(names))

    def _show_rest(self, shown: Sequence[Verdict]) -> None:
        self.list.setVisible(bool(shown))
        self.list.setMinimumHeight(self.list.maximumHeight() if shown else 0)
        self.card.setVisible(bool(shown) and "card" in self._staged)
