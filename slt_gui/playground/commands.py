"""This module defines the playground's commands and their keys."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from slt_core import sources
from slt_core.common.limits import MAX_CLASSES
from slt_core.edits import mixture_fit
from slt_core.edits.pinning import pin_scene, unpin_scenes
from slt_core.edits.resampling import resample, toggle_ghosts
from slt_core.scene import OVERLAYS, Scene
from slt_gui.canvas.gestures import zoomed
from slt_gui.playground.folds import Folds
from slt_gui.playground.panels import classes
from slt_gui.playground.panels.fixed_rule import FREEZE_KEY, toggle_freezing
from slt_gui.state.jobs import JobContext
from slt_gui.state.messages import Messages
from slt_gui.state.store import Store
from slt_gui.state.tool_state import Tool, ToolState
from slt_gui.style.icons import icon
from slt_gui.widgets.actions import action
from slt_gui.widgets.progress_task import ProgressTask


class Commands(QObject):
    """This holds the commands of the canvas. They outlive the pages, which a new theme rebuilds."""

    def __init__(
        self,
        store: Store,
        tool_state: ToolState,
        messages: Messages,
        jobs: JobContext,
        window: QWidget,
    ) -> None:
        super().__init__(window)
        self._store, self._tool_state, self._messages = store, tool_state, messages
        command = partial(action, window)
        self.progress_task = ProgressTask(jobs, window)
        self.progress_task.failed.connect(messages.show)
        self.undo = command("Undo", QKeySequence.StandardKey.Undo, store.undo)
        self.undo.setObjectName("undo")
        self.redo = command("Redo", ["Ctrl+Shift+Z", "Ctrl+Y"], store.redo)
        self.clear = command("Clear", "C", lambda: store.apply("Clear", sources.clear))
        self.to_distribution = command(
            "Turn my drawing into a distribution", "D", self._fit_mixture
        )
        self.overlays = QMenu("Overlays", window)
        self.overlay_actions = {name: self._overlay_action(name) for name in OVERLAYS}
        self.resample = command("Resample", "R", lambda: store.apply("Resample", resample))
        tools = [command(t.title, t.key, partial(tool_state.choose_tool, t)) for t in Tool]
        for tool, made in zip(Tool, tools, strict=True):
            made.setIcon(icon(tool.name.lower()))  # so the menu also names the toolbar's buttons
        on_the_canvas = [
            *tools,
            None,
            self.resample,
            command(
                "Past fits on or off", "Shift+R", lambda: store.apply("Past fits", toggle_ghosts)
            ),
            command("Pin this scene", "Shift+P", lambda: store.apply("Pin scene", pin_scene)),
            command("Unpin the scenes", [], lambda: store.apply("Unpin", unpin_scenes)),
            command("Freeze or unfreeze the fit", FREEZE_KEY, partial(toggle_freezing, store)),
            self.to_distribution,
            self.clear,
            None,
            command("Add class", "N", partial(classes.add_class, store, tool_state)),
            command(
                "Rename class…", "F2", partial(classes.rename_class, store, tool_state, window)
            ),
            command("Remove class", [], partial(classes.remove_class, store, tool_state)),
        ]
        self.edit_actions = [self.undo, self.redo, None, *on_the_canvas]
        self.view_actions = [
            command("Zoom in", ["+", "="], lambda: store.set_view(zoomed(store.scene, 1.5))),
            command("Zoom out", "-", lambda: store.set_view(zoomed(store.scene, 1 / 1.5))),
            command("Reset view", "V", lambda: store.set_view(None)),
            self.overlays.menuAction(),
        ]
        digits = [
            command("", str((position + 1) % 10), partial(self._choose_class, position))
            for position in range(MAX_CLASSES)
        ]
        self._for_the_canvas = [a for a in (*on_the_canvas, *self.view_actions, *digits) if a]
        self.folds = Folds(window)
        self.view_actions += self.folds.commands
        for each, signal in (
            (self.undo, store.history.canUndoChanged),
            (self.redo, store.history.canRedoChanged),
        ):
            each.setEnabled(False)
            signal.connect(each.setEnabled)
        self.overlays.aboutToShow.connect(self._tick_overlays)
        store.changed.connect(self._tick_overlays)
        self._tick_overlays()

    def set_canvas_seen(self, seen: bool) -> None:
        """A stray key must not edit points that are out of sight."""
        for each in self._for_the_canvas:
            each.setEnabled(seen)

    def _overlay_action(self, name: str) -> QAction:
        made = self.overlays.addAction(OVERLAYS[name])
        made.setCheckable(True)
        made.triggered.connect(lambda shown: self._store.set_overlay(name, shown))
        return made

    def _tick_overlays(self) -> None:
        if self._store.dragging:
            return
        for name, each in self.overlay_actions.items():
            each.setChecked(name in self._store.scene.overlays)

    def _choose_class(self, position: int) -> None:
        labels = list(self._store.scene.class_names)
        if position < len(labels):
            self._tool_state.choose_class(labels[position])

    def _fit_mixture(self) -> None:
        store, before = self._store, self._store.scene

        def take(fitted: Scene) -> None:
            if store.scene is before:
                store.apply("Turn into a distribution", lambda _: fitted)
                self._messages.show("Your points now have a distribution. Resample draws from it.")

        self.progress_task.run(
            "Fitting a mixture…",
            lambda progress: mixture_fit.to_distribution(before, lambda: progress(0)),
            take,
        )
