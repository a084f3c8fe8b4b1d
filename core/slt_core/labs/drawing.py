"""This module builds the charts and chart layers that several labs draw."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from slt_core import _jit
from slt_core.common.arrays import Floats, floats, ints
from slt_core.data.geometry import Box
from slt_core.data.points import Points
from slt_core.figure import (
    Bars,
    Chart,
    Colour,
    Curve,
    Dots,
    Handles,
    Labels,
    Layer,
    Link,
    Regions,
    Scale,
)
from slt_core.learners import Fit
from slt_core.rules.base import Field

UNIT_BOX = Box()
CLASS_NAMES = ("−1", "+1")


def extent_of(box: Box) -> tuple[float, float, float, float]:
    return box.x - box.half, box.x + box.half, box.y - box.half, box.y + box.half


def plane(title: str, layers: Iterable[Layer], box: Box = UNIT_BOX, adds: str = "") -> Chart:
    """Returns a chart of the box in which both axes have the same scale."""
    left, right, bottom, top = extent_of(box)
    scales = Scale("", (left, right)), Scale("", (bottom, top))
    return Chart(*scales, tuple(layers), title, equal=True, adds=adds)


def diagram(title: str, layers: Iterable[Layer], width: float, height: float) -> Chart:
    """Returns a chart without axes, which has (0, 0) at its lower left."""
    scales = Scale("", (0, width), ticks=()), Scale("", (0, height), ticks=())
    return Chart(*scales, tuple(layers), title, equal=True)


def board(
    title: str, layers: Iterable[Layer], across: tuple[float, float], up: tuple[float, float]
) -> Chart:
    """Returns a chart without axes that stretches to fill its room, as a table of marks should."""
    return Chart(Scale("", across, ticks=()), Scale("", up, ticks=()), tuple(layers), title)


def class_points(
    points: Points, size: float = 9.0, *, named: bool = False, group: str = ""
) -> list[Layer]:
    """Returns two layers of dots, one for the points with label 0 and one for label 1.

    Charts that show the same points under the same `group` light each other's marks.
    """
    layers: list[Layer] = []
    for label, name in enumerate(CLASS_NAMES):
        own = points.labels == label
        link = Link(group, np.where(own, own.cumsum() - 1, -1)) if group else None
        x, y = points.xy[own].T
        layers.append(
            Dots(
                x,
                y,
                size,
                "point",
                colour=label,
                name=name if named else "",
                measure=f"class {name}",
                link=link,
            )
        )
    return layers


def border(field: Field, box: Box = UNIT_BOX, *, continuous: bool = True) -> tuple[Floats, Floats]:
    """Returns the boundary between the classes, as the x and y of one `Curve`.

    The field must have been computed on `box.grid(size)`.
    """
    vertices, starts = _jit.contours.trace(field.winners, field.lead, continuous)
    places = box.low + (vertices + 0.5) * (2 * box.half / len(field.winners))
    xs, ys = np.insert(places, starts[1:-1], np.nan, axis=0).T
    return xs, ys


def sign_field(scores: Floats) -> Field:
    """Turns a grid of scores into a field in which class 1 wins where the score is positive."""
    lead = np.ascontiguousarray(abs(scores), np.float32)
    return Field(np.ascontiguousarray(scores > 0, np.uint8), lead)


def bump_sum(xy: Floats, weights: Floats, width: float, size: int) -> Floats:
    """Returns a weighted sum of Gaussian bumps, one at each point, on `UNIT_BOX.grid(size)`."""
    nodes = UNIT_BOX.grid(size)[0]
    across, up = (np.exp(-((nodes[:, None] - axis) ** 2) / (2 * width**2)) for axis in xy.T)
    return floats((up * weights) @ across.T)


def signed_tint(values: Floats, extent: tuple[float, float, float, float]) -> Regions:
    """Returns a function's values in the colours of the two labels, deepest where largest."""
    return Regions(ints(values > 0), extent, abs(values) / (float(abs(values).max()) or 1))


def fit_layers(fit: Fit, box: Box = UNIT_BOX, size: int = 200, name: str = "") -> list[Layer]:
    """Returns the layers that draw a fit's shaded regions and its boundary."""
    field = fit.rule.field(*box.grid(size))
    depth = floats(field.lead / fit.rule.full_lead)
    line = border(field, box, continuous=fit.rule.continuous)
    regions = Regions(
        ints(fit.classes[field.winners]), extent_of(box), depth, fit.rule.full_lead, measure="score"
    )
    return [regions, Curve(*line, width=2.4, name=name, measure="boundary")]


