"""This module prepares a distribution for the Bayes lab to draw in the box [−1,1]²."""

import functools

from slt_core.common.arrays import Floats
from slt_core.data.points import Points
from slt_core.figure import Curve
from slt_core.generators import Generator
from slt_core.labs.drawing import border, sign_field

PIXELS = 160


@functools.lru_cache(maxsize=4)
def eta_and_density(generator: Generator) -> tuple[Floats, Floats]:
    """Returns two grids of pixels: η, and the density as a share of its largest value."""
    xs, ys = generator.box.grid(PIXELS)
    x, y = xs[None, :], ys[:, None]
    weight = generator.class_weights(x, y).sum(axis=0) * generator.support(x, y)
    return generator.eta(x, y)[1], weight / weight.max()


def unit_sample(generator: Generator, n: int, seed: int) -> Points:
    points = generator.sample(n, seed)
    return Points(generator.box.to_unit(points.xy), points.labels)


def bayes_line(generator: Generator, name: str = "Bayes rule") -> Curve:
    line = border(sign_field(eta_and_density(generator)[0] - 0.5))
    return Curve(*line, dashed=True, width=2.4, colour="bayes", name=name)
