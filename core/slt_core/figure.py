"""Descriptions of charts. The core says what to plot, and one view draws any of them."""

import math
from dataclasses import dataclass
from typing import Literal

from slt_core.arrays import Floats, Ints

Colour = Literal["ink", "muted", "line", "risk", "bayes", "error", "bound", "holdout"] | int
"""A role that the theme gives a colour, or a class number."""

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
    """For the legend; a layer without one is left out of it."""
    colour: Colour = "ink"


@dataclass(frozen=True, eq=False)
class Curve(Layer):
    """A NaN lifts the pen, so one curve can be a whole fan of lines."""

    x: Floats
    y: Floats
    dashed: bool = False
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


@dataclass(frozen=True, eq=False)
class Regions(Layer):
    """Cells tinted by class, as on the playground."""

    classes: Ints
    """Shape (rows, columns), the bottom row first. −1 is left blank."""
    extent: tuple[float, float, float, float]
    depth: Floats | float = 0.5
    """From 0 for the palest tint to 1 for the deepest."""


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
    upright: bool = True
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
