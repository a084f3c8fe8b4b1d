"""This module runs the view `local_rademacher/peeling`, in which the user peels off shells."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.figure import Chart, Colour, Curve, Dots, Guide, Layer, Scale, Shapes
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.drawing import knob, strokes
from slt_core.labs.draws import Tally, draw_stream, draws_chart, measured_draws
from slt_core.labs.inputs import distribution_of
from slt_core.labs.local_rademacher import text
from slt_core.labs.local_rademacher.charts import GAP, RISK
from slt_core.labs.recall import recalled
from slt_core.theory.local_rademacher.lines import LINES, sample_gaps, true_risks
from slt_core.theory.local_rademacher.peeling import ShellBounds, Shells

if TYPE_CHECKING:
    from slt_core.labs.local_rademacher.lab import LocalRademacherLab

_SAMPLES = 150
"""This many samples, apart from the user's draws, give the estimate of each mean."""


def _blocks(shells: Shells, low: Floats, high: Floats, colour: Colour, name: str) -> Shapes:
    across = shells.edges[:, [0, 1, 1, 0]] + 0.003 * floats([1, -1, -1, 1])
    corners = strokes(across, np.column_stack([low, low, high, high]))
    return Shapes(*corners, 0.22, colour=colour, name=name)


def _shells_chart(
    risks: Floats, gaps: Floats, shells: Shells, bounds: ShellBounds, whole: float, count: int
) -> Chart:
    """Returns the main picture: the gaps of one sample, and over each shell its bound."""
    means, tops = bounds.means, bounds.talagrand
    edge = 0.5 ** (count - 1)
    worst = [each[gaps[each].argmax()] for each in shells.members]
    x, z, over = risks[worst], gaps[worst], gaps[worst] > tops
    layers: list[Layer] = [
        _blocks(shells, 0 * means, means, "bayes", "E Z"),
        _blocks(shells, means, means + bounds.variance_terms, "holdout", "variance term"),
        Dots(risks, gaps, 4, opacity=0.35, colour="muted", measure="a line"),
        Guide(whole, vertical=False, dashed=True, colour=4, name="unpeeled"),
        Curve(shells.edges[::-1].ravel(), tops[::-1].repeat(2), width=2.4, name="bound"),
        Dots(x, z, 10, colour="risk", name="Z"),
        Dots(x[over], z[over], 16, "circle", colour="error", measure="over its bound"),
        Curve(floats([edge, edge]), floats([0, -0.35 * whole]), "dotted", colour="risk"),
        knob("peel", edge, -0.35 * whole),
    ]
    up = Scale(GAP, (-0.45 * whole, 1.35 * whole))
    ticks = (0.0, "0"), (0.125, "⅛"), (0.25, "¼"), (0.5, "½"), (1.0, "1")
    return Chart(
        replace(RISK, ticks=ticks), up, tuple(layers), f"{len(LINES):,} lines, in shells by risk"
    )


def _variances_chart(shells: Shells) -> Chart:
    risks = np.linspace(0, 1, 101)
    layers = (
        _blocks(shells, 0 * shells.variances, shells.variances, "holdout", "v"),
        Curve(risks, risks * (1 - risks), name="R(1 − R)"),
    )
    return Chart(RISK, Scale("variance", (0, 0.27)), layers, "Good lines vary less")


def _innermost_chart(tally: Tally, bounds: ShellBounds) -> Chart:
    talagrand, mcdiarmid = bounds.talagrand[-1], bounds.mcdiarmid[-1]
    guides = (
        Guide(talagrand, name="bound"),
        Guide(mcdiarmid, dashed=True, colour="muted", name="McDiarmid"),
    )
    edges = 1.1 * max(talagrand, mcdiarmid) * np.linspace(-0.2, 1, 31)
    scale = Scale("largest gap Z", (edges[0], edges[-1]))
    chart = draws_chart("The shell of the best lines", scale, edges, [tally], guides)
    named = (
        replace(each, name="mean, below") if each.measure == "mean" else each
        for each in chart.layers
    )
    return replace(chart, layers=tuple(named))


def outcomes(lab: LocalRademacherLab, context: Context) -> Iterator[Outcome]:
    generator, n = distribution_of(lab.data, context), lab.n
    risks, key = true_risks(generator), ("peeling", generator, n, lab.seed)
    simulated = recalled(key, lambda: sample_gaps(generator, n, lab.seed, _SAMPLES))
    shells = Shells.of(risks, lab.shells)
    bounds = ShellBounds.of(shells, simulated, n, lab.delta)
    whole = ShellBounds.of(Shells.of(risks, 1), simulated, n, lab.delta).talagrand.item()
    if lab.no_variance:
        bounds = replace(bounds, variance_terms=0 * bounds.means)

    def gaps_of(streams: list[np.random.Generator]) -> Floats:
        return np.vstack([sample_gaps(generator, n, int(rng.integers(2**31))) for rng in streams])

    def measure(streams: list[np.random.Generator]) -> Floats:
        return shells.largest(gaps_of(streams))

    gaps = gaps_of([draw_stream(lab)])
    picture = _shells_chart(risks, gaps[0], shells, bounds, whole, lab.shells)
    for rows, progress in measured_draws(lab, (key, lab.shells), measure, context, 40):
        tally = Tally("", rows[:, -1], shells.largest(gaps)[0, -1])
        failures = int((rows > bounds.talagrand).any(axis=1).sum())
        misses, share = (
            failures / len(rows) if len(rows) else None,
            f"{failures:,} of {len(rows):,}",
        )
        numbers = (
            Number("unpeeled", whole, "bound with no peeling", 4),
            Number("shell_bound", bounds.talagrand[-1], "for the best lines"),
            Number("misses", misses, "draws over a bound", "error", share if len(rows) else ""),
            Number("shell_mean", bounds.means[-1], meaning="mean largest gap of the best lines"),
            Number("shell_variance", shells.variances[-1], meaning="variance of the best lines"),
            Number("mcdiarmid", bounds.mcdiarmid[-1], meaning="McDiarmid's bound for them"),
        )
        reading = text.peeling_reading(shells, bounds, whole, no_variance=lab.no_variance)
        yield Outcome(
            (picture, _variances_chart(shells), _innermost_chart(tally, bounds)),
            numbers,
            reading,
            progress=progress,
        )
