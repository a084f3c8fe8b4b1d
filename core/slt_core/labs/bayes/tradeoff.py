"""This module computes the Bayes lab's view of approximation against estimation error.

The rules are histograms with more and more cells.
"""

from collections.abc import Iterator

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import format_number
from slt_core.figure import Band, Chart, Curve, Guide, Scale
from slt_core.generators import Generator
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.bayes.decomposition import best_risk, estimation
from slt_core.labs.bayes.plane import bayes_line, unit_sample
from slt_core.labs.drawing import UNIT_BOX, class_points, fit_layers, knob, plane
from slt_core.labs.inputs import batches
from slt_core.labs.recall import resumed
from slt_core.learners.histogram import Histogram
from slt_core.theory.population import population_of

MOST_CELLS = 24

_TRIALS, _CELLS = 100, np.arange(1, MOST_CELLS + 1)


def _simulate(generator: Generator, n: int, seed: int, context: Context) -> Iterator[Floats]:
    """Shape (trials so far, sizes of histogram, 2)."""
    found = []
    for rng, count in batches(_TRIALS, 2, 8, seed, context):
        for each in rng.integers(2**31, size=count).tolist():
            points = unit_sample(generator, n, each)
            found.append([estimation(generator, points, j) for j in _CELLS.tolist()])
        yield floats(found)


def tradeoff(
    generator: Generator, n: int, cells: int, seed: int, context: Context
) -> Iterator[Outcome]:
    at, sizes = cells - 1, floats(_CELLS)
    floor, points = population_of(generator).bayes_risk, unit_sample(generator, n, seed)
    approximation = floats([best_risk(generator, j) - floor for j in _CELLS.tolist()]).round(12)
    fit = Histogram(cells=cells).fit(points, UNIT_BOX)
    picture = (
        *fit_layers(fit, size=cells * (200 // cells)),
        *class_points(points.first(500), 6),
        bayes_line(generator),
    )
    key = "tradeoff", generator, n, seed
    for found in resumed(key, _simulate(generator, n, seed, context)):
        errors, gaps = found.mean(axis=0).T
        total, across = approximation + errors, Scale("cells per axis J", (0.4, 24.6))
        top = max(1.5 * total[3:].max(), 0.01)
        curves = (
            Band(sizes, 0 * sizes, approximation, colour=0),
            Band(sizes, approximation, total, colour=4),
            Curve(sizes, approximation, width=2.6, colour=0, name="approximation"),
            Curve(sizes, errors, width=2.6, colour=4, name="estimation"),
            Curve(sizes, total, width=3.4, name="their sum"),
            Guide(cells, dashed=True, colour="muted"),
            knob("cells", cells, min(total[at], 0.97 * top), step=1),
        )
        bound = (
            Curve(sizes, 2 * gaps, width=3, colour="risk", name="2·sup gap"),
            Curve(sizes, errors, width=3, colour=4, name="estimation"),
        )
        charts = (
            Chart(across, Scale("mean excess risk", (0, top)), curves, "ERM over histograms"),
            plane("One fit", picture),
            Chart(across, Scale("mean"), bound, "The bound"),
        )
        best = int(total.argmin()) + 1
        numbers = (
            Number("approximation", approximation[at], "approximation error", 0),
            Number("estimation", errors[at], "estimation error", 4),
            Number("estimation_bound", 2 * gaps[at], "its bound", "risk"),
            Number("best_cells", best, "best J"),
            Number("violations", (found[..., 0] > 2 * found[..., 1] + 1e-12).sum()),
        )
        reading = (
            f"Over {len(found)} samples of {n:,} points, J = {cells} is "
            f"{format_number(total[at])} above the Bayes risk, and J = {best} does best. More "
            "points lower the estimation error only. A finer grid need not contain a coarser one, "
            "so the approximation error can rise with J."
        )
        yield Outcome(charts, numbers, reading, progress=len(found) / _TRIALS)
