"""This module provides the base of the generators that are mixtures of Gaussians of any shape."""

import functools
from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from slt_core import _jit
from slt_core.common.arrays import Floats, Ints, floats, ints
from slt_core.generators.base import Generator


@dataclass(frozen=True)
class Blob:
    """A blob is one Gaussian of a mixture, with its class, centre, shape and weight."""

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
    """This generator draws each point from one of its `components`, picked by their weights."""

    @abstractmethod
    def components(self) -> tuple[Blob, ...]: ...

    def propose(self, rng: np.random.Generator, count: int) -> tuple[Floats, Ints]:
        labels, cumulative, table = _tabulated(self)
        chosen = cumulative[:-1].searchsorted(rng.random(count) * cumulative[-1], side="right")
        x, y, length, width, cos, sin = table.take(chosen, axis=1)
        along, across = rng.standard_normal((2, count))
        along, across, xy = along * length, across * width, np.empty((count, 2))
        xy[:, 0], xy[:, 1] = x + cos * along - sin * across, y + sin * along + cos * across
        return xy, labels.take(chosen)

    def class_weights(self, x: Floats, y: Floats) -> Floats:
        xs, ys = (floats(np.broadcast_to(axis, np.broadcast(x, y).shape)) for axis in (x, y))
        weights = np.zeros((self.n_classes, *xs.shape))
        for blob in self.components():
            # Round blobs that differ only in angle must tie exactly.
            axes = blob.length * np.eye(2) if blob.length == blob.width else blob.axes
            whitening = axes / np.square([[blob.length], [blob.width]])
            height = float(blob.weight * self.box.half**2 / (blob.length * blob.width))
            centre, total = floats([blob.x, blob.y]), weights[blob.label].reshape(-1)
            _jit.blobs.add_density(xs.ravel(), ys.ravel(), centre, whitening, height, total)
        return weights


@functools.lru_cache(maxsize=4)
def _tabulated(mixture: GaussianBlobs) -> tuple[Ints, Floats, Floats]:
    """Over the blobs: their labels, their running weight, and a row for each other number."""
    labels, weights, angles, *shape = np.transpose(
        [(b.label, b.weight, b.angle, b.x, b.y, b.length, b.width) for b in mixture.components()]
    )
    return ints(labels), weights.cumsum(), np.array([*shape, np.cos(angles), np.sin(angles)])
