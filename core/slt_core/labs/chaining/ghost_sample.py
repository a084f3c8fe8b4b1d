"""This module computes the chaining lab's view of a class on a sample and its ghost.

The ghost is a second, independent sample of the same size.
"""

import math

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.common.errors import InputError
from slt_core.data.points import Points
from slt_core.figure import Chart, Curve, Dots, Guide, Scale
from slt_core.labs.base import Number, Outcome
from slt_core.labs.drawing import class_points, fan, histogram, knob, plane
from slt_core.labs.recall import key_of, recalled
from slt_core.theory.covering import Patterns
from slt_core.theory.growth import log_growth_cover, log_growth_stump

FAMILIES = {"stumps": "Stumps", "half_planes": "Half-planes"}

_SWAPS, _MOST_LINES = 1000, 120


def _largest_gaps(patterns: Patterns, points: Points, seed: int) -> Floats:
    """sup of the ghost's error less the sample's, when each pair is swapped on a coin flip."""
    losses = abs(patterns.values - points.labels.astype(np.float32))
    signs = np.array([-1, 1], np.float32)
    swaps = np.random.default_rng(seed).choice(signs, (len(points) // 2, _SWAPS))
    return floats(((losses[:, 1::2] - losses[:, ::2]) @ swaps).max(axis=0)) / len(swaps)


def outcome(available: Points, family: str, pairs: int, delta: float, seed: int) -> Outcome:
    """Computes the view. The points in `available` go to the sample and to its ghost by turns."""
    stumps, most = family == "stumps", len(available) // 2
    if not most:
        raise InputError("A sample and its ghost need two points at least.")
    n = min(pairs, most)
    points = available.first(2 * n)
    patterns = Patterns.on(points.xy, stumps=stumps)
    gaps = _largest_gaps(patterns, points, seed)

    def count(size: int) -> float:
        return math.log(len(Patterns.on(available.xy[: 2 * size], stumps=stumps)))

    def growth(size: int) -> float:
        return log_growth_stump(2 * size) if stumps else log_growth_cover(2 * size, 3)

    sizes = range(1, 33)
    counted = [size for size in (1, 2, 3, 5, 8, 12, 17, 24, 32) if size <= most]
    logs = recalled(("ghost", key_of(available), family), lambda: [count(m) for m in counted])
    entropy = math.log(len(patterns))
    bound = math.sqrt(2 * (entropy - math.log(delta)) / n)
    high = float(np.quantile(gaps, 1 - delta))
    shown = np.arange(0, len(patterns), len(patterns) // _MOST_LINES + 1)
    name = (
        "one rule per pattern" if len(shown) == len(patterns) else f"{len(shown)} of the patterns"
    )
    picture = (
        Curve(*fan(patterns.weights(shown)), width=1, opacity=0.25, colour="risk", name=name),
        *class_points(points, 10),
        Dots(points.xy[1::2, 0], points.xy[1::2, 1], 10, "ring", name="ghost"),
    )
    curves = (
        Curve(
            floats(sizes), floats(sizes) * math.log(4), dashed=True, colour="muted", name="2n ln 2"
        ),
        Curve(
            floats(sizes),
            floats([growth(m) for m in sizes]),
            width=3,
            colour="risk",
            name="ln Γ(2n)",
        ),
        Dots(floats(counted), floats(logs), 9, name="ln |S|"),
        knob("pairs", n, entropy, step=1),
    )
    swapped = (
        histogram(gaps, (np.arange(n + 2) - 0.5) / n),
        Guide(bound, colour="risk", name="bound"),
    )
    charts = (
        plane("A sample and its ghost", picture),
        Chart(Scale("points n", (0, 33)), Scale("", (0, 9)), curves, "Patterns"),
        Chart(
            Scale("largest gap", (-0.5 / n, max(1.05, 1.08 * bound))),
            Scale("share"),
            swapped,
            f"{_SWAPS:,} random swaps",
        ),
    )
    numbers = (
        Number("patterns", len(patterns), "patterns |S|"),
        Number("growth", round(math.exp(growth(n))), "Γ(2n)", "muted"),
        Number("quantile", high, "gap, 1 − δ quantile"),
        Number("bound", bound, "its bound", "risk"),
        Number("misses", (gaps > bound).mean()),
    )
    reading = (
        f"{FAMILIES[family]} label these {2 * n} points in {len(patterns):,} ways. Swapping points "
        "with their ghosts changes neither that set nor the law of the data, so a union bound over "
        "it is fair, although it depends on the points."
    )
    notice = f"The playground has points for only n = {n}." * (n < pairs)
    return Outcome(charts, numbers, reading, notice)
