"""This module shows the four risks, and the playground's bounds below them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from slt_core import sources
from slt_core.bounds import Verdict
from slt_core.bounds.base import marked_value
from slt_core.bounds.best import BestGuarantee
from slt_core.bounds.selection import by_group, holdout_to_offer, leading
from slt_core.common.formatting import counted
from slt_core.curtain import parts
from slt_core.io.report import NO_USEFUL_BOUND
from slt_gui.playground.panels.bounds.base import BoundsPanel
from slt_gui.playground.panels.bounds.card import BoundCard
from slt_gui.playground.panels.risk_tiles import RiskReadouts
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import (
    STRETCH,
    button,
    column,
    described,
    holder,
    label,
    row,
    scrolling,
    with_role,
)
from slt_gui.widgets.readout import RIGHT, Caption, Readout

_CARD_HEIGHT, _LEAST_CARD_HEIGHT = 170, 110
_BEST_HELP = (
    "The least of J bounds on this classifier's risk. Picking it is a choice made on the sample, "
    "so each is taken at δ/J, and the figure is above the shortest bar."
)


class BestLine(QWidget):
    """This line gives the best guarantee that the bounds make together."""

    def __init__(self) -> None:
        super().__init__()
        theme = current_theme()
        self.words = Readout(theme.font(13), theme.ink)
        self.value = Readout(theme.font(13, bold=True), theme.risk, align=RIGHT)
        self.value.setFixedWidth(theme.px(70))
        self.value.set_title("Best guarantee")
        self.why = Caption()
        self.setLayout(
            column(row(self.words, self.value, spacing=0), self.why, spacing=0, margins=(0, 2))
        )
        self._candidates: tuple[str, ...] = ()
        described(self, "Best guarantee", _BEST_HELP)

    def show_best(
        self, best: BestGuarantee | None, shown: Sequence[Verdict], remark: str, *, stale: bool
    ) -> None:
        """A `remark` takes the place of the usual sentence below the line."""
        words = f"{best.title if best else 'Best guarantee'} on the true risk"
        if best and best.candidates != self._candidates:
            self._candidates = best.candidates
            named = "; ".join(best.candidates)
            described(self, "Best guarantee", f"{_BEST_HELP} Here J = {best.rivals}: {named}.")
        self.words.show_text(words, stale=stale)
        self.value.show_text(marked_value(best.verdict) if best else "–", stale=stale)
        if best:
            why = best.why_above(shown)
            if not why and best.rivals > 1:
                why = f"It is the least of {best.rivals} bounds, and allows for that choice."
        elif any(verdict.pending for verdict in shown):
            why = "It follows a moment after the fit."
        else:
            why = "No bound here is about the true risk itself."
        self.why.show_text(remark or why, stale=stale)


class RiskPanel(BoundsPanel):
    """This panel stands on the playground's right, with the risks, the bars and the card."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, BoundCard())
        self._unfolded = False
        help = "Show the true risk, the Bayes boundary and the bounds."
        self.best, self.reveal = BestLine(), button("", help, workspace.curtain.lift)
        self.figures = RiskReadouts(workspace.runner, workspace.curtain)
        self.fold = button("Show more", "Show or hide the other bounds.", self._toggle, "link")
        self._offered = 0
        help = "Set some rows aside. The learner never sees them, so its errors there give a bound."
        self.hold_out = button("", help, self._hold_out)
        policy = self.fold.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or the slider below it would jump
        self.fold.setSizePolicy(policy)
        top = column(label("RISK", "heading"), self.figures, spacing=5, margins=(8, 0))
        top.addLayout(row(label("BOUNDS ON THE RISK", "heading"), STRETCH, self.fold, spacing=0))
        for widget in (self.delta, self.premises, self.reveal, self.best, self.hold_out):
            top.addWidget(widget)
        page = holder(column(self.card, STRETCH, margins=(8, 0)), "panel")
        self._card_area = scrolling(page, keys_for="The chosen bound")
        layout = column(top, spacing=2, margins=(6, 10))
        layout.addWidget(self.list, 100)
        layout.addWidget(self._axis)
        layout.addWidget(self._covered)
        layout.addWidget(self._card_area, 1)
        layout.addStretch()
        self.setLayout(layout)
        with_role(self, "panel")
        self.list.chosen.connect(self._scroll_card_to_top)

    def show_card(self, shown: bool) -> None:
        self._card_area.setVisible(shown)

    def _show_pane(self, pane: str) -> None:
        self._workspace.store.set_pane(pane)

    def _hold_out(self) -> None:
        self._workspace.store.apply("Hold out rows", lambda s: sources.hold_out(s, self._offered))

    def _scroll_card_to_top(self) -> None:
        self._card_area.verticalScrollBar().setValue(0)

    def _toggle(self) -> None:
        self._unfolded = not self._unfolded
        self._list_afresh()

    def _listed(self, verdicts: Sequence[Verdict]) -> list[str]:
        if self._unfolded:
            return [each.bound.name for members in by_group(verdicts).values() for each in members]
        return [each.bound.name for each in leading(verdicts, self._kept_in_view())]

    def _show_rest(self, shown: Sequence[Verdict]) -> None:
        self._axis.setVisible(bool(shown))
        curtain = self._workspace.curtain
        self.reveal.setText("Reveal the truth  T" if curtain.drawn else "Reveal the bounds")
        self.reveal.setVisible(curtain.hides(parts.BOUNDS))
        # The card scrolls, so it is the one to give way to a long note.
        note = self.premises.minimumHeight() if self.premises.isVisible() else 0
        self._card_area.setMinimumHeight(
            max(current_theme().px(_CARD_HEIGHT) - note, current_theme().px(_LEAST_CARD_HEIGHT))
        )
        for widget in (self.best, self.card, self.fold):
            widget.setVisible(bool(shown))
        result = self.costly.result
        self._offered = holdout_to_offer(result.scene, result.verdicts) if shown and result else 0
        self.hold_out.setVisible(bool(self._offered))
        if self._offered:
            self.hold_out.setText(f"Hold out {counted(self._offered, 'row')} to get a bound")
            self.hold_out.setAccessibleName(self.hold_out.text())
        if shown and result:
            remark, stale = NO_USEFUL_BOUND if self._offered else "", self._workspace.runner.stale
            self.best.show_best(result.best, shown, remark, stale=stale)
            self.best.setHidden(curtain.hides("best_bound"))
            more = f"Show {len(result.verdicts) - len(shown)} more"
            self.fold.setText("Show fewer" if self._unfolded else more)
