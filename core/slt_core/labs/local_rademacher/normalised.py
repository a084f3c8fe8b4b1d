"""This module runs the view `local_rademacher/normalised`, which divides each gap by √R."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.figure import Chart, Curve, Dots, Guide, Scale
from slt_core.generators import Generator
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.drawing import arrows, histogram, knob
from slt_core.labs.inputs import batches, distribution_of
from slt_core.labs.local_rademacher import text
from slt_core.labs.local_rademacher.charts import GAP, RADII, RISK
from slt_core.labs.recall import resumed
from slt_core.theory.growth import log_growth_cover
from slt_core.theory.local_rademacher.lines import LINES, over_root, sample_gaps, true_risks

if TYPE_CHECKING:
    from slt_core.labs.local_rademacher.lab import LocalRademacherLab

_SAMPLES, _VC_DIMENSION = 1000, 3


def _simulate(generator: Generator, n: int, seed: int, context: Context) -> Iterator[Floats]:
    """Yields the largest normalised gap of ever more samples."""
    found: list[float] = []
    for rng, count in batches(_SAMPLES, 20, 100, seed, context):
        gaps = sample_gaps(generator, n, int(rng.integers(2**31)), count)
        found += over_root(gaps, true_risks(generator)).max(axis=1).tolist()
        yield floats(found)


def _cloud(risks: Floats, gaps: Floats, r: float, reach: float) -> Chart:
    """Returns the main picture: the gaps, under the lowest flat limit and the lowest c·√R."""
    kept, flat, c = risks <= r, gaps.max(), over_root(gaps, risks).max()
    grid = np.append(0, RADII)
    layers = (
        Dots(risks[~kept], gaps[~kept], 5, opacity=0.35, colour="muted", name="a line"),
        Dots(risks[kept], gaps[kept], 6, colour="risk", name="R ≤ r"),
        Guide(flat, vertical=False, dashed=True, colour=4, name="flat limit"),
        Curve(grid, c * np.sqrt(grid), width=3, colour="bayes", name="c·√R"),
        Guide(r, dashed=True, colour="muted"),
        arrows((r + 0.015, 0), (r + 0.015, flat), 4),
        arrows((r - 0.015, 0), (r - 0.015, c * math.sqrt(r)), "bayes", "c·√R"),
        knob("r", r, -0.85 * reach),
    )
    return Chart(RISK, Scale(GAP, (-reach, reach)), layers, f"{len(LINES):,} lines on one sample")


def _divided(risks: Floats, scaled: Floats, r: float) -> Chart:
    kept = risks <= r
    layers = (
        Dots(risks[~kept], scaled[~kept], 3, opacity=0.35, colour="muted"),
        Dots(risks[kept], scaled[kept], 4, colour="risk"),
        Guide(scaled.max(), vertical=False, colour="bayes", name="c"),
    )
    return Chart(RISK, Scale("gap/√R"), layers, "The same gaps over √R")


def outcomes(lab: LocalRademacherLab, context: Context) -> Iterator[Outcome]:
    generator = distribution_of(lab.data, context)
    # Copies of a few points have the training errors of those few.
    distinct = text.COPIED if lab.copies else lab.n
    risks, gaps = true_risks(generator), sample_gaps(generator, distinct, lab.seed)[0]
    scaled, kept = over_root(gaps, risks), risks <= lab.r
    entropy = log_growth_cover(2 * lab.n, _VC_DIMENSION) + math.log(4 / lab.delta)
    bound, c = 2 * math.sqrt(entropy / lab.n), float(scaled.max())
    reach = max(min(2.2 / math.sqrt(distinct), 1), 1.1 * abs(gaps).max())
    pictures = _cloud(risks, gaps, lab.r, reach), _divided(risks, scaled, lab.r)
    key = "normalised", generator, distinct, lab.seed
    for found in resumed(key, _simulate(generator, distinct, lab.seed, context)):
        layers = (
            histogram(found, np.linspace(0, 1.1 * max(bound, found.max()), 50), "bayes"),
            Guide(bound, dashed=True, name="bound"),
        )
        scales = Scale("largest gap/√R, c"), Scale("share of samples")
        charts = *pictures, Chart(*scales, layers, f"c in {len(found):,} samples")
        misses = float((found > bound).mean())
        numbers = (
            Number("gap", gaps.max(), "flat limit: largest gap", 4),
            Number("curved", c * math.sqrt(lab.r), "the curve at r, c·√r", "bayes"),
            Number("normalised", c, "this sample's c", "bayes"),
            Number("bound", bound, "the bound on c"),
            Number("local_gap", gaps[kept].max() if kept.any() else None),
            Number("misses", misses, meaning="share of samples over the bound"),
        )
        lower = c * math.sqrt(lab.r) < gaps.max()
        reading = text.normalised_reading(misses, bound, lower=lower, copies=lab.copies)
        yield Outcome(charts, numbers, reading, progress=len(found) / _SAMPLES)
