"""This module draws the two views in which a class fits random signs."""

from collections.abc import Mapping

import numpy as np

from slt_core.common.arrays import Floats, Mask, floats
from slt_core.data.points import Points
from slt_core.figure import Chart, Curve, Dots, Handles, Layer, Regions, Scale, Shapes
from slt_core.labs.drawing import (
    UNIT_BOX,
    arrows,
    border,
    bump_sum,
    class_points,
    clear_places,
    extent_of,
    fit_layers,
    knob,
    plane,
    sign_field,
    signed_tint,
    strokes,
    text,
    texts,
)
from slt_core.learners import Fit

_MOST_BUTTONS, _MOST_RINGS = 10, 24
_LAID_FLAT = "n dimensions, laid flat"
_CIRCLE = np.cos(np.linspace(0, 2 * np.pi, 90)), np.sin(np.linspace(0, 2 * np.pi, 90))


def _sign_marks(xy: Floats, signs: Floats, size: float = 15) -> list[Layer]:
    """Returns the signs as buttons that flip them. Many signs are shown as plain points."""
    handles = Handles("flips", xy[:, 0], xy[:, 1], "")
    if len(xy) > _MOST_BUTTONS:
        return [*class_points(Points(xy, (signs > 0) * 1), _size(len(xy)), named=True), handles]
    marks: list[Layer] = []
    for label, word in enumerate("−+"):
        x, y = xy[(signs > 0) == label].T
        marks.append(texts(x, y, [word] * len(x), label, size, bold=True, box="solid"))
    return [*marks, handles]


def _size(n: int) -> float:
    return float(np.clip(round(70 / np.sqrt(n)), 6, 13))


def best_rule_chart(fit: Fit, xy: Floats, signs: Floats, missed: Mask) -> Chart:
    size = 40 if len(xy) <= _MOST_BUTTONS else 2.2 * _size(len(xy))
    rings = Dots(xy[missed, 0], xy[missed, 1], size, "circle", colour="error", name="missed")
    regions, boundary = fit_layers(fit, size=100, name="best rule h")
    assert isinstance(regions, Regions)
    flat = Regions(regions.classes, regions.extent, 0.2)
    return plane(
        "The rule that matches most signs", [flat, boundary, *_sign_marks(xy, signs), rings]
    )


def decay_chart(n: int, average: float, bounds: Mapping[int, float], measured: Floats) -> Chart:
    """`measured` has rows of a number of points and the average on them."""
    sizes, values = floats(list(bounds)), floats(list(bounds.values()))
    layers = (
        Curve(sizes, values, width=2.4, colour="bayes", name="finite-class bound"),
        Dots(measured[:, 0], measured[:, 1], colour="risk", name="Rad"),
        knob("n", n, max(average, 0.03)),
    )
    scales = Scale("points n", (1.7, 400), log=True), Scale("mean of A", (0, 1.5))
    return Chart(*scales, layers, "Drag n: noise gets harder")


def _numbered(xy: Floats) -> list[Layer]:
    """Returns the numbers that tie each sign to its step and its point, if those are few."""
    if len(xy) > _MOST_BUTTONS:
        return []
    return [texts(xy[:, 0], xy[:, 1], [str(k + 1) for k in range(len(xy))], size=11, bold=True)]


def walk_chart(walk: Floats, signs: Floats) -> Chart:
    """Returns the walk of signed bumps, with the unit ball and the circle of radius √n.

    The first signs stand in a row above it, so that they stay under the pointer when pressed.
    """
    n, end, steps = len(signs), walk[-1], np.diff(walk, axis=0)
    # In steps, so that the picture stays still while most signs are flipped.
    reach = np.sqrt(n) * max(1.25, np.ceil(4 * np.hypot(*walk.T).max() / np.sqrt(n) + 0.3) / 4)
    best, count = end / max(float(np.hypot(*end)), 1e-12), min(n, _MOST_BUTTONS)
    row = reach * np.column_stack([0.225 * (np.arange(count) - (count - 1) / 2), np.ones(count)])
    layers: list[Layer] = [
        Shapes(*_CIRCLE, 0.5, colour="bound", name="ball ‖f‖ ≤ 1"),
        Curve(n**0.5 * _CIRCLE[0], n**0.5 * _CIRCLE[1], True, colour="bayes", name="radius √n"),
    ]
    for label, own in enumerate((signs < 0, signs > 0)):
        if own.any():
            name, width = f"{'−+'[label]} bump", 2.6 if n <= 60 else 0.8
            layers.append(arrows(walk[:-1][own], walk[1:][own], label, name, width))
    layers += [
        arrows([0, 0], end, "risk", "their sum, of length n·A", 3),
        Dots(best[:1], best[1:], 12, colour="ink", name="best f"),
        *_numbered(walk[:-1] + 0.35 * steps + 0.055 * reach * steps[:, ::-1] * [-1, 1]),
        *_sign_marks(row * [1, 1.02], signs[:count], 12),
        *_numbered(row * [1, 1.17]),
        text(0, -0.95 * reach, _LAID_FLAT, "muted", 12),
    ]
    across = Scale("", (-1.15 * reach, 1.15 * reach), ticks=())
    up = Scale("", (-reach, 1.22 * reach), ticks=())
    note = "The walk is laid flat. Its steps and its distances from the start are exact."
    title = "Each bump as an arrow, end to end"
    return Chart(across, up, tuple(layers), title, equal=True, note=note)


def best_function_chart(xy: Floats, signs: Floats, width: float) -> Chart:
    """Returns the sum of the signed bumps. If they are few, a ring shows the width of each."""
    scores, ringed = bump_sum(xy, signs, width, 80), xy[: len(xy) * (len(xy) <= _MOST_RINGS)]
    rings = strokes(ringed[:, :1] + width * _CIRCLE[0], ringed[:, 1:] + width * _CIRCLE[1])
    layers = (
        signed_tint(scores, extent_of(UNIT_BOX)),
        Curve(*rings, width=1, opacity=0.35, colour="muted", name="a bump" if len(ringed) else ""),
        Curve(*border(sign_field(scores)), width=1.2, measure="boundary"),
        *class_points(Points(xy, (signs > 0) * 1), min(_size(len(xy)), 9), named=True),
        *_numbered(clear_places(xy, 0.13) if len(xy) <= _MOST_BUTTONS else xy),
        Handles("flips", xy[:, 0], xy[:, 1], ""),
    )
    return plane("The bumps, and the best f", layers)


def agreement_bins(n: int, top: float, *, stepped: bool) -> tuple[Scale, Floats]:
    """Returns the axis and the edges of the histogram. A rule's agreements come in steps of 2/n."""
    width = 2 / n * np.ceil(top * n / 50) if stepped else top / 20
    start = ((n % 2) - 1) / n + 1e-9 if stepped else 0
    edges = start + width * np.arange(np.ceil((top - start) / width) + 1)
    return Scale("best agreement A", (edges[0], edges[-1])), edges
