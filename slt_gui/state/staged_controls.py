"""The stage shows only the panes and controls that a lesson's step, or the lecturer, has chosen."""

from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from slt_core.labs import close_lab
from slt_core.learners.fixed.by_hand import ByHand
from slt_core.lessons import step_controls
from slt_core.panes import PANES
from slt_core.scene import Scene
from slt_gui.state.scene_settings import settings_key, settings_of
from slt_gui.state.store import Store

CANVAS, LAB, BOUNDS, TUNE = "canvas", "lab", "bounds", "tune"
"""The stage's other panes go by a tab's id, or by a name in `slt_core.panes.PANES`."""


@dataclass(frozen=True)
class Arrangement:
    """An arrangement is one pane, or two from left to right, and perhaps a bound's formula."""

    panes: tuple[str, ...] = (CANVAS,)
    formula: bool = False


def with_canvas(*panes: str) -> tuple[str, ...]:
    """Returns the first of these beside the canvas, or alone if it needs all the room."""
    return panes[:1] if panes and _stands_alone(panes[0]) else (CANVAS, *panes[:1])


def _stands_alone(pane: str) -> bool:
    return pane in PANES and not PANES[pane].beside_canvas


class StagedControls(QObject):
    """This holds the arrangement of the stage, and its controls by their `step_controls` names.

    It outlives the widgets, so a new theme or another display shows the same things.
    """

    changed = Signal()

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._settled = store, store.scene
        self.names: tuple[str, ...] = step_controls.USUAL
        self.touched: tuple[str, ...] = ()
        """The names of the settings that have been changed, the latest first."""
        self.tiles: tuple[str, ...] | None = None
        """The tiles that a lesson's step shows, or None for all of them."""
        self.chart: int | None = None
        """The only one of a lab's charts that the step shows, counted from 1."""
        self.locked = False
        """The step keeps its controls back until the student has made a prediction."""
        self.instructs = False
        """The step says what to do, so a lab leaves out its own hint."""
        self.offers_theorem = True
        """Otherwise a lab keeps its statement back, since the lesson builds up its own."""
        self.sketch: ByHand | None = None
        """While the step asks for a boundary, this is the rule with which the drawing begins."""
        self._plain = self._before_lesson = Arrangement()
        self._with_lab = Arrangement((LAB,))
        self._formula_waits = False
        """The formula has given way to a picture, and returns when there is room for it."""
        self._before_pinning: tuple[str, ...] = (CANVAS,)
        """These panes gave way to the pinned scenes, and return when those are unpinned."""
        store.changed.connect(self._follow_scene)

    @property
    def arrangement(self) -> Arrangement:
        return self._with_lab if self._store.scene.lab else self._plain

    @property
    def panes(self) -> tuple[str, ...]:
        return self.arrangement.panes

    def choose(self, names: Iterable[str], panes: tuple[str, ...] = ()) -> None:
        """Stages these controls and panes.

        Without any panes, the first pane or tab among the controls goes beside the canvas.
        """
        if self.names is step_controls.USUAL:
            self._before_lesson = self._plain
        self.names, self._with_lab = tuple(names), Arrangement(panes if panes else (LAB,))
        if not panes or LAB in panes:
            panes = with_canvas(*step_controls.pictures(self.names))
        self._formula_waits = False
        is_usual = self.names is step_controls.USUAL
        self._plain = self._before_lesson if is_usual else Arrangement(panes)
        self.changed.emit()

    def limit(
        self,
        tiles: tuple[str, ...] | None = None,
        chart: int | None = None,
        *,
        locked: bool = False,
        sketch: ByHand | None = None,
        instructs: bool = False,
        offers_theorem: bool = True,
    ) -> None:
        """Takes on what a lesson's step leaves out for now. The defaults leave out nothing."""
        now = self.tiles, self.chart, self.locked, self.sketch, self.instructs, self.offers_theorem
        if (tiles, chart, locked, sketch, instructs, offers_theorem) != now:
            self.tiles, self.chart, self.locked, self.sketch = tiles, chart, locked, sketch
            self.instructs, self.offers_theorem = instructs, offers_theorem
            self.changed.emit()

    def arrange(self, arrangement: Arrangement) -> None:
        """A lab that loses its pane is closed, unless a lesson's step is about it."""
        scene, self._formula_waits = self._store.scene, False
        if scene.lab and (LAB in arrangement.panes or scene.exercise):
            self._with_lab = arrangement
        else:
            self._plain = arrangement
            self._store.apply("Close lab", close_lab)
        self.changed.emit()

    def show_panes(self, *panes: str) -> None:
        """A formula gives way as a pane arrives that needs its room, and returns as that leaves."""
        arriving = set(panes).difference(self.panes)
        formula = self.arrangement.formula and arriving.isdisjoint((TUNE, *PANES))
        formula |= self._formula_waits and set(panes).isdisjoint((TUNE, LAB, *PANES))
        is_wanted = self._formula_waits or self.arrangement.formula
        self.arrange(Arrangement(tuple(dict.fromkeys(panes)), formula))
        self._formula_waits = is_wanted and not formula

    def show_beside(self, pane: str) -> None:
        """Brings a pane into view, on the right. A chart that stood alone gives way to it."""
        first, *others = self.panes
        if pane in self.panes:
            return
        if _stands_alone(pane):
            self.show_panes(pane)
        elif _stands_alone(first):
            self.show_panes(CANVAS, pane)
        else:
            self.show_panes(*([first] if others or first in (CANVAS, LAB) else []), pane)

    def _make_room_for(self, *panes: str) -> None:
        self._formula_waits |= self._plain.formula
        self._plain = Arrangement(panes)
        self.changed.emit()

    def _follow_scene(self) -> None:
        if self._store.dragging:
            return
        before, self._settled = self._settled, self._store.scene
        if before.lab != self._settled.lab:
            self._with_lab = Arrangement((LAB,))
            self.changed.emit()
        elif self._settled.pinned_scenes and not before.pinned_scenes:
            if self.names is step_controls.USUAL:  # two planes need the whole width
                self._before_pinning = self._plain.panes
                self._make_room_for(CANVAS)
        elif before.pinned_scenes and not self._settled.pinned_scenes:
            if self.names is step_controls.USUAL and self.panes == (CANVAS,):
                panes, self._before_pinning = self._before_pinning, (CANVAS,)
                self.show_panes(*panes)
        elif before.pane != self._settled.pane and self.names is step_controls.USUAL:
            if self._settled.pane and self._settled.pane not in self._plain.panes:
                self._make_room_for(*with_canvas(self._settled.pane))
        elif (name := _changed_setting(before, self._settled)) and (name,) != self.touched[:1]:
            self.touched = tuple(dict.fromkeys((name, *self.touched)))
            self.changed.emit()


def _changed_setting(before: Scene, after: Scene) -> str | None:
    """Returns the one setting that was changed, or None if the edit was of another kind."""
    kinds = [(type(s.generator), type(s.learner), s.exercise) for s in (before, after)]
    if kinds[0] != kinds[1] or settings_key(before) == settings_key(after):
        return None
    old = {name: value for name, _, value in settings_of(before)}
    changed = [name for name, _, value in settings_of(after) if old.get(name, value) != value]
    return changed[0] if len(changed) == 1 else None
