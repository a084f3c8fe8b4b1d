"""This module holds the panel that says where the points come from."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from slt_core import sources
from slt_core.common.formatting import counted
from slt_core.edits.mixture_edits import blobs_of
from slt_core.edits.resampling import resample, use_seed
from slt_core.scene import DRAWS, SEED, Provenance, Scene
from slt_gui.playground.panels.blobs import BlobPanel
from slt_gui.playground.panels.gallery import Gallery
from slt_gui.state.scene_settings import HOLD_OUT, holdout_control, redraw
from slt_gui.state.store import Store
from slt_gui.state.tool_state import ToolState
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import (
    STRETCH,
    button,
    column,
    holder,
    keep_at_top,
    label,
    row,
)
from slt_gui.widgets.form import SpecForm, bound_slider
from slt_gui.widgets.ghosts_box import GhostsBox
from slt_gui.widgets.readout import RIGHT, Readout
from slt_gui.widgets.slider import NumberBox
from slt_gui.widgets.visibility import while_shown


class SeedRow(QWidget):
    """It has the Resample button, the tick box for ghosts, and a box in which to type a seed."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.resample = button(
            "Resample",
            "Go to the next seed: a fresh sample, or a fresh choice of hold-out points (R).",
            lambda: store.apply("Resample", resample),
        )
        self.resample.setStyleSheet(
            f"padding-left: 0; padding-right: 0; min-width: {current_theme().px(68)}px;"
        )
        self.ghosts, self.seed = GhostsBox(store), NumberBox(SEED)
        self.seed.entered.connect(
            lambda seed: store.apply("Set seed", lambda scene: use_seed(scene, seed))
        )
        self.seed.refused.connect(store.edit_refused)
        self.setLayout(
            row(self.resample, self.ghosts, STRETCH, label("seed", "muted"), self.seed, spacing=2)
        )
        while_shown(self, self._show, store.changed)

    def _show(self) -> None:
        scene = self._store.scene
        self.resample.setEnabled(bool(scene.generator or len(scene.sample.holdout)))
        self.seed.show_value(scene.seed)


class DataPanel(QWidget):
    """This panel sets the source of the points, their number, the hold-out and the seed."""

    columns_wanted = Signal()
    distribution_wanted = Signal()

    def __init__(self, store: Store, tool_state: ToolState) -> None:
        super().__init__()
        self._store = store
        self._shown: object = None
        self.blobs = BlobPanel(store, tool_state)
        self.to_distribution = button(
            "Turn into a distribution  D",
            "Fit a mixture of Gaussians to these points, to resample them and get a true risk.",
            self.distribution_wanted.emit,
        )
        self.gallery = Gallery()
        self.caption = Readout(current_theme().font(12), current_theme().muted, align=RIGHT)
        self.skipped = label(role="muted", wrap=True)
        self.draws = bound_slider(DRAWS, store, redraw)
        self.form = SpecForm(store, lambda scene, change: redraw(scene, **change))
        self.holdout = bound_slider(HOLD_OUT, store, sources.hold_out)
        self.columns = button(
            "Choose columns…", "Look at the table again.", self.columns_wanted.emit
        )
        self._seeding = SeedRow(store)
        self.resample, self.seed = self._seeding.resample, self._seeding.seed
        self._heading = holder(row(label("DATA", "heading"), self.caption))
        self.setLayout(
            column(
                self._heading,
                self.gallery,
                self._seeding,
                self.holdout,
                # Whatever comes and goes is last, so that it moves nothing else.
                self.draws,
                self.form,
                self.blobs,
                self.to_distribution,
                self.columns,
                self.skipped,
                spacing=4,
            )
        )
        keep_at_top(self)
        self.columns.hide()
        self.gallery.generator_chosen.connect(tool_state.choose_generator)
        while_shown(self, self._show, store.changed)

    def _show(self) -> None:
        scene = self._store.scene
        sizes = len(scene.sample.training), len(scene.sample.holdout), scene.skipped_rows
        inputs = scene.generator, scene.draws, scene.seed, _caption(scene), sizes
        if inputs == self._shown:  # as while a point is dragged
            return
        self._shown = inputs
        self.gallery.show_scene(scene)
        self.caption.show_text(_caption(scene))
        self.skipped.setText(f"Skipped {counted(scene.skipped_rows, 'row')} with a missing value.")
        drawn = not scene.generator and len(scene.sample.training) > 1
        for widget, shown in (
            (self.to_distribution, drawn),
            (self.skipped, scene.skipped_rows > 0),
            (self.blobs, bool(blobs_of(scene))),
            (self.draws, scene.generator is not None),
        ):
            widget.setVisible(shown)
        self.draws.show_value(scene.draws)
        self.form.show_spec(scene.generator)
        self.holdout.set_control(holdout_control(scene))
        self.holdout.show_value(len(scene.sample.holdout))


def _caption(scene: Scene) -> str:
    source = scene.generator.title if scene.generator else scene.table_name
    if source and scene.provenance == Provenance.HAND:
        source += ", edited"
    if scene.sample.frame.rescaled:
        source = f"rescaled · {source}"
    return f"{counted(len(scene.sample.training), 'point')} · {source or 'drawn'}"
