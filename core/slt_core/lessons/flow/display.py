"""This module says which panes, tiles and layers a step shows, and which it adds later."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from slt_core.common.errors import InputError
from slt_core.curtain import parts
from slt_core.io.documents import SavedRecord
from slt_core.lessons.flow.limits import SavedNames, SavedProse
from slt_core.lessons.step_controls import TABS
from slt_core.panes import PANES
from slt_core.scene import OVERLAYS, Scene

MOST_PANES = 2
PANE_NAMES = {
    "canvas": "Canvas",
    "lab": "Lab",
    "bounds": "Bounds",
    **{name: pane.title for name, pane in PANES.items()},
    **{str(tab): title for tab, title in TABS.items()},
}
RISK_TILES = parts.RISKS | {"excess_risk": "excess risk"}


class Addition(SavedRecord):
    """An addition is a further paragraph of a step's set-up, with what appears along with it."""

    text: SavedProse = ""
    panes: SavedNames = ()
    tiles: SavedNames = ()
    layers: SavedNames = ()
    """The names of overlays of the canvas."""
    uncovers: SavedNames = ()
    """These parts, such as a lab's curves, are covered until this addition."""


@dataclass(frozen=True)
class StepDisplay:
    """This says what a step's picture consists of."""

    panes: tuple[str, ...] = ()
    """Without any, they are the lab, or else the canvas and the first tab among the controls."""
    tiles: tuple[str, ...] | None = None
    """None stands for all of them, with a lab's reading."""
    chart: int | None = None
    """A lab shows only this one of its charts, counted from 1."""
    theorem: bool = True
    """A lab offers its own theorem, whose symbols a lesson may not have introduced."""

    def extended(self, addition: Addition, scene: Scene) -> "StepDisplay":
        """A pane that finds both places taken replaces the second one."""
        panes = self.panes
        for pane in addition.panes:
            first = panes[:1] if panes else ("lab" if scene.lab else "canvas",)
            panes = panes if pane in panes else tuple(dict.fromkeys((*first, pane)))
        tiles = None if self.tiles is None else tuple(dict.fromkeys((*self.tiles, *addition.tiles)))
        return replace(self, panes=panes, tiles=tiles)


def usable_panes(panes: Iterable[str], scene: Scene) -> tuple[str, ...]:
    """Return those of the panes that a step with this scene can show."""
    known = (pane for pane in panes if pane in PANE_NAMES and (scene.lab or pane != "lab"))
    return tuple(dict.fromkeys(known))[:MOST_PANES]


def check_display(display: StepDisplay, additions: Iterable[Addition]) -> None:
    if len(set(display.panes)) < len(display.panes) or len(display.panes) > MOST_PANES:
        raise InputError(f"a step shows at most {MOST_PANES} panes, each of them once")
    for each in (Addition(panes=display.panes, tiles=display.tiles or ()), *additions):
        risks = [tile for tile in each.tiles if not tile.startswith("lab.")]
        for noun, names, known in (
            ("pane", each.panes, PANE_NAMES),
            ("tile", risks, (*RISK_TILES, parts.READING)),
            ("layer", each.layers, OVERLAYS),
        ):
            if unknown := [name for name in names if name not in known]:
                raise InputError(f"there is no {noun} called {unknown[0][:60]!r}")
