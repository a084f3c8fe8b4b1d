"""This tab draws fresh samples, and shows how often each bound is wrong on them."""

import math

import numpy as np
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QStackedWidget

from slt_core.bounds.holdout_clopper_pearson import ClopperPearson
from slt_core.charts import trials as charts
from slt_core.experiments.trials import INVALID, MAX_TRIALS, BoundRecord, Trials
from slt_core.io.result_tables import miss_rate_table
from slt_gui.playground.tabs.base import Tab
from slt_gui.playground.tabs.experiment import ExperimentTab
from slt_gui.playground.tabs.rows import ListRow, RowList, Whisker
from slt_gui.plots.plane.frames import Frame
from slt_gui.plots.subjects import MISS_RATES, Subject, TableSubject
from slt_gui.state.highlights import Highlights
from slt_gui.state.jobs import JobContext
from slt_gui.state.runner import Runner
from slt_gui.state.store import Store
from slt_gui.state.trial_run import TrialRun
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import (
    STRETCH,
    button,
    column,
    described,
    holder,
    label,
    placeholder,
    row,
)
from slt_gui.widgets.chart_view import ChartView
from slt_gui.widgets.chooser import Chooser
from slt_gui.widgets.export_entry import export_on_right_click
from slt_gui.widgets.progress import ProgressLine
from slt_gui.widgets.readout import Caption

_COUNTS = {count: f"{count:,}" for count in (100, 1000, MAX_TRIALS)}
_VIEWS = {"histograms": "Histograms", "dots": "Each trial", "misses": "Misses"}
_SIDE_BY_SIDE = 700


