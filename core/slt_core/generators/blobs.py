"""Mixtures of Gaussians of any shape."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from slt_core import _jit
from slt_core.arrays import Floats, Ints, floats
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

    @property
    def axes(self) -> Floats:
        """Rows: one standard deviation along the blob, and one across it."""
        cos, sin = np.cos(self.angle), np.sin(self.angle)
        return floats(np.array([[cos, sin], [-sin, cos]]) * [[self.length], [self.width]])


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
        xs, ys = (floats(np.broadcast_to(axis, np.broadcast(x, y).shape)) for axis in (x, y))
        weights = np.zeros((self.n_classes, *xs.shape))
        for blob in self.components():
            whitening = blob.axes / np.square([[blob.length], [blob.width]])
            height = float(blob.weight * self.box.half**2 / (blob.length * blob.width))
            centre, total = floats([blob.x, blob.y]), weights[blob.label].reshape(-1)
            _jit.blobs.add_density(xs.ravel(), ys.ravel(), centre, whitening, height, total)
        return weights
