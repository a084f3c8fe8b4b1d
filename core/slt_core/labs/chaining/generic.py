"""This module runs the view `chaining/generic`, in which the user shares out a prior's weight."""

import math
from collections.abc import Sequence

import numpy as np

from slt_core.common.arrays import floats
from slt_core.figure import Chart, Curve, Dots, Guide, Handles, Heat, Layer, Scale, Shapes
from slt_core.labs.base import Number, Outcome
from slt_core.labs.chaining import rule_marks as marks
from slt_core.labs.chaining import text as words
from slt_core.labs.drawing import plane, strokes, text, texts
from slt_core.theory.chaining.generic import UNEVEN_CELLS, CellPriors, first_luck, uneven_class
from slt_core.theory.chaining.half_planes import HalfPlane, SeenClass
from slt_core.theory.covering import entropy_area

_GROUPS = ("A", "B", "C")
_OPACITIES = (0.5, 0.32, 0.16)
_MOST_CELLS, _WIDE_ENOUGH, _TOSSES = 20, 0.12, 200


def _cells(priors: CellPriors, level: int, middle: float, height: float) -> list[Layer]:
    """Returns one level's row of cells, each as wide as its weight."""
    counts, weights = priors.cells[:, level], priors.weights[:, level]
    edges = np.append(0, (counts * weights).cumsum())
    up = middle + height * floats([-0.42, -0.42, 0.42, 0.42])
    layers: list[Layer] = []
    for count, left, right in zip(counts, edges[:-1], edges[1:], strict=True):
        cuts = np.linspace(left, right, count + 1 if count <= _MOST_CELLS else 2)
        across = np.column_stack([cuts[:-1], cuts[1:], cuts[1:], cuts[:-1]])
        outline = strokes(across[:, [0, 1, 2, 3, 0]], up[[0, 1, 2, 3, 0]])
        layers += [
            Shapes(*strokes(across, up), _OPACITIES[level] / 1.5, colour="bayes"),
            Curve(*outline, width=1, colour="bayes"),
        ]
        if count > _MOST_CELLS and right - left > 2 * _WIDE_ENOUGH:
            layers.append(text((left + right) / 2, middle, f"{count:,} cells", size=12))
    return layers


def _costs_chart(priors: CellPriors, names: Sequence[str], key: str, top: float) -> Chart:
    """Returns the main picture: the cells of each level, and above them each group's cost."""
    levels, height = priors.cells.shape[1], top / 9
    rows = -height * (np.arange(levels) + 0.7)
    edges = np.append(0, (priors.cells * priors.weights)[:, 0].cumsum())
    middles, halves = (edges[:-1] + edges[1:]) / 2, np.minimum(0.42 * np.diff(edges), 0.13)
    across = middles[:, None] + halves[:, None] * [-1, 1, 1, -1]
    wide, tops = np.diff(edges) > _WIDE_ENOUGH, priors.terms.cumsum(axis=1)
    layers: list[Layer] = []
    for level, (term, high) in enumerate(zip(priors.terms.T, tops.T, strict=True)):
        up = np.column_stack([high - term, high - term, high, high])
        roomy = wide & (term > top / 22)
        labels = [f"level {level + 1}"] * int(roomy.sum())
        layers += [
            Shapes(*strokes(across, up), _OPACITIES[level], colour="risk", measure="term"),
            texts(middles[roomy], (high - term / 2)[roomy], labels, size=12),
            *_cells(priors, level, rows[level], height),
        ]
    costs = [f"{name}: {cost:.2f}" for name, cost in zip(names, priors.costs, strict=True)]
    named = (np.diff(edges) > 1.8 * _WIDE_ENOUGH) & (priors.cells[:, 0] == 1)
    weights = [f"π = {weight:.2f}" for weight in priors.weights[named, 0]]
    layers += [
        texts(middles[named], rows[0], weights, size=12),
        Guide(priors.even_cost, vertical=False, dashed=True, colour=4, name="even"),
        texts(middles.clip(0.1, 0.9), 0.95 * top, costs, "risk", bold=True),
        Handles(key, edges[1:-1], np.full(len(edges) - 2, rows[0]), "x"),
    ]
    ticks = [(float(row), f"level {j}") for j, row in enumerate(rows, 1)]
    ticks += [(float(cost), f"{cost:g}") for cost in np.arange(0, top, 0.5)]
    scales = (
        Scale("the cells of each level, as wide as their weights π", (-0.01, 1.01)),
        Scale(
            "cost: a ceiling on luck",
            (rows[-1] - 0.6 * height, top),
            ticks=tuple(ticks),
        ),
    )
    return Chart(*scales, tuple(layers), words.COSTS)


