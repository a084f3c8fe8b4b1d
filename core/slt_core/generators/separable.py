"""This module defines the generator whose classes a line separates."""

import math

import numpy as np

from slt_core.common.arrays import Floats, Ints
from slt_core.generators.families import Uniform
from slt_core.spec import number


class Separable(Uniform):
    """This generator labels uniform points by their side of a line through the origin.

    No point falls within `margin` of the line.
    """

    name = "separable"
    title = "Separable"
    synonyms = ("linearly separable",)
    about = "A line parts the classes, with an empty strip on each side of it."

    margin: float = number(
        0.1, "Margin", "The distance from the line to the nearest possible point.", (0, 0.7)
    )
    angle: float = number(30.0, "Angle", "Of the line's normal, in degrees.", (0, 180))

    def _height(self, x: Floats, y: Floats) -> Floats:
        angle = math.radians(self.angle)
        return math.cos(angle) * x + math.sin(angle) * y

    def chance(self, x: Floats, y: Floats) -> Floats:
        return (self._height(x, y) > 0).astype(float)

    def support(self, x: Floats, y: Floats) -> Floats:
        return (abs(self._height(x, y)) >= self.margin).astype(float)

    def straight_jumps(self) -> tuple[Floats, Floats]:
        edges, none = np.unique([-self.margin, self.margin]), np.empty(0)
        vertical = edges if self.angle % 180 == 0 else none
        horizontal = edges if self.angle == 90 else none
        return vertical, horizontal

    def propose(self, rng: np.random.Generator, count: int) -> tuple[Floats, Ints]:
        xy, labels = super().propose(rng, count)
        outside = self.support(xy[:, 0], xy[:, 1]) > 0
        return xy[outside], labels[outside]
