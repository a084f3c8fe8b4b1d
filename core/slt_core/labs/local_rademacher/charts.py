"""This module holds the scales and charts that the views of the local Rademacher lab share."""

from collections.abc import Sequence

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.figure import Chart, Curve, Dots, Layer, Scale
from slt_core.labs.drawing import dot

SIGN_DRAWS, SMALLEST = 200, 1e-3
RADII = np.geomspace(SMALLEST, 1, 120)
RISK = Scale("true risk R", (-0.03, 1.03))
GAP = "gap: true risk − training error"


def log_scale(title: str, low: float, high: float) -> Scale:
    return Scale(title, (low, high), log=True)


def rates_chart(sizes: Sequence[int], whole: Floats, fixed: Floats) -> Chart:
    """Returns the global average and the fixed point, against the number of points."""
    counts = floats(sizes)
    curves = (
        Curve(counts, whole, width=2.6, colour=4, name="ψ(1)"),
        Curve(counts, fixed, width=2.6, colour="bayes", name="r*"),
        Dots(counts, whole, 7, colour=4, name="ψ(1)"),
        Dots(counts, fixed, 7, colour="bayes", name="r*"),
    )
    ticks = tuple((float(size), f"{size:,}") for size in sizes[::2])
    scales = Scale("points n", log=True, ticks=ticks), Scale("size", log=True)
    return Chart(*scales, curves, "r* falls faster with n")


def diagonal(fixed: float) -> tuple[Layer, Layer]:
    """Returns the line on which a height equals r, and the fixed point on it."""
    line = Curve(RADII, RADII, dashed=True, colour="muted", name="r")
    return line, dot(fixed, fixed, "bayes", "r*", 13)