def _numbers(priors: CellPriors) -> tuple[Number, Number]:
    return (
        Number("functional", priors.costs.max(), "the largest cost", "risk"),
        Number("even", priors.even_cost, "with even weights (Dudley)", 4),
    )


def _rules_chart() -> Chart:
    """Returns the uneven class, with a row for each rule and a space between the groups."""
    sizes = UNEVEN_CELLS[:, -1]
    rows = np.insert(0.15 + floats(uneven_class()), sizes.cumsum()[:-1], np.nan, axis=0)
    middles = len(rows) - (sizes.cumsum() - sizes / 2 + np.arange(len(sizes)))
    ends = (0.15, "−1"), (1.15, "+1")
    extent = 0, rows.shape[1], 0, len(rows)
    layer = Heat(
        rows[::-1], extent, (0, 1.15), ends=ends, readings=2 * rows[::-1] - 1.3, name="label"
    )
    groups = Scale("rules", extent[2:], ticks=tuple(zip(middles, _GROUPS, strict=True)))
    return Chart(Scale("point", extent[:2]), groups, (layer,), "The 23 rules, one in each row")


def _luck_chart(priors: CellPriors, seed: int) -> Chart:
    """Returns the first level's ceilings, with a dot for each cell's luck in each toss."""
    luck, ceilings = first_luck(np.random.default_rng(seed), _TOSSES), priors.terms[:, 0]
    places, over = np.arange(len(_GROUPS), dtype=float), luck > ceilings
    x = places + np.linspace(-0.33, 0.33, _TOSSES)[:, None]
    across = places[:, None] + 0.4 * floats([-1, 1, 1, -1])
    shares = [f"{share:.0%} ≤ π" for share in over.mean(axis=0)]
    layers = (
        Shapes(*strokes(across, ceilings[:, None] * [0, 0, 1, 1]), _OPACITIES[0], colour="risk"),
        Dots(x[~over], luck[~over], 3, opacity=0.6, name="a toss"),
        Dots(x[over], luck[over], 6, colour="error", name="over its ceiling"),
        texts(places, 1.42, shares, "error", 12),
    )
    groups = Scale("", (-0.5, len(places) - 0.5), ticks=tuple(zip(places, _GROUPS, strict=True)))
    return Chart(groups, Scale("luck", (0, 1.55)), layers, "Level 1 against real signs")


def uneven_outcome(dividers: tuple[float, float], seed: int) -> Outcome:
    priors = CellPriors.shared(UNEVEN_CELLS, np.diff([0, *dividers, 1]))
    top = max(1.8, 1.15 * priors.costs.max())
    charts = (
        _costs_chart(priors, _GROUPS, "dividers", top),
        _luck_chart(priors, seed),
        _rules_chart(),
    )
    return Outcome(charts, _numbers(priors), words.uneven_reading(priors, _GROUPS))


def half_planes_outcome(
    seen: SeenClass, rule: HalfPlane, grips: tuple[float, float], extra: float
) -> Outcome:
    priors = CellPriors.favouring_one(seen.partitions, extra)
    cells, patterns = seen.partitions[0], seen.patterns
    near = np.flatnonzero(cells == cells[seen.pattern_of(rule)])
    layers = (
        marks.thin_lines(patterns, near, "its cell"),
        marks.points(patterns.xy),
        *marks.your_rule(rule, grips),
    )
    charts = (
        _costs_chart(priors, ("your rule", "far rules"), "bet", 4.0),
        plane("Your cell on level 1", layers),
    )
    scaled = seen.rademacher * math.sqrt(patterns.n)
    numbers = (
        Number("yours", priors.costs[0], "the cost of your rule", "risk"),
        *_numbers(priors),
        Number("integral", entropy_area(seen.sizes, 0).item()),
        Number("scaled_average", scaled),
        Number("scaled_rademacher", scaled / 2),  # for the values 0 and 1, as saved lessons read it
    )
    return Outcome(charts, numbers, words.favoured_reading(priors))
