"""The four risks, and the bounds beside them."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from slt_core.bounds import Target, Verdict
from slt_core.scene import DELTA_LIMITS, Provenance
from slt_core.spec import Control
from slt_core.wording import risk_text
from slt_gui.panels.bound_card import BoundCard
from slt_gui.panels.bound_list import BoundAxis, BoundList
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
from slt_gui.widgets.readout import CENTRE, Readout

_DELTA = Control(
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


class RiskFigures(QWidget):
    def __init__(self, workspace: Workspace, size: float = 19) -> None:
        super().__init__()
        self._workspace, look, tiles = workspace, theme(), row(spacing=4)
        self.readouts: dict[str, Readout] = {}
        for key, (name, colour, help) in _FIGURES.items():
            font = look.font(size, bold=True)
            self.readouts[key] = readout = Readout(font, getattr(look, colour), align=CENTRE)
            caption = label(name, "muted")
            caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
            tile = holder(column(readout, caption, spacing=0, margins=(1, 6)), "card")
            tiles.addWidget(described(tile, name.replace("\n", " "), help), 1)
        self.setLayout(tiles)
        workspace.runner.finished.connect(self._show)
        workspace.status_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        frame, stale = self._workspace.frame, self._workspace.runner.stale
        for key, readout in self.readouts.items():
            readout.show_text(risk_text(getattr(frame.result, key) if frame else None), stale=stale)


class RiskPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, store = workspace, workspace.store
        self.chosen, self._unfolded = "", False
        self._order: list[str] = []
        self.figures = RiskFigures(workspace)
        self.delta = bound_slider(_DELTA, store, lambda scene, delta: replace(scene, delta=delta))
        self.warning = label("No guarantee: points placed by hand", "error")
        self.bounds, self.card = BoundList(), BoundCard()
        self._axis = BoundAxis(self.bounds)
        self.fold = button("", "Show or hide the other bounds.", self._toggle, "link")
        top = column(label("RISK", "heading"), self.figures, spacing=5, margins=(8, 0))
        top.addSpacing(theme().px(4))
        for widget in (label("BOUNDS ON THE TRUE RISK", "heading"), self.delta, self.warning):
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
        store.changed.connect(self._show_scene)
        workspace.runner.finished.connect(self._show)
        workspace.status_changed.connect(self._show)
        self._show_scene()
        self._show()

    def choose(self, name: str) -> None:
        self.chosen = name
        self._show()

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
        frame, stale = self._workspace.frame, self._workspace.runner.stale
        verdicts = {v.bound.name: v for v in frame.result.verdicts} if frame else {}
        # Rows keep their places under a drag, so that the eye can follow one.
        if not self._workspace.store.dragging or not self._order or not verdicts:
            ranked = sorted(verdicts.values(), key=_rank)
            self._order = [v.bound.name for v in (ranked if self._unfolded else _leading(ranked))]
        shown = [verdicts[name] for name in self._order]
        current = self.chosen if self.chosen in self._order else next(iter(self._order), "")
        self.bounds.show_verdicts(shown, current, stale=stale)
        for widget in (self.card, self._axis, self.fold):
            widget.setVisible(bool(shown))
        if frame and shown:
            self.card.show_verdict(verdicts[current], frame.result.scene.delta, stale=stale)
            more = f"Show {len(verdicts) - len(shown)} more"
            self.fold.setText("Show only the tightest" if self._unfolded else more)


def _rank(verdict: Verdict) -> tuple[bool, bool, float]:
    return verdict.value is None, verdict.bound.target != Target.RISK, verdict.value or 0


def _leading(ranked: Sequence[Verdict]) -> list[Verdict]:
    """The tightest few. One hold-out bound stands for all four, and says so if there is none."""
    first_holdout = next((v for v in ranked if v.bound.name.startswith("holdout")), None)
    return [
        verdict
        for verdict in ranked
        if verdict is first_holdout
        or (verdict.certificate and not verdict.bound.name.startswith("holdout"))
    ][:_LEADING]
