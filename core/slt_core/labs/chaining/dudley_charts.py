"""This module draws the view `chaining/dudley`: one link, the table of links, and their areas."""

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.figure import Band, Chart, Colour, Curve, Dots, Layer, Scale, Shapes
from slt_core.labs.chaining import rule_marks as marks
from slt_core.labs.chaining.text import AREAS, MANY_POINTS, PRICES
from slt_core.labs.drawing import arrows, board, buttons, knob, strokes, text, texts
from slt_core.theory.chaining.dudley import CoverChain, prices_for_any_points
from slt_core.theory.chaining.half_planes import HalfPlane, SeenClass, positive_part

_BUTTONS = 1.14
"""The height of the row of buttons, which lies above the points."""


def rule_name(level: int) -> str:
    return "h" + "₀₁₂₃₄₅"[level]


def _level_buttons(last: int, level: int) -> list[Layer]:
    x, y = np.linspace(-0.88, 0.88, last + 1), np.full(last, _BUTTONS)
    names = [rule_name(each) for each in range(last + 1)]
    return [
        arrows(np.column_stack([x[:-1] + 0.13, y]), np.column_stack([x[1:] - 0.13, y]), "muted"),
        *buttons("level", x, _BUTTONS, names, np.arange(last + 1) == level),
    ]


def link_chart(
    seen: SeenClass,
    chain: CoverChain,
    level: int,
    rule: HalfPlane,
    grips: tuple[float, float],
    agreements: Floats,
) -> Chart:
    """Returns the main picture: the link that leads to a level's rule.

    `agreements` is 1 where the link turns a label towards the point's sign, and −1 where away.
    """
    patterns, weights = seen.patterns, seen.patterns.weights(chain.rules)
    here, before = rule_name(level), max(level - 1, 0)
    towards, away = patterns.xy[agreements > 0].T, patterns.xy[agreements < 0].T
    layers: list[Layer] = [
        marks.disagreement(weights[before], weights[level], 4),
    ]
    for shown, colour in dict[int, Colour]({before: "bayes", level: 4}).items():
        is_constant = min(len(positive_part(side * weights[shown])) for side in (1, -1)) == 0
        name = rule_name(shown) + (" (no line)" if is_constant else "")
        layers.append(marks.line(weights[shown], colour, name))
    layers += [
        marks.points(patterns.xy),
        Dots(towards[0], towards[1], 13, colour=4, name="matches σᵢ"),
        Dots(away[0], away[1], 13, "circle", colour=4, name="misses σᵢ"),
        *marks.your_rule(rule, grips),
    ]
    title = f"Link {level}, from {rule_name(before)} to {here}" if level else "The chain's start"
    scales = Scale("", (-1.05, 1.05), ticks=()), Scale("", (-1.05, _BUTTONS + 0.1), ticks=())
    frame = Curve(*strokes([-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]), width=1, colour="line")
    return Chart(*scales, (frame, *layers, *_level_buttons(chain.last, level)), title, equal=True)


def table(chain: CoverChain, n: int, level: int) -> Chart:
    """Returns a table with a row for each level, with the present one marked, and the sum."""
    links = range(1, chain.last + 1)
    columns: list[tuple[float, str, Colour, list[str]]] = [
        (8, "level", "ink", [str(j) for j in links]),
        (30, "links", "ink", [f"{chain.sizes[j]:,.0f}" for j in links]),
        (60, "labels changed", 4, [f"≤ {n // 4 ** (j - 1)}" if j > 1 else "any" for j in links]),
        (91, "price", "risk", [f"{chain.prices[j]:.2f}" for j in links]),
    ]
    layers: list[Layer] = []
    if level:
        row = strokes([0, 100, 100, 0], floats([-0.45, -0.45, 0.45, 0.45]) - level)
        layers.append(Shapes(*row, 0.14, colour="risk"))
    for x, heading, colour, cells in columns:
        layers += [
            text(x, 0, heading, colour, 12, bold=True),
            texts(x, -floats(links), cells, colour),
        ]
    foot = -chain.last - 1
    layers += [
        Curve(floats([0, 100]), np.full(2, foot + 0.5), width=1, colour="muted"),
        text(78, foot, f"sum on these {n} points", align="right"),
        text(91, foot, f"{chain.prices.sum():.2f}", "risk", bold=True),
        text(78, foot - 1, f"on any {MANY_POINTS:,} points", align="right"),
        text(89, foot - 1, f"≤ {prices_for_any_points(MANY_POINTS):.2f}", "risk", bold=True),
    ]
    return board(PRICES, layers, (0, 100), (-6.6, 0.6))


def area_chart(seen: SeenClass, chain: CoverChain, level: int, start: float) -> Chart:
    """Returns the integral, with a rectangle for each link whose area is in ratio to its price."""
    radii, sizes = seen.staircase()
    heights, tops = np.sqrt(np.log(sizes)), np.sqrt(np.log(chain.sizes))
    layers: list[Layer] = [Band(radii, 0 * radii, heights, colour="muted", name="the integral")]
    for j in range(1, level + 1):
        across, up = chain.radii[j] * floats([0.51, 1, 1, 0.51]), [0, 0, tops[j], tops[j]]
        opacity = 0.8 if j == level else 0.4
        layers.append(Shapes(across, floats(up), opacity, colour="risk", name="links so far"))
    layers.append(knob("start", start, 0.3))
    scales = Scale("radius ε", (-0.04, 1.04)), Scale("√(ln N(ε))", (0, 3.1))
    return Chart(*scales, tuple(layers), AREAS)
