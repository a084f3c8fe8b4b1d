"""This module draws the view `chaining/ghost`: each rule's terms, the points, and the gaps."""

from dataclasses import replace

import numpy as np

from slt_core.common.arrays import Floats, Ints, floats, ints
from slt_core.common.formatting import counted, format_number
from slt_core.data.points import Points
from slt_core.figure import Chart, Colour, Curve, Dots, Guide, Handles, Layer, Scale, Shapes
from slt_core.labs.chaining import rule_marks as marks
from slt_core.labs.drawing import CLASS_NAMES, board, buttons, plane, strokes, text, texts
from slt_core.labs.draws import Tally, draws_chart
from slt_core.theory.chaining.double_sample import DoubleSample
from slt_core.theory.chaining.half_planes import positive_part
from slt_core.theory.covering import Patterns

MOST_ROWS, MOST_COLUMNS = 14, 10
_BAR, _ZERO = 3.2, -17.6
"""A gap of 1 is a bar this many rows high, and the bars stand at this height."""
_TERMS: tuple[tuple[int, str, Colour, str], ...] = (
    (1, "+1", "holdout", "errs on the ghost only"),
    (-1, "−1", "muted", "errs on the point only"),
)


def _columns(gaps: Floats) -> Ints:
    """Returns the patterns to show. They stay put, except to make room for the largest gap."""
    shown = ints(np.linspace(0, len(gaps) - 1, min(len(gaps), MOST_COLUMNS)).round())
    shown[abs(shown - gaps.argmax()).argmin()] = gaps.argmax()
    return shown


def followed_rule(gaps: Floats, column: int | None) -> int:
    """Returns the pattern in the column that the user chose, or else that with the largest gap."""
    shown = _columns(gaps)
    return int(gaps.argmax() if column is None or column >= len(shown) else shown[column])


def _boxes(x: Floats, low: Floats, high: Floats, half: float) -> tuple[Floats, Floats]:
    across = x[:, None] + half * floats([-1, 1, 1, -1])
    return strokes(across, np.column_stack([low, low, high, high]))


def _gap_bars(gaps: Floats, n: int, bound: float) -> list[Layer]:
    """Returns a bar for each gap, over the sum of its column of n terms."""
    x, largest = np.arange(len(gaps), dtype=float), gaps == gaps.max()
    low, high = np.full(len(gaps), _ZERO), _ZERO + _BAR * gaps.clip(0)
    layers: list[Layer] = [
        Shapes(*_boxes(x[own], low[own], high[own], 0.36), opacity, colour="risk")
        for own, opacity in ((~largest, 0.3), (largest, 0.9))
    ]
    ends, values = [-0.5, len(gaps) - 0.5], [format_number(round(n * gap)) for gap in gaps]
    layers += [
        Curve(*strokes(ends, _ZERO), width=1, colour="muted"),
        texts(x, _ZERO - 0.6, values, "risk", 11),
        text(-0.7, _ZERO - 0.6, "sum = n·gap", "risk", 12, bold=True, align="right"),
    ]
    if bound <= 1:
        layers += [
            Curve(*strokes(ends, _ZERO + _BAR * bound), dashed=True, colour="bayes"),
            text(-0.7, _ZERO + _BAR * bound, "bound", "bayes", 12, bold=True, align="right"),
        ]
    return layers


def terms_chart(double: DoubleSample, signs: Floats, bound: float, rule: int) -> Chart:
    """Returns the main picture, which has a row for each pair and a column for each rule."""
    gaps, count = double.gaps(signs), min(len(signs), MOST_ROWS)
    shown, rows = _columns(gaps), -np.arange(count, dtype=float)
    terms = (double.terms[shown] * signs)[:, :count]
    places, names = floats(range(len(shown))), [str(k + 1) for k in shown]
    stripe = _boxes(places[shown == rule], floats([_ZERO - 1.1]), floats([0.5]), 0.5)
    layers: list[Layer] = [Shapes(*stripe, 0.12, colour="risk")]
    if len(gaps) < 100:
        layers += buttons("column", places, 1.15, names, shown == rule)
    else:  # buttons with longer numbers would overlap
        heads = texts(places, 1.15, names, "risk", 11, bold=True)
        layers += [heads, Handles("column", heads.x, heads.y, "")]
    for value, word, colour, name in _TERMS:
        x, row = (floats(each) for each in np.nonzero(terms == value))
        layers += [
            Shapes(*_boxes(x, -row - 0.45, 0.45 - row, 0.45), 0.22, colour=colour, name=name),
            texts(x, -row, [word] * len(x), colour, 12),
        ]
    x, row = (floats(each) for each in np.nonzero(terms == 0))
    layers += [
        texts(x, -row, ["0"] * len(x), "muted", 11),
        text(-0.7, 1.15, "rule", size=12, bold=True, align="right"),
        texts(-2.2, rows, [str(k + 1) for k in range(count)], "muted", 11, align="right"),
        text(-2.2, 1.15, "pair", "muted", 12, align="right"),
        *buttons("swaps", -1.3, rows, ["↔"] * count, signs[:count] < 0, "bayes"),
        *_gap_bars(gaps[shown], len(signs), bound),
    ]
    title = "The list S: every rule's term for every pair"
    if count < len(signs) or len(shown) < len(gaps):
        title = f"{len(shown)} of the {len(gaps):,} rules, on {count} of the {len(signs)} pairs"
    return board(title, layers, (-3.4, MOST_COLUMNS - 0.4), (_ZERO - 1.2, 1.8))


def points_chart(points: Points, patterns: Patterns, signs: Floats, rule: int) -> Chart:
    """Returns the points and ghosts after the swaps, with one rule and its errors."""
    is_ghost = (np.arange(len(points)) % 2 == 1) ^ (signs < 0).repeat(2)
    weights = patterns.weights([rule])[0]
    layers: list[Layer] = [
        marks.shaded([positive_part(side * weights)], label) for label, side in enumerate((-1, 1))
    ]
    lines = marks.thin_lines(patterns, np.arange(len(patterns)), "S")
    layers += [lines, marks.line(weights, "risk", "")]
    for label, name in enumerate(CLASS_NAMES):
        x, y = points.xy[(points.labels == label) & ~is_ghost].T
        layers.append(Dots(x, y, 8, "point", colour=label, name=name))
    for label in range(len(CLASS_NAMES)):
        x, y = points.xy[(points.labels == label) & is_ghost].T
        layers.append(Dots(x, y, 10, "hollow", colour=label, name="ghost"))
    wrong = patterns.values[rule] != points.labels
    x, y = points.xy[wrong].T
    layers.append(Dots(x, y, 15, "circle", colour="error", name="error"))
    errors = (
        counted(int((wrong & is_ghost).sum()), "ghost"),
        counted(int((wrong & ~is_ghost).sum()), "point"),
    )
    return plane(f"Rule {rule + 1} errs: {', '.join(errors)}", layers)


def gaps_chart(tally: Tally, pairs: int, as_drawn: float, bound: float) -> Chart:
    edges = (np.arange(pairs + 2) - 0.5) / pairs
    guides = (
        Guide(as_drawn, colour="error" if as_drawn > bound else "ink", name="no swaps"),
        Guide(bound, dashed=True, colour="bayes", name="bound"),
    )
    scale = Scale("largest gap", (edges[0], max(edges[-1], 1.05 * bound)))
    chart = draws_chart("Under random swaps", scale, edges, [tally], guides)
    named = (
        replace(each, name="mean, below") if each.measure == "mean" else each
        for each in chart.layers
    )
    return replace(chart, layers=tuple(named))
