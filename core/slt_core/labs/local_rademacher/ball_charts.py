"""This module draws the view `local_rademacher/ball`: the steps towards r*, and the ball itself."""

import math
from typing import Literal

import numpy as np

from slt_core.common.arrays import Floats, Ints, floats
from slt_core.data.points import Points
from slt_core.figure import Chart, Curve, Dots, Guide, Layer, Scale, Shapes
from slt_core.labs.drawing import arrows, buttons, class_points, fan, knob, plane, strokes, text
from slt_core.labs.local_rademacher.charts import RADII, SMALLEST, diagonal, log_scale
from slt_core.theory.local_rademacher.lines import LINES, LocalLines

_MOST_LINES, _ARROWS = 80, 7


def _ball(left: float, right: float, low: float, high: float) -> Shapes:
    corners = floats([left, right, right, left]), floats([low, low, high, high])
    return Shapes(*corners, 0.24, colour="risk", name="the ball")


def lines_chart(points: Points, inside: Ints, kept: Ints | None = None) -> Chart:
    """Returns the lines in the ball. Those that the next step keeps, if given, stand out."""

    def some(lines: Ints) -> Ints:
        return lines[:: len(lines) // _MOST_LINES + 1]

    name = "in the ball" if len(some(inside)) == len(inside) else "some in the ball"
    layers = [Curve(*fan(LINES[some(inside)]), width=1, opacity=0.5, colour="risk", name=name)]
    if kept is not None and 0 < len(kept) < len(inside):
        layers.append(Curve(*fan(LINES[some(kept)]), width=1.2, opacity=0.8, name="kept by a step"))
    return plane(f"{len(inside):,} of {len(LINES):,} lines", (*layers, *class_points(points, 6)))


def _argument(now: float, following: float, low: float) -> list[Layer]:
    """Marks the three parts of a step that shrinks the ball, each where it happens."""
    if following > 0.7 * now or following < 2 * low:  # there is no room between the marks
        return []
    foot, under = low * 1.25, math.sqrt(low * following)
    side: Literal["left", "right"] = "left" if now < 0.2 else "right"
    beside = now * (1.08 if side == "left" else 0.93)
    return [
        arrows([now, low], [now, 0.9 * following], "risk"),
        text(beside, under, "1. gaps ≤ ψ(r)", "risk", 12, bold=True, align=side),
        text(
            0.85 * following, 1.12 * following, "2. risk = gap", size=12, bold=True, align="right"
        ),
        text(0.93 * following, foot, "3. next ball", size=12, bold=True, align="right"),
    ]


def steps_chart(psi: Floats, radii: list[float], fixed: float) -> Chart:
    """Returns ψ and the diagonal, with arrows for the steps so far, and the next one dotted."""
    low = min(max(fixed / 5, 0.7 * SMALLEST), 0.02)
    # A step goes across from the curve to the diagonal, and from there back to the curve.
    heights = floats(radii).clip(min=low).repeat(2)
    path = np.column_stack([heights[1:-1], heights[2:]])
    now, following = path[-2]
    layers: list[Layer] = [
        _ball(low, now, low, 1.3),
        *_argument(now, following, low),
        Curve(RADII, psi, width=3, colour="risk", name="ψ(r)"),
        *diagonal(fixed),
        Curve(
            *strokes([now, following, following], [following, following, low]),
            "dotted",
            1.8,
            name="next step",
        ),
    ]
    if len(path) > 2:
        starts, ends = path[:-2], path[1:-1]
        long = abs(np.log(ends / starts)).max(axis=1) > 0.15  # a head would hide a shorter one
        layers += [Curve(*strokes(path[-2::-1, 0], path[-2::-1, 1]), width=1.6, name="steps")]
        layers += [arrows(starts[long], ends[long], width=1.6, name="steps")] if long.any() else []
    corner = low * (1.3 / low) ** floats([0.1, 0.19, 0.92])
    layers += [
        *buttons("step", corner[0], corner[2], ["go"]),
        text(corner[1], corner[2], "replace r by ψ(r)", "risk", bold=True, align="left"),
        knob("r", *path[0]),
    ]
    scales = (
        log_scale("the ball's r: the largest risk in it", low, 1.3),
        log_scale("ψ(r): about the largest gap in the ball", low, 1.3),
    )
    return Chart(*scales, tuple(layers), "A smaller ball has smaller gaps")


def highest_agreement(n: int) -> float:
    """Returns a height that the best agreement on n points seldom exceeds."""
    return 2.3 / math.sqrt(n)


def rays_chart(lines: LocalLines, agreements: Floats, r: float) -> Chart:
    """Returns each line's agreement against its size, in which scaling moves a dot towards 0."""
    sizes, factors, edge = np.sqrt(lines.errors), lines.factors(r), math.sqrt(r)
    places, top = np.column_stack([sizes, agreements]), highest_agreement(lines.losses.shape[1])
    scaled, inside = places * factors[:, None], factors == 1
    outside = np.flatnonzero(~inside)
    ranked = outside[np.argsort(-scaled[outside, 1])]
    best = scaled[scaled[:, 1].argmax()] if scaled[:, 1].max() > 0 else np.zeros(2)
    layers: list[Layer] = [
        _ball(0, edge, -top, top),
        Dots(sizes[~inside], agreements[~inside], 4, opacity=0.3, colour="muted", name="a line"),
        Dots(sizes[inside], agreements[inside], 6, colour="risk", measure="a line in the ball"),
    ]
    if len(ranked):
        moved = ranked[np.linspace(0, len(ranked) - 1, _ARROWS).astype(int)]
        layers += [
            arrows(places[moved], scaled[moved], "ink", "scaled down", 1.2),
            Dots(sizes[moved], agreements[moved], 6),
        ]
    layers += [
        Dots(best[:1], best[1:], 13, colour="bayes", name="best"),
        Guide(edge, colour="risk"),
        knob("edge", edge, -0.85 * top),
    ]
    scales = (
        Scale("√risk; the ball ends at √r", (-0.02, 1.03)),
        Scale("agreement of the losses with the signs", (-top, top)),
    )
    return Chart(*scales, tuple(layers), "Every line, for one toss of the signs")
