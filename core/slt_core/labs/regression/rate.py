"""This module draws the view `regression/rate`, in which the user chooses how fast bins narrow."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import counted, format_number
from slt_core.figure import Chart, Curve, Dots, Scale
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.drawing import knob, strokes
from slt_core.labs.inputs import batches
from slt_core.labs.recall import resumed
from slt_core.labs.regression import text
from slt_core.labs.regression.charts import target_chart
from slt_core.theory.regression import errors
from slt_core.theory.regression.smoothers import regressogram
from slt_core.theory.regression.target import TargetFunction

if TYPE_CHECKING:
    from slt_core.labs.regression.lab import RegressionLab

_SIZES, _TRIALS = floats(2 ** np.arange(5, 16)), 100
_MOST_DOTS, _MOST_WALLS, _MOST_STEPS = 1000, 20, 500
"""Any more points, walls between bins or steps of the fit could not be told apart."""


def _fit_chart(target: TargetFunction, x: Floats, y: Floats, bins: int) -> Chart:
    n, edges = len(x), np.linspace(0, 1, min(bins, _MOST_STEPS) + 1)
    steps = regressogram(x, y, (edges[:-1] + edges[1:]) / 2, bins)
    walls = strokes((edges if bins <= _MOST_WALLS else edges[[0, -1]])[:, None], [-1.5, 1.5])
    return target_chart(
        target,
        f"{n:,} points in {counted(bins, 'bin')}",
        Curve(*walls, width=1, opacity=0.25, colour="muted", measure="bin's edge"),
        Dots(x[:_MOST_DOTS], y[:_MOST_DOTS], 6 if n < 300 else 3, opacity=0.7, colour="muted"),
        Curve(edges.repeat(2)[1:-1], steps.repeat(2), width=2.6, colour="risk", name="fit"),
    )


def _exponent_chart(exponent: float) -> Chart:
    corners = floats([0, 1 / 3, 1])
    slopes = errors.promised_slope(corners)
    layers = (
        Curve(corners[:2], slopes[:2], width=2.6, colour=0, name="bins too wide"),
        Curve(corners[1:], slopes[1:], width=2.6, colour=4, name="too empty"),
        knob("exponent", exponent, errors.promised_slope(exponent).item()),
    )
    scales = Scale("exponent γ", (-0.05, 1.05)), Scale("bound's slope", (-0.8, 0.1))
    return Chart(*scales, layers, "Which γ is fastest?")


def _mean_errors(
    target: TargetFunction, bins: Floats, seed: int, context: Context
) -> Iterator[tuple[Floats, float]]:
    found: list[Floats] = []
    for rng, count in batches(_TRIALS, 2, 10, seed, context):
        found += [errors.regressogram_errors(target, rng, _SIZES, bins) for _ in range(count)]
        yield np.mean(found, axis=0), len(found) / _TRIALS


def outcomes(lab: RegressionLab, context: Context) -> Iterator[Outcome]:
    target, n = lab.target, max(lab.size, int(_SIZES[0]))
    bins, shown_bins = (errors.bins_for(each, lab.factor, lab.exponent) for each in (_SIZES, [n]))
    bounds, promised = target.regressogram_bound(bins, _SIZES), errors.promised_slope(lab.exponent)
    (x, y), count = target.draw(np.random.default_rng(lab.seed), n), int(shown_bins[0])
    picture, tent = _fit_chart(target, x, y, count), _exponent_chart(lab.exponent)
    error = errors.regressogram_error(target, x, y, count)
    bound = target.regressogram_bound(shown_bins, floats([n])).item()
    of_the_picture = (
        Number("fit_error", error, "error of this fit", "risk"),
        Number("fit_bound", bound, f"bound at n = {n:,}", "muted"),
    )
    reading = text.rate_reading(lab.exponent, n / count)
    stages = _mean_errors(target, bins, lab.seed, context)
    for means, progress in resumed(("rate", target, bins.tobytes(), lab.seed), stages):
        slope = errors.measured_slope(_SIZES[4:], means[4:])
        layers = (
            Curve(_SIZES, bounds, width=2.6, dashed=True, colour="muted", name="bound"),
            Dots(_SIZES, means, 8, colour="risk", name="measured"),
            knob("size", n, max(float(np.interp(n, _SIZES, means)), 1e-12)),
        )
        scales = Scale("points n", log=True), Scale("error", log=True)
        largest = f"at n = {format_number(_SIZES[-1])}"
        numbers = (
            *of_the_picture,
            Number("slope", slope, "measured slope", "risk"),
            Number("promised_slope", promised.item(), "slope of the bound", "muted"),
            Number("error", means[-1], colour="risk", meaning=f"error {largest}"),
            Number("regressogram", bounds[-1], colour="muted", meaning=f"bound {largest}"),
            Number("bins", bins[-1], meaning="bins at the largest n"),
        )
        charts = picture, Chart(*scales, layers, "Mean error as n grows"), tent
        yield Outcome(charts, numbers, reading, progress=progress)
