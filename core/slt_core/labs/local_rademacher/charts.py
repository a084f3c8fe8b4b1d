"""This module holds the scales and charts that the views of the local Rademacher lab share."""

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.figure import Chart, Curve, Dots, Layer, Scale
from slt_core.labs.drawing import dot

DRAWS, SMALLEST = 200, 1e-3
RADII = np.geomspace(SMALLEST, 1, 120)
RADIUS = Scale("mean square r", (0.8 * SMALLEST, 1.25), log=True)


def rates_chart(sizes: list[int], whole: Floats, fixed: Floats, title: str) -> Chart:
    curves: list[Layer] = [
        Curve(floats(sizes), whole, width=2.6, colour=4, name="global"),
        Curve(floats(sizes), fixed, width=2.6, colour="bayes", name="r*"),
        Dots(floats(sizes), whole, 7, colour=4),
        Dots(floats(sizes), fixed, 7, colour="bayes"),
    ]
    ticks = tuple((float(size), f"{size:,}") for size in sizes[::2])
    return Chart(
        Scale("points n", log=True, ticks=ticks), Scale("", log=True), tuple(curves), title
    )


def diagonal(fixed: float) -> tuple[Layer, ...]:
    return Curve(RADII, RADII, dashed=True, colour="muted", name="r"), dot(
        fixed, fixed, "bayes", "r*", 15
    )
