"""This module turns a two-class distribution into weighted nodes, for taking means under it."""

import functools
from dataclasses import dataclass

import numpy as np

from slt_core.common.arrays import Floats, floats
from slt_core.generators import Generator

_NODES, _STRIDE = 17_711, 10_946  # Fibonacci numbers: no two nodes share a row or a column


@dataclass(frozen=True, eq=False)
class Population:
    """A population stands in for a distribution: a weighted sum over its nodes gives a mean.

    Each node has a place, a mass and η, which is the chance of class +1 there.
    """

    xy: Floats
    """In coordinates that make the generator's box [−1,1]²."""
    mass: Floats
    """Adds up to 1."""
    eta: Floats

    @functools.cached_property
    def joint(self) -> Floats:
        """The mass of each class at each node; shape (2, nodes)."""
        return floats([1 - self.eta, self.eta]) * self.mass

    @functools.cached_property
    def bayes_risk(self) -> float:
        return float(self.joint.min(axis=0).sum())


@functools.lru_cache(maxsize=4)
def population_of(generator: Generator) -> Population:
    steps, box = np.arange(_NODES), generator.box
    unit = (np.column_stack([steps, steps * _STRIDE % _NODES]) + 0.5) * (2 / _NODES) - 1
    x, y = box.x + box.half * unit[:, 0], box.y + box.half * unit[:, 1]
    weights = generator.masses(x, y)
    mass = weights.sum(axis=0)
    kept = mass > 1e-12 * mass.max()
    return Population(unit[kept], mass[kept] / mass[kept].sum(), weights[1, kept] / mass[kept])
