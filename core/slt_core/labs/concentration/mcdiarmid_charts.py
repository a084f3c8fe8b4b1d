"""This module draws the view `concentration/mcdiarmid`: a sample to change, and its largest gap."""

from dataclasses import replace

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import format_number
from slt_core.figure import Band, Chart, Curve, Dots, Guide, Handles, Layer, Scale, round_step
from slt_core.labs.drawing import CLASS_NAMES, arrows, dot, knob, text, texts
from slt_core.labs.draws import Tally, above_bars, draws_chart, with_layers
from slt_core.theory import cuts
from slt_core.theory.concentration.largest_gap import NOISE, widest_place
from slt_core.theory.cuts import Samples

MOST_HANDLES = 30
LABEL_ROWS = floats([-0.17, -0.07])
"""The heights at which the points with the labels −1 and +1 lie, under the curves."""
_TAG = -0.27
_ACROSS = (-1.04, 1.04)


def sample_chart(drawn: Floats, present: Floats, changed: int | None) -> Chart:
    """Each sample has a row of places and a row of labels. They differ in the `changed` point."""
    before, after = (Samples.in_order(each[:1], each[1:]) for each in (drawn, present))
    thetas, (theta, error, risk) = np.linspace(-1, 1, 81), widest_place(after)
    x, rows = present[0], LABEL_ROWS[(present[1] > 0) * 1]
    layers: list[Layer] = [
        Curve(thetas, cuts.true_risk(NOISE, thetas), width=3, colour="bayes", name="true"),
        Curve(*after.staircase(), name="training"),
    ]
    if changed is not None:
        origin = floats([drawn[0, changed], LABEL_ROWS[int(drawn[1, changed] > 0)]])
        layers.insert(0, Curve(*before.staircase(), colour="bound", name="before"))
        layers += [
            Dots(origin[:1], origin[1:], 9, "circle", colour="muted"),
            arrows(origin, [x[changed], rows[changed]], "muted", width=1.2),
        ]
    own = changed or 0
    layers += [
        arrows([theta, error], [theta, risk], "risk", width=3),
        text(np.clip(theta, -0.96, 0.96), min(error, risk) - 0.03, "Z", "risk", 16, bold=True),
        arrows([x[own], _TAG], [x[own], rows[own] - 0.025], width=1.6),
        text(np.clip(x[own], -0.75, 0.75), _TAG, "your point", size=12, bold=True, box="solid"),
        *(
            Dots(x[rows == row], rows[rows == row], 9 if len(x) < 80 else 5, "point", colour=label)
            for label, row in enumerate(LABEL_ROWS)
        ),
        Handles("changed", x[:MOST_HANDLES], rows[:MOST_HANDLES], step=0.06),
    ]
    named = zip(LABEL_ROWS.tolist(), (f"label {name}" for name in CLASS_NAMES), strict=True)
    ticks = (*named, *((k / 5, f"{k / 5:g}") for k in range(6)))
    top = min(max(0.65, np.ceil((before.errors().max() + 1 / len(x)) * 10) / 10), 1.0) + 0.02
    scales = (
        Scale("cut θ, and the points' places", _ACROSS),
        Scale("risk", (_TAG - 0.04, top), ticks=ticks),
    )
    return Chart(*scales, tuple(layers), "The largest gap Z on this sample")


def reach_chart(
    places: Floats, gaps: Floats, drawn: float, n: int, now: Floats, forecast: float | None
) -> Chart:
    """Returns Z for each place and label of one point. `now` holds its place, and the present Z.

    The `forecast` is the mean of Z over that point. Dependent points have none.
    """
    sides = floats([-1, 1])
    ends = drawn + sides / n
    layers: list[Layer] = [
        Band(sides, np.full(2, ends[0]), np.full(2, ends[1]), colour="risk"),
        *(
            Curve(places, values, label == 1, colour=label, name=f"if labelled {name}")
            for label, (values, name) in enumerate(zip(gaps, CLASS_NAMES, strict=True))
        ),
        texts(0, drawn + sides * 1.3 / n, ["limit: 1/n lower", "limit: 1/n higher"], "risk", 12),
    ]
    if forecast is not None:
        layers += [
            Curve(sides, np.full(2, forecast), "dotted", name="forecast"),
            arrows([now[0], forecast], now, width=1.6),
        ]
    layers.append(dot(now[0], now[1], "risk", "now"))
    ticks = tuple((z, format_number(round(z, 3))) for z in (*ends.tolist(), drawn))
    up = Scale("Z", (drawn - 1.6 / n, drawn + 1.6 / n), ticks=ticks)
    across = Scale("place of your point", _ACROSS)
    note = "The forecast is the mean of Z over the places and labels that your point could have."
    return Chart(across, up, tuple(layers), "Z, wherever your point goes", note=note)


def gaps_chart(tally: Tally, simulated: Floats | None, n: int, t: float) -> Chart:
    """Returns the user's draws of Z before the simulated law, whose tail is red."""
    if simulated is None:
        edges = np.linspace(0, 2.2 / np.sqrt(n), 21)
        return draws_chart("Z over many samples", Scale("Z"), edges, [tally])
    mean = float(simulated.mean())
    excess = simulated - mean
    low, high = float(excess.min()), min(max(float(excess.max()), 0.3), 8 * float(excess.std()))
    width = (high - low) / 20
    # One edge is where the tail begins, so that no bar is partly in it.
    edges = np.arange(-1, 22) * width + low + (t - low) % width
    law = np.histogram(excess.clip(edges[0], edges[-1]), edges)[0] / len(excess)
    left, right = low - width, max(high, t) + width
    step = round_step((right - left) / 6)
    marks = (step * np.arange(np.ceil(left / step), right / step)).round(9).tolist()
    scale = Scale("Z − E Z", (left, right), ticks=tuple((z, format_number(z)) for z in marks))
    centred = replace(tally, values=tally.values - mean, latest=tally.latest - mean)
    tail = "", edges[:-1] > t - width / 2
    chart = draws_chart("Z over many samples", scale, edges, [centred], law=law, marked=tail)
    return with_layers(
        chart, Guide(t, dashed=True, colour="error"), knob("t", t, above_bars(chart, 0.7))
    )
