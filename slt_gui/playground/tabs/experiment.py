"""This module holds what the tabs that run an experiment share."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from slt_core.curtain.charts import EMPTY_CHART
from slt_core.curtain.experiments import covers_of_experiments
from slt_core.curtain.hidden import Hidden
from slt_core.scene import Scene
from slt_gui.playground.tabs.base import Tab
from slt_gui.plots.plane.frames import Frame
from slt_gui.state.experiment_run import ExperimentRun, sentence
from slt_gui.state.highlights import Highlights
from slt_gui.state.jobs import JobContext, Work
from slt_gui.state.runner import Runner
from slt_gui.state.store import Store
from slt_gui.widgets.build import STRETCH, button, column, placeholder, row
from slt_gui.widgets.chart_view import ChartView
from slt_gui.widgets.progress import ProgressLine
from slt_gui.widgets.readout import Caption


class ExperimentTab(Tab):
    """While it is in front, this tab runs its experiment afresh whenever its inputs change."""

    wanted_height = 330

    def __init__(
        self, store: Store, runner: Runner, highlights: Highlights, jobs: JobContext
    ) -> None:
        super().__init__(runner)
        self.store, self.highlights = store, highlights
        if type(self) not in highlights.experiments:
            highlights.experiments[type(self)] = ExperimentRun(jobs, highlights)
        self._run = highlights.experiments[type(self)]
        self.job = self._run.job
        self.view, self.progress = ChartView(), ProgressLine()
        self.caption = Caption()
        self.notice = placeholder()
        self.notice.hide()
        self.stop = button("Stop", "Stop the run, or start it again.", self._stop_or_start)
        self._run.changed.connect(self._show)
        store.changed.connect(self.follow)
        highlights.curtain.changed.connect(self.follow)
        highlights.bound_changed.connect(self.redraw)

    @property
    def outcome(self) -> Any:
        return self._run.outcome

    @property
    def current(self) -> bool:
        """Whether the outcome belongs to the present scene."""
        return self._run.current

    @property
    def hidden(self) -> Hidden:
        return self.highlights.curtain.hidden

    def arrange(self, choosers: Sequence[QWidget], *others: QWidget) -> None:
        """The usual layout. The `others` share the chart's room."""
        controls = row(*choosers, STRETCH, self.stop, margins=(10, 4))
        body, foot = row(self.view, *others, self.notice), row(self.caption, margins=(12, 0))
        layout = column(controls, self.progress, body, foot, spacing=0)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def inputs(self, scene: Scene) -> object:
        """Brings the controls up to date, and gives all that the outcome depends on."""
        raise NotImplementedError

    def work(self, scene: Scene) -> Work:
        raise NotImplementedError

    def draw(self) -> None:
        """Called only with a current outcome."""
        raise NotImplementedError

    def forget_frame(self) -> None:
        """An experiment's charts come from its own samples, and not from the frame."""

    def show_frame(self, frame: Frame) -> None:
        self.follow()

    def showEvent(self, _event: QShowEvent) -> None:
        self._run.watch(self)
        self.follow()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._run.stop_watching(self)

    def follow(self) -> None:
        if not self.isVisible():
            return
        scene = self.store.scene
        inputs = self.inputs(scene)
        if self._run.is_for(inputs):
            self._show()
        elif self.store.dragging:
            self._run.drop()
        else:
            self._run.start(inputs, self.work(scene))

    def redraw(self) -> None:
        if self.current and self.isVisible():
            self.view.covers.taken_out = covers_of_experiments(self.hidden)
            self.draw()

    def _show(self) -> None:
        if not self.isVisible():
            return
        refusal = self._run.refusal
        if refusal:
            self.notice.setText(sentence(refusal))
            self.caption.show_text("")
        if refusal or self.current:
            self.notice.setVisible(bool(refusal))
            self.view.setVisible(not refusal)
        elif self.view.chart and self.view.covers.taken_out != covers_of_experiments(self.hidden):
            self.view.show_chart(EMPTY_CHART)  # the old chart may show what is now covered
        self.redraw()
        self._show_state()

    def _stop_or_start(self) -> None:
        if self.job.running:
            self.job.cancel()
            self._show_state()
        else:
            self._run.drop()
            self.follow()

    def _show_state(self) -> None:
        done, running = self.outcome.progress if self.current else 0.0, self.job.running
        self.progress.show_fraction(done if running else None)
        self.stop.setText("Stop" if running or done == 1 else "Restart")
        self.stop.setEnabled(running or (done < 1 and not self._run.refusal))
        self.view.set_stale(not self.current)
        self.caption.show_text(self.caption.text, stale=not self.current)
        self.dim(not self.current)

    def dim(self, stale: bool) -> None:
        """For whatever shows the outcome besides the chart and its caption."""
