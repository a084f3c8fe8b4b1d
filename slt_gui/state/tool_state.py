"""This module defines the canvas's tools, and holds what the user has chosen to use them on."""

import enum
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from slt_core import sources
from slt_core.common.arrays import Floats, Ints
from slt_core.edits.mixture_edits import blobs_of
from slt_core.generators import GENERATORS
from slt_core.learners.fixed.by_hand import ByHand
from slt_core.scene import Scene
from slt_gui.state.messages import Messages
from slt_gui.state.store import Store


class Tool(enum.Enum):
    """A tool decides what the pointer does on the canvas. Each has a title, a key and a hint."""

    POINT = "Point", "P", "Click to place a point of the chosen class."
    SPRAY = "Spray", "S", "Hold and move to scatter points."
    MOVE = "Move", "M", "Drag a point, or drag a box round several and then move them."
    ERASE = "Erase", "E", "Brush points away."
    RELABEL = "Relabel", "L", "Brush points into the chosen class."
    PAN = "Pan", "H", "Drag the view. The wheel zooms."
    PROBE = "Probe", "I", "Point at a place to see why it gets its class. Click to pin it there."
    BLOBS = "Blobs", "G", "Click to add a blob. Drag its handles to move, stretch and turn it."
    RULE = "Rule", "Y", "Draw your own rule in place of the learner's: drag a line, or paint."

    def __init__(self, title: str, key: str, help: str) -> None:
        self.title, self.key, self.help = title, key, help


class ToolState(QObject):
    """This holds the chosen tool, class, points and blob, and the place of the pinned probe.

    It drops any choice that an edit of the scene has made meaningless.
    """

    changed = Signal()
    tool_chosen = Signal()
    """The user has asked for a tool, even if it is the one that they had."""

    def __init__(self, store: Store, messages: Messages, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._messages = store, messages
        self.tool = Tool.MOVE if len(store.scene.sample.points) else Tool.POINT
        self.set_aside = False
        """The pen or the pointer has the mouse, so no tool is shown as being in use."""
        self.label = min(store.scene.class_names)
        self.selection: Ints = np.empty(0, np.int64)
        self.blob = 0
        self.probed: Floats | None = None
        """Where the probe is pinned."""
        self._probed_in = store.scene.exercise
        self._selected_in = store.scene.sample
        self._holdouts: dict[object, int] = {}
        """The size of the last generator's hold-out. Each lesson step has its own."""
        self._remember_holdout()
        self._drawing: ByHand | None = None
        """The rule that was last drawn by hand, outside a lesson."""
        self._drawn_shape: str | None = None
        self._follow_rule()
        store.changed.connect(self._follow_scene)

    @property
    def usual_tool(self) -> Tool:
        return Tool.RULE if isinstance(self._store.scene.learner, ByHand) else Tool.MOVE

    def choose_tool(self, tool: Tool) -> None:
        scene = self._store.scene
        if tool == Tool.RULE and tool != self.usual_tool and not scene.exercise:
            rule = self._drawing or ByHand()
            self._store.end()
            self._store.apply("Change learner", lambda scene: replace(scene, learner=rule))
        self.set_tool(tool)
        self.tool_chosen.emit()

    def set_tool(self, tool: Tool) -> None:
        """Changes the tool on the app's own account, as when a lesson's step begins."""
        self._store.end()
        if tool == Tool.BLOBS and not blobs_of(self._store.scene):
            self._messages.show(
                "Blobs belong to the mixture generator: pick it, or press D to fit one."
            )
        elif tool == Tool.RULE and tool != self.usual_tool:
            self._messages.show("This tool draws the rule only while the learner is “By hand”.")
        else:
            self.tool = tool
        self.select(np.empty(0, np.int64))

    def choose_generator(self, name: str) -> None:
        self._store.apply("Generate", partial(self.with_generator, name))

    def with_generator(self, name: str, scene: Scene) -> Scene:
        """Draws from that generator, with the hold-out that Clear or a table took away."""
        current, holdout = scene.generator, len(scene.sample.holdout)
        if not current and not holdout:
            holdout = self._holdouts.get(scene.exercise, 0)
        generator = current if current and current.name == name else GENERATORS.create(name)
        return sources.generate(scene, generator, holdout=holdout)

    def set_tool_aside(self, aside: bool) -> None:
        self.set_aside = aside
        self.changed.emit()

    def choose_class(self, label: int) -> None:
        self.label = label
        self.changed.emit()

    def select(self, chosen: Ints) -> None:
        self.selection, self._selected_in = chosen, self._store.scene.sample
        self.changed.emit()

    def choose_blob(self, index: int) -> None:
        self.blob = index
        self.changed.emit()

    def pin_probe(self, place: Floats | None) -> None:
        self.probed, self._probed_in = place, self._store.scene.exercise
        self.changed.emit()

    def _remember_holdout(self) -> None:
        scene = self._store.scene
        if scene.generator and not self._store.dragging:
            self._holdouts[scene.exercise] = len(scene.sample.holdout)

    def _follow_rule(self) -> None:
        """The tool that draws a rule is taken up with the rule, and put down with it."""
        scene, before = self._store.scene, self._drawn_shape
        rule = scene.learner
        if not isinstance(rule, ByHand):
            self._drawn_shape = None
            if self.tool == Tool.RULE:
                self.set_tool(Tool.MOVE)
            return
        self._drawn_shape = rule.shape
        if not scene.exercise:
            self._drawing = rule
        if rule.shape != before:
            self.set_tool(Tool.RULE)
            # A blank painting has the first class everywhere, so that class would leave no mark.
            first, *others = sorted(scene.class_names)
            if rule.shape == "painting" and not rule.painting and others and self.label == first:
                self.choose_class(others[0])

    def _follow_scene(self) -> None:
        self._remember_holdout()
        self._follow_rule()
        scene = self._store.scene
        if self.probed is not None and scene.exercise != self._probed_in:
            self.pin_probe(None)  # its reading could give another step's answer away
        if self.label not in scene.class_names:
            self.choose_class(min(scene.class_names))
        blobs = len(blobs_of(scene))
        if self.tool == Tool.BLOBS and not blobs:
            self.set_tool(Tool.MOVE)
        if self.tool == Tool.MOVE and not len(scene.sample.points) and not self._store.dragging:
            self.set_tool(Tool.POINT)  # there is nothing to move
        if self.blob >= max(blobs, 1):
            self.choose_blob(0)
        # Positions in the list mean nothing once the points have changed under them.
        if len(self.selection) and scene.sample != self._selected_in:
            self.select(self.selection[:0])