class TrialsTab(Tab):
    """It charts a run of trials, and a click puts one of them on the canvas."""

    wanted_height = ExperimentTab.wanted_height

    def __init__(
        self, store: Store, runner: Runner, highlights: Highlights, jobs: JobContext
    ) -> None:
        super().__init__(runner)
        self.store, self.highlights = store, highlights
        self._run = highlights.trial_run = highlights.trial_run or TrialRun(store, jobs, highlights)
        self.job = self._run.job
        self.start = button("Run", "Start the trials, or stop them.", self._start_or_stop)
        self.start.setMinimumWidth(current_theme().px(52))
        self.count = Chooser("Trials", "How many samples to draw.", lambda: None, _COUNTS)
        self.count.choose(1000)
        self.shown = Chooser("Show", "How the trials are shown.", self._show, _VIEWS)
        help = (
            "Show the trials' boundaries on the canvas. The red tint is the share of their fits "
            "that give a place another class than the commonest one."
        )
        self.ghosts = described(QCheckBox("Boundaries"), "Boundaries", help)
        self.ghosts.setChecked(True)
        help = "Load the next sample on which the chosen bound is wrong, or else the next sample."
        self.next = button("Next miss", help, self._load_next)
        self.progress, self.view = ProgressLine(), ChartView()
        described(self.view, "The trials", "Click to load the nearest trial's sample.")
        help = (
            "Each bound's miss rate and its 95% interval, on a square-root scale. The dashes are δ."
        )
        self.misses = RowList("Misses against δ", help)
        export_on_right_click(self.misses, self._miss_rates)
        self._heading = label("", "heading")
        self._list = holder(column(row(self._heading, margins=(6, 2)), self.misses, spacing=0))
        self.caption = Caption()
        self.notice = placeholder()
        help = "Fit a mixture of Gaussians to each class, and draw from that."
        self.convert = button("Turn these points into a distribution", help, self._convert)
        self._arrange()
        self._run.changed.connect(self._show)
        self.view.clicked.connect(self._load_at)
        self.misses.chosen.connect(self._choose)
        self.ghosts.toggled.connect(self._show)
        highlights.bound_changed.connect(self._bound_chosen)

    def _arrange(self) -> None:
        controls = self.start, self.count, self.shown, self.ghosts, STRETCH, self.next
        body = row(spacing=0, margins=(2, 0))
        body.addWidget(self.view, 4)
        body.addWidget(self._list, 3)
        offer = column(
            STRETCH, self.notice, row(STRETCH, self.convert, STRETCH), STRETCH, margins=(24, 0)
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(holder(offer))
        self._pages.addWidget(holder(column(body, row(self.caption, margins=(12, 0)), spacing=0)))
        layout = column(row(*controls, margins=(10, 4)), self.progress, self._pages, spacing=0)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def run(self, count: int) -> None:
        self.count.choose(count)
        self._run.start(count)

    def _convert(self) -> None:
        self._run.make_distribution(self.count.value)

    @property
    def trials(self) -> Trials | None:
        return self._run.trials

    @property
    def record(self) -> BoundRecord | None:
        """Of the chosen bound."""
        if not (trials := self.trials):
            return None
        name = INVALID.name if self._run.invalid_chosen else self.highlights.bound
        usual = INVALID.name if trials.scene.learner.learns else ClopperPearson.name
        return trials.records.get(name, trials.records[usual])

    @property
    def loaded(self) -> int | None:
        """The trial whose sample is on the canvas."""
        scene = self.store.scene
        if not self.trials:
            return None
        found = np.flatnonzero(self.trials.seeds == scene.seed)
        return int(found[0]) if len(found) and scene.provenance == "sampled" else None

    def figures(self) -> list[Subject]:
        return [*super().figures(), *filter(None, [self._miss_rates()])]

    def _miss_rates(self) -> Subject | None:
        return TableSubject(MISS_RATES, miss_rate_table(self.trials)) if self.trials else None

    def show_frame(self, frame: Frame) -> None:
        """The trials depend on the scene, and not on its fit."""

    def follow(self) -> None:
        self._show()

    def showEvent(self, _event: QShowEvent) -> None:
        self._show()

    def hideEvent(self, _event: QHideEvent) -> None:
        self.highlights.show_ghosts(None)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._show()

    def _start_or_stop(self) -> None:
        if self.job.running:
            self._run.stop()
        else:
            self.run(self.count.value)

    def _choose(self, name: str) -> None:
        if name != INVALID.name:
            self.highlights.choose_bound(name)
        self._run.invalid_chosen = name == INVALID.name
        self._show()

    def _bound_chosen(self) -> None:
        self._run.invalid_chosen = False
        self._show()

    def _load(self, trial: int) -> None:
        if trials := self.trials:
            # Or the card would follow the tightest bound from one sample to the next.
            self.highlights.choose_bound(self.highlights.bound)
            self.store.apply("Load a trial", lambda scene: trials.load(scene, trial))

    def _load_at(self, x: float, y: float) -> None:
        trials, record, plot = self.trials, self.record, self.view.plot
        if trials and record and plot and self.shown.value == "dots":
            aspect = plot.rect.width() / plot.rect.height()
            self._load(charts.trial_at_dot(trials, record, x, y, aspect))
        elif trials and record:
            self._load(charts.trial_at_value(trials, record, x))

    def _load_next(self) -> None:
        if record := self.record:
            among = np.flatnonzero(record.missed | (record.misses == 0))
            later = among[among > (-1 if self.loaded is None else self.loaded)]
            self._load(int(later[0] if len(later) else among[0]))

    def _show(self) -> None:
        scene, trials, record = self.store.scene, self.trials, self.record
        if not self.isVisible():
            return
        self.highlights.show_ghosts(self._run.ghosts if self.ghosts.isChecked() else None)
        self.notice.setText(self._run.notice)
        self.start.setText("Stop" if self.job.running else "Run")
        self.start.setEnabled(scene.generator is not None)
        self.convert.setVisible(not scene.generator and len(scene.sample.training) > 0)
        self.next.setEnabled(trials is not None)
        self.ghosts.setEnabled(scene.learner.learns)  # a fixed rule has only one boundary
        done = len(trials) / trials.wanted if trials else 0
        self.progress.show_fraction(done if self.job.running else None)
        self._pages.setCurrentIndex(trials is not None)
        if trials and record:
            self._show_trials(trials, record)

    def _show_trials(self, trials: Trials, record: BoundRecord) -> None:
        shown, wide = self.shown.value, self.width() >= current_theme().px(_SIDE_BY_SIDE)
        self.view.setVisible(shown != "misses")
        self._list.setVisible(shown == "misses" or wide)
        chart = charts.trial_dots if shown == "dots" else charts.trial_histograms
        self.view.show_chart(chart(trials, record, self.loaded))
        self._heading.setText(
            f"MISS RATES; THE DASHES MARK δ = {charts.percent(trials.scene.delta)}"
        )
        self.misses.show_rows(_rows(trials), record.bound.name)
        self.next.setText("Next miss" if record.misses else "Next trial")
        text = charts.describe_misses(trials, record)
        if not trials.scene.learner.learns:
            text += " Every trial tests the same rule."
        self.caption.show_text(text)


def _rows(trials: Trials) -> list[ListRow]:
    """The invalid one comes first, so that it is never scrolled out of sight."""
    records = [record for record in trials.records.values() if record.applied]
    intervals, delta = [record.interval for record in records], trials.scene.delta
    top = max(min(4 * delta, 1), *(high for _, high in intervals))
    rows = []
    for record, (low, high) in zip(records, intervals, strict=True):
        places = (math.sqrt(each / top) for each in (low, record.misses / len(trials), high, delta))
        bound, rate = record.bound, charts.percent(record.misses / len(trials))
        rows.append(ListRow(bound.name, bound.label, rate, Whisker(*places), bound is INVALID))
    return sorted(rows, key=lambda each: each.name != INVALID.name)
