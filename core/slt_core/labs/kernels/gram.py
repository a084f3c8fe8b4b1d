"""This module computes the kernel lab's views of a Gram matrix, whose entries are k(xᵢ, xⱼ)."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import counted, format_number
from slt_core.data.points import Points
from slt_core.figure import (
    Bars,
    Chart,
    Curve,
    Dots,
    Guide,
    Handles,
    Heat,
    Labels,
    Layer,
    Link,
    Scale,
)
from slt_core.kernels import Gaussian, Kernel, Linear
from slt_core.labs.base import Number, Outcome
from slt_core.labs.drawing import (
    CLASS_NAMES,
    UNIT_BOX,
    class_points,
    diagram,
    dot,
    extent_of,
    plane,
)
from slt_core.rules.base import grid_points
from slt_core.theory.spectra import spectrum

_PIXELS, _SHOWN = 200, 40
_GRID = grid_points(*UNIT_BOX.grid(_PIXELS))


@dataclass(frozen=True)
class KernelRecipe:
    """A recipe makes a new function of two points from the Gaussian and the linear kernel.

    The result may or may not be a kernel itself.
    """

    title: str
    combine: Callable[[Floats, Floats], Floats]
    """It takes the Gaussian kernel's values and then the linear kernel's."""
    is_kernel: bool


RECIPES = {
    "sum": KernelRecipe("Gaussian + linear", lambda gaussian, linear: gaussian + linear, True),
    "product": KernelRecipe("Gaussian × linear", lambda gaussian, linear: gaussian * linear, True),
    "multiple": KernelRecipe("3 × Gaussian", lambda gaussian, _: 3 * gaussian, True),
    "series": KernelRecipe("exp(linear)", lambda _, linear: np.exp(linear), True),
    "difference": KernelRecipe(
        "Gaussian − linear", lambda gaussian, linear: gaussian - linear, False
    ),
    "sigmoid": KernelRecipe("tanh(3 × linear)", lambda _, linear: np.tanh(3 * linear), False),
    "window": KernelRecipe(
        "1 if within 2σ", lambda gaussian, _: floats(gaussian > np.exp(-2)), False
    ),
}


def _heat(values: Floats, extent: tuple[float, float, float, float], slack: float = 1) -> Heat:
    top = slack * float(abs(values).max()) or 1
    return Heat(values, extent, (0, top), 4, colour="risk")


def _coordinates(xy: Floats) -> list[str]:
    return [f"({x:z.2f}, {y:z.2f})".replace("-", "−") for x, y in xy.tolist()]


def _matrix(gram: Floats, point_texts: list[str], slack: float = 1) -> Heat:
    """Returns the cells of a Gram matrix, whose rows and columns stand for the points."""
    n = len(gram)
    numbers = floats(range(1, n + 1))
    link = Link("points", np.arange(n), pairs=True, texts=tuple(point_texts))
    heat = _heat(gram[::-1], (0, n, 0, n), slack)
    return replace(heat, measure="kernel value", places=(numbers, numbers[::-1]), link=link)


def _field(values: Floats) -> Heat:
    return _heat(values.reshape(_PIXELS, _PIXELS), extent_of(UNIT_BOX), 1.7)


def features(points: Points, kernel: Kernel, probe: Floats) -> Outcome:
    """Computes the view of the Gram matrix, its eigenvalues and the points in feature space."""
    order, n = np.lexsort((points.xy[:, 0], points.labels)), len(points)
    points = Points(points.xy[order], points.labels[order])
    gram = kernel.matrix(points.xy, points.xy)
    values = spectrum(gram)[0]
    # Kernel PCA: the two directions of feature space along which the points vary most.
    means = gram.mean(axis=0)
    spreads, axes = spectrum(gram - means - means[:, None] + means.mean())
    real = spreads[:2] > 1e-12 * gram.trace()
    scaled = np.zeros((n, 2))
    scaled[:, : real.sum()] = axes[:, : real.sum()] / np.sqrt(spreads[: real.sum()])
    rows = np.vstack([gram, kernel.matrix(probe, points.xy)]) - means
    places = (rows - rows.mean(axis=1, keepdims=True)) @ scaled
    kept = float(spreads[:2].sum() / spreads.sum()) if real.any() else 1.0
    split, rank, top = n - int(points.labels.sum()), int((values > 0).sum()), values[:_SHOWN]
    edge = floats([-0.025 * n] * 2)
    described = zip(_coordinates(points.xy), points.labels.tolist(), strict=True)
    matrix: list[Layer] = [_matrix(gram, [f"{xy}, class {CLASS_NAMES[k]}" for xy, k in described])]
    for label, span in enumerate((floats([0, split]), floats([split, n]))):
        measure = f"class {CLASS_NAMES[label]}"
        matrix += [
            Curve(span, n - edge, width=5, colour=label, measure=measure),
            Curve(edge, n - span, width=5, colour=label, measure=measure),
        ]
    bare = Scale("", (-0.05 * n, n), ticks=()), Scale("", (0, 1.05 * n), ticks=())
    similar = (
        replace(_field(kernel.matrix(probe, _GRID)), measure="similarity"),
        *class_points(points, 7, group="points"),
        dot(probe[0, 0], probe[0, 1], size=8),
        Handles("probe", *probe.T),
    )
    seen = (
        *class_points(Points(places[:-1], points.labels), 7, group="points"),
        dot(places[-1, 0], places[-1, 1], "risk", "probe", 15),
    )
    largest = values[0] or 1.0
    charts = (
        Chart(*bare, tuple(matrix), "The Gram matrix, by class", equal=True),
        plane("Similarity to the probe", similar),
        Chart(
            Scale("rank j", (0, _SHOWN + 1)),
            Scale("", (1e-8 * largest, 2 * largest), log=True),
            (Bars(floats(range(len(top) + 1)) + 0.5, 0 * top, top, colour="bound", name="λ"),),
            "Eigenvalues",
        ),
        Chart(Scale("first principal axis"), Scale("second"), seen, "Feature space"),
    )
    most = int((values.cumsum() < 0.99 * values.sum()).sum()) + bool(rank)
    numbers = (
        Number("trace", gram.trace(), "trace"),
        Number("eigenvalue_sum", values.sum(), "sum of eigenvalues", "risk"),
        Number("smallest", values[-1], "the smallest", "muted"),
        Number("rank", rank, "numerical rank", "bayes"),
    )
    dimension = kernel.feature_count()
    reading = (
        f"It takes {counted(most, 'direction')} of feature space to hold 99% of the trace, and the "
        f"two drawn show {kept:.0%} of the points' spread. "
        + (
            f"With this kernel the rank never passes {dimension}, however many points there are."
            if dimension
            else "This kernel has infinitely many features: only n and rounding limit the rank."
        )
    )
    return Outcome(charts, numbers, reading)


def algebra(xy: Floats, recipe: KernelRecipe, width: float) -> Outcome:
    """Computes the view that tests a recipe for negative eigenvalues on the points."""

    def matrix(a: Floats, b: Floats) -> Floats:
        return recipe.combine(Gaussian(sigma=width).matrix(a, b), Linear().matrix(a, b))

    gram, n = matrix(xy, xy), len(xy)
    values, vectors = spectrum(gram)
    weights, least, edges = vectors[:, -1], float(values[-1]), floats(range(n + 1)) + 0.5

    def texts(numbers: Floats, digits: int) -> tuple[str, ...]:
        return tuple(format_number(round(value, digits)) for value in numbers.ravel().tolist())

    picture = (
        _field(weights @ matrix(xy, _GRID)),
        Labels(
            xy[:, 0],
            xy[:, 1] - np.where(xy[:, 1] < -0.8, -0.13, 0.13),
            tuple(f"c = {text}" for text in texts(weights, 2)),
            14,
        ),
        Labels(
            xy[:, 0],
            xy[:, 1],
            tuple(str(i + 1) for i in range(n)),
            link=Link("points", np.arange(n)),
        ),
        Handles("points", xy[:, 0], xy[:, 1]),
    )
    across, up = grid_points(edges[:-1], edges[:-1]).T
    cells = (
        _matrix(gram, _coordinates(xy), 2),
        Labels(across, up, texts(gram[::-1], 2 if n < 6 else 1), 13 - n // 2),
    )
    bars = (
        Bars(edges, 0 * values, values.clip(0), colour="bound"),
        Bars(edges, 0 * values, values.clip(max=0), colour="error"),
        Guide(0, vertical=False),
        Dots(edges[:-1] + 0.5, values, 6),
    )
    ranks = tuple((float(j), str(j)) for j in range(1, n + 1))
    charts = (
        plane("The worst weights c, and Σ cᵢ k(xᵢ, ·)", picture, adds="points"),
        diagram("The matrix", cells, n, n),
        Chart(Scale("rank j", ticks=ranks), Scale(""), bars, "Eigenvalues"),
    )
    numbers = (
        Number("smallest", least, "smallest eigenvalue", "error" if least < 0 else "bayes"),
        Number("negative", (values < 0).sum(), "negative eigenvalues"),
        Number("quadratic_form", float(weights @ gram @ weights)),
    )
    if least < 0:
        reading = (
            f"Not a kernel. With the weights shown the double sum is {format_number(least)}, and "
            "in a feature space it would be a squared length. One such set of points settles the "
            "matter."
        )
    elif recipe.is_kernel:
        reading = "A kernel, by the theorem: no arrangement will ever give a negative eigenvalue."
    else:
        reading = (
            "These points pass the test, but a kernel must pass it on every set of points. This "
            "function does not: move the points until an eigenvalue turns negative."
        )
    return Outcome(charts, numbers, reading)
