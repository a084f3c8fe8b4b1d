"""This module runs the view `local_rademacher/kernel`, in which a ball cuts an ellipsoid."""

import math
from dataclasses import dataclass

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.data.points import Points
from slt_core.figure import Bars, Chart, Colour, Curve, Guide, Heat, Layer, Scale, Shapes
from slt_core.kernels import Gaussian
from slt_core.labs.base import Number, Outcome
from slt_core.labs.drawing import arrows, bump_sum, diagram, dot, knob, strokes, text
from slt_core.labs.local_rademacher.charts import SIGN_DRAWS, SMALLEST, log_scale
from slt_core.labs.local_rademacher.text import kernel_reading
from slt_core.labs.recall import key_of, recalled
from slt_core.theory.local_rademacher import kernel_ball
from slt_core.theory.local_rademacher.kernel_ball import KernelBall

MOST_AXES = 12
_TURN = np.linspace(0, 2 * math.pi, 241)
_CIRCLE = floats([np.cos(_TURN), np.sin(_TURN)])
STALK = 0.18
"""The knob hangs this far under the ball, so that it cannot cover a small one."""
_PIXELS, _BETWEEN = 40, 6


def _patterns_chart(points: Points, ball: KernelBall, sigma: float, axis: int) -> Chart:
    """Returns maps of the two functions that lie along the axes of the slice."""
    maps = np.full((_PIXELS, 2 * _PIXELS + _BETWEEN), np.nan)
    layers: list[Layer] = []
    for j, left in ((1, 0), (axis, _PIXELS + _BETWEEN)):
        layers.append(text(left + _PIXELS / 2, _PIXELS + 5, f"pattern {j}"))
        if j <= len(points) and ball.eigenvalues[j - 1] > 0:
            values = bump_sum(points.xy, ball.axes[:, j - 1], sigma, _PIXELS)
            maps[:, left : left + _PIXELS] = values / (abs(values).max() or 1)
    ends, width = ((-1.0, "−"), (1.0, "+")), maps.shape[1]
    heat = Heat(maps, (0, width, 0, _PIXELS), (0, 1), 0, ends, colour=1, measure="value")
    return diagram("The patterns, as maps", (heat, *layers), width, _PIXELS + 10)


def _furthest(outline: Floats, direction: Floats) -> Floats:
    return floats(outline[:, (direction @ outline).argmax()])


def _agreement_marks(best: Floats, direction: Floats, colour: Colour, width: float) -> list[Layer]:
    """Marks a function, and its shadow on the signs' arrow, whose length gives its agreement."""
    foot = (best @ direction) * direction
    return [
        Curve(*strokes([0, foot[0]], [0, foot[1]]), width=width, colour=colour),
        Curve(*strokes([best[0], foot[0]], [best[1], foot[1]]), "dotted", colour=colour),
        dot(best[0], best[1], colour),
    ]


@dataclass(frozen=True, eq=False)
class _Slice:
    """This record holds the plane of the ellipsoid's first axis and one other."""

    ellipse: Floats
    both: Floats
    """The outline of the part of the ellipse that lies in the ball."""
    direction: Floats
    """The direction of the signs."""

    @classmethod
    def of(cls, values: Floats, axis: int, r: float, heading: float) -> "_Slice":
        pair = floats([values[0], values[axis - 1] if axis <= len(values) else 0])
        ellipse = np.sqrt(pair)[:, None] * _CIRCLE
        both = ellipse * np.minimum(1, math.sqrt(r) / np.hypot(*ellipse).clip(1e-12))
        angle = math.radians(heading)
        return cls(ellipse, both, floats([math.cos(angle), math.sin(angle)]))

    def reach(self, outline: Floats) -> float:
        return float((self.direction @ outline).max())


def _slice_chart(axis: int, r: float, plane: _Slice) -> Chart:
    """Returns the main picture: the ellipse, the ball, and the best function in each."""
    ellipse, both, direction = plane.ellipse, plane.both, plane.direction
    radius = math.sqrt(r)
    whole, best = _furthest(ellipse, direction), _furthest(both, direction)
    (x, y), side = direction, 1 if direction[1] >= 0 else -1
    layers = (
        Shapes(ellipse[0], ellipse[1], 0.14, colour=4),
        Shapes(both[0], both[1], 0.25, colour="risk", name="F in the ball"),
        Curve(ellipse[0], ellipse[1], colour=4, name="class F"),
        Curve(radius * _CIRCLE[0], radius * _CIRCLE[1], name="ball"),
        Curve(*strokes(0, [-radius, -radius - STALK]), width=1.5, colour="muted"),
        arrows([0, 0], 0.94 * direction, "bayes"),
        *_agreement_marks(whole, direction, 4, 4),
        *_agreement_marks(best, direction, "risk", 6),
        text(0.85 * x, y + 0.14 * side, "signs σᵢ", "bayes", bold=True),
        text(0, -radius - STALK, "ball's size", size=12, align="left", shift=(14, 0)),
        knob("rim", 0, -radius - STALK, "y"),
        knob("heading", x, y, "xy"),
    )
    ticks = (-1.0, "−1"), (0.0, "0"), (1.0, "1")
    across, up = (
        Scale(f"how much of pattern {j} is in f", (-1.25, 1.25), ticks=ticks) for j in (1, axis)
    )
    return Chart(across, up, layers, "Each place is a function f", equal=True)


def _eigenvalues_chart(values: Floats, axis: int, r: float) -> Chart:
    top = values[:MOST_AXES]
    edges = floats(range(len(top) + 1)) + 0.5
    layers = (
        Bars(edges, 0 * top, top, colour=4, name="cut off"),
        Bars(edges, 0 * top, np.minimum(top, r), colour="bound", name="kept: min(r, λ)"),
        Guide(r, vertical=False),
        knob("level", edges[-1] - 1, r, "y"),
    )
    ticks = tuple((float(j), str(j)) for j in sorted({1, axis, len(top)}))
    scales = Scale("pattern j", ticks=ticks), log_scale("eigenvalue λ", 0.5 * SMALLEST, 1.6)
    return Chart(*scales, layers, "Every axis of F")


def outcome(
    points: Points, sigma: float, axis: int, r: float, heading: float, seed: int
) -> Outcome:
    def compute() -> KernelBall:
        gram = Gaussian(sigma=sigma).matrix(points.xy, points.xy)
        return KernelBall.of(gram, np.random.default_rng(seed), SIGN_DRAWS)

    ball = recalled(("kernel ball", key_of(points), sigma, seed), compute)
    values, n = ball.eigenvalues, len(points)
    fixed = kernel_ball.kernel_fixed_point(values, n)
    plane = _Slice.of(values, axis, r, heading)
    charts = (
        _slice_chart(axis, r, plane),
        _patterns_chart(points, ball, sigma, axis),
        _eigenvalues_chart(values, axis, r),
    )
    numbers = (
        Number("local", ball.simulated([r]).item(), "Rad of the ball, simulated"),
        Number("psi", ball.psi(r).item(), "its bound ψ(r)", "risk"),
        Number("fixed_point", fixed, meaning="fixed point r*"),
        Number("global_psi", ball.psi(1).item(), "bound for all of F, ψ(1)", 4),
        Number("global", math.sqrt(values.sum() / n)),  # the trace bound, which lacks ψ's √2
        Number("fixed_point_bound", kernel_ball.kernel_fixed_point_bound(values, n)[0]),
    )
    reaches = plane.reach(plane.ellipse), plane.reach(plane.both)
    return Outcome(charts, numbers, kernel_reading(int((values > r).sum()), n, *reaches, fixed))
