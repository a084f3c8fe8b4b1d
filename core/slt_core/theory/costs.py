"""This module computes the chances of both kinds of mistake, for the rules "say +1 where η > t".

Here η is the chance of class +1 at a place.
"""

import functools

import numpy as np

from slt_core.common.arrays import Floats
from slt_core.generators import Generator
from slt_core.theory.population import population_of

TESTED = 20_000


@functools.lru_cache(maxsize=4)
def _ranked(generator: Generator, seed: int | None) -> tuple[Floats, Floats]:
    """η in ascending order, and each class's mass so far: exact, or for a seed's test points."""
    if seed is None:
        eta, joint = population_of(generator).eta, population_of(generator).joint
    else:
        points = generator.sample(TESTED, seed)
        eta, joint = generator.eta(*points.xy.T)[1], np.eye(2)[:, points.labels] / TESTED
    order = eta.argsort()
    return eta[order], np.pad(joint[:, order].cumsum(axis=1), ((0, 0), (1, 0)))


def mistakes(generator: Generator, thresholds: Floats, seed: int | None = None) -> Floats:
    """The chances of a false +1 and a false −1 for each t; shape (2, thresholds)."""
    eta, below = _ranked(generator, seed)
    passed = eta.searchsorted(thresholds, side="right")
    return np.array([below[0, -1] - below[0, passed], below[1, passed]])
