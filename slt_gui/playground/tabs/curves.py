"""This tab charts the risks and the bounds as the sample grows."""

from slt_core.charts.curves import curve_chart, excess_chart, half_way_rows, half_way_sentence
from slt_core.curtain.experiments import visible_curve
from slt_core.experiments.curves import (
    FOLDS,
    curve_inputs,
    largest_size,
    stream_curve,
)
from slt_core.scene import Scene
from slt_gui.playground.tabs.bounds_menu import BoundsMenu
from slt_gui.playground.tabs.experiment import ExperimentTab
from slt_gui.playground.tabs.rows import ListRow, RowList
from slt_gui.state.experiment_run import spare_threads
from slt_gui.state.highlights import Highlights
from slt_gui.state.jobs import JobContext, Work
from slt_gui.state.runner import Runner
from slt_gui.state.store import Store
from slt_gui.widgets.build import described
from slt_gui.widgets.chooser import Chooser

_REACHES = (1000, 10_000)


class CurvesTab(ExperimentTab):
    """It computes a learning curve, and draws the view of it that the user chooses."""

    def __init__(
        self, store: Store, runner: Runner, highlights: Highlights, jobs: JobContext
    ) -> None:
        super().__init__(store, runner, highlights, jobs)
        described(self.view, "Risk against n", "Each band holds the middle 80% of the repeats.")
        self.shown = Chooser("Show", "What is shown against n.", self.redraw)
        self.reach = Chooser("Largest n", "How far the curve goes.", self.follow)
        self.reach.choose(_REACHES[-1])
        self.halves = RowList("Below ½", "The n from which each bound's median stays below ½.")
        self.halves.chosen.connect(highlights.choose_bound)
        self.halves.hide()
        self.bounds = BoundsMenu(self.view, highlights)
        highlights.ticks_changed.connect(self.redraw)
        self.arrange([self.shown, self.reach, self.bounds.button], self.halves)

    def inputs(self, scene: Scene) -> object:
        views = {"bounds": "With bounds", "errors": "Errors only"}
        if scene.generator and not self.hidden.hides("excess_risk"):
            views["excess"] = "Excess risk, log–log"
        self.shown.offer(views | {"halves": "When bounds fall below ½"})
        limit = largest_size(scene)
        reaches = {n: f"to n = {n:,}" for n in _REACHES if n < limit and scene.generator}
        self.reach.offer(reaches | {0: f"to n = {limit:,}"})
        return curve_inputs(scene), self.reach.value or limit

    def work(self, scene: Scene) -> Work:
        largest = self.reach.value or largest_size(scene)
        return lambda check: stream_curve(scene, largest, threads=spare_threads(), checkpoint=check)

    def dim(self, stale: bool) -> None:
        if stale:
            self.halves.show_rows([], "")
        if self.outcome is None:
            self.halves.hide()

    def draw(self) -> None:
        curve = visible_curve(self.outcome, self.hidden)
        shown, chosen = self.shown.value, self.highlights.bound
        halves = half_way_rows(curve)
        self.view.setVisible(shown != "halves")
        self.halves.setVisible(shown == "halves")
        self.halves.show_rows([ListRow(*each) for each in halves], chosen)
        drawn = self.bounds.offer(curve.bounds if shown == "bounds" else {})
        if shown == "excess":
            self.view.show_chart(excess_chart(curve))
        else:
            self.view.show_chart(curve_chart(curve, drawn))
        text = (
            "Risks are means over fresh samples, with a band for 80% of them. Bounds are medians."
            if curve.scene.generator
            else f"Parts of these points, scored by {FOLDS}-fold cross-validation."
        )
        if shown == "excess":
            text = "The mean true risk less the Bayes risk. The slope is fitted to the larger n."
        elif len(drawn) == 1:
            text = f"{half_way_sentence(curve, *drawn)} {text}"
        self.caption.show_text(text)
