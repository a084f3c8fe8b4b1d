"""This tab charts the risks and the bounds against one setting, or a heat map of two."""

from collections.abc import Sequence

from slt_core.charts.risks import series_name
from slt_core.charts.sweeps import (
    heat_chart,
    leaves_chart,
    row_at,
    row_with_leaves,
    split_chart,
    sweep_chart,
)
from slt_core.curtain.experiments import visible_sweep
from slt_core.experiments.candidates import sweepable
from slt_core.experiments.sweeps import Sweep, stream_sweep, sweep_inputs
from slt_core.experiments.tuning import Method, choices
from slt_core.experiments.validation import MOST_REFITS
from slt_core.learners import Learner
from slt_core.learners.tree import Tree
from slt_core.scene import Scene
from slt_gui.playground.tabs.bounds_menu import BoundsMenu
from slt_gui.playground.tabs.experiment import ExperimentTab
from slt_gui.state.experiment_run import spare_threads
from slt_gui.state.highlights import Highlights
from slt_gui.state.jobs import JobContext, Work
from slt_gui.state.runner import Runner
from slt_gui.state.store import Store
from slt_gui.widgets.build import described
from slt_gui.widgets.chooser import Chooser

_VALIDATIONS = {"5": "5 folds", "10": "10 folds", "5+": "5 and leave-one-out"}
_VIEWS = {"bounds": "With bounds", "errors": "Errors only"}
_MEASURES = ("folds", "true", "holdout", "leave_one_out", "training")
LEAVES = "leaves"
"""This choice sweeps a tree's depth, and charts that against the number of its leaves."""


def short_names(learner: Learner) -> dict[str, str]:
    """For each setting that can be swept, its symbol or else a word."""
    symbols = {key: control.label.split()[-1] for key, control in sweepable(learner).items()}
    return {key: s if len(s) == 1 else key.removeprefix("max_") for key, s in symbols.items()}


def setting_options(learner: Learner) -> dict[str, str]:
    """Each setting, and then each pair. A comma parts the keys of a pair."""
    names = short_names(learner)
    keys = list(names)
    pairs = [(a, b) for i, a in enumerate(keys) for b in keys[i + 1 :]]
    return names | {f"{a},{b}": f"{names[a]}, {names[b]}" for a, b in pairs}


def axis_options(learner: Learner) -> dict[str, str]:
    """Returns all that the risks can be charted against, beginning with the usual choice."""
    return ({LEAVES: "leaves"} if isinstance(learner, Tree) else {}) | setting_options(learner)


def sweep_title(learner: Learner, wanted: Sequence[str]) -> str:
    """Empty if there is nothing to sweep."""
    options = axis_options(learner)
    name = next((options[key] for key in (*wanted, *options) if key in options), "")
    # A longer name leans on the tab before it, or the bar would outgrow a small window.
    return name and f"{'Risk vs' if len(name) == 1 else 'vs'} {name}"


class SweepTab(ExperimentTab):
    """It runs a sweep, and a click on its chart puts the nearest value to use."""

    def __init__(
        self, store: Store, runner: Runner, highlights: Highlights, jobs: JobContext
    ) -> None:
        super().__init__(store, runner, highlights, jobs)
        described(self.view, "Risk against a setting", "Click to use the nearest value.")
        self.setting = Chooser("Setting", "What varies. Two settings give a heat map.", self.follow)
        self.shown = Chooser("Show", "What is shown against the setting.", self.redraw, _VIEWS)
        help = "The folds of cross-validation. Leave-one-out refits once for each point."
        self.validation = Chooser("Validation", help, self.follow, _VALIDATIONS)
        self.view.clicked.connect(self._pick)
        self.bounds = BoundsMenu(self.view, highlights)
        highlights.ticks_changed.connect(self.redraw)
        self.arrange([self.setting, self.shown, self.validation, self.bounds.button])

    @property
    def keys(self) -> list[str]:
        if self.setting.value == LEAVES:
            return ["max_depth"]
        return self.setting.value.split(",") if self.setting.value else []

    def inputs(self, scene: Scene) -> object:
        self.setting.offer(axis_options(scene.learner))
        for menu in (self.setting, self.shown, self.validation, self.bounds.button):
            menu.setVisible(bool(self.keys))
        return sweep_inputs(scene, self.keys), self.keys, self.validation.value

    def work(self, scene: Scene) -> Work:
        keys, validation = self.keys, self.validation.value
        return lambda checkpoint: stream_sweep(
            scene,
            keys,
            folds=int(validation.rstrip("+")),
            leave_one_out=validation.endswith("+"),
            threads=spare_threads(),
            checkpoint=checkpoint,
        )

    def draw(self) -> None:
        sweep = visible_sweep(self.outcome, self.hidden)
        learner, errors = self.store.scene.learner, sweep.table.errors
        if len(sweep.grids) == 2:
            self.shown.offer({k: series_name(k, sweep.folds) for k in _MEASURES if k in errors})
            self.bounds.offer({})
            chart = heat_chart(sweep, learner, self.shown.value)
        elif self.setting.value == LEAVES:
            self._draw_leaves(sweep)
            return
        else:
            splits = "best_in_class" in errors and not self.hidden.hides("excess_risk")
            split = {"split": "Excess, split"} if splits else {}
            self.shown.offer(_VIEWS | split)
            drawn = self.bounds.offer(sweep.table.bounds if self.shown.value == "bounds" else {})
            chart = (
                split_chart(sweep, learner)
                if self.shown.value == "split"
                else sweep_chart(sweep, learner, drawn)
            )
        self.view.show_chart(chart)
        text = f"Click to use a value. The bounds allow for a choice among these {sweep.count}."
        if self.shown.value == "split":
            text = "The best rule in the class parts approximation error from estimation error."
        elif self.validation.value.endswith("+") and sweep.progress == 1 and sweep.skipped_refits:
            text += f" Leave-one-out is left out where it takes over {MOST_REFITS:,} refits."
        self.caption.show_text(text)

    def _draw_leaves(self, sweep: Sweep) -> None:
        """A hold-out bound takes no account of the leaves, so another one is drawn at first."""
        self.shown.offer(_VIEWS)
        least = choices(sweep).get(Method.BOUND)
        leading = self.highlights.chosen or (least.bound.name if least and least.bound else "")
        offered = sweep.table.bounds if self.shown.value == "bounds" else {}
        drawn = self.bounds.offer(offered, leading)
        self.view.show_chart(leaves_chart(sweep, self.store.scene.learner, drawn))
        self.caption.show_text("The tree is grown one level at a time. Click to use the nearest.")

    def _pick(self, x: float, y: float) -> None:
        if not self.current:
            return
        sweep: Sweep = self.outcome
        row = row_with_leaves(sweep, x) if self.setting.value == LEAVES else row_at(sweep, x, y)
        if row is not None:
            self.store.apply("Tune", lambda scene: sweep.pick(scene, row))
