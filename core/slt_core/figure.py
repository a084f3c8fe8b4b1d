"""These classes describe charts. The core says what to plot, and one view draws any of them."""

import bisect
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from slt_core.common.arrays import Floats, Ints

Colour = Literal["ink", "muted", "line", "risk", "bayes", "error", "bound", "holdout"] | int
"""A role that the theme gives a colour, or a class number."""

Dash = bool | Literal["dotted", "long", "dash-dot"]
"""False for a solid line, True for short dashes, or the name of another pattern."""

SERIES_STYLES: tuple[tuple[Colour, Dash], ...] = (
    (4, False),
    (0, "long"),
    (2, "dash-dot"),
    (1, True),
    (9, False),
    (9, "long"),
    (0, False),
    (3, "long"),
    (4, "dotted"),
    (8, "dash-dot"),
    (1, False),
    (0, "dotted"),
    (4, "long"),
    (9, True),
    (1, "dash-dot"),
    (7, "dotted"),
    (2, True),
    (0, "dash-dot"),
    (2, "long"),
    (9, "dotted"),
    (7, "dash-dot"),
    (1, "dotted"),
    (3, "dash-dot"),
    (4, True),
    (1, "long"),
    (0, True),
    (4, "dash-dot"),
    (2, "dotted"),
)
"""These are colours and dashes for many curves in one chart. No two are alike."""

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Scale:
    """A scale describes one axis of a chart."""

    title: str
    limits: tuple[float, float] | None = None
    """None fits the layers."""
    log: bool = False
    ticks: tuple[tuple[float, str], ...] | None = None
    """Places and their texts. None picks round numbers; with () the axis is not drawn."""
    counts: str = ""
    """If a y axis counts things, this names one, so that the crosshair reads "9 trials"."""


@dataclass(frozen=True, eq=False)
class Link:
    """A link says which points a layer's marks stand for, so that pointing can light both.

    The marks of `Dots`, `Labels` and `Bars` are counted in order. Those of a `Heat` are its cells,
    counted row by row from the top left, as one reads a matrix.
    """

    group: str
    """It names the points. Layers with the same group mean the same points in the same order."""
    marks: Ints
    """For each point, it holds the number of its mark. A number that no mark has means none."""
    first: int = 0
    """This is the number of the layer's first mark, so that layers can share one array."""
    pairs: bool = False
    """The layer is a square `Heat`, and each point has the row and the column of its number."""
    texts: tuple[str, ...] = ()
    """With `pairs`, these describe the point of each row, for where the points are not in view."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Layer:
    """A layer is one thing that a chart draws. Later layers lie over earlier ones."""

    name: str = ""
    """Written at a curve's end or in the legend. Layers with one name are hidden together."""
    colour: Colour = "ink"
    measure: str = ""
    """What its values are, for the crosshair and a colour scale, if the name does not say."""
    link: Link | None = None


@dataclass(frozen=True, eq=False)
class Curve(Layer):
    """A curve joins its vertices. A NaN interrupts it, so one curve can be many lines."""

    x: Floats
    y: Floats
    dashed: Dash = False
    width: float = 2.0
    opacity: float = 1.0
    arrows: bool = False
    """Each of its lines ends in an arrowhead."""


@dataclass(frozen=True, eq=False)
class Dots(Layer):
    """This layer puts the same symbol at each of its places."""

    x: Floats
    y: Floats
    size: float = 9.0
    shape: Literal["dot", "circle", "point", "hollow", "ring", "error"] = "dot"
    """A circle is the outline of a dot. A point has the shape of the class that is its colour, and
    "hollow" is the outline of a point. The last two mark points."""
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Bars(Layer):
    """This layer draws an upright bar between each edge and the next."""

    edges: Floats
    bottoms: Floats
    tops: Floats


@dataclass(frozen=True, eq=False)
class Band(Layer):
    """A band lightly fills the area between two curves."""

    x: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Heat(Layer):
    """A heat map shades cells from the paper's colour at `levels[0]` to its own at `levels[1]`."""

    values: Floats
    """Shape (rows, columns), the bottom row first. NaN is left blank."""
    extent: tuple[float, float, float, float]
    """Left, right, bottom, top; cells are equal in size as drawn."""
    levels: tuple[float, float]
    below: Colour | None = None
    """If given, values under `levels[0]` shade towards this colour at the same rate."""
    ends: tuple[tuple[float, str], tuple[float, str]] | None = None
    """The value and the text at each end of the colour scale, if they are not the levels."""
    readings: Floats | None = None
    """What the crosshair reads in each cell, if the `values` serve only to shade it."""
    places: tuple[Floats, Floats] | None = None
    """The x that each column stands for and the y of each row, if those are not their middles."""


