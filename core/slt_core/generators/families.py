"""This module provides `Uniform` and `BlurredCurves`, on which most generators are built."""

import functools
from abc import abstractmethod

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Floats, Ints, floats
from slt_core.generators.base import Generator
from slt_core.spec import number


class Uniform(Generator):
    """This generator places points uniformly in the box, and labels them by a formula.

    A subclass writes the formula as `chance`.
    """

    @abstractmethod
    def chance(self, x: Floats, y: Floats) -> Floats:
        """Returns η, the chance of class +1 at each place, before label noise."""

    def propose(self, rng: np.random.Generator, count: int) -> tuple[Floats, Ints]:
        xy = rng.uniform(-1, 1, (count, 2))
        return xy, (rng.random(count) < self.chance(xy[:, 0], xy[:, 1])).astype(np.int64)

    def class_weights(self, x: Floats, y: Floats) -> Floats:
        chance = np.broadcast_to(self.chance(x, y), np.broadcast_shapes(x.shape, y.shape))
        return np.stack([1 - chance, chance])

    def piece(self, x: Floats, y: Floats) -> Floats:
        """Numbers the parts. The chance may jump only where it passes ½ or the support ends."""
        return super().piece(x, y) + np.sign(self.chance(x, y) - 0.5) * self.support(x, y)


def spread_setting(default: float) -> float:
    spread: float = number(
        default, "Spread", "The standard deviation of the scatter round each curve.", (0.03, 0.4)
    )
    return spread


class BlurredCurves(Generator):
    """This generator scatters each class round a curve.

    Each class is an equal mixture of round Gaussians, whose centres lie close together on its
    curve.
    """

    spread: float

    @abstractmethod
    def centres(self) -> Floats:
        """Returns the centres of the Gaussians along each curve; shape (classes, centres, 2)."""

    def propose(self, rng: np.random.Generator, count: int) -> tuple[Floats, Ints]:
        centres = _centres(self)
        labels = rng.integers(0, len(centres), count)
        along = (rng.random(count) * centres.shape[1]).astype(np.int64)
        means = centres.reshape(-1, 2).take(labels * centres.shape[1] + along, axis=0)
        return means + self.spread * rng.standard_normal((count, 2)), labels

    def class_weights(self, x: Floats, y: Floats) -> Floats:
        return np.stack([self._weight(curve, x, y) for curve in _centres(self)])

    def _weight(self, curve: Floats, x: Floats, y: Floats) -> Floats:
        def bump(offsets: Floats) -> Floats:
            # The floor keeps products clear of the subnormal numbers, which are very slow.
            return np.exp(np.maximum(-0.5 * (offsets / self.spread) ** 2, -340))

        if x.ndim == y.ndim == 2 and x.shape[0] == y.shape[1] == 1:
            return bump(y - curve[:, 1]) @ bump(x - curve[:, :1])
        total = np.zeros(np.broadcast_shapes(x.shape, y.shape))
        xs, ys = (np.broadcast_to(axis, total.shape).astype(float).ravel() for axis in (x, y))
        formula = _jit.kernels.GAUSSIAN, 1 / (2 * self.spread**2), 0.0
        centre_xs, centre_ys = floats(curve.T)
        heights = np.ones(len(curve))
        _jit.kernels.accumulate(formula, centre_xs, centre_ys, heights, xs, ys, total.reshape(-1))
        return total


@functools.lru_cache(maxsize=4)
def _centres(curves: BlurredCurves) -> Floats:
    return curves.centres()


def evenly(count: int) -> Floats:
    """The midpoints of `count` equal parts of [0, 1]."""
    return (np.arange(count) + 0.5) / count


def polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