def strokes(xs: ArrayLike, ys: ArrayLike) -> tuple[Floats, Floats]:
    """Joins rows of coordinates into one x and one y, with NaN after each row.

    Each row then becomes a line of its own in one `Curve`, or a polygon in one `Shapes`.
    """
    x, y = (
        np.column_stack([rows, np.full(len(rows), np.nan)]).ravel()
        for rows in np.broadcast_arrays(np.atleast_2d(floats(xs)), np.atleast_2d(floats(ys)))
    )
    return x, y


def fan(weights: Floats, box: Box = UNIT_BOX) -> tuple[Floats, Floats]:
    """Returns the lines w₁x + w₂y + b = 0 across the box, as the x and y of one `Curve`.

    Each row of `weights` is (w₁, w₂, b).
    """
    lengths = np.maximum(np.hypot(weights[:, 0], weights[:, 1]), 1e-12)[:, None]
    normals, centre = weights[:, :2] / lengths, np.array([box.x, box.y])
    feet = centre - normals * (normals @ centre[:, None] + weights[:, 2:] / lengths)
    feet = feet.clip(box.low - 3 * box.half, box.high + 3 * box.half)
    reach = np.array([-1.5, 1.5]) * box.half
    return strokes(feet[:, :1] - normals[:, 1:] * reach, feet[:, 1:] + normals[:, :1] * reach)


def bars(edges: ArrayLike, heights: ArrayLike, colour: Colour = "bound", name: str = "") -> Bars:
    tops = floats(heights)
    return Bars(floats(edges), np.zeros(len(tops)), tops, colour=colour, name=name)


def histogram(values: Floats, edges: Floats, colour: Colour = "bound", name: str = "") -> Bars:
    """Returns bars that show the share of the values in each bin."""
    return bars(edges, np.histogram(values, edges)[0] / max(len(values), 1), colour, name)


def dot(x: float, y: float, colour: Colour = "ink", name: str = "", size: float = 11) -> Dots:
    return Dots(floats([x]), floats([y]), size, colour=colour, name=name)


def knob(
    key: str, x: float, y: float, moves: Literal["xy", "x", "y"] = "x", step: float | None = None
) -> Handles:
    """Returns a single handle at (x, y). By default, dragging it sets the setting `key` to x."""
    return Handles(key, floats([x]), floats([y]), moves, step)


def texts(
    x: ArrayLike,
    y: ArrayLike,
    words: Sequence[str],
    colour: Colour = "ink",
    size: float = 13,
    **style: Any,
) -> Labels:
    """Returns labels, which may share one x or one y. The `style` is that of `Labels`."""
    xs, ys = (np.full(len(words), each, float) for each in (x, y))
    return Labels(xs, ys, tuple(words), size, colour=colour, **style)


def text(
    x: float, y: float, words: str, colour: Colour = "ink", size: float = 13, **style: Any
) -> Labels:
    return texts(x, y, [words], colour, size, **style)


def clear_places(xy: Floats, distance: float) -> Floats:
    """Returns a place for a short label at this distance from each of a few marks.

    Each goes to the side that is furthest from the other marks and the earlier labels.
    """
    angles = np.pi / 4 + np.arange(12) * np.pi / 6
    around = distance * np.column_stack([np.cos(angles), np.sin(angles)])
    taken = xy
    for k, mark in enumerate(xy):
        gaps = np.linalg.norm((mark + around)[:, None] - np.delete(taken, k, axis=0), axis=2)
        taken = np.vstack([taken, mark + around[gaps.min(axis=1, initial=2 * distance).argmax()]])
    return floats(taken[len(xy) :])


def buttons(
    key: str,
    x: ArrayLike,
    y: ArrayLike,
    words: Sequence[str],
    down: ArrayLike = False,
    colour: Colour = "risk",
) -> list[Layer]:
    """Returns small buttons of up to three letters, filled where they are `down`.

    A click on one calls the lab's `pressed(key, index)`. Without a key they only show their state.
    """
    whole, is_down = texts(x, y, words), np.broadcast_to(np.asarray(down, bool), len(words))
    layers: list[Layer] = []
    for own, box in ((~is_down, "outline" if key else "tint"), (is_down, "solid")):
        shown = [words[k] for k in np.flatnonzero(own).tolist()]
        layers.append(texts(whole.x[own], whole.y[own], shown, colour, 12, bold=True, box=box))
    return [*layers, Handles(key, whole.x, whole.y, "")] if key else layers


def arrows(
    starts: ArrayLike, ends: ArrayLike, colour: Colour = "ink", name: str = "", width: float = 2
) -> Curve:
    """Returns an arrow from each start to its end. Both are rows of (x, y), or a single (x, y)."""
    both = np.stack(np.broadcast_arrays(*(np.atleast_2d(floats(p)) for p in (starts, ends))), 2)
    return Curve(
        *strokes(both[:, 0], both[:, 1]), width=width, arrows=True, colour=colour, name=name
    )
