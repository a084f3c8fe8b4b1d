"""This module runs the view `local_rademacher/kernel`, in which a ball cuts an ellipsoid."""

import math
from dataclasses import dataclass

import numpy as np

from slt_core.common.arrays import Floats, floats, ints
from slt_core.data.points import Points
from slt_core.figure import Bars, Chart, Colour, Curve, Dots, Guide, Layer, Regions, Scale, Shapes
from slt_core.kernels import Gaussian
from slt_core.labs.base import Number, Outcome
from slt_core.labs.drawing import arrows, bump_sum, dot, knob, signed_tint, strokes, text
from slt_core.labs.local_rademacher.charts import RADII, SIGN_DRAWS, SMALLEST, diagonal, log_scale
from slt_core.labs.local_rademacher.text import kernel_reading
from slt_core.labs.recall import key_of, recalled
from slt_core.theory.local_rademacher import kernel_ball
from slt_core.theory.local_rademacher.kernel_ball import KernelBall

MOST_AXES = 12
_TURN = np.linspace(0, 2 * math.pi, 241)
_CIRCLE = floats([np.cos(_TURN), np.sin(_TURN)])
_SIMULATED_AT = np.geomspace(SMALLEST, 1, 13)


def _axis_pictures(points: Points, ball: KernelBall, sigma: float, axis: int) -> list[Layer]:
    """Returns, for two corners of the slice, small maps of the functions along its axes."""
    layers: list[Layer] = []
    for j, left, bottom in ((1, 0.55, -1.05), (axis, -1.05, 0.42)):
        if j <= len(points) and ball.eigenvalues[j - 1] > 0:
            values = bump_sum(points.xy, ball.axes[:, j - 1], sigma, 40)
            layers += [
                signed_tint(values, (left, left + 0.5, bottom, bottom + 0.5)),
                text(left + 0.25, bottom + 0.57, f"f on axis {j}", "muted", 12),
            ]
    return layers


def _best_picture(points: Points, weights: Floats, sigma: float) -> list[Layer]:
    """Returns a small map of the best function, which pales as the function shrinks."""
    values = bump_sum(points.xy, weights, sigma, 40)
    return [
        Regions(ints(values > 0), (-1.05, -0.55, -1.05, -0.55), abs(values).clip(max=1)),
        text(-0.8, -0.48, "best f", "risk", 12, bold=True),
    ]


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

    pair: Floats
    """The eigenvalues of the two axes."""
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
        return cls(pair, ellipse, both, floats([math.cos(angle), math.sin(angle)]))

    def reach(self, outline: Floats) -> float:
        return float((self.direction @ outline).max())


def _slice_chart(
    points: Points, ball: KernelBall, sigma: float, axis: int, r: float, plane: _Slice
) -> Chart:
    """Returns the main picture: the ellipse, the ball, and the best function in each."""
    pair, ellipse, both, direction = plane.pair, plane.ellipse, plane.both, plane.direction
    disc, around = math.sqrt(r) * _CIRCLE, np.sqrt(2 * np.minimum(pair, r))[:, None] * _CIRCLE
    whole, best = _furthest(ellipse, direction), _furthest(both, direction)
    weights, (across, up) = ball.bump_weights({0: best[0], axis - 1: best[1]}), np.sqrt(pair)
    tip = direction * (1 - 0.3 * direction[1] ** 2)  # shorter when upright, to clear the texts
    (x, y), side = tip, 1 if tip[1] >= 0 else -1
    layers = (
        *_axis_pictures(points, ball, sigma, axis),
        *_best_picture(points, weights, sigma),
        Shapes(ellipse[0], ellipse[1], 0.14, colour=4),
        Shapes(both[0], both[1], 0.25, colour="risk", name="F in the ball"),
        Curve(ellipse[0], ellipse[1], colour=4, name="class F"),
        Curve(disc[0], disc[1], name="ball"),
        Curve(around[0], around[1], True, 1.2, colour="risk", name="what ψ measures"),
        arrows([0, 0], 0.94 * tip, "bayes"),
        *_agreement_marks(whole, direction, 4, 4),
        *_agreement_marks(best, direction, "risk", 6),
        text(0.85 * x, y + 0.14 * side, "signs σᵢ", "bayes", bold=True),
        text(1.05, 0.99, f"√λ = {across:.2f} across, {up:.2f} up", 4, 12, align="right"),
        text(
            0, -min(math.sqrt(r), 0.8), f"radius √r = {math.sqrt(r):.2f}", size=12, shift=(0, -22)
        ),
        knob("rim", 0, -math.sqrt(r), "xy"),
        knob("heading", x, y, "xy"),
    )
    scales = Scale("along axis 1", (-1.1, 1.1)), Scale(f"along axis {axis}", (-1.1, 1.1))
    return Chart(*scales, layers, "A slice of F: each place is a function f", equal=True)


