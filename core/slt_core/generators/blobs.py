"""Mixtures of Gaussians of any shape."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from slt_core.arrays import Floats, Ints
from slt_core.generators.base import Generator


@dataclass(frozen=True)
class Blob:
    label: int
    x: float
    y: float
    length: float
    """The standard deviation along `angle`."""
    width: float
    """The standard deviation across it."""
    angle: float = 0.0
    """In radians."""
    weight: float = 1.0

    def weighted_density(self, x: Floats, y: Floats) -> Floats:
        cos, sin, dx, dy = np.cos(self.angle), np.sin(self.angle), x - self.x, y - self.y
        along = cos / self.length * dx + sin / self.length * dy
        across = cos / self.width * dy - sin / self.width * dx
        height = self.weight / (2 * np.pi * self.length * self.width)
        density: Floats = height * np.exp(np.maximum(-0.5 * (along**2 + across**2), -600))
        return density


class GaussianBlobs(Generator):
    @abstractmethod
    def components(self) -> tuple[Blob, ...]: ...

    def propose(self, rng: np.random.Generator, count: int) -> tuple[Floats, Ints]:
        table = np.array(
            [(b.label, b.x, b.y, b.length, b.width, b.angle, b.weight) for b in self.components()]
        )
        cumulative = table[:, -1].cumsum()
        chosen = cumulative[:-1].searchsorted(rng.random(count) * cumulative[-1], side="right")
        label, x, y, length, width, angle, _ = table[chosen].T
        along, across = rng.standard_normal((2, count)) * [length, width]
        cos, sin = np.cos(angle), np.sin(angle)
        xy = np.column_stack([x + cos * along - sin * across, y + sin * along + cos * across])
        return xy, label.astype(np.int64)

    def class_weights(self, x: Floats, y: Floats) -> Floats:
        weights = np.zeros((self.n_classes, *np.broadcast_shapes(x.shape, y.shape)))
        for blob in self.components():
            weights[blob.label] += blob.weighted_density(x, y)
        return weights
