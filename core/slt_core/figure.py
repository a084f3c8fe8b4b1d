"""Descriptions of charts. The core says what to plot, and one view draws any of them."""

import math
from dataclasses import dataclass
from typing import Literal

from slt_core.arrays import Floats

Colour = Literal["ink", "muted", "risk", "bayes", "error", "bound", "holdout"] | int
"""A role that the theme gives a colour, or a class number."""


@dataclass(frozen=True)
class Scale:
    """One axis of a chart."""

    title: str
    limits: tuple[float, float] | None = None
    """None fits the layers."""
    log: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Layer:
    name: str = ""
    """For the legend; a layer without one is left out of it."""
    colour: Colour = "ink"


@dataclass(frozen=True, eq=False)
class Curve(Layer):
    x: Floats
    y: Floats
    dashed: bool = False
    width: float = 2.0


@dataclass(frozen=True, eq=False)
class Dots(Layer):
    x: Floats
    y: Floats
    size: float = 9.0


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


def round_step(rough: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `rough`."""
    power = 10.0 ** math.floor(math.log10(rough))
    return next(m * power for m in (1, 2, 5, 10) if m * power >= rough * (1 - 1e-9))
