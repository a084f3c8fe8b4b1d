"""This module holds the class of half-planes on some points, for the chaining lab's views."""

import functools
import math
from dataclasses import dataclass

import numpy as np

from slt_core.common.arrays import Floats, Ints, floats
from slt_core.figure import Curve, Dots
from slt_core.labs.drawing import fan
from slt_core.theory import covering
from slt_core.theory.covering import REACH, Patterns

_DRAWS, _MOST_LINES = 1000, 250


@dataclass(frozen=True, eq=False)
class SeenClass:
    """This is the class of half-planes as some points see it, with its covers at every radius.

    Half-planes that label the points alike count as one pattern. Each part is computed at its first
    use, so a view pays only for the parts that it needs.
    """

    patterns: Patterns
    seed: int

    @functools.cached_property
    def covers(self) -> Ints:
        return covering.covers(self.patterns)

    @functools.cached_property
    def sizes(self) -> Floats:
        return floats((self.covers == np.arange(len(self.patterns))).sum(axis=1))

    @functools.cached_property
    def partitions(self) -> Ints:
        return covering.nested_partitions(self.patterns)

    @functools.cached_property
    def rademacher(self) -> float:
        return self.patterns.rademacher(np.random.default_rng(self.seed), _DRAWS)

    @functools.cached_property
    def map(self) -> Ints:
        """Returns the pattern of each half-plane on a grid, indexed by offset and angle."""
        angles, offsets = (np.arange(240) + 0.5) / 240, (np.arange(160) + 0.5) / 80 - 1
        return self.patterns.find(2 * math.pi * angles, REACH * offsets)

    def staircase(self) -> tuple[Floats, Floats]:
        steps = np.sqrt(np.arange(self.patterns.n + 1) / self.patterns.n)
        return steps.repeat(2)[1:], self.sizes.repeat(2)[:-1]

    def level(self, radius: float) -> int:
        """Returns the most points on which two rules can differ and be within this radius."""
        return int(radius**2 * self.patterns.n + 1e-9)

    def centres(self, radius: float) -> Ints:
        return np.unique(self.covers[self.level(radius)])

    def lines(self, radius: float) -> Curve:
        centres = self.centres(radius)
        shown = centres[:: len(centres) // _MOST_LINES + 1]
        name = "the cover" if len(shown) == len(centres) else f"{len(shown)} of the cover"
        opacity = min(max(4 / len(shown) ** 0.5, 0.2), 0.8)
        lines = fan(self.patterns.weights(shown))
        return Curve(*lines, width=1.0, opacity=opacity, colour="risk", name=name)

    def points(self) -> Dots:
        return Dots(self.patterns.xy[:, 0], self.patterns.xy[:, 1], 8)