@dataclass(frozen=True, eq=False)
class Regions(Layer):
    """This layer tints cells by their class, as the playground does."""

    classes: Ints
    """Shape (rows, columns), the bottom row first. −1 is left blank."""
    extent: tuple[float, float, float, float]
    depth: Floats | float = 0.5
    """From 0 for the palest tint to 1 for the deepest. A `measure` gives it a colour scale."""
    full: float | None = None
    """The measure at a depth of 1, if the depth is proportional to it."""

    def measures(self) -> Floats:
        """Returns the measure in each cell. With two classes, it is negative in the first."""
        sizes: Floats = np.broadcast_to(self.depth, self.classes.shape) * (self.full or 0.0)
        return np.where(self.classes == 0, -sizes, sizes) if self.classes.max() <= 1 else sizes


@dataclass(frozen=True, eq=False)
class Shapes(Layer):
    """This layer fills polygons, which have a NaN between one and the next."""

    x: Floats
    y: Floats
    opacity: float = 0.18


@dataclass(frozen=True, eq=False)
class Labels(Layer):
    """This layer writes plain texts, each at its place."""

    x: Floats
    y: Floats
    texts: tuple[str, ...]
    size: float = 13.0
    bold: bool = False
    align: Literal["left", "centre", "right"] = "centre"
    """With "left" a text begins at its place, and with "right" it ends there."""
    box: Literal["", "tint", "outline", "solid"] = ""
    """The rounded box behind each text. An outline looks like a button, and solid as if pressed."""
    shift: tuple[float, float] = (0, 0)
    """Pixels to the right and upwards, which keep a text beside its mark in a chart of any size."""


@dataclass(frozen=True, eq=False)
class Handles(Layer):
    """Handles are places that the mouse or the keyboard can move or press. Figures omit them."""

    key: str
    x: Floats
    y: Floats
    moves: Literal["xy", "x", "y", ""] = "xy"
    """One that does not move is pressed instead, and is seen only when it has the focus."""
    step: float | None = None
    """Of an arrow key, in the chart's units; by default a fiftieth of the axis."""


@dataclass(frozen=True, eq=False)
class Guide(Layer):
    """A guide is a straight line from one side of the chart to the other."""

    value: float
    vertical: bool = True
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Chart:
    """A chart is a pair of axes with the layers that are drawn between them."""

    x: Scale
    y: Scale
    layers: tuple[Layer, ...] = ()
    title: str = ""
    equal: bool = False
    """A unit is as long on one axis as on the other."""
    adds: str = ""
    """The key of the handles that a click on empty space adds to, and Delete takes from."""
    note: str = ""
    """It explains the marks that have no name, under the chart in an exported figure."""
    caveat: str = ""
    """It says why the bounds drawn are no guarantee. Unlike the title, no export can omit it."""
    keyed: bool = False
    """The legend lists the layers that have no name too, each under its measure."""


def round_step(rough: float) -> float:
    """Returns the smallest of 1, 2 or 5 times a power of ten that is at least `rough`."""
    power = 10.0 ** math.floor(math.log10(rough))
    return next(m * power for m in (1, 2, 5, 10) if m * power >= rough * (1 - 1e-9))


def shortened(names: Sequence[str], fits: Callable[[str], bool]) -> list[str]:
    """Cuts each name until it `fits`, in such a way that different names stay different."""
    cuts = {name: _cut(name, fits) for name in names}
    for group in _clashes(cuts):
        # Keep the beginning, and go on from the word, or else the letter, at which they part.
        shared = _shared_start(group)
        head = shared[: len(cuts[group[0]]) // 3].rstrip()
        for start in (shared.rfind(" ") + 1, len(shared)):
            tried = {name: _cut(f"{head}…{name[start:]}", fits) for name in group}
            if start > len(head) and not _clashes(tried):
                cuts |= tried
                break
    if _clashes(cuts):
        cut_names = [name for name, cut in cuts.items() if cut != name]
        cuts |= {name: _cut(name, fits, f"…{k + 1}") for k, name in enumerate(cut_names)}
    return [cuts[name] for name in names]


def _shared_start(names: list[str]) -> str:
    shared = names[0]
    while not all(name.startswith(shared) for name in names):
        shared = shared[:-1]
    return shared


def _cut(name: str, fits: Callable[[str], bool], ending: str = "…") -> str:
    if ending == "…" and fits(name):
        return name
    length = bisect.bisect(range(1, len(name)), False, key=lambda k: not fits(name[:k] + ending))
    return name[: max(length, 1)].rstrip() + ending


def _clashes(cuts: dict[str, str]) -> list[list[str]]:
    """Returns the groups of names that are cut to the same text."""
    groups: dict[str, list[str]] = {}
    for name, cut in cuts.items():
        groups.setdefault(cut, []).append(name)
    return [group for group in groups.values() if len(group) > 1]
