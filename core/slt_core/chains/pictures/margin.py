"""This module draws the ramp loss, and the scores that agree best with random signs."""

import math
from dataclasses import replace

import numpy as np

from slt_core.chains.context import MOST_POINTS_FOR_MEANS, ProofContext
from slt_core.chains.model import Illustration
from slt_core.chains.pictures import plane
from slt_core.chains.pictures.curves import level, plain_chart, spread_of
from slt_core.chains.pictures.vc import with_random_signs
from slt_core.chains.rungs import margin
from slt_core.common.arrays import floats, ints
from slt_core.figure import Curve, Scale
from slt_core.labs.drawing import bars
from slt_core.rules.base import grid_points

_SCORE_NODES = 48


def ramp(context: ProofContext) -> Illustration:
    corner = 1 / margin.slope(context)
    margins = context.evidence.performance.margins / margin.norm_of(context).length
    low, high = min(margins.min(), -0.3 * corner), max(margins.max(), 1.3 * corner)
    counts, edges = np.histogram(margins, 40, (low, high))
    layers = [
        bars(edges, 0.8 * counts / counts.max(), name="points"),
        Curve(floats([low, 0, 0, high]), floats([1, 1, 0, 0]), name="error"),
        Curve(
            floats([low, 0, corner, high]),
            floats([1, 1, 0, 0]),
            True,
            3,
            name="ramp",
            colour="error",
        ),
    ]
    x, y = Scale("scaled margin", (low, high)), Scale("loss", (0, 1.05))
    return plain_chart("The two losses", x, y, layers)


def ramp_zone(context: ProofContext) -> Illustration:
    norm = margin.norm_of(context)
    scores = norm.function.on(*plane.grid_for(context)) * (margin.slope(context) / norm.length)
    layers = [
        replace(plane.zone(context, abs(scores) < 1), opacity=0.16, name="score within 1/Λ of 0"),
        *plane.class_dots(context.training),
        plane.fit_boundary(context),
    ]
    return plane.on_the_plane(context, "The near misses, shaded", layers)


def best_score_for_signs(context: ProofContext) -> Illustration:
    context.allow(MOST_POINTS_FOR_MEANS, "the picture")
    noise, places = with_random_signs(context), grid_points(*context.box.grid(_SCORE_NODES))
    gram = margin.norm_of(context).kernel.matrix(places, noise.xy) + 1
    scores = (gram @ (2.0 * noise.labels - 1)).reshape(_SCORE_NODES, -1)
    layers = [
        replace(
            plane.fit_regions(context),
            classes=ints(scores > 0),
            depth=abs(scores) / max(abs(scores).max(), 1e-9),
        ),
        *plane.class_dots(noise),
        plane.as_rival(plane.zero_line(context, scores)),
    ]
    # Without a boundary to see, the picture would look unfinished.
    is_plain = (scores > 0).all() or (scores <= 0).all()
    title = (
        "The best fit to noise says one class" if is_plain else "The best fit to a coin's labels"
    )
    return plane.on_the_plane(context, title, layers)


def agreements(context: ProofContext) -> Illustration:
    values = margin.agreements_on_this_sample(context)
    trace = float((context.evidence.diagonal(margin.norm_of(context)) + 1).sum())
    levels = [
        level(float(values.mean()), "mean"),
        level(math.sqrt(trace) / context.n, "√(tr T)/n", "error"),
    ]
    return spread_of(f"{len(values):,} lists of signs", "best agreement ‖S‖/n", values, levels)


def feature_lengths(context: ProofContext) -> Illustration:
    lengths = np.sqrt(context.evidence.diagonal(margin.norm_of(context)) + 1)
    levels = [level(context.inputs["κ"], "κ", "error"), level(1.0, "least possible", "muted")]
    return spread_of("Lengths of the features", "√(k(x, x) + 1)", lengths, levels)
