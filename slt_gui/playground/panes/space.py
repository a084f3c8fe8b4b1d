"""This module holds the 3D pane, which keeps its picture and its controls up with the scene."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QSizePolicy

from slt_core.common.progress import Checkpoint
from slt_core.panes.space import SCORE, SpaceSettings
from slt_core.panes.space_poses import POSES, pose_position
from slt_core.space.heights import flat_model, model_of, score_model
from slt_core.space.model import SpaceModel
from slt_core.space.painting import prepare_painting
from slt_gui.playground.panes.base import Pane
from slt_gui.playground.panes.space_view import SpaceView
from slt_gui.plots.space.subject import SpaceSubject
from slt_gui.plots.subjects import Subject
from slt_gui.state.pane_steps import PanePages
from slt_gui.state.scene_job import SceneJob
from slt_gui.state.workspace import Workspace
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import column, row, with_role
from slt_gui.widgets.export_entry import add_export_entry
from slt_gui.widgets.form import ChosenSettings, SpecForm
from slt_gui.widgets.visibility import while_shown

_WITH_A_CONTROL = "height", "rise"


class SpacePane(Pane):
    """This pane has the choice of the height and the slider that raises it, above the picture."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        store, runner = workspace.store, workspace.runner
        self.view, self.form = SpaceView(store), SpecForm(store, SpaceSettings.changed)
        self._shown: object = None
        self._job = SceneJob(workspace.jobs, self)
        self._job.yielded.connect(self.view.show_model)
        self._job.failed.connect(self._show_failure)
        cells = self.form.layout()
        assert isinstance(cells, QBoxLayout)
        cells.setDirection(QBoxLayout.Direction.LeftToRight)
        cells.setSpacing(current_theme().px(14))
        self.form.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(layout := column(row(self.form, margins=(8, 4)), self.view, spacing=0))
        layout.setStretch(1, 1)
        with_role(self, "paper")
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._open_menu)
        workspace.curtain.changed.connect(self._forget)
        while_shown(self, self._show_settings, store.changed, workspace.staged.changed)
        for signal in (store.changed, runner.pictured, runner.stale_changed):
            signal.connect(self._follow)

    def figures(self) -> list[Subject]:
        return [SpaceSubject(self.workspace.scene, self.workspace.curtain.hidden)]

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._job.pause()
        self.workspace.pane_steps.offer(self, None)

    def _offer_poses(self) -> None:
        """In a lesson the clicker belongs to the step, whose task may be to raise the points."""
        scene, pages = self.workspace.scene, None
        if not scene.exercise:
            position, last = pose_position(SpaceSettings.of(scene)), len(POSES) - 1
            ahead, behind = POSES[min(position + 1, last)], POSES[max(position - 1, 0)]
            pages = PanePages(position, last, self._take_pose, ahead.title, behind.title)
        self.workspace.pane_steps.offer(self, pages)

    def _take_pose(self, position: int) -> None:
        before, pose = self.view.settings, POSES[position]
        if position != pose_position(SpaceSettings.of(self.workspace.scene)):
            changes = {"rise": pose.rise, "tilt": pose.tilt}
            self.workspace.store.apply(pose.title, lambda s: SpaceSettings.changed(s, changes))
            self.view.glide_from(before)

    def _show_settings(self) -> None:
        scene = self.workspace.scene
        settings = SpaceSettings.of(scene)
        keys = [key for key in _WITH_A_CONTROL if key in self.offered(settings)]
        if (shown := (settings, keys, scene.overlays)) != self._shown:
            self._shown, controls = shown, settings.controls()
            chosen = {key: controls[key] for key in keys}
            self.form.show_spec(ChosenSettings(chosen=chosen, values=settings.settings()))
            self.view.show_change()
        self._offer_poses()

    def _forget(self) -> None:
        """Not even one old picture may show what the curtain has just hidden."""
        self._job.reset()
        self.view.show_model(None)
        self._follow()

    def _follow(self) -> None:
        """A score comes from the canvas's latest frame. The other heights need no learner."""
        if not self.isVisible():
            return
        workspace = self.workspace
        scene, hidden = workspace.scene, workspace.curtain.hidden
        frame = workspace.runner.pictured_frame
        height = SpaceSettings.of(scene).height
        self.view.set_stale(height == SCORE and workspace.runner.stale)
        if height != SCORE:
            inputs = height, scene.sample, scene.generator, scene.shown, scene.class_names
            self._start(inputs, partial(model_of, scene, hidden))
        elif frame:
            self._start(frame, lambda _: score_model(frame.result, frame.picture, hidden))

    def _start(self, inputs: object, build: Callable[[Checkpoint], SpaceModel]) -> None:
        def work(checkpoint: Checkpoint) -> Iterator[SpaceModel]:
            prepare_painting()
            yield build(checkpoint)

        if not self._job.is_for(inputs):
            self._job.start_for(inputs, work)

    def _show_failure(self, message: str) -> None:
        scene = self.workspace.scene
        self.view.show_model(flat_model(scene, scene.shown, message))

    def _open_menu(self, position: QPoint) -> None:
        menu = QMenu(self.view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Turn back to the first view", self.view.turn_back)
        add_export_entry(menu, self.view, self.figures()[0])
        menu.popup(self.view.mapToGlobal(position))
