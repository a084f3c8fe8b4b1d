"""A gesture is what a tool does between a press and a release, in the learner's coordinates."""

from dataclasses import replace

import numpy as np

from slt_core.common.arrays import Floats, Ints
from slt_core.data.geometry import Box
from slt_core.edits import point_edits
from slt_core.scene import Scene
from slt_gui.state.messages import Messages
from slt_gui.state.store import Store
from slt_gui.state.tool_state import Tool, ToolState

BRUSH_PIXELS = {Tool.SPRAY: 36, Tool.ERASE: 18, Tool.RELABEL: 18}
_GRAB_PIXELS = 12
_DROPS = 2
_ZOOM_LIMITS = (1e-3, 20)


class Gesture:
    """Pressing makes one. `pixel` is the length of a pixel."""

    band: tuple[Floats, Floats] | None = None
    """The corners of a rubber band to draw."""
    repeats = False
    """It acts while the pointer rests, too."""

    def __init__(
        self, store: Store, tool_state: ToolState, messages: Messages, place: Floats, pixel: float
    ) -> None:
        self.store, self.tool_state, self.messages = store, tool_state, messages
        self.start, self.last, self.pixel = place, place, pixel
        self.store.begin(tool_state.tool.title)
        self.press(place)

    def press(self, place: Floats) -> None:
        self.drag(place)

    def drag(self, place: Floats) -> None:
        raise NotImplementedError

    def release(self) -> None:
        self.store.end()


class _Moving(Gesture):
    """Each step starts from the scene at the press, so that no rounding builds up."""

    def hold(self, chosen: Ints) -> None:
        self._chosen, self._held = chosen, self.store.scene

    def drag(self, place: Floats) -> None:
        moved = point_edits.move_points(self._held, self._chosen, place - self.start)
        selection = self.tool_state.selection
        self.store.apply("", lambda s: replace(s, sample=moved.sample, provenance=moved.provenance))
        if len(selection):
            self.tool_state.select(selection)


class Place(_Moving):
    def press(self, place: Floats) -> None:
        before, label = len(self.store.scene.sample.training), self.tool_state.label
        if not self.store.scene.sample.frame.box.contains(place[None])[0]:
            self.messages.show("Points go inside the box.")
        self.store.apply("", lambda scene: point_edits.add_points(scene, place[None], label))
        self.hold(np.arange(before, len(self.store.scene.sample.training)))


class Move(_Moving):
    def press(self, place: Floats) -> None:
        near = point_edits.points_within(self.store.scene, place, place, _GRAB_PIXELS * self.pixel)
        selection = self.tool_state.selection
        if not len(near) or near[0] not in selection:
            self.tool_state.select(selection[:0])
            selection = near[:1]
        self.hold(selection)
        self.band = None if len(near) else (place, place)

    def drag(self, place: Floats) -> None:
        if self.band:
            self.band = self.start, place
            self.tool_state.select(point_edits.points_between(self.store.scene, *self.band))
        else:
            super().drag(place)


class Spray(Gesture):
    repeats = True

    def drag(self, place: Floats) -> None:
        spread = BRUSH_PIXELS[Tool.SPRAY] * self.pixel / 2
        drops = np.random.default_rng().normal(place, spread, (_DROPS, 2))
        self.store.apply(
            "", lambda scene: point_edits.add_points(scene, drops, self.tool_state.label)
        )


class Brush(Gesture):
    def drag(self, place: Floats) -> None:
        tool, label = self.tool_state.tool, self.tool_state.label
        radius = BRUSH_PIXELS[tool] * self.pixel
        chosen = point_edits.points_within(self.store.scene, self.last, place, radius)
        self.last = place
        if tool == Tool.ERASE:
            self.store.apply("", lambda scene: point_edits.erase_points(scene, chosen))
        else:
            self.store.apply("", lambda scene: point_edits.relabel_points(scene, chosen, label))


class Pan(Gesture):
    def drag(self, place: Floats) -> None:
        view, (dx, dy) = self.store.scene.shown, (self.start - place).tolist()
        if dx or dy:
            self.store.set_view(Box(view.x + dx, view.y + dy, view.half))


class PinProbe(Gesture):
    """A click on the pinned probe lets it follow the pointer again."""

    def press(self, place: Floats) -> None:
        pinned = self.tool_state.probed
        again = pinned is not None and np.hypot(*(pinned - place)) < _GRAB_PIXELS * self.pixel
        self.tool_state.pin_probe(None if again else place)

    def drag(self, place: Floats) -> None:
        self.tool_state.pin_probe(place)


def zoomed(scene: Scene, factor: float, about: Floats | None = None) -> Box:
    """The view magnified by `factor`, with the place `about` staying where it is on screen."""
    view, whole = scene.shown, scene.sample.frame.box.half
    half = min(max(view.half / factor, _ZOOM_LIMITS[0] * whole), _ZOOM_LIMITS[1] * whole)
    x, y = (view.x, view.y) if about is None else about.tolist()
    return Box(x + (view.x - x) * half / view.half, y + (view.y - y) * half / view.half, half)