def _eigenvalues_chart(values: Floats, axis: int, r: float) -> Chart:
    top = values[:MOST_AXES]
    edges = floats(range(len(top) + 1)) + 0.5
    layers = (
        Bars(edges, 0 * top, top, colour=4, name="λ, cut off"),
        Bars(edges, 0 * top, np.minimum(top, r), colour="bound", name="kept: min(r, λ)"),
        Guide(r, vertical=False),
        knob("level", edges[-1] - 1, r, "y"),
    )
    ticks = tuple((float(j), str(j)) for j in sorted({1, axis, len(top)}))
    scales = Scale("axis j", ticks=ticks), log_scale("eigenvalue", 0.5 * SMALLEST, 1.6)
    return Chart(*scales, layers, "The ball cuts the long axes")


def _psi_chart(ball: KernelBall, simulated: Floats, r: float, fixed: float) -> Chart:
    layers = (
        Curve(RADII, ball.psi(RADII), width=3, colour="risk", name="ψ(r)"),
        Dots(_SIMULATED_AT, simulated, 6, name="Rad"),
        *diagonal(fixed),
        knob("r", r, ball.psi(r).item()),
    )
    scales = log_scale("the ball's r", 0.8 * SMALLEST, 1.25), log_scale("average", SMALLEST, 1)
    return Chart(*scales, layers, "The fixed point")


def outcome(
    points: Points, sigma: float, axis: int, r: float, heading: float, seed: int
) -> Outcome:
    def compute() -> tuple[KernelBall, Floats]:
        gram = Gaussian(sigma=sigma).matrix(points.xy, points.xy)
        ball = KernelBall.of(gram, np.random.default_rng(seed), SIGN_DRAWS)
        return ball, ball.simulated(_SIMULATED_AT)

    ball, simulated = recalled(("kernel ball", key_of(points), sigma, seed), compute)
    values, n = ball.eigenvalues, len(points)
    fixed = kernel_ball.kernel_fixed_point(values, n)
    plane = _Slice.of(values, axis, r, heading)
    charts = (
        _slice_chart(points, ball, sigma, axis, r, plane),
        _eigenvalues_chart(values, axis, r),
        _psi_chart(ball, simulated, r, fixed),
    )
    numbers = (
        Number("local", ball.simulated([r]).item(), "Rad of the ball, simulated"),
        Number("psi", ball.psi(r).item(), "its bound ψ(r)", "risk"),
        Number("fixed_point", fixed, "fixed point r*", "bayes"),
        Number("global_psi", ball.psi(1).item(), "bound for all of F, ψ(1)", 4),
        Number("global", math.sqrt(values.sum() / n)),  # the trace bound, which lacks ψ's √2
        Number("fixed_point_bound", kernel_ball.kernel_fixed_point_bound(values, n)[0]),
    )
    reaches = plane.reach(plane.ellipse), plane.reach(plane.both)
    return Outcome(charts, numbers, kernel_reading(int((values > r).sum()), n, *reaches))
