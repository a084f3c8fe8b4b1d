"""Descriptions of charts. The core says what to plot, and one view draws any of them."""

import bisect
import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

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
    (9, "dotted"),
    (5, False),
    (7, "dash-dot"),
    (3, "long"),
    (4, "dotted"),
    (8, "dash-dot"),
    (2, False),
    (0, "dotted"),
)
"""Colours and dashes for many curves in one chart. No two are alike."""

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Scale:
    """One axis of a chart."""

    title: str
    limits: tuple[float, float] | None = None
    """None fits the layers."""
    log: bool = False
    ticks: tuple[tuple[float, str], ...] | None = None
    """Places and their texts. None picks round numbers; with () the axis is not drawn."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Layer:
    name: str = ""
    """Written at a curve's end or in the legend. Layers with one name are hidden together."""
    colour: Colour = "ink"
    measure: str = ""
    """What its values are, for the crosshair and a colour scale, if the name does not say."""


@dataclass(frozen=True, eq=False)
class Curve(Layer):
    """A NaN lifts the pen, so one curve can be a whole fan of lines."""

    x: Floats
    y: Floats
    dashed: Dash = False
    width: float = 2.0
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Dots(Layer):
    x: Floats
    y: Floats
    size: float = 9.0
    shape: Literal["dot", "point", "ring", "error"] = "dot"
    """A point has the shape of the class that is its colour; the last two mark points."""
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Bars(Layer):
    edges: Floats
    bottoms: Floats
    tops: Floats


@dataclass(frozen=True, eq=False)
class Band(Layer):
    """The area between two curves, lightly filled."""

    x: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Heat(Layer):
    """Cells shaded from the paper's colour at `levels[0]` to the layer's at `levels[1]`."""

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


@dataclass(frozen=True, eq=False)
class Regions(Layer):
    """Cells tinted by class, as on the playground."""

    classes: Ints
    """Shape (rows, columns), the bottom row first. −1 is left blank."""
    extent: tuple[float, float, float, float]
    depth: Floats | float = 0.5
    """From 0 for the palest tint to 1 for the deepest. A `measure` gives it a colour scale."""
    full: float | None = None
    """The measure at a depth of 1, if the depth is proportional to it."""


@dataclass(frozen=True, eq=False)
class Shapes(Layer):
    """Filled polygons, with a NaN between one and the next."""

    x: Floats
    y: Floats
    opacity: float = 0.18


@dataclass(frozen=True, eq=False)
class Labels(Layer):
    """Plain texts, each centred on its place."""

    x: Floats
    y: Floats
    texts: tuple[str, ...]
    size: float = 13.0


@dataclass(frozen=True, eq=False)
class Handles(Layer):
    """Places that the mouse or the keyboard can move or press. Exports leave them out."""

    key: str
    x: Floats
    y: Floats
    moves: Literal["xy", "x", "y", ""] = "xy"
    """One that does not move is pressed instead, and is seen only when it has the focus."""
    step: float | None = None
    """Of an arrow key, in the chart's units; by default a fiftieth of the axis."""


@dataclass(frozen=True, eq=False)
class Guide(Layer):
    """A line right across the chart."""

    value: float
    vertical: bool = True
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Chart:
    x: Scale
    y: Scale
    layers: tuple[Layer, ...] = ()
    title: str = ""
    equal: bool = False
    """A unit is as long on one axis as on the other."""
    adds: str = ""
    """The key of the handles that a click on empty space adds to, and Delete takes from."""


def round_step(rough: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `rough`."""
    power = 10.0 ** math.floor(math.log10(rough))
    return next(m * power for m in (1, 2, 5, 10) if m * power >= rough * (1 - 1e-9))


def shortened(names: Sequence[str], fits: Callable[[str], bool]) -> list[str]:
    """Cuts each name until it `fits`, in such a way that different names stay different."""
    cuts = {name: _cut(name, fits) for name in names}
    for group in _clashes(cuts):
        # Keep the beginning, and go on from the word, or else the letter, at which they part.
        columns = zip(*group, strict=False)
        shared = "".join(c[0] for c in itertools.takewhile(lambda c: len(set(c)) == 1, columns))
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
