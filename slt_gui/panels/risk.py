"""The four risks, and the bounds beside them."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from slt_core.bounds import Target, Verdict
from slt_core.bounds.best import BestGuarantee
from slt_core.bounds.holdout import HoldOutBound
from slt_core.scene import DELTA_LIMITS, Provenance
from slt_core.spec import Control
from slt_core.wording import bound_text, risk_text
from slt_gui.panels.bound_card import BoundCard
from slt_gui.panels.bound_list import BoundAxis, BoundList
from slt_gui.state.costly import CostlyBounds
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import theme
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
from slt_gui.widgets.form import bound_slider
from slt_gui.widgets.readout import CENTRE, RIGHT, Readout

DELTA = Control(
    "Failure chance δ",
    "Each bound may fail on at most this share of all samples.",
    DELTA_LIMITS,
    (0.001, 0.5),
    log=True,
)
_FIGURES = {
    "training_error": ("training\nerror", "ink", "The share of the training points it gets wrong."),
    "holdout_error": ("hold-out\nerror", "holdout", "The share of the hold-out it gets wrong."),
    "true_risk": (
        "true\nrisk",
        "risk",
        "The chance that it errs on a new point. Needs a generator.",
    ),
    "bayes_risk": ("Bayes\nrisk", "bayes", "The least risk of any rule. Needs a generator."),
}
_LEADING = 5
_TALL = 790


def reveal_button(workspace: Workspace) -> QWidget:
    help = "Show the true risk, the Bayes boundary and the bounds."
    return button("Reveal the truth  T", help, lambda: workspace.set_curtain(False))


class RiskFigures(QWidget):
    def __init__(self, workspace: Workspace, size: float = 19, columns: int = 4) -> None:
        super().__init__()
        self._workspace, look, tiles = workspace, theme(), QGridLayout()
        tiles.setContentsMargins(0, 0, 0, 0)
        tiles.setSpacing(look.px(4))
        self.readouts: dict[str, Readout] = {}
        for key, (name, colour, help) in _FIGURES.items():
            font = look.font(size, bold=True)
            self.readouts[key] = readout = Readout(font, getattr(look, colour), align=CENTRE)
            caption = label(name if columns == 4 else name.replace("\n", " "), "muted")
            caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
            tile = holder(column(readout, caption, spacing=0, margins=(1, 6)), "card")
            described(tile, name.replace("\n", " "), help)
            line, place = divmod(len(self.readouts) - 1, columns)
            tiles.addWidget(tile, line, place)
            tiles.setColumnStretch(place, 1)
        self.setLayout(tiles)
        workspace.runner.finished.connect(self._show)
        workspace.status_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        frame, stale = self._workspace.frame, self._workspace.runner.stale
        for key, readout in self.readouts.items():
            hidden = self._workspace.curtain and key.endswith("risk")
            text = risk_text(getattr(frame.result, key) if frame else None)
            readout.show_text("?" if hidden else text, stale=stale)


class BestLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        look = theme()
        self.words = Readout(look.font(13), look.ink)
        self.value = Readout(look.font(13, bold=True), look.risk, align=RIGHT)
        self.value.setFixedWidth(look.px(62))
        self.setLayout(row(self.words, self.value, margins=(0, 2)))
        help = (
            "The least of J bounds on this classifier's risk. Picking it is a choice made on the "
            "sample, so each is taken at δ/J, and the figure is above the shortest bar."
        )
        described(self, "Best guarantee", help)

    def show_best(self, best: BestGuarantee | None, *, stale: bool) -> None:
        words = "Best guarantee" if not best or best.verdict.guaranteed else "Least bound"
        if best and best.rivals > 1:
            words += f", of {best.rivals} at δ/{best.rivals}"
        self.words.show_text(words, stale=stale)
        self.value.show_text(bound_text(best.value) if best else "–", stale=stale)


class RiskPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, store = workspace, workspace.store
        self._spotlight, self._unfolded = workspace.spotlight, False
        self.costly = CostlyBounds(workspace, self)
        self.best, self.reveal = BestLine(), reveal_button(workspace)
        self._order: list[str] = []
        self.figures = RiskFigures(workspace)
        self.delta = bound_slider(DELTA, store, lambda scene, delta: replace(scene, delta=delta))
        self.warning = label("No guarantee: points placed by hand", "error")
        self.bounds, self.card = BoundList(), BoundCard()
        self._axis = BoundAxis(self.bounds)
        self.fold = button("Show more", "Show or hide the other bounds.", self._toggle, "link")
        top = column(label("RISK", "heading"), self.figures, spacing=5, margins=(8, 0))
        top.addSpacing(theme().px(4))
        for widget in (
            label("BOUNDS ON THE TRUE RISK", "heading"),
            self.delta,
            self.warning,
            self.reveal,
            self.best,
        ):
            top.addWidget(widget)
        card = scrolling(holder(column(self.card, STRETCH, margins=(8, 0)), "panel"))
        card.setMinimumHeight(theme().px(230))
        layout = column(top, spacing=2, margins=(6, 10))
        layout.addWidget(self.bounds, 100)
        layout.addWidget(self._axis)
        layout.addLayout(row(self.fold, STRETCH, margins=(5, 0)))
        layout.addWidget(card, 1)
        self.setLayout(layout)
        with_role(self, "panel")
        self.bounds.chosen.connect(self.choose)
        self._spotlight.bound_changed.connect(self._show)
        store.changed.connect(self._show_scene)
        self.costly.changed.connect(self._show)
        workspace.status_changed.connect(self._show)
        self._show_scene()
        self._show()

    def choose(self, name: str) -> None:
        self._spotlight.choose_bound(name)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.card.lead_with_actions(self.height() < theme().px(_TALL))

    def _toggle(self) -> None:
        self._unfolded, self._order = not self._unfolded, []
        self._show()

    def _show_scene(self) -> None:
        scene = self._workspace.scene
        self.delta.show_value(scene.delta)
        self.warning.setVisible(
            scene.provenance == Provenance.HAND and len(scene.sample.points) > 0
        )

    def _show(self) -> None:
        result, stale = self.costly.result, self._workspace.runner.stale
        self.reveal.setVisible(curtain := self._workspace.curtain)
        verdicts = {v.bound.name: v for v in result.verdicts} if result and not curtain else {}
        chosen = self._spotlight.chosen
        # Rows keep their places under a drag, so that the eye can follow one.
        if not self._workspace.store.dragging or not self._order or not verdicts:
            ranked = sorted(verdicts.values(), key=rank)
            listed = ranked if self._unfolded else leading(ranked, chosen)
            self._order = [verdict.bound.name for verdict in listed]
        shown = [verdicts[name] for name in self._order]
        current = chosen if chosen in self._order else next(iter(self._order), "")
        self.bounds.show_verdicts(shown, current, stale=stale)
        for widget in (self.best, self.card, self._axis, self.fold):
            widget.setVisible(bool(shown))
        if result and shown:
            self.best.show_best(result.best, stale=stale)
            self.card.show_verdict(verdicts[current], result.scene.delta, stale=stale)
            more = f"Show {len(verdicts) - len(shown)} more"
            self.fold.setText("Show only the tightest" if self._unfolded else more)
        if self.isVisible():
            self._spotlight.show_bound(current)


def rank(verdict: Verdict) -> tuple[bool, bool, bool, float]:
    of_a_classifier = verdict.bound.target in (Target.RISK, Target.ROUNDED_RISK)
    return verdict.value is None, not verdict.pending, not of_a_classifier, verdict.value or 0


def leading(ranked: Sequence[Verdict], chosen: str) -> list[Verdict]:
    """The tightest few that no other implies. The hold-out bound says so if it does not apply."""
    applying = [
        v for v in ranked if v.certificate or v.pending or isinstance(v.bound, HoldOutBound)
    ]
    leading = [verdict for verdict in applying if not verdict.bound.implied_by][:_LEADING]
    return [v for v in applying if v.bound.name == chosen or any(v is each for each in leading)]
