"""This panel shows the bounds on the stage: a few bars, the chosen bound's formula, or both."""

from collections.abc import Sequence

from PySide6.QtWidgets import QSizePolicy

from slt_core.bounds import Verdict
from slt_core.curtain import parts
from slt_core.lessons import step_controls
from slt_gui.playground.panels.bound_card import BoundCard
from slt_gui.playground.panels.bounds import BoundsPanel, leading
from slt_gui.state.workspace import Workspace
from slt_gui.widgets.build import column, placeholder

_MOST_UNNAMED = 3


class StagedBounds(BoundsPanel):
    """Whichever parts it shows, the note on why a number is no guarantee stands above them."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, BoundCard(brief=True))
        self._bars = self._formula = False
        self._names: Sequence[str] | None = None
        self.absent = placeholder()
        self.delta.setParent(self)
        self.delta.hide()  # the stage has δ among its other controls
        layout = column(spacing=2)
        layout.addStretch()
        for widget in (self.absent, self.premises, self.list, self._axis, self._covered, self.card):
            layout.addWidget(widget, 100 if widget is self.list else 0)
        layout.addStretch()
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def show_parts(self, *, bars: bool, formula: bool, names: Sequence[str] | None = None) -> None:
        """With `names`, it lists only the bounds that a step's controls name."""
        if (bars, formula, names) != (self._bars, self._formula, self._names):
            self._bars, self._formula, self._names = bars, formula, names
            self._list_afresh()

    def _may_list(self, name: str) -> bool:
        names = self._names
        return names is None or "bounds" in names or name in step_controls.items(names, "bound")

    def _listed(self, ranked: Sequence[Verdict]) -> list[str]:
        chosen = self._workspace.highlights.chosen
        offered = [v for v in ranked if v.certificate or v.pending or v.bound.name == chosen]
        if self._names is None:
            listed = leading(offered, chosen)
            return listed if self._bars else [chosen] if chosen in listed else listed[:1]
        listed = leading(offered, chosen) if "bounds" in self._names else []
        unnamed = [name for k, name in enumerate(listed) if k < _MOST_UNNAMED or name == chosen]
        return list(dict.fromkeys((*step_controls.items(self._names, "bound"), *unnamed)))

    def _show_rest(self, shown: Sequence[Verdict]) -> None:
        hidden = self._workspace.curtain.hides(parts.BOUNDS)
        self.absent.setText("The bounds are behind the curtain." if hidden else "No bound applies.")
        covered = any(part.startswith("bound.") for part in self._workspace.curtain.hidden.covered)
        self.absent.setVisible(self._names is None and not (shown or covered))
        for widget in (self.list, self._axis):
            widget.setVisible(bool(shown) and self._bars)
        self.card.setVisible(bool(shown) and self._formula)
