"""This tab shows how much the true risk varies from one sample to the next."""

from functools import partial

from slt_core.charts.spread import describe_spread, spread_chart
from slt_core.edits.resampling import GHOSTS_NEED_A_DISTRIBUTION, add_ghosts
from slt_gui.playground.tabs.base import Tab
from slt_gui.plots.plane.frames import Frame
from slt_gui.state.runner import Runner
from slt_gui.state.spread_run import SpreadRun
from slt_gui.state.store import Store
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import button, column, described, placeholder, row
from slt_gui.widgets.chart_view import ChartView
from slt_gui.widgets.ghosts_box import GhostsBox
from slt_gui.widgets.readout import Readout

_ADDED = 10
_INVITATION = (
    "How much does the fit vary? Tick Past fits, and then Resample: each sample leaves its "
    "boundary on the canvas and its true risk here. Change n to start another row."
)
_NO_GHOSTS_YET = (
    "Press Resample. Each sample leaves its boundary on the canvas, as a thin line, "
    "and its true risk here."
)
_FIXED_RULE = (
    "A fixed rule is the same on every sample, so its true risk does not vary. "
    "Trials shows how its measured error does."
)
_HELP = (
    "Each dot is the true risk of this learner on one earlier sample. When the learner or the "
    "distribution changes, the same seeds are drawn and fitted again."
)


class SpreadTab(Tab):
    """It has a strip of dots for each n, with one dot for each earlier sample's true risk."""

    wanted_height = 260

    def __init__(self, store: Store, runner: Runner, run: SpreadRun) -> None:
        super().__init__(runner)
        self._store, self._run = store, run
        self.view = described(ChartView(), "True risks of the earlier samples", _HELP)
        self.notice, self.ghosts = placeholder(), GhostsBox(store)
        self.add = button(
            f"Add {_ADDED}",
            f"Fit {_ADDED} more samples of this size. The points on the canvas stay.",
            lambda: store.apply("Add past fits", partial(add_ghosts, count=_ADDED)),
        )
        self.status = Readout(current_theme().font(12), current_theme().muted)
        controls = row(self.ghosts, self.add, self.status, margins=(12, 3))
        controls.setStretch(2, 1)
        layout = column(self.view, self.notice, controls, spacing=0)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        run.changed.connect(self._refresh)

    def show_frame(self, frame: Frame) -> None:
        scene, spread = self._store.scene, self._run.spread
        has_dots = bool(scene.learner.learns and spread and spread.rows)
        if spread and has_dots:
            self.view.show_chart(spread_chart(spread, frame.result))
        elif not scene.generator:
            self.notice.setText(GHOSTS_NEED_A_DISTRIBUTION)
        elif not scene.learner.learns:
            self.notice.setText(_FIXED_RULE)
        elif spread:
            self.notice.setText(describe_spread(spread))
        elif scene.ghosts is None:
            self.notice.setText(_INVITATION)
        else:
            self.notice.setText("Fitting the earlier samples…" if scene.ghosts else _NO_GHOSTS_YET)
        self.status.show_text(describe_spread(spread) if spread and has_dots else "")
        self.add.setEnabled(scene.generator is not None and scene.learner.learns)
        self.view.setVisible(has_dots)
        self.notice.setVisible(not has_dots)
