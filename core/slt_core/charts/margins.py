"""This module charts the histogram of the training points' margins."""

import math

import numpy as np

from slt_core.charts.class_names import shown_names
from slt_core.charts.links import TRAINING
from slt_core.common.arrays import Floats
from slt_core.common.formatting import format_number
from slt_core.figure import Bars, Chart, Guide, Layer, Link, Scale, round_step
from slt_core.pipeline import Result
from slt_core.risk.evidence import MarginGeometry

_BINS = 64


def margin_chart(result: Result) -> Chart:
    """Stacks the classes. A bin includes its upper edge, so that ties lie with the errors."""
    fit, performance = result.fit, result.performance
    binary = not fit or (len(fit.classes) == 2 and fit.rule.continuous)
    title = "margin y·f(x)" if binary else "margin: own score less the best other"
    if not fit or not performance or len(fit.classes) == 1:
        return Chart(Scale(title, (-1, 1)), Scale("points", (0, 1)))
    edges = _edges(performance.margins, fit.margin_level or 0)
    bins = len(edges) - 1
    # Free support vectors lie on an edge to within the solver's tolerance; keep them together.
    places = (performance.margins - edges[0]) / (edges[1] - edges[0]) - 1e-4
    cells = result.scene.sample.training.labels * bins + places.astype(int).clip(0, bins - 1)
    counts = np.bincount(cells, minlength=(fit.classes[-1] + 1) * bins).reshape(-1, bins)
    tops = counts.cumsum(axis=0).astype(float)
    names = shown_names(result.scene)
    layers: list[Layer] = [
        Bars(
            edges,
            tops[k] - counts[k],
            tops[k],
            colour=k,
            measure=f"class {names[k]}",
            link=Link(TRAINING, cells, first=k * bins),
        )
        for k in fit.classes.tolist()
    ]
    layers.append(Guide(0.0, measure="boundary"))
    if fit.margin_level:
        layers.append(Guide(fit.margin_level, dashed=True, measure="margin"))
    # Round limits keep the axes still under a drag.
    step = round_step(max(tops.max() / 6, 1))
    return Chart(
        Scale(title, (edges[0], edges[-1])),
        Scale("points", (0, step * math.ceil(tops.max() / step))),
        tuple(layers),
        keyed=True,
    )


def _edges(margins: Floats, level: float) -> Floats:
    low, high = min(margins.min(), 0), max(margins.max(), level)
    width = round_step(max((high - low) / _BINS, 1e-200) if high > low else 1 / _BINS)
    first, last = 5 * math.ceil(low / width / 5 - 1), 5 * math.floor(high / width / 5 + 1)
    return np.arange(first, last + 1, dtype=np.float64) * width


def describe_geometry(geometry: MarginGeometry | None) -> str:
    if geometry is None:
        return ""
    text = f"geometric margin ρ = {format_number(geometry.margin)}"
    if geometry.margin <= 0:
        return f"{text} (not separated)"
    return f"{text} · R²/ρ² = {format_number((geometry.radius / geometry.margin) ** 2)}"
