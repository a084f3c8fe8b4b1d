"""This module computes the Rademacher lab's view of how operations change a class's average.

It works on two points, where a function is a dot in the plane and the average is exact.
"""

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import format_number
from slt_core.figure import Bars, Chart, Colour, Curve, Dots, Handles, Layer, Scale, Shapes
from slt_core.labs.base import Number, Outcome

OPERATIONS = {
    "scale": "Scale by a",
    "shift": "Shift by a",
    "sum": "Add a class G",
    "hull": "Convex hull",
    "contraction": "Apply tanh(a·f)",
}
_SIGNS = floats([[1, 1], [1, -1], [-1, -1], [-1, 1]])
_OTHER = floats([[0.3, 0.0], [-0.15, 0.3], [-0.15, -0.2]])


def _suprema(functions: Floats) -> Floats:
    return floats((functions @ _SIGNS.T).max(axis=0) / 2)


def _average(functions: Floats) -> float:
    return round(float(_suprema(functions).mean()), 12) + 0.0


def _apply(functions: Floats, operation: str, a: float) -> tuple[Floats, float, str]:
    """The new class, what the rule says of its average, and the rule in words."""
    before = _average(functions)
    match operation:
        case "scale":
            return a * functions, abs(a) * before, "exactly |a| times as much"
        case "shift":
            return (
                functions + a * floats([0.6, 0.3]),
                before,
                "the same: one function has average 0",
            )
        case "sum":
            sums = (functions[:, None] + a * _OTHER).reshape(-1, 2)
            other = _average(a * _OTHER)
            return (
                sums,
                before + other,
                f"the sum of F's {format_number(before)} and G's {format_number(other)}",
            )
        case "hull":
            mixtures = np.random.default_rng(0).dirichlet(np.full(len(functions), 0.35), 300)
            return (
                np.vstack([functions, mixtures @ functions]),
                before,
                "the same, however many mixtures join",
            )
    return np.tanh(a * functions), abs(a) * before, "at most |a| times as much"


def _frame(functions: Floats, colour: Colour) -> list[Layer]:
    """The tilted rectangle whose sides touch the class in the four directions of the signs."""
    feet = _suprema(functions)[:, None] * _SIGNS
    x, y = (feet + np.roll(feet, 1, axis=0))[[0, 1, 2, 3, 0]].T
    return [Shapes(x, y, 0.08, colour=colour), Curve(x, y, colour=colour, measure="frame")]


def _pairs(
    left: Floats, right: Floats, colours: tuple[Colour, Colour], names: tuple[str, str]
) -> tuple[Layer, ...]:
    """Two bars at each whole number."""
    edges = (np.arange(len(left))[:, None] + [-0.36, 0, 0.36]).ravel()
    heights = (np.outer(side, np.eye(3)[i]).ravel()[:-1] for i, side in enumerate((left, right)))
    return tuple(
        Bars(edges, 0 * tops, tops, colour=colour, name=name)
        for tops, colour, name in zip(heights, colours, names, strict=True)
    )


def outcome(functions: Floats, operation: str, a: float) -> Outcome:
    results = {key: _apply(functions, key, a) for key in OPERATIONS}
    image, claim, rule = results[operation]
    layers = (
        *_frame(image, 4),
        *_frame(functions, "risk"),
        Dots(image[:, 0], image[:, 1], 9 if len(image) < 50 else 5, colour=4, name="the new class"),
        Dots(functions[:, 0], functions[:, 1], 11, colour="risk", name="F"),
        Handles("functions", functions[:, 0], functions[:, 1]),
    )
    patterns = Scale("signs σ", (-0.5, 3.5), ticks=tuple(enumerate(("+ +", "+ −", "− −", "− +"))))
    operations = Scale(
        "", (-0.5, 4.5), ticks=tuple(enumerate(("scale", "shift", "sum", "hull", "tanh")))
    )
    measured, claimed = floats([(_average(new), said) for new, said, _ in results.values()]).T
    axes = Scale("f(x₁)", (-1.6, 1.6)), Scale("f(x₂)", (-1.6, 1.6))
    charts = (
        Chart(*axes, layers, "A class on two points", equal=True, adds="functions"),
        Chart(
            patterns,
            Scale("supremum"),
            _pairs(_suprema(functions), _suprema(image), ("risk", 4), ("", "")),
            "The best agreement",
        ),
        Chart(
            operations,
            Scale("average"),
            _pairs(measured, claimed, (4, "bound"), ("computed", "by the rule")),
            "Every operation",
        ),
    )
    numbers = (
        Number("average", _average(functions), "average of F", "risk"),
        Number("new_average", _average(image), "of the new class", 4),
        Number("by_the_rule", round(claim, 12), "by the rule"),
    )
    reading = (
        "Each side of a frame marks the supremum for one pair of signs, so the average is in "
        f"proportion to its perimeter. The new class has {format_number(_average(image))}, which "
        f"is {rule}."
    )
    return Outcome(charts, numbers, reading)
