"""This module draws the view `dimension/descent`, in which the error peaks and falls again."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import counted
from slt_core.figure import Chart, Colour, Curve, Dots, Guide, Handles, Layer, Scale
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.dimension import text
from slt_core.labs.drawing import knob
from slt_core.labs.inputs import batches
from slt_core.labs.recall import recalled, resumed
from slt_core.theory.dimension.interpolation import GRID, TRUTH, WaveSample, squared_error

if TYPE_CHECKING:
    from slt_core.labs.dimension.lab import DimensionLab

POINTS, MOST_WAVES, HIGHEST = 12, 500, 2.0
_COUNTS = (*range(1, 17), 18, 20, 24, 30, 40, 60, 100, 200, MOST_WAVES)
_SAMPLES, _PENALTY = 60, 0.3
_ACROSS = Scale("features p", (0.85, 1.2 * MOST_WAVES), log=True)


def _fit_chart(sample: WaveSample, fitted: Floats, curve: Floats, p: int) -> Chart:
    x = np.append(GRID, sample.x)  # the curve must be seen to pass through the points
    order = x.argsort()
    layers = (
        Curve(GRID, TRUTH, dashed=True, colour="bayes", name="target"),
        Curve(x[order], np.append(curve, fitted)[order], width=2.6, colour="risk", name="fit"),
        Dots(sample.x, sample.y, 9),
        Handles("heights", sample.x, sample.y, "y"),
    )
    scales = Scale("x", (0, 1)), Scale("y", (-HIGHEST, HIGHEST))
    return Chart(*scales, layers, f"{counted(p, 'feature')} fitted to {POINTS} points")


def _median_chart(title: str, up: str, medians: Floats, colour: Colour, p: int) -> Chart:
    """The first row of `medians` is for the fit on show, and any second for no penalty."""
    counts, (own, *others) = floats(_COUNTS), medians
    layers: tuple[Layer, ...] = (
        Guide(POINTS, dashed=True, colour="muted", name="p = n"),
        *(Curve(counts, each, width=1.5, colour="muted", name="no penalty") for each in others),
        Curve(counts, own, width=2.6, colour=colour, name=f"median {up}"),
        knob("features", p, float(np.exp(np.interp(p, counts, np.log(own))))),
    )
    return Chart(_ACROSS, Scale(up, log=True), layers, title)


def _medians(
    noise: float, penalty: float, seed: int, context: Context
) -> Iterator[tuple[Floats, float]]:
    """Yields the median errors and lengths, each with a row for the `penalty` and one for none."""
    found: list[Floats] = []
    penalties = (penalty, 0.0) if penalty else (0.0,)
    for rng, count in batches(_SAMPLES, 2, 10, seed, context):
        samples = (WaveSample.draw(rng, POINTS, noise, MOST_WAVES) for _ in range(count))
        found += [
            np.stack([each.errors_and_lengths(_COUNTS, lam) for lam in penalties], axis=1)
            for each in samples
        ]
        yield np.median(found, axis=0), len(found) / _SAMPLES


def outcomes(lab: DimensionLab, context: Context) -> Iterator[Outcome]:
    p, noise, seed, penalty = lab.features, lab.noise, lab.seed, _PENALTY * lab.ridge
    drawn = recalled(
        ("wave sample", noise, seed),
        lambda: WaveSample.draw(np.random.default_rng(seed), POINTS, noise, MOST_WAVES),
    )
    heights = [own if own is not None else y for own, y in zip(lab.heights, drawn.y, strict=True)]
    sample = replace(drawn, y=floats(heights))
    fitted, curve, length = sample.fit(p, penalty)
    picture = _fit_chart(sample, fitted, curve, p)
    training = round(float(((fitted - sample.y) ** 2).mean()), 9)
    stages = resumed(("descent", noise, penalty, seed), _medians(noise, penalty, seed, context))
    for (errors, lengths), progress in stages:
        charts = (
            picture,
            _median_chart("Error over many samples", "error", errors, "risk", p),
            _median_chart("Length of the weights", "‖w‖", lengths, 4, p),
        )
        numbers = (
            Number("training_error", training, "error on the points"),
            Number("error", squared_error(curve), "error of this fit", "risk"),
            Number("length", length, "its ‖w‖", 4),
            Number("median_error", float(np.interp(p, _COUNTS, errors[0])), "median error", "risk"),
            Number("peak", _COUNTS[errors[0].argmax()], meaning="p with the largest median error"),
        )
        reading = text.descent_reading(p, POINTS, ridge=lab.ridge)
        yield Outcome(charts, numbers, reading, progress=progress)
