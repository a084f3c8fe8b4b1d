"""The playground and the stage each arrange the bounds' bars and card in their own way."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from slt_core.bounds import BOUNDS, Verdict
from slt_core.bounds.selection import courses_bound, first_choice, with_pin
from slt_core.curtain import parts
from slt_core.panes.why import WhySettings, explain_bound
from slt_gui.playground.panels.bounds.bars import PINNED, TEXTBOOK, BoundAxis, BoundList
from slt_gui.playground.panels.bounds.card import BoundCard
from slt_gui.playground.panels.bounds.covered import CoveredBounds
from slt_gui.playground.panels.premises_note import PremisesNote
from slt_gui.state.costly_bounds import CostlyBounds
from slt_gui.state.scene_settings import DELTA
from slt_gui.state.workspace import Workspace
from slt_gui.widgets.covers import CoverOnClick
from slt_gui.widgets.form import bound_slider


class BoundsPanel(QWidget):
    """This base class keeps the bars and the card up to date.

    It starts nothing while it is hidden, as the costly bounds can take seconds.
    """

    def __init__(self, workspace: Workspace, card: BoundCard) -> None:
        super().__init__()
        self._workspace, store = workspace, workspace.store
        self._order: list[str] = []
        self._first = ""
        """The bound whose card shows until the user chooses one."""
        self._taught: str | None = None
        """The courses' own bound for this fit."""
        self._pins = store.scene.pinned_bounds
        self.costly = CostlyBounds(
            workspace.runner, workspace.jobs, workspace.messages, self, self._may_list
        )
        self.delta = bound_slider(DELTA, store, lambda scene, delta: replace(scene, delta=delta))
        self.premises = PremisesNote(store)
        self.list, self.card = BoundList(), card
        CoverOnClick(self.list, self._parts)
        self._covered = CoveredBounds(workspace.curtain)
        self._axis = BoundAxis(self.list)
        self.list.chosen.connect(workspace.highlights.choose_bound)
        card.why_wanted.connect(self._explain)
        card.pin_wanted.connect(self._pin)
        workspace.runner.finished.connect(self._follow_frame)
        store.changed.connect(self._follow_scene)
        for signal in (
            self.costly.changed,
            workspace.highlights.bound_chosen,
            workspace.curtain.changed,
            workspace.runner.stale_changed,
        ):
            signal.connect(self._show)

    def _parts(self) -> dict[str, str]:
        return {f"bound.{name}": f"the bound “{BOUNDS[name].title}”" for name in self._order}

    def _pin(self, name: str, pinned: bool) -> None:
        title = "Pin a bound" if pinned else "Unpin a bound"
        self._workspace.store.apply(title, lambda scene: with_pin(scene, name, pinned))

    def _explain(self, name: str) -> None:
        self._workspace.store.apply("Choose a proof", lambda scene: explain_bound(scene, name))
        self._show_pane(WhySettings.name)

    def _show_pane(self, pane: str) -> None:
        raise NotImplementedError

    def _kept_in_view(self) -> set[str | None]:
        """The bounds that are listed even if they are not the tightest of their groups."""
        return {self._workspace.highlights.chosen, self._taught, *self._pins}

    def _may_list(self, name: str) -> bool:
        return True

    def _listed(self, verdicts: Sequence[Verdict]) -> list[str]:
        """The names of the bounds that get a bar."""
        raise NotImplementedError

    def _show_rest(self, shown: Sequence[Verdict]) -> None:
        """Whatever else follows the bars."""
        raise NotImplementedError

    def showEvent(self, _event: QShowEvent) -> None:
        self._list_afresh()

    def hideEvent(self, event: QHideEvent) -> None:
        """The work goes on in a minimised window, and for a proof, which may be waiting for it."""
        if not event.spontaneous() and self._workspace.scene.pane != WhySettings.name:
            self.costly.job.pause()

    def _list_afresh(self) -> None:
        self._order = []
        if self.isVisible():
            self.costly.follow_afresh()
        self._show()

    def _follow_frame(self) -> None:
        if self.isVisible():
            self.costly.follow()
        else:
            self.costly.pause_if_outdated()

    def _follow_scene(self) -> None:
        self._show_scene()
        if self._workspace.scene.pinned_bounds != self._pins:
            self._pins = self._workspace.scene.pinned_bounds
            self._show()

    def _show_scene(self) -> None:
        if self.isVisible():
            self.delta.show_value(self._workspace.scene.delta)

    def _show(self) -> None:
        if not self.isVisible():
            return
        workspace, result = self._workspace, self.costly.result
        highlights, curtain, stale = workspace.highlights, workspace.curtain, workspace.runner.stale
        verdicts = {v.bound.name: v for v in result.verdicts} if result else {}
        if curtain.hides("true_risk"):  # at once, and not only with the next frame
            verdicts = {name: verdict.with_truth(None) for name, verdict in verdicts.items()}
        if curtain.hides(parts.BOUNDS) or not verdicts:
            self._order = []
        # Rows keep their places under a drag, so that the eye can follow one.
        elif not workspace.store.dragging or not self._order:
            assert result and result.fit
            self._taught = courses_bound(verdicts.values(), result.fit.capacity)
            self._order = self._listed(list(verdicts.values()))
            self._first = ""
        self._order = [name for name in self._order if not curtain.hides(f"bound.{name}")]
        shown = [verdicts[name] for name in self._order]
        if shown and self._first not in self._order:
            self._first = first_choice(shown).bound.name if self.list.grouped else self._order[0]
        current = highlights.chosen if highlights.chosen in self._order else self._first
        tags = {self._taught or "": TEXTBOOK} | dict.fromkeys(self._pins, PINNED)
        self.list.tags = tags if self.list.grouped else {}
        self._show_scene()
        self.premises.show_verdicts(result, shown)
        self.list.show_verdicts(shown, current, stale=stale)
        self._show_rest(shown)
        if result and shown and not self.card.isHidden():
            self.card.show_verdict(verdicts[current], result.scene.delta, stale=stale)
            self.card.show_pinned(current in self._pins)
        if shown:
            highlights.show_bound(current)
