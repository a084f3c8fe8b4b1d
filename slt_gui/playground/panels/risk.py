"""This module shows the four risks, and the playground's bounds below them."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from slt_core.bounds import Verdict
from slt_core.bounds.base import marked_value
from slt_core.bounds.best import BestGuarantee
from slt_core.curtain import parts
from slt_gui.playground.panels.bound_card import BoundCard
from slt_gui.playground.panels.bounds import BoundsPanel, leading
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

_TALL = 790


class BestLine(QWidget):
    """This line gives the best guarantee that the bounds make together."""

    def __init__(self) -> None:
        super().__init__()
        theme = current_theme()
        self.words = Readout(theme.font(13), theme.ink)
        self.value = Readout(theme.font(13, bold=True), theme.risk, align=RIGHT)
        self.value.setFixedWidth(theme.px(70))
        self.why = Caption()
        self.setLayout(column(row(self.words, self.value), self.why, spacing=0, margins=(0, 2)))
        help = (
            "The least of J bounds on this classifier's risk. Picking it is a choice made on the "
            "sample, so each is taken at δ/J, and the figure is above the shortest bar."
        )
        described(self, "Best guarantee", help)

    def show_best(
        self, best: BestGuarantee | None, shown: Sequence[Verdict], *, stale: bool
    ) -> None:
        words = best.title if best else "Best guarantee"
        if best and best.rivals > 1:
            words += f", of {best.rivals} at δ/{best.rivals}"
        self.words.show_text(words, stale=stale)
        self.value.show_text(marked_value(best.verdict) if best else "–", stale=stale)
        why = best.why_above(shown) if best else "No bound here is about the true risk itself."
        self.why.show_text(why, stale=stale)


class RiskPanel(BoundsPanel):
    """This panel stands on the playground's right, with the risks, the bars and the card."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, BoundCard())
        self._unfolded = False
        help = "Show the true risk, the Bayes boundary and the bounds."
        self.best, self.reveal = BestLine(), button("", help, workspace.curtain.lift)
        self.figures = RiskReadouts(workspace.runner, workspace.curtain)
        self.fold = button("Show more", "Show or hide the other bounds.", self._toggle, "link")
        top = column(label("RISK", "heading"), self.figures, spacing=5, margins=(8, 0))
        top.addSpacing(current_theme().px(4))
        heading = label("BOUNDS ON THE TRUE RISK", "heading")
        for widget in (heading, self.delta, self.premises, self.reveal, self.best):
            top.addWidget(widget)
        page = holder(column(self.card, STRETCH, margins=(8, 0)), "panel")
        self._card_area = scrolling(page, keys_for="The chosen bound")
        layout = column(top, spacing=2, margins=(6, 10))
        layout.addWidget(self.list, 100)
        layout.addWidget(self._axis)
        layout.addWidget(self._covered)
        layout.addLayout(row(self.fold, STRETCH, margins=(5, 0)))
        layout.addWidget(self._card_area, 1)
        layout.addStretch()
        self.setLayout(layout)
        with_role(self, "panel")

    def show_card(self, shown: bool) -> None:
        self._card_area.setVisible(shown)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.card.lead_with_actions(self.height() < current_theme().px(_TALL))

    def _toggle(self) -> None:
        self._unfolded = not self._unfolded
        self._list_afresh()

    def _listed(self, ranked: Sequence[Verdict]) -> list[str]:
        if self._unfolded:
            return [verdict.bound.name for verdict in ranked]
        return leading(ranked, self._workspace.highlights.chosen)

    def _show_rest(self, shown: Sequence[Verdict]) -> None:
        curtain = self._workspace.curtain
        self.reveal.setText("Reveal the truth  T" if curtain.drawn else "Reveal the bounds")
        self.reveal.setVisible(curtain.hides(parts.BOUNDS))
        # The card scrolls, so it is the one to give way to a long note.
        note = self.premises.minimumHeight() if self.premises.isVisible() else 0
        self._card_area.setMinimumHeight(
            max(current_theme().px(230) - note, current_theme().px(110))
        )
        for widget in (self.best, self.card, self.fold):
            widget.setVisible(bool(shown))
        result = self.costly.result
        if shown and result:
            self.best.show_best(result.best, shown, stale=self._workspace.runner.stale)
            self.best.setHidden(curtain.hides("best_bound"))
            more = f"Show {len(result.verdicts) - len(shown)} more"
            self.fold.setText("Show only the tightest" if self._unfolded else more)
