"""This module draws the views of Chernoff's method and of sub-Gaussian variables."""

import numpy as np

from slt_core.common.arrays import Floats, Ints, floats
from slt_core.common.formatting import format_number
from slt_core.figure import Band, Chart, Curve, Dots, Guide, Handles, Layer, Scale
from slt_core.labs.concentration.binomial_charts import edges_of
from slt_core.labs.drawing import bars, knob, strokes, text, texts

_TALLEST = 3.0
_OUTLIER_PLACE = 1.4
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def exponential_chart(counts: Ints, cutoff: float, slope: float) -> Chart:
    """Returns the step of the tail under the exponential, whose knob is one count to its right."""
    left, right = counts[0] - 0.5, max(counts[-1] + 0.5, cutoff + 1.5)
    xs = np.sort(np.append(np.linspace(left, right, 160), [cutoff, cutoff + 1e-9]))
    heights, step = np.exp(np.minimum(slope * (cutoff - xs), 3)), floats(xs <= cutoff)
    at_counts = np.exp(np.minimum(slope * (cutoff - counts), 3))
    layers = (
        Band(xs, step, heights, colour="risk", name="what the bound gives away"),
        Curve(xs, step, width=3, colour="error", name="step"),
        Curve(xs, heights, width=3, colour="risk", name="exponential"),
        Dots(floats(counts), at_counts, 7 if len(counts) < 50 else 0.1, colour="risk"),
        text(cutoff, 1.14, " k", "error", 15, bold=True, align="left"),
        knob("bend", cutoff + 1, float(np.exp(-slope)), "y", 0.02),
    )
    scales = Scale("errors S", (left, right)), Scale("weight", (0, _TALLEST))
    return Chart(*scales, layers, "An exponential above the step")


def products_chart(counts: Ints, weighted: Floats, in_tail: Floats) -> Chart:
    edges = edges_of(counts)
    layers = bars(edges, weighted, "risk", "exponential"), bars(edges, in_tail, "error", "step")
    scale = Scale("errors S", (edges[0], edges[-1]))
    return Chart(scale, Scale("product"), layers, "Chance × weight")


def slopes_chart(slopes: Floats, bounds: Floats, looser: Floats, exact: float) -> Chart:
    """The last of the slopes is the lab's own."""
    low = max(exact / 2, 1e-300)
    layers = (
        Curve(slopes[:-1], looser[:-1], colour=0, name="with λ²/8"),
        Curve(slopes[:-1], bounds[:-1], width=2.6, colour="risk", name="bound"),
        Guide(exact, vertical=False, colour="error", name="exact"),
        knob("slope", slopes[-1], float(np.clip(bounds[-1], low, 2))),
    )
    scales = Scale("slope λ", (0, slopes[-2])), Scale("chance", (low, 2), log=True)
    return Chart(*scales, layers, "The bound for each λ")


def variable_chart(values: Floats, chances: Floats, slope: float | None) -> Chart:
    """Returns a bar to drag for each value in [0, 1]. A value beyond them is drawn nearer.

    With a slope, each bar has beside it its term in the mean of the exponential.
    """
    places, inside = np.minimum(values, _OUTLIER_PLACE), values <= 1
    edges = (places[:, None] + [-0.05, 0.05]).ravel()
    heights = np.column_stack([chances, 0 * chances])
    layers = [
        bars(edges, heights.ravel()[:-1], "bound", "chance of each value"),
        *(() if slope is None else _terms(places, values, chances, slope)),
        Curve(*strokes(values @ chances, [0, 1]), True, colour="bayes", name="mean μ"),
        Handles("chances", places[inside], chances[inside], "y", 0.02),
    ]
    if not inside.all():
        layers.append(bars(edges[-2:], chances[-1:], "error", "outlier, not to scale"))
    ticks = tuple((float(x), f"{value:g}") for x, value in zip(places, values, strict=True))
    across = Scale("value of X", (-0.15, 1.25 * places[-1]), ticks=ticks)  # room for “↑ 2.24”
    return Chart(across, Scale("chance", (-0.02, 1.13)), tuple(layers), "The law of X")


def _terms(places: Floats, values: Floats, chances: Floats, slope: float) -> list[Layer]:
    """Returns the thin bars, the logarithm of whose sum is ψ. Those cut short show their height."""
    terms = chances * np.exp(slope * (values - values @ chances))
    beside, tall = (places[:, None] + [0.055, 0.115]).ravel(), terms > 1.02
    tops = np.column_stack([terms.clip(max=1.02), 0 * terms]).ravel()[:-1]
    psi = format_number(round(np.log(terms.sum()), 9))
    summary = f"At λ = {format_number(slope)}, ψ = ln(sum of the thin bars) = {psi}"
    return [
        bars(beside, tops, "risk", "chance × exp(λ(X − μ))"),
        text(places[-1] / 2, 1.08, summary, "risk", 12, box="tint"),
        texts(places[tall] + 0.085, 0.99, [*map(_badge, terms[tall])], "risk", box="solid"),
    ]


def _badge(height: float) -> str:
    if height < 1e4:
        return f"↑ {format_number(height)}"
    digit, power = f"{height:.0e}".split("e")
    return f"↑ {digit}×10{str(int(power)).translate(_RAISED)}"


def log_moment_chart(slopes: Floats, psi: Floats, slope: float) -> Chart:
    layers = (
        Curve(slopes, slopes**2 / 8, width=2.6, colour=0, name="λ²/8"),
        Curve(slopes, psi, width=2.6, colour="risk", name="ψ"),
        Guide(slope, dashed=True, colour="muted", measure="λ"),
        knob("tilt", slope, float(np.interp(slope, slopes, psi))),
    )
    ticks = tuple((x, format_number(x)) for x in np.linspace(slopes[0], slopes[-1], 5).tolist())
    across = Scale("slope λ", (slopes[0], slopes[-1]), ticks=ticks)
    scales = across, Scale("ψ(λ)", (0, max(slopes[-1] ** 2 / 8, float(psi.max()))))
    return Chart(*scales, layers, "ψ and the parabola")
