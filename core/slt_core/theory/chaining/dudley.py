"""This module builds Dudley's chain from a rule up through ever coarser covers, and prices it.

Level j is a cover of radius ε_j = 2^−j. Level 0 has one rule, and the last level has every pattern.
A *link* joins a rule of level j to its stand-in on level j − 1, so there are N(ε_j) links, and each
is ±2 on a share of at most (2ε_j)² of the points. By Massart's lemma, the mean of their best
agreement with random signs is at most the level's *price*, 4ε_j √(2 ln N(ε_j)/n). Every rule is the
rule of level 0 plus its links, so the prices add up to a bound on the Rademacher average.
"""

import math
from dataclasses import dataclass

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.theory.chaining.half_planes import SeenClass
from slt_core.theory.covering import haussler


@dataclass(frozen=True, eq=False)
class CoverChain:
    """This record follows one rule through the covers. Each field has an entry for each level."""

    radii: Floats
    sizes: Floats
    prices: Floats
    rules: tuple[int, ...]
    """The patterns h₀, h₁, and so on. The last is the rule itself."""

    @classmethod
    def to(cls, pattern: int, seen: SeenClass) -> "CoverChain":
        radii = [1.0]
        while seen.allowed(radii[-1]):
            radii.append(radii[-1] / 2)
        rules = [pattern]
        for radius in radii[-2::-1]:
            rules.insert(0, seen.stand_in(rules[0], radius))
        sizes = floats([seen.size(radius) for radius in radii])
        prices = 4 * floats(radii) * np.sqrt(2 * np.log(sizes) / seen.patterns.n)
        return cls(floats(radii), sizes, prices, tuple(rules))

    @property
    def last(self) -> int:
        return len(self.rules) - 1

    def level_at(self, radius: float) -> int:
        """Returns the first level whose radius is at most this one, or else the last level."""
        return min(int((self.radii > radius + 1e-3).sum()), self.last)


def prices_for_any_points(n: int) -> float:
    """Returns a bound on the sum of the half-planes' prices on any n points.

    Each cover is replaced by Haussler's bound for the VC dimension 3, which does not depend on n.
    """
    radii = 0.5 ** np.arange(1, math.ceil(math.log2(n) / 2) + 2)
    return float((4 * radii * np.sqrt(2 * np.log(haussler(3, radii)) / n)).sum())
