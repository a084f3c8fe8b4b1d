"""One window's state, wired together: edit → store → runner → frame."""

import enum
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from slt_core.common.arrays import Floats, Ints
from slt_core.edits.mixture_edits import blobs_of
from slt_core.lessons import step_controls
from slt_core.rules.marks import Mark
from slt_core.scene import Scene
from slt_gui.plots.plane.frames import Frame, Request
from slt_gui.plots.plane.trial_overlays import NO_HIGHLIGHTS, HighlightSnapshot
from slt_gui.state.gc_policy import GcPolicy
from slt_gui.state.highlights import Highlights
from slt_gui.state.lab_readouts import LabReadouts
from slt_gui.state.runner import Runner
from slt_gui.state.store import Store
from slt_gui.state.warmup import Warmup
from slt_gui.style.theme import Theme, current_theme

_MESSAGE_MS = 8000


class Tool(enum.Enum):
    POINT = "Point", "P", "Click to place a point of the chosen class."
    SPRAY = "Spray", "S", "Hold and move to scatter points."
    MOVE = "Move", "M", "Drag a point, or drag a box round several and then move them."
    ERASE = "Erase", "E", "Brush points away."
    RELABEL = "Relabel", "L", "Brush points into the chosen class."
    PAN = "Pan", "H", "Drag the view. The wheel zooms."
    PROBE = "Probe", "I", "Point at a place to see why it gets its class. Click to pin it there."
    BLOBS = "Blobs", "G", "Click to add a blob. Drag its handles to move, stretch and turn it."

    def __init__(self, title: str, key: str, help: str) -> None:
        self.title, self.key, self.help = title, key, help


class Workspace(QObject):
    tool_state_changed = Signal()
    """The tool, the chosen class or the selection."""
    status_changed = Signal()
    """The message, the curtain, or whether the app is preparing or behind."""
    staging_changed = Signal()
    closing = Signal()

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.gc_policy = GcPolicy(self)
        self.store, self.runner = Store(scene, self), Runner(self)
        self.warmup = Warmup(self)
        self.highlights = Highlights(self)
        self.lab_readouts = LabReadouts(self)
        self.tool = Tool.MOVE if len(scene.sample.points) else Tool.POINT
        self.label = min(scene.class_names)
        self.selection: Ints = np.empty(0, np.int64)
        self.blob = 0
        self.probed: Floats | None = None
        """Where the probe is pinned."""
        self.highlight: tuple[Mark, ...] = ()
        self.curtain = False
        """Hides the true risk, the Bayes rule and the bounds until the class has guessed."""
        self.staged: tuple[str, ...] = step_controls.USUAL
        self.message = ""
        self._plane: tuple[int, float, Theme] | None = None
        self._message_timer = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._message_timer.timeout.connect(lambda: self.show_message(""))
        self._selected_in, self._last_scene = scene.sample, scene
        self.store.changed.connect(self._scene_changed)
        self.store.edit_refused.connect(self.show_message)
        self.runner.finished.connect(self._frame_arrived)
        self.runner.stale_changed.connect(self.status_changed)
        self.runner.progressed.connect(self.status_changed)
        self.warmup.changed.connect(self.status_changed)

    @property
    def scene(self) -> Scene:
        return self.store.scene

    @property
    def frame(self) -> Frame | None:
        return self.runner.frame

    def highlight_snapshot(self) -> HighlightSnapshot:
        """Returns what the canvas points out now, which is nothing while the curtain is drawn."""
        if self.curtain:
            return NO_HIGHLIGHTS
        return HighlightSnapshot(self.highlights.ghosts, self.highlights.bound)

    def show_message(self, message: str) -> None:
        """Show a notice for a few seconds."""
        self.message = message
        if message:
            self._message_timer.start()
        self.status_changed.emit()

    def choose_tool(self, tool: Tool) -> None:
        self.store.end()
        if tool == Tool.BLOBS and not blobs_of(self.scene):
            self.show_message(
                "Blobs belong to the mixture generator: pick it, or press D to fit one."
            )
        else:
            self.tool = tool
        self.select(np.empty(0, np.int64))

    def choose_class(self, label: int) -> None:
        self.label = label
        self.tool_state_changed.emit()

    def select(self, chosen: Ints) -> None:
        self.selection, self._selected_in = chosen, self.scene.sample
        self.tool_state_changed.emit()

    def choose_blob(self, index: int) -> None:
        self.blob = index
        self.tool_state_changed.emit()

    def pin_probe(self, place: Floats | None) -> None:
        self.probed = place
        self.tool_state_changed.emit()

    def show_highlight(self, marks: tuple[Mark, ...]) -> None:
        if marks or self.highlight:
            self.highlight = marks
            self.status_changed.emit()

    def stage(self, names: Iterable[str]) -> None:
        """Choose the controls of the stage, by the names in `slt_core.staging`."""
        self.staged = tuple(names)
        self.staging_changed.emit()

    def set_curtain(self, drawn: bool) -> None:
        if drawn != self.curtain:
            self.curtain = drawn
            if drawn:  # not even one old frame may give it away
                self.runner.forget()
            self.refresh()
            self.status_changed.emit()

    def set_plane(self, side: int, pixel_ratio: float) -> None:
        """The canvas reports its size; nothing is computed before it has."""
        if (side, pixel_ratio, current_theme()) != self._plane:
            self._plane = side, pixel_ratio, current_theme()
            self.refresh()

    def refresh(self) -> None:
        if self._plane:
            self.gc_policy.expect_garbage()
            scene = replace(self.scene, generator=None) if self.curtain else self.scene
            self.runner.submit(Request(scene, self.store.dragging, *self._plane))

    def close(self) -> None:
        self.closing.emit()
        self._message_timer.stop()
        self.warmup.close()
        self.runner.close()
        self.gc_policy.close()

    def _scene_changed(self) -> None:
        before, self._last_scene = self._last_scene, self.scene
        if self._edited_during_replay(before):
            self.store.set_step(-1)  # which calls this method again
            return
        if not (self.store.dragging and before.labs is not self.scene.labs):
            self.refresh()  # a drag in a lab leaves the playground alone until it ends
        if self.label not in self.scene.class_names:
            self.choose_class(min(self.scene.class_names))
        blobs = len(blobs_of(self.scene))
        if self.tool == Tool.BLOBS and not blobs:
            self.choose_tool(Tool.MOVE)
        if self.tool == Tool.MOVE and not len(self.scene.sample.points) and not self.store.dragging:
            self.choose_tool(Tool.POINT)  # there is nothing to move
        if self.blob >= max(blobs, 1):
            self.choose_blob(0)
        # Positions in the list mean nothing once the points have changed under them.
        if len(self.selection) and self.scene.sample != self._selected_in:
            self.select(self.selection[:0])

    def _edited_during_replay(self, before: Scene) -> bool:
        """Whether an edit has left behind the training whose step is on show.

        The same step of another training would be an arbitrary, half-finished fit. A scene that
        is opened, or a lesson's step that is reset, keeps the position that it comes with.
        """
        scene, store = self.scene, self.store
        if scene.step is None or scene.step < 0:
            return False
        is_edit = store.dragging or (store.history.count() > 0 and scene.step == before.step)
        return is_edit and replace(before, view=scene.view, overlays=scene.overlays) != scene

    def _frame_arrived(self, frame: Frame) -> None:
        self.warmup.start(frame.result.scene.learner)
