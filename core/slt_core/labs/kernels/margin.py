"""This module runs the view `kernels/margin`, where flipped labels shrink the margin."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import Floats, Mask, floats
from slt_core.common.errors import InputError
from slt_core.common.progress import Checkpoint
from slt_core.data.points import Points
from slt_core.figure import Chart, Curve, Dots, Guide, Handles, Layer, Scale, Shapes
from slt_core.kernels import Gaussian
from slt_core.labs.base import Number, Outcome
from slt_core.labs.drawing import UNIT_BOX, border, class_points, dot, fit_layers, plane, sign_field
from slt_core.labs.kernels import fit_text, marks
from slt_core.labs.kernels.fitting import RANDOM_LABELLINGS, WidestMargin, random_margins
from slt_core.labs.recall import previewed
from slt_core.theory.kernels import margins
from slt_core.theory.kernels.geometry import seen_along

if TYPE_CHECKING:
    from slt_core.labs.kernels.lab import KernelsLab

_PIXELS = 160


def _plane(points: Points, kept: Mask, flipped: Mask, found: WidestMargin) -> Chart:
    scores = found.norm.function.on(*UNIT_BOX.grid(_PIXELS))
    sides = [
        np.pad(border(sign_field(scores - y)), ((0, 0), (0, 1)), constant_values=np.nan)
        for y in (-1, 1)
    ]
    edge_x, edge_y = np.hstack(sides)
    x, y = points.xy.T
    layers: list[Layer] = [
        *fit_layers(found.fit, size=_PIXELS),
        Curve(edge_x, edge_y, width=1.3, colour="risk", name="edges of the margin"),
        *class_points(points.where(kept), 10, group="points"),
        Handles("flips", x, y, ""),
    ]
    if not kept.all():
        layers.append(Dots(x[~kept], y[~kept], 7, "circle", colour="muted", name="left out"))
    if (rings := flipped & kept).any():
        layers.append(Dots(x[rings], y[rings], 20, "circle", name="flipped"))
    return plane("The rule with the widest margin", layers)


def _feature_space(points: Points, gram: Floats, found: WidestMargin) -> Chart:
    norm, length = found.norm, max(found.norm.weight_norm, 1e-9)
    along = (norm.function.at(points.xy) - norm.offset) / length
    middle, margin = -norm.offset / length, found.margin or 0.0
    up = floats([-1.1, 1.1, 1.1, -1.1])
    layers = (
        Shapes(middle + margin * floats([-1, -1, 1, 1]), up, 0.25, colour="risk", name="margin ±ρ"),
        Curve(floats([middle, middle]), up[:2]),
        Curve(*marks.circles((0, 0), 1), width=1.5, colour="bayes", name="radius R"),
        *class_points(Points(seen_along(gram, along), points.labels), 7, group="points"),
    )
    bare = Scale("", (-1.1, 1.1), ticks=())
    return Chart(bare, bare, layers, "The same, in feature space", equal=True)


def _labellings(random: Floats, own: float, limit: float | None) -> Chart:
    """Sets the user's margin beside those of random labels, and the limit on the least."""
    layers = (
        *(
            [Guide(limit, vertical=False, dashed=True, colour="bayes", name="limit")]
            if limit
            else []
        ),
        Dots(np.linspace(0, 1, len(random)), random, 7, colour="muted", name="random labels"),
        dot(1.35, own, "risk", size=14),
    )
    ticks = (0.5, f"{RANDOM_LABELLINGS} labellings"), (1.35, "yours")
    top = max(0.4, 1.15 * max(limit or 0, own, float(random.max())))
    scales = Scale("", (-0.08, 1.6), ticks=ticks), Scale("margin ρ", (-0.04 * top, top))
    return Chart(*scales, layers, "Other labels, same points")


def outcomes(lab: KernelsLab, sample: Points, checkpoint: Checkpoint) -> Iterator[Outcome]:
    kept = margins.clear_of_other_class(sample, lab.gap)
    if len(sample.where(kept).classes()) < len(sample.classes()):
        raise InputError("So wide a gap leaves out a whole class. Narrow it.")
    n, labels = int(kept.sum()), sample.labels.copy()
    if lab.shuffled:
        labels[kept] = margins.random_halves(n, lab.seed)
    flipped = np.isin(np.arange(len(sample)), lab.flips)
    notice = ""
    if flipped.any() and len(set((labels ^ flipped)[kept])) < 2:
        flipped[:] = False  # an error in place of the picture would leave no point to flip back
        notice = "Your flips leave only one class, so they are not shown."
    sample = Points(sample.xy, labels ^ flipped)
    points = sample.where(kept)
    found = WidestMargin.of(points, lab.width, checkpoint)
    gram, rho = Gaussian(sigma=lab.width).matrix(points.xy, points.xy), found.margin
    pictures = _plane(sample, kept, flipped, found), _feature_space(points, gram, found)
    average = margins.unit_ball_average(gram, lab.seed)
    limit = margins.worst_margin_limit(n)
    numbers = (
        Number("limit", limit, "limit for the worst labels", "bayes"),
        Number("margin", rho, "your margin ρ", "risk"),
        Number("margin_dimension", rho and rho**-2, meaning="margin dimension R²/ρ²"),
        Number("kept", n, "points m", text=f"{n} of {len(sample)}" if n < len(sample) else ""),
        Number("rademacher", rho and average / rho, meaning="Rademacher average at norm 1/ρ"),
        Number("trace_bound", rho and 1 / (rho * math.sqrt(n)), meaning="its trace bound"),
    )
    reading = fit_text.margin_reading(rho, limit)
    notice = notice if rho else "Not separated: try a smaller σ."
    key = "margins", (points.xy.tobytes(), lab.width, lab.seed)
    for random, progress in previewed(
        key, lambda: random_margins(points.xy, lab.width, lab.seed, checkpoint)
    ):
        chart = _labellings(random, rho or 0.0, limit)
        narrowest = Number("narrowest", random.min(), "worst of the random labels", "muted")
        yield Outcome((*pictures, chart), (narrowest, *numbers), reading, notice, progress)
