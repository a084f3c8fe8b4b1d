"""This module charts a kernel machine's coefficients as bars, and puts its terms into words."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from slt_core.charts.links import TRAINING
from slt_core.common.arrays import Ints
from slt_core.common.formatting import counted, format_number
from slt_core.figure import Bars, Chart, Dots, Guide, Layer, Link, Scale, round_step
from slt_core.learners import Fit
from slt_core.regions.terms import Terms

FORMULA = r"f(x) = \Sigma_i\, \alpha_i\, y_i\, k(x_i, x) + b"
_MOST_BARS = 400


@dataclass(frozen=True, eq=False)
class CoefficientBars:
    """This holds the chart of the coefficients, and the point that a click on each bar chooses."""

    chart: Chart
    points: Ints

    def point_at(self, x: float) -> int | None:
        """Bar number k, counted from 1, is centred on x = k."""
        bar = round(x) - 1
        return int(self.points[bar]) if 0 <= bar < len(self.points) else None


def coefficient_bars(terms: Terms, names: Mapping[int, str]) -> CoefficientBars:
    """Draws a bar for each point whose coefficient is not 0, class by class, the largest first.

    Where there are too many to draw, neighbours share the bar of the first of them.
    """
    alphas, labels = terms.alphas, terms.points.labels
    used = np.flatnonzero(alphas)
    order = used[np.lexsort((-alphas[used], labels[used]))]
    per_bar = max(math.ceil(len(order) / _MOST_BARS), 1)
    bar_of, leaders = np.full(len(alphas), -1), np.empty(0, np.int64)
    layers: list[Layer] = []
    for label in np.unique(labels[used]).tolist():
        own, first = order[labels[order] == label], len(leaders)
        bar_of[own] = first + np.arange(len(own)) // per_bar
        leaders = np.append(leaders, own[::per_bar])
        heights = alphas[own[::per_bar]]
        layers.append(
            Bars(
                first + 0.5 + np.arange(len(heights) + 1.0),
                np.zeros(len(heights)),
                heights,
                colour=label,
                measure=f"α, class {names[label]}",
                link=Link(TRAINING, bar_of, first),
            )
        )
    limit, largest = terms.score.limit, float(abs(alphas).max())
    ticks = None
    if limit is not None and limit <= 2 * largest:  # a far one would flatten the bars
        layers.append(Guide(limit, vertical=False, dashed=True, measure="limit C", colour="muted"))
        largest = max(largest, limit)
        ticks = (
            (0, "0"),
            (limit / 2, format_number(limit / 2)),
            (limit, f"C = {format_number(limit)}"),
        )
    if terms.chosen is not None and bar_of[terms.chosen] >= 0:
        x, height = bar_of[[terms.chosen]] + 1.0, alphas[[terms.chosen]]
        layers.append(Dots(x, height, 12, measure="chosen point", colour="risk"))
    step = round_step((largest or 1) / 10)  # round limits keep the axes still under a drag
    low, high = step * math.floor(alphas.min() / step), step * math.floor(largest / step + 1.001)
    across = Scale("", (0.5, max(len(leaders), 1) + 0.5), ticks=())
    up = Scale("coefficient α", (min(low, 0), high), ticks=ticks)
    each = "point" if per_bar == 1 else f"{per_bar} points"
    note = f"There is a bar for every {each} with α ≠ 0, in the colour of the class."
    chart = Chart(across, up, tuple(layers), note=note)
    return CoefficientBars(chart, leaders)


def score_titles(fit: Fit, names: Mapping[int, str]) -> list[str]:
    """Names each of the fit's kernel sums by the classes that it sets against each other."""
    named = [names[label] for label in fit.classes.tolist()]
    return [
        f"{named[each.positive]} against "
        + ("the rest" if each.negative is None else named[each.negative])
        for each in fit.kernel_sums
    ]


def describe_terms(terms: Terms, names: Mapping[int, str]) -> str:
    """Explains the formula or, once a point is chosen, that point's own term."""
    if terms.chosen is not None:
        return _describe_term(terms, terms.chosen, names)
    used, count = np.count_nonzero(terms.alphas), len(terms.score.weights)
    kind = "" if terms.score.limit is None else " (support vectors)"
    return (
        "Each point adds one term to the score f: its coefficient α, times its label y (+1 or −1), "
        f"times its similarity k to x. Here {used:,} of {counted(count, 'point')} "
        f"{'has' if used == 1 else 'have'} α ≠ 0{kind}, and the offset b is "
        f"{format_number(terms.score.offset)}. Click a bar or a point to see its term."
    )


def _describe_term(terms: Terms, point: int, names: Mapping[int, str]) -> str:
    alpha, weight = float(terms.alphas[point]), float(terms.weights[point])
    label = int(terms.points.labels[point])
    subject = f"Point {point + 1:,}, of class {names[label]},"
    if not alpha:
        return f"{subject} has α = 0, so it adds nothing to f. Only the points with a bar do."
    sign = "+1" if label == terms.positive else "−1"
    favoured = terms.positive if weight > 0 else terms.negative
    push = (
        f"away from class {names[terms.positive]}"
        if favoured is None
        else f"towards class {names[favoured]}"
    )
    text = (
        f"{subject} has α = {format_number(alpha)} and y = {sign}. "
        f"Its term, {format_number(weight)}·k, is shaded on the canvas: it pushes f {push} "
        "wherever x is similar to this point."
    )
    if alpha < 0:
        return f"{text} Its α is negative because f overshoots its label there."
    if alpha == terms.score.limit:
        return f"{text} The penalty C keeps its α from growing further."
    return text
