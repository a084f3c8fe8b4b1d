"""This module evaluates sums of plane waves, which are the scores of random Fourier features."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Floats, floats
from slt_core.rules.functions import Function


def waves_at(frequencies: Floats, xy: Floats) -> Floats:
    """Shape (2p, m): cos⟨ω_j, x⟩ for each of the p frequencies, then sin⟨ω_j, x⟩."""
    return _jit.waves.features(frequencies, floats(xy[:, 0]), floats(xy[:, 1]))


@dataclass(frozen=True, eq=False)
class Waves(Function):
    """This function is a weighted sum of cosines and sines.

    f(x) = ⟨weights, waves_at(x − origin)⟩ + offset.
    """

    frequencies: Floats
    weights: Floats
    offset: float
    origin: Floats

    def zeroed(self) -> Self:
        return replace(self, weights=np.zeros_like(self.weights), offset=0.0)

    def at(self, xy: Floats) -> Floats:
        xs, ys = floats((xy - self.origin).T)
        return _jit.waves.total(self.frequencies, self.weights, xs, ys) + self.offset

    def on(self, xs: Floats, ys: Floats) -> Floats:
        """Evaluates the grid as one matrix product, by the angle-sum formulas."""
        x_waves = waves_at(self.frequencies, np.outer(xs - self.origin[0], [1, 0]))
        cos, sin = np.split(waves_at(self.frequencies, np.outer(ys - self.origin[1], [0, 1])), 2)
        a, b = np.split(self.weights[:, None], 2)
        values = np.vstack([a * cos + b * sin, b * cos - a * sin]).T @ x_waves
        values += self.offset
        return self.settled(values, xs, ys)

    def doubt(self, xs: Floats, ys: Floats) -> float:
        reach = math.hypot(abs(xs - self.origin[0]).max(), abs(ys - self.origin[1]).max())
        angles = np.tile(np.hypot(*self.frequencies.T), 2) * reach
        return 1e-14 * (float(abs(self.weights) @ (10 + angles)) + abs(self.offset))
